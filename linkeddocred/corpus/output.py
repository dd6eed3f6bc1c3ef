"""Write documents in the published Linked-DocRED format."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from linkeddocred import files
from linkeddocred.model import Document, Entity, Linking, Mention


def encode(document: Document) -> bytes:
    """One line of JSON. An entity's id is its position, and unknown keys follow the known."""
    fields: dict[str, Any] = {
        "title": document.title,
        "sents": document.sents,
        "entities": [_entity(entity, number) for number, entity in enumerate(document.entities)],
    }
    if document.relations is None:
        old = document.entities if document.old_entities is None else document.old_entities
        fields["old-entities"] = [
            [_mention(mention, None) for mention in entity.mentions] for entity in old
        ]
    else:
        fields["relations"] = [
            {"r": each.label, "h": each.head, "t": each.tail, "evidence": each.evidence}
            | each.extra
            for each in document.relations
        ]
    fields["source"] = document.source
    return msgspec.json.encode(fields | document.extra)


@contextmanager
def writing(path: Path) -> Iterator[Callable[[bytes], None]]:
    """A function that adds an encoded document to the JSON list that will become `path`."""
    with files.replacing(path) as stream:
        separator = b"\n"

        def append(encoded: bytes) -> None:
            nonlocal separator
            stream.writelines((separator, encoded))
            separator = b",\n"

        stream.write(b"[")
        yield append
        stream.write(b"\n]\n")


def _entity(entity: Entity, number: int) -> dict[str, Any]:
    kind = entity.type
    return {
        "id": number,
        "type": kind,
        "mentions": [_mention(mention, kind) for mention in entity.mentions],
        "entity_linking": entity.linking or Linking(),
        **entity.extra,
    }


def _mention(mention: Mention, entity_type: str | None) -> dict[str, Any]:
    sentence, start, end = mention.span
    fields = {"name": mention.name, "sent_id": sentence, "pos": (start, end)}
    if mention.type != entity_type:
        fields["type"] = mention.type
    if mention.extra:
        fields.update(mention.extra)
    return fields
