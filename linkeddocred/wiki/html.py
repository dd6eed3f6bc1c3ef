"""Read an article from its rendered HTML: a desktop page, Parsoid's, or a fragment of either."""

import re
import unicodedata
from itertools import islice
from urllib.parse import parse_qs, unquote

import msgspec
from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from msgspec import Struct
from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.errors import LdrError
from linkeddocred.page import Page, Status, Wikilink
from linkeddocred.wiki import prose
from linkeddocred.wiki.prose import BOLD, LINK, Destination
from linkeddocred.wiki.site import ENGLISH, Site
from linkeddocred.wiki.soup import article_tree

_CONTENT = re.compile(r'<div [^<>]*?\bid="mw-content-text"')
_FOOTER = re.compile(r'<div [^<>]*?\b(?:class="printfooter"|id="catlinks")')
_BODY = re.compile(r"<body\b")
_LINK_TAG = re.compile(r"<link\s[^<>]*+>")
_WHOLE_DOCUMENT = re.compile(r"<(?:head|title)[\s>]", re.IGNORECASE)
_MEDIAWIKI = re.compile(r'<\w++ [^<>]*?(?:mw-parser-output|="mw:|data-mw-section-id)')
_SETTING = re.compile(
    r'"(wg(?:PageName|RedirectedFrom|(?:Cur)?RevisionId|WikibaseItemId|IsArticle|ArticleId))": ?'
    r'("(?:[^"\\]|\\.){0,999}+"|\d{1,18}|false)'
)
_REVISION = re.compile(r'<html [^<>]*?about="[^"]*/revision/(\d{1,18})"')
_WIKIDATA = re.compile(r'<li id="t-wikibase"[^<>]*+>\s*+<a [^<>]*?/(Q\d+)')
_DISAMBIGUATION = re.compile(
    r'<(?:meta|div|table) [^<>]*?(?:"mw:PageProp/disambiguation"|id="_?(?:disambig|setindex)box"'
    r"|\bdmbox-(?:disambig|setindex))"
)
_REDIRECT = re.compile(
    r'<link (?=[^<>]*?"mw:PageProp/redirect")[^<>]*?\bhref="([^"]*+)"'
    r'|<ul class="redirectText">\s*+<li>\s*+<a [^<>]*?\bhref="([^"]*+)"'
)
_HOST = re.compile(r"(?:https?:|file:)?//[^/]*+")
_ARTICLE_PATH = re.compile(r"(?:/wiki|(?:/\w++)?/index\.php|\.|\.\.(?:/\.\.)*+)/")

_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_BLOCKS = _HEADINGS | {"p", "div", "center", "blockquote", "pre", "li", "dt", "dd", "hr", "section"}
_ASIDE_TAGS = frozenset(("table", "figure"))
_ASIDE_CLASSES = frozenset(("infobox", "thumb", "gallery", "quotebox", "side-box"))
_NOT_WIKILINKS = frozenset(
    ("external", "extiw", "image", "internal", "mw:ExtLink", "mw:WikiLink/Interwiki")
)


class SavedPage(Struct, frozen=True):
    page: Page
    disambiguation: bool = False
    wikidata: str | None = None
    redirected_from: tuple[str, ...] = ()
    """The titles that the page says it was reached by."""
    redirect: tuple[str, str] | None = None
    """The clean title and the section that the page points to, if it is itself a redirect."""


def read(
    content: bytes, *, whole: bool = False, fallback_title: str | None = None, site: Site = ENGLISH
) -> SavedPage:
    """The page and what it says of itself. `fallback_title` names a fragment that has no title."""
    head, article, foot = _parts(_decoded(content))
    settings = _settings(head)
    if settings.get("wgIsArticle") == "false" or settings.get("wgArticleId") == "0":
        raise LdrError("this MediaWiki page shows no article; save the article itself.")
    own_title = settings.get("wgPageName") or _linked_title(head)
    title = titles.clean(own_title or fallback_title or "")

    reader = _Reader(title, site, whole)
    reader.children(article_tree(article), aside=False)
    page = replace(reader.page(_revision(head, settings)), title_is_guess=not own_title)

    marked = "wgPageName" in settings or _CONTENT.match(article) or _MEDIAWIKI.search(article)
    linked_fragment = (page.links or page.other_links) and not _WHOLE_DOCUMENT.search(head)
    if not marked and not linked_fragment:
        raise LdrError("this is not a MediaWiki page; save the article from Wikipedia as HTML.")
    if not titles.is_legal(title):
        raise LdrError("the page does not give its title; name the file after the article.")

    listed = _WIKIDATA.search(head + foot)
    reached_by = settings.get("wgRedirectedFrom")
    return SavedPage(
        page,
        disambiguation=_DISAMBIGUATION.search(article) is not None,
        wikidata=settings.get("wgWikibaseItemId") or (listed[1] if listed else None),
        redirected_from=(titles.clean(reached_by),) if reached_by else (),
        redirect=_redirect(article),
    )


