import json
import re

import pytest

from linkeddocred import LdrError, Project, corpus, drafts
from tests import kit
from tests.drafts.forms import Form, drafted, entities, imported, tasks


def test_only_what_a_person_submitted_enters(tmp_path):
    sent, skipped, unsent, untouched, copied, _ = tasks(tmp_path, list(map(drafted, "ABCDEF")))
    export = [
        Form(sent).by() | {"drafts": [{}]},
        Form(skipped).by(was_cancelled=True),
        unsent | {"annotations": [], "drafts": [{"result": Form(unsent).result}]},
        untouched | {"annotations": []},
        Form(copied).by(lead_time=None),
        {"data": {"text": "Another project's"}, "annotations": [{"result": []}]},
    ]
    (tmp_path / "export.json").write_text(json.dumps(export))
    done = kit.ldr("draft", "import", "export.json", "--out", "corpus.json", cwd=tmp_path)
    assert done.stdout.splitlines()[:3] == [
        "corpus.json: 1 documents, of which 1 were submitted without a change.",
        "Left out: 1 skipped; 1 begun but not submitted; 3 untouched, or not in the export.",
        "1 tasks are not a draft's. Links go to `ldr annotate import`.",
    ]
    assert '"A": changes that were never submitted are not in it.' in done.stdout
    [document] = corpus.read(tmp_path / "corpus.json")
    [annotator] = document.extra["correction"]["annotators"]
    assert re.fullmatch("annotator [0-9a-f]{6}", annotator)
    assert document.extra.keys() == {"batch", "labelled_by", "correction"}
    assert document.extra["labelled_by"] == "annotator"
    assert "example.org" not in (tmp_path / "corpus.json").read_text("utf-8")


def test_annotators_who_agree_both_sign(tmp_path):
    [task] = tasks(tmp_path)
    ada, bob = Form(task).label("Columbia", "ORG"), Form(task).label("Columbia", "ORG 2")
    bob.result.reverse()
    [document], summary = imported(tmp_path, [ada.by("ada")], [bob.by("bob")])
    assert len(document.extra["correction"]["annotators"]) == 2
    assert not summary.notes


def test_annotators_who_differ_are_not_chosen_between_unasked(tmp_path):
    [task] = tasks(tmp_path)
    export = [Form(task).label("Columbia", "ORG").by("ada"), Form(task).by("bob")]
    (tmp_path / "corpus.json").write_text("earlier work")
    _, summary = imported(tmp_path, export)
    assert summary.disputes[0].annotators == ["ada@example.org", "bob@example.org"]
    done = kit.ldr(
        "draft", "import", "export0.json", "--out", "corpus.json", cwd=tmp_path, ok=False
    )
    assert "--prefer" in done.stdout
    assert (tmp_path / "corpus.json").read_text() == "earlier work"

    [document], summary = imported(tmp_path, export, prefer=["Ada@example.org", "bob@example.org"])
    assert ("ORG", "Columbia") in entities(document)
    assert [note.annotator for note in summary.notes] == ["bob@example.org"]
    with pytest.raises(LdrError, match=r"Choose from: ada@example\.org, bob"):
        imported(tmp_path, export, prefer="eve")


@pytest.mark.parametrize(("is_edit", "notes"), [(True, 0), (False, 1)])
def test_the_later_version_of_one_annotator_counts_in_any_order(tmp_path, is_edit, notes):
    [task] = tasks(tmp_path)
    first = Form(task).by(unique_id="one")
    second = Form(task).label("Columbia", "ORG").by(unique_id="one" if is_edit else "two")
    for exports in ([[first], [second], [first]], [[second, second, first]]):
        [document], summary = imported(tmp_path, *exports)
        assert ("ORG", "Columbia") in entities(document)
        assert len(summary.notes) == notes


def with_data(**changes):
    return lambda task: json.dumps([task | {"data": task["data"] | changes}])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda task: json.dumps([task, task])[:-40], "cut off"),
        (lambda task: json.dumps([{"data": task["data"]}]), "with no answers"),
        (lambda task: json.dumps([task["data"] | {"annotator": 1}]), "JSON-MIN"),
        (with_data(text="Reworded."), "task 0: its `text` was changed"),
        (with_data(ldr_draft="{"), "task 0: its `ldr_draft` is damaged"),
        (lambda task: json.dumps([task]).replace('format\\":1', 'format\\":2'), "a later ldr"),
    ],
)
def test_a_bad_export_is_named_and_nothing_is_written(tmp_path, damage, message):
    task = Form(*tasks(tmp_path)).by()
    (tmp_path / "good.json").write_text(json.dumps([task]))
    (tmp_path / "bad.json").write_text(damage(task))
    with pytest.raises(LdrError, match=rf"bad\.json.*{message}"):
        drafts.import_corrections(tmp_path.glob("[gb]*.json"), tmp_path / "corpus.json")
    assert not (tmp_path / "corpus.json").exists()


def test_answers_are_never_overwritten(tmp_path):
    answers = json.dumps([Form(*tasks(tmp_path)).by()])
    (path := tmp_path / "studio" / "tasks.json").write_text(answers)
    for slip in (lambda: tasks(tmp_path), lambda: drafts.import_corrections(path, path)):
        with pytest.raises(LdrError, match="holds answers"):
            slip()
    assert path.read_text() == answers


def test_the_export_offers_labels_that_the_draft_lacks(tmp_path):
    (tmp_path / "draft.json").write_text(json.dumps([drafted(), drafted()]))
    (tmp_path / "types.json").write_text('["ORG"]', "utf-8-sig")
    (tmp_path / "relations.json").write_text('{"P17": "country & <land>"}')
    command = ("draft", "export", "draft.json", "--out", "out", "--types", "types.json")
    done = kit.ldr(*command, "--relations", "relations.json", cwd=tmp_path)
    assert "1 tasks, with 3 types and 4 relations" in done.stdout
    config = (tmp_path / "out" / "tasks.config.xml").read_text("utf-8")
    assert '<Relation value="country &amp; &lt;land&gt; [P17]"/>' in config
    refused = kit.ldr(*command, "--relations", "draft.json", cwd=tmp_path, ok=False)
    assert "draft.json: not a list of labels" in refused.stderr


def test_a_draft_is_linked_only_once_it_is_corrected(tmp_path):
    wiki = kit.write_wiki(tmp_path / "wiki.xml", {"Harlem": "'''Harlem''' is a place."})
    imported(tmp_path, [Form(*tasks(tmp_path)).by()])
    command = ("init", "project", "--wiki", wiki, "--corpus")
    assert "`ldr draft export`" in kit.ldr(*command, "draft.json", cwd=tmp_path, ok=False).stderr
    assert not (tmp_path / "project").exists()
    kit.ldr(*command, "corpus.json", cwd=tmp_path)
    [document] = kit.built(Project(tmp_path / "project"), "corpus")
    assert document["correction"]["annotators"]


def test_a_build_refuses_a_draft_anywhere_and_nothing_that_only_looks_like_one(tmp_path):
    pages = {"Harlem": "'''Harlem''' is a place."}
    alike = kit.doc("Draft", 'draft "draft": true {Harlem|LOC}') | {"own": {"draft": True}}
    assert len(kit.built(kit.project(tmp_path / "a", [alike], pages))) == 1
    project = kit.project(tmp_path / "b", [alike, drafted()], pages)
    with pytest.raises(LdrError, match=r"train\.json, document 1: .*`ldr draft export`"):
        project.build()
    assert not (project.folder / "out" / "train.json").exists()
