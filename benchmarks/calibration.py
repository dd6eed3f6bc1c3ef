"""The coverage and cost of a recommended threshold: `python -m benchmarks.calibration`.

Simulated annotators, who make no mistake, judge made-up populations whose truth is known.
"""

from typing import NamedTuple

import numpy as np

from linkeddocred.calibration.estimate import Stratum, recommend
from linkeddocred.calibration.sequential import next_round

TARGET = 0.95
RUNS = 150
RUNS_AT_RISK = 500  # where no threshold meets the target, so that all advice is wrong
EDGES = [edge / 20 for edge in range(21)]


class Population(NamedTuple):
    """For each of 20 bins, from the lowest scores up: its items, and how many are right."""

    sizes: np.ndarray
    right: np.ndarray

    def precision(self, first_bin):
        return self.right[first_bin:].sum() / self.sizes[first_bin:].sum()

    def best(self, target):
        """The first bin to keep, were every item judged; None if no threshold meets the target."""
        threshold = recommend(strata(self, self.sizes, self.right), target).threshold
        return None if threshold is None else EDGES.index(threshold)


def population(sizes, precisions):
    sizes = np.array(sizes)
    return Population(sizes, np.rint(sizes * np.array(precisions)).astype(int))


def populations():
    even, top_heavy = [1000] * 20, [380] * 19 + [40_800]
    articles = [
        20,
        60,
        60,
        30,
        60,
        55,
        50,
        15,
        7,
        10,
        60,
        70,
        90,
        110,
        150,
        200,
        300,
        450,
        800,
        2450,
    ]
    mentions = [*np.linspace(0.02, 0.2, 7), *np.linspace(0.4, 0.85, 8), *[0.98] * 4, 0.99]
    return {
        "Articles, like figure III.3": population(
            articles, [0] * 4 + [0.05, 0.1, 0.2, 0.4, 0.6, 0.8] + [0.96] * 3 + [0.995] * 7
        ),
        "Mentions, like figure III.5": population(top_heavy, mentions),
        "Sharp step": population(even, [0.1] * 12 + [0.99] * 8),
        "Gentle slope": population(even, 1 - 0.5 * np.linspace(1, 0, 20) ** 2),
        "Just under (0.948), even bins": population(even, [0.948] * 20),
        "Just under (0.948), one large bin": population(top_heavy, [0.948] * 20),
        "Just over (0.96), even bins": population(even, [0.96] * 20),
        "Just over (0.96), one large bin": population(top_heavy, [0.96] * 20),
        "Small project (314 items)": population([6] * 19 + [200], mentions),
    }


def strata(people, judged, right):
    columns = EDGES, EDGES[1:], people.sizes.tolist(), judged.tolist(), right.tolist()
    return [Stratum(*row) for row in zip(*columns, strict=False)]


def fixed(people, target, random):
    """The thesis's design, 50 from each bin: the threshold, the judgments and the rounds."""
    judged = np.minimum(people.sizes, 50)
    right = random.hypergeometric(people.right, people.sizes - people.right, judged)
    return recommend(strata(people, judged, right), target).threshold, judged.sum(), 1


def sequential(people, target, random):
    """Rounds until none is asked for: the threshold, the judgments and the rounds."""
    judged, right, rounds = np.zeros(20, int), np.zeros(20, int), 0
    while any(more := next_round(strata(people, judged, right), target)):
        left = people.right - right
        right += random.hypergeometric(left, people.sizes - judged - left, more)
        judged += more
        rounds += 1
    advice = recommend(strata(people, judged, right), target, sequential=True)
    return advice.threshold, judged.sum(), rounds


class Outcome(NamedTuple):
    coverage: float  # runs that recommend nothing, or a threshold that truly meets the target
    recommends: float
    judgments: float
    most_judgments: int
    most_rounds: int
    gap: float | None  # mean distance to the best threshold, where there is one and one is advised
    kept: float | None  # items kept, as a share of the best threshold's; none without advice


def simulate(design, people, runs, target=TARGET):
    random = np.random.default_rng(0)
    thresholds, judgments, rounds = zip(
        *(design(people, target, random) for _ in range(runs)), strict=True
    )
    advised = [EDGES.index(threshold) for threshold in thresholds if threshold is not None]
    best, gap, kept = people.best(target), None, None
    if best is not None:
        gap = np.mean([abs(EDGES[i] - EDGES[best]) for i in advised]) if advised else None
        kept = sum(people.sizes[i:].sum() for i in advised) / people.sizes[best:].sum() / runs
    broken = sum(people.precision(first) < target for first in advised)
    return Outcome(
        1 - broken / runs,
        len(advised) / runs,
        np.mean(judgments),
        max(judgments),
        max(rounds),
        gap,
        kept,
    )


def main():
    print(
        f"Target precision {TARGET}, {RUNS} runs a row; {RUNS_AT_RISK} where it is out of reach.\n"
    )
    print(
        "| Population | Design | Coverage | Recommends | Judgments, mean (most) | Most rounds "
        "| Distance to best threshold | Items kept, of best |\n|---|---|---|---|---|---|---|---|"
    )
    for name, people in populations().items():
        for design in (fixed, sequential):
            seen = simulate(design, people, RUNS_AT_RISK if people.best(TARGET) is None else RUNS)
            gap = "-" if seen.gap is None else f"{seen.gap:.3f}"
            kept = "-" if seen.kept is None else f"{seen.kept:.0%}"
            print(
                f"| {name} | {design.__name__} | {seen.coverage:.1%} | {seen.recommends:.0%} "
                f"| {seen.judgments:.0f} ({seen.most_judgments}) | {seen.most_rounds} "
                f"| {gap} | {kept} |"
            )


if __name__ == "__main__":
    main()
