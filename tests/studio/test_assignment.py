from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linkeddocred.decision import Kind, Question
from linkeddocred.review.agenda import Agenda
from linkeddocred.review.prompt import Task
from linkeddocred.studio.assignment import Copy, State, plan


def task(document, entity=0, answered_by=(), settles=()):
    question = Question(Kind.ENTITY, f"d{document}", spans=((0, entity, 9),), settles=settles)
    return Task(question.key + "".join(answered_by), question, tuple(answered_by), b"")


def agenda(*tasks, held_back=()):
    keys = frozenset(each.question.key for each in (*tasks, *held_back))
    return Agenda(list(tasks), "", keys, len(held_back))


def sent(planned, first=0):
    pairs = [(name, tag) for name, own in planned.send.items() for _, tag in own]
    return [Copy(number, *pair) for number, pair in enumerate(pairs, first)]


def marked(copies, names, state):
    return [replace(it, state=state) if it.annotator in names else it for it in copies]


def test_work_is_balanced_and_in_order_with_a_sample_for_everyone():
    tasks = [task(document, entity) for document in range(300) for entity in range(document % 4)]
    planned = plan(agenda(*tasks), [], list("abc"), overlap=0.2)
    assert max(planned.pending.values()) - min(planned.pending.values()) <= 3
    for own in planned.send.values():
        keys = {each.key for each, _ in own}
        assert [each for each, _ in own] == [each for each in tasks if each.key in keys]
    readers = Counter(group for _, group in {(it.annotator, it.tag.group) for it in sent(planned)})
    assert set(readers.values()) == {1, 3}
    assert 0.12 < list(readers.values()).count(3) / len(readers) < 0.28


@given(st.integers(0, 60), st.sets(st.sampled_from("abcd"), min_size=1), st.floats(0, 1))
def test_a_push_that_was_cut_off_is_finished_without_duplicates(cut, later, overlap):
    work = agenda(*(task(document, entity) for document in range(10) for entity in range(3)))
    copies = sent(plan(work, [], list("ab"), overlap=overlap))[:cut]
    copies += sent(plan(work, copies, sorted(later), overlap=overlap), 100)
    assert {it.tag.task for it in copies} == {each.key for each in work.tasks}
    places = [(it.tag.task, it.tag.shared and it.annotator) for it in copies]
    assert len(places) == len(set(places))
    again = plan(work, copies, sorted(later), overlap=overlap)
    assert (again.send, again.hide, again.show) == ({}, [], [])


@pytest.mark.parametrize(
    ("answered_by", "settles", "adjudicator", "expected"),
    [
        ("ab", ("1", "2"), None, "c"),
        ("ab", ("1", "2"), "z", "z"),
        ("ab", ("1", "2"), "a", "a"),
        ("abc", ("1", "2"), None, "a"),
        ("A", (), None, "b"),
        ("a", (), "z", "z"),
        ("az", (), "z", "b"),
    ],
)
def test_who_is_asked_again(answered_by, settles, adjudicator, expected):
    work = agenda(task(0, 0, answered_by, settles))
    assert list(plan(work, [], list("abc"), overlap=1, adjudicator=adjudicator).send) == [expected]


def test_the_sample_is_awaited_from_everyone_and_not_asked_twice():
    copies = sent(plan(agenda(task(0)), [], list("ab"), overlap=1))
    assert plan(agenda(), copies, list("ab"), overlap=1).hide == copies
    copies = marked(copies, "a", State.ANSWERED)
    for work in agenda(), agenda(task(0, 0, "a")):
        planned = plan(work, copies, list("ab"), overlap=1)
        assert (planned.send, planned.hide, planned.pending) == ({}, [], {"b": 1})


def test_a_held_back_task_stays_and_a_repeated_one_is_hidden():
    (copy,) = sent(plan(agenda(task(0)), [], ["a"], overlap=0))
    twin = replace(copy, id=7)
    assert plan(agenda(held_back=[task(0)]), [copy, twin], ["a"], overlap=0).hide == [twin]


def test_a_skipped_task_goes_to_each_other_annotator_once():
    work, copies = agenda(task(0)), []
    for expected in ["a"], ["b"], []:
        planned = plan(work, copies, list("ab"), overlap=0)
        assert (list(planned.send), planned.hide) == (expected, [])
        copies = marked(copies + sent(planned, len(copies)), "ab", State.SKIPPED)
    assert plan(work, marked(copies, "b", State.ANSWERED), list("ab"), overlap=0).hide == copies[:1]
