"""Cut a corpus file into undecoded documents, in constant memory."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, cast

import msgspec
from msgspec.structs import replace

from linkeddocred import files
from linkeddocred.corpus import conll, fewrel, limits
from linkeddocred.errors import LdrError
from linkeddocred.progress import Advance

_CHUNK = 2**18
_BATCH_BYTES = 2**22
_HEAD = 2**16
_NOT_SPACE = re.compile(rb"[^ \t\r\n]")
_EXTENSIONS = re.compile(
    r"(?<=.)(\.jsonl?)?\.[a-z][a-z0-9]*(\.(gz|bz2|xz|zst))?$", flags=re.IGNORECASE
)
_MALFORMED = re.compile(r"JSON is malformed: (.*) \(byte (\d+)\)")
# Half of a number or of an escaped surrogate pair looks malformed until the rest is read.
_LONGEST_ESCAPE = len(r"\ud83d\ude00")
_KEY = re.compile(rb'("(?:[^"\\]|\\.)*")\s*:')
_LONGEST_KEY = 4096
_LAYOUTS = "Give a JSON list of documents, JSON Lines, one document, or CoNLL with tags, in UTF-8."
_FEWREL = "Give FewRel as one object with a list of sentences for each relation."
_CUT_OFF = "the file ends too early, so it is cut off or a bracket is missing. Get a whole copy."


class Record(msgspec.Struct, frozen=True):
    """One document's JSON, which is cheap to send to the process that will decode it."""

    file: str
    index: int
    data: bytes


def split_name(path: Path) -> str:
    """The file's name less its extensions. Other dots stay, as in `docred.dev` or `v1.2_dev`."""
    return _EXTENSIONS.sub("", path.name)


def records(path: Path, advance: Advance | None = None) -> Iterator[Record]:
    """The documents of a JSON list, JSON Lines, one JSON document, FewRel or CoNLL."""
    with files.reading(path, advance) as raw:
        stream = io.BufferedReader(cast(io.RawIOBase, raw), _HEAD)
        head = stream.peek().removeprefix(codecs.BOM_UTF8)
        if columns := conll.columns(head):
            for index, document in enumerate(conll.documents(str(path), stream, columns)):
                yield Record(str(path), index, msgspec.json.encode(document))
            return
        cutter = _Cutter(str(path), stream, "document", _LAYOUTS)
        if fewrel.START.match(head):
            yield from _by_relation(cutter)
        else:
            yield from _all(cutter)


def batches(path: Path, documents: int, advance: Advance | None = None) -> Iterator[list[Record]]:
    """That many documents at a time, or fewer where they are large."""
    batch, size = [], 0
    for record in records(path, advance):
        batch.append(record)
        size += len(record.data)
        if len(batch) == documents or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def objects(file: str, stream: BinaryIO, noun: str, remedy: str) -> Iterator[Record]:
    """The objects of any JSON list or JSON Lines. Errors call each a `noun`."""
    return _all(_Cutter(file, stream, noun, remedy))


def _all(cutter: "_Cutter") -> Iterator[Record]:
    if cutter.take(b"["):
        yield from _listed(cutter)
        if cutter.peek():
            remedy = f"Put all the {cutter.noun}s in one list."
            raise cutter.unexpected("nothing after the list", remedy)
    elif not cutter.peek():
        raise LdrError(f"{cutter.file}: the file is empty. {cutter.remedy}")
    else:
        while cutter.peek():
            yield cutter.document()


def _listed(cutter: "_Cutter") -> Iterator[Record]:
    if not cutter.take(b"]"):
        yield cutter.document()
        while cutter.take(b","):
            if cutter.peek() == b"]":
                raise cutter.unexpected(f"a {cutter.noun} after the comma", "Remove the comma.")
            yield cutter.document()
        if not cutter.take(b"]"):
            raise cutter.unexpected("a comma or the list's closing bracket", "Correct the JSON.")


