"""A multistream dump: a bzip2 stream for the header, then one for every hundred pages."""

import bz2
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, pairwise
from pathlib import Path
from typing import BinaryIO

from linkeddocred import files
from linkeddocred.errors import LdrError

BLOCK_BYTES = 1 << 16
MAX_STREAM_BYTES = 32 << 20
MAX_UNPACKED_BYTES = 256 << 20

# Ten bytes that packed data holds by chance less than once in 10^12 whole Wikipedias.
_START = re.compile(rb"BZh[1-9]1AY&SY")
_PROBE_BYTES = 8 << 20


def first_offset(path: Path) -> int | None:
    """Where the pages start, if the dump is in streams of whole pages."""
    with _opened(path, 0) as file:
        start = file.read(_PROBE_BYTES)
    offsets = [found.start() for found in islice(_START.finditer(start), 3)]
    if len(offsets) < 3 or offsets[0]:
        return None
    header, pages = (unpack(path, at, start[at:end]).strip() for at, end in pairwise(offsets))
    whole = pages.startswith(b"<page>") and pages.endswith(b"</page>")
    return offsets[1] if whole and b"<page" not in header else None


def packed(path: Path, offset: int) -> Iterator[tuple[int, bytes]]:
    """Each stream from an offset on, with its own offset. None is unpacked."""
    with _opened(path, offset) as file:
        pending, searched = bytearray(), 1
        while block := file.read(BLOCK_BYTES):
            pending += block
            while found := _START.search(pending, searched):
                size = found.start()
                yield offset, bytes(pending[:size])
                offset, searched = offset + size, 1
                del pending[:size]
            searched = max(1, len(pending) - 10)
            if len(pending) > MAX_STREAM_BYTES:
                raise _too_large(path, offset)
        yield offset, bytes(pending)


def unpack(path: Path, offset: int, stream: bytes) -> bytes:
    decompressor = bz2.BZ2Decompressor()
    try:
        xml = decompressor.decompress(stream, MAX_UNPACKED_BYTES)
    except OSError as error:
        raise files.unreadable(path, EOFError(f"the stream at byte {offset}")) from error
    if len(xml) == MAX_UNPACKED_BYTES:
        raise _too_large(path, offset)
    # What follows the end is a stream whose start is damaged, and whose pages would be lost.
    if not decompressor.eof or decompressor.unused_data.strip(b"\0"):
        raise files.unreadable(path, EOFError(f"the stream at byte {offset}"))
    return xml


def read(path: Path, offset: int) -> bytes:
    """The one stream at an offset, unpacked."""
    return unpack(path, *next(packed(path, offset)))


@contextmanager
def _opened(path: Path, offset: int) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            file.seek(offset)
            yield file
    except OSError as error:
        raise files.unreadable(path, error) from error


def _too_large(path: Path, offset: int) -> LdrError:
    return LdrError(
        f"{path}: the stream at byte {offset} is far larger than a hundred pages. "
        "Get a whole copy, or unpack the file."
    )
