"""Decide which names mean the same page: titles, addresses, Wikidata ids and redirects."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from linkeddocred import titles
from linkeddocred.review.references import REVISION, WIKIDATA, Unreadable, parse

if TYPE_CHECKING:
    from linkeddocred.wiki.wiki import Wiki

NEW = "#new#"
"""The answer "not in Wikipedia", however it is written."""

_NEW = re.compile(r"#DocRED-\d+#|#new#|#?NIL#?|<NIL>")
# Most candidates are titles that need no cleaning, and there are too many to parse each.
_PLAIN = re.compile(r"(?!Q\d|NIL)[A-Z][A-Za-z0-9(),'-]*+(?:[_ ][A-Za-z0-9(),'-]++)*+")


class Pages(dict[str, str]):
    """The page that each name means, worked out when first asked for."""

    def __init__(self, site: str, ids: Mapping[str, str]) -> None:
        """`ids` has the titles that the gold itself gives to Wikidata ids."""
        self._site, self._ids = site, ids
        self.unreadable: set[str] = set()

    def __missing__(self, name: str) -> str:
        if _PLAIN.fullmatch(name):
            page = name.replace("_", " ")
        else:
            page = self._parsed(name)
            if page.startswith(WIKIDATA) and (title := self._ids.get(page[len(WIKIDATA) :])):
                page = self._parsed(title)
        self[name] = page
        return page

    def _parsed(self, name: str) -> str:
        if _NEW.fullmatch(name):
            return NEW
        try:
            return parse(name, self._site)
        except Unreadable:
            self.unreadable.add(name)
            return titles.clean(name)

    def follow(self, names: Iterable[str], wiki: "Wiki") -> None:
        """Ask the wiki about all the names at once."""
        meant = {name: self[name] for name in names}
        known: dict[str, str] = {}
        for prefix, ask in ((WIKIDATA, wiki.titles_by_id), (REVISION, wiki.titles_by_revision)):
            ids = {page.removeprefix(prefix) for page in meant.values() if page.startswith(prefix)}
            known |= {prefix + id: title for id, title in ask(sorted(ids)).items()}
        meant = {name: known.get(page, page) for name, page in meant.items()}
        found = wiki.lookup(set(meant.values()))
        self.update({name: found[page].title for name, page in meant.items()})
