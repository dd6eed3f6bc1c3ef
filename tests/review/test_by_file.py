"""A campaign through `ldr annotate export` and `import`."""

import json
import random
import subprocess
import time

import pytest

from benchmarks.scripted import annotation, write_export
from linkeddocred import Project, sample, titles
from linkeddocred.decision import Kind
from linkeddocred.review import decisions
from tests import kit
from tests.kit import LDR, doc, ldr

ANSWERS = json.loads((sample.FOLDER / "answers.json").read_bytes())


@pytest.fixture
def made(tmp_path):
    return Project.create_sample(tmp_path / "project")


def export(made, path, choose, **options):
    tasks = [(task.question, json.loads(task.json)) for task in made.agenda(**options).tasks]
    return write_export(path, [(task, [annotation(task, 1, *choose(q))]) for q, task in tasks])


def stored(made):
    return {path.name: path.read_bytes() for path in decisions.paths(made.folder)}


def test_rounds_end_with_nothing_open(made, tmp_path):
    def choose(question):
        if question.kind == Kind.ENTITY and "Vostok" not in question.name:
            return "another-page", question.name
        return ("ambiguous" if question.kind == Kind.NAME else "not-in-wikipedia",)

    shown = ldr("-C", made.folder, "annotate", "export", tmp_path / "tasks.json").stdout
    assert "2 article" in shown
    assert (tmp_path / "tasks.config.xml").read_text().startswith("<View")
    ldr("-C", made.folder, "annotate", "import", export(made, tmp_path / "first.json", choose))
    # A bare name can be a disambiguation page, which is asked again.
    made.import_answers(export(made, tmp_path / "second.json", lambda _: ["not-in-wikipedia"]))
    assert "Nothing is open" in ldr("-C", made.folder, "status").stdout
    assert made.agenda().tasks == []


def test_the_right_page_is_usually_among_the_samples_candidates(made):
    documents = {
        each["title"]: kit.parsed(each)
        for each in json.loads((sample.FOLDER / "sample.json").read_bytes())
    }
    wiki, hits = (sample.FOLDER / "wiki.xml").read_text("utf-8"), []
    for question in (task.question for task in made.agenda(everything=True).tasks):
        if question.kind == Kind.ENTITY:
            index = [each.spans for each in documents[question.title].entities].index(
                question.spans
            )
            answer = ANSWERS[question.title]["entities"].get(str(index))
            if f"<title>{answer}</title>" in wiki:
                hits.append(titles.clean(answer) in question.candidates)
    assert len(hits) > 20
    assert sum(hits) / len(hits) > 0.8


def test_importing_twice_changes_nothing_even_after_other_settings(made, tmp_path):
    path = export(made, tmp_path / "export.json", lambda _: ("another-page", "Norway"))
    settings = made.folder / "ldr.toml"
    settings.write_text(settings.read_text().replace("0.75", "0.3"))
    first = made.import_answers(path)
    assert (first.known, first.unused) == (0, [])
    before = stored(made)
    tasks = json.loads(path.read_text())
    random.Random(0).shuffle(tasks)
    path.write_text(json.dumps(tasks + tasks[:3]))
    again = made.import_answers(path)
    assert (again.new, again.known) == (0, first.new)
    assert stored(made) == before


def test_one_cut_off_file_stops_the_whole_import(made, tmp_path):
    good = export(made, tmp_path / "good.json", lambda _: ["unsure"])
    (bad := tmp_path / "bad.json").write_bytes(good.read_bytes()[:5000])
    before = stored(made)
    assert (
        "bad.json, task 1"
        in ldr("-C", made.folder, "annotate", "import", good, bad, ok=False).stderr
    )
    assert stored(made) == before


def test_another_projects_answers_are_kept_and_have_no_effect(made, tmp_path):
    documents = [doc(f"T{n}", f"{{Cambridge|ORG}} is number {n}") for n in range(3)]
    documents.append(doc("Other", "{Wye|LOC} flows"))
    other = kit.project(tmp_path / "other", documents, {"A": "A."})
    before = made.build()
    receipt = made.import_answers(
        export(other, tmp_path / "x.json", lambda _: ("another-page", "A"))
    )
    assert receipt.new == len(receipt.unused) == 2
    assert receipt.manifest.total == before.total


def test_a_killed_import_stores_all_or_nothing(made, tmp_path):
    path = export(made, tmp_path / "export.json", lambda _: ("another-page", "Norway"))
    before, count = len(decisions.load(made.folder)), len(json.loads(path.read_text()))
    command = [LDR, "-C", made.folder, "annotate", "import", path]
    for delay in range(1, 10):
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            time.sleep(delay * 0.05)
            process.kill()
        assert len(decisions.load(made.folder)) in (before, before + count)
    made.import_answers(path)
    assert len(decisions.load(made.folder)) == before + count
