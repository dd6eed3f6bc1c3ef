import pytest

from linkeddocred.decision import Choice
from tests.kit import about, decide, doc, project

PATTERN = (
    "is a village in the district of Gmina Nowa , in eastern Poland . It lies approximately nine"
    " kilometres north of the county seat and has a church , a school and a mill ."
)
VILLAGE = f"{{Wola|LOC}} {PATTERN}"
OWN, SISTER = f"'''Wola''' {PATTERN}", f"'''Zalesie''' {PATTERN}"
PLAYER = "is a footballer who plays as a midfielder for a club in the second division ."


def source(tmp_path, title, text, pages):
    found = project(tmp_path, [doc(title, text)], pages).align(0).as_dict()["source"]
    return found and found["title"]


@pytest.mark.parametrize(
    ("title", "pages", "expected"),
    [
        ("Wola", {"Wola": OWN, "Zalesie": SISTER}, "Wola"),
        ("Wola", {"Zalesie": SISTER}, None),
        ("", {"Zalesie": SISTER}, None),
        ("Document 7", {"Wola": OWN, "Zalesie": SISTER}, "Wola"),
        ("Wola &amp; co", {"Wola & co": OWN}, "Wola & co"),
        ("Wola", {"Wola": "#REDIRECT [[Wola, Poland]]", "Wola, Poland": OWN}, "Wola, Poland"),
        ("Wola", {"Wola": "#REDIRECT [[Zalesie]]", "Zalesie": SISTER}, None),
        ("Wola", {"Wola": "{{disambiguation}}", "Wola (village)": OWN}, "Wola (village)"),
        ("Wola", {"Wola": "'''Wola''' is a band.", "Wola (village)": OWN}, "Wola (village)"),
        ("Wola", {"Wola": "'''Wola''' is a band."}, None),
        ("", {"Wola (north)": OWN, "Wola (south)": OWN}, None),
        ("Wola", {"Wola": f"{OWN} " + "Much has been added since. " * 40}, "Wola"),
    ],
)
def test_article(tmp_path, title, pages, expected):
    assert source(tmp_path, title, VILLAGE, pages) == expected


def test_a_namesake_of_another_year_is_refused(tmp_path):
    text = f"{{Jan Nowak|PER}} ( born {{1980|TIME}} ) {PLAYER}"
    pages = {"Jan Nowak (footballer)": f"'''Jan Nowak''' (born 1995) {PLAYER}"}
    assert source(tmp_path, "", text, pages) is None


def test_a_rewritten_lead_is_known_by_its_title_and_names(tmp_path):
    text = "{Wola|LOC} lies on the {Bug|LOC} near {Lublin|LOC} in {Poland|LOC} ."
    pages = {"Wola": "Poland's Lublin region has, beside the river Bug, a place called Wola."}
    assert source(tmp_path, "Wola", text, pages) == "Wola"


def test_a_document_longer_than_the_lead_takes_links_from_the_body(tmp_path):
    text = f"{VILLAGE}\n" + "It grew quickly in those years . " * 6 + "Then came {Napoleon|PER} ."
    body = "It grew quickly in those years. " * 6 + "Then came [[Napoleon I|Napoleon]]."
    made = project(tmp_path, [doc("Wola", text)], {"Wola": f"{OWN}\n== History ==\n{body}"})
    assert made.align(0).linked.outcomes[1].linking.method == "hyperlinks-alignment"


@pytest.mark.parametrize(("answer", "expected"), [("Zalesie", "Zalesie"), (Choice.ABSENT, None)])
def test_a_person_outranks_the_match(tmp_path, answer, expected):
    made = project(tmp_path, [document := doc("Wola", VILLAGE)], {"Wola": OWN, "Zalesie": SISTER})
    decide(made, about(document), answer)
    found = made.align(0).as_dict()["source"]
    assert (found and found["title"]) == expected


PASSAGE = (
    "In 1812 the army of {Napoleon|PER} crossed the {Bug|LOC} here on a bridge of boats ,"
    " and burned the mill as it went east ."
)


@pytest.mark.parametrize(
    ("title", "place", "expected"),
    [
        ("", ".", "Wola"),
        ("Wola", "\n== History ==\n", "Wola"),
        ("Zalesie", "\n== History ==\n", None),
    ],
)
def test_a_passage_from_further_on(tmp_path, title, place, expected):
    passage = "In 1812 the army of [[Napoleon]] crossed the Bug here on a bridge of boats, and"
    passage += " burned the mill as it went east."
    pages = {"Wola": f"{OWN}{place}{passage}", "Zalesie": SISTER}
    assert source(tmp_path, title, PASSAGE, pages) == expected


def test_a_passage_with_another_name_is_a_look_alike(tmp_path):
    passage = "In 1812 the army of Napoleon crossed the San here on a bridge of boats, and"
    pages = {"Wola": f"{OWN} {passage} burned the mill as it went east."}
    assert source(tmp_path, "", PASSAGE, pages) is None
