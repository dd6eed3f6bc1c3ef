import bz2
import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linkeddocred.wiki import wikitext
from tests.wiki.pages import check_offsets


@pytest.mark.parametrize(
    ("source", "text", "links"),
    [
        ("At {{convert|1300|mi|km}}, [[Alabama]] has", "At , Alabama has", ["Alabama"]),
        ("{{nihongo|'''Ran'''|乱|Ran}} is", "Ran is", []),
        ("{{nowrap|[[A|b]] {{lang|fr|[[C]]}}}}{{snd}}''D''{{'s}}", "b C – D's", ["A", "C"]),
        ("{{small|1=a=b}} {{ill|A|de|B}} {{ill|de|C|lt=c}}", "a=b A c", ["A", "C"]),
        (
            "{{USS|Iowa|BB-61|6}}, {{HMS|Hood|51|2}}",
            "USS Iowa, Hood",
            ["USS Iowa (BB-61)", "HMS Hood (51)"],
        ),
        (
            "{{sclass|Iowa|battleship}}s",
            "Iowa-class battleships",
            ["Iowa-class battleship", "Battleship"],
        ),
        ("<nowiki>[[A]] ''b'' &amp;</nowiki> [[C]]<nowiki/>s", "[[A]] ''b'' & Cs", ["C"]),
        ("''Titanic'''s crew and '''{{x}}'''", "Titanic's crew and", []),
        ("A\n<!-- c -->\nB\r\n\r\nC\r\n==D==\r\nE", "A B\nC", []),
        ("A\n==B== <!-- c -->\nC", "A", []),
        ("==A==\nB", "", []),
        ("\ufeff:''For a, see [[A]]''\nB", "B", []),
        ("[[Image:X|a\n[http://e.org b]]]C [[File:Y|[[File:Z|[[D]]]]]]", "C", []),
        ("[[File:X|a [http://e.org b] [[C|d [e]]]]]F", "F", []),
        ("{|\n|\n{|\n|a\n|}\nb\n|}\nC<table><tr><td>d</table>", "C", []),
        ("[[:Category:A]] [[:de:B|b]] [[Caf%C3%A9]]", "Category:A b Café", ["Café"]),
        ("[[A{{b}}|c]] 1 < 2 <math>{{x</math>[http://e.org]", "c 1 < 2", []),
        ("A {{{1|b}}} {{c|{{{d}}}}} E", "A E", []),
        ("A<ref>b [[C]]", "Ab C", ["C"]),
        ("A {{b [[C]]\n==D==\nE", "A b C", ["C"]),
        ("A<!-- b", "A", []),
    ],
)
def test_lead(source, text, links):
    page = wikitext.parse("Foo", None, source)
    assert page.text == wikitext.lead_text("Foo", source) == text
    assert [link.target for link in page.links] == links
    check_offsets(page)


def test_a_name_inside_a_wrapper_is_still_bold():
    assert wikitext.parse("Ran", None, "{{nihongo|'''Ran'''|乱}} is").bold == ("Ran",)


def test_other_links_reach_into_what_is_dropped():
    source = (
        "A{{efn|[[B]]}}<ref>[[C]]<!--[[No]]--></ref>\n==H==\n<nowiki>[[No]]</nowiki>"
        "<gallery>\nX.jpg|[[D]]\n</gallery>[[File:X|[[E]]]]{{see also|{{x|[[No]]}}}}"
    )
    assert [link.target for link in wikitext.parse("A", None, source).other_links] == list("BCDE")


def test_article_links():
    source = (
        "[[a|''b'']]s [[C#d]] [[File:X|[[E]]]] [[fr:F]] <!--[[G]]--> <nowiki>[[H]]</nowiki>"
        "{{i|[[J]]}} [[K|{{l}}]]"
    )
    assert list(wikitext.article_links(source)) == [("bs", "A"), ("E", "E"), ("J", "J")]


@pytest.mark.parametrize(
    "source",
    [
        *("{{disambiguation}}", "{{ Disambig |geo}}", "{{dab}}", "{{hndis|A}}", "{{geodis}}"),
        *("__DISAMBIG__", "{{surname}}", "{{Given name|A}}", "{{Set index article}}"),
        *("{{shipindex}}", "{{Place name disambiguation}}", "{{disambig-cleanup}}"),
    ],
)
def test_disambiguation(source):
    assert wikitext.is_disambiguation(f"A may be:\n{source}")


@pytest.mark.parametrize(
    "source",
    [
        *("{{disambiguation needed|date=May}}", "{{about|A||A (disambiguation)}}", "{{dablink|A}}"),
        *("<!-- {{dab}} -->", "{{Infobox surname}}", "{{italic disambiguation}}"),
    ],
)
def test_no_disambiguation(source):
    assert not wikitext.is_disambiguation(source)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("#REDIRECT [[united_States]] {{R}}", ("United States", "")),
        ("\n#redirect:[[:A#B c|d]]", ("A", "B c")),
        ("#REDIRECT [[]]", None),
        ("Write #REDIRECT [[A]]", None),
    ],
)
def test_redirect(source, target):
    assert wikitext.redirect(source) == target


MARKUP = [
    *("{{", "}}", "[[", "]]", "[", "]", "|", "{|", "|}", "<ref>", "</ref>", "<!--", "-->", "<"),
    *("<nowiki>", "</nowiki>", "<ref ", "<div>", "<b>", "''", "'''", "\n", "\n=", "==", "*", ":"),
    *("{{nowrap|", "[[File:", "[[a|", "[http://a ", "&", "amp;", "&#1;", "&#10;", "%01", "#"),
    *("a", " ", "\xa0", "\u200b", "\x01", "ß", "__", "{{a "),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(MARKUP), max_size=30).map("".join))
def test_any_markup_gives_a_sound_page(source):
    page = wikitext.parse("Foo", None, source)
    check_offsets(page)
    check_offsets(wikitext.parse("Foo", None, source, whole=True))
    assert page.text == wikitext.lead_text("Foo", source)


@pytest.mark.parametrize("opening", ["{{", "{{nowrap|a", "[[", "[[File:a|", "<ref>", "<!--"])
def test_unclosed_and_deep_markup(opening):
    for closing in ("", "}}", "]]"):
        page = wikitext.parse("Foo", None, f"[[A]] {opening * 5000}{closing * 5000}")
        assert page.links[0].target == "A"


def test_real_leads_are_clean(data):
    with bz2.open(data / "pairs" / "background.xml.bz2", "rt", encoding="utf-8") as background:
        dump = (data / "pairs" / "wiki.xml").read_text(encoding="utf-8") + background.read(10**7)
    sources = [html.unescape(text) for text in re.findall(r"<text[^>]*>([^<]*)</text>", dump)]
    assert len(sources) > 200
    for source in sources:
        page = wikitext.parse("Foo", None, source)
        check_offsets(page)
        assert page.text == wikitext.lead_text("Foo", source)
        assert not re.search(r"\[\[|\{\{|\}\}|''|<[a-z/!]|&\w+;|==", page.text)
