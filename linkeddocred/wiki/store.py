"""What every ingested source has in common: one SQLite file of entries, leads and texts."""

import json
import sqlite3
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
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

COMMIT_SECONDS = 1.0

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS entries (
    title TEXT PRIMARY KEY, precedence INTEGER, rank INTEGER, links INTEGER,
    redirect TEXT, fragment TEXT, disambiguation INTEGER, wikidata TEXT, lead TEXT
);
CREATE TABLE IF NOT EXISTS texts (title TEXT, precedence, rank, revision INTEGER, content BLOB);
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS flaws (text TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS staged.links (links);
CREATE TABLE IF NOT EXISTS mark AS SELECT 0 AS shard, 0 AS done;
{anchors.SCHEMA}
"""
_INDEXES = (
    "texts_by_title ON texts (title, precedence, rank)",
    "texts_by_revision ON texts ('' || revision)",
    "entries_by_id ON entries (wikidata) WHERE wikidata IS NOT NULL",
)
_ADD_ENTRY = """
INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (title) DO UPDATE SET
    (rank, links, redirect, fragment, disambiguation, lead) = (
        excluded.rank, excluded.links,
        excluded.redirect, excluded.fragment, excluded.disambiguation, excluded.lead
    ),
    wikidata = coalesce(excluded.wikidata, wikidata)
WHERE excluded.precedence = precedence AND excluded.rank < rank
"""
_ADD_MISSING_ID = "UPDATE entries SET wikidata = ? WHERE title = ? AND wikidata IS NULL"
_HAS_LEAD = "redirect IS NULL AND lead IS NOT NULL"
_IS_ARTICLE = f"{_HAS_LEAD} AND NOT disambiguation"


class Version(Struct, frozen=True, array_like=True, gc=False):
    """One thing that a source says under a title. The lowest rank decides the title's entry."""

    title: str
    rank: int
    entry: Entry
    lead: str | None = ""
    revision: int | None = None
    content: bytes | None = None
    """What the page is parsed from when it is asked for, as `pack` gives it."""
    links: str | None = None
    """As `anchors.pack` gives them."""
    precedence: int = 0
    """Where files answer in the order given, the file's place in it. It counts before the rank."""


class Mark(Struct, frozen=True):
    """A place in the input from which reading can go on. What `done` counts is for the reader."""

    shard: int
    done: int


class Flaw(Struct, frozen=True):
    """A page that was skipped or not read in full, and why. It does not stop the others."""

    text: str


def flaws(sources: Iterable[object]) -> list[str]:
    stores = (source for source in sources if isinstance(source, Store))
    query = "SELECT text FROM flaws ORDER BY rowid"
    return [text for each in stores for (text,) in database.rows(each.path, query)]


def pack(content: bytes) -> bytes:
    return zstd.compress(content, level=1)


def unpack(packed: bytes) -> bytes:
    return zstd.decompress(packed)


def write(
    path: Path,
    read: Callable[[Mark], Iterable[Version | Flaw | Mark]],
    *,
    if_empty: str,
    facts: Mapping[str, object] = {},
) -> None:
    """Make a store, or fail with the message `if_empty` and make none.

    `read` gives what follows a mark: the last that an interrupted run got past, or else zeros.
    """
    with database.resuming(path, _SCHEMA) as connection:
        if connection is None or connection.execute("SELECT * FROM facts").fetchall():
            return
        [start] = connection.execute("SELECT * FROM mark")
        committed = time.monotonic()
        for item in read(Mark(*start)):
            if isinstance(item, Version):
                _add(connection, item)
            elif isinstance(item, Flaw):
                connection.execute("INSERT OR IGNORE INTO flaws VALUES (?)", (item.text,))
            elif time.monotonic() - committed >= COMMIT_SECONDS:
                connection.execute("UPDATE mark SET shard = ?, done = ?", (item.shard, item.done))
                connection.commit()
                committed = time.monotonic()
        if not connection.execute("SELECT 1 FROM entries LIMIT 1").fetchall():
            first = connection.execute("SELECT text FROM flaws ORDER BY rowid").fetchone()
            raise LdrError(f"{if_empty} Skipped {first[0]}" if first else if_empty)
        _finish(connection, facts)


def _add(connection: sqlite3.Connection, version: Version) -> None:
    entry, place = version.entry, (version.title, version.precedence, version.rank)
    links = None
    if version.links:
        links = connection.execute("INSERT INTO links VALUES (?)", (version.links,)).lastrowid
    meaning = (entry.redirect, entry.fragment, entry.disambiguation, entry.wikidata)
    connection.execute(_ADD_ENTRY, (*place, links, *meaning, version.lead))
    if entry.wikidata:
        connection.execute(_ADD_MISSING_ID, (entry.wikidata, version.title))
    if version.content is not None:
        text = (*place, version.revision, version.content)
        connection.execute("INSERT INTO texts VALUES (?, ?, ?, ?, ?)", text)


def _finish(connection: sqlite3.Connection, facts: Mapping[str, object]) -> None:
    [(articles,)] = connection.execute(f"SELECT count(*) FROM entries WHERE {_IS_ARTICLE}")
    connection.executemany(
        "INSERT INTO facts VALUES (?, ?)",
        [(name, json.dumps(value)) for name, value in {**facts, "articles": articles}.items()],
    )
    for index in _INDEXES:
        connection.execute(f"CREATE INDEX {index}")
    counted = f"SELECT links FROM entries WHERE {_IS_ARTICLE}"
    anchors.count(connection, f"SELECT links FROM links WHERE rowid IN ({counted})")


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
        query = f"SELECT title, lead FROM entries WHERE title {AMONG} AND {_HAS_LEAD}"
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

    def has_leads(self) -> bool:
        return any(database.rows(self.path, f"SELECT 1 FROM entries WHERE {_HAS_LEAD} LIMIT 1"))

    def fact(self, name: str) -> Any:
        [(value,)] = database.rows(self.path, "SELECT value FROM facts WHERE name = ?", name)
        return json.loads(value)

    def texts(self, title: str) -> Iterator[tuple[int | None, bytes]]:
        """The revision and unpacked content of each version, by rank."""
        query = (
            f"SELECT revision, content FROM texts WHERE title {AMONG} "
            "ORDER BY precedence, rank, rowid"
        )
        for revision, packed in list(database.rows(self.path, query, many([title]))):
            try:
                content = unpack(packed)
            except zstd.ZstdError as error:
                raise database.discard(self.path, error) from error
            yield revision, content
