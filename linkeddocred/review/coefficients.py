"""Chance-corrected agreement on a table of codes: a row a question, a column an annotator.

Each coefficient is 1 - observed / expected disagreement. Nearly every question has a page of its
own, so no table of categories by categories is ever made. Kappa over many categories is exactly
the mean of each category's yes-or-no kappa, weighted by its expected disagreement: statsmodels
is given those small tables. Resamples need only the two sums, which sparse products give.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.sparse import csr_array  # type: ignore[import-untyped]
from statsmodels.stats.inter_rater import cohens_kappa, fleiss_kappa  # type: ignore[import-untyped]

NO_ANSWER = -1
RESAMPLES, SEED, LEVEL = 1000, 0, 0.95
NO_OVERLAP = "no question was answered by two annotators"
ONE_ANSWER = "everyone gave the same single answer, so chance agreement is 1"
_AT_ONCE = 50

Codes = NDArray[np.intp]
Array = NDArray[Any]


class Estimate(Struct, frozen=True):
    value: float | None = None
    interval: tuple[float, float] | None = None
    undefined: str | None = None
    """Why there is no value."""


class Resamples:
    """How often each question is drawn in each bootstrap sample: a row a question."""

    def __init__(self, questions: int) -> None:
        random = np.random.default_rng(SEED)
        self._blocks = []
        for _ in range(RESAMPLES // _AT_ONCE):
            draws = random.integers(questions, size=(_AT_ONCE, questions))
            counts = [np.bincount(each, minlength=questions) for each in draws]
            self._blocks.append(np.stack(counts, axis=1).astype(np.uint8))

    def of(self, rows: Codes) -> Iterator[Array]:
        return (block[rows].astype(float) for block in self._blocks)


class Terms(Struct, frozen=True):
    """A coefficient with its weight, and the sums behind it in each resample. These add up."""

    size: int
    value: float
    weight: float
    """Expected disagreements. Where there are none, the value means nothing."""
    observed: Array
    expected: Array


def _counts(rows: Codes, codes: Codes, shape: tuple[int, int]) -> Any:
    """How many answers of each category (rows) each question (columns) has."""
    return csr_array((np.ones(len(rows)), (codes, rows)), shape=shape)


def _over(numerator: Array, denominator: Array) -> Array:
    """A resample can miss every question of a small overlap, and then adds nothing."""
    return np.asarray(numerator / np.maximum(denominator, 1))


def cohen(rows: Codes, first: Codes, second: Codes, resamples: Resamples) -> Terms:
    """Two annotators' codes on the questions `rows`, all of which both answered."""
    size = len(rows)
    seen, codes = np.unique([first, second], return_inverse=True)
    first, second = codes.reshape(2, size)
    totals = (
        np.bincount(each, minlength=len(seen)) for each in (first[first == second], first, second)
    )
    values, weights = [], []
    for (both, one, other), categories in Counter(zip(*totals, strict=True)).items():
        if expected := one * (size - other) + other * (size - one):
            table = [[both, one - both], [other - both, size - one - other + both]]
            values.append(cohens_kappa(table, return_results=False))
            weights.append(categories * expected / size / 2)
    of_first, of_second = (
        _counts(np.arange(size), each, (len(seen), size)) for each in (first, second)
    )
    sums = []
    for drawn in resamples.of(rows):
        total = drawn.sum(axis=0)
        by_chance = np.einsum("cr,cr->r", of_first @ drawn, of_second @ drawn)
        sums.append((drawn[first != second].sum(axis=0), total - _over(by_chance, total)))
    return Terms(size, _mean(values, weights), sum(weights), *np.hstack(sums))


def fleiss(codes: Codes, resamples: Resamples) -> Terms:
    """On the questions that every annotator answered."""
    rows = np.flatnonzero((codes != NO_ANSWER).all(axis=1))
    size, raters = len(rows), codes.shape[1]
    counts = _answer_counts(codes[rows])
    patterns = Counter(
        tuple(sorted(counts.data[start:end].tolist())) for start, end in pairwise(counts.indptr)
    )
    values, weights = [], []
    for pattern, categories in patterns.items():
        if expected := sum(pattern) * (size * raters - sum(pattern)):
            chosen = np.pad(pattern, (0, size - len(pattern)))
            values.append(fleiss_kappa(np.array([chosen, raters - chosen]).T))
            weights.append(categories * expected / size / raters)
    sums = _pooled_sums(counts, resamples.of(rows), correction=0)
    return Terms(size, _mean(values, weights), sum(weights), *sums)


def krippendorff(codes: Codes, resamples: Resamples) -> Terms:
    """Nominal alpha. Each question has two answers or more."""
    counts = _answer_counts(codes)
    (observed,), (expected,) = _pooled_sums(counts, [np.ones((len(codes), 1))], correction=1)
    sums = _pooled_sums(counts, resamples.of(np.arange(len(codes))), correction=1)
    return Terms(len(codes), 1 - observed / expected if expected else 0, expected, *sums)


def _answer_counts(codes: Codes) -> Any:
    rows, columns = np.nonzero(codes != NO_ANSWER)
    seen, dense = np.unique(codes[rows, columns], return_inverse=True)
    return _counts(rows, dense, (len(seen), len(codes)))


def _pooled_sums(counts: Any, samples: Iterable[Array], correction: int) -> Array:
    """Observed and expected disagreement, when chance draws from everyone's answers together.

    Alpha draws without replacement (a correction of 1), and Fleiss' kappa with it.
    """
    answers = counts.sum(axis=0)
    differing = (answers**2 - counts.power(2).sum(axis=0)) / (answers - 1)
    sums = []
    for drawn in samples:
        totals = counts @ drawn
        total = totals.sum(axis=0)
        by_chance = total**2 - np.einsum("cr,cr->r", totals, totals)
        sums.append((np.einsum("q,qr->r", differing, drawn), _over(by_chance, total - correction)))
    return np.hstack(sums)


def _mean(values: Sequence[float], weights: Sequence[float]) -> float:
    return float(np.average(values, weights=weights)) if any(weights) else 0


def estimate(terms: Sequence[Terms], when_empty: str = NO_OVERLAP) -> Estimate:
    """Pool the terms: 1 - all observed disagreements / all expected ones."""
    if not any(each.size for each in terms):
        return Estimate(undefined=when_empty)
    if not any(each.weight for each in terms):
        return Estimate(undefined=ONE_ANSWER)
    value = _mean([each.value for each in terms], [each.weight for each in terms])
    observed = np.sum([each.observed for each in terms], axis=0)
    expected = np.sum([each.expected for each in terms], axis=0)
    defined = expected > 0
    if max(each.size for each in terms) < 2:
        return Estimate(_rounded(value))
    tail = (1 - LEVEL) / 2
    low, high = np.quantile(1 - observed[defined] / expected[defined], [tail, 1 - tail])
    return Estimate(_rounded(value), (_rounded(low), _rounded(high)))


def _rounded(number: float) -> float:
    """Without the noise of summation, which would print a kappa of 0 as -0.000."""
    return round(float(number), 12) + 0.0
