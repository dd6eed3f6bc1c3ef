"""The words that every engine indexes and asks for, so that all of them give the same answers."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache
from operator import itemgetter

import tantivy
from tantivy import Filter

from linkeddocred.titles import without_qualifier

RAREST_TERMS = 24
"""A document's rarest words find its article almost as well as all of them, and much sooner."""
COMMON_SHARE, FEWEST_TERMS = 0.05, 8
"""Words in more of the articles than this cost most of the time, so they only make up a minimum."""
NAME_TERMS = 12
"""A text of no more words than this may be a name, so it is matched against titles as well."""

_MAX_WORD_BYTES = 64


@cache
def analyzer() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    for step in (Filter.remove_long(_MAX_WORD_BYTES), Filter.lowercase(), Filter.ascii_fold()):
        builder = builder.filter(step)
    return builder.build()


def words(text: str) -> list[str]:
    return analyzer().analyze(unicodedata.normalize("NFC", text).encode(errors="replace").decode())


def names(title: str) -> list[str]:
    """Terms for a whole title. `Boston` has both for Boston, and only one for Boston (band)."""
    return _names(words(title), words(without_qualifier(title)))


def _names(title: list[str], unqualified: list[str]) -> list[str]:
    return ["=" + " ".join(title), "~" + " ".join(unqualified)]


def chosen(said: list[str], frequency: Callable[[str], int], size: int) -> list[tuple[str, str]]:
    """The fields and terms to ask for, given how many of `size` articles have each word."""
    distinct = set(said)
    counted = sorted(zip(map(frequency, distinct), distinct, strict=True))
    known = counted[bisect_left(counted, (1,)) :]
    telling = bisect_right(known, size * COMMON_SHARE, key=itemgetter(0))
    rarest = [word for _, word in known[: min(max(telling, FEWEST_TERMS), RAREST_TERMS)]]
    terms = [("text", word) for word in rarest]
    if 0 < len(said) <= NAME_TERMS:
        terms += [("title", word) for word in rarest]
        terms += [("name", name) for name in _names(said, said)]
    return terms
