"""What the stored samples and judgments show. This needs no wiki and no build, and draws nothing.

A link counts as it was drawn, so withdrawing a wrong one does not improve an estimate.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from linkeddocred.calibration import estimate, samples
from linkeddocred.calibration.estimate import Estimate, Stratum
from linkeddocred.calibration.samples import Group, Sample, Subject
from linkeddocred.decision import Choice
from linkeddocred.workspace import Workspace

TARGET = 0.95


class Row(Struct, frozen=True):
    """One bin, or one rule at one confidence."""

    group: Group
    asked: int
    judged: int
    right: int
    unsure: int
    """Among the judged. They count as not right."""
    precision: float | None
    interval: tuple[float, float] | None
    """None where nothing is judged, or everything is."""

    @property
    def stratum(self) -> Stratum:
        return Stratum(self.group.low, self.group.high, self.group.size, self.judged, self.right)


class Effect(Struct, frozen=True):
    """What the recommended threshold changes, against the current one."""

    linked_before: int
    linked_after: int
    decisions_before: int
    decisions_after: int


class Calibration(Struct, frozen=True):
    subject: Subject
    seed: int
    sequential: bool
    target: float
    current: float
    """The threshold in `ldr.toml` before this call."""
    bins: list[Row]
    outside: int
    """Title matches or exact links, which hold whatever the threshold is."""
    waiting: int
    threshold: float | None
    estimate: Estimate | None
    reason: str
    effect: Effect | None = None
    written: bool = False

    def __repr__(self) -> str:
        return f"<Calibration of {self.subject}, now {self.current}: {self.reason}>"

    def as_dict(self) -> dict[str, Any]:
        return dict(msgspec.json.decode(msgspec.json.encode(self)))


class Class(Struct, frozen=True):
    confidence: str
    size: int
    share: float
    estimate: Estimate | None
    """Of its links to a page. Literals and "not in Wikipedia" have none to judge."""


class Audit(Struct, frozen=True):
    """Of the dataset as it was when the sample was drawn. Entities are counted before merging."""

    seed: int
    entities: int
    open: int
    classes: list[Class]
    rules: list[Row]
    waiting: int

    def __repr__(self) -> str:
        judged = {it.confidence: round(it.estimate.value, 3) for it in self.classes if it.estimate}
        return f"<Audit: precision by confidence {judged}, {self.waiting:,} checks waiting>"

    def as_dict(self) -> dict[str, Any]:
        return dict(msgspec.json.decode(msgspec.json.encode(self)))


def calibration(workspace: Workspace, subject: Subject) -> Calibration | None:
    """None before a sample is drawn. Only `Project.calibrate` works out the `effect`."""
    if (sample := samples.load(workspace.folder, subject)) is None:
        return None
    bins, last = rows(workspace.folder, sample), sample.round
    target = last.target or TARGET
    if waiting := _waiting(bins):
        # Stopping whenever the figures look good would make the intervals too narrow.
        asked = sum(each.asked for each in bins)
        why = f"Too few judgments to recommend a threshold: {waiting:,} of {asked:,} are missing."
        advice = estimate.Recommendation(None, None, why)
    else:
        advice = estimate.recommend([it.stratum for it in bins], target, sequential=last.sequential)
    return Calibration(
        subject,
        sample.draw.seed,
        last.sequential,
        target,
        getattr(workspace.settings.thresholds, subject),
        bins,
        sample.draw.outside,
        waiting,
        advice.threshold,
        advice.estimate,
        advice.reason,
    )


def audit(workspace: Workspace) -> Audit | None:
    """None before a sample is drawn."""
    if (sample := samples.load(workspace.folder, Subject.AUDIT)) is None:
        return None
    rules = rows(workspace.folder, sample)
    entities = sample.draw.outside + sum(each.group.size for each in rules)
    classes = []
    for confidence in "ABC":
        own = [each for each in rules if each.group.confidence == confidence]
        size = sum(each.group.size for each in own)
        precision = estimate.weighted([each.stratum for each in own if each.asked])
        classes.append(Class(confidence, size, size / max(entities, 1), precision))
    return Audit(sample.draw.seed, entities, sample.draw.outside, classes, rules, _waiting(rules))


def rows(project: Path, sample: Sample) -> list[Row]:
    judgments = samples.judgments(project)
    found = []
    for group, items in zip(sample.draw.groups, sample.asked, strict=True):
        counts = Counter(judgments.get(item.question.key) for item in items)
        judged, right = len(items) - counts[None], counts[Choice.RIGHT]
        precision = right / judged if judged else None
        interval = estimate.interval(Stratum(group.low, group.high, group.size, judged, right))
        found.append(
            Row(group, len(items), judged, right, counts[Choice.UNSURE], precision, interval)
        )
    return found


def _waiting(own: Sequence[Row]) -> int:
    return sum(each.asked - each.judged for each in own)
