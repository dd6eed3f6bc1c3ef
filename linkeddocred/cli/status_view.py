"""`ldr status` in the terminal."""

from collections.abc import Sequence
from pathlib import Path

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import say, verbatim
from linkeddocred.linking.reasons import OPEN_REASONS
from linkeddocred.manifest import REPORT, Counts, Manifest, Unused
from linkeddocred.project import Project
from linkeddocred.report.wording import work_left
from linkeddocred.settings import FILE

_EXAMPLES = 5


def show(project: Project, typed_folder: Path, as_json: bool) -> None:
    status = project.status()
    if as_json:
        terminal.print_json(status.as_dict())
        return
    if status.manifest is None:
        say("Not built yet.")
    else:
        for split, counts in status.manifest.splits.items():
            path = project.folder / "out" / f"{split}.json"
            say(f"{path}: {counts.documents:,} documents, {counts.with_article:,} with an article")
        if (path := project.folder / "out" / REPORT).exists():
            say(f"{path}: the report, to open in a browser")
        _counts(status.manifest.total)
        if status.manifest.work.decisions:
            say(work_left(status.manifest.work))
        _missing_sources(status.manifest.total, project.folder)
        _self_relations(status.manifest)
        _some("Documents that the wiki failed to answer for", status.manifest.failures)
        _some("Wiki pages that were skipped or not read in full", status.manifest.flawed_pages)
        show_unused(status.manifest.unused_decisions)
    if status.checks:
        say(f"\nChecks of a calibration or an audit, which are asked first: {status.checks:,}.")
    if status.changed:
        say(f"\nChanged since this build: {', '.join(status.changed)}.")
    if status.next_command:
        say()
        terminal.suggest(typed_folder, status.next_command)
    else:
        say("\nNothing is open: the dataset is complete.")
        verbatim(f"To publish it: {terminal.command(typed_folder, 'export huggingface')}")


def _counts(total: Counts) -> None:
    def row(label: str, number: int, note: str = "") -> None:
        figures = f"{label:<22}{number:>9,}{number / max(total.entities, 1):>7.1%}  "
        say(f"{figures}{note}".rstrip(), hang=len(figures))

    say()
    row("Entities", total.entities)
    for method, number in total.methods.items():
        row(f"  {method}", number)
    if total.removed:
        row("  not entities", total.removed, f"removed, with {total.removed_relations:,} relations")
    row("  open", total.open)
    for reason, number in total.open_reasons.items():
        row(f"    {reason}", number, OPEN_REASONS[reason])
    say(
        f"\nLinked {total.linked:,} of the {total.linked + total.open:,} entities that need a link."
        f" {total.with_wikidata:,} have a Wikidata id."
    )
    if elsewhere := total.from_other_pages:
        say(f"{elsewhere:,} links rest on how editors link the name on other pages.")
    if total.unverified:
        say(f"{total.unverified:,} links are unverified: no source has the page they lead to.")
    if total.merged:
        say(f"{total.merged:,} entities were merged into another with the same link.")


def _missing_sources(total: Counts, folder: Path) -> None:
    """Another source can save more work than any annotator, so it is suggested first."""
    if 2 * (total.with_article + total.unreachable) < total.documents:
        say(
            "Most documents have no article in these sources. Before you ask annotators, add a"
            f' fuller dump, or "wikipedia", to `wiki` in {folder / FILE}.'
        )
    if total.linked_in_input:
        say(
            f"{total.linked_in_input:,} open entities have a link in the corpus itself."
            " To take those links, run `ldr carry` on its files."
        )
    if total.linked and not total.with_wikidata:
        say("For Wikidata ids, add a live wiki or SQL tables to `wiki`, or a table as `ids`.")


def _self_relations(manifest: Manifest) -> None:
    lines = [
        f'{split} {each.document} ("{each.title}"): {each.relation} on {each.resource}'
        for split, own in manifest.self_relations.items()
        for each in own
    ]
    _some("Relations that a merge turned into self-relations (kept)", lines)


def show_unused(unused: Sequence[Unused]) -> None:
    lines = [f'{each.annotator} on "{each.name or each.title}": {each.why}' for each in unused]
    _some("Decisions that are kept but cannot be used", lines)


def _some(heading: str, lines: Sequence[str]) -> None:
    if lines:
        say(f"{heading}: {len(lines):,}")
        for line in lines[:_EXAMPLES]:
            say(f"  {line}")
        if len(lines) > _EXAMPLES:
            say("  The rest are in out/manifest.json.")
