import json

import pytest

from linkeddocred import Project
from tests.kit import doc, links, project

START = "{Ada|PER} was a writer who in her long and well documented life came to know"
LEAD = "'''Ada''' was a writer who in her long and well documented life came to know"
PAGES = {
    "UK": "#REDIRECT [[United Kingdom]]",
    "Britain": "#REDIRECT [[UK]]",
    "Loop": "#REDIRECT [[Loop]]",
    "Soho": "#REDIRECT [[London#Districts]]",
    "Mercury": "'''Mercury''' may refer to:\n{{disambiguation}}",
    "London": "'''London''' is a city.",
}


def linked(tmp_path, text, wikitext, **settings):
    pages = {"Ada": f"{LEAD} {wikitext}", **PAGES}
    return links(project(tmp_path, [doc("Ada", f"{START} {text}")], pages, **settings))[1:]


@pytest.mark.parametrize(
    ("text", "wikitext", "expected"),
    [
        ("{London|LOC} in {1840|TIME}", "[[London]] in [[1840]]", ["London", "#ignored#"]),
        ("{Co\u0302te|LOC} and {E\u0301ze|LOC}", "[[Côte]] and [[Éze]]", ["Côte", "Éze"]),
        ("{Londoners|ORG}", "[[London]]ers", ["London"]),
        ("{Britain|LOC}", "[[Britain]]", ["United_Kingdom"]),
        ("{Loop|LOC}", "[[Loop]]", ["(red-link)"]),
        ("{Mercury|LOC}", "[[Mercury]]", ["(disambiguation)"]),
        ("{Mars|LOC}", "[[Mars (disambiguation)|Mars]]", ["(disambiguation)"]),
        ("{Soho|LOC}", "[[Soho]]", ["(section)"]),
        ("{Mayfair|LOC}", "[[London#Mayfair|Mayfair]]", ["(section)"]),
        ("{Columbia|LOC}", "[[Columbia University]]", ["(low-score)"]),
        ("{Paris|LOC}", "Paris", ["(no-link)"]),
        ("{Paris|LOC}", "Paris.\n== Life ==\n[[Paris, Texas|Paris]]", ["Paris,_Texas"]),
        ("{Paris|LOC}", "Paris.\n== Life ==\n[[Paris, Texas|Paris]] [[Paris]]", ["(conflict)"]),
        ("{Paris|LOC}", "[[Paris]].\n== Life ==\n[[Paris, Texas|Paris]]", ["Paris"]),
        ("{UK|LOC}", "UK.\n== Life ==\n[[UK]] [[Britain|UK]]", ["United_Kingdom"]),
        ("{Jacen|PER|1} and {Anakin|PER|1}", "[[Jacen]] and [[Anakin]]", ["(conflict)"]),
        ("{Java|LOC} and {Java|MISC}", "[[Java]] and Java", ["Java", "(namesake)"]),
    ],
)
def test_links(tmp_path, text, wikitext, expected):
    assert linked(tmp_path, text, wikitext) == expected


def test_only_a_complete_wiki_shows_a_red_link(tmp_path):
    assert linked(tmp_path / "a", "{Paris|LOC}", "[[Paris]]") == ["Paris"]
    assert linked(tmp_path / "b", "{Paris|LOC}", "[[Paris]]", complete=True) == ["(red-link)"]


def test_the_threshold_and_literal_types_are_settings(tmp_path):
    settings = {"thresholds": {"alignment": 0.5}, "literal_types": ["PRICE"], "rules": "paper"}
    found = linked(
        tmp_path, "{Leia Organa|PER} {$5|PRICE}", "[[Princess Leia Organa]] $5", **settings
    )
    assert found == ["Princess_Leia_Organa", "#ignored#"]


def test_the_subject_is_the_first_entity_with_its_name(tmp_path):
    text = "{France|MISC} was a battleship built for the navy of {France|LOC} ."
    pages = {
        "French battleship France": "'''France''' was a battleship built for the navy of France."
    }
    documents = [doc("French battleship France", text)]
    assert links(project(tmp_path / "a", documents, pages))[0] == "French_battleship_France"
    assert links(project(tmp_path / "b", documents, pages))[1].startswith("(")
    assert links(project(tmp_path / "c", documents, pages, rules="paper")) == ["(no-link)"] * 2


def test_a_subject_named_only_in_a_template(tmp_path):
    rest = "was a civil war in Japan, fought between the shogunate and the court."
    pages = {"Boshin War": f"The {{{{unknown|Boshin War}}}} {rest}"}
    made = project(tmp_path, [doc("Boshin War", f"The {{Boshin War|MISC}} {rest}")], pages)
    assert links(made) == ["Boshin_War"]


def test_a_link_keeps_its_evidence_and_id(tmp_path):
    (ids := tmp_path / "ids.tsv").write_text("United_Kingdom\tQ145\n")
    pages = {"Ada": f"{LEAD} [[Britain]]", **PAGES}
    made = project(tmp_path, [doc("Ada", f"{START} {{Britain|LOC}}")], pages, ids=ids)
    assert made.align("Ada").as_dict()["entities"][1]["entity_linking"] == {
        "wikipedia_resource": "United_Kingdom",
        "wikidata_resource": "Q145",
        "wikipedia_not_resource": None,
        "method": "hyperlinks-alignment",
        "confidence": "A",
        "evidence": {
            "rule": "aligned-link",
            "score": 1.0,
            "anchor": "Britain",
            "target": "Britain",
            "page": "Ada",
            "revision": 1,
            "verified": False,
        },
    }


@pytest.mark.parametrize(("name", "expected"), [("Ada", "Ada"), ("Ada copy 2", "(untitled)")])
def test_a_files_name_is_not_taken_for_a_link(tmp_path, name, expected):
    text = START.replace("{Ada|PER}", "<b>Ada</b>")
    (page := tmp_path / f"{name}.html").write_text(f'<p>{text} <a href="/wiki/Rome">Rome</a></p>')
    (corpus := tmp_path / "train.json").write_text(json.dumps(doc("Ada", f"{START} {{Rome|LOC}}")))
    assert links(Project.create(tmp_path, corpus=corpus, wiki=page)) == [expected, "Rome"]
