"""Read files that may be compressed, and write files whole or not at all."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from xopen import xopen

from linkeddocred import temporary
from linkeddocred.errors import LdrError
from linkeddocred.progress import Advance

MAX_UNPACKED_BYTES = 256 << 20
MAX_RATIO = 200
"""A compressed file may unpack to that size, or to this many times its own. A dump's is 5."""

_BUFFER_BYTES = 1 << 16


def unreadable(path: Path, error: Exception) -> LdrError:
    """What to tell the user about a failure to read `path`."""
    match error:
        case FileNotFoundError() | NotADirectoryError():
            return LdrError(f"{path}: no such file. Check the path.")
        case IsADirectoryError():
            return LdrError(f"{path}: a folder, where a file is needed. Name a file in it.")
        case PermissionError():
            return LdrError(f"{path}: no permission to read it. Change its permissions.")
        case OSError(strerror=str(reason)):
            return LdrError(f"{path}: cannot be read ({reason}). Check the path and the disk.")
    return LdrError(f"{path}: cut off or damaged ({error}). Get a whole copy.")


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    # Each decompressor has an error class of its own, and they share no narrower base.
    try:
        yield
    except LdrError:
        raise
    except Exception as error:
        raise unreadable(path, error) from error


class _Reader(io.RawIOBase):
    """Catches failures at each read, so that the caller's own failures are not taken for them."""

    def __init__(self, path: Path, read: Callable[[int], bytes], advance: Advance | None) -> None:
        self._path, self._read, self._advance = path, read, advance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _blaming(self._path):
            data = self._read(len(buffer))
        buffer[: len(data)] = data
        if self._advance:
            self._advance(len(data))
        return len(data)


def _bounded(path: Path, read: Callable[[int], bytes], size: int) -> Callable[[int], bytes]:
    left = limit = max(MAX_UNPACKED_BYTES, MAX_RATIO * size)

    def bounded(count: int) -> bytes:
        nonlocal left
        left -= len(data := read(count))
        # A pipe has no size.
        if left < 0 < size:
            raise LdrError(
                f"{path}: unpacks to more than the limit of {limit >> 20:,} MB for a file of its"
                " size. If it is the right file, unpack it first."
            )
        return data

    return bounded


@contextmanager
def reading(path: Path, advance: Advance | None = None) -> Iterator[BinaryIO]:
    """The file's bytes, decompressed. A failure to read them becomes an error that names it.

    Compression follows from content, not from the name. `advance` counts bytes on the disk.
    """
    with ExitStack() as stack:
        with _blaming(path):
            raw = stack.enter_context(path.open("rb"))
            nameless = io.BufferedReader(_Reader(path, raw.read, advance), _BUFFER_BYTES)
            stream = stack.enter_context(xopen(nameless, "rb", threads=0))
            read = _bounded(path, stream.read, os.fstat(raw.fileno()).st_size)
        try:
            yield io.BufferedReader(_Reader(path, read, None), _BUFFER_BYTES)
        except UnicodeDecodeError as error:
            raise LdrError(f"{path}: not UTF-8 text ({error.reason}). Save it as UTF-8.") from error


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    """The system's refusals in the block become an error that names `place`."""
    try:
        yield
    except OSError as error:
        if error.errno is None:  # A library's own error, such as a failed request.
            raise
        raise LdrError(
            f"{place}: cannot be written ({error.strerror}). Check the path, its permissions and"
            " the free space, and run the command again."
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that becomes `path` if the block ends well, and otherwise leaves no trace."""
    with writing_to(path), temporary.file(path.parent) as (made, stream):
        yield stream
        stream.flush()
        os.fsync(stream.fileno())
        if sys.platform == "win32":  # It cannot rename an open file.
            stream.close()
        made.replace(path)


def write(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)


def refuse_overwriting(out: Path, inputs: Iterable[Path]) -> None:
    if out.exists() and any(each.exists() and out.samefile(each) for each in inputs):
        raise LdrError(f"{out}: an input, which would be overwritten. Give --out another name.")
