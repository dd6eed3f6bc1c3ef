import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

torch = pytest.importorskip("torch", reason="the models extra is not installed")

from linkeddocred.metrics.clustering import ami  # noqa: E402
from linkeddocred.models.discovery import (  # noqa: E402
    clustering,
    naming,
    recipes,
    refinement,
    space,
)
from linkeddocred.models.discovery.queries import Embedded  # noqa: E402
from linkeddocred.models.discovery.space import Space  # noqa: E402


def blobs(k, size=20):
    random, gold = np.random.default_rng(0), np.arange(k * size) % k
    return 4 * np.eye(k, 64)[gold] + 0.3 * random.normal(size=(k * size, 64)), gold.tolist()


@given(st.integers(3, 600), st.integers(2, 700), st.floats(0.1, 10))
def test_the_search_finds_any_single_minimum_in_few_trials(most, least, slope):
    def cost(k):
        assert 2 <= k <= most
        return (k - least) * slope if k > least else least - k

    k, curve = clustering.ternary(cost, min(50, most), most)
    assert k == min(least, most)
    assert len(curve) <= (9 if least < 50 else 45)


def test_bic_is_the_thesiss_formula():
    points = np.array([[0.0], [2], [10], [14]])
    assert clustering.bic(Space(points), 2, 0) == pytest.approx(4 * math.log(2.5) + 2 * math.log(4))


@pytest.mark.parametrize("rule", ["bic", "elbow"])
def test_a_rule_counts_clear_clusters(rule):
    points, gold = blobs(7)
    k, _ = clustering.estimate(Space(points), rule, 0)
    assert k == 7
    assert ami(gold, clustering.kmeans(points, k, 0).tolist()) == 1


def test_optics_leaves_an_outlier_alone():
    points, gold = blobs(3)
    *labels, outlier = clustering.optics(np.vstack([points, np.full(64, 9)])).tolist()
    assert (ami(gold, labels), outlier) == (1, clustering.NOISE)


def test_the_triplet_loss_is_the_mean_over_all_triplets():
    points = torch.randn(7, 3, generator=torch.Generator().manual_seed(0))
    labels = [0, 0, 0, 1, 1, 2, 1]
    losses = [
        max(0, points[a].dist(points[p]) - points[a].dist(points[n]) + 1)
        for a, p, n in itertools.permutations(range(7), 3)
        if labels[a] == labels[p] != labels[n]
    ]
    loss = refinement.triplet_loss(points, torch.tensor(labels))
    assert float(loss) == pytest.approx(float(sum(losses)) / len(losses), rel=1e-4)


def test_refinement_brings_out_types_that_louder_directions_hide():
    recipe = recipes.recipe("types", ["plain"])

    def drawn(seed):
        random, gold = np.random.default_rng(seed), np.arange(200) % 2
        vectors = random.normal(size=(200, 1, 12))
        vectors[:, 0, 0] = 0.6 * (2 * gold - 1)
        return space.features(list(map(Embedded, vectors)), recipe), gold.tolist()

    (source, types), (target, gold) = drawn(0), drawn(1)
    before, after = (
        ami(gold, clustering.kmeans(space.space(target, recipe, 2, lens).points, 2, 0).tolist())
        for lens in (None, refinement.lens(source, list(map(str, types)), 0))
    )
    assert before < 0.2 < 0.9 < after


def test_mentions_of_one_name_draw_together_but_not_in_the_thesiss_setting():
    features = np.eye(4, dtype=np.float32)
    for thesis, share in ((False, 0.25), (True, 1)):
        points = space.space(features, recipes.recipe("types", (), thesis), names="aabc").points
        near, far = (np.linalg.norm(points[at] - points[at + 1]) for at in (0, 2))
        assert near / far == pytest.approx(share, abs=1e-4)


def test_names_are_distinctive_words_and_never_the_same():
    words = naming.words(
        [
            [{"the": 0.9, "things": 0.4, "cities": 0.3}],
            [{"things": 0.6}, {"rivers": 0.5}],
            [{"rivers": 0.1, "lakes": 0.01}],
            [{}],
            [{"of": 1}],
        ]
    )
    assert words[0] == ["cities", "things"]
    names = naming.names(each or naming.after(['"New York"']) for each in words)
    assert names == ["cities", "rivers", "rivers-lakes", "like-new-york", "like-new-york-2"]
