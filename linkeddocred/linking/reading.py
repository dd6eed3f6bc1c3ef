"""A document beside its article: what rules may look at."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from linkeddocred.layout import Layout
from linkeddocred.linking.align import Alignment
from linkeddocred.model import Document, Span
from linkeddocred.page import Page, Wikilink
from linkeddocred.text import spelling


class Reading:
    def __init__(self, document: Document, layout: Layout, page: Page) -> None:
        self.document = document
        self.page = page
        self._layout = layout
        self._alignment = Alignment(layout.text, page.text)
        self._link_ends = [link.end for link in page.links]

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

    @cached_property
    def _by_anchor(self) -> dict[str, list[Wikilink]]:
        by_anchor = defaultdict(list)
        for link in (*self.page.links, *self.page.other_links):
            by_anchor[spelling(link.anchor)].append(link)
        return by_anchor
