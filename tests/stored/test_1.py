"""Later releases pass this unchanged. It asserts what people decided, never what a rule finds."""

import json
import shutil
from pathlib import Path

import pytest

from linkeddocred import Project

STORED = Path(__file__).with_name("1")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED, tmp_path / "project")


def built(folder):
    Project(folder).build()
    documents = json.loads((folder / "out" / "train.json").read_text("utf-8"))
    return {each["title"]: each for each in documents}


def entities(document):
    """By their mentions' names. Of two with one name, the earlier."""
    own = reversed(document["entities"])
    return {" + ".join(it["name"] for it in each["mentions"]): each for each in own}


def link(document, name):
    return entities(document)[name]["entity_linking"]["wikipedia_resource"]


def test_decisions_give_their_links(folder):
    documents = built(folder)
    expected = json.loads((STORED / "links.json").read_text("utf-8"))
    found = {t: {name: link(documents[t], name) for name in own} for t, own in expected.items()}
    assert found == expected

    letter, diary = documents["Letter"], documents["Diary"]
    assert documents["Crossing notes"]["source"]["title"] == "Quillon Bridge"
    assert letter["source"] is None
    assert letter["relations"] == [{"r": "P551", "h": 0, "t": 1, "evidence": [0]}]
    assert "Yesterday" not in entities(letter)
    assert entities(diary)["Hale Ferry"]["type"] == "LOC"
    assert [each["mentions"][0]["name"] for each in diary["entities"]].count("Wren") == 2
    assert link(documents["Orsk Mill"], "monks") != "Monk_seal"
    seeded = entities(documents["Ledger"])["Corn Exchange"]["entity_linking"]
    assert (seeded["method"], seeded["wikidata_resource"]) == ("hyperlinks-alignment", "Q21")

    status = Project(folder).status().as_dict()
    assert (status["decisions"], status["checks_left"], status["changed"]) == (36, 0, [])
    assert sorted(each["name"] for each in status["unused_decisions"]) == ["", "Lark", "Nobody"]


def test_a_dispute_still_waits_for_adjudication(folder):
    questions = [task.question for task in Project(folder).agenda(everything=True).tasks]
    assert [(each.name, len(each.settles)) for each in questions if each.settles] == [("Fen", 2)]


def test_samples_keep_their_judgments(folder):
    project = Project(folder)
    audit = project.audit().as_dict()
    judged = {each["group"]["rule"]: (each["right"], each["judged"]) for each in audit["rules"]}
    assert judged == {"aligned-link": (2, 3), "literal": (0, 0), "subject": (2, 2)}
    for threshold in ("article", "alignment"):
        assert project.calibrate(threshold).as_dict()["waiting"] == 0
    for stored in STORED.glob("samples/*"):
        assert (folder / "samples" / stored.name).read_bytes().startswith(stored.read_bytes())


def test_an_old_export_is_taken_once(folder):
    receipt = Project(folder).import_answers(folder / "export.json")
    assert (receipt.new, receipt.known, receipt.skips, receipt.unused) == (3, 1, 1, [])
    notice = built(folder)["Notice"]
    assert link(notice, "Reed Hall") == "Reed_Hall_(Norland)"
    assert link(notice, "Nan Frost").startswith("#DocRED-")
    assert link(notice, "Osier Works") == "Osier_Works"
    assert entities(notice)["Osier Works"]["type"] == "LOC"
    for stored in STORED.glob("decisions/*"):
        assert (folder / "decisions" / stored.name).read_bytes() == stored.read_bytes()


def test_evidence_stands_in_for_a_wiki_that_is_gone(folder, monkeypatch):
    # With no contact, nothing can be asked of the wiki.
    monkeypatch.delenv("LDR_CONTACT", raising=False)
    [document] = built(folder / "live").values()
    assert (document["source"]["title"], document["source"]["revision"]) == ("Quillon Crossing", 10)
    found = [each["entity_linking"] for each in document["entities"]]
    assert [(each["wikipedia_resource"], each["wikidata_resource"]) for each in found] == [
        ("Quillon_Crossing", "Q12"),
        ("Vellmark_Abbey", "Q11"),
    ]
