"""A table of Wikipedia titles and their Wikidata ids, as scripts and spreadsheets save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TextIO
from urllib.parse import unquote

from msgspec import Struct

from linkeddocred import files
from linkeddocred.errors import LdrError
from linkeddocred.progress import Progress
from linkeddocred.titles import clean
from linkeddocred.wiki import database
from linkeddocred.wiki.database import AMONG, many

MAX_LINE_LENGTH = 1 << 16

_SAMPLE_LINES = 200
_ID = re.compile(r'\s*"?<?(?:https?://www\.wikidata\.org/\w+/)?[Qq]([1-9][0-9]{0,17})>?"?\s*')
_ARTICLE_URL = re.compile(r"<?https?://[\w.-]+\.wikipedia\.org/wiki/([^>]+)>?")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_TITLE_HEADING = re.compile("title|article", re.IGNORECASE)
_SCHEMA = "CREATE TABLE ids (title TEXT PRIMARY KEY, id INTEGER, line INTEGER, other) WITHOUT ROWID"
_ADD = """
INSERT INTO ids VALUES (?, ?, ?, NULL) ON CONFLICT (title) DO UPDATE
SET other = 'Q' || excluded.id || ' on line ' || excluded.line WHERE id != excluded.id
"""


class IdTable(Struct, frozen=True):
    path: Path

    @property
    def fingerprint(self) -> str:
        return self.path.stem

    def ids(self, titles: Collection[str]) -> dict[str, str]:
        """The Wikidata id of each title that the table has."""
        query = f"SELECT title, 'Q' || id FROM ids WHERE title {AMONG}"
        return dict(database.rows(self.path, query, many(titles)))

    def titles_by_id(self, ids: Collection[str]) -> dict[str, str]:
        """Where a table gives one id several titles, the first is taken."""
        query = f"SELECT 'Q' || id, title FROM ids WHERE 'Q' || id {AMONG} ORDER BY line DESC"
        return dict(database.rows(self.path, query, many(ids)))


class _Layout(Struct, frozen=True):
    separator: str
    title: int
    id: int
    width: int
    heading_lines: int


def ingest(path: Path, target: Path, progress: Progress) -> None:
    with (
        progress(f"Reading {path.name}", path.stat().st_size) as advance,
        files.reading(path, advance) as stream,
    ):
        lines = _lines(path, io.TextIOWrapper(stream, "utf-8-sig"))
        sample = list(islice(lines, _SAMPLE_LINES))
        layout = _layout(path, sample)
        with database.creating(target, _SCHEMA) as connection:
            rows = _rows(path, chain(sample, lines), layout)
            connection.executemany(_ADD, ((_title(cell), id, line) for cell, id, line in rows))
            for title, id, line, other in connection.execute(
                "SELECT * FROM ids WHERE other IS NOT NULL ORDER BY line LIMIT 1"
            ):
                raise LdrError(
                    f'{path}: "{title}" has two ids, Q{id} on line {line} and {other}. '
                    "Remove the wrong one."
                )


def _lines(path: Path, text: TextIO) -> Iterator[str]:
    while line := text.readline(MAX_LINE_LENGTH):
        if len(line) == MAX_LINE_LENGTH:
            raise _not_a_table(path)
        yield line.rstrip("\n")


def _not_a_table(path: Path) -> LdrError:
    return LdrError(
        f"{path}: not a table of titles and Wikidata ids. Each line needs a title and an id "
        "such as Q42, with a tab, comma or semicolon between them."
    )


def _cells(line: str, separator: str) -> list[str]:
    """Between tabs a quote may belong to the title, so there it is left for `_rows` to judge."""
    if separator == "\t" or '"' not in line:
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _layout(path: Path, sample: list[str]) -> _Layout:
    """Go by the column that is most often an id, since `Q10` is a title too."""
    votes = Counter(
        (separator, column)
        for separator in "\t;,"
        for cells in (_cells(line, separator) for line in sample)
        for column in reversed(range(len(cells)))
        if len(cells) > 1 and _ID.fullmatch(cells[column])
    )
    if not votes:
        raise _not_a_table(path)
    [((separator, id_column), _)] = votes.most_common(1)
    table = [_cells(line, separator) for line in sample]
    first = next(at for at, cells in enumerate(table) if any(map(_ID.fullmatch, cells)))
    heading = next((cells for cells in reversed(table[:first]) if "".join(cells).strip()), [])
    filled = {at for cells in table[first:] for at, cell in enumerate(cells) if cell.strip()}
    others = sorted(filled - {id_column})
    if len(others) > 1:
        width = max(len(heading), len(table[first]))
        others = [at for at in others if at < width]
    if len(others) > 1:
        others = [at for at in others if at < len(heading) and _TITLE_HEADING.search(heading[at])]
    if len(others) != 1:
        raise LdrError(f'{path}: cannot tell which column has the titles. Head it with "title".')
    width = max(len(heading), len(table[first]), others[0] + 1, id_column + 1)
    return _Layout(separator, others[0], id_column, width, first)


def _rows(path: Path, lines: Iterable[str], layout: _Layout) -> Iterator[tuple[str, int, int]]:
    """Each row's title cell, id and line."""
    # Excel quotes a title with a comma even between tabs, but `"Yes, Virginia"` can be a title
    # too. Only a file that never leaves a comma bare was written in Excel's way.
    doubtful: list[tuple[str, int, int]] = []
    has_bare_comma = False
    for number, line in islice(enumerate(lines, 1), layout.heading_lines, None):
        cells = _cells(line, layout.separator)
        if len(cells) != layout.width:
            if not "".join(cells).strip():
                continue
            if len(cells) <= max(layout.title, layout.id) or "".join(cells[layout.width :]).strip():
                raise LdrError(
                    f"{path}, line {number}: expected {layout.width} columns but found "
                    f"{len(cells)}. Give a title and an id, and quote a title that holds the "
                    "separator."
                )
        title, id_cell = cells[layout.title].strip(), cells[layout.id].strip()
        if id_cell in ("", '""'):
            continue
        found = _ID.fullmatch(id_cell)
        if found is None or not title:
            raise LdrError(
                f"{path}, line {number}: expected a title and a Wikidata id such as Q42, "
                f"but found {title[:80]!r} and {id_cell[:80]!r}. Correct or remove the line."
            )
        if layout.separator == "\t" and (quoted := _QUOTED.fullmatch(title)):
            if '""' in quoted[1] or id_cell.startswith('"'):
                title = quoted[1].replace('""', '"')
            elif "," in title:
                doubtful.append((title, int(found[1]), number))
                continue
        elif "," in title:
            has_bare_comma = True
        yield title, int(found[1]), number
    for title, id, number in doubtful:
        yield title if has_bare_comma else title[1:-1], id, number


def _title(cell: str) -> str:
    url = _ARTICLE_URL.fullmatch(cell)
    return clean(unquote(url[1]) if url else cell)