def _by_relation(cutter: "_Cutter") -> Iterator[Record]:
    """FewRel's sentences, each given the key that it is listed under as its `relation`."""
    before = b"{"
    while cutter.take(before):
        before, relation = b",", cutter.key()
        if relation is None or not cutter.take(b"["):
            raise cutter.unexpected("a relation and its list", _FEWREL)
        for record in _listed(cutter):
            fields = record.data[1:].lstrip()
            comma = b"" if fields == b"}" else b","
            yield replace(record, data=b'{"relation":' + relation + comma + fields)
    if not cutter.take(b"}") or cutter.peek():
        raise cutter.unexpected("a comma, or a closing brace and no more", _FEWREL)


class _Cutter:
    """A window on a stream, which moves forward and grows only to hold one document."""

    def __init__(self, file: str, stream: BinaryIO, noun: str, remedy: str) -> None:
        self.file, self.noun, self.remedy = file, noun, remedy
        self._stream = stream
        self._window = stream.read(_CHUNK).removeprefix(codecs.BOM_UTF8)
        self._at = 0
        self._lines_before = 0
        self._index = 0
        self._skip = msgspec.json.Decoder(msgspec.Raw).decode

    def peek(self) -> bytes:
        """Move to the next byte that is not white space and return it; empty at the end."""
        while not (found := _NOT_SPACE.search(self._window, self._at)):
            self._at = len(self._window)
            if not self._read_more():
                return b""
        self._at = found.start()
        return found[0]

    def take(self, mark: bytes) -> bool:
        if self.peek() != mark:
            return False
        self._at += 1
        return True

    def key(self) -> bytes | None:
        """An object's key, as JSON, moving past its colon."""
        self.peek()
        while len(self._window) - self._at < _LONGEST_KEY and self._read_more():
            pass
        if found := _KEY.match(self._window, self._at):
            self._at = found.end()
        return found[1] if found else None

    def document(self) -> Record:
        if self.peek() != b"{":
            raise self.unexpected(f"a {self.noun}, which is a JSON object", self.remedy)
        end = self._object_end()
        self._check_size(end)
        record = Record(self.file, self._index, self._window[self._at : end])
        self._at = end
        self._index += 1
        return record

    def unexpected(self, wanted: str, remedy: str) -> LdrError:
        if not self.peek():
            return self._error(_CUT_OFF)
        found = self._window[self._at : self._at + 20].decode(errors="replace")
        return self._error(f"expected {wanted}, but found {found!r}. {remedy}")

    def _object_end(self) -> int:
        """Where the object that starts here ends.

        msgspec skips a value exactly, and far faster than Python could. It has no call for
        "one value, then stop", but it reports where the characters after that value begin.
        """
        while True:
            try:
                self._skip(memoryview(self._window)[self._at :])
                return self._window.rindex(b"}") + 1
            except RecursionError:
                raise self._error(limits.TOO_DEEP) from None
            except msgspec.DecodeError as error:
                malformed = _MALFORMED.match(str(error))
            fault = _CUT_OFF
            stop = len(self._window)
            if malformed:
                stop = self._at + int(malformed[2])
                if malformed[1] == "trailing characters":
                    # The offset is just past the first such character, which may be a brace.
                    return self._window.rindex(b"}", self._at, stop - 1) + 1
            if malformed and stop < len(self._window):
                near = self._window[max(self._at, stop - 20) : stop + 20].decode(errors="replace")
                fault = f"not valid JSON ({malformed[1]}) near {near!r}. Correct it."
            self._check_size(stop)
            offset = stop - self._at
            if stop < len(self._window) - _LONGEST_ESCAPE or not self._read_more():
                raise self._error(fault, offset)

    def _read_more(self) -> bool:
        """Doubling the window keeps the time linear in the size of a large document."""
        more = self._stream.read(max(_CHUNK, len(self._window) - self._at))
        self._lines_before += self._window.count(b"\n", 0, self._at)
        self._window = self._window[self._at :] + more
        self._at = 0
        return bool(more)

    def _check_size(self, end: int) -> None:
        if end - self._at > limits.MAX_BYTES:
            raise self._error(
                f"larger than the limit of {limits.MAX_BYTES // 2**20} MB for one {self.noun}. "
                f"Split it, or take the list of {self.noun}s out of any object around it."
            )

    def _error(self, problem: str, offset: int = 0) -> LdrError:
        line = 1 + self._lines_before + self._window.count(b"\n", 0, self._at + offset)
        return LdrError(f"{self.file}, {self.noun} {self._index}, line {line}: {problem}")
