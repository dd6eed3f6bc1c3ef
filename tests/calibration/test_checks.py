"""A check: its task, its verdict, and what a "no" withdraws."""

import json

import pytest

from benchmarks.scripted import annotation, write_export
from linkeddocred.calibration import samples
from linkeddocred.decision import Answer, Choice, Kind
from tests import kit
from tests.calibration.judging import check

ADA = kit.doc(
    "Ada Lovelace",
    "{Ada Lovelace|PER} worked with {Charles Babbage|PER} in {London|LOC} on {Engines|MISC} .\n"
    "Later {Babbage|PER} wrote to the {Countess|PER} .",
)
TEXT = (
    "'''Ada Lovelace''' worked with [[Charles Babbage]] in [[London]] on Engines."
    " Later Babbage wrote to the Countess."
)
LINKS = ["Ada_Lovelace", "Charles_Babbage", "London", "(no-link)", "Charles_Babbage", "(no-link)"]


@pytest.fixture
def made(tmp_path):
    return kit.project(tmp_path, [ADA], {"Ada Lovelace": TEXT, "London": "London is a city."})


def asked(project, name):
    return next(task for task in project.agenda().tasks if task.question.name == name)


def test_a_wrong_link_is_withdrawn_with_what_borrows_it_and_asked(made):
    assert kit.links(made) == LINKS
    kit.decide(made, check(ADA, 1, "Charles Babbage"), Choice.WRONG)
    assert kit.links(made)[1::3] == ["(withdrawn)", "(no-link)"]
    task = asked(made, "Charles Babbage")
    assert "A check found “Charles Babbage” wrong" in json.loads(task.json)["data"]["heading"]
    assert made.build().unused_decisions == []

    kit.decide(made, task.question, Choice.UNSURE)
    assert kit.links(made)[1] == "(withdrawn)"
    kit.decide(made, asked(made, "Charles Babbage").question, "Charles Babbage")
    assert kit.links(made) == LINKS


@pytest.mark.parametrize(
    ("page", "choice"),
    [("London", Choice.RIGHT), ("London", Choice.UNSURE), ("London, Ontario", Choice.WRONG)],
)
def test_other_judgments_leave_the_link(made, page, choice):
    kit.decide(made, check(ADA, 2, page), choice)
    assert kit.links(made) == LINKS


@pytest.mark.parametrize("page", ["Engine", "Analytical Engine"])
def test_a_persons_link_is_withdrawn_and_the_next_answer_stands(made, page):
    kit.decide(made, kit.about(ADA, 3), "Engine", "first")
    kit.decide(made, check(ADA, 3, "Engine"), Choice.WRONG, "second")
    assert kit.links(made)[3] == "(withdrawn)"
    kit.decide(made, asked(made, "Engines").question, page, "third")
    assert kit.links(made)[3] == page.replace(" ", "_")


def test_a_link_from_same_as_is_withdrawn_with_those_behind_it(made):
    entities = kit.parsed(ADA).entities
    kit.decide(made, kit.about(ADA, 5), Answer(Choice.SAME, same_as=entities[0].spans))
    kit.decide(made, kit.about(ADA, 3), Answer(Choice.SAME, same_as=entities[5].spans))
    kit.decide(made, check(ADA, 5, "Ada Lovelace"), Choice.WRONG, "second")
    links = kit.links(made)
    assert (links[0], links[3], links[5]) == ("Ada_Lovelace", "(same-as-open)", "(withdrawn)")


def test_a_wrong_page_is_known_under_its_redirect(tmp_path):
    made = kit.project(tmp_path, [ADA], {"Ada Lovelace": TEXT, "Londres": "#REDIRECT [[London]]"})
    kit.decide(made, check(ADA, 2, "Londres"), Choice.WRONG)
    assert kit.links(made)[2] == "(withdrawn)"


@pytest.mark.parametrize(
    ("answer", "source"), [("Ada Lovelace", "Ada Lovelace"), (Choice.UNSURE, None)]
)
def test_a_wrong_article_is_withdrawn_until_a_person_names_one(made, answer, source):
    kit.decide(made, check(ADA, None, "Ada Lovelace"), Choice.WRONG)
    assert kit.built(made)[0]["source"] is None
    assert set(kit.links(made)) == {"(no-article)"}
    [task] = made.agenda().tasks
    assert (task.question.kind, task.question.settles) == (Kind.ARTICLE, ())

    kit.decide(made, task.question, answer)
    assert (kit.built(made)[0]["source"] or {}).get("title") == source
    assert {task.question.kind for task in made.agenda().tasks} == {Kind.ENTITY}


def test_an_article_that_a_person_named_is_withdrawn_too_but_not_for_another_page(made):
    kit.decide(made, kit.about(ADA), "Ada Lovelace", "first")
    kit.decide(made, check(ADA, None, "London"), Choice.WRONG, "second")
    assert kit.links(made) == LINKS
    kit.decide(made, check(ADA, None, "Ada Lovelace"), Choice.WRONG, "second")
    assert set(kit.links(made)) == {"(no-article)"}
    kit.decide(made, made.agenda().tasks[0].question, "Ada Lovelace", "third")
    assert kit.links(made) == LINKS


def test_checks_come_first_and_tell_nothing_of_the_rule(made):
    made.audit()
    tasks = made.agenda().tasks
    assert [task.question.kind for task in tasks] == [Kind.CHECK] * 4 + [Kind.ENTITY] * 2
    assert [task.question.name for task in tasks[:4]] == [
        "Ada Lovelace",
        "Charles Babbage",
        "London",
        "Babbage",
    ]
    sent = b"".join(task.json for task in tasks[:4]).decode()
    assert [it for it in ("aligned", "surname", "score", "Already linked") if it in sent] == []
    options = json.loads(tasks[2].json)["data"]["options"]
    assert [each["value"] for each in options] == ["right", "wrong", "unsure"]
    assert "London is a city." in options[0]["html"]


def test_a_disputed_check_is_adjudicated(made, tmp_path):
    made.audit()
    task = json.loads(asked(made, "London").json)
    both = [annotation(task, 1, "right"), annotation(task, 2, "wrong")]
    made.import_answers(write_export(tmp_path / "first.json", [(task, both)]))
    assert len(samples.waiting(made.folder)) == 4
    assert made.kappa().left_out.checks == 2
    again = asked(made, "London")
    assert (again.question.kind, len(again.question.settles)) == (Kind.CHECK, 2)

    task = json.loads(again.json)
    made.import_answers(write_export(tmp_path / "b.json", [(task, [annotation(task, 3, "wrong")])]))
    assert len(samples.waiting(made.folder)) == 3
    assert kit.links(made)[2] == "(withdrawn)"


def test_a_withdrawn_link_stays_withdrawn_in_another_edition(made, tmp_path):
    kit.decide(made, kit.about(ADA, 3), "Engine", "first")
    kit.decide(made, check(ADA, 3, "Engine"), Choice.WRONG, "second")
    other = kit.project(tmp_path / "other", [ADA], {"Ada Lovelace": TEXT})
    assert other.carry(made.folder).not_carried == []
    assert kit.links(other)[3] == "(withdrawn)"
