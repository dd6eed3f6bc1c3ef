"""A multistream dump with its index. Only the index is taken in; pages are read when asked for."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from operator import attrgetter
from pathlib import Path

from msgspec import Struct

from linkeddocred import files, titles
from linkeddocred.errors import LdrError
from linkeddocred.page import Abstract, Entry, Page
from linkeddocred.progress import Progress
from linkeddocred.wiki import database, dump, store, streams, wikitext
from linkeddocred.wiki.database import AMONG, many
from linkeddocred.wiki.site import Site
from linkeddocred.wiki.store import Version

_LINE = re.compile(rb"(?:\xef\xbb\xbf)?(\d{1,15}):\d{1,20}:([^\r\n]{1,2000})\s*")
_MAX_LINE_BYTES = 1 << 12
_TITLE = re.compile(rb"<title>([^<]*)</title>")
_USUAL_NAME = re.compile(r"(.*?)(\d*)\.xml(.*?)(?:\.bz2)?")
_SCHEMA = "CREATE TABLE pages (title TEXT, offset INTEGER)"


class Multistream(Struct, frozen=True):
    """It has no abstracts and no anchors, since those take every page."""

    path: Path
    dump: Path
    as_of: float

    @property
    def fingerprint(self) -> str:
        return f"{self.path.stem}-{self.as_of}"

    def entries(self, titles: Collection[str]) -> dict[str, Entry]:
        return {title: found[0].entry for title, found in self._versions(titles).items()}

    def pages(self, title: str, *, whole: bool = False) -> Iterator[Page]:
        for version in self._versions([title]).get(title, ()):
            if version.content is not None:
                text = store.unpack(version.content).decode()
                yield wikitext.parse(title, version.revision, text, _site_of(self), whole=whole)

    def leads(self, titles: Collection[str]) -> dict[str, str]:
        best = (found[0] for found in self._versions(titles).values())
        return {each.title: each.lead or "" for each in best if not each.entry.redirect}

    def titles_by_id(self, ids: Collection[str]) -> dict[str, str]:
        return {}

    def titles_by_revision(self, revisions: Collection[str]) -> dict[str, str]:
        return {}

    def anchors(self, names: Collection[str]) -> dict[str, dict[str, int]]:
        return {}

    def abstracts(self) -> Iterator[Abstract]:
        return iter(())

    def __len__(self) -> int:
        return 0

    def _versions(self, titles: Collection[str]) -> dict[str, list[Version]]:
        query = f"SELECT DISTINCT offset, title FROM pages WHERE title {AMONG} ORDER BY offset"
        found: dict[str, list[Version]] = {}
        for offset, title in database.rows(self.path, query, many(titles)):
            if versions := _page(self, offset, title):
                found[title] = sorted([*found.get(title, ()), *versions], key=attrgetter("rank"))
        return found


def is_index(start: bytes) -> bool:
    return bool(_LINE.fullmatch(start.lstrip().partition(b"\n")[0]))


def usual_indexes(path: Path) -> list[Path]:
    """Where Wikimedia puts a dump's index, and where it is once unpacked."""
    if not (parts := _USUAL_NAME.fullmatch(path.name)):
        return []
    name = "{}-index{}.txt{}".format(*parts.groups())
    return [path.with_name(f"{name}.bz2"), path.with_name(name)]


def fits(index: Path, path: Path) -> bool:
    """Whether the first page of an index is where it says."""
    with files.reading(index) as stream:
        first = _LINE.match(stream.read(_MAX_LINE_BYTES).lstrip())
    with suppress(LdrError):
        return bool(first and _title(first[2]) in _pages(streams.read(path, int(first[1]))))
    return False


def ingest(index: Path, path: Path, target: Path, progress: Progress) -> None:
    if not fits(index, path):
        raise LdrError(
            f"{index}: not the index of {path}, or that file is damaged or unpacked. "
            "Give the multistream dump and the index of the same date, as downloaded."
        )
    with (
        progress(f"Reading {index.name}", index.stat().st_size) as advance,
        files.reading(index, advance) as stream,
        database.creating(target, _SCHEMA) as connection,
    ):
        lines = iter(lambda: stream.readline(_MAX_LINE_BYTES), b"")
        connection.executemany("INSERT INTO pages VALUES (?, ?)", _rows(index, lines))
        [(last,)] = connection.execute("SELECT max(offset) FROM pages")
        _check_end(index, path, last)
        connection.execute("CREATE INDEX by_title ON pages (title, offset)")


def _rows(index: Path, lines: Iterator[bytes]) -> Iterator[tuple[str, int]]:
    for number, line in enumerate(lines, 1):
        if found := _LINE.fullmatch(line):
            yield _title(found[2]), int(found[1])
        elif line.strip():
            raise LdrError(f"{index}, line {number}: not offset:id:title. Get a whole copy.")


def _check_end(index: Path, path: Path, last: int) -> None:
    if last >= path.stat().st_size:
        raise LdrError(
            f"{path}: cut off before byte {last}, which {index} names. Get a whole copy."
        )
    streams.read(path, last)


def _title(written: bytes) -> str:
    return titles.clean(written.decode(errors="replace"))


def _pages(xml: bytes) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for page in xml.split(b"</page>")[:-1]:
        if written := _TITLE.search(page):
            title = _title(written[1])
            found[title] = b"%b%b</page>" % (found.get(title, b""), page[page.find(b"<page") :])
    return found


@cache
def _site_of(source: Multistream) -> Site:
    return Site.with_namespaces(dump.namespaces_of(source.dump))


@lru_cache(8)
def _stream(source: Multistream, offset: int) -> dict[str, bytes]:
    return _pages(streams.read(source.dump, offset))


@lru_cache(2048)
def _page(source: Multistream, offset: int, title: str) -> list[Version]:
    place = f"{source.dump}, stream at byte {offset}"
    if (xml := _stream(source, offset).get(title)) is None:
        raise LdrError(f'{place}: lacks "{title}", against its index. Get the two of one date.')
    found = dump.versions(dump.Batch(place, 1, xml), _site_of(source), source.as_of)
    return [each for each in found if isinstance(each, Version)]
