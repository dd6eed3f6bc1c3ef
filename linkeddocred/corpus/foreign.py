"""What every other format needs to become DocRED's layout, which `parsing` then checks."""

from collections.abc import Collection
from typing import Any

import msgspec

from linkeddocred.corpus.faults import Fault

Object = dict[str, Any]

UNTYPED = "MISC"
MENTION_KEYS = ("name", "sent_id", "pos", "type", "offsets")
RELATION_KEYS = ("r", "h", "t", "evidence")
DOCUMENT_KEYS = ("sents", "vertexSet", "labels", "entities", "relations", "old-entities")


def extras(fields: Object, used: Collection[str], reserved: Collection[str]) -> Object:
    """The keys that were not used, renamed where DocRED's layout gives them another meaning."""
    kept = {}
    for key, value in fields.items():
        if key not in used:
            name = key
            while name in reserved or (name != key and name in fields):
                name = f"input-{name}"
            kept[name] = value
    return kept


def shaped(value: Any, shape: Any, wanted: str, *places: str) -> Any:
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`").replace("`$", "`")
        raise Fault(f"{cause[0].lower()}{cause[1:]}. Give {wanted}.", *places) from None
