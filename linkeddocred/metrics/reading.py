"""Read only what scoring needs of a document, which takes far less time than a whole `Document`."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from linkeddocred import corpus
from linkeddocred.corpus import limits
from linkeddocred.corpus.layouts import EntityId, JsonMention, JsonRelation
from linkeddocred.errors import LdrError
from linkeddocred.model import Document, Entity, Mention, Span

Corpus = str | PathLike[str] | Iterable[Document | dict[str, Any]]

Spans = frozenset[Span]
Typed = tuple[str, Spans]
"""An entity as the formulas see it: a type and a set of mentions."""

Triple = tuple[str, Typed, Typed]
Fact = tuple[str, int, int, tuple[int, ...]]
"""A label, the positions of the head and the tail, and the evidence."""


class Evidence(Struct, gc=False):
    rule: Any = None


class Link(Struct, gc=False):
    wikipedia_resource: str | None = None
    wikidata_resource: str | None = None
    method: str | None = None
    confidence: str | None = None
    evidence: Evidence | None = None

    @property
    def name(self) -> str | None:
        return self.wikipedia_resource or self.wikidata_resource

    @property
    def rule(self) -> str:
        """The published dataset has only a method."""
        return str((self.evidence and self.evidence.rule) or self.method or "unknown")


class Candidate(Struct, gc=False):
    wikipedia_resource: str | UnsetType | None = UNSET
    wikidata_resource: str | UnsetType | None = UNSET

    def __post_init__(self) -> None:
        if self.wikipedia_resource is UNSET and self.wikidata_resource is UNSET:
            raise ValueError("a candidate has no `wikipedia_resource`")

    @property
    def name(self) -> str | None:
        return self.wikipedia_resource or self.wikidata_resource or None


class Written(Struct, gc=False):
    """An entity as its file has it."""

    mentions: list[JsonMention]
    id: EntityId | None = None
    type: str | None = None
    entity_linking: Link | None = None
    predicted_entity_linking: list[str | Candidate | None] | str | Candidate | None = None


class _Json(Struct, gc=False):
    sents: tuple[tuple[str, ...], ...]
    title: str | None = None
    entities: list[Written] | None = None
    relations: list[JsonRelation] | None = None
    vertex_set: list[list[JsonMention]] | None = msgspec.field(default=None, name="vertexSet")
    labels: list[JsonRelation] | None = None


class Annotation(Struct, frozen=True, gc=False):
    """What one side says of a document. `entities` and `written` run in step."""

    title: str
    sents: tuple[tuple[str, ...], ...]
    entities: list[Typed]
    written: list[Written]
    facts: list[Fact] | None

    def triples(self) -> set[Triple]:
        entities = self.entities
        return {(label, entities[h], entities[t]) for label, h, t, _ in self.facts or ()}

    def surface(self, span: Span) -> str:
        sentence, start, end = span
        return " ".join(self.sents[sentence][start:end])

    def names(self, position: int) -> set[str]:
        """The mentions' `name` fields, by which DocRED knows a fact from training."""
        return {
            each.name or self.surface((each.sent_id, *each.pos))
            for each in self.written[position].mentions
        }


_decode = msgspec.json.Decoder(_Json).decode


def name_of(source: Corpus, otherwise: str) -> str:
    return str(Path(source)) if isinstance(source, str | PathLike) else otherwise


def records(source: Corpus, otherwise: str) -> Iterator[corpus.Record]:
    if isinstance(source, str | PathLike):
        return corpus.records(Path(source))
    return (corpus.Record(otherwise, n, _encode(each)) for n, each in enumerate(source))


def _encode(document: Document | dict[str, Any]) -> bytes:
    if isinstance(document, Document):
        return corpus.encode(document)
    try:
        return msgspec.json.encode(document)
    except TypeError as error:
        raise LdrError(f"a document is not JSON: {error}. Give plain lists and numbers.") from None


def annotation(record: corpus.Record) -> Annotation:
    try:
        return _annotation(_decode(record.data))
    except (ValueError, LookupError, RecursionError, msgspec.DecodeError):
        # The corpus's own reader knows the rarer layouts, and words every fault.
        document = replace(corpus.parse(record), extra={})
    try:
        return _annotation(_decode(corpus.encode(document)))
    except msgspec.ValidationError as error:
        raise LdrError(
            f'{record.file}, document {record.index} ("{document.title[:100]}"): {error}. Make'
            " `predicted_entity_linking` a list of titles or of objects like `entity_linking`."
        ) from None


def _annotation(raw: _Json) -> Annotation:
    if raw.vertex_set is not None:
        written, relations = list(map(Written, raw.vertex_set)), raw.labels
        other = raw.relations
    elif raw.entities is not None:
        written, relations, other = raw.entities, raw.relations, raw.labels
    else:
        raise ValueError("no entities")
    lengths = list(map(len, raw.sents))
    if len(written) > limits.MAX_ENTITIES or sum(lengths) > limits.MAX_TOKENS:
        raise ValueError("too large")
    entities: list[Typed] = []
    positions: dict[EntityId, int] = {}
    for position, entity in enumerate(written):
        spans, kind, mixed = [], entity.mentions[0].type or entity.type, False
        for mention in entity.mentions:
            sentence, (start, end) = mention.sent_id, mention.pos
            if not (sentence >= 0 and 0 <= start < end <= lengths[sentence]):
                raise ValueError("a span outside the text")
            if end - start > limits.MAX_MENTION_TOKENS:
                raise ValueError("too long")
            spans.append((sentence, start, end))
            if (mention.type or entity.type) != kind:
                mixed = True
        if mixed or kind is None:
            kind = _commonest_type(entity, spans)
        entities.append((kind, frozenset(spans)))
        positions[position if entity.id is None else entity.id] = position
    if len(positions) < len(entities):
        raise ValueError("a repeated id")
    facts = None
    if (relations := other if relations is None else relations) is not None:
        facts = [(it.r, positions[it.h], positions[it.t], it.evidence or ()) for it in relations]
    return Annotation(raw.title or "", raw.sents, entities, written, facts)


def _commonest_type(entity: Written, spans: list[Span]) -> str:
    mentions = []
    for mention, span in zip(entity.mentions, spans, strict=True):
        if (kind := entity.type if mention.type is None else mention.type) is None:
            raise ValueError("no type")
        mentions.append(Mention("", span, kind))
    return Entity(tuple(mentions)).type
