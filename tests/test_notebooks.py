from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.calibration.judging import judge, valleys

FOLDER = Path(__file__).parents[1] / "notebooks"


def run(path, folder):
    """What the notebook prints, and how many figures it draws."""
    notebook = nbformat.read(path, 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    outputs = [each for cell in notebook.cells for each in cell.get("outputs", ())]
    assert [each.text for each in outputs if each.get("name") == "stderr"] == []
    figures = sum("image/png" in each.get("data", ()) for each in outputs)
    return "".join(each.get("text", "") for each in outputs), figures


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_on_the_sample(path, tmp_path, monkeypatch):
    monkeypatch.delenv("LDR_PROJECT", raising=False)
    printed, figures = run(path, tmp_path)
    assert "model-labelled" in printed
    assert "missing" not in printed
    assert figures == 1
    assert list(tmp_path.iterdir()) == []


def test_one_variable_points_at_a_project(tmp_path, monkeypatch):
    project = valleys(tmp_path, 30)
    project.calibrate("alignment")
    judge(project)
    monkeypatch.setenv("LDR_PROJECT", str(tmp_path))
    printed, figures = run(FOLDER / "alignment_threshold.ipynb", tmp_path)
    assert ("model-labelled" in printed, figures) == (False, 1)
    assert project.workspace.settings.thresholds.alignment == 0.65
