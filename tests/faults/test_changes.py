"""What people do to a project in the middle of a campaign."""

import datetime
import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from benchmarks.scripted import annotation, write_export
from linkeddocred import LdrError, Project
from linkeddocred.decision import Kind
from linkeddocred.review import decisions
from tests import kit
from tests.faults.running import contents, copy, ids, run, start, succeed


def during(step, act):
    @contextmanager
    def progress(name, total):
        if name == step:
            act()
        yield lambda done: None

    return progress


def test_a_moved_project_is_still_current(campaign, tmp_path):
    succeed(copy(campaign, tmp_path / "p"), "build")
    moved = Project((tmp_path / "p").rename(tmp_path / "é #1? 100%"))
    before = contents(moved.folder)
    assert moved.status().changed == ()
    shutil.rmtree(moved.folder / "out")
    moved.build()
    assert contents(moved.folder) == before


def test_a_project_made_by_a_roundabout_path_can_be_moved(campaign, tmp_path):
    (copy(campaign, tmp_path / "p") / "ldr.toml").unlink()
    succeed(tmp_path / "p" / "other", "init .. --corpus ../train.json --wiki ../wiki.xml")
    assert Project((tmp_path / "p").rename(tmp_path / "q")).build().total.documents == 24


def bound_by_permissions():
    if os.getuid() == 0:
        import ctypes

        # Root keeps its own files, and gives up the capabilities that override their modes.
        header, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(header, none) == 0


def test_a_read_only_project_can_be_read(campaign, tmp_path):
    succeed(folder := copy(campaign, tmp_path / "p"), "build")
    before = contents(folder)
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    for command in ("status", "build", "kappa"):
        assert run(folder, command, bound_by_permissions) == (0, "")
    for command in ("annotate import export.json", "audit", "export csv", "align --doc 0"):
        ended = run(folder, command, bound_by_permissions)
        assert ended.is_one_message and "permissions" in ended.said, ended
    assert contents(folder) == before
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)


def test_decisions_that_cannot_be_listed_are_not_taken_for_none(campaign, tmp_path):
    folder = copy(campaign, tmp_path / "p")
    (folder / "decisions").chmod(0)
    ended = run(folder, "build", bound_by_permissions)
    (folder / "decisions").chmod(0o700)
    assert ended.is_one_message and "decisions: no permission" in ended.said
    shutil.rmtree(folder / "decisions")
    (folder / "decisions").symlink_to("unmounted")
    assert run(folder, "build").is_one_message


def test_an_import_during_a_build(campaign, tmp_path):
    succeed(alone := copy(campaign, tmp_path / "alone"), "annotate import export.json")
    folder = copy(campaign, tmp_path / "p")
    for wait in [start(folder, "build"), start(folder, "annotate import export.json")]:
        ended = wait()
        assert ended.code == 0 or "another ldr command" in ended.said
    succeed(folder, "annotate import export.json")
    assert contents(folder) == contents(alone)


def test_a_corpus_edited_during_a_build_and_then_restored(campaign, tmp_path):
    path = copy(campaign, tmp_path / "p") / "train.json"
    first = path.read_text()
    edit = during("Linking", lambda: path.write_text(first.replace("quiet", "loud")))
    (project := Project(path.parent, progress=edit)).build()
    path.write_text(first)
    assert project.status().changed == ("corpus",)


def test_calibrating_keeps_a_setting_that_was_edited_meanwhile(campaign, tmp_path):
    path = copy(campaign, tmp_path / "p") / "ldr.toml"
    edited = f'campaign = "abc"\n{path.read_text()}'
    project = Project(
        path.parent, progress=during("Comparing thresholds", lambda: path.write_text(edited))
    )
    found = project.calibrate("alignment", write=True)
    settings = project.workspace.settings
    assert (settings.campaign, settings.thresholds.alignment) == ("abc", found.threshold)


def people():
    return [
        kit.doc(name, f"{{{name}|PER}} met {{Max|ORG}} today .") for name in ("Ann", "Bo", "Cy")
    ]


def answered(project, kind):
    """An export that gives each name the page of that name."""
    own = [task for task in project.agenda(everything=True).tasks if task.question.kind == kind]
    tasks = [(json.loads(task.json), task.question.name) for task in own]
    answers = [(task, [annotation(task, 1, "another-page", name)]) for task, name in tasks]
    return write_export(project.folder / "export.json", answers)


def linked(project):
    return {
        each["title"]: [it["entity_linking"]["wikipedia_resource"] for it in each["entities"]]
        for each in kit.built(project)
    }


