"""SQLite files in the cache: written once and whole, then only read."""

import json
import os
import shutil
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
                connection.execute("CREATE TABLE finished (yes)")
                connection.commit()
        except sqlite3.OperationalError as error:
            raise cache.unwritable(path, error) from error


@contextmanager
def resuming(path: Path, schema: str) -> Iterator[sqlite3.Connection | None]:
    """Like `creating`, but with what an interrupted run committed. None if another run finished.

    The database `staged` is there for what is needed only on the way.
    """
    folder = path.with_name(f".{path.stem}.partial")
    made = folder / path.name
    with _alone(path):
        try:
            if is_ready(path):
                yield None
            else:
                folder.mkdir(exist_ok=True)
                with closing(sqlite3.connect(made)) as connection:
                    connection.execute("ATTACH ? AS staged", (str(folder / "staged"),))
                    connection.executescript(f"PRAGMA cache_size = -16000; {schema} BEGIN;")
                    yield connection
                    connection.execute("CREATE TABLE IF NOT EXISTS finished (yes)")
                    connection.commit()
                made.replace(path)
        except sqlite3.OperationalError as error:
            raise cache.unwritable(path, error) from error
        except sqlite3.DatabaseError as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise discard(made, error) from error
        except (LdrError, UnicodeDecodeError):
            # The input is at fault, and a mended one has another name in the cache.
            shutil.rmtree(folder, ignore_errors=True)
            raise
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """Wait for any other run that is making the same file."""
    from filelock import FileLock

    lock = path.with_name(f".{path.stem}.lock")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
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
    try:
        with closing(_connect(path)) as connection:
            connection.execute("SELECT * FROM finished")
            [(pages,)] = connection.execute("PRAGMA page_count")
            [(page_size,)] = connection.execute("PRAGMA page_size")
    except sqlite3.DatabaseError:
        return False
    return bool(pages * page_size == path.stat().st_size)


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
    return _connect(path)


def discard(path: Path, error: Exception) -> LdrError:
    """Drop a file whose damage showed only when it was read."""
    with suppress(OSError):
        path.unlink()
    return LdrError(f"{path}: this cache file is damaged ({error}). Run again to rebuild it.")


def _connect(path: Path) -> sqlite3.Connection:
    uri = f"{path.as_uri()}?mode=ro&immutable=1"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)
