import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import linkeddocred
from linkeddocred import LdrError, Project, sample, titles
from linkeddocred.cli import terminal
from tests import kit
from tests.kit import doc, ldr


def contents(folder):
    return {path.name: path.read_bytes() for path in (folder / "out").iterdir()}


@pytest.fixture
def folder(tmp_path):
    return Project.create_sample(tmp_path / "project").folder


def test_start_builds_the_sample_and_commands_then_find_it(tmp_path):
    assert "This is the sample" in ldr("start", cwd=tmp_path).stdout
    status = json.loads(ldr("status", "--json", cwd=tmp_path).stdout)
    assert status["documents"] == 30
    assert len(status["methods"]) == 5
    assert status["entities"] == sum(status["methods"].values()) + status["open"]
    assert "Alan_Turing" in ldr("align", "--doc", "Alan Turing", cwd=tmp_path).stdout
    error = ldr("align", "--doc", 2774, cwd=tmp_path, ok=False).stderr
    assert "has 30 documents" in error
    assert "CORPUS=docred" in error


def test_start_with_files_leaves_the_sample_apart(tmp_path):
    ldr("start", cwd=tmp_path)
    shutil.copy(sample.FOLDER / "sample.json", tmp_path / "my corpus.json")
    arguments = "start", "--corpus", "my corpus.json", "--wiki", sample.FOLDER / "wiki.xml"
    assert "This is the sample" not in ldr(*arguments, cwd=tmp_path).stdout
    assert "my corpus.json" in ldr("start", "--rules", "paper", cwd=tmp_path).stdout
    status = Project(tmp_path).status().manifest
    assert (status.decisions, status.inputs["rules"]) == (0, "paper")


def test_the_samples_links_are_its_answers(folder):
    project = Project(folder)
    for title, answers in json.loads((sample.FOLDER / "answers.json").read_bytes()).items():
        shown = project.align(title).as_dict()
        assert (shown["source"] and shown["source"]["title"]) == answers["article"]
        for index, answer in answers["entities"].items():
            resource = shown["entities"][int(index)]["entity_linking"]["wikipedia_resource"]
            if resource and not resource.startswith("#DocRED-"):
                assert titles.clean(resource) == answer


def test_builds_give_the_same_bytes(tmp_path, folder):
    other = Project.create_sample(tmp_path / "other").folder
    ldr("-C", folder, "build", "--workers", 1)
    ldr("-C", other, "build", "--workers", 2)
    first = contents(folder)
    assert contents(other) == first
    (folder / "out" / "sample.json").write_text("[]")
    ldr("-C", folder.rename(tmp_path / "moved"), "build")
    assert contents(tmp_path / "moved") == first


def test_a_bad_corpus_is_named_and_leaves_the_output_whole(tmp_path):
    documents = json.loads((sample.FOLDER / "sample.json").read_bytes())
    for name in ("train", "dev"):
        (tmp_path / f"{name}.json").write_text(json.dumps(documents))
    corpora = [tmp_path / "train.json", tmp_path / "dev.json"]
    Project.create(tmp_path, corpus=corpora, wiki=sample.FOLDER / "wiki.xml").build()
    before = contents(tmp_path)
    (tmp_path / "train.json").write_text(json.dumps(documents[:2]))
    documents[12]["vertexSet"][3][0]["pos"] = [0, 400]
    (tmp_path / "dev.json").write_text(json.dumps(documents))
    error = ldr("-C", tmp_path, "build", "--workers", 2, ok=False).stderr
    for part in ("error: ", "dev.json", "document 12", documents[12]["title"], "entity 3", "400"):
        assert part in error
    assert contents(tmp_path) == before


def test_status_knows_when_to_build(folder):
    assert ldr("-C", folder, "status").stdout.endswith("build\n")
    ldr("-C", folder, "build")
    path = folder / "ldr.toml"
    path.write_text(path.read_text().replace("0.75", "0.9"))
    assert "Changed since this build: thresholds" in ldr("-C", folder, "status").stdout


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("0.75", "75"), "thresholds.alignment"),
        (("rules =", "rulez ="), "rulez"),
        (('"all"', "all"), "not valid TOML"),
        (("format = 1", "format = 2"), "Upgrade"),
        (("wiki.xml", "wki.xml"), "wki.xml: no such file"),
    ],
)
def test_bad_settings(folder, edit, cause):
    path = folder / "ldr.toml"
    path.write_text(path.read_text().replace(*edit))
    assert cause in ldr("-C", folder, "build", ok=False).stderr


def test_init_refuses_before_it_writes(tmp_path, folder):
    corpus = "--corpus", sample.FOLDER / "sample.json"
    new = tmp_path / "new"
    assert "no such file" in ldr("init", new, *corpus, "--wiki", "wki.xml", ok=False).stderr
    assert "Rename" in ldr("init", new, *corpus, *corpus, "--wiki", folder, ok=False).stderr
    assert not new.exists()
    assert "already a project" in ldr("init", folder, "--sample", ok=False).stderr
    assert "not a project" in ldr("-C", new, "status", ok=False).stderr


def test_one_writer_at_a_time(folder):
    with Project(folder).workspace.locked():
        assert "another ldr command" in ldr("-C", folder, "build", ok=False).stderr


