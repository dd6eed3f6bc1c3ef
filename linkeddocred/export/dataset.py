"""What every format reads: the built documents, and each entity's link as it may be published."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from urllib.parse import quote

from msgspec import Struct

from linkeddocred import corpus
from linkeddocred.layout import Layout
from linkeddocred.manifest import Manifest
from linkeddocred.model import IGNORED, Document, Entity, Linking, Relation
from linkeddocred.progress import Advance
from linkeddocred.workspace import Workspace


class Status(StrEnum):
    LINKED = "linked"
    NEW = "new"
    """A person has found that it has no article. No other status is NIL."""
    LITERAL = "literal"
    OPEN = "open"
    REMOVED = "removed"
    """A mention of the input that an annotator has struck out or moved."""


class Link(Struct, frozen=True, gc=False):
    """Of the evidence only the rule is kept, since the rest names annotators."""

    link_status: Status
    wikipedia_resource: str | None = None
    wikidata_resource: str | None = None
    method: str | None = None
    rule: str | None = None
    confidence: str | None = None
    verified: bool | None = None

    @property
    def name(self) -> str:
        """A page's title with underscores, or a new entity's `DocRED-<n>`."""
        return (self.wikipedia_resource or "").strip("#")

    @property
    def title(self) -> str:
        return self.name.replace("_", " ")


def link_of(entity: Entity) -> Link:
    linking = entity.linking or Linking()
    if not (resource := linking.wikipedia_resource):
        return Link(Status.OPEN)
    status = Status.LINKED
    if resource.startswith("#"):
        status = Status.LITERAL if resource == IGNORED else Status.NEW
    evidence = linking.evidence or {}
    return Link(
        status,
        resource,
        linking.wikidata_resource,
        linking.method,
        evidence.get("rule"),
        linking.confidence,
        evidence.get("verified"),
    )


class Phrase(Struct, frozen=True, gc=False):
    """A mention in the readable text. Offsets count code points."""

    start: int
    end: int
    type: str
    link: Link


def phrases(document: Document, layout: Layout) -> list[Phrase]:
    """One for each span, in reading order. Where two entities' links dispute it, it is open."""
    found: dict[tuple[int, int], Phrase] = {}
    for entity in document.entities:
        link, kind = link_of(entity), entity.type
        for offsets in map(layout.offsets, entity.spans):
            first = found.setdefault(offsets, Phrase(*offsets, kind, link))
            if first.link.wikipedia_resource != link.wikipedia_resource:
                found[offsets] = Phrase(*offsets, first.type, Link(Status.OPEN))
    return [found[offsets] for offsets in sorted(found)]


@dataclass(frozen=True)
class Dataset:
    workspace: Workspace
    manifest: Manifest
    site: str
    licence: str | None
    advance: Advance
    notes: Counter[str] = field(default_factory=Counter)
    """How often a format left something out or marked it, by a phrase that says so."""

    def documents(self, split: str) -> Iterator[Document]:
        return map(corpus.parse, corpus.records(self.workspace.out / f"{split}.json", self.advance))

    def address(self, resource: str) -> str:
        """A page's address, escaped as MediaWiki does."""
        return self.site + quote(resource, safe=";@$!*(),/~:")

    def between_two(self, document: Document) -> list[Relation]:
        """The relations, less those from an entity to itself, which merging can make."""
        relations = document.relations or ()
        kept = [each for each in relations if each.head != each.tail]
        self.notes["Relations of an entity to itself, left out"] += len(relations) - len(kept)
        return kept


class Format(Struct, frozen=True):
    files: Callable[[Dataset], dict[str, Iterable[bytes]]]
    """Each file's name, and its content, which is made as it is written."""
    mark: bytes
    """What shows that a file is an earlier export, and so may be replaced."""
