"""One suite for both parsers: the same article gives the same page."""

import pytest
from rapidfuzz import fuzz

from linkeddocred.wiki import html, wikitext
from tests.wiki.pages import check_offsets, desktop, parsoid


def a(target, anchor=None):
    return f'<a href="/wiki/{target}" title="x">{anchor or target}</a>'


# Wikitext, its rendering, the lead, its links, and the targets of the other links.
CASES = {
    "labels and trails": (
        "[[London]]ers like [[tea_party#History|''tea'' parties]].",
        f"<p>{a('London', 'Londoners')} like {a('Tea_party#History', '<i>tea</i> parties')}.</p>",
        "Londoners like tea parties.",
        [("Londoners", "London", ""), ("tea parties", "Tea party", "History")],
        [],
    ),
    "files and languages": (
        "Foo [[File:X.jpg|135px|a [[cat]]]] bar [[fr:Foo]][[Category:Foo]]",
        f"<p>Foo {a('File:X.jpg', '<img>')} bar</p><figure>a {a('Cat', 'cat')}</figure>",
        "Foo bar",
        [],
        ["Cat"],
    ),
    "a colon is not a namespace": (
        "[[CSI: Miami]], [[Help:IPA|key]], [[wikt:cat|cat]]",
        f"<p>{a('CSI:_Miami', 'CSI: Miami')}, {a('Help:IPA', 'key')}, "
        '<a class="extiw" href="https://en.wiktionary.org/wiki/cat">cat</a></p>',
        "CSI: Miami, key, cat",
        [("CSI: Miami", "CSI: Miami", "")],
        [],
    ),
    "whitespace and entities": (
        "😀&nbsp; A\nB[[AT&amp;T| AT&amp;T ]] C<br>D\n\n\n[[C++]]&shy;",
        f"<p>😀&#160; A\nB{a('AT%26T', ' AT&amp;T ')} C<br>D</p>\n<p>{a('C++')}&shy;</p>",
        "😀 A B AT&T C D\nC++",
        [("AT&T", "AT&T", ""), ("C++", "C++", "")],
        [],
    ),
    "hatnotes": (
        "{{About|x|{{nowrap|[[X]]}}}}\n:''For y, see [[Y]].''\nText\n==A==\n{{Main|[[Z]]}}",
        f'<div class="hatnote">{a("X")}</div><dl><dd><i>For y, see {a("Y")}.</i></dd></dl>'
        f'<p>Text</p><h2>A</h2><div class="hatnote">{a("Z")}</div>',
        "Text",
        [],
        [],
    ),
    "italics that are and are not hatnotes": (
        "''For y, see [[Y]]''.\n\n''See You'' is a song:\n:''La la''",
        f"<p><i>For y, see {a('Y')}</i>.</p><p><i>See You</i> is a song:</p>"
        "<dl><dd><i>La la</i></dd></dl>",
        "See You is a song:\nLa la",
        [],
        [],
    ),
    "infobox, table and body": (
        "{{Infobox|a=[[A]]\n==No==\n}}\n{|\n|[[B]]\n|}\n[[C]]\n== H ==\n[[C]] [[D]] [[D]]",
        f'<table class="infobox"><tr><td>{a("A")}<h2>No</h2></td></tr></table>'
        f"<table><tr><td>{a('B')}</td></tr></table><p>{a('C')}</p>"
        f"<h2>H</h2><p>{a('C')} {a('D')} {a('D')}</p>",
        "C",
        [("C", "C", "")],
        ["A", "B", "D"],
    ),
    "references, comments and coordinates": (
        "A<ref name=a/>,<ref>B {{c</ref><!-- [[X]]\n==No==\n --> D{{coord|1|2}}__NOTOC__",
        f'<p>A<sup class="reference">[1]</sup>,<!-- {a("X")} --> D'
        f'<span id="coordinates">{a("Geography")}</span></p>',
        "A, D",
        [],
        [],
    ),
    "lists and external links": (
        "Of [http://example.org/wiki/X the site]:\n* one\n*# [[Two]]\nEnd",
        '<p>Of <a class="external text" href="http://example.org/wiki/X">the site</a>:</p>'
        f"<ul><li>one<ol><li>{a('Two')}</li></ol></li></ul><p>End</p>",
        "Of the site:\none\nTwo\nEnd",
        [("Two", "Two", "")],
        [],
    ),
    "own sections and empty anchors": (
        "See [[#Life|below]] [[X| ]] now",
        f'<p>See <a href="#Life">below</a> {a("X", " ")} now</p>',
        "See below now",
        [],
        [],
    ),
}


@pytest.fixture(params=["wikitext", "desktop", "parsoid"])
def parse(request):
    def parse(source, rendered, **options):
        if request.param == "wikitext":
            return wikitext.parse("Foo", 7, source, **options)
        wrap = desktop if request.param == "desktop" else parsoid
        return html.read(wrap(rendered), **options).page

    return parse


@pytest.mark.parametrize("case", CASES)
def test_case(parse, case):
    source, rendered, text, links, others = CASES[case]
    page = parse(source, rendered)
    assert (page.title, page.revision, page.text) == ("Foo", 7, text)
    assert [(link.anchor, link.target, link.fragment) for link in page.links] == links
    assert sorted(link.target for link in page.other_links) == others
    check_offsets(page)


@pytest.mark.parametrize("whole", [False, True])
def test_bold_is_the_leads_and_whole_goes_on(parse, whole):
    page = parse(
        "'''Foo [[Bar]]''' or '''''F''''' or [[G|'''G''']]\n==Life==\n'''No''' [[Baz]]",
        f"<p><b>Foo {a('Bar')}</b> or <i><b>F</b></i> or {a('G', '<b>G</b>')}</p>"
        f"<h2>Life</h2><p><b>No</b> {a('Baz')}</p>",
        whole=whole,
    )
    assert page.bold == ("Foo Bar", "F", "G")
    assert page.text == "Foo Bar or F or G" + "\nLife\nNo Baz" * whole
    assert (page.links if whole else page.other_links)[-1].target == "Baz"
    check_offsets(page)


@pytest.mark.parametrize(
    ("name", "edited"),
    [
        ("Blue_Train_album.desktop", set()),
        ("Douglas_Adams.desktop", set()),
        # A later revision than the wikitext.
        (
            "Douglas_Adams.parsoid",
            {
                ("English", "English people"),
                ("humorist", "List of humorists"),
                ("humourist", "List of humorists"),
            },
        ),
        ("Squirrel.parsoid", set()),
    ],
)
def test_real_articles_agree(data, name, edited):
    stem = name.partition(".")[0]
    source = (data / "pages" / f"{stem}.wikitext").read_text(encoding="utf-8")
    written = wikitext.parse(stem, None, source)
    rendered = html.read((data / "pages" / f"{name}.html").read_bytes(), fallback_title=stem).page
    first, second = ({(k.anchor, k.target) for k in page.links} for page in (written, rendered))
    assert len(first) > 3
    assert first ^ second == edited
    assert written.bold == rendered.bold
    assert fuzz.ratio(written.text, rendered.text) > 90
