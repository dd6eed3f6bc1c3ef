"""The forms of a page title. Inside the package a title always has the form that `clean` gives."""

import html
import re
import unicodedata
from functools import lru_cache

_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_CHARACTER_REFERENCE = re.compile(r"&#?\w{1,32};")
_ILLEGAL = re.compile(r"[<>\[\]|{}#\x00-\x1f\x7f]")
_QUALIFIER = re.compile(r" \([^()]*\)$")
MAX_TITLE_BYTES = 255


def unescape(text: str) -> str:
    """Decode character references as MediaWiki does: only those that end with a semicolon."""
    return _CHARACTER_REFERENCE.sub(lambda match: html.unescape(match[0]), text)


@lru_cache(1 << 14)
def clean(raw: str) -> str:
    """MediaWiki's normal form: spaces for underscores, NFC, and a capital first letter."""
    if "&" in raw:
        raw = unescape(raw)
    if not raw.isascii():
        raw = unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", raw))
    title = " ".join(raw.replace("_", " ").split())
    first = title[:1].upper()
    # "ß" has a two-letter capital and Georgian has no title case; MediaWiki leaves both alone.
    return first + title[1:] if len(first) == 1 and not "\u1c90" <= first <= "\u1cbf" else title


@lru_cache(1 << 14)
def split_fragment(raw: str) -> tuple[str, str]:
    """A link's destination as its clean title and its section, which is usually empty."""
    title, _, fragment = (unescape(raw) if "&" in raw else raw).partition("#")
    return clean(title), fragment.replace("_", " ").strip()


@lru_cache(1 << 14)
def is_legal(title: str) -> bool:
    return 0 < len(title.encode()) <= MAX_TITLE_BYTES and not _ILLEGAL.search(title)


def without_qualifier(title: str) -> str:
    """`Boston (band)` is about something called `Boston`."""
    return _QUALIFIER.sub("", title)


def resource(title: str) -> str:
    """The form that datasets use."""
    return title.replace(" ", "_")
