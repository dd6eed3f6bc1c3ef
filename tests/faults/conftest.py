import json
import shutil
import sys

import pytest

from benchmarks.scripted import annotation, write_export
from linkeddocred import Project
from tests import kit
from tests.calibration import judging

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture(scope="session")
def campaign(tmp_path_factory):
    """A project with a judged sample and no cache, and an export and a project to take from.

    Tests work on copies.
    """
    folder = tmp_path_factory.mktemp("campaign")
    project = judging.valleys(folder, 24)
    project.calibrate("alignment", bins=4, target=0.5)
    judging.judge(project)
    # The index, too, is then needed.
    documents = json.loads((folder / "train.json").read_text())
    documents[0]["title"] = "Untitled"
    (folder / "train.json").write_text(json.dumps(documents))
    tasks = [json.loads(task.json) for task in project.agenda().tasks]
    other = "another-page"
    write_export(folder / "export.json", [(t, [annotation(t, 1, other, "Vale")]) for t in tasks])
    source = Project.create(
        folder / "other", corpus=folder / "train.json", wiki=folder / "wiki.xml"
    )
    kit.decide(source, kit.about(documents[1], 1), "Mountain")
    shutil.rmtree(folder / "cache")
    return folder
