"""The rules beyond the thesis's, and the wrong links that simple rules make."""

import pytest

from linkeddocred.decision import Choice, Kind, Question
from tests.kit import about, decide, doc, links, project
from tests.linking.test_rules import LEAD, START

BODY = ".\n== Life ==\n"


def elsewhere(**uses):
    """Pages that link as given, each link from that many pages."""
    links = [link for link, count in uses.values() for _ in range(count)]
    return {f"Page {number}": f"It is about {link}." for number, link in enumerate(links)}


OTHERS = elsewhere(
    a=("[[France]]", 12),
    b=("[[France national football team|France]]", 6),
    c=("[[Paris]]", 20),
    d=("[[Paris, Texas|Paris]]", 2),
    e=("[[Georgia (country)|Georgia]]", 12),
    f=("[[Georgia (U.S. state)|Georgia]]", 10),
    g=("[[United States Congress|Congress]]", 12),
    h=("[[Michael Jackson]]", 12),
    i=("[[BBC One|BBC1]]", 2),
    j=("[[Christianity]]", 9),
    k=("[[Ancient Rome|Roman]]", 3),
    m=("[[Heidelberg]]", 6),
)


def made(tmp_path, text, wikitext, **settings):
    pages = {"Ada": f"{LEAD} {wikitext}", "UK": "#REDIRECT [[United Kingdom]]", **OTHERS}
    return project(tmp_path, [doc("Ada", f"{START} {text}")], pages, **settings)


def last(project):
    entity = project.align(0).as_dict()["entities"][-1]
    linking = entity["entity_linking"]
    if entity["open_reason"]:
        return entity["open_reason"]
    return linking["wikipedia_resource"], linking["evidence"]["rule"]


LINKED = [
    ("{Laval|LOC} , Mayenne", "[[Laval, Mayenne]]", "Laval,_Mayenne", "partial-link"),
    ("Princess {Leia Organa|PER}", "[[Leia|Princess Leia Organa]]", "Leia", "partial-link"),
    ("{Admiral Tom Hill|PER}", "Admiral [[Tom Hill]]", "Tom_Hill", "partial-link"),
    ("{Lille , France|LOC}", "[[Lille]], [[France]]", "Lille", "partial-link"),
    ("{Royal Road|LOC}", "[[Persian Royal Road]]", "Persian_Royal_Road", "partial-link"),
    (
        "{Empire in Haiti|ORG}",
        "[[Empire of Haiti|Empire]] in Haiti",
        "Empire_of_Haiti",
        "partial-link",
    ),
    ("{Red Sea|LOC}", f"Red Sea{BODY}[[Red Sea (state)]]", "Red_Sea_(state)", "linked-title"),
    ("{Ely|LOC}", f"Ely{BODY}[[Ely, New South Wales]]", "Ely,_New_South_Wales", "linked-title"),
    ("Tom Hill , and {Hill|PER}", "[[Tom Hill]], and Hill", "Tom_Hill", "surname"),
    ("{the Alps|LOC}", f"the Alps{BODY}[[Alps]]", "Alps", "leading-the"),
    ("{Haiti|LOC}", f"Haiti{BODY}[[Haiti|Haitian]]", "Haiti", "linked-title"),
    ("{UK|LOC}", f"UK{BODY}[[United Kingdom]]", "United_Kingdom", "linked-title"),
    ("{Tom Hill|PER}", f"Tom Hill{BODY}[[Tom G. Hill]]", "Tom_G._Hill", "fuller-name"),
    ("{Syrian|LOC} art", f"Syrian art{BODY}[[Syria]]", "Syria", "demonym"),
    ("{Tom Hill|PER} , and {Hill|PER}", "[[Tom Hill]], and Hill", "Tom_Hill", "surname"),
    ("{Free Press|ORG} , or {FP|ORG}", "[[Free Press]], or FP", "Free_Press", "acronym"),
    ("{France|LOC}", "France", "France", "editors-agree"),
    ("{Paris|LOC}", "Paris", "Paris", "editors-agree"),
    ("{BBC1|ORG}", f"BBC1{BODY}[[BBC One]]", "BBC_One", "linked-sense"),
]


