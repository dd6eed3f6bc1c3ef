"""Another project's decisions on a document, as decisions on this edition of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from linkeddocred.decision import Answer, Correction, Decision, Question, Verdicts
from linkeddocred.editions.left import Uncertain
from linkeddocred.editions.pairing import Pair
from linkeddocred.linking.correct import correct
from linkeddocred.model import Entity, Span, content_key
from linkeddocred.page import Resource
from linkeddocred.review.verdicts import meaning

Spans = tuple[Span, ...]


class Restating:
    """`decisions` are the old document's, and `verdicts` what they come to."""

    def __init__(
        self,
        pair: Pair,
        decisions: Sequence[Decision],
        verdicts: Verdicts,
        resources: Mapping[str, Resource],
    ) -> None:
        self.reasons: dict[str, str] = {}
        """By id, why a decision did not reach an entity."""
        self.fulfilled: set[str] = set()
        """The ids of "same as" answers whose two entities the new edition has joined."""
        self._pair, self._resources = pair, resources
        self._corrected = correct(pair.old, verdicts)
        self._on: dict[Spans, list[Decision]] = defaultdict(list)
        for decision in decisions:
            self._on[decision.question.spans].append(decision)
        here = {entity.spans for entity in pair.new.entities}
        self._unchanged = {
            moved: self._forms(entity.spans)
            for entity in pair.old.entities
            if (moved := self._moved(entity.spans)) in here
        }
        self._kept_forms = {form for forms in self._unchanged.values() for form in forms}
        self._owners: dict[Span, set[int]] = defaultdict(set)
        for index, entity in enumerate(self._corrected.document.entities):
            for span in filter(None, map(pair.move, entity.spans)):
                self._owners[span].add(index)

    def decisions(self) -> Iterator[Decision]:
        yield from self._whole([()])
        for entity in self._pair.new.entities:
            forms = self._unchanged.get(entity.spans)
            yield from self._whole(forms) if forms else self._regrouped(entity)

    def _moved(self, spans: Spans) -> Spans | None:
        moved = tuple(filter(None, map(self._pair.move, spans)))
        return moved if len(moved) == len(spans) else None

    def _certain(self, spans: Spans) -> Spans:
        if (moved := self._moved(spans)) is None:
            raise Uncertain("other-mentions")
        return moved

    def _forms(self, spans: Spans) -> list[Spans]:
        """An entity, and all that corrections have made of it."""
        forms = [spans]
        for form in forms:
            for decision in self._on[form]:
                if change := decision.answer.correction:
                    made = (tuple(sorted(set(it))) for it in (change.spans, change.split_off))
                    forms += [each for each in made if each and each not in forms]
        return forms

    def _whole(self, forms: Sequence[Spans]) -> list[Decision]:
        """The whole history of a question. Part of one could turn a dispute into a link."""
        history = [decision for form in forms for decision in self._on[form]]
        try:
            restated = []
            for each in history:
                question, change = each.question, each.answer.correction
                if change:
                    kept, other = map(self._certain, (change.spans, change.split_off))
                    change = Correction(change.type, kept, other)
                spans = self._certain(question.spans)
                question = replace(question, document=self._pair.new_key, spans=spans)
                restated.append(_restated(each, question, self._answer(each.answer, change)))
        except Uncertain as reason:
            self.reasons |= {each.id: str(reason) for each in history}
            return []
        ids = {old.id: new.id for old, new in zip(history, restated, strict=True)}
        return [
            _settling(each, [ids.get(id, id) for id in each.question.settles]) for each in restated
        ]

    def _regrouped(self, entity: Entity) -> list[Decision]:
        """The answer that all the old entities with these mentions agree on."""
        owners = {index for span in entity.spans for index in self._owners.get(span, ())}
        old = self._corrected
        verdicts = []
        for index in sorted(owners):
            if (verdict := old.verdicts[index]) and old.same_as(index) in owners:
                self.fulfilled.update(each.id for each in verdict.decisions)
            else:
                verdicts.append(verdict)
        standing = [each for verdict in verdicts if verdict for each in verdict.decisions]
        try:
            if not all(span in self._owners for span in entity.spans):
                raise Uncertain("other-mentions")
            if any(verdict and not verdict.answer for verdict in verdicts):
                raise Uncertain("undecided")
            types = {it.correction.type for it in verdicts if it and it.correction}
            meanings = {meaning(each.answer, self._resources) for each in standing}
            if None in verdicts or len(meanings) > 1 or len(types) > 1:
                raise Uncertain("joined")
            change = Correction(types.pop(), entity.spans) if types - {entity.type} else None
            answers = [self._answer(each.answer, change) for each in standing]
        except Uncertain as reason:
            self.reasons |= {each.id: str(reason) for each in standing}
            return []
        restated = []
        for each, answer in zip(standing, answers, strict=True):
            question = replace(each.question, document=self._pair.new_key, spans=entity.spans)
            settles = [_id(id, question) for id in question.settles]
            restated.append(_settling(_restated(each, question, answer), settles))
        return restated

    def _answer(self, answer: Answer, correction: Correction | None) -> Answer:
        if not answer.same_as:
            return replace(answer, correction=correction)
        if answer.same_as in self._kept_forms:
            return replace(answer, correction=correction, same_as=self._certain(answer.same_as))
        whole = {self._corrected.positions.get(answer.same_as)}
        for part in self._pair.new.entities:
            if all(self._owners.get(span) == whole for span in part.spans):
                return replace(answer, correction=correction, same_as=part.spans)
        raise Uncertain("same-as")


def _id(old: str, question: Question) -> str:
    return content_key("carried", old, question.key)


def _restated(old: Decision, question: Question, answer: Answer) -> Decision:
    if (question, answer) == (old.question, old.answer):
        return old
    return replace(old, id=_id(old.id, question), first_id=old.id, question=question, answer=answer)


def _settling(decision: Decision, ids: Sequence[str]) -> Decision:
    return replace(decision, question=replace(decision.question, settles=tuple(ids)))
