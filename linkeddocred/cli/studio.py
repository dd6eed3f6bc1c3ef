"""`ldr label-studio`, `ldr annotate push` and `ldr annotate pull`."""

import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, Limit, say, warn

app = typer.Typer()
annotate_commands = typer.Typer()

Url = Annotated[
    str | None, typer.Option("--url", metavar="URL", help="The server, if not LABEL_STUDIO_URL.")
]


@app.command("label-studio")
def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="On 127.0.0.1.")] = 8080,
    data: Annotated[
        Path, typer.Option(metavar="DIR", help="Where accounts and answers are kept.")
    ] = Path(".label-studio"),
    environment: Annotated[
        Path, typer.Option(metavar="DIR", help="Where Label Studio is installed.")
    ] = Path(".venv-studio"),
) -> None:
    """Run a private Label Studio here, until Ctrl-C."""
    from linkeddocred.studio import server

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if not data.exists():
        warn("The first start takes a few minutes.")
    with (
        suppress(KeyboardInterrupt),
        server.running(port, data, environment, terminal.progress) as started,
    ):
        push = terminal.command(context.obj, "annotate push --annotator EMAIL")
        lines = (
            f"Label Studio runs at {started.credentials.url}. Ctrl-C stops it.",
            f"Annotators sign up at {started.invitation}",
            f"The owner's password and token are in {data / server.CREDENTIALS}.",
            f"Next, in another terminal: {push}",
        )
        terminal.verbatim("\n".join(lines))
        started.wait()
    say(f"Stopped. Accounts and answers stay in {data}.")


@annotate_commands.command()
def push(
    context: typer.Context,
    annotators: Annotated[
        list[str],
        typer.Option("--annotator", metavar="EMAIL", help="An annotator's account. Repeatable."),
    ],
    overlap: Annotated[
        float, typer.Option(metavar="SHARE", help="The share of documents that everyone gets.")
    ] = 0.1,
    adjudicator: Annotated[
        str | None, typer.Option(metavar="EMAIL", help="Who gets disagreements and doubts.")
    ] = None,
    limit: Limit = None,
    url: Url = None,
    as_json: AsJson = False,
) -> None:
    """Share the open questions among annotators on a server."""
    pushed = terminal.project(context).push(
        annotators, overlap=overlap, adjudicator=adjudicator, limit=limit, url=url
    )
    if as_json:
        import msgspec

        terminal.print_json(msgspec.to_builtins(pushed))
        return
    for share in pushed.shares:
        say(f"{share.annotator}: {share.added:,} new, {share.pending:,} to answer at {share.url}")
    if pushed.withdrawn:
        say(f"{pushed.withdrawn:,} tasks need no answer any more and are no longer shown.")
    if pushed.held_back:
        say(f"{pushed.held_back:,} more questions wait for a later push, after these answers.")
    if pushed.without_account:
        names = ", ".join(pushed.without_account)
        warn(f"No account yet for {names}. Check the spelling, or send the invitation link.")
    if not pushed.shares:
        say("Nothing is open.")
    terminal.suggest(context.obj, "annotate pull" if pushed.shares else "status")


@annotate_commands.command()
def pull(context: typer.Context, url: Url = None, as_json: AsJson = False) -> None:
    """Store the answers that the server has, and build."""
    from linkeddocred.cli.annotate import show_receipt

    show_receipt(terminal.project(context).pull(url=url), context.obj, as_json)
