"""Names whose form or neighbours let fewer pages speak for them, and those that must stay open."""

import re

import pytest

from tests.kit import built, doc, links, project
from tests.linking.test_more_rules import BODY, elsewhere, last
from tests.linking.test_rules import LEAD, START

USES = {
    "[[Germany|German]]": 6,
    "[[Nazi Germany|German]]": 3,
    "[[Cinema of Germany|German]]": 2,
    "[[German language|German]]": 5,
    "[[Netherlands|Dutch]]": 3,
    "[[Dutch people|Dutch]]": 1,
    "[[India|Indian]]": 5,
    "[[Native Americans|Indian]]": 2,
    "[[Georgia (country)|Georgian]]": 5,
    "[[Georgia (U.S. state)|Georgian]]": 2,
    "[[Georgian people|Georgian]]": 1,
    "[[Cuba|Cuban]]": 2,
    "[[Slovaks|Slovak]]": 3,
    "[[Slovak language|Slovak]]": 1,
    "[[Latin]]": 4,
    "[[Latin language|Latin]]": 3,
    "[[United Kingdom|UK]]": 4,
    "[[UK Singles Chart|UK]]": 3,
    "[[UK]]": 5,
    "[[American Broadcasting Company|ABC]]": 5,
    "[[Australian Broadcasting Corporation|ABC]]": 2,
    "[[Personal Computer|PC]]": 2,
    "[[Portland, Oregon]]": 1,
    "[[Portland, Maine|Portland]]": 1,
    "[[Miami|Miami, Florida]]": 1,
    "[[Victoria, Australia]]": 1,
    "[[Victoria (Australia)|Victoria]]": 1,
    "[[Havana, Cuba]]": 1,
    "[[Havana]]": 1,
    "[[Ghent]]": 3,
    "[[Troyes]]": 2,
    "[[Table Mountain]]": 1,
    "[[United Arab Republic]]": 1,
    "[[Royal Court Theatre]]": 1,
    "[[Royal Court Theatre, Liverpool|Royal Court Theatre]]": 1,
    "[[Great Eastern Highway (album)|Great Eastern Highway]]": 1,
    "[[John Paul Jones]]": 3,
    "[[Vikings]]": 6,
    "[[Viking]]s": 5,
    "[[United States]]": 2,
    "[[Ireland]]": 10,
    "[[Republic of Ireland|Ireland]]": 5,
    "[[Ireland|Republic of Ireland]]": 1,
}
OTHERS = elsewhere(**{link: (link, count) for link, count in USES.items()})


def made(tmp_path, text, body="", **settings):
    """The article has the document's words, and links only in its body."""
    plain = re.sub(r"\{([^|]*)[^}]*\}", r"\1", text)
    pages = {"Ada": f"{LEAD} {plain}{BODY}{body}", **OTHERS}
    return project(tmp_path, [doc("Ada", f"{START} {text}")], pages, **settings)


def first(project):
    return links(project)[1]


LINKED = [
    ("a {German|LOC} poet", "Germany", "nationality"),
    ("a {Dutch|LOC} poet", "Netherlands", "nationality"),
    ("works in {German|MISC} .", "German_language", "language"),
    ("a {German|MISC} - language film", "German_language", "language"),
    ("the {UK|LOC}", "United_Kingdom", "initials"),
    ("{Portland|LOC} , {Oregon|LOC}", "Portland,_Oregon", "town-in-region"),
    ("{Miami|LOC} , {Florida|LOC} , {America|LOC}", "Miami", "town-in-region"),
    ("{Victoria|LOC} , {Australia|LOC}", "Victoria_(Australia)", "town-in-region"),
    ("the {United Arab Republic|ORG}", "United_Arab_Republic", "sole-title"),
    ("the {Vikings|ORG}", "Vikings", "editors-agree"),
]


@pytest.mark.parametrize(("text", "page", "rule"), LINKED)
def test_a_rule_links_and_obeys_the_settings(tmp_path, text, page, rule):
    linking = made(tmp_path / "on", text).align(0).linked.outcomes[1].linking
    assert (linking.wikipedia_resource, linking.evidence["rule"]) == (page, rule)
    assert (linking.method, linking.confidence) == ("common-knowledge", "B")
    assert linking.evidence["pages"] > 0
    assert first(made(tmp_path / "off", text, rules_off=[rule])) == "(no-link)"
    assert first(made(tmp_path / "strict", text, thresholds={"agreement_pages": 12})) == "(no-link)"


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("a {German|LOC} poet", "[[Nazi Germany]]"),
        ("a {German|LOC} poet and Nazi", ""),
        ("a {German|LOC} - American poet", ""),
        ("works in {German|LOC} .", ""),
        ("an {Indian|LOC} poet", ""),
        ("a {Georgian|LOC} poet", ""),
        ("a {Cuban|LOC} poet", ""),
        ("a {Slovak|LOC} poet", ""),
        ("a {German|MISC} poet", ""),
        ("works in {German|MISC} towns", ""),
        ("works in {German|MISC|1} . A {German|MISC|1} poet", ""),
        ("works in {Slovak|MISC} .", ""),
        ("works in {Latin|MISC} .", ""),
        ("{ABC|ORG}", ""),
        ("a {PC|MISC}", ""),
        ('" {UK|MISC} "', ""),
        ("{UK|ORG}", "[[University of Kentucky]]"),
        ("{UK|ORG} , the {University of Kentucky|ORG}", ""),
        ("{Portland|LOC} , {Dorset|LOC}", ""),
        ("{Portland|LOC} , {Oregon|LOC} and {Idaho|LOC}", ""),
        ("{Portland|ORG} , {Oregon|LOC}", ""),
        ("{Portland|LOC|1} , {Oregon|LOC|2} has {Portland Zoo|LOC|1}", ""),
        ("{Havana|LOC} , {Cuba|LOC}", ""),
        ("{Ghent|LOC}", ""),
        ("{Ghent|LOC}", "[[Drongen, Ghent]] [[Ghent (ship)]]"),
        ("{Ghent|ORG}", "[[Drongen, Ghent]]"),
        ("{Troyes|LOC}", "[[Saint-Urbain, Troyes]]"),
        ("{Table Mountain|LOC}", ""),
        ("the {Royal Court Theatre|LOC}", ""),
        ("the {Great Eastern Highway|LOC}", ""),
        ("{John Paul Jones|PER}", ""),
        ('" {United Arab Republic|MISC} "', ""),
    ],
)
def test_what_stays_open(tmp_path, text, body):
    assert first(made(tmp_path, text, body)) == "(no-link)"


def test_a_short_name_that_is_the_region_of_a_link(tmp_path):
    assert last(made(tmp_path, "{Ghent|LOC}", "[[Drongen, Ghent]]")) == ("Ghent", "sole-title")


@pytest.mark.parametrize(
    ("name", "expected"),
    [("the United States", ("United_States", "editors-agree")), ("United States", "namesake")],
)
def test_an_article_alone_makes_no_namesake(tmp_path, name, expected):
    assert last(made(tmp_path, f"{{United States|LOC}} and {{{name}|LOC}}")) == expected


def test_a_documents_links_do_not_depend_on_its_neighbours(tmp_path):
    documents = [
        doc("Ada", f"{START} {{{name}|LOC}}") for name in ("Ireland", "Republic of Ireland")
    ]
    both = project(tmp_path, documents, {"Ada": LEAD, **OTHERS})
    assert built(both)[0]["entities"][1]["entity_linking"]["wikipedia_resource"] is None
