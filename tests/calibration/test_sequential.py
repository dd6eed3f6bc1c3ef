import numpy as np
import pytest

from benchmarks.calibration import fixed, population, populations, sequential, simulate
from linkeddocred.calibration.sequential import next_round
from tests.calibration.test_estimate import bins


def test_the_first_round_looks_at_every_bin_and_most_at_the_largest():
    assert next_round(bins((2, 0, 0), (0, 0, 0), (50, 0, 0), (9000, 0, 0)), 0.95) == [2, 0, 4, 119]


def test_nothing_is_spent_on_or_under_a_bin_that_is_plainly_wrong():
    assert next_round(bins((900, 4, 4), (900, 4, 0), (900, 50, 50)), 0.95) == [0, 0, 125]


def test_a_small_doubtful_bin_is_looked_at_though_the_target_is_met():
    assert next_round(bins((30, 4, 2), (9000, 250, 250)), 0.95)[0] >= 8


@pytest.mark.parametrize(
    "rows",
    [
        [],
        [(10, 10, 9)],
        [(900, 10, 0), (900, 200, 200)],
        [(900, 60, 40), (900, 65, 45)],
        [(9000, 500, 480)],
        [(9000, 700, 672)],
    ],
    ids=["empty", "census", "settled", "hopeless", "spent", "overspent"],
)
def test_done(rows):
    assert next_round(bins(*rows), 0.95) == [0] * len(rows)


def test_any_population_ends_within_its_items_the_budget_and_five_rounds():
    random = np.random.default_rng(0)
    for _ in range(60):
        sizes = random.integers(0, random.choice([3, 30, 3000], 20))
        people = population(sizes, np.sort(random.random(20)) ** random.choice([0.02, 0.2, 1]))
        _, judgments, rounds = sequential(people, random.choice([0.5, 0.9, 0.98, 1]), random)
        assert judgments <= min(500, sizes.sum())
        assert rounds <= 5


def test_a_precision_just_under_the_target_is_seldom_recommended():
    assert (
        simulate(sequential, populations()["Just under (0.948), even bins"], 120).coverage >= 0.95
    )


@pytest.mark.parametrize(
    "name", ["Articles, like figure III.3", "Mentions, like figure III.5", "Sharp step"]
)
def test_half_the_judgments_keep_as_many_items(name):
    ours, thesis = (simulate(design, populations()[name], 25) for design in (sequential, fixed))
    assert ours.coverage >= 0.95
    assert ours.most_judgments <= 500
    assert ours.kept >= max(0.85, thesis.kept - 0.05)
