"""Which stretch of an article each stretch of a document came from.

Needleman-Wunsch alone cannot follow moved text, and scatters a word over a long insertion.
So the longest shared runs are fixed first, wherever they are; then shorter runs between
them; and only what is left between those gets the optimal edit script, from rapidfuzz.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from linkeddocred.text import Letters

Run = tuple[int, int, int]
"""Equal letters: where they start in the document, where in the article, and how many."""

_SEEDS = (16, 5)
"""The shortest run, in letters, that each pass looks for."""
_REACH = 2048
"""A run grows by at most this much at a time, which keeps long texts linear."""
_PLACES = 8
"""How many places of a repeated seed are compared."""
_RESPELT = 24
"""Gaps up to this size are taken for a changed spelling; larger ones are different text."""


class Alignment:
    """An offset map from a document's text to an article's."""

    def __init__(self, document: str, article: str) -> None:
        self._document, self._article = Letters(document), Letters(article)
        first, second = self._document.letters, self._article.letters
        self._runs = _align(first, second, _SEEDS, self._document.breaks)
        self._starts = [start for start, _, _ in self._runs]

    def counterparts(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The stretches of the article that a stretch of the document is aligned with."""
        start, end = self._document.letter(start), self._document.letter(end)
        for index in range(max(bisect_right(self._starts, start) - 1, 0), len(self._runs)):
            here, there, length = self._runs[index]
            if here >= end:
                return
            low, high = max(start, here), min(end, here + length)
            if low < high:
                yield self._article.offsets(low - here + there, high - here + there)

    def matches(self) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
        """Each pair of equal stretches, in the document's order."""
        for here, there, length in self._runs:
            yield (
                self._document.offsets(here, here + length),
                self._article.offsets(there, there + length),
            )


def shared_runs(first: str, second: str, seed: int, breaks: Sequence[int] = ()) -> list[Run]:
    """Runs of at least `seed` letters, in `first`'s order. The longer of two keeps an overlap.

    Runs are cut back to `breaks`, so that none takes the end of a word by chance.
    """
    found = []
    here = expected = 0
    while here + seed <= len(first):
        there = _best_place(first, second, here, seed, expected)
        if there < 0:
            here += seed // 2 + 1
            continue
        ahead = Prefix.similarity(first[here : here + _REACH], second[there : there + _REACH])
        behind = Postfix.similarity(
            first[max(here - _REACH, 0) : here], second[max(there - _REACH, 0) : there]
        )
        start, end = here - behind, here + ahead
        if breaks:
            low, high = breaks[bisect_left(breaks, start)], breaks[bisect_right(breaks, end) - 1]
            start, end = (low, high) if low < high else (start, end)
        found.append((start - end, start, start - here + there))
        here, expected = here + ahead, there + ahead
    runs = []
    used_first, used_second = bytearray(len(first)), bytearray(len(second))
    for negative_length, here, there in sorted(found):
        low, high = _unused(used_first, here, 0, -negative_length)
        low, high = _unused(used_second, there, low, high)
        if low < high:
            mark = b"\1" * (high - low)
            used_first[here + low : here + high] = used_second[there + low : there + high] = mark
            runs.append((here + low, there + low, high - low))
    return sorted(runs)


def _best_place(first: str, second: str, here: int, seed: int, expected: int) -> int:
    """Where in `second` the text at `here` runs longest, the expected place first; or -1."""
    wanted = first[here : here + seed]
    there = second.find(wanted)
    if there < 0 or second.find(wanted, there + 1) < 0:
        return there
    places = []
    for start, end in ((expected, len(second)), (0, expected + seed - 1)):
        for _ in range(_PLACES):
            start = second.find(wanted, start, end) + 1
            if not start:
                break
            places.append(start - 1)
    rest = first[here : here + _REACH]
    return max(places, key=lambda place: Prefix.similarity(rest, second[place : place + _REACH]))


def _unused(used: bytearray, origin: int, low: int, high: int) -> tuple[int, int]:
    """The first free part of `origin + low` to `origin + high`, counted from `origin`."""
    start = used.find(0, origin + low, origin + high)
    if start < 0:
        return 0, 0
    end = used.find(1, start, origin + high)
    return start - origin, high if end < 0 else end - origin


def _align(
    first: str, second: str, seeds: tuple[int, ...], breaks: Sequence[int] = ()
) -> list[Run]:
    if not seeds:
        if max(len(first), len(second)) > _RESPELT:
            return []
        blocks = Levenshtein.editops(first, second).as_matching_blocks()
        return [(block.a, block.b, block.size) for block in blocks[:-1]]
    anchors = shared_runs(first, second, seeds[0], breaks)
    # The unclaimed stretches of `second`, by either of their ends.
    in_order = sorted((there, there + length) for _, there, length in anchors)
    edges = [0, *(edge for stretch in in_order for edge in stretch), len(second)]
    gap_after = dict(zip(edges[::2], edges[1::2], strict=True))
    gap_before = {end: start for start, end in gap_after.items()}
    runs: list[Run] = []
    done = previous_end = 0
    for anchor in (*anchors, (len(first), len(second), 0)):
        here, there, length = anchor
        if done < here:
            # Where text has moved, what follows one run is not what precedes the next.
            gaps = (previous_end, gap_after[previous_end]), (gap_before[there], there)
            for low, high in dict.fromkeys(gaps):
                if low < high and done < here:
                    inner = _align(first[done:here], second[low:high], seeds[1:])
                    runs += [(done + a, low + b, size) for a, b, size in inner]
                    done += inner[-1][0] + inner[-1][2] if inner else 0
        runs.append(anchor)
        done, previous_end = here + length, there + length
    return runs[:-1]
