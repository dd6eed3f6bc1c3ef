"""What is clustered, and how it is scored. This needs no extra."""

import pytest

from linkeddocred import LdrError
from linkeddocred.models.discovery import gold, items, recipes
from tests.kit import doc
from tests.models.discovery.tiny import parsed

TEXT = """{Ada|PER|0} was born .
It rained .
In {Paris|LOC|1} , {she|PER|0} met {Bob|PER|2} .
{Rome|LOC|3} fell ."""


def asked(kind, *raw):
    documents = parsed(*raw)
    queries = [items.query(documents[it.document], it) for it in items.of(kind, documents)]
    return [(" ".join(query.words), *query.names()) for query in queries]


def test_a_given_pair_is_read_once_where_its_mentions_are_nearest():
    labels = [("a", 0, 1, [1]), ("b", 0, 1, []), ("c", 3, 0, [])]
    assert asked("relations", doc("x", TEXT, labels), doc("none", TEXT, [])) == [
        ("In Paris , she met Bob .", "she", "Paris"),
        ("In Paris , she met Bob . Rome fell .", "Rome", "she"),
    ]


def test_without_relations_entities_that_share_a_sentence_are_paired():
    pairs = [each[1:] for each in asked("relations", doc("x", TEXT, []))]
    assert pairs == [("Paris", "she"), ("Paris", "Bob"), ("she", "Bob")]


def test_unlabelled_fewrel_keeps_its_head():
    sentence = {"tokens": ["a", "of", "b"], "h": ["b", "", [[2]]], "t": ["a", "", [[0]]]}
    assert asked("relations", sentence) == [("a of b", "b", "a")]


def test_an_endless_sentence_costs_no_more_than_its_mentions():
    raw = doc("x", " ".join(f"{{m{n}|PER}} " + "w " * 50 for n in range(100)), [])
    found = asked("relations", raw)
    assert len(found) < 100 * items.NEIGHBOURS
    assert max(len(text.split()) for text, _, _ in found) < 1100
    raw["labels"] = [{"r": "far", "h": 99, "t": 0}]
    assert [each[1:] for each in asked("relations", raw)] == [("m99", "m0")]


def test_a_span_that_is_marked_twice_is_one_item():
    raw = doc("x", "{Ada|PER} met {Bob|PER}")
    raw["vertexSet"].append(raw["vertexSet"][0] * 2)
    assert [name for _, name in asked("types", raw)] == ["Ada", "Bob"]


def test_missed_and_spurious_mentions_count():
    given = parsed(doc("x", "{Ada|PER} met {Bob|PER} in {Paris|LOC}"))
    found = list(items.of("types", parsed(doc("x", "{Ada|X} {met|X} Bob in {Paris|X}"))))
    matrix = gold.scores("types", given, found, ["p", "p", "l"], True)["confusion"]
    cells = {
        (row, column)
        for row, counts in zip(matrix["rows"], matrix["counts"], strict=True)
        for column, count in zip(matrix["columns"], counts, strict=True)
        if count
    }
    assert cells == {("PER", "p"), ("PER", None), (None, "p"), ("LOC", "l")}


def test_a_detected_pair_meets_its_relation_in_either_direction():
    text = "{Ada|PER} met {Bob|PER} in {Paris|LOC}"
    given = parsed(doc("x", text, [("a", 1, 0, []), ("b", 0, 2, []), ("b", 2, 1, [])]))
    found = list(items.of("relations", parsed(doc("x", text, []))))
    scores = gold.scores("relations", given, found, ["x", "y", "y"], True)
    assert (scores["items"], scores["ari"]) == (3, 1)


@pytest.mark.parametrize(
    "prompt",
    ["nouns", "{head} {tail}", "{head} [MASK]", "{head} [MASK] {tail} {text}", "{mention} [MASK]"],
)
def test_a_bad_prompt_is_explained(prompt):
    with pytest.raises(LdrError, match=r"is not a prompt. Give one of plain, noun"):
        recipes.recipe("relations", [prompt])
