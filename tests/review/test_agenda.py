import json

import pytest

from linkeddocred import LdrError
from linkeddocred.decision import Choice, Kind
from tests.kit import built, decide, doc, project

PLACES = ("Aston", "Barton", "Colby")
REST = "is a village with a long and well documented past in"
DOCUMENTS = [
    *(doc(p, f"{{{p}|LOC}} {REST} {{England|LOC}} , home to {{{p} Hall|LOC}} .") for p in PLACES),
    doc("Lost", "{Dale|LOC} lies beside the quiet river {Wye|LOC} in the west of {Wales|LOC} ."),
]
PAGES = {
    **{
        p: f"'''{p}''' {REST} England, home to {p} Hall.\n==Sights==\n[[Old {p} Hall]]"
        for p in PLACES
    },
    "England": "'''England''' is a country. It is part of the United Kingdom.",
    "England (band)": "'''England''' is a band.",
    "England (disambiguation)": "'''England''' may refer to: {{disambiguation}}",
    "Wye valley": "This valley has farms, woods, mills and villages."
    " Dale lies beside the quiet river [[River Wye|Wye]] in Wales.",
}


@pytest.fixture
def made(tmp_path):
    return project(tmp_path, DOCUMENTS, PAGES)


def asked(made, **options):
    questions = (task.question for task in made.agenda(**options).tasks)
    return {question.name or question.title: question for question in questions}


def test_articles_then_names_then_what_they_cannot_settle(made):
    assert list(asked(made)) == ["Lost", "England", "Aston Hall", "Barton Hall", "Colby Hall"]
    assert made.agenda().held_back == 6
    assert len(made.agenda(everything=True).tasks) == 11


def test_candidates_come_from_titles_links_and_the_index(made):
    questions = asked(made)
    assert questions["England"].candidates[:2] == ("England", "England (band)")
    assert "England (disambiguation)" not in questions["England"].candidates
    assert questions["Aston Hall"].candidates[0] == "Old Aston Hall"
    assert questions["Lost"].candidates[0] == "Wye valley"
    assert b"England is a country." in made.agenda().tasks[1].json
    assert b"It is part of" not in made.agenda().tasks[1].json


def test_answers_settle_other_questions(made):
    questions = asked(made)
    decide(made, questions["Lost"], "Wye valley")
    decide(made, questions["England"], "England")
    assert list(asked(made)) == ["Aston Hall", "Barton Hall", "Colby Hall", "Dale", "Wales"]
    assert built(made)[3]["source"]["title"] == "Wye valley"


@pytest.mark.parametrize("answer", [Choice.AMBIGUOUS, Choice.UNSURE])
def test_a_name_without_one_meaning_is_asked_each_time(made, answer):
    decide(made, asked(made)["England"], answer)
    tasks = [task.question for task in made.agenda().tasks[1:]]
    assert [(each.title, each.kind) for each in tasks] == [
        (p, Kind.ENTITY) for p in PLACES for _ in "ab"
    ]


def test_asking_again_is_a_new_task_and_a_rebuild_is_not(made):
    before = made.agenda().tasks[2]
    made.build()
    assert made.agenda().tasks[2] == before
    decide(made, before.question, Choice.UNSURE)
    after = made.agenda().tasks[2]
    assert (after.question.key, after.answered_by) == (before.question.key, ("first",))
    assert after.key != before.key


@pytest.mark.parametrize("name", ["Lost", "England", "Aston Hall"])
def test_a_disagreement_is_adjudicated_among_the_answers(made, name):
    question = asked(made)[name]
    ids = decide(made, question, "One", "a").id, decide(made, question, "Two", "b").id
    again = asked(made)[name]
    assert (again.settles, again.candidates[:2]) == (ids, ("One", "Two"))
    decide(made, again, "Two", "c")
    assert name not in asked(made)


def test_export_never_overwrites_answers(made, tmp_path):
    (path := tmp_path / "export.json").write_text(json.dumps([{"annotations": [], "data": {}}]))
    with pytest.raises(LdrError, match="holds answers"):
        made.export_tasks(path)
