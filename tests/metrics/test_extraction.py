import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scorch.scores import b_cubed

from linkeddocred import LdrError, corpus, score
from tests.metrics.cases import EXTRACTION, RELATIONS, document, entity, prf, ranks, scored

GOLD = document(
    entity([0, 1, 2]),
    entity([3, 4], "LOC"),
    entity([5], "ORG"),
    relations=[("born", 0, 1), ("works", 0, 2)],
)
PREDICTED = document(
    entity([0, 1]),
    entity([3, 4], "LOC"),
    entity([2, 6]),
    entity([7], "ORG"),
    relations=[("born", 0, 1), ("born", 2, 1), ("works", 0, 3)],
)


@pytest.mark.parametrize(
    ("metric", "precision", "recall"),
    [
        ("mention", 5 / 7, 5 / 6),
        # Mentions 0 to 7. The gold's error cluster is {6, 7}, and the prediction's is {5}.
        ("coreference", (2 + 1 / 2 + 3 + 1 / 2 + 1) / 8, (4 / 3 + 1 / 3 + 3 + 1) / 8),
        ("entity_hard", 1 / 4, 1 / 3),
        ("entity_soft", (1 + 1 + 1 / 2) / 4, 2 / 3),
        ("relation_hard", 0, 0),
        ("relation_soft", (1 + 1 / 2) / 3, 1 / 2),
    ],
)
def test_an_example_worked_by_hand(metric, precision, recall):
    f1 = 2 * precision * recall / (precision + recall or 1)
    assert prf(scored(GOLD, PREDICTED)[metric]) == approx((precision, recall, f1))


def test_a_type_counts_for_entities_and_hard_relations_only():
    gold, predicted = (
        document(entity([0], kind), entity([1]), relations=[("r", 0, 1)]) for kind in ("A", "B")
    )
    result = scored(gold, predicted)
    assert [result[name]["f1"] for name in EXTRACTION + RELATIONS] == [1, 1, 0.5, 0.5, 0, 1]


def test_singletons_do_not_score_one():
    result = scored(document(entity([0, 1, 2, 3])), document(*(entity([n]) for n in range(4))))
    assert prf(result["coreference"]) == approx((1, 1 / 4, 2 / 5))
    assert result["entity_hard"]["f1"] == 0


def test_every_document_counts_and_a_missing_one_is_all_misses():
    gold = [GOLD | {"title": title} for title in "ABC"]
    result = scored(gold, gold[2:])
    for name in EXTRACTION + RELATIONS:
        assert prf(result[name]) == approx((1, 1 / 3, 1 / 2))
    assert result["documents"] == {"gold": 3, "predicted": 1, "missing": 2}
    assert any('misses: "A", "B"' in note for note in result["notes"])
    assert {scored(gold, [])[name]["f1"] for name in EXTRACTION + RELATIONS} == {0}


def test_gold_without_relations_says_so():
    bare = document(entity([0]), relations=None)
    result = scored(bare, PREDICTED)
    assert prf(result["relation_hard"]) == (None, None, None)
    assert "no gold relations" in result["notes"][0]
    assert scored(document(entity([0])), PREDICTED)["relation_hard"]["f1"] == 0
    mixed = scored([GOLD, bare | {"title": "B"}], [GOLD, PREDICTED | {"title": "B"}])
    assert mixed["relation_hard"]["f1"] == 1


def test_titles_that_repeat_or_are_empty_are_told_apart_by_tokens():
    other = PREDICTED | {"sents": [["x"] * 20]}
    for title in ("A", ""):
        gold = [GOLD | {"title": title}, other | {"title": title}]
        assert scored(gold, gold[::-1])["entity_hard"]["f1"] == 1


def test_respelled_tokens_are_scored_by_position():
    result = scored(GOLD, GOLD | {"sents": [["x"] * 20, ["."], ["."]]})
    assert result["mention"]["f1"] == 1
    assert any("scored by position" in note for note in result["notes"])


