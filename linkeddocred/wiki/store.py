"""What every ingested source has in common: one SQLite file of entries, leads and texts."""

import json
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from linkeddocred.errors import LdrError
from linkeddocred.page import Abstract, Entry
from linkeddocred.wiki import anchors, database
from linkeddocred.wiki.database import AMONG, many

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_SCHEMA = """
CREATE TABLE entries (
    title TEXT PRIMARY KEY, rank INTEGER,
    redirect TEXT, fragment TEXT, disambiguation INTEGER, wikidata TEXT, lead TEXT
);
CREATE TABLE texts (title TEXT, rank INTEGER, revision INTEGER, content BLOB);
CREATE INDEX texts_by_title ON texts (title, rank);
CREATE TEMP TABLE links (title, rank, links);
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT);
"""
_ADD_ENTRY = """
INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (title) DO UPDATE SET
    (rank, redirect, fragment, disambiguation, lead) = (
        excluded.rank, excluded.redirect, excluded.fragment, excluded.disambiguation, excluded.lead
    ),
    wikidata = coalesce(excluded.wikidata, wikidata)
WHERE excluded.rank < rank
"""
_ADD_MISSING_ID = "UPDATE entries SET wikidata = ? WHERE title = ? AND wikidata IS NULL"
_IS_ARTICLE = "redirect IS NULL AND NOT disambiguation"


class Version(Struct, frozen=True, array_like=True, gc=False):
    """One thing that a source says under a title. The lowest rank decides the title's entry."""

    title: str
    rank: int
    entry: Entry
    lead: str = ""
    revision: int | None = None
    content: bytes | None = None
    """What the page is parsed from when it is asked for, as `pack` gives it."""
    links: str | None = None
    """As `anchors.pack` gives them."""


def pack(content: bytes) -> bytes:
    return zstd.compress(content, level=1)


def write(
    path: Path, versions: Iterable[Version], *, if_empty: str, facts: Mapping[str, object] = {}
) -> None:
    """Make a store, or fail with the message `if_empty` and make none."""
    with database.creating(path, _SCHEMA + anchors.SCHEMA) as connection:
        for version in versions:
            title, rank, entry = version.title, version.rank, version.entry
            meaning = (entry.redirect, entry.fragment, entry.disambiguation, entry.wikidata)
            connection.execute(_ADD_ENTRY, (title, rank, *meaning, version.lead))
            if entry.wikidata:
                connection.execute(_ADD_MISSING_ID, (entry.wikidata, title))
            if version.content is not None:
                text = (title, rank, version.revision, version.content)
                connection.execute("INSERT INTO texts VALUES (?, ?, ?, ?)", text)
            if version.links:
                connection.execute(
                    "INSERT INTO links VALUES (?, ?, ?)", (title, rank, version.links)
                )
        anchors.count(
            connection,
            f"SELECT links FROM links JOIN entries USING (title, rank) WHERE {_IS_ARTICLE}",
        )
        if not connection.total_changes:
            raise LdrError(if_empty)
        [(articles,)] = connection.execute(f"SELECT count(*) FROM entries WHERE {_IS_ARTICLE}")
        connection.executemany(
            "INSERT INTO facts VALUES (?, ?)",
            [(name, json.dumps(value)) for name, value in {**facts, "articles": articles}.items()],
        )


class Store(Struct, frozen=True):
    """All of a `PageSource` but `pages`, which depends on the kind of text that is stored."""

    path: Path

    @property
    def fingerprint(self) -> str:
        return self.path.stem

    def entries(self, titles: Collection[str]) -> dict[str, Entry]:
        query = (
            "SELECT title, redirect, fragment, disambiguation, wikidata FROM entries "
            f"WHERE title {AMONG}"
        )
        found = database.rows(self.path, query, many(titles))
        return {
            title: Entry(redirect, fragment, bool(disambiguation), wikidata)
            for title, redirect, fragment, disambiguation, wikidata in found
        }

    def leads(self, titles: Collection[str]) -> dict[str, str]:
        query = f"SELECT title, lead FROM entries WHERE title {AMONG} AND redirect IS NULL"
        return dict(database.rows(self.path, query, many(titles)))

    def titles_by_id(self, ids: Collection[str]) -> dict[str, str]:
        query = f"SELECT wikidata, title FROM entries WHERE wikidata {AMONG} AND redirect IS NULL"
        return dict(database.rows(self.path, query, many(ids))) if ids else {}

    def titles_by_revision(self, revisions: Collection[str]) -> dict[str, str]:
        query = f"SELECT '' || revision, title FROM texts WHERE '' || revision {AMONG}"
        return dict(database.rows(self.path, query, many(revisions))) if revisions else {}

    def anchors(self, names: Collection[str]) -> dict[str, dict[str, int]]:
        return anchors.read(self.path, names)

    def abstracts(self) -> Iterator[Abstract]:
        query = f"SELECT title, lead FROM entries WHERE {_IS_ARTICLE} ORDER BY rowid"
        return (Abstract(*row) for row in database.rows(self.path, query))

    def __len__(self) -> int:
        return int(self.fact("articles"))

    def fact(self, name: str) -> Any:
        [(value,)] = database.rows(self.path, "SELECT value FROM facts WHERE name = ?", name)
        return json.loads(value)

    def texts(self, title: str) -> Iterator[tuple[int | None, bytes]]:
        """The revision and unpacked content of each version, by rank."""
        query = f"SELECT revision, content FROM texts WHERE title {AMONG} ORDER BY rank, rowid"
        for revision, packed in list(database.rows(self.path, query, many([title]))):
            try:
                content = zstd.decompress(packed)
            except zstd.ZstdError as error:
                raise database.discard(self.path, error) from error
            yield revision, content
