"""`ldr annotate`: questions out and answers in."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, Limit, say

if TYPE_CHECKING:
    from linkeddocred.campaign import Receipt

app = typer.Typer(
    help="Send open questions to annotators, and take the answers.", no_args_is_help=True
)


@app.command("export")
def export_tasks(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(metavar="TASKS.json", help="The file to write.")],
    everything: Annotated[
        bool, typer.Option("--all", help="Also what an article's or name's answer may settle.")
    ] = False,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """Write the open questions as tasks, with a labeling config."""
    agenda, config = terminal.project(context).export_tasks(
        path, everything=everything, limit=limit
    )
    if as_json:
        written = {"file": str(path), "config": str(config), "tasks": len(agenda.tasks)}
        terminal.print_json({**written, "kinds": agenda.kinds, "held_back": agenda.held_back})
        return
    counts = ", ".join(f"{number:,} {kind}" for kind, number in agenda.kinds.items())
    say(f"{path}: {len(agenda.tasks):,} tasks ({counts or 'nothing is open'})")
    if agenda.held_back:
        say(f"{agenda.held_back:,} more questions wait for a later export, after these answers.")
    if agenda.tasks:
        say(
            f"\nIn Label Studio, make a project with {config} as its labeling config, and import"
            " the tasks.\nWhen they are answered, export the project as JSON."
        )
    terminal.suggest(context.obj, "annotate import EXPORT.json" if agenda.tasks else "status")


@app.command("import")
def import_answers(
    context: typer.Context,
    paths: Annotated[
        list[Path], typer.Argument(metavar="EXPORT.json...", help="Label Studio's JSON exports.")
    ],
    annotator: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who answered, if it was one person.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Store the answers in Label Studio's exports, and build."""
    receipt = terminal.project(context).import_answers(paths, annotator=annotator)
    show_receipt(receipt, context.obj, as_json)


def show_receipt(receipt: "Receipt", folder: Path, as_json: bool) -> None:
    from linkeddocred.cli import status_view

    if as_json:
        import msgspec

        fields = msgspec.to_builtins(receipt)
        fields["total"] = fields.pop("manifest")["total"]
        terminal.print_json(fields)
        return
    say(f"Stored {receipt.new:,} new decisions; {receipt.known:,} were stored before.")
    if receipt.skips or receipt.drafts:
        say(f"{receipt.skips:,} skips and {receipt.drafts:,} drafts are not answers.")
    status_view.show_unused(receipt.unused)
    total = receipt.manifest.total
    say(f"Built: {total.linked:,} entities are linked and {total.open:,} are open.")
    disputed = total.open_reasons.get("disagreement")
    if disputed:
        say(f"Annotators disagree on {disputed:,}; the next round asks for an adjudication.")
    terminal.suggest(folder, "kappa" if disputed else "status")
