"""DocRED's own layout, with the link on each mention, for existing relation models."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec

from linkeddocred.export.dataset import Dataset, Format, Link, Status, link_of
from linkeddocred.model import Document, Entity, Mention, Span


def _split(dataset: Dataset, split: str) -> Iterator[bytes]:
    yield b"["
    for index, document in enumerate(dataset.documents(split)):
        yield b",\n" if index else b"\n"
        yield msgspec.json.encode(_document(dataset, document))
    yield b"\n]\n"


def _document(dataset: Dataset, document: Document) -> dict[str, Any]:
    clusters = [
        [(mention, link) for mention in entity.mentions]
        for entity, link in zip(document.entities, map(link_of, document.entities), strict=True)
    ]
    # Where the labels are hidden, predictions are scored by position in the input's `vertexSet`.
    if document.old_entities is not None:
        clusters = _unmerged(document, document.old_entities)
    dataset.notes['Open entities, marked "link_status": "open"'] += sum(
        any(link.link_status == Status.OPEN for _, link in cluster) for cluster in clusters
    )
    fields: dict[str, Any] = {
        "title": document.title,
        "sents": document.sents,
        "vertexSet": [[_mention(*each) for each in cluster] for cluster in clusters],
    }
    if document.relations is not None:
        fields["labels"] = [
            {"r": each.label, "h": each.head, "t": each.tail, "evidence": each.evidence}
            | each.extra
            for each in dataset.between_two(document)
        ]
    return fields | document.extra


def _unmerged(document: Document, old: tuple[Entity, ...]) -> list[list[tuple[Mention, Link]]]:
    owners: dict[Span, list[Entity]] = defaultdict(list)
    for entity in document.entities:
        for span in entity.spans:
            owners[span].append(entity)
    return [[(m, _heir(each, owners[m.span])) for m in each.mentions] for each in old]


def _heir(old: Entity, owners: list[Entity]) -> Link:
    """The link of the entity that now has one of `old`'s spans. Two entities can share a span."""
    if not owners:
        return Link(Status.REMOVED)
    if len(owners) > 1:
        owners = [each for each in owners if set(old.spans) <= set(each.spans)] or owners
    links = list(map(link_of, owners))
    return links[0] if len({each.wikipedia_resource for each in links}) == 1 else Link(Status.OPEN)


def _mention(mention: Mention, link: Link) -> dict[str, Any]:
    sentence, start, end = mention.span
    fields = {"name": mention.name, "sent_id": sentence, "pos": (start, end), "type": mention.type}
    return fields | mention.extra | msgspec.structs.asdict(link)


FORMAT = Format(
    lambda dataset: {f"{split}.json": _split(dataset, split) for split in dataset.manifest.splits},
    b'"link_status":',
)
