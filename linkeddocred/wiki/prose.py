"""The last step of both parsers: marked text becomes a page's text, with offsets that hold."""

import re
from collections.abc import Iterable

from linkeddocred.page import Page, Status, Wikilink

LINK = "\x01"
"""Stands on both sides of an anchor."""
BOLD = "\x02"
"""Stands on both sides of a bold phrase."""
GAP = "\x03"
"""Stands where something was dropped, so that its neighbours do not join into new markup."""

Destination = tuple[str, str, Status]
"""A link's clean title, its section and its status."""

_POINTS_AWAY = re.compile(
    r"\b(?:see|confused with|main articles?|further information|redirects here"
    r"|this (?:article|page|entry)|for other)\b",
    re.IGNORECASE,
)
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


def unmarked(text: str) -> str:
    return text.replace(LINK, "").replace(BOLD, "").replace(GAP, "")


def is_hatnote(italics: str) -> bool:
    """Whether an italic line is a hatnote written by hand, rather than a quotation or a title."""
    return _POINTS_AWAY.search(italics) is not None


def one_line(marked: str) -> str:
    """An anchor or a phrase as a reader sees it."""
    return " ".join(_visible(unmarked(marked)).split())


def paragraphs(marked: str) -> str:
    """One paragraph a line, with single spaces, keeping only the link marks."""
    lines = _visible(marked.replace(BOLD, "").replace(GAP, "")).split("\n")
    return "\n".join(filter(None, [" ".join(line.split()) for line in lines]))


def page(
    title: str,
    revision: int | None,
    lead: str,
    body: str,
    destinations: Iterable[Destination],
    elsewhere: Iterable[Wikilink],
) -> Page:
    """Make a page of marked text, given one destination for each marked anchor."""
    pieces = _visible(f"{lead}\n{body}".replace(BOLD, "").replace(GAP, "")).split(LINK)
    shown = []
    for index, destination in zip(range(1, len(pieces), 2), destinations, strict=True):
        # Spaces go outside the marks, where they can merge with their neighbours.
        if anchor := pieces[index].strip():
            pieces[index] = pieces[index].replace(anchor, f"{LINK}{anchor}{LINK}", 1)
            shown.append(destination)
    pieces = paragraphs("".join(pieces)).split(LINK)
    links = []
    start = 0
    for before, anchor, (target, fragment, status) in zip(
        pieces[::2], pieces[1::2], shown, strict=False
    ):
        start += len(before)
        links.append(Wikilink(anchor, target, fragment, start, status))
        start += len(anchor)
    others = dict.fromkeys(elsewhere)
    if others:
        for link in links:
            others.pop(Wikilink(link.anchor, link.target, link.fragment, -1, link.status), None)
    bold = dict.fromkeys(filter(None, map(one_line, lead.split(BOLD)[1::2])))
    return Page(title, revision, "".join(pieces), tuple(links), tuple(others), tuple(bold))


def _visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)