def test_text_cannot_steer_the_terminal(tmp_path):
    text = "{\x1b[2J[bold]Ada|PER} was a writer of [/] some renown :smile: in her day"
    kit.project(tmp_path, [doc("Ada", text)], {"Ada": "Ada was a writer of some renown in her day"})
    shown = ldr("-C", tmp_path, "align", "--doc", 0).stdout
    assert "\x1b" not in shown
    assert "[bold]" in shown
    assert ":smile:" in shown


def test_json_commands_print_only_json(tmp_path):
    def printed(*arguments):
        return json.loads(ldr(*arguments, "--json", cwd=tmp_path).stdout)

    assert printed("start") == printed("build") == printed("status")
    exported = printed("annotate", "export", "tasks.json", "--limit", 3)
    assert exported["tasks"] == sum(exported["kinds"].values()) == 3
    (tmp_path / "export.json").write_text("[]")
    receipt = printed("annotate", "import", "export.json")
    assert (receipt["new"], receipt["total"]["documents"]) == (0, 30)
    assert (tmp_path / printed("export", "csv")["files"][0]).is_file()


@pytest.mark.parametrize("group", [(), ("annotate",)])
def test_help_cuts_no_line_short(group):
    listed = ldr(*group, "--help").stdout.split("Commands:")[1]
    assert "export" in listed
    assert "..." not in listed


@pytest.mark.parametrize("command", [("status",), ("annotate", "pull")])
def test_a_late_project_option_is_explained(folder, command):
    assert f"ldr -C DIR {command[0]}" in ldr(*command, "-C", folder, ok=False).stderr


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_any_terminal_takes_any_text(tmp_path, encoding):
    text = "is a city of Poland with a long history of making cloth"
    kit.project(tmp_path, [doc("Łódź", f"{{Łódź|LOC}} {text}")], {"Łódź": f"Łódź {text}"})
    narrow = {"env": os.environ | {"PYTHONIOENCODING": encoding}, "encoding": encoding}
    assert "\\u0141" in ldr("-C", tmp_path, "align", "--doc", 0, **narrow).stdout
    shown = ldr("-C", tmp_path, "align", "--doc", 0, "--json", **narrow).stdout
    assert json.loads(shown)["source"]["title"] == "Łódź"


@pytest.mark.parametrize("command", [("status",), ("status", "--json"), ("align", "--doc", "0")])
def test_a_closed_pipe_is_silent(folder, command):
    reader, writer = os.pipe()
    os.close(reader)
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with os.fdopen(writer, "wb") as pipe:
        arguments = [kit.LDR, "-C", folder, *command]
        done = subprocess.run(arguments, stdout=pipe, stderr=subprocess.PIPE, env=buffered)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_terminal_gets_prose_wrapped_and_commands_whole(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    terminal.say("  the editors' well-known links")
    terminal.suggest(Path("my project"), "annotate export tasks.json")
    assert capsys.readouterr().out.splitlines() == [
        "  the editors'",
        "  well-known links",
        "Next: ldr -C 'my project' annotate export tasks.json",
    ]


def test_status_suggests_a_source_before_annotators(tmp_path):
    kit.project(tmp_path, [doc("Ada", "{Ada|PER} wrote")], {"Fram": "Fram is a ship"})
    assert "add a fuller dump" in ldr("-C", tmp_path, "build").stdout


def test_results_print_briefly(folder):
    project, built = Project(folder), folder / "out" / "sample.json"
    results = {
        "not built": project.status(),
        "30 documents": project.build(),
        "next: ldr annotate export": project.status(),
        "'Alan Turing', 13 entities": project.align(0),
        "'article': 2": project.agenda(),
        "kappa undefined": project.kappa(),
        "missing": project.calibrate("alignment"),
        "checks waiting": project.audit(),
        "usable": linkeddocred.check(built),
        "'changed': 0": linkeddocred.diff(built, built),
        "mention f1: 1.0000": linkeddocred.score(built, json.loads(built.read_bytes())),
    }
    for part, result in results.items():
        assert part in repr(result)
        assert len(repr(result)) < 500


def test_python_refuses_what_the_command_line_does(folder):
    project = Project(folder)
    with pytest.raises(LdrError, match="limit -1"):
        project.export_tasks(folder / "tasks.json", limit=-1)
    with pytest.raises(LdrError, match="workers 0"):
        project.build(workers=0)
    with pytest.raises(LdrError, match="not JSON"):
        linkeddocred.score(sample.FOLDER / "sample.json", [{"sents": object()}])


def test_several_files_after_one_option(tmp_path):
    splits = [shutil.copy(sample.FOLDER / "sample.json", tmp_path / f"{n}.json") for n in "abc"]
    ldr("init", tmp_path / "p", "--corpus", *splits, "--wiki", sample.FOLDER / "wiki.xml")
    assert list(Project(tmp_path / "p").workspace.splits) == ["a", "b", "c"]


def test_a_corpus_with_links_of_its_own_is_pointed_to_carry(tmp_path, folder):
    Project(folder).build()
    linked, wiki = folder / "out" / "sample.json", sample.FOLDER / "wiki.xml"
    Project.create(tmp_path / "again", corpus=linked, wiki=wiki)
    assert "ldr carry" in " ".join(ldr("-C", tmp_path / "again", "build").stdout.split())
    assert "carry" not in ldr("-C", folder, "status").stdout.replace(str(folder), "")
