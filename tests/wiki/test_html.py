import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkeddocred.errors import LdrError
from linkeddocred.page import Status
from linkeddocred.wiki import html
from tests.wiki.pages import check_offsets, desktop, parsoid

HOST = "https://en.wikipedia.org"


@pytest.mark.parametrize(
    ("attributes", "target", "status"),
    [
        (f'href="{HOST}/wiki/AC/DC"', "AC/DC", Status.UNKNOWN),
        ('href="//en.wikipedia.org/wiki/Who%3F"', "Who?", Status.UNKNOWN),
        ('href="/index.php/Caf%C3%A9"', "Café", Status.UNKNOWN),
        ('href="CSI:_Miami" title="CSI: Miami"', "CSI: Miami", Status.UNKNOWN),
        ('href="/wiki/A" class="mw-disambig"', "A", Status.DISAMBIGUATION),
        (f'href="{HOST}/w/index.php?title=A%2B&amp;redlink=1" class="new"', "A+", Status.MISSING),
        ('href="./A+?action=edit&amp;redlink=1" rel="mw:WikiLink"', "A+", Status.MISSING),
        ('class="mw-selflink selflink"', "Foo", Status.UNKNOWN),
        (f'href="{HOST}/wiki/Foo#Life"', None, None),
        ('href="https://de.wikipedia.org/wiki/A" rel="mw:WikiLink/Interwiki"', None, None),
        ('href="https://example.org/A" title="A"', None, None),
    ],
)
def test_addresses(attributes, target, status):
    page = html.read(desktop(f"<p>A <a {attributes}>link</a></p>")).page
    assert page.text == "A link"
    assert [(link.target, link.status) for link in page.links] == [(target, status)] * bool(target)


def test_what_a_page_says_of_itself():
    settings = '"wgRedirectedFrom":"F\\u00f6_o","wgWikibaseItemId":"Q1",'
    saved = html.read(desktop('<table id="disambigbox"><tr><td>Notice</td></tr></table>', settings))
    assert (saved.redirected_from, saved.wikidata, saved.disambiguation) == (("Fö o",), "Q1", True)
    assert saved.redirect is None


def test_text_is_not_metadata():
    saved = html.read(desktop('<p>"wgWikibaseItemId":"Q1" id="disambigbox"</p>'))
    assert (saved.wikidata, saved.disambiguation) == (None, False)


def test_redirect_page():
    saved = html.read(parsoid('<link rel="mw:PageProp/redirect" href="./A_b#C"/>'))
    assert saved.redirect == ("A b", "C")


def test_bom_windows_line_ends_and_split_accents():
    clean = desktop("<p>A\nB</p>\n<p>é</p>")
    assert html.read(desktop("<p>A\nB</p>\n<p>e\u0301</p>")) == html.read(clean)
    assert html.read(b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n")) == html.read(clean)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a MediaWiki page"),
        (b"notes.txt", "not a MediaWiki page"),
        (b'<title>Blog</title><body><a href="/wiki/A">A</a>', "not a MediaWiki page"),
        (b"\xff\xfe<\x00", "not UTF-8"),
        (b'<p><a href="/wiki/A">A</a></p>', "does not give its title"),
        (desktop("<p>No such page</p>", '"wgArticleId":0,'), "shows no article"),
        (desktop("<div>" * 250), "nested more than 200"),
    ],
    ids=range(7),
)
def test_refusals(content, cause):
    with pytest.raises(LdrError, match=cause):
        html.read(content)


MARKUP = [
    *("<p>", "</p>", "<b>", "</b>", "<table>", "<td>", "</table>", "<h2>", "</h2>", "<dd>", "<i>"),
    *('<a href="/wiki/A">', "</a>", '<div class="navbox">', "</div>", "<span>", "</span>", "<br>"),
    *("<!--", "-->", "</body>", "a", " ", "\n", "&#1;", "\x01", "&nbsp;", "\u200b"),
]


@given(st.lists(st.sampled_from(MARKUP), max_size=30).map("".join), st.booleans())
def test_any_markup_gives_a_sound_page(content, whole):
    check_offsets(html.read(desktop(content), whole=whole).page)


@pytest.mark.parametrize(
    ("name", "title", "revision", "wikidata", "start"),
    [
        ("HTML.desktop-2025", "HTML", 1314044013, "Q8811", "Hypertext Markup Language (HTML) is"),
        ("Douglas_Adams.parsoid", "Douglas Adams", 793736590, None, "Douglas Noel Adams (11"),
        ("Luke_Skywalker.2020-lead", "Fallback", None, None, "Luke Skywalker is a fictional"),
        ("docred/Destroyer_escort", "Fallback", None, None, "Destroyer escort"),
        ("docred/Foot_in_Mouth_Award", "Foot in Mouth Award", 550660373, None, "The Foot in"),
        ("docred/Hutchinson_Commons", "Hutchinson Commons", 819261507, "Q5950673", "Hutchinson"),
    ],
)
def test_real_layouts(data, name, title, revision, wikidata, start):
    saved = html.read((data / "pages" / f"{name}.html").read_bytes(), fallback_title="fallback")
    assert (saved.page.title, saved.page.revision, saved.wikidata) == (title, revision, wikidata)
    assert saved.page.text.startswith(start)
    check_offsets(saved.page)


def test_a_browsers_copy_reads_the_same(data):
    served = (data / "pages" / "docred" / "Android_Ice_Cream_Sandwich.html").read_text("utf-8")
    copy = served.replace('href="/w', f'href="{HOST}/w').replace(
        'href="#', f'href="{HOST}/wiki/Android_Ice_Cream_Sandwich#'
    )
    assert html.read(copy.encode()) == html.read(served.encode())


@pytest.mark.parametrize("name", ["desktop-2017", "parsoid"])
def test_real_leads_are_clean(data, name):
    with gzip.open(data / "pages" / f"{name}.jsonl.gz") as lines:
        records = [json.loads(line) for line in lines]
    for record in records:
        saved = html.read(record["html"].encode())
        assert (saved.page.title, saved.page.revision) == (record["title"], record["revid"])
        assert saved.wikidata == record.get("qid")
        assert not re.search(r"\[\d+\]|\[edit\]|mw-parser|Coordinates:|</", saved.page.text)
        check_offsets(saved.page)
