"""What can be sampled: the links that a threshold decides, and all the links of a dataset."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.calibration.samples import Item, Subject
from linkeddocred.decision import Verdicts
from linkeddocred.linking import identify
from linkeddocred.linking.outcome import Outcome
from linkeddocred.linking.resolve import resolve
from linkeddocred.model import Linking
from linkeddocred.pipeline import Job, Linked
from linkeddocred.rule import Rule
from linkeddocred.settings import Settings


class Unit(Struct, frozen=True, gc=False):
    """A document or an entity. With neither a score nor a rule, it is outside every group."""

    item: Item
    """Its group is set when it is drawn. A literal or a new entity has no page."""
    score: float = 0.0
    rule: str = ""
    confidence: str = ""


def units(subject: Subject, job: Job, batch: Sequence[Linked]) -> list[Unit]:
    match subject:
        case Subject.ARTICLE:
            return [unit for linked in batch for unit in _articles(linked)]
        case Subject.ALIGNMENT:
            return [unit for linked in batch for unit in _alignments(linked, job.settings)]
        case Subject.AUDIT:
            return [unit for linked in batch for unit in _links(linked)]


def _articles(linked: Linked) -> Iterator[Unit]:
    """The first article that a falling threshold brings in, or else the one under the title."""
    matches = [each for each in (linked.findings.article, *linked.findings.rivals) if each]
    titled = identify.choose(matches, 1)
    item = Item(0, linked.corrected.key, linked.corrected.document.title, "")
    for threshold in sorted({0.0, *(each.shared for each in matches)}, reverse=True):
        chosen = identify.choose(matches, threshold)
        if chosen and (titled is None or chosen.title != titled.title):
            yield Unit(replace(item, page=chosen.title), chosen.shared)
            return
    if titled:
        yield Unit(item)


def _alignments(linked: Linked, settings: Settings) -> Iterator[Unit]:
    """Each entity once, at the score where a falling threshold first gives it another link.

    Asking `resolve` leaves out doubts, conflicts, and links that another rule makes anyway.
    People's answers are put aside, since they say nothing about the rule.
    """
    findings = linked.findings
    unanswered = replace(linked.corrected, verdicts=(None,) * len(linked.outcomes))

    def above(threshold: float) -> list[Outcome]:
        own = replace(settings, thresholds=replace(settings.thresholds, alignment=threshold))
        return resolve(unanswered, findings, Verdicts(), own)

    scores = {it.score for own in findings.proposals for it in own if it.rule == Rule.ALIGNED}
    steps = [(score, above(score)) for score in sorted(scores | {0.0}, reverse=True)]
    # Only exact links pass at the top score, and they pass whatever the threshold is.
    placed = {index for index, it in enumerate(steps[0][1]) if _is_aligned(it.linking)}
    yield from (Unit(_item(linked, index, Linking())) for index in placed)
    for (score, without), (_, within) in pairwise(steps):
        for index, (before, after) in enumerate(zip(without, within, strict=True)):
            is_new = after.linking.wikipedia_resource != before.linking.wikipedia_resource
            if is_new and _is_aligned(after.linking) and index not in placed:
                placed.add(index)
                yield Unit(_item(linked, index, after.linking), score)


def _is_aligned(link: Linking) -> bool:
    return link.evidence is not None and link.evidence["rule"] == Rule.ALIGNED


def _links(linked: Linked) -> Iterator[Unit]:
    for index, outcome in enumerate(linked.outcomes):
        link = outcome.linking
        if link.evidence:
            rule, confidence = link.evidence["rule"], str(link.confidence)
            yield Unit(_item(linked, index, link), rule=rule, confidence=confidence)
        elif outcome.is_open:
            yield Unit(_item(linked, index, link))


def _item(linked: Linked, index: int, link: Linking) -> Item:
    document, resource = linked.corrected.document, link.wikipedia_resource
    page = titles.clean(resource) if resource and not resource.startswith("#") else ""
    entity = document.entities[index]
    return Item(0, linked.corrected.key, document.title, page, entity.spans, entity.type)
