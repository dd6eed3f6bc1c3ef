"""A published dataset's links, as decisions that are credited to it."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from urllib.parse import unquote

from linkeddocred import titles
from linkeddocred.decision import FORMAT, Answer, Choice, Correction, Decision, Kind, Question, Seed
from linkeddocred.editions.left import Left, Uncertain
from linkeddocred.editions.pairing import Pair
from linkeddocred.model import IGNORED, Entity, Linking, Span, content_key

_NEW_ENTITY = re.compile(r"#DocRED-\d+#")


def seeds(
    pairs: Sequence[Pair], literal_types: Collection[str], time: datetime.datetime
) -> Iterator[Decision | Left]:
    """For each entity of a document that needs a link, a decision or why there is none."""
    copies = [_Published(pair, literal_types, time) for pair in pairs]
    document = pairs[0].new
    for entity in document.entities:
        try:
            first, *others = (copy.seed(entity) for copy in copies)
            if any((it and it.answer) != (first and first.answer) for it in others):
                raise Uncertain("two-links")
            if first:
                yield first
        except Uncertain as reason:
            if entity.type not in literal_types:
                yield Left(str(reason), document.title, document.main_name(entity))


class _Published:
    """A published document, at the offsets of the new edition."""

    def __init__(self, pair: Pair, literal_types: Collection[str], time: datetime.datetime) -> None:
        self._pair, self._literal, self._time = pair, literal_types, time
        self._owners: dict[Span, set[int]] = defaultdict(set)
        for index, entity in enumerate(pair.old.entities):
            for span in filter(None, map(pair.move, entity.spans)):
                self._owners[span].add(index)
        self._uncorrected = pair.old.old_entities and {
            (pair.move(mention.span), mention.type)
            for entity in pair.old.old_entities
            for mention in entity.mentions
        }
        self._redrawn = self._redrawn_boundaries()

    def _redrawn_boundaries(self) -> dict[Span, Span]:
        """Mentions that only one edition has, where they overlap one to one."""
        here = {span for entity in self._pair.new.entities for span in entity.spans}
        only_there = defaultdict(list)
        for span in self._owners.keys() - here:
            only_there[span[0]].append(span)
        overlaps = [
            (ours, theirs)
            for ours in here - self._owners.keys()
            for theirs in only_there[ours[0]]
            if ours[1] < theirs[2] and theirs[1] < ours[2]
        ]
        uses = Counter(span for both in overlaps for span in both)
        return {ours: theirs for ours, theirs in overlaps if uses[ours] == uses[theirs] == 1}

    def seed(self, entity: Entity) -> Decision | None:
        """None for a literal, which has nothing to carry."""
        pair = self._pair
        spans = tuple(sorted(self._redrawn.get(span, span) for span in entity.spans))
        # Where the file keeps its entities from before its corrections, they show whether a
        # difference is its correction or the new edition's.
        as_it_was = not self._uncorrected or all(
            (mention.span, mention.type) in self._uncorrected for mention in entity.mentions
        )
        if not all(span in self._owners for span in spans) or not (
            as_it_was or spans == entity.spans
        ):
            raise Uncertain("other-mentions")
        owners = [self._owners[span] for span in spans]
        # A span can be in two entities. One that has all the mentions is the one meant.
        indexes = set.intersection(*owners) or set.union(*owners)
        old, *others = (pair.old.entities[index] for index in sorted(indexes))
        link = old.linking or Linking()
        if any(_resource(other) != link.wikipedia_resource for other in others):
            raise Uncertain("joined")
        kind = self._type(entity, old) if as_it_was and not others else entity.type
        changed = kind != entity.type or spans != entity.spans
        if kind in self._literal and not changed:
            return None
        correction = Correction(kind, spans) if changed else None
        if kind in self._literal:
            answer = Answer(Choice.UNSURE, correction=correction)
        else:
            answer = _answer(link, correction)
        if not (link.method and link.confidence):
            raise Uncertain("bad-link")
        question = Question(
            Kind.ENTITY,
            pair.new_key,
            pair.new.title,
            entity.spans,
            pair.new.main_name(entity),
            entity.type,
            candidates=tuple(map(_title, link.wikipedia_not_resource or ())),
        )
        seed = Seed(link.method, link.confidence)
        # Only this program writes `evidence`, and its output is not the authors' to answer for.
        credit = f"{'Dataset' if link.evidence else 'Linked-DocRED'} ({pair.origin})"
        return Decision(
            format=FORMAT,
            id=content_key(credit, question.key, question.candidates, answer, seed),
            annotator=credit,
            time=self._time,
            question=question,
            answer=answer,
            carried_from=pair.origin,
            seed=seed,
        )

    def _type(self, entity: Entity, old: Entity) -> str:
        """A merged or mixed entity has one type for several, which is not a correction."""
        if (old.type in self._literal) != (entity.type in self._literal):
            return old.type
        whole = len(old.spans) == len(entity.spans)
        known = any(mention.type == old.type for mention in entity.mentions)
        return old.type if whole and not known else entity.type


def _resource(entity: Entity) -> str | None:
    return entity.linking.wikipedia_resource if entity.linking else None


def _title(resource: str) -> str:
    # No title can hold a percent sign with two hexadecimal digits after it.
    return titles.clean(unquote(resource))


def _answer(link: Linking, correction: Correction | None) -> Answer:
    resource = link.wikipedia_resource
    if not resource or resource == IGNORED:
        raise Uncertain("no-link")
    if _NEW_ENTITY.fullmatch(resource):
        return Answer(Choice.ABSENT, resource, correction=correction)
    if not titles.is_legal(title := _title(resource)) or "\ufffd" in title:
        raise Uncertain("bad-link")
    item = link.wikidata_resource or ""
    wikidata = item if re.fullmatch(r"Q[1-9]\d*", item) else ""
    return Answer(Choice.PAGE, title, correction=correction, wikidata=wikidata)
