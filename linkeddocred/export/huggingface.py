"""A folder that Hugging Face's `datasets.load_dataset` loads: JSON Lines, and a card."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from linkeddocred.errors import LdrError
from linkeddocred.export import card
from linkeddocred.export.dataset import Dataset, Format, Link, Status, link_of
from linkeddocred.layout import Layout
from linkeddocred.model import Document, Entity

# Stated in the card, since a type cannot be inferred from a column that is empty or all null.
_SCHEMA = {
    "title": "string",
    "text": "string",
    "sents": [["string"]],
    "entities": [
        {
            "id": "int32",
            "type": "string",
            "mentions": [
                {"name": "string", "type": "string", "sent_id": "int32", "pos": ["int32"]}
                | {"start": "int32", "end": "int32"}
            ],
            **dict.fromkeys(Link.__struct_fields__, "string"),
            "verified": "bool",
        }
    ],
    "relations": [{"r": "string", "h": "int32", "t": "int32", "evidence": ["int32"]}],
    "source": {"title": "string", "revision": "int64", "similarity": "float64"},
}


def _files(dataset: Dataset) -> dict[str, Iterable[bytes]]:
    # `datasets` refuses a split with no rows.
    names = _names(split for split, counts in dataset.manifest.splits.items() if counts.documents)
    dataset.notes["Splits with no documents, left out"] = len(dataset.manifest.splits) - len(names)
    if not names:
        raise LdrError("no split has a document, so there is nothing to load. Check the corpus.")
    header = {
        "license": card.licence_id(dataset),
        "task_categories": ["token-classification"],
        "tags": ["entity-linking", "relation-extraction"],
        "configs": [
            {
                "config_name": "default",
                "data_files": [{"split": name, "path": f"{name}.jsonl"} for name in names.values()],
            }
        ],
        "dataset_info": {"features": _features(_SCHEMA)},
    }
    # JSON is YAML.
    yaml = "".join(
        f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in header.items()
    )
    return {
        **{f"{name}.jsonl": _split(dataset, split) for split, name in names.items()},
        "README.md": [f"---\n{yaml}---\n\n{card.text(dataset, names)}".encode()],
    }


def _names(splits: Iterable[str]) -> dict[str, str]:
    """`datasets` allows only word characters in a split's name, and keeps `all` for itself."""
    names, taken = {}, {"all"}
    for split in splits:
        name = re.sub(r"\W", "_", split)
        while name.lower() in taken:
            name += "_"
        names[split] = name
        taken.add(name.lower())
    return names


def _features(fields: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"name": name, **_feature(shape)} for name, shape in fields.items()]


def _feature(shape: Any) -> dict[str, Any]:
    match shape:
        case [dict(fields)]:
            return {"list": _features(fields)}
        case [item]:
            return {"list": item if isinstance(item, str) else _feature(item)}
        case dict():
            return {"struct": _features(shape)}
    return {"dtype": shape}


def _split(dataset: Dataset, split: str) -> Iterator[bytes]:
    for document in dataset.documents(split):
        row = _row(document)
        dataset.notes['Open entities, marked "link_status": "open"'] += sum(
            each["link_status"] == Status.OPEN for each in row["entities"]
        )
        yield msgspec.json.encode(row) + b"\n"


def _row(document: Document) -> dict[str, Any]:
    layout = Layout.readable(document)
    return {
        "title": document.title,
        "text": layout.text,
        "sents": document.sents,
        "entities": [_entity(each, n, layout) for n, each in enumerate(document.entities)],
        "relations": document.relations
        and [
            {"r": each.label, "h": each.head, "t": each.tail, "evidence": each.evidence}
            for each in document.relations
        ],
        "source": document.source,
    }


def _entity(entity: Entity, number: int, layout: Layout) -> dict[str, Any]:
    mentions = []
    for each in entity.mentions:
        start, end = layout.offsets(each.span)
        place = {"sent_id": each.span[0], "pos": each.span[1:], "start": start, "end": end}
        mentions.append({"name": each.name, "type": each.type, **place})
    link = msgspec.structs.asdict(link_of(entity))
    return {"id": number, "type": entity.type, "mentions": mentions, **link}


FORMAT = Format(_files, b"link_status")
