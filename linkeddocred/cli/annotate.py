"""`ldr annotate`: questions out and answers in."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import say

if TYPE_CHECKING:
    from linkeddocred.campaign import Receipt

app = typer.Typer(
    help="Send open questions to Label Studio, and take the answers.", no_args_is_help=True
)


@app.command("export")
def export_tasks(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(metavar="TASKS.json")],
    everything: Annotated[
        bool, typer.Option("--all", help="Also what an article's or name's answer may settle.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="The first N.")] = None,
) -> None:
    """Write the open questions as tasks, and their labeling config."""
    agenda, config = terminal.project(context).export_tasks(
        path, everything=everything, limit=limit
    )
    kinds = Counter("adjudication" if t.question.settles else t.question.kind for t in agenda.tasks)
    counts = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items())
    say(f"{path}: {len(agenda.tasks):,} tasks ({counts or 'nothing is open'})")
    if agenda.held_back:
        say(f"{agenda.held_back:,} more questions wait for a later export, after these answers.")
    if agenda.tasks:
        say(
            f"\nIn Label Studio, make a project with {config} as its labeling config, and import"
            " the tasks.\nWhen they are answered, export the project as JSON."
            f"\nNext: {terminal.command(context.obj, 'annotate import EXPORT.json')}"
        )


@app.command("import")
def import_answers(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="EXPORT.json...")],
    annotator: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who answered, if it was one person.")
    ] = None,
) -> None:
    """Store the answers of Label Studio's JSON exports, and build with them."""
    show_receipt(terminal.project(context).import_answers(paths, annotator=annotator), context.obj)


def show_receipt(receipt: "Receipt", folder: Path) -> None:
    from linkeddocred.cli import status_view

    say(f"Stored {receipt.new:,} new decisions; {receipt.known:,} were stored before.")
    if receipt.skips or receipt.drafts:
        say(f"{receipt.skips:,} skips and {receipt.drafts:,} drafts are not answers.")
    status_view.show_unused(receipt.unused)
    total = receipt.manifest.total
    say(f"Built: {total.linked:,} entities are linked and {total.open:,} are open.")
    disputed = total.open_reasons.get("disagreement")
    if disputed:
        say(f"Annotators disagree on {disputed:,}; the next round asks for an adjudication.")
    say(f"Next: {terminal.command(folder, 'kappa' if disputed else 'status')}")
