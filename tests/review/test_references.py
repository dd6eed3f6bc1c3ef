import pytest

from linkeddocred.decision import Answer, Choice
from linkeddocred.review import references
from tests.kit import about, decide, doc, links, project

SITE = "https://en.wikipedia.org/wiki/"


@pytest.mark.parametrize(
    "typed",
    [
        "Padmé Amidala",
        " padmé_Amidala\n",
        "[[Padmé Amidala]]",
        "Padm%C3%A9_Amidala",
        "https://en.wikipedia.org/wiki/Padm%C3%A9_Amidala",
        "https://en.m.wikipedia.org/wiki/Padmé_Amidala#Life",
        "en.wikipedia.org/wiki/Padmé_Amidala?wprov=sfla1",
        "https://en.wikipedia.org/w/index.php?title=Padm%C3%A9_Amidala&oldid=2",
        "https://en.wikipedia.org/w/index.php?oldid=2",
        "Q51789",
        "https://www.wikidata.org/wiki/Q51789",
        "http://www.wikidata.org/entity/Q51789",
        "Queen Amidala",
    ],
)
def test_every_way_of_naming_a_page_leads_to_it(tmp_path, typed):
    (ids := tmp_path / "ids.tsv").write_text("Padmé Amidala\tQ51789\n", "utf-8")
    pages = {"Queen Amidala": "#REDIRECT [[Padmé Amidala]]", "Padmé Amidala": "A queen."}
    made = project(tmp_path, [document := doc("Naboo", "{Padmé|PER} ruled")], pages, ids=ids)
    decide(made, about(document, 0), Answer(Choice.PAGE, references.parse(typed, SITE)))
    assert links(made) == ["Padmé_Amidala"]


@pytest.mark.parametrize(
    "title", ["AC/DC", "C++", "100% Love", "Amazon.com", "What If?", "CSI: NY"]
)
def test_titles_and_their_addresses(title):
    assert references.parse(title, SITE) == title
    assert references.parse(references.address(SITE, title), SITE) == title


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "no page"),
        ("a|b", "cannot be a title"),
        ("https://fr.wikipedia.org/wiki/Paris", "not on en.wikipedia.org"),
        ("https://en.wikipedia.org/", "not the address of an article"),
        ("https://en.wikipedia.org/wiki/Category:Paris", "not an article"),
        ("https://en.wikipedia.org/w/index.php?title=Special:Search&search=x", "not an article"),
        ("http://[", "not a valid address"),
    ],
)
def test_what_names_no_page(typed, cause):
    with pytest.raises(references.Unreadable, match=cause):
        references.parse(typed, SITE)


def test_an_unknown_id_is_reported_and_stays_open(tmp_path):
    made = project(tmp_path, [document := doc("Naboo", "{Padmé|PER} ruled")], {"A": "A."})
    decide(made, about(document, 0), references.parse("Q1", SITE))
    assert links(made) == ["(unusable)"]
    assert "Q1" in made.build().unused_decisions[0].why
