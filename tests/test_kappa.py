import json
import subprocess
import sys
from pathlib import Path

from linkeddocred.decision import Choice
from tests import kit
from tests.review import forms

SCRIPT = Path(__file__).parents[1] / "annotation" / "kappa_report.py"
DOCUMENT = kit.doc("Trip", "{Ada|PER} left {America|LOC} with {Bob|PER} .")
PAGES = {"United States": "A country.", "USA": "#REDIRECT [[United States]]"}


def test_a_project_compares_pages_after_redirects(tmp_path):
    made = kit.project(tmp_path, [DOCUMENT], PAGES)
    for who, row in {
        "a": ["Ada", "USA", "Bob"],
        "b": ["Ada", "United States", Choice.ABSENT],
    }.items():
        for entity, answer in enumerate(row):
            kit.decide(made, kit.about(DOCUMENT, entity), answer, who)
    shown = kit.ldr("-C", tmp_path, "kappa", "--html", tmp_path / "kappa.html").stdout
    # (2/3 - 2/9) / (1 - 2/9)
    for text in (shown, (tmp_path / "kappa.html").read_text("utf-8")):
        assert "0.571 [" in text
        assert "b: (not in Wikipedia)" in text


def test_the_script_reads_exports_with_no_project(tmp_path):
    for user in (1, 2):
        answer = {"completed_by": f"{user}@example.org", "result": [forms.chosen("candidate-1")]}
        (tmp_path / f"{user}.json").write_text(
            json.dumps([forms.task() | {"annotations": [answer]}])
        )
    command = [sys.executable, SCRIPT, "1.json", "2.json", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    overall = json.loads(done.stdout)["overall"]
    assert (overall["agreement"], overall["kappa"]["value"]) == (1, None)


def test_html_does_not_overwrite_an_export(tmp_path):
    (export := tmp_path / "export.json").write_text("[]")
    assert "overwrite" in kit.ldr("kappa", "--html", export, ok=False).stderr
    assert export.read_text() == "[]"
