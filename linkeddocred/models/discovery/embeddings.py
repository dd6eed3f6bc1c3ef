"""Embeddings, kept by content. A run that finds them all never loads the encoder, or torch."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from linkeddocred import cache
from linkeddocred.models.discovery.queries import Embedded, Query, Reading
from linkeddocred.progress import Progress

if TYPE_CHECKING:
    from linkeddocred.models.discovery.encoder import Encoder

_CHUNK = 128
_Stored = tuple[bytes, int, dict[str, float]]


class Embeddings:
    def __init__(self, encoder: str, float32: bool, folder: Path, progress: Progress) -> None:
        self._name, self._float32, self._folder = encoder, float32, folder
        self._progress = progress
        self._encoder: Encoder | None = None

    def of(self, queries: Sequence[Query], reading: Reading) -> list[Embedded]:
        """Each chunk is stored as it is done, so an interrupted run goes on where it stopped."""
        found = self._stored(queries, reading)
        if self._encoder is None and not found.keys() >= set(queries):
            from linkeddocred.models.discovery.encoder import Encoder

            self._encoder = Encoder(self._name, self._float32)
            # Loading may have fetched a newer revision.
            found = self._stored(queries, reading)
        missing = sorted(set(queries) - found.keys(), key=_by_text)
        if missing and self._encoder:
            path = self._path(reading)
            with self._progress("Encoding", len(missing)) as advance:
                for start in range(0, len(missing), _CHUNK):
                    chunk = missing[start : start + _CHUNK]
                    made = dict(zip(chunk, self._encoder.embed(chunk, reading), strict=True))
                    with _sparing(path), _database(path) as database:
                        rows = ((_key(query), *_packed(each)) for query, each in made.items())
                        database.executemany("REPLACE INTO embeddings VALUES (?, ?, ?)", rows)
                    found |= made
                    advance(len(chunk))
        return [found[query] for query in queries]

    def _stored(self, queries: Sequence[Query], reading: Reading) -> dict[Query, Embedded]:
        found = {}
        if (path := self._path(reading)).exists():
            with _sparing(path), _database(path) as database:
                for query in queries:
                    wanted = "SELECT content, checksum FROM embeddings WHERE key = ?"
                    row = database.execute(wanted, [_key(query)]).fetchone()
                    if row and isinstance(row[0], bytes) and zlib.crc32(row[0]) == row[1]:
                        found[query] = _unpacked(row[0])
        return found

    def _path(self, reading: Reading) -> Path:
        code = cache.code_fingerprint(f"{__package__}.encoder")
        return self._folder / f"{cache.key(self._revision(), self._float32, reading, code)}.sqlite"

    def _revision(self) -> str:
        """What tells one encoder's weights from another's."""
        if Path(self._name).is_dir():
            return cache.content_hash(Path(self._name), self._folder)
        from huggingface_hub import try_to_load_from_cache

        with suppress(ValueError):  # Not a name at all, which loading it will say.
            if isinstance(config := try_to_load_from_cache(self._name, "config.json"), str):
                return f"{self._name}@{Path(config).parent.name}"
        return self._name


def _by_text(query: Query) -> tuple[object, ...]:
    return len(query.words), query.words, query.spans


def _key(query: Query) -> str:
    return cache.key(query.words, query.spans)


def _packed(embedded: Embedded) -> tuple[bytes, int]:
    vectors = embedded.vectors
    content = msgspec.msgpack.encode(
        (vectors.astype("<f2").tobytes(), len(vectors), embedded.words)
    )
    return content, zlib.crc32(content)


def _unpacked(content: bytes) -> Embedded:
    numbers, count, words = msgspec.msgpack.decode(content, type=_Stored)
    return Embedded(np.frombuffer(numbers, "<f2").reshape(count, -1), words)


@contextmanager
def _database(path: Path) -> Iterator[sqlite3.Connection]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=30)) as database, database:
        database.execute(
            "CREATE TABLE IF NOT EXISTS embeddings (key PRIMARY KEY, content, checksum)"
        )
        yield database


@contextmanager
def _sparing(path: Path) -> Iterator[None]:
    """The cache only saves time: a full or read-only one is passed over, and a damaged one goes."""
    try:
        yield
    except (OSError, sqlite3.OperationalError):
        pass
    except sqlite3.DatabaseError:
        cache.remove(path)
