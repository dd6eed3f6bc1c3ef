"""The build's report on calibrations and audits, from the stored samples and judgments."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from linkeddocred.calibration import samples
from linkeddocred.calibration.samples import Subject
from linkeddocred.decision import Decision, Kind

if TYPE_CHECKING:
    from pandas import DataFrame

    from linkeddocred.calibration.results import Row
    from linkeddocred.workspace import Workspace


class Section(Struct, frozen=True):
    heading: str
    table: "DataFrame"
    notes: list[str]
    plotted: Sequence["Row"] = ()
    """One for each of the table's rows."""


def paths(project: Path) -> list[Path]:
    """The files that `sections` reads, besides the decisions."""
    return [path for subject in Subject if (path := samples.path_of(project, subject)).exists()]


def sections(workspace: "Workspace", made: Sequence[Decision]) -> list[Section]:
    """Nothing, and no slow import, until something is judged."""
    if not any(each.question.kind == Kind.CHECK for each in made):
        return []
    from linkeddocred.calibration import results
    from linkeddocred.report import calibration as shown

    found = []
    for subject in (Subject.ARTICLE, Subject.ALIGNMENT):
        if own := results.calibration(workspace, subject):
            notes, bins = shown.summary(own).split("\n"), [it for it in own.bins if it.group.size]
            found.append(Section(f"The {subject} threshold", shown.bins(own), notes, bins))
    if audit := results.audit(workspace):
        notes = shown.audit_summary(audit).split("\n")
        found.append(Section("Precision by confidence", shown.classes(audit), []))
        found.append(Section("Precision by rule", shown.rules(audit), notes, audit.rules))
    return found
