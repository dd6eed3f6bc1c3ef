"""Read files that may be compressed, and write files whole or not at all."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from xopen import xopen

from linkeddocred.errors import LdrError


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """The file's bytes, decompressed. A failure to read them becomes an error that names it."""
    try:
        with path.open("rb") as raw, xopen(raw, "rb", threads=0) as stream:
            yield stream
    except FileNotFoundError:
        raise LdrError(f"{path}: no such file. Check the path.") from None
    except (EOFError, zlib.error) as error:
        raise LdrError(f"{path}: cut off or damaged ({error}). Get a whole copy.") from error
    except UnicodeDecodeError as error:
        raise LdrError(f"{path}: not UTF-8 text ({error.reason}). Save it as UTF-8.") from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that becomes `path` if the block ends well, and otherwise leaves no trace."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)
