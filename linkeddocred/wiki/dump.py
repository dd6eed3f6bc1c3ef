"""MediaWiki XML dumps. Cutting the bytes into batches is cheap; parsing them is for workers."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import BinaryIO, TypeVar
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from msgspec import Struct

from linkeddocred import files, titles
from linkeddocred.errors import LdrError
from linkeddocred.page import Entry, Page
from linkeddocred.wiki import anchors, store, wikitext
from linkeddocred.wiki.site import Kind, Site
from linkeddocred.wiki.store import Flaw, Store, Version

BATCH_BYTES = 1 << 20
MAX_CHARACTERS = 4_000_000
"""A longer page is cut. MediaWiki's own limit is 2 MB."""
MAX_REVISION_BYTES = 32 << 20
"""Less a batch or two, it holds that many characters, however many of them need escaping."""
EARLIER, LATER = 3, 2
"""How many revisions of a page are kept up to the date, and after it."""

_HEADER_BYTES = 1 << 16
_ROOT = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?[^>]*>|<!--.*?-->)*+<(!DOCTYPE\s+)?mediawiki\b", re.S
)
_PAGE = re.compile(rb"<page[\s>]")
_TEXT = re.compile(rb"<text(?:\s[^<>]*+)?(?<!/)>")
_CONTINUATIONS = bytes(range(0x80, 0xC0))


class Dump(Store, frozen=True):
    def pages(self, title: str, *, whole: bool = False) -> Iterator[Page]:
        for revision, content in self.texts(title):
            yield wikitext.parse(title, revision, content.decode(), _site_of(self), whole=whole)


class Batch(Struct, frozen=True):
    place: str
    line: int
    xml: bytes
    """A run of `page` elements, which starts on that line."""
    ends_a_page: bool = True


class _Revision(Struct, frozen=True):
    rank: int
    id: int | None
    text: str


_Ranked = TypeVar("_Ranked", _Revision, Version)


def is_dump(start: bytes) -> bool:
    return bool(_ROOT.match(start))


def moment(when: datetime | None) -> float:
    """Seconds since 1970. A time without a zone is in UTC, as a dump's are."""
    if when is None:
        return math.inf
    return (when if when.tzinfo else when.replace(tzinfo=UTC)).timestamp()


def split(path: Path, stream: BinaryIO) -> tuple[dict[str, int], Iterator[Batch]]:
    """A dump's namespaces and its pages."""
    start = stream.read(_HEADER_BYTES)
    first_page = _PAGE.search(start)
    header = start[: first_page.start()] if first_page else start.split(b"</mediawiki>")[0]
    pages = batches(str(path), stream, start[len(header) :], 1 + header.count(b"\n"))
    return _namespaces(str(path), header), pages


def namespaces_of(path: Path) -> dict[str, int]:
    with files.reading(path) as stream:
        return split(path, stream)[0]


@cache
def _site_of(dump: Dump) -> Site:
    return Site.with_namespaces(dump.fact("namespaces"))


def _namespaces(place: str, header: bytes) -> dict[str, int]:
    if b"<!DOCTYPE" in header:
        raise LdrError(f"{place}: has a DOCTYPE, which MediaWiki never writes. Remove it.")
    root = _parse(place, 1, header + b"</mediawiki>")
    return {
        element.text: int(number)
        for element in root.iterfind(".//{*}namespace")
        if element.text and re.fullmatch(r"-?\d{1,9}", number := element.get("key", ""))
    }


def batches(place: str, stream: BinaryIO, pending: bytes, line: int) -> Iterator[Batch]:
    """Cut after whole pages, or between revisions where one history outgrows a batch.

    Text in XML cannot hold a bare `<`, so every tag found is a real one.
    """
    while True:
        block = stream.read(BATCH_BYTES)
        pending += block
        if (at := pending.rfind(b"</page>")) >= 0:
            at += len(b"</page>")
            yield Batch(place, line, pending[:at])
            line, pending = line + pending.count(b"\n", 0, at), pending[at:]
        elif (at := pending.rfind(b"<revision>")) > (first := pending.find(b"<revision>")):
            yield Batch(place, line, pending[:at] + b"</page>", ends_a_page=False)
            line, pending = line + pending.count(b"\n", first, at), pending[:first] + pending[at:]
        if not block:
            break
        if len(pending) > MAX_REVISION_BYTES:
            kept = pending[: MAX_REVISION_BYTES - 4 * BATCH_BYTES]
            if not _TEXT.match(kept, max(kept.rfind(b"<"), 0)):
                raise LdrError(
                    f"{place}, line {line}: no revision ends within {MAX_REVISION_BYTES >> 20} MB, "
                    "so the dump is damaged. Get a whole copy."
                )
            lines, rest = _to_next_tag(pending[len(kept) :], stream)
            line, pending = line + lines, _whole_characters(kept) + rest
    if b"</mediawiki>" not in pending:
        raise LdrError(
            f"{place}: cut off after line {line}, before </mediawiki>. Get a whole copy."
        )
    _parse(place, line, b"<mediawiki>" + pending)


