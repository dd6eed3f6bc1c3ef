"""The part of a document that a task shows. Its size does not grow with a long document's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import Struct

from linkeddocred.model import Span

WHOLE = 1000
"""A document of at most this many tokens is shown whole. DocRED's longest has about half."""
GAP = "[…]"

_AROUND = 200
"""Tokens on each side of a mention. Several mentions share them."""
_ANCHORS = 4
_TO_FINISH = 40
"""How many more tokens are taken to show a whole sentence."""

Sentences = tuple[tuple[str, ...], ...]


class Excerpt(Struct, frozen=True):
    sents: Sentences
    parts: tuple[Span | None, ...]
    """Where in the document each of `sents` is; None for a gap. Empty for a whole document."""
    spans: tuple[Span | None, ...]
    """Where in `sents` each mention is; None if it is left out."""


def anchors(spans: Sequence[Span]) -> list[Span]:
    """The mentions that are sure to be shown: the first, and a few from all over the text."""
    shown = min(_ANCHORS, len(spans))
    return [spans[index * len(spans) // shown] for index in range(shown)]


def around(sents: Sentences, spans: Sequence[Span]) -> Excerpt:
    """The text near some of the mentions or, with none, its beginning."""
    if all(tokens <= WHOLE for tokens in accumulate(map(len, sents))):
        return Excerpt(sents, (), tuple(spans))
    centres = anchors(spans) or [(0, 0, 0)]
    reach = _AROUND // len(centres) if spans else WHOLE
    stretches = sorted(each for centre in centres for each in _near(sents, centre, reach))
    parts = tuple(_with_gaps(sents, _joined(stretches)))
    by_sentence = defaultdict(list)
    for number, part in enumerate(parts):
        if part:
            by_sentence[part[0]].append((number, *part[1:]))

    def moved(sentence: int, start: int, end: int) -> Span | None:
        for number, low, high in by_sentence[sentence]:
            if low <= start and end <= high:
                return number, start - low, end - low
        return None

    shown = tuple(sents[part[0]][part[1] : part[2]] if part else (GAP,) for part in parts)
    return Excerpt(shown, parts, tuple(moved(*span) for span in spans))


def in_document(parts: Sequence[Span | None], span: Span) -> Span | None:
    """A span of an excerpt as a span of the whole document. None if it is a gap."""
    if not parts:
        return span
    part = parts[span[0]]
    return part and (part[0], part[1] + span[1], part[1] + span[2])


def _near(sents: Sentences, centre: Span, reach: int) -> Iterator[Span]:
    sentence, start, end = centre
    yield centre
    at, left = sentence, reach
    while at >= 0 and left > 0:
        high = start if at == sentence else len(sents[at])
        yield at, 0 if high <= left + _TO_FINISH else high - left, high
        at, left = at - 1, left - max(high, 1)
    at, left = sentence, reach
    while at < len(sents) and left > 0:
        low, high = end if at == sentence else 0, len(sents[at])
        yield at, low, high if high - low <= left + _TO_FINISH else low + left
        at, left = at + 1, left - max(high - low, 1)


def _joined(stretches: Sequence[Span]) -> list[Span]:
    joined: list[Span] = []
    for sentence, start, end in stretches:
        if joined and joined[-1][0] == sentence and start <= joined[-1][2]:
            joined[-1] = sentence, joined[-1][1], max(end, joined[-1][2])
        else:
            joined.append((sentence, start, end))
    return joined


def _with_gaps(sents: Sentences, stretches: Sequence[Span]) -> Iterator[Span | None]:
    following = 0, 0
    for sentence, start, end in stretches:
        if (sentence, start) != following:
            yield None
        yield sentence, start, end
        following = (sentence + 1, 0) if end == len(sents[sentence]) else (sentence, end)
    if following != (len(sents), 0):
        yield None
