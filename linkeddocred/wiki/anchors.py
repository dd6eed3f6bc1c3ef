"""How many articles link each anchor to each target.

An article's links are only ever appended. They are counted at the end, by one sort that SQLite
does on disk, so neither memory nor random writes grow with the number of links.
"""

import sqlite3
from collections.abc import Collection, Iterable
from pathlib import Path

from msgspec import json

from linkeddocred.text import spelling
from linkeddocred.wiki import database
from linkeddocred.wiki.database import many

SCHEMA = "CREATE TABLE IF NOT EXISTS anchors (link TEXT PRIMARY KEY, articles) WITHOUT ROWID;"
"""A link is the anchor's spelling, a space and the target. No spelling holds a space."""


def pack(links: Iterable[tuple[str, str]]) -> str:
    """One article's anchors and targets, each pair once. A name has a capital letter."""
    named = {f"{spelling(anchor)} {target}" for anchor, target in links if anchor != anchor.lower()}
    return json.encode(sorted(named)).decode()


def count(connection: sqlite3.Connection, articles: str) -> None:
    """Fill the table from a query whose column `links` has each article as `pack` gave it."""
    connection.execute(
        f"INSERT INTO anchors SELECT value, count(*) FROM ({articles}), json_each(links) "
        "GROUP BY value ORDER BY value"
    )


def write(path: Path, articles: Iterable[Iterable[tuple[str, str]]]) -> None:
    """Make a file that holds only this table, from each article's anchors and targets."""
    with database.creating(path, f"{SCHEMA} CREATE TEMP TABLE articles (links);") as connection:
        packed = ((pack(links),) for links in articles)
        connection.executemany("INSERT INTO articles VALUES (?)", packed)
        count(connection, "SELECT links FROM articles")


def read(path: Path, names: Collection[str]) -> dict[str, dict[str, int]]:
    """The articles by target, under the spelling of each name that some article links."""
    query = (
        "SELECT link, articles FROM json_each(?) CROSS JOIN anchors "
        "ON link > value || ' ' AND link < value || '!'"
    )
    found: dict[str, dict[str, int]] = {}
    for link, articles in database.rows(path, query, many(sorted(set(map(spelling, names))))):
        anchor, _, target = link.partition(" ")
        found.setdefault(anchor, {})[target] = articles
    return found
