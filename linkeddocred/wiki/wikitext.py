"""Read an article from its wikitext.

Every pattern stops at the next opening of its own kind, so unclosed markup costs linear time.
"""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from linkeddocred import titles
from linkeddocred.page import Page, Status, Wikilink
from linkeddocred.wiki import prose, templates
from linkeddocred.wiki.preprocess import expand, without_unparsed
from linkeddocred.wiki.prose import BOLD, GAP, LINK, Destination
from linkeddocred.wiki.site import ENGLISH, Kind, Site

_REDIRECT = re.compile(
    r"[\s\ufeff]*+#REDIRECT\s*+:?\s*+\[\[\s*+:?([^\[\]|\n]++)(?:\|[^\[\]]*+)?\]\]", re.IGNORECASE
)
_LINK = re.compile(
    r"\[\[([^\[\]|\n]++)(?:\|((?:[^\[\]]++|\[[^\[\]]*+\]|\](?!\]))*+))?\]\]([a-z]*+)"
)
_IN_CAPTION = r"[^\[\]]++|\[[^\[\]]*+\](?!\](?!\]))|\[(?!\[)|\](?!\])"
_PREFIXED_LINK = re.compile(
    rf"\[\[([^\[\]|:\n]++:)(?:{_IN_CAPTION}"
    rf"|\[\[(?:{_IN_CAPTION}|\[\[[^\[\]]*+\]\])*+\]\])*+\]\]"
)
_EXTERNAL_LINK = re.compile(
    r"\[(?:(?:https?:|ftp:)?//|mailto:)[^\s\[\]]*+ *+((?:[^\[\]\n]++|\[\[[^\[\]]*+\]\])*+)\]", re.I
)
_BLOCK_TAGS = "p|div|center|blockquote|poem|ul|ol|li|dl|dt|dd|hr|h[1-6]"
_TAG = re.compile(
    rf"<(/?)(?:({_BLOCK_TAGS})|(table)|(br|t[dhr]|caption)|(b|strong)|abbr|bd[io]|big|cite|code|del"
    r"|dfn|em|font|i|ins|kbd|mark|noinclude|nowiki|onlyinclude|q|r[bpt]|ref|ruby|s|samp|section"
    r"|small|span|strike|su[bp]|templatestyles|time|tt|u|var|wbr)(?:[\s/][^<>]*+)?>",
    re.IGNORECASE,
)
_MAGIC_WORD = re.compile(r"__[A-Z]{3,20}+(?:_[A-Z]{3,20}+)?__")
_APOSTROPHES = re.compile(r"(''+)")
# An indented line that starts in italics, or any line that is all in italics.
_ITALIC_LINE = re.compile(rf":[:\s{GAP}]*+''(?!'[^'])|''(?:[^']|'(?!'))++''[.\s{GAP}]*+$")
_LINE_START = f" \t\r{GAP}"


def parse(
    title: str, revision: int | None, wikitext: str, site: Site = ENGLISH, *, whole: bool = False
) -> Page:
    """The page's lead and links. With `whole`, its text goes on past the lead to the end."""
    wikitext = _source(wikitext)
    lead = expand(wikitext, lead=True)
    asides = lead.asides
    destinations: list[Destination] = []
    lead_prose = _linked(_running_text(lead.text, site, asides), site, destinations)
    body_prose = ""
    if lead.end < len(wikitext):
        body = expand(wikitext[lead.end :], lead=False)
        asides += body.asides
        body_text = _running_text(body.text, site, asides)
        if whole:
            body_prose = _linked(body_text, site, destinations)
        else:
            asides.append(body_text)
    elsewhere = (Wikilink(*link) for link in _links("\n".join(asides), site))
    return prose.page(title, revision, lead_prose, body_prose, destinations, elsewhere)


def lead_text(title: str, wikitext: str, site: Site = ENGLISH) -> str:
    """The `text` that `parse` gives, without reading past the lead."""
    lead = expand(_source(wikitext), lead=True)
    text = _LINK.sub(lambda link: GAP + _label(link) + GAP, _running_text(lead.text, site, []))
    return prose.paragraphs(titles.unescape(text))


def is_disambiguation(wikitext: str) -> bool:
    """Whether the page lists things that share a name, as set indexes and name lists also do."""
    return _marks_disambiguation(wikitext) and _marks_disambiguation(without_unparsed(wikitext))


def redirect(wikitext: str) -> tuple[str, str] | None:
    """The clean title and the section that a redirect page points to."""
    if match := _REDIRECT.match(wikitext):
        title, fragment = titles.split_fragment(unquote(match[1]))
        if titles.is_legal(title):
            return title, fragment
    return None


