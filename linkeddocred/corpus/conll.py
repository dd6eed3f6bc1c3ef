"""CoNLL columns with BIO, IOB1, BIOES or BILOU tags."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import BinaryIO

from msgspec import Struct

from linkeddocred.corpus import limits
from linkeddocred.corpus.foreign import UNTYPED, Object
from linkeddocred.errors import LdrError

_TAG = re.compile(r"O|([BIMESLU])(?:[-_](\S.*))?")
_CHUNK_TAG = re.compile(r"[BIES]-[NV]P")
_MARK = re.compile(r"-DOCSTART-|# ?newdoc\b")
_COMMENT = re.compile(r"# \S")
_JSON = re.compile(rb'[\s\[]*\{\s*["}]')
_LONGEST_LINE = 100_000
_FIRST_MARK_WITHIN = 50_000
"""Tokens. Some files put the mark after each document, so the first has none before it."""

Row = list[str]
Sentence = list[Row]


class Columns(Struct, frozen=True):
    count: int
    token: int
    tag: int


def columns(head: bytes) -> Columns | None:
    """Which column is which, by a file's first bytes. None if it is not CoNLL."""
    if _JSON.match(head):
        return None
    lines = re.split("[\r\n]", head.decode(errors="replace"))
    rows = [_row(line) for line in lines if line.strip() and not _MARK.match(line)]
    rows = [row for row in rows if row[0] != "#" and not _COMMENT.match(row[0])] or rows
    count = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    if count < 2:
        return None
    table = list(zip(*(row for row in rows if len(row) == count), strict=True))
    tagged = [
        number
        for number in (*range(1, count), 0)
        if 2 * sum(bool(_TAG.fullmatch(cell)) for cell in table[number]) >= len(rows)
    ]
    if not tagged:
        return None
    # CoNLL-2003 has phrases before the entities; GermEval has inner entities after them.
    tag = min(tagged, key=lambda number: any(map(_CHUNK_TAG.fullmatch, table[number])))
    token, *others = (number for number in range(count) if number != tag)
    is_counter = others and others[0] not in tagged and _counts(table[token])
    return Columns(count, others[0] if is_counter else token, tag)


def documents(file: str, stream: BinaryIO, shape: Columns) -> Iterator[Object]:
    """In DocRED's layout. Without document marks, each sentence is a document."""
    pending: list[Sentence] = []
    tokens, has_marks, is_unmarked = 0, False, False
    text = io.TextIOWrapper(stream, "utf-8-sig")
    for line, sentence in _sentences(file, iter(partial(text.readline, _LONGEST_LINE), ""), shape):
        if sentence is None:
            yield from [_document(pending, shape)] if pending else ()
            pending, tokens, has_marks = [], 0, True
            continue
        pending.append(sentence)
        tokens += len(sentence)
        if has_marks and tokens > limits.MAX_TOKENS:
            raise _too_long(file, line, "document", "-DOCSTART- lines")
        if not has_marks and (is_unmarked := is_unmarked or tokens > _FIRST_MARK_WITHIN):
            yield from (_document([each], shape) for each in pending)
            pending = []
    if has_marks and pending:
        yield _document(pending, shape)
    else:
        yield from (_document([each], shape) for each in pending)


def _row(line: str) -> Row:
    """Where tabs part the columns, a token may hold a space, or be one."""
    line = line.rstrip(" \t\n").lstrip("\t")
    if "\t" in line:
        return [cell.strip(" ") or cell for cell in re.split("\t+", line)]
    return [cell for cell in line.split(" ") if cell]


def _counts(cells: Sequence[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    return len(numbers) == len(cells) and any(b == a + 1 for a, b in pairwise(numbers))


def _sentences(
    file: str, lines: Iterable[str], shape: Columns
) -> Iterator[tuple[int, Sentence | None]]:
    """Each sentence, or None for a document mark, with the line where it ends."""
    sentence: Sentence = []
    for number, line in enumerate(chain(lines, [""]), 1):
        if len(line) == _LONGEST_LINE:
            raise LdrError(
                f"{file}, line {number}: longer than the limit of {_LONGEST_LINE:,} characters."
                " Put one token on each line."
            )
        if (mark := _MARK.match(line)) or not line.strip():
            yield from [(number, sentence)] if sentence else ()
            yield from [(number, None)] if mark else ()
            sentence = []
            continue
        row = _row(line)
        if len(row) == shape.count and _TAG.fullmatch(row[shape.tag]):
            sentence.append(row)
            if len(sentence) > limits.MAX_TOKENS:
                raise _too_long(file, number, "sentence", "empty lines")
        elif sentence or not _COMMENT.match(line):
            raise LdrError(f"{file}, line {number}: {_problem(row, shape)}")


def _problem(row: Row, shape: Columns) -> str:
    if len(row) == shape.count:
        return (
            f"{row[shape.tag][:40]!r} in column {shape.tag + 1} is not a tag."
            " Write O, or B-, I-, E- or S- and a type; remove any header line."
        )
    return (
        f"other lines have {shape.count} columns, but {' '.join(row)[:60]!r} has {len(row)}."
        " Give it a token and a tag, parted by a tab, or remove it."
    )


def _too_long(file: str, line: int, thing: str, marks: str) -> LdrError:
    return LdrError(
        f"{file}, line {line}: the {thing} has more than the limit of"
        f" {limits.MAX_TOKENS:,} tokens. Split it with {marks}."
    )


def _document(sentences: Sequence[Sentence], shape: Columns) -> Object:
    sents = [[row[shape.token] for row in sentence] for sentence in sentences]
    entities: dict[tuple[str, ...], list[Object]] = {}
    for number, sentence in enumerate(sentences):
        for start, end, kind in _mentions([row[shape.tag] for row in sentence]):
            mention = {"sent_id": number, "pos": [start, end], "type": kind}
            entities.setdefault((kind, *sents[number][start:end]), []).append(mention)
    document: Object = {"sents": sents, "vertexSet": list(entities.values())}
    if others := [each for each in range(shape.count) if each not in (shape.token, shape.tag)]:
        document["columns"] = [[[row[n] for row in each] for each in sentences] for n in others]
    return document


def _mentions(tags: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """As conlleval reads them: an inner tag that continues nothing begins a mention."""
    start, kind, is_closed = 0, "", False
    for index, tag in enumerate([*tags, "O"]):
        own = "" if tag == "O" else tag[2:] or UNTYPED
        if own != kind or is_closed or tag[0] in "BSU":
            yield from [(start, index, kind)] if kind else ()
            start, kind = index, own
        is_closed = tag[0] in "ESLU"
