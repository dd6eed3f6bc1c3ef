import numpy as np
import pytest

from linkeddocred.calibration.estimate import Estimate, Stratum, interval, recommend, weighted
from linkeddocred.errors import LdrError

ENDLESS = 10**9


def bins(*rows):
    """Equal bins from 0 to 1, each given as (size, judged, right)."""
    return [Stratum(i / len(rows), (i + 1) / len(rows), *row) for i, row in enumerate(rows)]


@pytest.mark.parametrize(
    ("right", "judged", "known"),
    [(0, 18, (0, 0.1759)), (18, 18, (0.8241, 1)), (95, 100, (0.8882, 0.9785))],
)
def test_one_bin_has_wilsons_interval(right, judged, known):
    stratum = Stratum(0, 1, ENDLESS, judged, right)
    estimate = weighted([stratum])
    assert interval(stratum) == pytest.approx(known, abs=1e-4)
    assert (estimate.low, estimate.high) == pytest.approx(known, abs=1e-4)


@pytest.mark.parametrize("row", [(0, 0, 0), (30, 0, 0), (30, 30, 28)])
def test_no_interval_without_a_sample(row):
    assert interval(*bins(row)) is None


def test_bins_weigh_by_size_and_a_census_is_certain():
    assert weighted(bins((100, 50, 25), (900, 50, 50))).value == pytest.approx(0.95)
    assert weighted(bins((10, 10, 5), (0, 0, 0), (30, 30, 30))) == Estimate(0.875, 0.875, 0.875)


def test_faultless_bins_pool_their_evidence_but_are_not_certain():
    low = weighted(bins(*[(ENDLESS, 50, 50)] * 5)).low
    assert low == pytest.approx(interval(Stratum(0, 1, ENDLESS, 250, 250))[0], abs=1e-5)
    assert weighted(bins((10, 9, 9))) == Estimate(1, 0.9, 1)


@pytest.mark.parametrize("rows", [[], [(0, 0, 0)], [(1, 0, 0), (900, 50, 50)]])
def test_no_estimate_where_items_are_unseen(rows):
    assert weighted(bins(*rows)) is None


@pytest.mark.parametrize(
    ("sizes", "right", "judged"),
    [
        ([400, 400, 8000], [200, 360, 7900], [50, 50, 50]),
        ([3000, 3000], [1800, 2990], [5, 200]),
        ([12, 60, 55], [9, 57, 54], [10, 50, 50]),
    ],
)
def test_the_weighted_interval_covers_the_truth(sizes, right, judged):
    draws = np.random.default_rng(0).hypergeometric(
        right, np.subtract(sizes, right), judged, (1000, len(sizes))
    )
    estimates = [weighted(bins(*zip(sizes, judged, row, strict=True))) for row in draws.tolist()]
    assert np.mean([e.low <= sum(right) / sum(sizes) <= e.high for e in estimates]) >= 0.94


@pytest.mark.parametrize(
    ("rows", "threshold", "words"),
    [
        ([(500, 200, 199), (500, 200, 200)], 0, "No item scores lower"),
        ([(500, 200, 160), (500, 200, 200)], 0.5, "]0, 0.5], the lower bound misses"),
        ([(20, 20, 4), (9000, 400, 400)], 0.5, "more wrong than right (16 of 20"),
        ([(20, 20, 20), (20, 10, 1), (0, 0, 0), (9000, 400, 400)], 0.75, "]0.25, 0.5] is left"),
        ([(20, 0, 0), (9000, 400, 400)], 0.5, "Nothing is judged in the bin ]0, 0.5]"),
        ([(0, 0, 0), (20, 20, 19)], 0.5, "0.950 (all judged)"),
        ([(9000, 400, 400), (100, 10, 9)], 0, "it meets 0.95"),
        ([(500, 0, 0), (500, 0, 0)], None, "Too few judgments"),
        ([(500, 10, 10), (500, 10, 10)], None, "Too few judgments"),
        ([(500, 200, 150), (500, 200, 160)], None, "No threshold meets 0.95"),
        ([(500, 50, 50), (500, 50, 3)], None, "No threshold meets 0.95. The bin ]0.5, 1]"),
        ([(0, 0, 0)], None, "nothing to calibrate"),
    ],
)
def test_recommendations(rows, threshold, words):
    advice = recommend(bins(*rows), 0.95)
    assert advice.threshold == threshold
    assert words in advice.reason
    assert recommend(bins(*rows)[::-1], 0.95) == advice


def test_repeated_looks_need_more_evidence():
    strata = bins((9000, 100, 100))
    assert recommend(strata, 0.95).threshold == 0
    assert recommend(strata, 0.95, sequential=True).threshold is None


@pytest.mark.parametrize("target", [0, 95, float("nan")])
def test_a_target_is_a_proportion(target):
    with pytest.raises(LdrError, match="above 0 and at most 1"):
        recommend(bins((10, 10, 10)), target)
