"""Build a tree of only the parts of a rendered page that belong to the article."""

import re
from typing import Any

from bs4 import BeautifulSoup, Tag

from linkeddocred.errors import LdrError

MAX_DEPTH = 200
MAX_TAGS = 500_000

_LEFT_OUT_TAGS = frozenset(
    ("head", "script", "style", "noscript", "math", "svg", "nav", "footer", "audio", "video")
)
_LEFT_OUT_IDS = frozenset(("toc", "coordinates", "catlinks", "disambigbox", "setindexbox"))
_LEFT_OUT_CLASSES = frozenset(
    (
        *("hatnote", "dablink", "rellink", "shortdescription"),
        *("navbox", "vertical-navbox", "sidebar", "navbar", "toc", "portal", "sistersitebox"),
        *("reference", "mw-ref", "references", "reflist", "mw-references-wrap"),
        *("metadata", "noprint", "dmbox", "error", "mw-editsection", "editsection", "magnify"),
        *("geo-default", "geo-nondefault", "geo-multi-punct", "mwe-math-element", "autonumber"),
    )
)
_HIDDEN = re.compile(r"display: ?none")
_WRAPPERS = frozenset(("span", "small", "abbr", "cite", "img", "link", "meta", "tbody", "tr"))


def article_tree(markup: str) -> Tag:
    """The markup without navigation, notices, hatnotes, references and plain wrappers."""
    if markup.count("<") > MAX_TAGS:
        raise LdrError(f"it has more than the limit of {MAX_TAGS:,} tags.")
    # The opening tag keeps Beautiful Soup from taking a short text for a file name or for XML.
    return _PrunedSoup(f"<html>{markup}", "lxml")


class _PrunedSoup(BeautifulSoup):
    """Building elements is most of the cost, and a strainer cannot leave out a subtree."""

    def reset(self) -> None:
        super().reset()
        self._built: list[bool] = []
        self._left_out = 0

    def handle_starttag(
        self,
        name: str,
        namespace: str | None,
        nsprefix: str | None,
        attrs: Any,
        *args: Any,
        **kwargs: Any,
    ) -> Tag | None:
        if self._left_out or _is_left_out(name, attrs):
            self._left_out += 1
            return None
        if len(self._built) == MAX_DEPTH:
            raise LdrError(
                f"its elements are nested more than {MAX_DEPTH} deep; save the page again."
            )
        self._built.append(name not in _WRAPPERS)
        if name in _WRAPPERS:
            return None
        return super().handle_starttag(name, namespace, nsprefix, attrs, *args, **kwargs)

    def handle_endtag(self, name: str, nsprefix: str | None = None) -> None:
        if self._left_out:
            self._left_out -= 1
        elif self._built and self._built.pop():
            super().handle_endtag(name, nsprefix)

    def handle_data(self, data: str) -> None:
        if not self._left_out:
            super().handle_data(data)


def _is_left_out(name: str, attrs: dict[str, str]) -> bool:
    return (
        name in _LEFT_OUT_TAGS
        or attrs.get("id") in _LEFT_OUT_IDS
        or not _LEFT_OUT_CLASSES.isdisjoint(attrs.get("class", "").split())
        or (name == "span" and _HIDDEN.search(attrs.get("style", "")) is not None)
    )