def _decoded(content: bytes) -> str:
    try:
        return unicodedata.normalize("NFC", content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise LdrError(f"byte {error.start} is not UTF-8; save the page as UTF-8 HTML.") from None


def _parts(document: str) -> tuple[str, str, str]:
    """What comes before the article, the article, and what follows. The skin is never parsed."""
    opening = _CONTENT.search(document) or _BODY.search(document)
    start = opening.start() if opening else 0
    if not opening and _WHOLE_DOCUMENT.search(document):
        return document, document, ""
    footer = _FOOTER.search(document, start)
    end = footer.start() if footer else len(document)
    return document[:start], document[start:end], document[end:]


def _settings(head: str) -> dict[str, str]:
    """The values that a desktop page hands to its scripts."""
    try:
        return {
            name: msgspec.json.decode(value, type=str) if value[0] == '"' else value
            for name, value in _SETTING.findall(head)
        }
    except msgspec.DecodeError:
        raise LdrError("the page's own settings are damaged; save the page again.") from None


def _revision(head: str, settings: dict[str, str]) -> int | None:
    about = _REVISION.search(head)
    written = about[1] if about else settings.get("wgRevisionId", settings.get("wgCurRevisionId"))
    return int(written) if written and written.isdecimal() else None


def _linked_title(head: str) -> str | None:
    tags = (tag[0] for tag in _LINK_TAG.finditer(head))
    naming = (tag for tag in tags if "canonical" in tag or "dc:isVersionOf" in tag)
    if not (markup := "".join(islice(naming, 10))):
        return None
    link = BeautifulSoup(markup, "lxml").find(
        "link", rel=["dc:isVersionOf", "canonical"], href=True
    )
    return _destination(str(link["href"])) if link else None


def _redirect(article: str) -> tuple[str, str] | None:
    link = _REDIRECT.search(article)
    destination = link and _destination(titles.unescape(link[1] or link[2] or ""))
    return titles.split_fragment(destination) if destination else None


def _destination(href: str, *, bare: bool = False) -> str | None:
    """An address as the destination of a wikilink. A `bare` title may stand for an address."""
    host = _HOST.match(href)
    address, mark, fragment = href[host.end() if host else 0 :].partition("#")
    path, _, query = address.partition("?")
    if path.endswith("index.php"):
        title = parse_qs(query).get("title", [""])[0]
    elif prefix := _ARTICLE_PATH.match(path):
        title = unquote(path[prefix.end() :])
    elif bare and not host and not path.startswith("/"):
        title = unquote(path)
    else:
        return None
    return title + mark + unquote(fragment)


class _Reader:
    """Walks the article in order, sorting what it meets into running text and other links."""

    def __init__(self, title: str, site: Site, whole: bool) -> None:
        self._title = title
        self._site = site
        self._whole = whole
        self._lead: list[str] = []
        self._body: list[str] = []
        self._text = self._lead
        self._bold = False
        self._destinations: list[Destination] = []
        self._elsewhere: list[Wikilink] = []

    def page(self, revision: int | None) -> Page:
        lead, body = "".join(self._lead), "".join(self._body)
        return prose.page(self._title, revision, lead, body, self._destinations, self._elsewhere)

    def children(self, parent: Tag, *, aside: bool) -> None:
        for node in parent.contents:
            if isinstance(node, Tag):
                self._element(node, aside)
            elif type(node) is NavigableString and self._is_text(aside):
                self._text.append(prose.unmarked(node).replace("\n", " "))

    def _is_text(self, aside: bool) -> bool:
        return not aside and (self._whole or self._text is self._lead)

    def _element(self, tag: Tag, aside: bool) -> None:
        name = tag.name
        classes = tag.get_attribute_list("class")
        if name in _HEADINGS and not aside:
            self._text = self._body
        if (name == "a" or "selflink" in classes) and (destination := self._target(tag, classes)):
            self._link(tag, destination, aside)
        elif name in ("dd", "p") and _is_italic_line(tag) and prose.is_hatnote(tag.text):
            return
        elif not self._is_text(aside):
            self.children(tag, aside=aside)
        elif name in _ASIDE_TAGS or not _ASIDE_CLASSES.isdisjoint(classes):
            self._text.append("\n")
            self.children(tag, aside=True)
        else:
            self._running(tag)

    def _running(self, tag: Tag) -> None:
        bold = tag.name in ("b", "strong") and not self._bold
        edge = BOLD if bold else "\n" if tag.name in _BLOCKS else " " if tag.name == "br" else ""
        self._text.append(edge)
        self._bold |= bold
        self.children(tag, aside=False)
        self._bold ^= bold
        self._text.append(edge)

    def _link(self, tag: Tag, destination: Destination, aside: bool) -> None:
        shown = "".join(
            prose.unmarked(node) if type(node) is NavigableString else " "
            for node in tag.descendants
            if type(node) is NavigableString or getattr(node, "name", None) == "br"
        ).replace("\n", " ")
        if self._is_text(aside):
            bold = not self._bold and any(getattr(n, "name", None) == "b" for n in tag.contents)
            edge = BOLD if bold else ""
            self._text.append(f"{LINK}{edge}{shown}{edge}{LINK}")
            self._destinations.append(destination)
        elif anchor := prose.one_line(shown):
            target, fragment, status = destination
            self._elsewhere.append(Wikilink(anchor, target, fragment, status=status))

    def _target(self, tag: Tag, classes: list[str]) -> Destination | None:
        href = tag.get("href")
        if not isinstance(href, str):
            own = "selflink" in classes or "mw-selflink" in classes
            return (self._title, "", Status.UNKNOWN) if own else None
        if not _NOT_WIKILINKS.isdisjoint([*classes, *tag.get_attribute_list("rel")]):
            return None
        destination = _destination(href, bare=tag.has_attr("title"))
        found = self._site.article(destination) if destination else None
        # A link to a section of this page is written `#Section`, and gains its title when saved.
        if not found or (found[0] == self._title and found[1]):
            return None
        if "new" in classes or "redlink=1" in href:
            return *found, Status.MISSING
        return *found, Status.DISAMBIGUATION if "mw-disambig" in classes else Status.UNKNOWN


def _is_italic_line(block: Tag) -> bool:
    """An indented line that starts in italics, or a paragraph that is all in italics."""
    shown = (node for node in block.contents if isinstance(node, Tag) or node.text.strip(". \r\n"))
    first = next(shown, None)
    if not isinstance(first, Tag) or first.name != "i":
        return False
    return block.name == "dd" or next(shown, None) is None
