"""What is clustered: a corpus's mentions, or its pairs of entities."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from linkeddocred.model import Document, Span
from linkeddocred.models.discovery.queries import Query
from linkeddocred.models.discovery.recipes import Kind

NEIGHBOURS = 8
"""Where no pairs are given, a mention is paired with this many that follow it in its sentence."""
_REACH = 256
"""Words on each side of a mention. No encoder here reads more."""


class Item(Struct, frozen=True):
    document: int
    spans: tuple[Span, ...]
    """A mention, or the head's and the tail's mentions that are nearest each other."""
    pair: tuple[int, int] | None = None
    """The head's and the tail's positions among the document's entities."""


def of(kind: Kind, documents: Sequence[Document]) -> Iterator[Item]:
    """No type and no relation's label or evidence is read."""
    has_relations = any(document.relations for document in documents)
    for number, document in enumerate(documents):
        spans = [entity.spans for entity in document.entities]
        if kind == "types":
            yield from (Item(number, (span,)) for span in sorted(set().union(*spans)))
        elif has_relations and document.relations is not None:
            for head, tail in sorted({(each.head, each.tail) for each in document.relations}):
                yield Item(number, _closest(spans[head], spans[tail]), (head, tail))
        else:
            yield from _neighbours(number, spans)


def query(document: Document, item: Item) -> Query:
    """The text is the sentence of each mention."""
    words: list[str] = []
    places = {}
    read, offset = (-1, 0), 0
    for span in sorted(item.spans):
        sentence, start, end = span
        first, last = max(start - _REACH, 0), min(end + _REACH, len(document.sents[sentence]))
        if sentence == read[0] and first <= read[1]:
            first = read[1]
        else:
            offset = len(words) - first
        words += document.sents[sentence][first:last]
        read = sentence, max(first, last)
        places[span] = offset + start, offset + end
    return Query(tuple(words), tuple(places[span] for span in item.spans))


def _closest(heads: Sequence[Span], tails: Sequence[Span]) -> tuple[Span, Span]:
    def distance(pair: tuple[Span, Span]) -> tuple[int, int]:
        head, tail = pair
        return abs(head[0] - tail[0]), abs(head[1] - tail[1]) if head[0] == tail[0] else 0

    around = ((head, bisect_left(tails, head)) for head in heads)
    pairs = ((head, tail) for head, at in around for tail in tails[max(at - 1, 0) : at + 1])
    return min(pairs, key=distance)


def _neighbours(number: int, spans: Sequence[Sequence[Span]]) -> Iterator[Item]:
    """The one that is read first is the head. But two entities alone are in FewRel's order."""
    by_sentence: dict[int, list[tuple[Span, int]]] = defaultdict(list)
    for span, entity in sorted((span, n) for n, own in enumerate(spans) for span in own):
        by_sentence[span[0]].append((span, entity))
    seen = set()
    for mentions in by_sentence.values():
        for at, (_, head) in enumerate(mentions, 1):
            for _, tail in mentions[at : at + NEIGHBOURS]:
                if head != tail and (both := frozenset((head, tail))) not in seen:
                    seen.add(both)
                    pair = (0, 1) if len(spans) == 2 else (head, tail)
                    yield Item(number, _closest(spans[pair[0]], spans[pair[1]]), pair)
