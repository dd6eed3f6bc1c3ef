import json
import random
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from statsmodels.stats import inter_rater

from linkeddocred.decision import Answer, Choice, Kind
from linkeddocred.page import Resource, Status
from linkeddocred.review import coefficients
from linkeddocred.review.ballots import LeftOut
from tests.review.votes import measured, question, spans, vote, votes

ABSENT = Choice.ABSENT
YES_NO = {"a": "Y" * 25 + "N" * 25, "b": "Y" * 20 + "N" * 5 + "Y" * 10 + "N" * 15}


def noisy(seed, size=80, pages=25):
    """Three annotators' codes for `size` questions."""
    draw = np.random.default_rng(seed)
    truth = draw.zipf(1.5, (size, 1)) % pages
    return np.where(draw.random((size, 3)) < 0.7, truth, draw.integers(pages, size=(size, 3)))


def as_votes(codes):
    rows = (["." if code < 0 else f"P{code}" for code in column] for column in codes.T)
    return votes(**dict(zip("abc", rows, strict=True)))


def dense(first, second, pages=25):
    table = np.zeros((pages, pages))
    np.add.at(table, (first, second), 1)
    return table


def test_two_readers_of_fifty_proposals():
    # They agree on 35 of 50, and by chance on 0.5 * 0.6 + 0.5 * 0.4: (0.7 - 0.5) / (1 - 0.5).
    overall = measured(votes(**YES_NO)).overall
    assert (overall.agreement, overall.kappa.value) == (approx(0.7), 0.4)
    assert overall.pairs[0].kappa == overall.kappa


def test_krippendorffs_example_with_missing_answers():
    # "Computing Krippendorff's Alpha-Reliability" (2011), example C.
    rows = {"a": "123321412...", "b": "1233224125.3", "c": ".3332342251.", "d": "12332441251."}
    overall = measured(votes(**rows)).overall
    assert overall.alpha.value == approx(0.743, abs=5e-4)
    assert (overall.questions, overall.fleiss_questions) == (11, 8)


@pytest.mark.parametrize("seed", range(5))
def test_matches_statsmodels_on_dense_tables(seed):
    codes = noisy(seed)
    codes[:20, 0] = codes[10:35, 2] = -1
    overall = measured(as_votes(codes)).overall
    observed = expected = 0
    for pair, columns in zip(overall.pairs, combinations(range(3), 2), strict=True):
        both = codes[:, columns]
        table = dense(*both[(both >= 0).all(axis=1)].T)
        assert pair.kappa.value == approx(inter_rater.cohens_kappa(table).kappa)
        observed += table.sum() - table.trace()
        expected += table.sum() - table.sum(0) @ table.sum(1) / table.sum()
    assert overall.kappa.value == approx(1 - observed / expected)
    counts, _ = inter_rater.aggregate_raters(codes[35:])
    assert overall.fleiss.value == approx(inter_rater.fleiss_kappa(counts))


def test_intervals_are_those_of_statsmodels_on_each_resample():
    codes = noisy(7)
    rows, resamples = np.arange(len(codes)), coefficients.Resamples(len(codes))
    samples = [codes.repeat(n.astype(int), axis=0) for n in np.hstack([*resamples.of(rows)]).T]
    cohen = [inter_rater.cohens_kappa(dense(*it[:, :2].T)).kappa for it in samples]
    fleiss = [inter_rater.fleiss_kappa(inter_rater.aggregate_raters(it)[0]) for it in samples]
    alpha = 1 - (1 - np.array(fleiss)) * (codes.size - 1) / codes.size
    for terms, values in [
        (coefficients.cohen(rows, codes[:, 0], codes[:, 1], resamples), cohen),
        (coefficients.fleiss(codes, resamples), fleiss),
        (coefficients.krippendorff(codes, resamples), alpha),
    ]:
        assert coefficients.estimate([terms]).interval == approx(
            np.quantile(values, [0.025, 0.975])
        )


def test_order_and_repeats_do_not_matter():
    made = as_votes(noisy(1))
    assert measured(random.Random(0).sample(made * 2, 2 * len(made))) == measured(made)


