"""Name each cluster after the words that the encoder predicts for its members."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # type: ignore[import-untyped]

_WORDS = 6
# The list was made for search, and holds some nouns that name relations well.
_VAGUE = ENGLISH_STOP_WORDS - {"part", "name", "side", "system", "top", "bottom", "fire", "bill"}


def words(clusters: Sequence[Iterable[Mapping[str, float]]]) -> list[list[str]]:
    """For each cluster, the words that its members predict most and other clusters' least."""
    masses = []
    for members in clusters:
        mass: Counter[str] = Counter()
        for predicted in members:
            mass.update({word: p for word, p in predicted.items() if p and word not in _VAGUE})
        masses.append(mass)
    whole: Counter[str] = Counter()
    for mass in masses:
        whole.update(mass)
    ranked = (sorted((-own * own / whole[w], w) for w, own in mass.items()) for mass in masses)
    return [[word for _, word in each[:_WORDS]] for each in ranked]


def after(example: Iterable[str]) -> list[str]:
    """For a cluster with no predicted word, as under an encoder that has no head."""
    return ["-".join(["like", *re.findall(r"\w{1,30}", " ".join(example).lower())[:4]])]


def names(words: Iterable[Sequence[str]]) -> list[str]:
    """No two are the same, since clusters of one name are merged."""
    taken: dict[str, None] = {}
    for own in words:
        first, *others = own
        choices = chain([first], (f"{first}-{n}" for n in chain(others[:1], count(2))))
        taken[next(name for name in choices if name not in taken)] = None
    return list(taken)
