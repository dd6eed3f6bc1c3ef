"""Which document of an older edition a document is, and where its mentions now stand."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from linkeddocred import titles
from linkeddocred.layout import Layout
from linkeddocred.linking.align import Alignment
from linkeddocred.model import Document, Span
from linkeddocred.text import spelling, squeeze

NEARLY_EQUAL = 0.9
"""The share of the longer text that two editions of a document have in common."""
_CONTEXT = 12
"""A name alone could be a namesake's, so this many characters around it must be shared too."""


@dataclass(frozen=True)
class Pair:
    origin: str
    """The name of the file or project that `old` is from."""
    old: Document
    old_key: str
    new: Document
    new_key: str
    move: Callable[[Span], Span | None]
    """An old span's place in the new document, where that is certain."""


class Edition:
    """The older documents, each with its origin."""

    def __init__(self, documents: Iterable[tuple[str, Document]]) -> None:
        self.by_key: dict[str, list[tuple[str, Document]]] = {}
        self._by_title: dict[str, set[str]] = defaultdict(set)
        for origin, document in documents:
            self.by_key.setdefault(key := document.key, []).append((origin, document))
            if title := titles.clean(document.title):
                self._by_title[title].add(key)

    def pairs(self, new: Document) -> list[Pair]:
        """One for each copy of the document, since it can be in two splits."""
        key = new.key
        if key in self.by_key:
            return [Pair(*old, key, new, key, lambda span: span) for old in self.by_key[key]]
        near = {
            old_key: move
            for old_key in self._by_title.get(titles.clean(new.title), ())
            if (move := _mover(self.by_key[old_key][0][1], new))
        }
        if len(near) != 1:
            return []
        old_key, move = near.popitem()
        return [Pair(*old, old_key, new, key, move) for old in self.by_key[old_key]]


def _mover(old: Document, new: Document) -> Callable[[Span], Span | None] | None:
    before, after = Layout.spaced(old), Layout.spaced(new)
    alignment = Alignment(before.text, after.text)
    runs = [run for run, _ in alignment.matches() if run[1] - run[0] > _CONTEXT]
    shared = sum(len(squeeze(before.text[start:end])) for start, end in runs)
    if shared < NEARLY_EQUAL * max(len(squeeze(before.text)), len(squeeze(after.text))):
        return None

    def move(span: Span) -> Span | None:
        sentence, first, after_last = span
        if not (
            0 <= sentence < len(old.sents) and 0 <= first < after_last <= len(old.sents[sentence])
        ):
            return None
        start, end = before.offsets(span)
        index = bisect_right(runs, start, key=lambda run: run[0]) - 1
        places = list(alignment.counterparts(start, end))
        if index < 0 or len(places) != 1:
            return None
        low, high = runs[index]
        moved = after.span(*places[0])
        if moved is None or high < end or (high - low) - (end - start) < _CONTEXT:
            return None
        return moved if spelling(new.surface(moved)) == spelling(old.surface(span)) else None

    return move
