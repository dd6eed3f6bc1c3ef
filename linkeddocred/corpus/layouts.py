"""The JSON shapes of the corpora that are read. msgspec checks the types of their known keys."""

from typing import Any

from msgspec import Struct

from linkeddocred.model import Linking

EntityId = int | str

OPTIONAL = ("vertexSet", "entities", "labels", "relations", "old-entities", "source")
"""Keys for which null means absent, as it does in a file that was saved from a table."""

RESERVED = ("entities", "relations", "source")
"""Keys that the output gives a meaning, and that an input may use for something else."""


class JsonMention(Struct, gc=False):
    sent_id: int
    pos: tuple[int, int]
    name: str | None = None
    type: str | None = None


class JsonEntity(Struct, gc=False):
    mentions: list[JsonMention]
    id: EntityId | None = None
    type: str | None = None
    entity_linking: Linking | None = None


class JsonRelation(Struct, gc=False):
    r: str
    h: EntityId
    t: EntityId
    evidence: tuple[int, ...] | None = None


class JsonText(Struct, gc=False):
    sents: tuple[tuple[str, ...], ...]
    title: str | None = None


Cluster = list[JsonMention] | JsonEntity
"""An entity as DocRED writes it, or as Linked-DocRED does."""

Columns = dict[str, list[Any]]
"""Hugging Face's relations: one list for each field."""

COLUMN_NAMES = {"relation_id": "r", "head": "h", "tail": "t"}
