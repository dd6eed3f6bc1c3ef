"""The ways in which a person can name a page: a title, an address or a Wikidata id."""

import re
from urllib.parse import parse_qs, quote, unquote, urlsplit

from linkeddocred import titles
from linkeddocred.wiki.site import ENGLISH

WIKIDATA, REVISION = "#wikidata:", "#revision:"
"""What starts a reference that is not a title. No title can start so."""

_ITEM = re.compile(r"(?:wd:|d:)?(q[1-9]\d*)", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:[a-z]+:)?//|(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?/|www\.", re.IGNORECASE)


class Unreadable(ValueError):
    """What was typed names no page. The message says why."""


def address(site: str, title: str) -> str:
    return site + quote(titles.resource(title), safe="/:(),")


def parse(typed: str, site: str) -> str:
    """A clean title, or an id under one of the prefixes above."""
    typed = typed.strip().removeprefix("[[").removesuffix("]]").removeprefix("<").removesuffix(">")
    if item := _ITEM.fullmatch(typed):
        return WIKIDATA + item[1].upper()
    if _ADDRESS.match(typed):
        return _from_address(typed, site)
    return _title(unquote(typed) if " " not in typed else typed)


def _from_address(typed: str, site: str) -> str:
    try:
        url, own = urlsplit(typed if "//" in typed[:8] else f"//{typed}"), urlsplit(site)
    except ValueError:
        raise Unreadable(f'"{typed}" is not a valid address') from None
    host, query = _desktop(url.hostname), parse_qs(url.query)
    if host == "wikidata.org":
        name = query.get("title", [url.path.rstrip("/")])[0].rpartition("/")[2]
        if item := _ITEM.fullmatch(name):
            return WIKIDATA + item[1].upper()
    elif host != _desktop(own.hostname):
        raise Unreadable(f'"{typed}" is not on {own.hostname}')
    elif "title" in query:
        return _title(query["title"][0])
    elif url.path.startswith(own.path) and url.path != own.path:
        # A pasted address can end in a title's own question mark.
        return _title(unquote(url.path.removeprefix(own.path)) + "?" * typed.endswith("?"))
    elif re.fullmatch(r"[0-9]{1,15}", revision := query.get("oldid", [""])[0]):
        return REVISION + revision
    raise Unreadable(f'"{typed}" is not the address of an article')


def _desktop(host: str | None) -> str:
    return ".".join(label for label in (host or "").split(".") if label not in ("m", "www"))


def _title(raw: str) -> str:
    title, _ = titles.split_fragment(raw)
    if not titles.is_legal(title) or "\ufffd" in title:
        raise Unreadable(f'"{raw}" cannot be a title' if raw else "no page was given")
    if ENGLISH.article(title) is None:
        raise Unreadable(f'"{title}" is not an article')
    return title
