"""From a submitted form to a document. Whatever cannot be taken as it was given leaves a note."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linkeddocred.corpus import limits
from linkeddocred.drafts import labels, sheet
from linkeddocred.layout import Layout
from linkeddocred.model import Document, Entity, Mention, Relation, Span
from linkeddocred.review.controls import MENTIONS
from linkeddocred.text import spelling

_QUOTED = 80


class _Value(Struct, gc=False):
    start: int
    end: int
    text: str | None = None
    labels: tuple[str, ...] = ()


class _Meta(Struct, gc=False):
    text: tuple[str, ...] = ()


class _Highlight(Struct, gc=False):
    id: str | int
    value: _Value
    meta: _Meta | None = None


class _Arrow(Struct, gc=False):
    from_id: str | int
    to_id: str | int
    direction: str = "right"
    labels: tuple[str, ...] | None = None


class _Mark(Struct, gc=False):
    """A highlight as tokens."""

    words: str
    type: str
    spans: list[Span]
    cluster: Hashable


class Correction(Struct, frozen=True):
    document: Document
    notes: list[str]


def content(document: Document) -> frozenset[Hashable]:
    """Equal for documents that say the same in any order."""
    entities = [frozenset((it.span, it.type) for it in each.mentions) for each in document.entities]
    relations = (
        (label, entities[arrow.head], entities[arrow.tail], frozenset(evidence))
        for arrow in sheet.arrows(document)
        for label, evidence in arrow.relations.items()
    )
    return frozenset((*entities, *relations))


def read(draft: Document, layout: Layout, result: Any) -> Correction:
    return _Reader(draft, layout).read(result if isinstance(result, list) else [result])


class _Reader:
    def __init__(self, draft: Document, layout: Layout) -> None:
        self._draft, self._layout = draft, layout
        self._drafted = {layout.offsets(it): it for each in draft.entities for it in each.spans}
        self._marks: dict[str, _Mark] = {}
        self._joined: dict[Hashable, Hashable] = {}
        self._notes: list[str] = []

    def read(self, result: list[Any]) -> Correction:
        arrows = []
        for part in self._parts(result):
            if isinstance(part, _Arrow):
                arrows.append(part)
            else:
                self._mark(part)
        if self._draft.entities and not self._marks:
            self._notes.append("it has no mention left. Check that the predictions were shown")
        drawn = list(self._drawn(arrows))
        for start, end, arrow in drawn:
            if labels.SAME in (arrow.labels or ()):
                self._joined[self._cluster(end)] = self._cluster(start)
        entities, positions = self._entities()
        found: dict[tuple[int, int, str], set[int]] = defaultdict(set)
        # Where an arrow's evidence is left as it was, each of its relations keeps its own part.
        drafted = {
            (it.start, it.end, it.evidence): it.relations for it in sheet.arrows(self._draft)
        }
        for start, end, arrow in drawn:
            for head, tail, label, evidence in self._relations(start, end, arrow):
                own = drafted.get((head.spans[0], tail.spans[0], frozenset(evidence)), {})
                key = positions[self._cluster(head)], positions[self._cluster(tail)], label
                found[key] |= own.get(label, evidence)
        relations = tuple(
            Relation(label, head, tail, tuple(sorted(evidence)))
            for (head, tail, label), evidence in sorted(found.items())
        )
        # With no relation on offer, nobody has said that there is none.
        stated = relations or (None if self._draft.relations is None else ())
        return Correction(replace(self._draft, entities=entities, relations=stated), self._notes)

    def _parts(self, result: list[Any]) -> Iterator[_Highlight | _Arrow]:
        for part in filter(None, result):
            fields = part if isinstance(part, dict) else {}
            try:
                if fields.get("type") == "relation":
                    yield msgspec.convert(part, _Arrow, strict=False)
                    continue
                if fields.get("from_name") == MENTIONS:
                    yield msgspec.convert(part, _Highlight, strict=False)
                    continue
            except msgspec.ValidationError:
                pass
            said = msgspec.json.encode(part).decode()
            self._notes.append(f"left out, as no mention or arrow: {said}")

    def _mark(self, highlight: _Highlight) -> None:
        value, text = highlight.value, self._layout.text
        start, end = self._offsets(value)
        words = _quoted(text[start:end])
        if highlight.meta and highlight.meta.text:
            self._notes.append(f"{words} has a remark: {' '.join(highlight.meta.text)}")
        spans = self._spans(start, end)
        if fault := self._fault(highlight, spans):
            self._notes.append(f"the mention {words} at {start} is left out: {fault}")
            return
        taken = " and ".join(_quoted(self._layout.surface(span)) for span in spans)
        if len(spans) > 1:
            self._notes.append(f"{words} crosses sentences, and is now the mentions {taken}")
        elif spelling(self._layout.surface(spans[0])) != spelling(text[start:end]):
            self._notes.append(f"{words} cuts a token, and is widened to {taken}")
        kind, is_shared = labels.entity_of(value.labels[0])
        cluster = value.labels[0] if is_shared else (kind, *spans)
        self._marks[str(highlight.id)] = _Mark(words, kind, spans, cluster)

    def _fault(self, highlight: _Highlight, spans: Sequence[Span]) -> str | None:
        if not spans:
            return "it holds no word"
        if max(end - start for _, start, end in spans) > limits.MAX_MENTION_TOKENS:
            return f"it has more than the limit of {limits.MAX_MENTION_TOKENS:,} tokens"
        if len(given := highlight.value.labels) != 1:
            return f"it has the labels {', '.join(given)}" if given else "it has no label"
        return "another has its id" if str(highlight.id) in self._marks else None

    def _offsets(self, value: _Value) -> tuple[int, int]:
        """Label Studio counts characters, but some of its releases count an emoji as two."""
        text, given = self._layout.text, (max(value.start, 0), max(value.end, 0))

        def holds(start: int, end: int) -> bool:
            said = value.text or text[start:end]
            return spelling(text[start:end]) in map(spelling, (said, said.replace("\\n", " ")))

        if holds(*given):
            return given
        units = text.encode("utf-16-le")
        start, end = (len(units[: 2 * at].decode("utf-16-le", "ignore")) for at in given)
        if holds(start, end):
            return start, end
        self._notes.append(
            f"{_quoted(value.text or '')} is not at its offsets, which are taken as they are:"
            f" {_quoted(text[slice(*given)])}"
        )
        return given

    def _spans(self, start: int, end: int) -> list[Span]:
        """The tokens that a stretch touches, in each sentence."""
        # A drafted mention may start or end with a token that is only a space.
        if drafted := self._drafted.get((start, end)):
            return [drafted]
        found = []
        for line in self._layout.text[start:end].split("\n"):
            found.append(self._layout.span(start, start + len(line)))
            start += len(line) + 1
        return list(filter(None, found))

    def _drawn(self, arrows: Sequence[_Arrow]) -> Iterator[tuple[_Mark, _Mark, _Arrow]]:
        for arrow in arrows:
            start, end = (self._marks.get(str(id)) for id in (arrow.from_id, arrow.to_id))
            if start and end:
                yield start, end, arrow
            else:
                said = ", ".join(arrow.labels or ())
                self._notes.append(f"an arrow ({said}) is left out, with a mention that it joins")

    def _cluster(self, mark: _Mark) -> Hashable:
        while (above := self._joined.get(mark.cluster, mark.cluster)) != mark.cluster:
            mark.cluster = above
        return mark.cluster

    def _entities(self) -> tuple[tuple[Entity, ...], dict[Hashable, int]]:
        """In reading order, and the position of each cluster."""
        clusters: dict[Hashable, dict[Span, Mention]] = defaultdict(dict)
        kinds: dict[Hashable, set[str]] = defaultdict(set)
        for mark in sorted(self._marks.values(), key=lambda each: (each.spans, each.type)):
            kinds[self._cluster(mark)].add(mark.type)
            for span in mark.spans:
                mention = Mention(self._draft.surface(span), span, mark.type)
                clusters[mark.cluster].setdefault(span, mention)
        entities = tuple(Entity(tuple(each.values())) for each in clusters.values())
        for entity, own in zip(entities, kinds.values(), strict=True):
            if len(own) > 1:
                self._notes.append(
                    f"{_quoted(self._draft.main_name(entity))} has mentions of the types"
                    f" {', '.join(sorted(own))}, and counts as {entity.type}"
                )
        return entities, {cluster: position for position, cluster in enumerate(clusters)}

    def _relations(
        self, start: _Mark, end: _Mark, arrow: _Arrow
    ) -> Iterator[tuple[_Mark, _Mark, str, set[int]]]:
        values = arrow.labels or ()
        sentences = {value: labels.evidence_of(value) for value in values if value != labels.SAME}
        relations = [value for value, sentence in sentences.items() if sentence is None]
        cited = {sentence for sentence in sentences.values() if sentence is not None}
        evidence = {sentence for sentence in cited if sentence < len(self._draft.sents)}
        which = f"the arrow between {start.words} and {end.words}"
        if not relations:
            if labels.SAME not in values:
                self._notes.append(f"{which} is left out: it has no relation")
            return
        if self._cluster(start) == self._cluster(end):
            self._notes.append(f"{which} ({', '.join(relations)}) is left out: they are one entity")
            return
        if beyond := sorted(cited - evidence):
            said = ", ".join(map(labels.evidence_value, beyond))
            self._notes.append(f"{which} loses its evidence {said}: there is no such sentence")
        pairs = {"left": [(end, start)], "bi": [(start, end), (end, start)]}
        for head, tail in pairs.get(arrow.direction, [(start, end)]):
            for value in relations:
                yield head, tail, labels.relation_of(value), evidence


def _quoted(words: str) -> str:
    words = " ".join(words.split())
    return f'"{words if len(words) <= _QUOTED else words[: _QUOTED - 1] + "…"}"'
