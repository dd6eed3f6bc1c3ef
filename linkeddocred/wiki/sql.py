"""The rows of a mysqldump file, in one pass and in flat memory, however long its lines are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from linkeddocred.errors import LdrError

MAX_ROW_BYTES = 1 << 20
"""MediaWiki's longest value here is 64 kB."""

_MAX_COLUMNS = 200

_NAME = rb"(?:`?\w++`?\.)?`?(\w++)`?"
_STATEMENT = re.compile(
    rb"^(?:\xef\xbb\xbf)?(?:CREATE TABLE(?: IF NOT EXISTS)?|INSERT INTO) %b" % _NAME, re.I | re.M
)
_CREATE = re.compile(rb"CREATE TABLE (?:IF NOT EXISTS )?%b\s*+\(" % _NAME, re.I)
_INSERT = re.compile(
    rb"(?:INSERT|REPLACE)(?: IGNORE)? INTO %b\s*+(?:\(([\w`,\s]*+)\)\s*+)?VALUES" % _NAME, re.I
)
_STRING = rb"'(?:[^'\\]++|\\.|'')*+'"
_DEFINITION = re.compile(
    rb"\s*+(`?\w++)(?:[^(),']++|%b|\((?:[^()']++|%b|\([^()]*+\))*+\))*+([,)])" % (_STRING, _STRING),
    re.S,
)
_NOT_COLUMNS = b"PRIMARY UNIQUE KEY INDEX FULLTEXT SPATIAL CONSTRAINT FOREIGN CHECK".split()
_VALUE = rb"(?:_binary ?)?%b|[\w.+-]++" % _STRING
_OTHER = re.compile(rb"[^\n]*+\n?")
_SPACE = re.compile(rb"(?:\xef\xbb\xbf)?\s*+")
_ESCAPE = re.compile(rb"\\(.)|''", re.S)
_CONTROLS = {b"0": b"\0", b"b": b"\b", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"Z": b"\x1a"}


class _Scanner:
    def __init__(self, path: Path, stream: BinaryIO) -> None:
        self._path, self._stream = path, stream
        self._buffer, self._at, self._line = b"", 0, 1

    def take(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        if len(self._buffer) - self._at < MAX_ROW_BYTES and (
            block := self._stream.read(2 * MAX_ROW_BYTES)
        ):
            self._line += self._buffer.count(b"\n", 0, self._at)
            self._buffer, self._at = self._buffer[self._at :] + block, 0
        if found := pattern.match(self._buffer, self._at):
            self._at = found.end()
        return found

    def error(self, cause: str) -> LdrError:
        self.take(_SPACE)
        line = self._line + self._buffer.count(b"\n", 0, self._at)
        return LdrError(f"{self._path}, line {line}: {cause}. Get a whole, unedited copy.")


def first_table(start: bytes) -> str | None:
    found = _STATEMENT.search(start)
    return found[1].decode() if found else None


def text(value: bytes) -> str:
    """A value as `rows` gives it, without its quotes and escapes. NULL is empty."""
    if value.endswith(b"'"):
        value = value[value.index(b"'") + 1 : -1]
        if b"\\" in value or b"'" in value:
            value = _ESCAPE.sub(lambda each: _CONTROLS.get(each[1], each[1] or b"'"), value)
    elif value.upper() == b"NULL":
        return ""
    elif value.startswith(b"0x"):
        with suppress(ValueError):
            value = bytes.fromhex(value[2:].decode())
    # Old rows can end in the middle of a character.
    return value.decode(errors="replace")


def rows(
    path: Path, stream: BinaryIO, wanted: Mapping[str, Sequence[str]], optional: Sequence[str] = ()
) -> Iterator[tuple[str, Sequence[bytes] | None]]:
    """Each wanted table's name with None where it is created, and then with each of its rows.

    A row is the wanted columns as they are written. An optional column that is absent is NULL.
    """
    scanner = _Scanner(path, stream)
    created: dict[str, list[str]] = {}
    is_open = False
    while scanner.take(_SPACE):
        if found := scanner.take(_CREATE):
            if (table := found[1].decode()) in wanted:
                created[table] = _columns(scanner)
                yield table, None
        elif found := scanner.take(_INSERT):
            if (table := found[1].decode()) in wanted:
                columns = re.findall(r"\w+", found[2].decode()) if found[2] else created.get(table)
                if not columns:
                    raise scanner.error(f"rows of `{table}` come before its CREATE TABLE")
                if lacking := sorted({*wanted[table]} - {*columns, *optional}):
                    raise scanner.error(f"`{table}` has no column {lacking[0]}")
                for row in _inserted(scanner, columns, wanted[table]):
                    yield table, row
        elif (found := scanner.take(_OTHER)) and found[0]:
            if found[0].startswith(b"/*!") and b"ABLE KEYS" in found[0]:
                is_open = b"DISABLE KEYS" in found[0]
        else:
            break
    if is_open:
        raise scanner.error("cut off before the end of the table")


def _columns(scanner: _Scanner) -> list[str]:
    columns = []
    while found := scanner.take(_DEFINITION):
        if found[1].upper() not in _NOT_COLUMNS:
            columns.append(found[1].lstrip(b"`").decode())
        if found[2] == b")":
            return columns
    raise scanner.error("CREATE TABLE is cut off or damaged")


def _inserted(
    scanner: _Scanner, columns: list[str], wanted: Sequence[str]
) -> Iterator[list[bytes]]:
    if len(columns) > _MAX_COLUMNS:
        raise scanner.error(f"a table has more than the limit of {_MAX_COLUMNS} columns")
    values = rb"\s*+,\s*+".join([b"(%b)" % _VALUE] * len(columns))
    pattern = re.compile(rb"\s*+\(\s*+%b\s*+\)\s*+([,;])" % values, re.S)
    groups = [columns.index(name) + 1 if name in columns else 0 for name in wanted]
    while row := scanner.take(pattern):
        yield [row[group] if group else b"NULL" for group in groups]
        if row[len(columns) + 1] == b";":
            return
    raise scanner.error(f"a row is cut off, or does not have {len(columns)} values")