@pytest.mark.parametrize(("text", "wikitext", "page", "rule"), LINKED)
def test_a_rule_links_and_can_be_switched_off(tmp_path, text, wikitext, page, rule):
    assert last(made(tmp_path / "on", text, wikitext)) == (page, rule)
    assert last(made(tmp_path / "off", text, wikitext, rules_off=[rule])) != (page, rule)
    assert isinstance(last(made(tmp_path / "paper", text, wikitext, rules="paper")), str)


@pytest.mark.parametrize(
    ("text", "wikitext", "reason"),
    [
        ("{German|LOC} art", "[[German language|German]] art", "other-topic"),
        ("{Sunnyside|LOC}", f"Sunnyside{BODY}[[Sunnyside station|Sunnyside]]", "other-topic"),
        ("{Ben|PER}", "[[List of characters|Ben]]", "other-topic"),
        ("{Oxford|ORG|1} , or {Oxford Union|ORG|1}", "[[Oxford]], or Oxford Union", "short-name"),
        ("{Dom|PER|1} {Afonso|PER|1}", "[[Dom (title)|Dom]] Afonso", "short-name"),
        ("{Leary|PER}", f"Leary{BODY}[[Leary, Georgia|Leary]]", "other-sense"),
        ("{Christianity|ORG}", f"Christianity{BODY}[[Early Church|Christianity]]", "unusual"),
        ("Laval , {Mayenne|LOC}", "[[Laval, Mayenne]]", "low-score"),
        ("Upstate {New York|LOC}", "[[Upstate New York]]", "low-score"),
        ("{Smith , Elder and Co|ORG}", "[[Smith]], Elder and Co", "low-score"),
        ("{Second Empire of Haiti|ORG}", "Second [[Empire of Haiti|Empire]] of Haiti", "low-score"),
        ("{Ely , Province of Salamanca|LOC}", "Ely, [[Province of Salamanca]]", "short-name"),
        ("{Chicago|LOC}", f"Chicago{BODY}[[Chicago, Burlington and Quincy Railroad]]", "no-link"),
        ("{Troy|LOC}", f"Troy{BODY}[[Troy (film)]]", "no-link"),
        ("{Hill|PER}", f"Hill{BODY}[[Tom Hill]]", "no-link"),
        ("Al Hill , Bo Hill , {Hill|PER}", "[[Al Hill]], [[Bo Hill]], Hill", "no-link"),
        ("{Fort Hill|LOC} , {Hill|PER}", "[[Fort Hill]], Hill", "no-link"),
        ("{Nobel|PER} Prize", "[[Nobel Prize]]", "low-score"),
        ("{Al Hill|PER} , {Bo Hill|PER} , {Hill|PER}", "[[Al Hill]], Bo Hill, Hill", "no-link"),
        ("{Roman|LOC} art", f"Roman art{BODY}[[Rome]]", "no-link"),
        ("{Georgia|LOC}", "Georgia", "no-link"),
        ("{Heidelberg|LOC}", "Heidelberg", "no-link"),
        ("{France|ORG}", "France", "no-link"),
        ("{Michael Jackson|PER}", "Michael Jackson", "no-link"),
        ("Texas and {Paris|LOC}", "Texas and Paris", "other-sense"),
        ('" {Paris|MISC} "', '"Paris"', "other-sense"),
        ("{Congress|ORG}", "Congress", "no-link"),
    ],
)
def test_what_stays_open(tmp_path, text, wikitext, reason):
    assert last(made(tmp_path, text, wikitext)) == reason


