"""`ldr draft`: a model's draft goes out, and a corpus comes back."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from linkeddocred.cli import terminal
from linkeddocred.cli.studio import Url
from linkeddocred.cli.terminal import AsJson, say
from linkeddocred.errors import LdrError

if TYPE_CHECKING:
    from linkeddocred.drafts import Offer, Summary

app = typer.Typer(help="Correct what `extract` wrote, and make it a corpus.", no_args_is_help=True)

Draft = Annotated[Path, Argument(metavar="DRAFT", help="What `extract` wrote.")]
Types = Annotated[
    Path | None, Option(metavar="FILE", help="All entity types: a JSON list, or names by type.")
]
Relations = Annotated[
    Path | None, Option(metavar="FILE", help="All relations, the same way, as in rel_info.json.")
]
Out = Annotated[Path, Option(metavar="CORPUS", help="The corpus to write.")]
Prefer = Annotated[
    list[str] | None,
    Option(metavar="ANNOTATOR", help="Whose version counts where they differ. Repeatable."),
]

_CAUSES = {
    "disputed": "corrected in different ways",
    "skipped": "skipped",
    "unsent": "begun but not submitted",
    "untouched": "untouched, or not in the export",
}


@app.command("export")
def export_tasks(
    draft: Draft,
    out: Annotated[Path, Option(metavar="FOLDER", help="For the tasks and their config.")],
    types: Types = None,
    relations: Relations = None,
    as_json: AsJson = False,
) -> None:
    """Write a draft as Label Studio's tasks, with a labeling config."""
    from linkeddocred import drafts

    offer = drafts.export_tasks(draft, out, types=types, relations=relations)
    if _show_offer(offer, "tasks", relations, as_json):
        say(
            f"\nIn Label Studio, make a project with {offer.config} as its labeling config, and"
            " import the tasks.\nWhen they are corrected, export the project as JSON."
        )
        terminal.suggest(Path(), "draft import EXPORT.json --out corpus.json")


@app.command("import")
def import_corrections(
    paths: Annotated[
        list[Path], Argument(metavar="EXPORT.json...", help="Label Studio's JSON exports.")
    ],
    out: Out,
    prefer: Prefer = None,
    as_json: AsJson = False,
) -> None:
    """Make a corpus of the documents that people submitted."""
    from linkeddocred import drafts

    _show_summary(drafts.import_corrections(paths, out, prefer=prefer or ()), out, as_json)


@app.command()
def push(
    draft: Draft,
    types: Types = None,
    relations: Relations = None,
    url: Url = None,
    as_json: AsJson = False,
) -> None:
    """Make a draft a project on a server."""
    from linkeddocred import drafts

    offer = drafts.push(
        draft, types=types, relations=relations, url=url, progress=terminal.progress
    )
    if _show_offer(offer, "new tasks", relations, as_json):
        terminal.suggest(Path(), f"draft pull {shlex.quote(str(draft))} --out corpus.json")


@app.command()
def pull(
    draft: Draft, out: Out, prefer: Prefer = None, url: Url = None, as_json: AsJson = False
) -> None:
    """Make a corpus of the documents that people submitted on the server."""
    from linkeddocred import drafts

    _show_summary(drafts.pull(draft, out, prefer=prefer or (), url=url), out, as_json)


def _print_json(value: object) -> None:
    import msgspec

    terminal.print_json(msgspec.to_builtins(value))


def _show_offer(offer: "Offer", noun: str, relations: Path | None, as_json: bool) -> bool:
    """Whether a person is reading."""
    if as_json:
        _print_json(offer)
        return False
    say(
        f"{offer.place}: {offer.tasks:,} {noun}, with {offer.types:,} types and"
        f" {offer.relations:,} relations to choose from."
    )
    if relations is None:
        say("Only relations that the draft has are on offer. --relations FILE gives them all.")
    return True


def _show_summary(summary: "Summary", out: Path, as_json: bool) -> None:
    if as_json:
        _print_json(summary)
    else:
        _tell(summary, out)
    if not summary.documents:
        raise LdrError(
            f"{out}: not written, since no corrected document is ready. Submit some tasks of the"
            " draft in Label Studio, or settle their differences."
        )


def _tell(summary: "Summary", out: Path) -> None:
    if summary.documents:
        say(
            f"{out}: {summary.documents:,} documents, of which {summary.unchanged:,} were"
            " submitted without a change."
        )
    if causes := [f"{n:,} {_CAUSES[cause]}" for cause, n in summary.left_out.items() if n]:
        say(f"Left out: {'; '.join(causes)}.")
    if summary.foreign:
        say(f"{summary.foreign:,} tasks are not a draft's. Links go to `ldr annotate import`.")
    if summary.disputes:
        say("\nThese differ. Make them agree in Label Studio, or give --prefer ANNOTATOR:")
    for dispute in summary.disputes:
        say(f' "{dispute.title}": {", ".join(dispute.annotators)}', hang=3)
    if summary.notes:
        say("\nNot taken as given. Correct these in Label Studio, if need be, and run this again:")
    for note in summary.notes:
        by = f", {note.annotator}" if note.annotator else ""
        say(f' "{note.title}"{by}: {note.text}.', hang=3)
