"""`evidence.sqlite`: what wikis have answered. Users keep it, so its format is versioned."""

import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from linkeddocred.errors import LdrError
from linkeddocred.wiki.database import AMONG, many

FORMAT = 1
_APPLICATION = int.from_bytes(b"ldrE")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS answers (
    wiki TEXT, kind TEXT, question TEXT,
    fetched TEXT DEFAULT CURRENT_TIMESTAMP,
    answer BLOB, -- JSON, compressed with zlib
    PRIMARY KEY (wiki, kind, question)
);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_HEADER = """
SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
FROM pragma_application_id, pragma_user_version
"""
_BUSY_SECONDS = 60

T = TypeVar("T")


@dataclass(frozen=True)
class Kind(Generic[T]):
    """A kind of question. Its name and the fields of its answer are part of the format."""

    name: str
    answer: Any


@dataclass(frozen=True)
class Answers:
    """The first answer to a question stands, so that commands sharing the file agree."""

    path: Path
    wiki: str

    def get(self, kind: Kind[T], questions: Collection[str]) -> dict[str, T]:
        if not questions or not self.path.exists():
            return {}
        query = (
            f"SELECT question, answer FROM answers WHERE wiki = ? AND kind = ? AND question {AMONG}"
        )
        with self._connection() as connection:
            rows = connection.execute(query, (self.wiki, kind.name, many(questions)))
            return {
                question: msgspec.json.decode(zlib.decompress(answer), type=kind.answer)
                for question, answer in rows
            }

    def add(self, kind: Kind[T], answers: Mapping[str, T]) -> None:
        rows = [
            (self.wiki, kind.name, question, zlib.compress(msgspec.json.encode(answer)))
            for question, answer in answers.items()
        ]
        if rows:
            query = "INSERT OR IGNORE INTO answers (wiki, kind, question, answer) VALUES (?,?,?,?)"
            with self._connection() as connection, connection:
                connection.executemany(query, rows)

    def one(self, kind: Kind[T], question: str, ask: Callable[[], T]) -> T:
        """The answer that is kept, after asking if there is none."""
        if not (found := self.get(kind, [question])):
            self.add(kind, {question: ask()})
            found = self.get(kind, [question])
        return found[question]

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=_BUSY_SECONDS)) as connection:
                [(application, version, tables)] = connection.execute(_HEADER)
                if not tables:
                    connection.executescript(_SCHEMA)
                elif application != _APPLICATION:
                    raise sqlite3.DatabaseError("another program's database")
                elif version > FORMAT:
                    raise LdrError(
                        f"{self.path}: has format {version}, and this release reads up to "
                        f"{FORMAT}. Upgrade linkeddocred."
                    )
                yield connection
        except sqlite3.OperationalError as error:
            raise LdrError(
                f"{self.path}: cannot be used ({error}). Check that its folder is writable and "
                "has room, then run again."
            ) from error
        except (sqlite3.DatabaseError, zlib.error, msgspec.DecodeError) as error:
            raise LdrError(
                f"{self.path}: is damaged or is no evidence file ({error}). Restore a copy, or "
                "move it away to ask the wiki again."
            ) from error
