"""What a task carries besides what it shows, so that an export can be read without its draft."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, product

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linkeddocred import corpus
from linkeddocred.layout import Layout
from linkeddocred.model import Document, Entity, Mention, Relation, Span, content_key
from linkeddocred.review.form import CONTROLS

FIELD = "ldr_draft"
"""Where in a task's data the sheet is, as one JSON string that Label Studio leaves alone."""
FORMAT = 1

_TRIED = 30
"""How many of an entity's mentions an arrow may start or end at."""


class Sheet(Struct, frozen=True):
    format: int
    draft: str
    """Identifies the draft by its texts."""
    position: int
    total: int
    document: msgspec.Raw
    starts: list[int]
    """Where each token starts in the text, even if a later release would space them otherwise."""

    def parsed(self, place: str, index: int) -> Document:
        return corpus.parse(corpus.Record(place, index, bytes(self.document)))


class Arrow(Struct, frozen=True):
    """Two entities' relations. Label Studio keeps only one arrow from a mention to another."""

    head: int
    tail: int
    start: Span
    end: Span
    relations: dict[str, set[int]]
    """The evidence of each."""
    evidence: frozenset[int]
    """All of theirs together, which is what the arrow shows."""


def key(document: Document) -> str:
    return content_key(document.title, document.sents)


def lines(document: Document) -> tuple[str, list[int]]:
    """The text with one sentence a line, and where each token starts in it."""
    readable = Layout.readable(document)
    shown, starts, length = [], [], 0
    for sentence, tokens in enumerate(document.sents):
        own = [readable.offsets((sentence, at, at + 1)) for at in range(len(tokens))]
        first, last = (own[0][0], own[-1][1]) if own else (0, 0)
        starts += [length + start - first for start, _ in own]
        shown.append(CONTROLS.sub(" ", readable.text[first:last]))
        length += last - first + 1
    return "\n".join(shown), starts


def fits(document: Document, text: str, starts: Sequence[int]) -> bool:
    """Whether each token is still where `lines` put it."""
    tokens = list(chain(*document.sents))
    return len(tokens) == len(starts) and all(
        text[start : start + len(token)].split() == CONTROLS.sub(" ", token).split()
        for token, start in zip(tokens, starts, strict=True)
    )


def as_shown(document: Document) -> Document:
    """The draft as the form has it: one type an entity, and none of the model's scores."""
    entities = tuple(
        Entity(tuple(Mention(document.surface(span), span, each.type) for span in each.spans))
        for each in document.entities
    )
    relations = document.relations and tuple(
        Relation(each.label, each.head, each.tail, each.evidence)
        for each in document.relations
        if each.head != each.tail
    )
    return replace(document, entities=entities, relations=relations, old_entities=None)


def arrows(document: Document) -> Iterator[Arrow]:
    found: dict[tuple[int, int], dict[str, set[int]]] = defaultdict(dict)
    for each in document.relations or ():
        found[each.head, each.tail].setdefault(each.label, set()).update(each.evidence)
    for (head, tail), relations in found.items():
        evidence = frozenset(chain(*relations.values()))
        start, end = _ends(document.entities[head], document.entities[tail], evidence)
        yield Arrow(head, tail, start, end, relations, evidence)


def _ends(head: Entity, tail: Entity, evidence: frozenset[int]) -> tuple[Span, Span]:
    """The mentions that an arrow joins: in the evidence if possible, and near each other."""

    def length(pair: tuple[Span, Span]) -> tuple[int, int, int]:
        (first, start, _), (second, other, _) = pair
        return len({first, second} - evidence), abs(first - second), abs(start - other)

    return min(product(head.spans[:_TRIED], tail.spans[:_TRIED]), key=length)
