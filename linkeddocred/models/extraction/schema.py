"""What a model can say, which it learns from its corpus."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from linkeddocred.model import Document

_MAX_WIDTH = 30


class Schema(Struct, frozen=True):
    types: tuple[str, ...]
    relations: tuple[str, ...]
    width: int
    """The most words in a mention."""
    nested: bool
    """Whether one mention may lie inside another."""


def of(documents: Sequence[Document]) -> Schema:
    widths, overlaps = [], 0
    for document in documents:
        spans = sorted({span for entity in document.entities for span in entity.spans})
        widths += [end - start for _, start, end in spans]
        overlaps += sum(one[0] == other[0] and other[1] < one[2] for one, other in pairwise(spans))
    return Schema(
        tuple(sorted({entity.type for each in documents for entity in each.entities})),
        tuple(sorted({relation.label for each in documents for relation in each.relations or ()})),
        min(sorted(widths)[len(widths) * 999 // 1000], _MAX_WIDTH),
        overlaps > len(widths) / 50,
    )
