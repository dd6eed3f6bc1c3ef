"""`ldr carry`: links and decisions from another edition of the same documents."""

from pathlib import Path
from typing import Annotated

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, say

app = typer.Typer()


@app.command()
def carry(
    context: typer.Context,
    source: Annotated[
        Path,
        typer.Argument(
            metavar="SOURCE", help="A project's folder, a Linked-DocRED file, or `linked-docred`."
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """Take links from another edition of the corpus, and build."""
    from linkeddocred.editions.left import REASONS

    carried = terminal.project(context).carry(source)
    if as_json:
        terminal.print_json(carried.as_dict())
        return
    total = carried.total
    say(f"{source} has {carried.documents:,} of this project's {total.documents:,} documents.")
    say(f"Stored {carried.new:,} new decisions; {carried.known:,} were stored before.")
    if carried.restated:
        say(f"{carried.restated:,} of them follow other tokens or clusters.")
    if carried.not_carried:
        say(f"Not carried, and listed in {carried.report}:")
        for reason, number in carried.reasons.items():
            say(f"{number:>9,}  {REASONS[reason]}")
    say(f"Built: {total.linked:,} entities are linked and {total.open:,} are open.")
    terminal.suggest(context.obj, "status")
