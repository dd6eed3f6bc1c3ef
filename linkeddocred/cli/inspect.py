"""`ldr check` and `ldr diff`: a dataset's faults, and what changed between two builds."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, say

if TYPE_CHECKING:
    from linkeddocred.checks.changes import Change, Link

app = typer.Typer()

_EXAMPLES = 3
_WIDTH = 300
_FAULTS = {
    "unreadable": "documents or files that cannot be read",
    "bad-span": "mentions that are not in the text",
    "dangling-relation": "relations to an entity or a sentence that is not there",
    "stale-name": "names that differ from their tokens",
    "duplicate-span": "spans that an entity lists again",
    "twin-entities": "entities with the same spans as another",
    "mixed-types": "entities whose mentions differ in type",
    "self-relation": "relations from an entity to itself",
    "duplicate-relation": "relations that are listed again",
    "clashing-types": "resources under clashing types",
    "two-ids": "resources with several Wikidata ids",
    "two-resources": "Wikidata ids with several resources",
    "two-splits": "documents that are in another split too",
}
_CAUSES = {
    "document": "a changed document",
    "entity": "a corrected entity",
    "decision": "a decision",
    "redirect": "a redirect",
    "wikidata": "another Wikidata id",
    "article": "another article",
    "revision": "another revision of the article",
    "threshold": "a threshold",
    "setting": "a setting",
    "rule": "a rule",
    "unknown": "a cause that the files do not show",
}


@app.command()
def check(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="One split a file. By default, the project's."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List a dataset's faults. Exit 1 only if one makes a file unusable."""
    from linkeddocred import workspace
    from linkeddocred.checks import faults

    checked = faults.check(paths or workspace.load(context.obj).folder)
    if as_json:
        terminal.print_json(checked.as_dict())
    else:
        for file, documents in checked.files.items():
            say(f"{file}: {documents:,} documents")
        for kind in faults.Kind:
            own = [each for each in checked.faults if each.kind == kind]
            heading = f"{_FAULTS[kind]} ({kind}{', unusable' if kind in faults.FATAL else ''})"
            _group(len(own), heading, [f"{it.place}: {it.detail}" for it in own[:_EXAMPLES]])
        say()
        if not checked.faults:
            say("No faults.")
        elif checked.usable:
            say("None of these stops a command. --json lists them all.")
        else:
            say("Other commands refuse the faults marked unusable. --json lists them all.")
    raise typer.Exit(0 if checked.usable else 1)


@app.command()
def diff(
    context: typer.Context,
    old: Annotated[
        Path, typer.Argument(metavar="OLD", help="A dataset's file, an `out` folder or a project.")
    ],
    new: Annotated[
        Path | None, typer.Argument(metavar="[NEW]", help="The same. By default, the project.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say which links changed between two builds, and why."""
    from linkeddocred import workspace
    from linkeddocred.checks import changes

    found = changes.diff(old, new or workspace.load(context.obj).folder)
    if as_json:
        terminal.print_json(found.as_dict())
        return
    counts = ", ".join(f"{count:,} {change}" for change, count in found.counts.items())
    say(f"Links: {counts}." if found.changes else "No link differs.")
    if found.inputs:
        say(f"The builds differ in: {', '.join(found.inputs)}.")
    elif found.inputs is None and found.changes:
        say("Settings are not compared, since a build has no manifest beside it.")
    for cause, count in found.causes.items():
        own = [each for each in found.changes if each.cause == cause]
        _group(count, f"by {_CAUSES[cause]}", list(map(_example, own[:_EXAMPLES])))
    if any(count > _EXAMPLES for count in found.causes.values()):
        say("\n--json lists them all.")


def _example(change: "Change") -> str:
    def shown(link: "Link | None") -> str:
        if link is None:
            return "no link"
        is_id = change.cause == "wikidata"
        return (link.wikidata_resource or "no id") if is_id else link.wikipedia_resource

    place = f"{change.split} {change.document}, {change.name!r}"
    return f"{place}: {shown(change.old)} -> {shown(change.new)} ({change.detail})"


def _group(count: int, heading: str, examples: Sequence[str]) -> None:
    if count:
        say(f"\n{count:>7,}  {heading}")
    for example in examples:
        line = example.replace("\n", " ")
        say(f"         {line[:_WIDTH]}{'…' * (len(line) > _WIDTH)}")
