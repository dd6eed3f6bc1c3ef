import re

import pytest

from linkeddocred import LdrError
from linkeddocred.decision import Answer, Choice, Correction, Kind, Question
from linkeddocred.review import decisions
from tests.kit import about, built, decide, doc, links, project

TEXT = """{Ada|PER} was a writer who lived in {Paris|LOC} and then in {Georgia|LOC} .
She met {Mary|PER} and {Tom|PER|4} .
Later {Ben|PER|4} wrote to {Ms Shelley|PER} ."""
DOCUMENT = doc("Ada", TEXT, [("P1", 0, 4, [1]), ("P2", 4, 5, [2]), ("P3", 0, 3, [1])])
PAGES = {
    "Ada": "'''Ada''' was a writer who lived in [[Paris]] and then in Georgia."
    " She met Mary and Tom. Later Ben wrote to Ms Shelley.",
    "Mary Godwin": "#REDIRECT [[Mary Shelley]]",
    "Young Mary": "#REDIRECT [[List of characters#Mary]]",
    "Mary": "{{disambiguation}}",
}
MARY, SHELLEY = about(DOCUMENT, 3), about(DOCUMENT, 5)


@pytest.fixture
def made(tmp_path):
    return project(tmp_path, [DOCUMENT], PAGES)


def test_a_decision_outranks_an_editors_link(made):
    decision = decide(made, about(DOCUMENT, 1), "Paris, Texas")
    linking = built(made)[0]["entities"][1]["entity_linking"]
    assert (linking["wikipedia_resource"], linking["method"]) == ("Paris,_Texas", "manual")
    assert linking["evidence"]["decisions"] == [decision.id]


def test_a_name_is_answered_once_for_what_is_open(made):
    decide(made, Question(Kind.NAME, name="Georgia", type="LOC"), "Georgia (country)")
    decide(made, Question(Kind.NAME, name="Paris", type="LOC"), "Paris, Texas")
    decide(made, Question(Kind.NAME, name="Mary", type="PER"), Choice.AMBIGUOUS)
    decide(made, Question(Kind.NAME, name="Ms Shelley", type="ORG"), "Mary Shelley")
    assert links(made) == ["Ada", "Paris", "Georgia_(country)", *["(no-link)"] * 3]
    linking = built(made)[0]["entities"][2]["entity_linking"]
    assert (linking["method"], linking["confidence"]) == ("common-knowledge", "B")


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ([("a", "Mary Godwin"), ("b", "Mary Shelley")], "Mary_Shelley"),
        ([("a", "Mary I"), ("b", "Mary Shelley")], "(disagreement)"),
        ([("a", "Mary I"), ("a", "Mary Shelley")], "Mary_Shelley"),
        ([("a", "Mary Shelley"), ("b", Choice.UNSURE)], "Mary_Shelley"),
        ([("a", Choice.UNSURE)], "(unsure)"),
        ([("a", "Mary")], "(unusable)"),
        ([("a", "Young Mary")], "(unusable)"),
    ],
)
def test_answers_add_up(made, answers, expected):
    for annotator, answer in answers:
        decide(made, MARY, answer, annotator)
    assert links(made)[3] == expected


def test_an_adjudication_settles_only_what_it_was_shown(made):
    shown = decide(made, MARY, "Mary I", "a").id, decide(made, MARY, "Mary II", "b").id
    decide(made, about(DOCUMENT, 3, settles=shown), Choice.UNSURE, "a")
    assert links(made)[3] == "(disagreement)"
    decide(made, about(DOCUMENT, 3, settles=shown), "Mary Shelley", "c")
    assert links(made)[3] == "Mary_Shelley"
    decide(made, MARY, "Mary I", "d")
    assert links(made)[3] == "(disagreement)"


def test_a_new_entity_keeps_its_number_and_refused_candidates(made):
    decide(made, about(DOCUMENT, 5, candidates=("Percy Shelley",)), Choice.ABSENT)
    before = built(made)[0]["entities"][5]["entity_linking"]
    assert re.fullmatch(r"#DocRED-\d+#", before["wikipedia_resource"])
    assert (before["wikipedia_not_resource"], before["confidence"]) == (["Percy_Shelley"], "C")
    decide(made, MARY, Choice.ABSENT)
    after = links(made)
    assert after[5] == before["wikipedia_resource"] != after[3]


def test_same_as_follows_the_other_entity_and_a_cycle_stays_open(made):
    decide(made, MARY, Answer(Choice.SAME, same_as=SHELLEY.spans))
    assert links(made)[3] == "(same-as-open)"
    decide(made, SHELLEY, Answer(Choice.SAME, same_as=MARY.spans))
    assert links(made)[3::2] == ["(unusable)"] * 2
    decide(made, SHELLEY, "Mary Shelley")
    assert links(made)[3::2] == ["Mary_Shelley"] * 2
    assert len(built(made)[0]["entities"]) == 5


def test_what_is_not_an_entity_goes_with_its_relations(made):
    decide(made, MARY, Choice.NOT_ENTITY)
    [document] = built(made)
    assert [(each["r"], each["h"], each["t"]) for each in document["relations"]] == [
        ("P1", 0, 3),
        ("P2", 3, 4),
    ]
    assert made.status().manifest.total.removed_relations == 1


def test_a_split_sends_each_relation_to_the_part_in_its_evidence(made):
    tom, ben = about(DOCUMENT, 4).spans
    decide(
        made,
        about(DOCUMENT, 4),
        Answer(Choice.PAGE, "Tom", correction=Correction("PER", (tom,), (ben,))),
    )
    assert links(made)[4::2] == ["Tom", "(no-link)"]
    decide(made, Question(Kind.ENTITY, MARY.document, spans=(ben,)), "Ben")
    [document] = built(made)
    assert [(each["h"], each["t"]) for each in document["relations"]] == [(0, 4), (6, 5), (0, 3)]
    assert document["entities"][6]["entity_linking"]["wikipedia_resource"] == "Ben"
    assert made.status().manifest.unused_decisions == []


def test_type_and_boundaries_are_corrected(made):
    correction = Correction("ORG", ((2, 5, 6),))
    decide(made, SHELLEY, Answer(Choice.PAGE, "Shelley", correction=correction))
    entity = built(made)[0]["entities"][5]
    assert entity["type"] == "ORG"
    assert entity["mentions"] == [{"name": "Shelley", "sent_id": 2, "pos": [5, 6]}]


def test_a_decision_on_a_changed_document_is_reported_not_moved(made):
    decide(made, about(doc("Ada", TEXT.replace("writer", "poet")), 3), "Mary Shelley")
    [unused] = made.build().unused_decisions
    assert "document has changed" in unused.why
    assert links(made)[3] == "(no-link)"


@pytest.mark.parametrize(
    ("line", "cause"),
    [("<<<<<<< HEAD", "git conflict"), ('{"format":2}', "Upgrade"), ('{"for', "not a decision")],
)
def test_a_bad_line_is_named(made, line, cause):
    decide(made, MARY, "Mary Shelley")
    [path] = decisions.paths(made.folder)
    path.write_text(path.read_text() + line)
    with pytest.raises(LdrError, match=f"{path.name}, line 2: .*{cause}"):
        made.build()


def test_the_dataset_holds_no_address(made):
    decide(made, MARY, "Mary Shelley", "first@example.org")
    [name] = built(made)[0]["entities"][3]["entity_linking"]["evidence"]["annotators"]
    assert re.fullmatch("annotator [0-9a-f]{6}", name)
