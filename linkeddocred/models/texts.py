"""What a model reads: plain text, a folder of it, or any corpus."""

import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from linkeddocred import corpus, files
from linkeddocred.corpus import conll, limits
from linkeddocred.corpus.faults import Fault
from linkeddocred.corpus.tokens import Tokenised
from linkeddocred.errors import LdrError
from linkeddocred.model import Document

_TEXT = re.compile(r"[^.].*\.txt(\.(gz|bz2|xz|zst))?", flags=re.IGNORECASE)
_JSON = re.compile(rb'(\xef\xbb\xbf)?[\s\[]*\{\s*"')
_TAGS = (re.compile(rb"\s[BIS][-_]\S"), re.compile(rb"\sO[ \t]*[\r\n\t]"))
_HEAD = 2**16
_FULL_LINE = 50


def documents(path: Path) -> Iterator[Document]:
    """A `.txt` file is one document, unless it holds JSON or CoNLL."""
    if path.is_dir():
        if not (found := sorted(each for each in path.iterdir() if _TEXT.fullmatch(each.name))):
            raise LdrError(f"{path}: has no .txt file. Name a folder of them, or a corpus file.")
        for each in found:
            yield from documents(each)
    elif _TEXT.fullmatch(path.name) and not _is_corpus(path):
        yield _document(path)
    else:
        yield from corpus.read(path)


def _is_corpus(path: Path) -> bool:
    with files.reading(path) as stream:
        head = stream.read(_HEAD)
    # One line of prose with the word "I" in it has a column of tags too.
    tagged = all(tag.search(head) for tag in _TAGS) and conll.columns(head)
    return bool(tagged or _JSON.match(head))


def _document(path: Path) -> Document:
    with files.reading(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig").read(limits.MAX_BYTES + 1)
    if len(text) > limits.MAX_BYTES:
        raise LdrError(f"{path}: larger than the limit of {limits.MAX_BYTES >> 20} MB. Split it.")
    if "\0" in text:
        raise LdrError(f"{path}: not UTF-8 text (it has null bytes). Save it as UTF-8.")
    try:
        sents = Tokenised(_unwrapped(unicodedata.normalize("NFC", text)), ()).sents
    except Fault as fault:
        raise LdrError(f"{path}: {fault.problem}") from None
    return Document(corpus.split_name(path), tuple(map(tuple, sents)), (), None)


def _unwrapped(text: str) -> str:
    """A line break ends a heading or a paragraph, but not a sentence that an editor wrapped."""
    lines = [line.strip() for line in text.split("\n")]
    return "".join(
        line + (" " if line and after and (len(line) >= _FULL_LINE or after[0].islower()) else "\n")
        for line, after in zip(lines, [*lines[1:], ""], strict=True)
    )
