"""MediaWiki's `page`, `redirect` and `page_props` tables: what each title is, without its text."""

import re
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from linkeddocred import files, titles
from linkeddocred.errors import LdrError
from linkeddocred.page import Entry, Page
from linkeddocred.progress import Progress
from linkeddocred.wiki import sql, store
from linkeddocred.wiki.source import PageSource
from linkeddocred.wiki.store import Store, Version

_COLUMNS = {
    "page": ("page_id", "page_namespace", "page_title", "page_is_redirect"),
    "redirect": ("rd_from", "rd_namespace", "rd_title", "rd_fragment", "rd_interwiki"),
    "page_props": ("pp_page", "pp_propname", "pp_value"),
}
_SINCE_2009 = ("rd_fragment", "rd_interwiki")
_SCHEMA = """
CREATE TABLE pages (id INTEGER PRIMARY KEY, title, is_redirect);
CREATE TABLE redirects (id INTEGER PRIMARY KEY, target, fragment);
CREATE TABLE items (id INTEGER PRIMARY KEY, item);
CREATE TABLE disambiguations (id INTEGER PRIMARY KEY);
"""
# A redirect whose target is not known, or is no article, is left out: it is not an article.
_JOINED = """
SELECT title, target, fragment, disambiguations.id IS NOT NULL, item FROM pages
LEFT JOIN redirects ON redirects.id = pages.id AND is_redirect
LEFT JOIN items ON items.id = pages.id
LEFT JOIN disambiguations ON disambiguations.id = pages.id
WHERE NOT is_redirect OR target IS NOT NULL ORDER BY title
"""
_ITEM = re.compile(r"Q[1-9]\d*")


class Tables(Store, frozen=True):
    """It is asked before the files that it was given with, and completes their entries."""

    earlier: tuple[PageSource, ...] = ()
    later: tuple[PageSource, ...] = ()

    @property
    def fingerprint(self) -> str:
        return f"{self.path.stem}-{len(self.earlier)}-{len(self.later)}"

    def entries(self, titles: Collection[str]) -> dict[str, Entry]:
        found = super().entries(titles)
        unseen = set(found)
        for position, source in enumerate(self.earlier + self.later):
            if position == len(self.earlier):
                unseen = {title for title in unseen if not found[title].redirect}
            for title, entry in source.entries(unseen).items():
                unseen.remove(title)
                if not (entry.redirect or found[title].redirect):
                    # The tables do not flag lists of names, and the text does not show every flag.
                    flagged = entry.disambiguation or found[title].disambiguation
                    found[title] = replace(found[title], disambiguation=flagged)
                elif position < len(self.earlier):
                    found[title] = entry
        return found

    def pages(self, title: str, *, whole: bool = False) -> Iterator[Page]:
        return iter(())


def is_wanted(start: bytes) -> bool:
    return sql.first_table(start) in _COLUMNS


def ingest(paths: Sequence[Path], target: Path, progress: Progress) -> None:
    store.write(
        target,
        lambda start: _versions(paths, progress),
        if_empty=f"{paths[0]}: the `page` table has no article. Give a wiki's whole page.sql.gz.",
    )


def _versions(paths: Sequence[Path], progress: Progress) -> Iterator[Version]:
    # A database with no name is a temporary file.
    with closing(sqlite3.connect("")) as staged:
        staged.executescript(_SCHEMA)
        seen = {table for path in paths for table in _stage(path, staged, progress)}
        if "page" not in seen:
            raise LdrError(
                f"{paths[0]}: `{min(seen)}` knows pages only by number. "
                "Also give the page.sql.gz of the same date, which has their titles."
            )
        for title, target, fragment, flagged, item in staged.execute(_JOINED):
            entry = Entry(target, fragment) if target else Entry(None, "", flagged, item)
            yield Version(title, 0, entry, lead=None)


def _stage(path: Path, staged: sqlite3.Connection, progress: Progress) -> set[str]:
    seen = set()
    with (
        progress(f"Reading {path.name}", path.stat().st_size) as advance,
        files.reading(path, advance) as stream,
    ):
        for table, row in sql.rows(path, stream, _COLUMNS, _SINCE_2009):
            seen.add(table)
            try:
                if row and (insert := _insert(table, row)):
                    staged.execute(*insert)
            except (ValueError, OverflowError) as error:
                raise LdrError(
                    f"{path}: a row of `{table}` has a bad number ({error}). Get an unedited copy."
                ) from None
    if not seen:
        raise LdrError(
            f"{path}: has none of the tables `page`, `redirect` and `page_props`. Leave it out."
        )
    return seen


def _insert(table: str, row: Sequence[bytes]) -> tuple[str, tuple[object, ...]] | None:
    """What to keep of a row. Its second column tells whether anything is."""
    kind = sql.text(row[1])
    if kind not in (("wikibase_item", "disambiguation") if table == "page_props" else ("0",)):
        return None
    number, _, value, *rest = map(sql.text, row)
    page = int(number)
    if table == "page":
        values = page, titles.clean(value), int(rest[0])
        return "INSERT OR IGNORE INTO pages VALUES (?, ?, ?)", values
    if table == "redirect" and not rest[1] and (target := titles.clean(value)):
        fragment = rest[0].replace("_", " ").strip()
        return "INSERT OR IGNORE INTO redirects VALUES (?, ?, ?)", (page, target, fragment)
    if kind == "disambiguation":
        return "INSERT OR IGNORE INTO disambiguations VALUES (?)", (page,)
    if kind == "wikibase_item" and _ITEM.fullmatch(value.upper()):
        return "INSERT OR IGNORE INTO items VALUES (?, ?)", (page, value.upper())
    return None