def test_the_second_figure_gives_the_page_to_whoever_found_none():
    overall = measured(
        votes(
            a=["A", ABSENT, "C", "D", ABSENT, ABSENT],
            b=["A", "B", ABSENT, "E", ABSENT, Choice.NOT_ENTITY],
        )
    ).overall
    by_hand = votes(a=[*"ABCD", ABSENT, ABSENT], b=[*"ABCE", ABSENT, Choice.NOT_ENTITY])
    assert overall.kappa_existence_corrected == measured(by_hand).overall.kappa
    assert (overall.existence_disagreements, overall.disagreements) == (2, 4)


def same(number, page=""):
    return Answer(Choice.SAME, page, spans(number))


@pytest.mark.parametrize(
    ("a", "b", "disputed"),
    [
        (["Old"], ["New"], []),
        ([same(5, "Old")], ["New"], []),
        ([same(5)], [same(5)], []),
        ([same(5)], [same(6)], ["e0"]),
        (["A", same(0)], ["A", "A"], []),
        (["A", same(0)], [same(1), "A"], []),
        (["A", same(0), same(1)], [".", ".", "A"], []),
        (["A", same(0)], ["B", same(0)], ["e0"]),
        ([same(1), same(0)], [ABSENT, ABSENT], ["e0", "e1"]),
    ],
)
def test_pages_are_compared_where_they_lead(a, b, disputed):
    found = measured(votes(a=a, b=b), Old=Resource("New", Status.ARTICLE))
    assert [each.name for each in found.disagreements] == disputed


def test_only_independent_last_words_count():
    unusable = Answer(Choice.UNUSABLE, fault="no answer was given")
    made = [
        *votes(a=["Slip", "B", Choice.UNSURE, "Gone", "E"], b=["A", "X", "C", "D", unusable]),
        vote("a", 0, "A"),
        vote("b", question(1, settles=("v",)), "B"),
        vote("c", question(1, kind=Kind.FOREIGN), "B"),
    ]
    found = measured(made, Gone=Resource("Gone", Status.MISSING))
    assert found.left_out == LeftOut(unsure=1, unusable=2, replaced=1, adjudications=1, foreign=1)
    assert (found.overall.questions, found.overall.agreement) == (2, 0.5)
    assert [said.target for said in found.disagreements[0].answers] == ["B", "X"]


def test_the_headline_is_entity_questions_where_any_are_compared():
    names = [vote(who, question(0, kind=Kind.NAME), who) for who in "ab"]
    places = [vote(who, question(9, type="LOC"), "L") for who in "ab"]
    found = measured([*names, *places, *votes(a="AB", b="AC")])
    assert (found.kind, found.overall.questions, found.by_kind["name"].agreement) == (
        "entity",
        3,
        0,
    )
    assert {name: it.agreement for name, it in found.by_type.items()} == {"LOC": 1, "PER": 0.5}
    assert measured([*names, *votes(a="AB")]).kind == "name"


@pytest.mark.parametrize(
    ("rows", "why", "share"),
    [
        ({}, "no answers", None),
        ({"a": "AB"}, "only one annotator", None),
        ({"a": "A.", "b": ".B"}, "no question was answered by two", None),
        ({"a": "AA", "b": "AA"}, "same single answer", 1),
    ],
)
def test_undefined_cases_say_why(rows, why, share):
    overall = json.loads(json.dumps(measured(votes(**rows)).as_dict(), allow_nan=False))["overall"]
    assert overall["agreement"] == share
    for name in ("kappa", "kappa_existence_corrected", "alpha", "fleiss"):
        assert overall[name]["value"] is overall[name]["interval"] is None
        assert why in overall[name]["undefined"]


def test_pairs_that_share_nothing_leave_the_others_defined():
    overall = measured(votes(a="AB..", b="ABCD", c="..CD")).overall
    assert [pair.kappa.value for pair in overall.pairs] == [1, None, 1]
    assert (overall.kappa.value, overall.alpha.value) == (1, 1)
    assert "by everyone" in overall.fleiss.undefined


def test_an_idle_answer_is_counted_apart():
    times = [2, 4, 9, 3600, None]
    (pace,) = measured([vote("a", n, "A", seconds=s) for n, s in enumerate(times)]).annotators
    assert (pace.answers, pace.timed, pace.idle, pace.median_seconds) == (5, 4, 1, 6.5)
    assert (pace.total_seconds, pace.total_seconds_without_idle) == (3615, 15)
