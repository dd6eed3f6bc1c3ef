import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
import typer
from typer.testing import CliRunner

from benchmarks.scripted import annotation, write_export
from linkeddocred import Project, read, sample, settings
from linkeddocred.cli import app
from linkeddocred.decision import Choice, Kind, entity_key
from linkeddocred.review import controls, record

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("annotation/*.md")]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)


def python(code, folder):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def right_pages():
    """The sample's model-labelled answers, by the subject of a question."""
    labels, right = json.loads((sample.FOLDER / "answers.json").read_bytes()), {}
    for document in read(sample.FOLDER / "sample.json"):
        right[document.key] = labels[document.title]["article"]
        for index, title in labels[document.title]["entities"].items():
            right[entity_key(document.key, document.entities[int(index)].spans)] = title
    return right


def answer(tasks, export, user):
    """Stand in for Label Studio. `third.json` finds no page for every fifth entity."""
    right, answered = right_pages(), []
    for number, task in enumerate(json.loads(tasks.read_bytes())):
        question = msgspec.json.decode(task["data"][record.FIELD], type=record.Record).question
        page = right.get(question.subject)
        if question.kind == Kind.CHECK:
            choice = Choice.RIGHT if page == question.page else Choice.WRONG
        elif question.kind == Kind.NAME:
            choice = Choice.AMBIGUOUS
        else:
            slips = export.name == "third.json" and question.kind == Kind.ENTITY and number % 5 == 0
            choice = Choice.PAGE if page and not slips else Choice.ABSENT
        typed = page if choice == Choice.PAGE else ""
        answered.append((task, [annotation(task, user, controls.VALUES[choice], typed)]))
    write_export(export, answered)


def test_the_tutorial_runs(tmp_path, monkeypatch):
    """In this process, since thirty starts of Python would take most of the time."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(sample.FOLDER, tmp_path / "linkeddocred" / "sample")
    here, said = tmp_path, []
    for language, code in BLOCK.findall((ROOT / "docs" / "tutorial.md").read_text("utf-8")):
        if language == "python":
            assert 0.3 < float(python(code, here)) < 1
            continue
        lines = [shlex.split(line, comments=True) for line in code.replace("\\\n", "").splitlines()]
        for _ in range(4):
            for program, *arguments in filter(None, lines):
                if program == "cd":
                    monkeypatch.chdir(here := here / arguments[0])
                    continue
                assert program == "ldr"
                if arguments[:2] == ["annotate", "export"]:
                    tasks = here / arguments[2]
                elif arguments[:2] == ["annotate", "import"]:
                    answer(tasks, here / arguments[2], user=len(said))
                done = CliRunner().invoke(app, arguments, catch_exceptions=False)
                assert done.exit_code == 0, done.output
                said.append(done.stdout)
            if "# Repeat" not in code or "Nothing is open" in said[-1]:
                break
    for promised in ("12 tasks (12 check)", "Written to ldr.toml", " adjudication", "is complete"):
        assert promised in "".join(said)
    project = Project(here)
    assert 0.5 < project.kappa().overall.kappa.value < 1
    assert project.audit().waiting == 0
    assert "MIT" in (here / "out" / "huggingface" / "README.md").read_text("utf-8")


def test_the_readmes_python_runs(tmp_path):
    blocks = BLOCK.findall((ROOT / "README.md").read_text("utf-8"))
    printed = python("\n".join(code for kind, code in blocks if kind == "python"), tmp_path)
    assert "30 documents" in printed
    assert "mention f1" in printed


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page_and_code_cites_only_those():
    pages = {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}
    assert set(re.findall(r"\((docs/[\w-]+\.md)", prose(ROOT / "README.md"))) == pages
    for path in (*ROOT.glob("linkeddocred/**/*.py"), *ROOT.glob("notebooks/*.ipynb")):
        assert set(re.findall(r"docs/[\w-]+\.md", path.read_text("utf-8"))) <= pages, path


def commands(command, name="ldr"):
    if not hasattr(command, "commands"):
        yield name, command
    for word, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{name} {word}")


def test_every_command_and_option_is_documented():
    reference = prose(ROOT / "docs" / "commands.md")
    for name, command in commands(typer.main.get_command(app)):
        rows = "".join(re.findall(rf"^\| `{name}[ `].*", reference, re.M))
        assert rows, name
        rows += prose(ROOT / "docs" / "scoring.md") if name == "ldr score" else ""
        rows += reference if name == "ldr start" else ""
        options = [each for each in command.params if each.opts[0].startswith("--")]
        has_json = any(each.opts == ["--json"] for each in options)
        assert has_json == (name not in ("ldr init", "ldr label-studio")), name
        for each in options:
            spellings = each.opts + each.secondary_opts
            assert each.opts == ["--json"] or any(it in rows for it in spellings), (name, spellings)


def test_every_setting_is_documented():
    names = [name for name in settings.Settings.__struct_fields__ if name != "thresholds"]
    names += [f"thresholds.{name}" for name in settings.Thresholds.__struct_fields__]
    section = prose(ROOT / "docs" / "commands.md").split("## Settings")[1].split("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", section, re.M))
    assert sorted(re.findall(r"`(.*?)`", first_cells)) == sorted(names)
