"""DBpedia's abstracts and redirects: one triple a line. A lead is text without links."""

import re
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

from linkeddocred import files, titles
from linkeddocred.errors import LdrError
from linkeddocred.page import Entry, Page
from linkeddocred.parallel import map_ordered
from linkeddocred.progress import Progress
from linkeddocred.wiki import store
from linkeddocred.wiki.store import Store, Version

BATCH_BYTES = 1 << 20
MAX_LINE_BYTES = 16 << 20

_TRIPLE = re.compile(
    r"<(?P<subject>[^>]*)>\s*<(?P<predicate>[^>]*)>\s*"
    r"(?:<(?P<object>[^>]*)>"
    r'|"(?P<text>(?:[^"\\]++|\\.)*+)"(?:@(?P<language>[\w-]+)|\^\^<[^>]*>)?)'
    r"\s*(?:<[^>]*>\s*)?\.\s*(?:#.*)?"
)
# The long abstract is preferred to the short one.
_PREDICATES = {
    "http://dbpedia.org/ontology/abstract": 0,
    "http://www.w3.org/2000/01/rdf-schema#comment": 1,
}
_REDIRECTS = "http://dbpedia.org/ontology/wikiPageRedirects"
_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|#[^\n]*+)*+<https?://[^>\s]*+>\s*+<http")
_ESCAPE = re.compile(r"((?:\\u[0-9A-Fa-f]{4})+|\\U00(?:0[0-9A-Fa-f]|10)[0-9A-Fa-f]{4})|\\(.)")
_CONTROLS = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f"}
_MAY_REFER = r"\b(?:(?:may|can|could|might) (?:also )?(?:refer to|stand for)|also refers? to)\b"
# Real articles use the phrase too, as in "The term jazz guitar may refer to either…". So it must
# open a list in the first sentence, or end a text that is little else.
_LIST_OF_MEANINGS = re.compile(
    rf"(?:(?!\w\w\w\. ).){{0,200}}?{_MAY_REFER}(?:[^.:]{{0,60}}:|\s+[-*•]|[^.]{{0,60}}\.?\Z)"
    rf"|.{{0,300}}?{_MAY_REFER}[^.:]{{0,60}}:\Z",
    re.DOTALL,
)
_HINT = re.compile(" refers? to| stand for")


class Abstracts(Store, frozen=True):
    def pages(self, title: str, *, whole: bool = False) -> Iterator[Page]:
        return (Page(title, None, text) for text in self.leads([title]).values())


def is_triples(start: bytes) -> bool:
    return bool(_START.match(start))


def ingest(path: Path, target: Path, executor: Executor, progress: Progress) -> None:
    with (
        progress(f"Reading {path.name}", path.stat().st_size) as advance,
        files.reading(path, advance) as stream,
    ):
        batches = map_ordered(executor, partial(_read_batch, path), _batches(path, stream))
        store.write(
            target,
            lambda start: chain.from_iterable(batches),
            if_empty=f"{path}: holds no abstracts and no redirects. "
            "Use DBpedia's long-abstracts or redirects file.",
        )


def _batches(path: Path, stream: BinaryIO) -> Iterator[tuple[int, bytes]]:
    line = 1
    while block := stream.read(BATCH_BYTES):
        rest = stream.readline(MAX_LINE_BYTES)
        if len(rest) == MAX_LINE_BYTES:
            raise _not_a_triple(path, line + block.count(b"\n"))
        block += rest
        yield line, block
        line += block.count(b"\n")


def _not_a_triple(path: Path, line: int) -> LdrError:
    return LdrError(
        f'{path}, line {line}: not a triple of the form <resource> <abstract> "text"@en . '
        "Use a whole copy of DBpedia's long-abstracts or redirects file."
    )


def _read_batch(path: Path, batch: tuple[int, bytes]) -> list[Version]:
    first_line, content = batch
    versions = []
    for number, raw in enumerate(content.splitlines(), first_line):
        line = raw.decode().lstrip("\ufeff").strip()
        if not line or line.startswith("#"):
            continue
        triple = _TRIPLE.fullmatch(line)
        if triple is None:
            raise _not_a_triple(path, number)
        rank = _PREDICATES.get(triple["predicate"])
        title = _title(triple["subject"])
        if triple["predicate"] == _REDIRECTS:
            if title and (target := _title(triple["object"] or "")) and target != title:
                versions.append(Version(title, -1, Entry(target)))
            continue
        if rank is None or not title or triple["text"] is None:
            continue
        if not (triple["language"] or "en").lower().startswith("en"):
            rank += len(_PREDICATES)
        text = _unescape(triple["text"]).strip()
        versions.append(
            Version(title, rank, Entry(disambiguation=_lists_meanings(title, text)), text)
        )
    return versions


def _title(resource: str) -> str:
    return titles.clean(unquote(_unescape(resource).partition("/resource/")[2]))


def _unescape(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[2]:
            return _CONTROLS.get(escape[2], escape[2])
        # Older releases write a character outside the basic plane as two surrogates.
        units = escape[1].encode().decode("unicode_escape")
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    return _ESCAPE.sub(character, text) if "\\" in text else text


def _lists_meanings(title: str, text: str) -> bool:
    if title.endswith(" (disambiguation)"):
        return True
    return bool(_HINT.search(text, 0, 350) and _LIST_OF_MEANINGS.match(text))
