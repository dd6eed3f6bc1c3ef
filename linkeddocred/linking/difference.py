"""A document and its article as one text, with what only one of them says marked."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from msgspec import Struct

from linkeddocred.linking.align import Alignment
from linkeddocred.page import Page

Stretch = tuple[int, int]

_FIRST_WORD = re.compile(r"(?:\w+|\S)\s*")
_LONGEST_INSERTION = 240


class Difference(Struct, frozen=True, array_like=True, gc=False):
    """In the document's order. Long stretches of the article alone are cut short."""

    text: str
    only_document: tuple[Stretch, ...]
    only_article: tuple[Stretch, ...]
    links: tuple[tuple[int, int, str], ...]
    """Where editors' links stand in `text`, and their targets."""


def difference(ours: str, page: Page, alignment: Alignment) -> Difference:
    """`alignment` is of `ours` with the page's text."""
    theirs, link_ends = page.text.replace("\n", " "), [link.end for link in page.links]
    pairs = list(_whole_words(ours, theirs, alignment))
    starts = sorted(start for _, (start, _) in pairs)
    following = dict(zip([None, *starts], [*starts, len(theirs)], strict=True))
    pieces: list[str] = []
    only_document: list[Stretch] = []
    only_article: list[Stretch] = []
    links: list[tuple[int, int, str]] = []
    length = 0

    def add(text: str) -> None:
        nonlocal length
        pieces.append(text)
        length += len(text)

    def copy(start: int, end: int) -> None:
        shift = length - start
        for index in range(bisect_right(link_ends, start), len(link_ends)):
            if (link := page.links[index]).start >= end:
                break
            low, high = max(link.start, start), min(link_ends[index], end)
            links.append((low + shift, high + shift, link.target))
        add(theirs[start:end])

    def insert(start: int, end: int) -> None:
        if extra := theirs[start:end].strip():
            start = theirs.index(extra, start)
            add(" " if theirs[start - 1 : start].isspace() else "")
            first = length
            copy(start, start + min(len(extra), _LONGEST_INSERTION))
            add("…" if len(extra) > _LONGEST_INSERTION else "")
            only_article.append((first, length))

    def delete(text: str) -> None:
        if extra := text.strip():
            first = length + text.index(extra)
            only_document.append((first, first + len(extra)))
        add(text)

    insert(0, following[None])
    done = 0
    for (start, end), (there, there_end) in pairs:
        delete(ours[done:start])
        copy(there, there_end)
        insert(there_end, following[there])
        done = end
    delete(ours[done:])
    return Difference("".join(pieces), tuple(only_document), tuple(only_article), tuple(links))


def _whole_words(ours: str, theirs: str, alignment: Alignment) -> Iterator[tuple[Stretch, Stretch]]:
    """The alignment's matches without parts of words, which are hard to read."""
    for (start, end), (there, there_end) in alignment.matches():
        if _splits_word(ours, start) or _splits_word(theirs, there):
            start += _first_word(ours[start:end])
            there += _first_word(theirs[there:there_end])
        if _splits_word(ours, end) or _splits_word(theirs, there_end):
            end -= _first_word(ours[start:end][::-1])
            there_end -= _first_word(theirs[there:there_end][::-1])
        if start < end and there < there_end:
            yield (start, end), (there, there_end)


def _first_word(text: str) -> int:
    """Its length, with the space after it."""
    return match.end() if (match := _FIRST_WORD.match(text)) else 0


def _splits_word(text: str, offset: int) -> bool:
    return 0 < offset < len(text) and text[offset - 1 : offset + 1].isalnum()
