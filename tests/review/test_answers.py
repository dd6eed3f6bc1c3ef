import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkeddocred.decision import Answer, Choice, Correction, Kind
from linkeddocred.review import exports, form
from linkeddocred.review.prompt import Prompt
from tests import kit
from tests.review import forms
from tests.review.forms import FIRST, SECOND, THIRD, chosen, drawn, highlights, typed

TASK = forms.task()
ANOTHER, SAME, OTHER = chosen("another-page"), chosen("same-entity"), "Other entity"
MOBILE = " https://en.m.wikipedia.org/wiki/A%24AP_Mob#History"


def answer(result, task=TASK):
    (decision,) = exports.decisions([task | {"annotations": [{"result": result}]}]).decisions
    return decision.answer


def relabelled(*labels):
    parts = highlights(TASK)
    for part, label in zip(parts, labels, strict=True):
        part["value"]["labels"] = [label]
    return parts


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ([chosen("candidate-1")], Answer(Choice.PAGE, "A$AP Rocky")),
        ([chosen("candidate-2"), typed("hidden")], Answer(Choice.PAGE, "Rocky <b>& Co")),
        ([ANOTHER, typed(MOBILE)], Answer(Choice.PAGE, "A$AP Mob", raw=MOBILE)),
        ([ANOTHER, typed("q42")], Answer(Choice.PAGE, "#wikidata:Q42", raw="q42")),
        ([SAME, chosen("entity-1", "same")], Answer(Choice.SAME, "New York City", ((0, 7, 9),))),
        ([SAME, chosen("entity-2", "same")], Answer(Choice.SAME, "", ((1, 4, 5),))),
        ([chosen("not-in-wikipedia")], Answer(Choice.ABSENT)),
        ([chosen("not-an-entity")], Answer(Choice.NOT_ENTITY)),
        ([chosen("unsure")], Answer(Choice.UNSURE)),
    ],
)
def test_each_answer_with_its_highlights_untouched_or_missing(result, expected):
    assert answer(result) == answer(highlights(TASK) + result) == expected


def test_names_and_articles_have_their_own_answers():
    name, article = forms.task(Kind.NAME), forms.task(Kind.ARTICLE)
    assert answer([*highlights(name), chosen("ambiguous")], name) == Answer(Choice.AMBIGUOUS)
    assert answer([chosen("not-in-wikipedia")], article) == Answer(Choice.ABSENT)
    assert answer([chosen("not-in-wikipedia")], name).choice == Choice.UNUSABLE


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        (relabelled("PER", "ORG", "PER"), Correction("ORG", (FIRST, SECOND, THIRD))),
        (relabelled("PER", "PER", OTHER), Correction("PER", (FIRST, SECOND), (THIRD,))),
        (relabelled("a%20b", OTHER, OTHER), Correction("a b", (FIRST,), (SECOND, THIRD))),
        (highlights(TASK)[:2], Correction("PER", (FIRST, SECOND))),
        (
            [*highlights(TASK), drawn(TASK, "ung Ro", "PER")],
            Correction("PER", (FIRST, (1, 0, 2), THIRD)),
        ),
        (
            [*highlights(TASK), drawn(TASK, " friend ", "PER")],
            Correction("PER", (FIRST, SECOND, (1, 3, 4), THIRD)),
        ),
        (
            [*highlights(TASK), drawn(TASK, "A$AP Rocky", OTHER)],
            Correction("PER", (SECOND, THIRD), (FIRST,)),
        ),
        ([*highlights(TASK)[1:], drawn(TASK, "AP Rock", "PER")], None),
    ],
)
def test_corrections(marks, expected):
    assert answer([*marks, chosen("unsure")]) == Answer(Choice.UNSURE, correction=expected)


@pytest.mark.parametrize(
    ("result", "fault"),
    [
        ([], "no answer was given"),
        (None, "no answer was given"),
        ([chosen("unsure"), chosen("candidate-1")], "more than one answer"),
        ([chosen("candidate-3")], '"candidate-3" was not on offer'),
        ([chosen("candidate-0")], "not on offer"),
        ([chosen("ambiguous")], "not on offer"),
        ([ANOTHER, typed("  ")], "no page was given"),
        ([ANOTHER, typed("https://example.org/wiki/X")], "is not on en.wikipedia.org"),
        ([SAME], "no other entity was given"),
        ([*relabelled("ORG", "LOC", "PER"), chosen("unsure")], "several types: LOC, ORG"),
        ([*relabelled(OTHER, OTHER, OTHER), chosen("unsure")], "every mention"),
        ([drawn(TASK, "York. Young", "PER"), chosen("unsure")], "not words of one sentence"),
        ([{"from_name": "decision", "value": 3}], "damaged"),
        ("text", "damaged"),
    ],
)
def test_a_senseless_form_is_kept(result, fault):
    found = answer(result)
    assert found.choice == Choice.UNUSABLE and fault in found.fault
    assert json.loads(found.raw) == result


def test_only_new_boundaries_need_the_text():
    bare = {"data": {"ldr": TASK["data"]["ldr"]}}
    assert answer([*highlights(TASK), chosen("candidate-1")], bare).page == "A$AP Rocky"
    assert answer([drawn(TASK, "Young", "PER"), chosen("unsure")], bare).choice == Choice.UNUSABLE


def test_nested_mentions_survive_a_change_of_type():
    document = kit.doc("T", "{University of Oxford|ORG|0} is old .")
    document["vertexSet"][0].append({"name": "Oxford", "sent_id": 0, "pos": [2, 3], "type": "LOC"})
    task = form.task(Prompt(kit.about(document, 0), forms.SITE, (), kit.parsed(document)), "key")
    marks = highlights(task)
    assert answer([*marks, chosen("unsure")], task).correction is None
    marks[1]["value"]["labels"] = ["MISC"]
    expected = Correction("MISC", ((0, 0, 3), (0, 2, 3)))
    assert answer([*marks, chosen("unsure")], task).correction == expected


TOKENS = st.sampled_from(["a", "😀", "\u00a0", "\n", "(", ")", '"', "$", "<b>", "'s", "x y", "İ"])


@given(st.lists(st.lists(TOKENS, max_size=5), max_size=3), st.lists(TOKENS, max_size=5))
def test_a_drawn_word_comes_back_as_its_token(sents, before):
    document = kit.doc("T", "{Ada|PER} .")
    document["sents"] += [*sents, [*before, "WORD", "."]]
    task = form.task(Prompt(kit.about(document, 0), forms.SITE, (), kit.parsed(document)), "key")
    found = answer([drawn(task, "OR", "PER"), chosen("unsure")], task)
    assert found.correction.spans == ((len(sents) + 1, len(before), len(before) + 1),)
