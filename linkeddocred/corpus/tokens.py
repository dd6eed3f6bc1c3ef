"""Tokens and sentences for raw text. Decisions are keyed by these, so they must never change."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from itertools import accumulate, islice, pairwise

from linkeddocred.corpus import limits
from linkeddocred.corpus.faults import Fault
from linkeddocred.model import Span

Offsets = tuple[int, int]

# `\w` lacks combining accents and the vowel signs of Hebrew, Arabic and Indic scripts.
_LETTER = r"[\w\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
_TOKEN = re.compile(rf"(?:[A-Za-z]\.){{2,}}|\d+(?:[.,]\d+)+|['’]s\b|\.\.\.|{_LETTER}+|\S")
_STOPS = frozenset([*".!?", "..."])
_WIDE_STOPS = frozenset("。！？।")
_CLOSERS = frozenset("\"'”’»)]」")
_OPENERS = frozenset("\"'“‘«([")
_ABBREVIATION = re.compile(
    r"[^\W\d]|Mrs?|Ms|Dr|Prof|Rev|Hon|St|Mt|Ft|Jr|Sr|Gen|Col|Lt|Capt|Sgt|Sen|Rep|Gov|No|Vol|Op|Co"
    r"|Inc|Ltd|Corp|Bros|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|vs|ca|cf|pp|no|approx"
)


class Tokenised:
    """A text cut so that each mention is whole tokens of one sentence.

    A mention's offsets must start and end at a character that is not a space.
    """

    def __init__(self, text: str, mentions: Collection[Offsets]) -> None:
        edges = sorted({0, len(text), *(edge for mention in mentions for edge in mention)})
        found = (each for edge in pairwise(edges) for each in _TOKEN.finditer(text, *edge))
        places = [each.span() for each in islice(found, limits.MAX_TOKENS + 1)]
        if len(places) > limits.MAX_TOKENS:
            raise Fault(f"it has more than the limit of {limits.MAX_TOKENS:,} tokens. Split it.")
        words = [text[start:end] for start, end in places]
        self._starts = [start for start, _ in places]
        opened = [0] * (len(places) + 1)
        for start, end in mentions:
            opened[bisect_left(self._starts, start) + 1] += 1
            opened[bisect_left(self._starts, end)] -= 1
        inside = list(accumulate(opened))

        self._firsts = [0] if words else []
        stop = ""
        for index, ((_, end), (start, _)) in enumerate(pairwise(places), 1):
            last, word, gap = words[index - 1], words[index], text[end:start]
            if last == "." and index > 1 and _ABBREVIATION.fullmatch(words[index - 2]):
                stop = ""
            elif last not in _CLOSERS:
                stop = last
            if not inside[index] and _parts_sentences(stop, gap, word):
                self._firsts.append(index)
                stop = ""
            elif gap:
                stop = ""
        self.sents = [words[first:after] for first, after in pairwise([*self._firsts, len(words)])]

    def span(self, start: int, end: int) -> Span:
        first, after = bisect_left(self._starts, start), bisect_left(self._starts, end)
        sentence = bisect_right(self._firsts, first) - 1
        return sentence, first - self._firsts[sentence], after - self._firsts[sentence]


def _parts_sentences(stop: str, gap: str, word: str) -> bool:
    if "\n" in gap or "\r" in gap:
        return True
    if stop in _WIDE_STOPS:
        return word not in _CLOSERS
    opens = word in _OPENERS or (word[0].isalnum() and not word[0].islower())
    return stop in _STOPS and bool(gap) and opens
