"""Temporary names that do not pile up when their makers are killed.

A maker holds a lock on its file, which the system lets go of when the process dies. Whoever next
needs a temporary name in that folder removes what nobody holds.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

PATTERN = ".ldr-*.tmp"


@contextmanager
def file(parent: Path) -> Iterator[tuple[Path, BinaryIO]]:
    """A new file, open for writing. It is gone when the block ends, unless it was renamed."""
    parent.mkdir(parents=True, exist_ok=True)
    sweep(parent)
    while True:
        path = parent / PATTERN.replace("*", os.urandom(8).hex())
        try:
            with path.open("xb") as stream:
                with suppress(OSError):  # Where there are no locks, nothing is swept either.
                    _hold(stream, wait=True)
                if path.exists():  # Otherwise it was swept before it was held.
                    yield path, stream
                    return
        finally:
            with suppress(OSError):
                _remove(path)


@contextmanager
def folder(parent: Path) -> Iterator[Path]:
    """A new folder, which is gone when the block ends."""
    with file(parent) as (path, _):
        _folder_of(path).mkdir()
        yield _folder_of(path)


def _folder_of(path: Path) -> Path:
    return path.with_suffix(".d.tmp")


def _remove(path: Path) -> None:
    shutil.rmtree(_folder_of(path), ignore_errors=True)
    path.unlink(missing_ok=True)


def sweep(parent: Path) -> None:
    for path in parent.glob(PATTERN):
        with suppress(OSError):
            if sys.platform == "win32":
                path.unlink()  # Windows refuses while the file is open.
                _remove(path)
            else:
                with path.open("r+b") as stream:
                    _hold(stream, wait=False)
                    _remove(path)


def _hold(stream: BinaryIO, *, wait: bool) -> None:
    if sys.platform != "win32":
        fcntl.flock(stream, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
