"""What holds for every format: where it goes, and what it never touches."""

import pytest

from linkeddocred.errors import LdrError
from linkeddocred.export import FORMATS, docred, export
from tests import kit
from tests.export.awkward import ADA, ANNOTATOR, PAGES


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_repeats_and_names_no_annotator(project, tmp_path, format):
    first = [path.read_bytes() for path in export(project.workspace, format, tmp_path)]
    printed = kit.ldr("-C", project.folder, "export", format, "--out", tmp_path).stdout.splitlines()
    assert set(printed) == set(map(str, tmp_path.iterdir()))
    assert [(tmp_path / path).read_bytes() for path in printed] == first
    assert any(ANNOTATOR.encode() in it.read_bytes() for it in project.folder.glob("decisions/*"))
    assert not any(b"someone" in each for each in first)


def test_it_builds_first_and_may_write_one_named_file(tmp_path):
    project = kit.project(tmp_path, [ADA], PAGES)
    assert export(project.workspace, "CSV") == [tmp_path / "out" / "csv" / "links.csv"]
    kit.decide(project, kit.about(ADA, 5), "Mary Somerville")
    assert export(project.workspace, "csv", tmp_path / "a.csv") == [tmp_path / "a.csv"]
    assert "Mary_Somerville" in (tmp_path / "a.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("format", "out", "cause"),
    [
        ("docred", ".", "an input"),
        ("docred", "alias", "an input"),
        ("docred", "out", "the built dataset"),
        ("elevant", "decisions", "the decisions"),
        ("docred", "answers.json", "not an earlier docred export"),
        ("huggingface", ".", "not an earlier huggingface export"),
        ("huggingface", "one.jsonl", "Give --out a folder"),
        ("csv", "ldr.toml", "the settings"),
        ("csv", "answers.json", "a file, where a folder is needed"),
        ("xml", "new", "Choose one of docred"),
    ],
)
def test_nothing_else_is_replaced(tmp_path, format, out, cause):
    project = kit.project(tmp_path, [ADA], PAGES)
    project.build()
    (tmp_path / "alias").symlink_to(tmp_path)
    (tmp_path / "answers.json").write_text('[{"annotations": []}]')
    (tmp_path / "README.md").write_text("Mine")
    project.status()
    before = contents(tmp_path)
    with pytest.raises(LdrError, match=cause):
        export(project.workspace, format, tmp_path / out)
    assert contents(tmp_path) == before


def test_a_failure_in_a_later_split_leaves_the_earlier_export(project, tmp_path, monkeypatch):
    export(project.workspace, "docred", tmp_path)
    before = contents(tmp_path)

    def failing(dataset, document):
        if document.relations is None:
            raise OSError("No space left on device")
        return {}

    monkeypatch.setattr(docred, "_document", failing)
    with pytest.raises(OSError, match="No space"):
        export(project.workspace, "docred", tmp_path)
    assert contents(tmp_path) == before
