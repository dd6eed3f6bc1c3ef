"""A document beside its article: what rules may look at."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property

from msgspec import Struct

from linkeddocred import titles
from linkeddocred.layout import Layout
from linkeddocred.linking.align import Alignment
from linkeddocred.linking.difference import Difference, difference
from linkeddocred.linking.kinds import capitals, is_place
from linkeddocred.model import Document, Span
from linkeddocred.page import Page, Wikilink
from linkeddocred.text import spelling, squeeze, unaccented, words


class Named(Struct, frozen=True, gc=False):
    """An entity that needs a link, with what every rule asks about it."""

    index: int
    type: str
    spans: tuple[Span, ...]
    names: tuple[str, ...]
    main: str

    @property
    def full_names(self) -> list[str]:
        """The main name and, less any "the", the others that are not a part of a longer one."""
        names = dict.fromkeys(name.removeprefix("the ") for name in self.names)
        return [
            name
            for name in names
            if name == self.main or not any(f" {name} " in f" {it} " != f" {name} " for it in names)
        ]


class Reading:
    def __init__(
        self, document: Document, layout: Layout, page: Page, literal_types: Collection[str]
    ) -> None:
        self.document = document
        self.page = page
        self.entities = [
            Named(index, kind, entity.spans, document.names(entity), document.main_name(entity))
            for index, entity in enumerate(document.entities)
            if (kind := entity.type) not in literal_types
        ]
        self._layout = layout
        self._alignment = Alignment(layout.text, page.text)
        self._link_ends = [link.end for link in page.links]

    def difference(self) -> Difference:
        return difference(self._layout.text, self.page, self._alignment)

    def links_at(self, span: Span) -> Iterator[Wikilink]:
        """The links whose anchors overlap what the mention is aligned with."""
        links, last = self.page.links, -1
        for start, end in self._alignment.counterparts(*self._layout.offsets(span)):
            index = bisect_right(self._link_ends, start)
            while index < len(links) and links[index].start < end:
                if index != last:
                    yield links[index]
                last, index = index, index + 1

    def links_named(self, name: str) -> list[Wikilink]:
        """The links anywhere in the page whose anchor is exactly this name."""
        return self._by_anchor.get(spelling(name), [])

    def links_titled(self, name: str) -> list[Wikilink]:
        """The links anywhere in the page whose target is this name, in any case or accents."""
        return self._by_target.get(unaccented(squeeze(name)), [])

    def links_to_namesakes(self, name: str) -> list[Wikilink]:
        """The links whose target is this name and a qualifier, after a comma or in brackets."""
        return self._by_unqualified.get(name, [])

    def with_regions(self, entity: Named) -> list[str]:
        """A place's main name with each place that follows it after a comma, unless in a list."""
        found = []
        for at, start, end in entity.spans:
            tokens, regions = self.document.sents[at], []
            own = at, start, end
            while tokens[end : end + 1] == (",",) and (span := self._places.get((at, end + 1))):
                regions.append(span)
                end = span[2]
            is_town = regions and self.document.surface(own) == entity.main
            if is_town and {"and", "or"}.isdisjoint(tokens[end : end + 2]):
                found.append(f"{entity.main}, {self.document.surface(regions[0])}")
        return found

    @cached_property
    def _places(self) -> dict[tuple[int, int], Span]:
        return {span[:2]: span for it in self.entities if is_place(it.type) for span in it.spans}

    @cached_property
    def links(self) -> tuple[Wikilink, ...]:
        return (*self.page.links, *self.page.other_links)

    @cached_property
    def targets(self) -> frozenset[str]:
        """What the page links, and the page itself."""
        return frozenset((self.page.title, *(link.target for link in self.links)))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words(self._layout.text))

    @cached_property
    def bearers(self) -> dict[str, list[Named]]:
        """The entities that have each name."""
        bearers = defaultdict(list)
        for entity in self.entities:
            for name in entity.names:
                bearers[spelling(name)].append(entity)
        return bearers

    @cached_property
    def by_later_word(self) -> dict[str, list[Named]]:
        """The entities that have each word in a name, other than as its first."""
        return self._entities_by(lambda name: name.split()[1:])

    @cached_property
    def by_capitals(self) -> dict[str, list[Named]]:
        """The entities with a name whose words start with these capitals."""
        return self._entities_by(lambda name: [capitals(name)])

    def _entities_by(self, keys: Callable[[str], Iterable[str]]) -> dict[str, list[Named]]:
        found = defaultdict(list)
        for entity in self.entities:
            for key in {key for name in entity.names for key in keys(name)}:
                found[key].append(entity)
        return found

    @cached_property
    def links_by_ends(self) -> dict[tuple[str, ...], list[Wikilink]]:
        """The links by the first and the last word of their target, less its qualifier."""
        found = defaultdict(list)
        for link in self.links:
            parts = titles.without_qualifier(link.target).split()
            found[(*parts[:1], *parts[-1:])].append(link)
        return found

    @cached_property
    def _by_anchor(self) -> dict[str, list[Wikilink]]:
        by_anchor = defaultdict(list)
        for link in self.links:
            by_anchor[spelling(link.anchor)].append(link)
        return by_anchor

    @cached_property
    def _by_unqualified(self) -> dict[str, list[Wikilink]]:
        found = defaultdict(list)
        for link in self.links:
            for mark in (", ", " ("):
                if mark in link.target:
                    found[link.target.partition(mark)[0]].append(link)
        return found

    @cached_property
    def _by_target(self) -> dict[str, list[Wikilink]]:
        by_target = defaultdict(list)
        for link in self.links:
            by_target[unaccented(squeeze(link.target))].append(link)
        return by_target
