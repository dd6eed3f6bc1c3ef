"""Offsets and similarity. A corpus is tokenised and a wiki is not, so spacing never counts."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, count
from operator import add

from rapidfuzz.distance import Levenshtein

_PLAIN = {
    **dict.fromkeys("‘’‚ʼʻ′`´", "'"),
    **dict.fromkeys("“”„«»″", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
}
_VARIANT = re.compile(
    rf"[{''.join(_PLAIN)}\t-\r\x85\xa0\xad\u1680\u2000-\u200f\u2028-\u202f\u3000]"
)
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


def _plain(text: str) -> str:
    """One kind of space, quote and dash, at the same offsets."""
    if text.isascii() and text.isprintable() and "`" not in text:
        return text
    return _VARIANT.sub(lambda match: _PLAIN.get(match[0], " "), text)


def _composed(text: str) -> str:
    """An accent and its letter as one character. This moves offsets."""
    return unicodedata.normalize("NFC", text)


def fold(text: str) -> str:
    """Lower case and plain punctuation, at the same offsets."""
    # Dotted capital I is the one letter whose lower case is longer. Final sigma depends on
    # its neighbours, which tokenisation changes.
    return _plain(text).replace("İ", "i").lower().replace("ς", "σ")


def squeeze(text: str) -> str:
    """The folded text without its spaces."""
    return fold(_composed(text)).replace(" ", "")


@lru_cache(1 << 14)
def spelling(name: str) -> str:
    """What two writings of a name share however they were tokenised. Case is kept."""
    return _plain(_composed(name)).replace(" ", "")


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", text))


def words(text: str) -> list[str]:
    return _WORD.findall(fold(_composed(text)))


def similarity(first: str, second: str) -> float:
    """The thesis's Levenshtein similarity, from 0 to 1."""
    if first == second:
        return 1.0
    return Levenshtein.normalized_similarity(squeeze(first), squeeze(second))


class Letters:
    """A text squeezed, with the way from each offset to its letter and back."""

    def __init__(self, text: str) -> None:
        pieces = fold(text).split(" ")
        self.letters = "".join(pieces)
        self.breaks = [0, *accumulate(map(len, pieces))]
        """How many letters come before each word, and last how many there are."""
        self._starts = list(map(add, self.breaks, count()))

    def letter(self, offset: int) -> int:
        """How many letters come before the offset."""
        return offset - (bisect_right(self._starts, offset) - 1)

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of at least one letter stands in the text."""
        return (
            start + bisect_right(self.breaks, start) - 1,
            end + bisect_right(self.breaks, end - 1) - 1,
        )