def _to_next_tag(block: bytes, stream: BinaryIO) -> tuple[int, bytes]:
    """Pass over text without holding it. Gives how many lines it had, and what was read after."""
    lines = 0
    while block and b"<" not in block:
        lines += block.count(b"\n")
        block = stream.read(BATCH_BYTES)
    text, opening, rest = block.partition(b"<")
    return lines + text.count(b"\n"), opening + rest


def _whole_characters(xml: bytes) -> bytes:
    """Less its last character or reference, which may be cut in two."""
    at = xml.rfind(b"&", -len(b"&#x10ffff;"))
    return xml[:at] if at >= 0 else xml.rstrip(_CONTINUATIONS)[:-1]


def _parse(place: str, line: int, xml: bytes) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(xml)
    except ElementTree.ParseError as error:
        raise LdrError(
            f"{place}, line {line + error.position[0] - 1}: not valid XML in UTF-8 "
            f"({ErrorString(error.code)}). Get a whole, unedited copy of the dump."
        ) from None


def versions(batch: Batch, site: Site, as_of: float) -> list[Version | Flaw]:
    found: list[Version | Flaw] = []
    place = batch.place
    for page in _parse(place, batch.line, b"<mediawiki>%b</mediawiki>" % batch.xml).iterfind(
        "page"
    ):
        title = titles.clean(page.findtext("title", ""))
        if not title or not _is_article(title, page.findtext("ns"), site):
            continue
        flaws: list[str] = []
        if len(title.encode()) > titles.MAX_TITLE_BYTES:
            found.append(Flaw(f'"{title[:80]}…": its title is too long, so it is skipped.'))
            continue
        revisions = nearest(_revisions(page, as_of, flaws))
        found += (Flaw(f'"{title}": {flaw}') for flaw in flaws)
        found += _versions(title, revisions, site, flagged=page.find("redirect") is not None)
    return found


def _is_article(title: str, namespace: str | None, site: Site) -> bool:
    if namespace is not None:
        return namespace.strip() == "0"
    # Exports before version 0.6 show the namespace only in the title.
    return site.kind(title) is Kind.ARTICLE


def _revisions(page: ElementTree.Element, as_of: float, flaws: list[str]) -> Iterator[_Revision]:
    """Ranked newest first up to the date, all below zero; then oldest first after it."""
    for revision in page.iterfind("revision"):
        # A hidden revision has no text, and a blanked page says nothing.
        text = revision.findtext("text")
        if not text or revision.findtext("model", "wikitext").strip() != "wikitext":
            continue
        number = revision.findtext("id", "").strip()
        stamp = revision.findtext("timestamp", "").strip()
        identifier = int(number) if number.isdecimal() and len(number) <= 18 else None
        if number and identifier is None:
            flaws.append(f"the revision id {number[:40]!r} is bad, so it is read without one.")
        if not (saved := _seconds(stamp)) and stamp:
            flaws.append(f"the timestamp {stamp[:40]!r} is bad, so it counts as the oldest.")
        if len(text) > MAX_CHARACTERS:
            flaws.append(f"only its first {MAX_CHARACTERS:,} characters are read.")
        age = 1 + saved * 10**9 + (identifier or 0) % 10**9
        yield _Revision(-age if saved <= as_of else age, identifier, text[:MAX_CHARACTERS])


def _seconds(stamp: str) -> int:
    """Zero where there is no time that fits in a rank."""
    try:
        saved = int(moment(datetime.fromisoformat(stamp)))
    except ValueError:
        return 0
    return saved if 0 <= saved < 2**33 else 0


def nearest(revisions: Iterable[_Ranked]) -> list[_Ranked]:
    ranked = sorted(revisions, key=attrgetter("rank"))
    earlier = [revision for revision in ranked if revision.rank < 0]
    return earlier[:EARLIER] + ranked[len(earlier) :][:LATER]


def _versions(
    title: str, revisions: list[_Revision], site: Site, *, flagged: bool
) -> Iterator[Version]:
    for revision in revisions:
        text = revision.text
        redirect = wikitext.redirect(text)
        if redirect is None and flagged:
            # The dump's flag is of the latest revision only, but knows every language's keyword.
            redirect = wikitext.redirect(re.sub(r"\A\s*#\w+", "#REDIRECT", text))
        if redirect is not None:
            yield Version(title, revision.rank, Entry(*redirect))
            continue
        entry, lead, links = Entry(), "", None
        if revision is revisions[0]:
            entry = Entry(disambiguation=wikitext.is_disambiguation(text))
            lead = wikitext.lead_text(title, text, site)
            links = anchors.pack(wikitext.article_links(text, site))
        content = store.pack(text.encode())
        yield Version(title, revision.rank, entry, lead, revision.id, content, links)
