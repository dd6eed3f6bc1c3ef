import datetime
import gzip
import json

import pytest

from linkeddocred.decision import Choice, Kind
from linkeddocred.errors import LdrError
from linkeddocred.review import exports
from tests.review import forms
from tests.review.forms import chosen


def annotation(user, second, value="candidate-1", server="a", **fields):
    time = f"2027-01-02T09:00:{second:02}.500000Z"
    return {
        "id": second,
        "completed_by": user,
        "result": [chosen(value)],
        "unique_id": f"{server}-{second}",
        "created_at": time,
        "updated_at": time,
        "lead_time": 2.5,
    } | fields


def answered(*annotations, kind=Kind.ENTITY, **fields):
    return forms.task(kind) | {"id": 1, "project": 1, "annotations": list(annotations)} | fields


def ids(*tasks, **options):
    return sorted(each.id for each in exports.decisions(tasks, **options).decisions)


def annotators(*tasks, **options):
    return [each.annotator for each in exports.decisions(tasks, **options).decisions]


def test_a_decision_has_the_question_as_shown():
    (found,) = exports.decisions([answered(annotation(2, 7))], {2: "b@example.org"}).decisions
    assert found.question == forms.prompt().question
    assert (found.annotator, found.origin, found.seconds) == ("b@example.org", "a-7", 2.5)
    assert found.time == datetime.datetime(2027, 1, 2, 9, 0, 7, 500000, datetime.UTC)


def test_skips_and_drafts_are_not_answers():
    task = answered(annotation(1, 1, was_cancelled=True), drafts=[{"result": [chosen("unsure")]}])
    assert exports.decisions([task]) == exports.Harvest([], skips=1, drafts=1)


def test_ids_ignore_order_numbers_names_and_how_a_time_is_written():
    entity, name = answered(annotation(1, 1)), answered(annotation(2, 2), kind=Kind.NAME)
    time = "2027-01-02T10:00:01.5+01:00"
    moved = answered(annotation(9, 1, id=77, updated_at=time), id=5, project=3)
    assert len(ids(entity, name)) == 2
    assert ids(entity, name) == ids(name, moved, name, entity, names={1: "a@example.org"})


def test_an_edit_is_a_later_decision_of_the_same_origin():
    edit = annotation(1, 1, "unsure", updated_at="2027-01-03T00:00:00Z")
    first, second = exports.decisions([answered(annotation(1, 1)), answered(edit)]).decisions
    assert first.origin == second.origin and first.time < second.time


def test_a_minimal_export_keeps_equal_answers_apart():
    minimal = [{"completed_by": user, "result": [chosen("unsure")]} for user in (1, 2)]
    data = forms.task()["data"]
    task = {"data": data, "annotations": minimal}
    assert annotators(task) == ["user 1", "user 2"]
    assert ids(task) == ids(task, task)
    assert not set(ids(task)) & set(ids(task | {"data": data | {"key": "asked-again"}}))
    alone = {"data": data, "annotations": minimal[:1]}
    assert ids(alone, annotator="first") != ids(alone, annotator="second")


def test_a_tag_tells_servers_apart_and_stays_in_a_fuller_export():
    early, late = answered(annotation(1, 1)), answered(annotation(1, 9), kind=Kind.NAME)
    (name,) = annotators(early)
    assert name.startswith("user 1 @") and annotators(late, early) == [name, name]
    assert annotators(answered(annotation(1, 1, server="b"))) != [name]


@pytest.mark.parametrize(
    "fields",
    [
        {"completed_by": {"id": 4, "email": "d@example.org", "first_name": ""}},
        {"completed_by": "d@example.org"},
        {"created_username": "D E d@example.org, 4"},
    ],
)
def test_the_address_names_the_annotator_where_it_is_known(fields):
    assert annotators(answered(annotation(4, 1, **fields))) == ["d@example.org"]


def test_one_name_is_for_one_user():
    assert annotators(answered(annotation(1, 1)), annotator="first") == ["first"]
    with pytest.raises(LdrError, match="from user 1, user 2"):
        exports.decisions([answered(annotation(1, 1), annotation(2, 2))], annotator="first")


@pytest.mark.parametrize("data", [{"image": "cat.png"}, {"text": "x", "ldr": "{"}, {"ldr": 3}])
def test_another_projects_answer_is_kept(data):
    (found,) = exports.decisions([answered(annotation(1, 1, "cat"), data=data)]).decisions
    assert (found.question.kind, found.answer.choice) == (Kind.FOREIGN, Choice.UNUSABLE)
    assert json.loads(found.answer.raw) == [chosen("cat")]


def test_a_real_export_of_another_project(data):
    harvest = exports.read(data / "label-studio" / "export.json")
    assert (len(harvest.decisions), harvest.skips, harvest.drafts) == (19, 1, 1)
    assert len({each.annotator for each in harvest.decisions}) == 3


TASKS = [answered(annotation(1, 1)), answered(annotation(1, 2), kind=Kind.ARTICLE)]
EXPORT = json.dumps(TASKS, indent=1, ensure_ascii=False)


@pytest.mark.parametrize(
    "content",
    [
        EXPORT.encode(),
        EXPORT.replace("\n", "\r\n").encode("utf-8-sig"),
        gzip.compress(EXPORT.encode()),
    ],
    ids=["plain", "windows", "gzip"],
)
def test_a_file_gives_what_the_api_gives(tmp_path, content):
    (path := tmp_path / "export.json").write_bytes(content)
    assert exports.read(path) == exports.decisions(TASKS)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (EXPORT[: len(EXPORT) * 3 // 4], "task 1, line \\d+: .*cut off.*whole copy"),
        ("[" * 100_000, "expected a task.*choose Export"),
        ("", "empty.*choose Export"),
        ("annotation_id,annotator,decision\n1,1,unsure\n", "JSON object.*choose Export"),
        ("<html>504 Gateway Time-out</html>", "JSON object.*choose Export"),
        (json.dumps([forms.task()["data"] | {"annotator": 1, "decision": "unsure"}]), "JSON-MIN"),
        (json.dumps([forms.task()]), "no answers"),
        (json.dumps([TASKS[0], {"title": "T"}]), "item 1 is not a task"),
    ],
    ids=lambda value: value[:12],
)
def test_other_files_get_one_clear_error(tmp_path, content, cause):
    (path := tmp_path / "export.json").write_text(content, "utf-8")
    with pytest.raises(LdrError, match=f"export.json[:,] .*{cause}"):
        exports.read(path)