def article_links(wikitext: str, site: Site = ENGLISH) -> Iterator[tuple[str, str]]:
    """The anchor and target of each written link to a whole article. No template is expanded."""
    for anchor, target, fragment in _links(without_unparsed(wikitext), site):
        if not fragment:
            yield anchor, target


def _source(wikitext: str) -> str:
    """A line break goes first, so that a heading on the first line is found like any other."""
    return "\n" + prose.unmarked(wikitext).removeprefix("\ufeff")


def _marks_disambiguation(wikitext: str) -> bool:
    return "__DISAMBIG__" in wikitext or templates.marks_disambiguation(wikitext)


def _running_text(text: str, site: Site, asides: list[str]) -> str:
    """Expanded wikitext as paragraphs in which only wikilinks and entities are still markup."""

    def without_embedded(link: re.Match[str]) -> str:
        kind = site.kind(link[1])
        if kind is Kind.FILE:
            asides.append(link[0][2:-2])
        return GAP if kind is Kind.FILE or kind is Kind.HIDDEN else link[0]

    text = _PREFIXED_LINK.sub(without_embedded, text)
    if "<" in text:
        text = _TAG.sub(_tag, text)
    if "__" in text:
        text = _MAGIC_WORD.sub("", text)
    if "//" in text or "mailto:" in text:
        text = _EXTERNAL_LINK.sub(rf"\1{GAP}", text)
    return "".join(_lines(text, asides))


def _tag(tag: re.Match[str]) -> str:
    closing, block, table, space, bold = tag.groups()
    if table:
        return "\n|}\n" if closing else "\n{|\n"
    return "\n\n" if block else " " if space else "'''" if bold else GAP


def _lines(text: str, asides: list[str]) -> Iterator[str]:
    """Join the lines of a paragraph, and leave out tables and hatnotes."""
    tables = 0
    for written in text.split("\n"):
        line = written.lstrip(_LINE_START)
        if not line:
            yield "\n"
        elif line[0] in "{:" and line.lstrip(": ").startswith("{|"):
            tables += 1
        elif line.startswith("|}"):
            tables = max(tables - 1, 0)
            yield "\n"
        elif tables or line[0] == "|":
            asides.append(line)
        elif _ITALIC_LINE.match(line) and prose.is_hatnote(line):
            yield "\n"
        elif written[0] in "*#:;":
            yield f"\n{_emphasis(line.lstrip('*#:;'))}\n"
        elif written[0] == "=" and line.rstrip(_LINE_START).endswith("="):
            yield f"\n{_emphasis(line.strip('=' + _LINE_START))}\n"
        elif line.startswith("----"):
            yield f"\n{_emphasis(line.lstrip('-'))} "
        else:
            yield f"{_emphasis(line)} "


def _emphasis(line: str) -> str:
    """Drop italics and mark bold. Both end with the line."""
    if "''" not in line:
        return line
    pieces = _APOSTROPHES.split(line)
    runs = [len(run) for run in pieces[1::2]]
    italics = sum(run == 2 or run >= 5 for run in runs)
    bolds = len(runs) - runs.count(2)
    pieces[1::2] = [GAP if n == 2 else "'" * (n - (3 if n < 5 else 5)) + BOLD for n in runs]
    if italics % 2 and bolds % 2 and 3 in runs:
        # One run is an apostrophe beside italics, as in ''Titanic'''s. Take the last after a word.
        candidates = [2 * index + 1 for index, run in enumerate(runs) if run == 3]
        pieces[max(candidates, key=lambda at: (pieces[at + 1][:1].islower(), at))] = "'"
        bolds -= 1
    return "".join(pieces) + BOLD * (bolds % 2)


def _label(link: re.Match[str]) -> str:
    destination, label, trail = link.groups()
    return (label or _decoded(destination).removeprefix(":")) + trail


def _decoded(destination: str) -> str:
    return prose.unmarked(unquote(destination)) if "%" in destination else destination


def _linked(text: str, site: Site, destinations: list[Destination]) -> str:
    """Mark the anchor of each link to an article, and add where it leads to `destinations`."""

    def mark(link: re.Match[str]) -> str:
        if found := site.article(_decoded(link[1])):
            destinations.append((*found, Status.UNKNOWN))
            return f"{LINK}{_label(link)}{LINK}"
        return GAP + _label(link) + GAP

    return titles.unescape(_LINK.sub(mark, text))


def _links(text: str, site: Site) -> Iterator[tuple[str, str, str]]:
    """The anchor, title and section of each link to an article."""
    for link in _LINK.finditer(text):
        if found := site.article(_decoded(link[1])):
            anchor = _label(link)
            if "<" in anchor:
                anchor = _TAG.sub(_tag, anchor)
            if "&" in (anchor := _emphasis(anchor)):
                anchor = titles.unescape(anchor)
            if (anchor := prose.one_line(anchor)) and "{{" not in anchor:
                yield anchor, *found
