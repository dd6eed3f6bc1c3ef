"""Spend judgments, a round at a time, on the bins that decide the threshold."""

import heapq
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
    bins = descending(strata)
    possible, likely = _prospects(bins, target)
    more = dict.fromkeys(bins, 0)
    for stratum in sorted(possible, key=lambda stratum: stratum.judged > 0):
        more[stratum] = max(0, min(_look(stratum), stratum.size - stratum.judged, room))
        room -= more[stratum]
    at_stake = sum(s.size for s in possible if threshold is None or s.low < threshold)
    if any(more.values()) or at_stake > NEGLIGIBLE * sum(stratum.size for stratum in bins):
        # Filling the round keeps the trips to annotators few.
        room = _spread(likely, more, room, target)
        _spread(possible, more, room, target)
    return [more.get(stratum, 0) for stratum in strata]


def _prospects(bins: list[Stratum], target: float) -> tuple[list[Stratum], list[Stratum]]:
    """The bins that the threshold may yet keep, and those of them that it looks set to keep."""
    allowed = list(takewhile(lambda s: not s.is_mostly_wrong or _look(s), bins))
    possible: list[Stratum] = []
    for depth in range(len(allowed), 0, -1):
        estimate = weighted(allowed[:depth])
        if not possible and (estimate is None or estimate.high >= target):
            possible = allowed[:depth]
        if estimate is None or estimate.value >= target:
            return possible, allowed[:depth]
    return possible, possible[:1]


def _look(stratum: Stratum) -> int:
    """The judgments that a bin needs for its own sake, however small it is."""
    if stratum.judged < FIRST_LOOK and not stratum.is_census:
        return FIRST_LOOK - stratum.judged
    bounds = interval(stratum) if stratum.judged < ENOUGH else None
    return CLOSER_LOOK if bounds and bounds[0] < 0.5 < bounds[1] else 0


def _spread(bins: Sequence[Stratum], more: dict[Stratum, int], room: int, target: float) -> int:
    """Add judgments where each most narrows the weighted interval (Neyman); return those left."""

    def gain(stratum: Stratum) -> float:
        # A bin with no error so far is not certain, so none counts as better than the target.
        rate = min(
            target, 0.99, (stratum.right + FIRST_LOOK * target) / (stratum.judged + FIRST_LOOK)
        )
        planned = stratum.judged + more[stratum]
        return stratum.size**2 * rate * (1 - rate) / (planned + 0.5) ** 2

    queue = [(-gain(stratum), index) for index, stratum in enumerate(bins)]
    heapq.heapify(queue)
    while queue and room > 0:
        index = heapq.heappop(queue)[1]
        stratum = bins[index]
        if stratum.judged + more[stratum] < stratum.size:
            more[stratum] += 1
            room -= 1
            heapq.heappush(queue, (-gain(stratum), index))
    return room
