"""SQLite files in the cache: written once and whole, then only read."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from linkeddocred import cache
from linkeddocred.errors import LdrError

AMONG = "IN (SELECT value FROM json_each(?))"
"""Tests a column against any number of values, given as the one parameter that `many` makes."""


def many(values: Iterable[str]) -> str:
    return json.dumps(list(values))


def location(folder: Path, kind: str, *inputs: object) -> Path:
    return folder.absolute() / f"{kind}-{cache.key(*inputs)}.sqlite"


@contextmanager
def creating(path: Path, schema: str) -> Iterator[sqlite3.Connection]:
    with cache.building(path) as temporary:
        try:
            with closing(sqlite3.connect(temporary)) as connection:
                # No journal is needed, since a file that is not finished never gets its name.
                connection.executescript(
                    f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -32000; {schema}"
                )
                yield connection
                connection.commit()
        except sqlite3.OperationalError as error:
            raise cache.unwritable(path, error) from error


@contextmanager
def resuming(path: Path, schema: str) -> Iterator[sqlite3.Connection | None]:
    """Like `creating`, but with what an interrupted run committed. None if another run finished.

    The database `staged` is there for what is needed only on the way.
    """
    folder = _partial(path)
    made = folder / path.name
    with _alone(path):
        try:
            if is_ready(path):
                yield None
            else:
                if not _can_resume(made, folder / "staged"):
                    cache.remove(folder)
                folder.mkdir(exist_ok=True)
                with closing(sqlite3.connect(made)) as connection:
                    connection.execute("ATTACH ? AS staged", (str(folder / "staged"),))
                    connection.executescript(f"PRAGMA cache_size = -16000; {schema} BEGIN;")
                    yield connection
                    connection.commit()
                cache.publish(made, path)
        except (sqlite3.OperationalError, PermissionError) as error:
            raise cache.unwritable(path, error) from error
        except sqlite3.DatabaseError as error:
            cache.remove(folder)
            raise discard(made, error) from error
        except (LdrError, UnicodeDecodeError):
            # The input is at fault, and a mended one has another name in the cache.
            cache.remove(folder)
            raise
        cache.remove(folder)


def _partial(path: Path) -> Path:
    return path.with_name(f".{path.stem}.partial")


def _can_resume(*parts: Path) -> bool:
    """Whether an interrupted run left all its databases, and sound ones."""
    try:
        for part in parts:
            with closing(
                sqlite3.connect(f"{part.absolute().as_uri()}?mode=rw", uri=True)
            ) as connection:
                if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                    return False
    except sqlite3.DatabaseError:
        return False
    return True


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """Wait for any other run that is making the same file."""
    from filelock import FileLock

    lock = path.with_name(f".{path.stem}.lock")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if lock.is_dir():
            cache.remove(lock)
        held = FileLock(lock).acquire()
    except OSError as error:
        raise cache.unwritable(path, error) from error
    with held:
        try:
            yield
        finally:
            with suppress(OSError):
                lock.unlink()


def is_ready(path: Path) -> bool:
    if ready := cache.is_intact(path):
        cache.remove(_partial(path))  # Its maker may have been killed before it could.
    return ready


def rows(path: Path, query: str, *parameters: object) -> Iterator[Any]:
    try:
        state = path.stat()
        opened = _kept_open(path, os.getpid(), threading.get_ident(), state.st_ctime_ns)
        yield from opened.execute(query, parameters)
    except (sqlite3.DatabaseError, FileNotFoundError) as error:
        raise discard(path, error) from error


@lru_cache(32)
def _kept_open(path: Path, process: int, thread: int, changed: int) -> sqlite3.Connection:
    """A connection is never shared across threads or forks, or kept once the file has changed."""
    if not is_ready(path):
        raise sqlite3.DatabaseError("it has changed since it was made")
    uri = f"{path.as_uri()}?mode=ro&immutable=1"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


def discard(path: Path, error: Exception) -> LdrError:
    """Drop a file whose damage showed only when it was read."""
    cache.remove(path)
    return LdrError(f"{path}: this cache file is damaged ({error}). Run again to rebuild it.")
