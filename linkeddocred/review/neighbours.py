"""Which of a document's other entities a task offers as "the same entity"."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from linkeddocred.model import Span
from linkeddocred.review import excerpt
from linkeddocred.review.prompt import Neighbour
from linkeddocred.text import words

ALL = 100
"""A document with at most this many entities offers them all."""

_NEAR = 40
_NAMESAKES = 10


class Neighbours:
    """A document's entities in reading order, arranged once for all its tasks."""

    def __init__(self, entities: Sequence[Neighbour]) -> None:
        self._entities = entities
        self._mentions: list[tuple[Span, int]] = []
        self._by_word: dict[str, list[int]] = defaultdict(list)
        self._by_spans: dict[tuple[Span, ...], int] = {}
        for number, entity in enumerate(entities if len(entities) > ALL else ()):
            self._by_spans[entity.spans] = number
            self._mentions += ((span, number) for span in entity.spans)
            for word in set(words(entity.name)):
                self._by_word[word].append(number)
        self._mentions.sort()

    def of(
        self, spans: tuple[Span, ...], name: str, answered: Iterable[tuple[Span, ...]]
    ) -> tuple[Neighbour, ...]:
        """Among many: the nearest, namesakes, and those that earlier answers chose."""
        entities = self._entities
        if len(entities) > ALL:
            chosen = {self._by_spans[each] for each in answered if each in self._by_spans}
            rarest_first = sorted((self._by_word[word] for word in set(words(name))), key=_rarity)
            chosen.update(islice(chain.from_iterable(rarest_first), _NAMESAKES))
            anchors = excerpt.anchors(spans)
            reach = _NEAR // len(anchors) // 2
            for anchor in anchors:
                at = bisect_left(self._mentions, (anchor, 0))
                chosen.update(n for _, n in self._mentions[max(at - reach, 0) : at + reach + 1])
            entities = [entities[number] for number in sorted(chosen)]
        return tuple(each for each in entities if each.spans != spans)


def _rarity(numbers: list[int]) -> tuple[int, list[int]]:
    return len(numbers), numbers[:_NAMESAKES]
