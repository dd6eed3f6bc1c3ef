"""The corpus's records, and the keys that identify them by content."""

import hashlib
from collections import Counter
from enum import StrEnum
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

Span = tuple[int, int, int]
"""Sentence index, first token, and the token after the last."""

Confidence = Literal["A", "B", "C"]

IGNORED = "#ignored#"


def content_key(*parts: object) -> str:
    """A short hash of JSON-like values. Decisions store these, so it must never change."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:20]


class Method(StrEnum):
    """The methods of the published Linked-DocRED format."""

    ALIGNMENT = "hyperlinks-alignment"
    LINKS_IN_PAGE = "links-in-page"
    COMMON_KNOWLEDGE = "common-knowledge"
    MANUAL = "manual"
    LITERAL = "num/time"


class Linking(Struct, frozen=True):
    """An entity's `entity_linking`, as written. Every field is null while the entity is open."""

    wikipedia_resource: str | None = None
    wikidata_resource: str | None = None
    wikipedia_not_resource: tuple[str, ...] | None = None
    method: str | None = None
    confidence: str | None = None
    evidence: dict[str, Any] | None = None


class Mention(Struct, frozen=True):
    """`span` is the truth. `name` is whatever the corpus says, and may differ from the tokens."""

    name: str
    span: Span
    type: str
    extra: dict[str, Any] = field(default_factory=dict)


class Entity(Struct, frozen=True):
    mentions: tuple[Mention, ...]
    linking: Linking | None = None
    extra: dict[str, Any] = field(default_factory=dict)

    @property
    def spans(self) -> tuple[Span, ...]:
        """The distinct spans, in reading order."""
        if len(self.mentions) == 1:
            return (self.mentions[0].span,)
        return tuple(sorted({mention.span for mention in self.mentions}))

    @property
    def type(self) -> str:
        """The commonest type among the mentions; on a tie, the one that is read first."""
        mentions = self.mentions
        if len(mentions) == 1 or len({mention.type for mention in mentions}) == 1:
            return mentions[0].type
        in_order = sorted((mention.span, mention.type) for mention in mentions)
        return Counter(kind for _, kind in in_order).most_common(1)[0][0]


class Relation(Struct, frozen=True):
    """`head` and `tail` are positions in `Document.entities`."""

    label: str
    head: int
    tail: int
    evidence: tuple[int, ...] = ()
    extra: dict[str, Any] = field(default_factory=dict)


class Source(Struct, frozen=True):
    """The article that a document was taken from."""

    title: str
    revision: int | None
    similarity: float


class Document(Struct, frozen=True):
    """`relations` is None for a document with no `labels` key, which is not the same as none."""

    title: str
    sents: tuple[tuple[str, ...], ...]
    entities: tuple[Entity, ...]
    relations: tuple[Relation, ...] | None
    source: Source | None = None
    old_entities: tuple[Entity, ...] | None = None
    """The clusters before merging, which a document without relations keeps."""
    extra: dict[str, Any] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return content_key(self.sents)

    def surface(self, span: Span) -> str:
        sentence, start, end = span
        return " ".join(self.sents[sentence][start:end])

    def names(self, entity: Entity) -> tuple[str, ...]:
        """The entity's distinct surface forms, in reading order."""
        return tuple(dict.fromkeys(map(self.surface, entity.spans)))

    def main_name(self, entity: Entity) -> str:
        """The entity's longest surface form, which is the least ambiguous, less any "the"."""
        if len(entity.mentions) == 1:
            return self.surface(entity.mentions[0].span).removeprefix("the ")
        # Some corpora mark pronouns and descriptions, such as "his last club", as mentions.
        named = [
            m.span for m in entity.mentions if not (m.extra.get("coref") or m.extra.get("desc"))
        ]
        names = map(self.surface, sorted(named) or entity.spans)
        return max((name.removeprefix("the ") for name in names), key=len)