@pytest.mark.parametrize(
    ("text", "wikitext", "expected", "in_the_paper"),
    [
        (
            "{Chase Manhattan|ORG|1} or {Chase|ORG|1}",
            "[[Chase Manhattan]] or [[Chase (bank)|Chase]]",
            "Chase_Manhattan",
            "(conflict)",
        ),
        (
            "{Oxford|ORG|1} or {Oxford Union|ORG|1}",
            f"[[Oxford]] or Oxford Union{BODY}[[University of Oxford|Oxford]]",
            "(short-name)",
            "Oxford",
        ),
        (
            "{Ely , Province of Salamanca|LOC}",
            "[[Ely]], [[Province of Salamanca]]",
            "Ely",
            "Province_of_Salamanca",
        ),
        ("{Bach|PER}", f"Bach{BODY}[[Bach]] [[Carl Bach|Bach]]", "Carl_Bach", "(conflict)"),
        ("{Bach|PER}", f"[[Bach]]{BODY}[[Carl Bach|Bach]]", "Bach", "Bach"),
        ("{Rome|LOC}", f"Rome{BODY}[[Rome]] [[Ancient Rome|Rome]]", "(conflict)", "(conflict)"),
        ("{Red Sox|ORG}", f"Red Sox{BODY}[[Red Sox]] [[1918|Red Sox]]", "Red_Sox", "(conflict)"),
        (
            "{New York|LOC}",
            f"New York{BODY}[[New York]] [[New York City|New York]]",
            "(conflict)",
            "(conflict)",
        ),
        ("{Wye|LOC}", f"[[Wye river|Wye]]{BODY}[[Wye River]]", "Wye_river", "Wye_river"),
    ],
)
def test_links_that_only_seem_to_disagree(tmp_path, text, wikitext, expected, in_the_paper):
    assert links(made(tmp_path / "all", text, wikitext))[-1] == expected
    assert links(made(tmp_path / "paper", text, wikitext, rules="paper"))[-1] == in_the_paper


@pytest.mark.parametrize(
    ("title", "opening", "body", "expected"),
    [
        ("Ada Byron", "She", "", "Ada_Byron"),
        ("Ada Byron", "She", "[[Lord Byron]]", "(no-link)"),
        ("Bedtime for Byron", "{Bedtime for Byron|MISC}", "", "(no-link)"),
    ],
)
def test_the_subjects_surname(tmp_path, title, opening, body, expected):
    rest = "was for a long time known to all of the people who had read about"
    pages = {title: f"'''{title}''' {rest} Byron{BODY}{body}"}
    document = doc(title, f"{opening} {rest} {{Byron|PER}}")
    assert links(project(tmp_path, [document], pages))[-1] == expected


def test_the_subjects_other_names(tmp_path):
    rest = "is a city on the coast that has long been known for its trade"
    text = f"{{Mumbai|LOC}} , or {{Bombay|LOC}} , {rest} .\nIt has {{Colaba|LOC}} ."
    pages = {"Mumbai": f"'''Mumbai''', or '''Bombay''', {rest}. It has '''Colaba'''."}
    assert links(project(tmp_path, [doc("Mumbai", text)], pages)) == ["Mumbai"] * 2 + ["(no-link)"]


def test_a_borrowed_link_goes_when_a_person_changes_its_source(tmp_path):
    text = "{Tom Hill|PER} , and {Hill|PER}"
    project = made(tmp_path, text, "[[Tom Hill]], and Hill")
    decide(project, about(doc("Ada", f"{START} {text}"), 1), "Tom Hill (poet)")
    assert last(project) == "no-link"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("Paris (city)", ("Paris_(city)", "name-decision")), (Choice.AMBIGUOUS, "no-link")],
)
def test_a_person_outranks_other_pages(tmp_path, answer, expected):
    project = made(tmp_path, "{Paris|LOC}", "Paris")
    decide(project, Question(Kind.NAME, name="Paris", type="LOC"), answer)
    assert last(project) == expected


def test_other_pages_evidence_says_how_many_agree(tmp_path):
    linking = made(tmp_path, "{Paris|LOC}", "Paris").align(0).linked.outcomes[1].linking
    assert (linking.method, linking.confidence) == ("common-knowledge", "B")
    assert (linking.evidence["pages"], linking.evidence["score"]) == (20, 0.9091)


def test_status_estimates_what_is_left(tmp_path):
    documents = [doc("Ada", f"{START} {{Red Hill|LOC}} and {{Wye {n}|LOC}}") for n in "abc"]
    work = project(tmp_path, documents, {"Ada": LEAD}).build().work
    assert (work.articles, work.names, work.entities, work.is_measured) == (0, 1, 3, False)
    assert work.hours == pytest.approx(4 * 20 / 3600)


def test_a_name_inside_a_descriptive_mention_is_still_looked_up(tmp_path):
    document = doc("Ada", f"{START} {{Red Hill|LOC|1}} , {{old Red Hill village|LOC|1}}")
    document["vertexSet"][1][1]["desc"] = True
    assert last(project(tmp_path, [document], {"Ada": f"{LEAD} Red Hill"})) == "no-link"
