"""Apply annotators' corrections of types, boundaries and clusters to a document."""

from msgspec import Struct
from msgspec.structs import replace

from linkeddocred.decision import Correction, Verdict, Verdicts
from linkeddocred.model import Document, Entity, Mention, Relation, Span


class Corrected(Struct, frozen=True):
    """Entities keep their positions; those split off come after them."""

    original: Document
    document: Document
    key: str
    verdicts: tuple[Verdict | None, ...]
    """For each entity, the verdict that now holds for it."""
    positions: dict[tuple[Span, ...], int]
    """Where each entity that a decision can refer to now stands, under every form it has had."""

    @property
    def is_changed(self) -> bool:
        return self.document is not self.original

    def same_as(self, index: int) -> int | None:
        verdict = self.verdicts[index]
        return self.positions.get(verdict.answer.same_as) if verdict and verdict.answer else None


def correct(document: Document, verdicts: Verdicts) -> Corrected:
    key = document.key
    if key not in verdicts.documents:
        return Corrected(document, document, key, (None,) * len(document.entities), {})
    entities, relations = list(document.entities), document.relations
    holding: list[Verdict | None] = []
    positions: dict[tuple[Span, ...], int] = {}
    # The list grows as clusters are split, and what is split off can be corrected in turn.
    for index, entity in enumerate(entities):
        verdict = None
        while entity.spans not in positions:
            positions[entity.spans] = index
            verdict = verdicts.on_entity(key, entity.spans) or verdict
            if not (verdict and verdict.correction) or not _fits(verdict.correction, document):
                break
            if verdict.decisions[-1].question.spans != entity.spans:
                break
            before, correction = entity, verdict.correction
            entity = entities[index] = _with_spans(document, before, correction)
            if correction.split_off:
                other = Correction(before.type, correction.split_off)
                entities.append(_with_spans(document, before, other))
                relations = relations and tuple(
                    _follow_evidence(each, index, len(entities) - 1, correction)
                    for each in relations
                )
        if verdict is None and (twin := positions[entity.spans]) < index:
            verdict = holding[twin]
            if verdict and verdict.correction:
                entities[index] = entities[twin]
        holding.append(verdict)
    after = document
    if tuple(entities) != document.entities:
        after = replace(document, entities=tuple(entities), relations=relations)
    return Corrected(document, after, key, tuple(holding), positions)


def _fits(correction: Correction, document: Document) -> bool:
    sents = document.sents
    return bool(correction.spans) and all(
        0 <= sentence < len(sents) and 0 <= start < end <= len(sents[sentence])
        for sentence, start, end in (*correction.spans, *correction.split_off)
    )


def _with_spans(document: Document, entity: Entity, correction: Correction) -> Entity:
    known = {mention.span: mention for mention in entity.mentions}
    mentions = (
        replace(known[span], type=correction.type)
        if span in known
        else Mention(document.surface(span), span, correction.type)
        for span in correction.spans
    )
    return replace(entity, mentions=tuple(mentions))


def _follow_evidence(relation: Relation, kept: int, other: int, split: Correction) -> Relation:
    """A relation moves to the part split off if only that part is in its evidence sentences."""
    if any(sentence in relation.evidence for sentence, _, _ in split.spans):
        return relation
    if not any(sentence in relation.evidence for sentence, _, _ in split.split_off):
        return relation
    head, tail = (other if end == kept else end for end in (relation.head, relation.tail))
    return replace(relation, head=head, tail=tail)
