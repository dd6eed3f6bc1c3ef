"""Spend judgments, a round at a time, on the bins that decide the threshold."""

import heapq
import math
from collections.abc import Sequence
from itertools import takewhile

from linkeddocred.calibration.estimate import Stratum, descending, interval, recommend, weighted

BUDGET = 500
ROUND = 125
FIRST_LOOK = 4  # judgments in every bin, to find roughly where precision falls
CLOSER_LOOK = 8  # more in one round, for a bin that may be either mostly right or mostly wrong
ENOUGH = 20  # after which such a bin is taken as it looks
NEGLIGIBLE = 0.01  # a share of the items that is not worth another round


def next_round(strata: Sequence[Stratum], target: float) -> list[int]:
    """How many more items to judge in each bin, in the order given. All zeros means done."""
    threshold = recommend(strata, target, sequential=True).threshold
    room = min(ROUND, BUDGET - sum(stratum.judged for stratum in strata))
    if room <= 0:
        return [0] * len(strata)
    bins = descending(strata)
    possible = _possible(bins, target)
    more = dict.fromkeys(bins, 0)
    for stratum in sorted(possible, key=lambda stratum: stratum.judged > 0):
        more[stratum] = min(_look(stratum), stratum.size - stratum.judged, room)
        room -= more[stratum]
    at_stake = sum(s.size for s in possible if threshold is None or s.low < threshold)
    if any(more.values()) or at_stake > NEGLIGIBLE * sum(stratum.size for stratum in bins):
        # Filling the round keeps the trips to annotators few.
        room = _spread(_likely(possible, target), more, room)
        _spread(possible, more, room)
    return [more.get(stratum, 0) for stratum in strata]


def _possible(bins: list[Stratum], target: float) -> list[Stratum]:
    """The bins that the threshold may yet keep."""
    kept = list(takewhile(lambda s: not s.is_mostly_wrong or _look(s), bins))
    while (estimate := weighted(kept)) and estimate.high < target:
        kept.pop()
    return kept


def _likely(bins: list[Stratum], target: float) -> list[Stratum]:
    """The bins that look good enough for the budget to prove it, and the next one."""
    provable = target + 2 * math.sqrt(target * (1 - target) / BUDGET)
    for bar in (provable, target):
        for depth in range(len(bins), 0, -1):
            estimate = weighted(bins[:depth])
            if estimate is None or estimate.value >= bar:
                return bins[: depth + 1]
    return bins[:1]


def _look(stratum: Stratum) -> int:
    """The judgments that a bin needs for its own sake, however small it is."""
    if stratum.judged < FIRST_LOOK and not stratum.is_census:
        return FIRST_LOOK - stratum.judged
    bounds = interval(stratum) if stratum.judged < ENOUGH else None
    return CLOSER_LOOK if bounds and bounds[0] < 0.5 < bounds[1] else 0


def _spread(bins: Sequence[Stratum], more: dict[Stratum, int], room: int) -> int:
    """Add judgments so that each bin's share follows its size; return those left over.

    Sampling more where errors were seen would dilute bad luck and keep good luck, which biases
    the precision upwards.
    """

    def share(stratum: Stratum) -> float:
        return (stratum.judged + more[stratum] + 0.5) / stratum.size

    queue = [(share(stratum), index) for index, stratum in enumerate(bins)]
    heapq.heapify(queue)
    while queue and room > 0:
        index = heapq.heappop(queue)[1]
        stratum = bins[index]
        if stratum.judged + more[stratum] < stratum.size:
            more[stratum] += 1
            room -= 1
            heapq.heappush(queue, (share(stratum), index))
    return room
