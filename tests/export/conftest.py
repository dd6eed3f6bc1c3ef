import json

import pytest

from linkeddocred import Project
from linkeddocred.decision import Choice
from tests import kit
from tests.export.awkward import ADA, ANNOTATOR, BARE, HIDDEN, ODD, ODD_PAGE, PAGES


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    splits = {"train": [ADA, ODD], "my test": [HIDDEN], "all": [BARE], "empty": []}
    for name, documents in splits.items():
        (folder / f"{name}.json").write_text(json.dumps(documents), "utf-8")
    (folder / "ids.tsv").write_text("Ada Lovelace\tQ7259\nLondon\tQ84\n", "utf-8")
    made = Project.create(
        folder,
        corpus=[folder / f"{name}.json" for name in splits],
        wiki=kit.write_wiki(folder / "wiki.xml", PAGES),
        ids=folder / "ids.tsv",
    )
    for document, entity, answer in [
        (ADA, 3, "Ada Lovelace"),
        (ADA, 4, Choice.ABSENT),
        (ODD, 0, ODD_PAGE),
        (ODD, 1, Choice.ABSENT),
        (HIDDEN, 0, Choice.NOT_ENTITY),
        (HIDDEN, 1, "London"),
        (HIDDEN, 2, "London"),
    ]:
        kit.decide(made, kit.about(document, entity), answer, ANNOTATOR)
    return made