EDITS = {
    "token": (lambda it: it[0]["sents"][0].__setitem__(3, "again"), [None, None], 2),
    "span": (lambda it: it[0]["vertexSet"][1][0].update(pos=[2, 4]), ["Ann", None], 1),
    "documents' order": (list.reverse, ["Ann", "Max"], 0),
    "entities' order": (lambda it: it[0]["vertexSet"].reverse(), ["Max", "Ann"], 0),
    "removed": (lambda it: it.pop(0), None, 2),
}


@pytest.mark.parametrize(("edit", "first", "unused"), EDITS.values(), ids=EDITS)
def test_a_corpus_edited_between_export_and_import(tmp_path, edit, first, unused):
    project = kit.project(tmp_path, people(), {"Other": "Nothing."})
    export = answered(project, Kind.ENTITY)
    edit(edited := people())
    (tmp_path / "train.json").write_text(json.dumps(edited))
    receipt = project.import_answers(export)
    assert (receipt.new, len(receipt.unused)) == (6, unused)
    assert (linked(project).get("Ann"), linked(project)["Bo"]) == (first, ["Bo", "Max"])
    (tmp_path / "train.json").write_text(json.dumps(people()))
    assert linked(project) == {name: [name, "Max"] for name in ("Ann", "Bo", "Cy")}


def test_a_name_imported_while_its_documents_were_away_can_be_imported_again(tmp_path):
    project = kit.project(
        tmp_path, people(), {"Other": "Nothing."}, thresholds={"common_knowledge": 2}
    )
    export = answered(project, Kind.NAME)
    (tmp_path / "train.json").write_text(json.dumps(people()).replace("today", "again"))
    assert len(project.import_answers(export).unused) == 1
    (tmp_path / "train.json").write_text(json.dumps(people()))
    assert [project.import_answers(export).new for _ in "ab"] == [1, 0]
    assert linked(project)["Ann"][1] == "Max"


def git(folder, *arguments):
    own = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "pull.rebase=false"]
    isolated = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", *own, *arguments]
    return subprocess.run(command, cwd=folder, env=isolated, capture_output=True).returncode


def commit(*projects):
    for project in projects:
        assert git(project.folder, "add", ".") == git(project.folder, "commit", "-mwork") == 0


@pytest.fixture
def clones(campaign, tmp_path):
    """Two people's copies. The first one's git converts line ends, as on Windows."""
    theirs = Project(copy(campaign, tmp_path / "theirs"))
    git(theirs.folder, "init")
    commit(theirs)
    assert git(tmp_path, "clone", "-c", "core.autocrlf=true", "theirs", "ours") == 0
    assert b"\r\n" in decisions.paths(tmp_path / "ours")[0].read_bytes()
    return Project(tmp_path / "ours"), theirs


def test_two_peoples_work_merges_in_git(clones):
    ours, theirs = clones
    documents = json.loads((ours.folder / "train.json").read_text())
    both = kit.decide(ours, kit.about(documents[1], 1), "Mountain")
    # As when each of them carries the same published links on the same day.
    decisions.add(theirs.folder, [replace(both, time=both.time + datetime.timedelta(hours=1))])
    kit.decide(ours, kit.about(documents[3], 1), "Peak", "first")
    kit.decide(theirs, kit.about(documents[3], 1), "Summit", "second")
    ours.import_answers(ours.folder / "export.json", annotator="first")
    theirs.import_answers(theirs.folder / "export.json")
    ours.calibrate("alignment", target=0.6)
    theirs.audit()
    made = ids(ours.folder) | ids(theirs.folder)
    commit(ours, theirs)
    assert git(ours.folder, "pull") == git(theirs.folder, "pull", "../ours") == 0
    assert ids(ours.folder) == ids(theirs.folder) == made
    assert (kit.links(ours, 1)[1], kit.links(ours, 3)[1]) == ("Mountain", "(disagreement)")
    assert kit.built(ours) == kit.built(theirs)
    assert ours.status().checks == theirs.status().checks > 0


def test_two_draws_of_one_sample_are_a_conflict_with_a_way_out(clones):
    ours, theirs = clones
    drawn = ours.audit(seed=1, per_rule=3)
    theirs.audit(seed=2, per_rule=3)
    commit(ours, theirs)
    assert git(ours.folder, "pull") != 0
    with pytest.raises(LdrError, match=r"audit\.jsonl, line 1: a git conflict.*checkout --ours"):
        ours.status()
    git(ours.folder, "checkout", "--ours", "samples")
    assert ours.audit() == drawn
