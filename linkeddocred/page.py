"""What a wiki says: its pages, their links, and what stands behind a title."""

from enum import StrEnum

from msgspec import Struct


class Status(StrEnum):
    ARTICLE = "article"
    DISAMBIGUATION = "disambiguation"
    MISSING = "missing"
    """A complete source, or a red link in rendered HTML, shows that there is no such page."""
    UNKNOWN = "unknown"
    """Only partial sources were asked, and none has the page."""


class Wikilink(Struct, frozen=True, array_like=True, gc=False):
    """An editor's link to a title in the article namespace, before redirects."""

    anchor: str
    target: str
    fragment: str = ""
    start: int = -1
    """Where the anchor starts in `Page.text`, or -1 for a link elsewhere in the page."""
    status: Status = Status.UNKNOWN
    """What the link itself shows of its target. Only rendered HTML shows anything."""

    @property
    def end(self) -> int:
        return self.start + len(self.anchor)


class Page(Struct, frozen=True):
    """One revision of an article, the same whether it came as wikitext or as HTML."""

    title: str
    revision: int | None
    text: str
    """The lead as a reader sees it, one paragraph a line."""
    links: tuple[Wikilink, ...] = ()
    """The links in `text`, in order: `text[link.start:link.end] == link.anchor`."""
    other_links: tuple[Wikilink, ...] = ()
    """Every other distinct link: infobox, captions, body. Hatnotes are left out, since they
    point at what the page is not about."""
    bold: tuple[str, ...] = ()
    """The bold phrases of the lead, which by convention are the subject's names."""
    title_is_guess: bool = False
    """The page gave no title, so its file's name stands in."""

    @property
    def has_markup(self) -> bool:
        """False for a bare abstract."""
        return bool(self.links or self.other_links or self.bold)


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """What one source holds under one title."""

    redirect: str | None = None
    fragment: str = ""
    disambiguation: bool = False
    wikidata: str | None = None


class Resource(Struct, frozen=True, array_like=True, gc=False):
    """Where a title leads, after redirects."""

    title: str
    status: Status
    wikidata: str | None = None
    fragment: str = ""
    """The section that a redirect on the way pointed to."""


class Abstract(Struct, frozen=True, array_like=True, gc=False):
    title: str
    text: str
