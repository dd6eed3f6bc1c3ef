"""From judged samples of score bins to a precision, its interval and a threshold."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist

from msgspec import Struct

from linkeddocred.errors import LdrError

CONFIDENCE = 0.95
# Sequential sampling looks four times and chooses among thresholds, and each is a chance to be
# lucky. With this wider interval the advice still holds 95% of the time (benchmarks/calibration).
SEQUENTIAL_CONFIDENCE = 0.99


class Stratum(Struct, frozen=True):
    """The `size` items whose score is in ]low, high], and the verdicts on a random sample."""

    low: float
    high: float
    size: int
    judged: int
    right: int

    @property
    def is_census(self) -> bool:
        return self.judged == self.size

    @property
    def is_mostly_wrong(self) -> bool:
        return 2 * self.right < self.judged


class Estimate(Struct, frozen=True):
    """A precision and its interval."""

    value: float
    low: float
    high: float


class Recommendation(Struct, frozen=True):
    """Keep scores above `threshold`. Without one, `estimate` is of the nearest miss, if any."""

    threshold: float | None
    estimate: Estimate | None
    reason: str


def interval(stratum: Stratum) -> tuple[float, float] | None:
    """Wilson's 95% interval. A bin that is fully judged, or not at all, has none."""
    if not stratum.judged or stratum.is_census:
        return None
    return _wilson(stratum.right, stratum.judged)


@lru_cache(maxsize=1024)
def _wilson(right: int, judged: int) -> tuple[float, float]:
    from statsmodels.stats.proportion import proportion_confint  # type: ignore[import-untyped]

    low, high = proportion_confint(right, judged, 1 - CONFIDENCE, "wilson")
    return float(low), float(high)


def weighted(strata: Sequence[Stratum], confidence: float = CONFIDENCE) -> Estimate | None:
    """Precision over all the items of these bins; None if any bin with items has no judgment.

    The interval is Wilson's, carried to several bins: the precisions that a score test accepts.
    """
    filled = [stratum for stratum in strata if stratum.size]
    if not filled or not all(stratum.judged for stratum in filled):
        return None
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    size = sum(stratum.size for stratum in filled)
    right = sum(s.size * s.right / s.judged for s in filled)
    fewest_right = _fewest(filled, [s.right for s in filled], z)
    fewest_wrong = _fewest(filled, [s.judged - s.right for s in filled], z)
    return Estimate(right / size, fewest_right / size, (size - fewest_wrong) / size)


def _fewest(strata: Sequence[Stratum], counts: Sequence[int], z: float) -> int:
    """A lower bound on the items of one kind, from how many each bin's sample has."""
    from scipy.optimize import brentq  # type: ignore[import-untyped]

    # Only unjudged items are uncertain. As they are finite in number, a sample says as much about
    # them as a smaller one (`worth`) says about an endless population.
    bins = [
        (s.size - s.judged, s.judged * (s.size - s.judged) / s.size, count / s.judged)
        for s, count in zip(strata, counts, strict=True)
        if count and not s.is_census
    ]
    if not bins:
        return sum(counts)
    expected = sum(rest * seen for rest, _, seen in bins)

    def total(pull: float) -> float:
        """The unjudged items of this kind, were each bin at its likeliest rate for that total.

        `pull` is the Lagrange multiplier: a rate p solves k * p * (1 - p) = seen - p.
        """
        found = 0.0
        for rest, worth, seen in bins:
            k = pull * rest / worth
            found += rest * 2 * seen / (1 + k + math.sqrt((1 - k) ** 2 + 4 * k * (1 - seen)))
        return found

    def excess(pull: float) -> float:
        """The squared score statistic, less its critical value."""
        return pull * (expected - total(pull)) - z * z

    # No bin's total exceeds worth / pull, so the statistic is past z * z at this pull.
    strongest = (z * z + sum(worth for _, worth, _ in bins) + 1) / expected
    unjudged = total(brentq(excess, z * z / expected, strongest, rtol=1e-6))
    # Rounding down to whole items keeps the coverage where only a few are left unjudged.
    return sum(counts) + math.floor(unjudged)


def descending(strata: Sequence[Stratum]) -> list[Stratum]:
    """The bins that have items, best scores first. Each threshold keeps the first few."""
    return sorted((s for s in strata if s.size), key=lambda s: s.low, reverse=True)


def recommend(
    strata: Sequence[Stratum], target: float, *, sequential: bool = False
) -> Recommendation:
    """The lowest bin edge above which the weighted precision meets `target` at its lower bound.

    A large, good top bin would hide a small, bad one, so the threshold never goes down into a bin
    that is unjudged or judged mostly wrong. Pass `sequential` if `next_round` chose the sample.
    """
    if not 0 < target <= 1:
        raise LdrError(f"the target precision is {target:g}. Give one above 0 and at most 1.")
    bins = descending(strata)
    if not bins:
        return Recommendation(None, None, "There is nothing to calibrate: no item has a score.")
    confidence = SEQUENTIAL_CONFIDENCE if sequential else CONFIDENCE
    barred = (i for i, s in enumerate(bins) if not s.judged or s.is_mostly_wrong)
    misses = []
    for depth in range(next(barred, len(bins)), 0, -1):
        estimate = weighted(bins[:depth], confidence)
        assert estimate is not None
        if estimate.low >= target:
            edge = bins[depth - 1].low
            found = f"Above {edge:g}, precision is {_show(estimate)}: it meets {target:g}."
            stop = _why_not(bins[depth]) if depth < len(bins) else "No item scores lower."
            return Recommendation(edge, estimate, f"{found} {stop}")
        misses.append(estimate)
    return _refusal(bins, misses, target)


def _refusal(bins: Sequence[Stratum], misses: Sequence[Estimate], target: float) -> Recommendation:
    """Tell a sample that is too small from a precision that is too low."""
    too_few, too_low = "Too few judgments to recommend a threshold.", "No threshold meets"
    if not misses:
        top = weighted(bins[:1])
        verdict = f"{too_low} {target:g}." if top and top.high < target else too_few
        return Recommendation(None, top, f"{verdict} {_why_not(bins[0])}")
    if hopeful := [estimate for estimate in misses if estimate.high >= target]:
        best = max(hopeful, key=lambda estimate: estimate.low)
        detail = f"The best precision, {_show(best)}, may or may not meet {target:g}."
        return Recommendation(None, best, f"{too_few} {detail}")
    best = max(misses, key=lambda estimate: estimate.low)
    return Recommendation(None, best, f"{too_low} {target:g}: the best precision is {_show(best)}.")


def _why_not(stratum: Stratum) -> str:
    """Why the threshold stays above this bin."""
    name = f"]{stratum.low:g}, {stratum.high:g}]"
    if not stratum.judged:
        return f"Nothing is judged in the bin {name}."
    if stratum.is_mostly_wrong:
        counts = f"{stratum.judged - stratum.right} of {stratum.judged} judged"
        return f"The bin {name} is left out as more wrong than right ({counts} are wrong)."
    return f"With the bin {name}, the lower bound misses the target."


def _show(estimate: Estimate) -> str:
    if estimate.low == estimate.high:
        return f"{estimate.value:.3f} (all judged)"
    return f"{estimate.value:.3f} ({estimate.low:.3f} to {estimate.high:.3f})"
