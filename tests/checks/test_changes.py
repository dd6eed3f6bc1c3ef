import json
import shutil

import pytest

import linkeddocred
from linkeddocred import Project
from linkeddocred.decision import Choice
from linkeddocred.errors import LdrError
from tests import kit

TEXT = "{Ada|PER} was born in {London|LOC} and wrote to {Babbage|PER} from {the Smoke|LOC} ."
ADA = kit.doc("Ada", TEXT)
PAGE = "'''Ada''' was born in [[London]] and wrote to Babbage from the Smoke."


@pytest.fixture
def project(tmp_path):
    made = kit.project(tmp_path / "p", [ADA], {"Ada": PAGE})
    made.build()
    shutil.copytree(made.folder / "out", tmp_path / "old")
    return made


def changes(project):
    Project(project.folder).build()
    found = linkeddocred.diff(project.folder.parent / "old", project.folder)
    return [(each.change, each.name, each.cause) for each in found.changes]


def test_a_decision_that_merges_changes_only_its_own_mention(project):
    assert changes(project) == []
    decision = kit.decide(project, kit.about(ADA, 3), "London")
    assert changes(project) == [("added", "the Smoke", "decision")]
    old = project.folder.parent / "old"
    shown = kit.ldr("-C", project.folder, "diff", old).stdout
    assert f"'the Smoke': no link -> London (new decision {decision.id})" in shown
    back = json.loads(kit.ldr("diff", project.folder, old / "train.json", "--json").stdout)
    assert (back["counts"]["removed"], back["causes"]) == (1, {"decision": 1})
    assert list(back["inputs"]) == ["decisions"]


def test_an_earlier_decision_in_a_merged_entity_is_not_blamed(project):
    kit.decide(project, kit.about(ADA, 3), "Londinium")
    project.build()
    shutil.copytree(project.folder / "out", project.folder.parent / "old", dirs_exist_ok=True)
    page = PAGE.replace("[[London]]", "[[Londinium|London]]")
    kit.write_wiki(project.folder / "wiki.xml", {"Ada": page})
    assert changes(project) == [("changed", "London", "rule")]


def test_a_disagreement_leaves_no_evidence_but_is_a_decision(project):
    kit.decide(project, kit.about(ADA, 1), "Paris")
    kit.decide(project, kit.about(ADA, 1), "Rome", "second")
    assert changes(project) == [("removed", "London", "decision")]


def test_a_corrected_entity(project):
    kit.decide(project, kit.about(ADA, 1), Choice.NOT_ENTITY)
    assert changes(project) == [("removed", "London", "entity")]


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ({"Ada": PAGE, "London": "#REDIRECT [[Londinium]]"}, [("changed", "London", "redirect")]),
        ({"X": "x", "Ada": PAGE}, []),
        (
            {"X": "x", "Ada": PAGE.replace("Babbage", "[[Babbage]]")},
            [("added", "Babbage", "revision")],
        ),
        ({"X": "x"}, [("removed", "Ada", "article"), ("removed", "London", "article")]),
    ],
)
def test_another_wiki(project, pages, expected):
    kit.write_wiki(project.folder / "wiki.xml", pages)
    assert changes(project) == expected


def test_a_setting(project):
    toml = project.folder / "ldr.toml"
    toml.write_text(toml.read_text().replace('rules = "all"', 'rules = "paper"'))
    assert changes(project) == [("removed", "Ada", "setting")]


def test_a_threshold(tmp_path):
    page = PAGE.replace("[[London]]", "[[London|Londone]]")
    made = kit.project(tmp_path / "p", [ADA], {"Ada": page}, rules="paper")
    made.build()
    shutil.copytree(made.folder / "out", tmp_path / "old")
    toml = made.folder / "ldr.toml"
    toml.write_text(toml.read_text().replace("alignment = 0.75", "alignment = 0.99"))
    assert changes(made) == [("removed", "London", "threshold")]


def test_moved_tokens_and_renumbering_are_not_changes(project):
    moved = kit.doc("Ada", "So , " + TEXT.replace("{London|LOC}", "London"))
    moved["vertexSet"].reverse()
    (project.folder / "train.json").write_text(json.dumps([kit.doc("New", "Nothing ."), moved]))
    assert changes(project) == [("removed", "London", "document")]


def test_files_without_manifests(tmp_path):
    def write(name, *links):
        entities = [
            {
                "mentions": mentions,
                "entity_linking": {"wikipedia_resource": a, "wikidata_resource": b},
            }
            for mentions, (a, b) in zip(ADA["vertexSet"], links, strict=False)
        ]
        (tmp_path / name).write_text(json.dumps({"sents": ADA["sents"], "entities": entities}))
        return tmp_path / name

    old = write("a.json", ("#DocRED-1#", None), ("London", None), ("C_B", None), ("X", None))
    new = write("b.json", ("#DocRED-2#", None), ("London", "Q84"), ("C B", None), ("Y", None))
    found = linkeddocred.diff(old, new)
    assert [(each.name, each.cause) for each in found.changes] == [
        ("London", "wikidata"),
        ("the Smoke", "unknown"),
    ]
    assert found.inputs is None


def test_what_cannot_be_compared(tmp_path):
    made = kit.project(tmp_path / "p", [ADA], {"Ada": PAGE})
    with pytest.raises(LdrError, match="is not built"):
        linkeddocred.diff(made.folder, made.folder)
    with pytest.raises(LdrError, match="holds no dataset"):
        linkeddocred.diff(tmp_path, made.folder)
    with pytest.raises(LdrError, match="no such file"):
        linkeddocred.diff(tmp_path / "typo.json", made.folder / "train.json")


def test_a_twin_that_loses_its_link_is_not_a_removed_mention(tmp_path):
    for name, resource in (("a", "London"), ("b", None)):
        mentions = [{"sent_id": 0, "pos": [4, 5]}]
        link = {"wikipedia_resource": resource}
        twins = [
            {"type": "ORG", "mentions": mentions},
            {"type": "LOC", "mentions": mentions, "entity_linking": link},
        ]
        (tmp_path / name).write_text(json.dumps({"sents": ADA["sents"], "entities": twins}))
    (change,) = linkeddocred.diff(tmp_path / "a", tmp_path / "b").changes
    assert (change.change, change.name, change.cause) == ("removed", "London", "unknown")
