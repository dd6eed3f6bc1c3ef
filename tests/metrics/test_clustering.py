import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scorch.scores import b_cubed
from sklearn import metrics

from linkeddocred import LdrError
from linkeddocred.metrics import clustering, confusion
from tests.metrics.cases import document, entity, scored

LABELS = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 6)), min_size=1, max_size=60)


def groups(labels):
    return [{n for n, own in enumerate(labels) if own == label} for label in set(labels)]


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@given(LABELS)
def test_against_scikit_learn_and_scorch(pairs):
    gold, predicted = zip(*pairs, strict=True)
    recall, precision, f1 = b_cubed(groups(gold), groups(predicted))
    assert clustering.b3(gold, predicted) == approx((precision, recall, f1))
    for own, theirs in (
        (clustering.v_measure, metrics.homogeneity_completeness_v_measure),
        (clustering.ari, metrics.adjusted_rand_score),
        (clustering.ami, metrics.adjusted_mutual_info_score),
    ):
        assert own(gold, predicted) == approx(theirs(gold, predicted), abs=1e-9)


def test_lists_of_different_lengths_are_refused():
    with pytest.raises(LdrError, match="2 gold labels but 1"):
        clustering.scores("ab", "a")


def test_the_matrix_has_a_diagonal_and_keeps_confusions_beside_it():
    names = dict(zip("abcde", random.Random(0).sample(range(5), 5), strict=True))
    pairs = [(label, names[label]) for label in names] * 50
    pairs += [("a", names["e"])] * 9 + [("b", names["d"])] * 9 + [("a", names["d"]), ("c", 9)]
    pairs += [(None, names["a"])] * 99
    found = confusion.matrix(*zip(*pairs, strict=True))
    assert [found.counts[n][n] for n in range(5)] == [50] * 5
    assert (found.rows[5:], found.columns[5:]) == ([None], [9])
    assert [abs(found.rows.index(x) - found.rows.index(y)) for x, y in ("ae", "bd")] == [1, 1]
    assert sum(map(sum, found.counts)) == len(pairs)


def test_open_world_ignores_names_and_adds_placeholders():
    def side(kinds, labels):
        entities = [entity([n], kind) for n, kind in enumerate(kinds) if kind != " "]
        return document(*entities, relations=[(labels[0], 0, 1), *((it, 1, 2) for it in labels)])

    result = scored(side("AABB ", "pq"), side("xxy y", "21"), open_world=True)["open_world"]
    assert result["relation_types"]["b3"] == 1
    assert result["entity_types"]["ari"] == approx(
        metrics.adjusted_rand_score(list("AABB-"), list("xxy-y"))
    )
