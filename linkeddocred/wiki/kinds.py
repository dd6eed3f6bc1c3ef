"""What kind of file a wiki's file is, by how it starts."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path

from msgspec import DecodeError, json

from linkeddocred import files
from linkeddocred.cache import code_fingerprint, keep, key
from linkeddocred.errors import LdrError
from linkeddocred.wiki import dbpedia, dump, multistream, saved, sql, tables

_REMEMBER_FROM_BYTES = 1 << 20


class FileKind(StrEnum):
    DUMP = auto()
    HTML = auto()
    TRIPLES = auto()
    INDEX = auto()
    SQL = auto()
    OTHER_SQL = auto()
    """It starts with another table, so it is read only where it is named."""
    OTHER = auto()


_TESTS: dict[FileKind, Callable[[bytes], object]] = {
    FileKind.DUMP: dump.is_dump,
    FileKind.HTML: saved.is_html,
    FileKind.TRIPLES: dbpedia.is_triples,
    FileKind.INDEX: multistream.is_index,
    FileKind.SQL: tables.is_wanted,
    FileKind.OTHER_SQL: sql.first_table,
}


def kinds_of(paths: Sequence[Path], cache: Path) -> list[FileKind]:
    """Large files are looked into only once, since even the start of bzip2 is slow to unpack."""
    states = [path.stat() for path in paths]
    if sum(state.st_size for state in states) < _REMEMBER_FROM_BYTES:
        return list(map(_kind, paths))
    stamps = [
        (state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns) for state in states
    ]
    note = cache / "kinds" / key(list(map(str, paths)), stamps, code_fingerprint(__name__))
    with suppress(OSError, DecodeError, UnicodeDecodeError):
        return json.decode(note.read_bytes(), type=list[FileKind])
    found = list(map(_kind, paths))
    keep(note, json.encode(found))
    return found


def _kind(path: Path) -> FileKind:
    try:
        with files.reading(path) as stream:
            start = stream.read(saved.START_BYTES)
    except LdrError:
        # One page is skipped and reported when it is read. Anything else may be a whole dump.
        if saved.is_named_as_a_page(path):
            return FileKind.HTML
        raise
    return next((kind for kind, test in _TESTS.items() if test(start)), FileKind.OTHER)