@pytest.mark.parametrize(
    ("gold", "predicted", "message"),
    [
        (GOLD, [GOLD | {"title": it} for it in "XAY"], 'not in the gold: "X", "Y"'),
        (GOLD, [GOLD, GOLD], 'document 1: a second prediction for "A"'),
        ([GOLD, GOLD], GOLD, 'two documents have the title "A"'),
        (GOLD, GOLD | {"sents": [["x"] * 21, ["."], ["."]]}, "sentence 0 has 21 tokens"),
        (GOLD, GOLD | {"sents": [["x"] * 20]}, "it has 1 sentences and the gold has 3"),
        ([], [], "no documents"),
        (GOLD, document(entity([0], ranking=[3])), "a list of titles"),
        (GOLD, document(entity([0], ranking=[{"title": "X"}])), "no `wikipedia_resource`"),
    ],
)
def test_what_cannot_be_scored_is_refused(gold, predicted, message):
    with pytest.raises(LdrError, match=message):
        scored(gold, predicted)


def partition(draw):
    groups = {}
    for token in draw.sample(range(20), draw.randint(1, 20)):
        groups.setdefault(draw.randrange(6), set()).add(token)
    return list(groups.values())


@pytest.mark.parametrize("seed", range(30))
def test_coreference_is_scorchs_b_cubed_with_error_clusters(seed):
    draw = random.Random(seed)
    key, response = partition(draw), partition(draw)
    true, found = set().union(*key), set().union(*response)
    recall, precision, f1 = b_cubed(
        list(filter(None, [*key, found - true])), list(filter(None, [*response, true - found]))
    )
    result = scored(document(*map(entity, key)), document(*map(entity, response)))
    assert prf(result["coreference"]) == approx((precision, recall, f1))


def tangled(draw, title):
    """Entities that overlap, repeat and have twins, with short rankings that often tie."""
    entities = [
        entity(
            draw.choices(range(6), k=draw.randint(1, 3)),
            draw.choice(["PER", "LOC"]),
            draw.choice(["X", "Y", "Z", "#DocRED-1#", None]),
        )
        | {"id": number}
        for number in range(draw.randint(1, 7))
    ]
    ends = range(len(entities))
    relations = [(draw.choice("pq"), *draw.choices(ends, k=2)) for _ in range(draw.randint(0, 6))]
    return document(*entities, relations=relations, title=title)


def corpora(seed):
    draw = random.Random(seed)
    return draw, *([tangled(draw, title) for title in "ABC"] for _ in range(2))


@given(st.integers())
def test_gold_against_itself_is_one(seed):
    _, gold, _ = corpora(seed)
    result = scored(gold, gold, open_world=True, details=True)
    assert {prf(result[name]) for name in EXTRACTION + RELATIONS} == {(1, 1, 1)}
    assert ranks(result) in ([1, 1, 0, 1], [None] * 4)
    assert result["errors"] == {}
    for each in result["open_world"].values():
        assert [each[key] for key in ("b3", "v_measure", "ari", "ami")] == approx([1] * 4)


@given(st.integers())
def test_no_order_matters(seed):
    draw, gold, predicted = corpora(seed)
    options = {"open_world": True, "details": True, "intervals": True, "resamples": 5}
    before = scored(gold, predicted, **options)
    for side in (gold, predicted):
        draw.shuffle(side)
        for each in side:
            for part in (each["entities"], each["relations"]):
                draw.shuffle(part)
            for member in each["entities"]:
                draw.shuffle(member["mentions"])
    assert scored(gold, predicted, **options) == before


@given(st.integers())
def test_soft_relations_follow_the_formula_pair_by_pair(seed):
    def relations(each):
        own = [
            (it["type"], frozenset(m["name"] for m in it["mentions"])) for it in each["entities"]
        ]
        distinct = {(it["r"], own[it["h"]], own[it["t"]]) for it in each["relations"]}
        return [{(r, a, b) for a in h[1] for b in t[1]} for r, h, t in distinct]

    _, (gold, *_), (predicted, *_) = corpora(seed)
    true, found = relations(gold), relations(predicted)
    expected = [
        sum(len(it & set().union(*others)) / len(it) for it in own) / len(own)
        if own
        else not others
        for own, others in ((found, true), (true, found))
    ]
    assert prf(scored(gold, predicted)["relation_soft"])[:2] == approx(list(map(float, expected)))


def test_real_files_score_as_their_documents_do(data):
    path = data / "redocred" / "dev_revised.json.gz"
    result = score(path, corpus.read(path)).as_dict()
    assert {prf(result[name]) for name in EXTRACTION + RELATIONS} == {(1, 1, 1)}
