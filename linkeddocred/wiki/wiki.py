"""Several sources read as one wiki, and the one place where redirects are followed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.model import content_key
from linkeddocred.page import Entry, Page, Resource, Status
from linkeddocred.wiki import anchors
from linkeddocred.wiki.source import PageSource

MAX_REDIRECTS = 8


class Ids(Protocol):
    @property
    def fingerprint(self) -> str: ...

    def ids(self, titles: Collection[str]) -> dict[str, str]: ...

    def titles_by_id(self, ids: Collection[str]) -> dict[str, str]: ...


@dataclass(frozen=True)
class Wiki:
    """The first source that has a title answers for it."""

    sources: tuple[PageSource, ...]
    ids: Ids | None = None
    complete: bool = False
    counts_links: bool = True
    """Whether a source knows how all its pages link. If none does, `usage` stands in."""
    usage: Path | None = None

    @property
    def fingerprint(self) -> str:
        sources = [source.fingerprint for source in self.sources]
        ids, usage = self.ids and self.ids.fingerprint, self.usage and self.usage.stem
        return content_key(sources, ids, self.complete, usage)

    def lookup(self, wanted: Iterable[str]) -> dict[str, Resource]:
        """Where each title leads."""
        found = {}
        under_way = {title: (title, "") for title in wanted}
        for _ in range(MAX_REDIRECTS):
            entries = self._entries({title for title, _ in under_way.values()})
            redirected = {}
            for asked, (title, fragment) in under_way.items():
                entry = entries.get(title)
                if entry and entry.redirect:
                    redirected[asked] = entry.redirect, entry.fragment or fragment
                else:
                    wikidata = entry.wikidata if entry else None
                    found[asked] = Resource(title, self._status(title, entry), wikidata, fragment)
            if not (under_way := redirected):
                break
        # What is still under way goes round in a circle.
        found |= {asked: Resource(asked, Status.MISSING) for asked in under_way}
        if self.ids:
            ids = self.ids.ids({each.title for each in found.values() if not each.wikidata})
            for asked, resource in found.items():
                if resource.title in ids:
                    found[asked] = replace(resource, wikidata=ids[resource.title])
        return found

    def pages(self, title: str, *, whole: bool = False) -> Iterator[Page]:
        """The texts found under exactly this title, likeliest first."""
        for source in self.sources:
            yield from source.pages(title, whole=whole)

    def leads(self, wanted: Collection[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        for source in self.sources:
            if lacking := [title for title in wanted if title not in found]:
                found |= source.leads(lacking)
        return found

    def anchors(self, names: Collection[str]) -> dict[str, dict[str, int]]:
        """How many articles link each name to each target, over all the sources."""
        if self.usage:
            return anchors.read(self.usage, names)
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for source in self.sources:
            for name, targets in source.anchors(names).items():
                found[name].update(targets)
        return dict(found)

    def titles_by_id(self, ids: Collection[str]) -> dict[str, str]:
        """The title that each Wikidata id belongs to, where that is known."""
        found = self.ids.titles_by_id(ids) if self.ids else {}
        for source in self.sources:
            found |= source.titles_by_id([id for id in ids if id not in found])
        return found

    def titles_by_revision(self, revisions: Collection[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        for source in self.sources:
            found |= source.titles_by_revision([id for id in revisions if id not in found])
        return found

    def _entries(self, wanted: set[str]) -> dict[str, Entry]:
        found: dict[str, Entry] = {}
        lacking = sorted(filter(titles.is_legal, wanted))
        for source in self.sources:
            for title, entry in source.entries(lacking).items() if lacking else ():
                if title not in found:
                    found[title] = entry
                elif not entry.redirect and entry.disambiguation == found[title].disambiguation:
                    found[title] = replace(found[title], wikidata=entry.wikidata)
            lacking = [
                title
                for title in lacking
                if title not in found or not (found[title].redirect or found[title].wikidata)
            ]
        return found

    def _status(self, title: str, entry: Entry | None) -> Status:
        if title.endswith(" (disambiguation)") or (entry and entry.disambiguation):
            return Status.DISAMBIGUATION
        if entry:
            return Status.ARTICLE
        return Status.MISSING if self.complete or not titles.is_legal(title) else Status.UNKNOWN
