"""ELEVANT's articles as JSON Lines, one benchmark a split.

ELEVANT knows only Wikidata ids, and takes `Unknown<n>` for NIL. So a mention that is open, or whose
page has no known id, gets no label.
"""

import json
from collections.abc import Iterator
from typing import Any

from linkeddocred import titles
from linkeddocred.export.dataset import Dataset, Format, Phrase, Status, phrases
from linkeddocred.layout import Layout
from linkeddocred.model import Document

_LEFT_OUT = {
    Status.OPEN: "Mentions of open entities, left out",
    Status.LINKED: "Mentions of pages with no Wikidata id (see the `ids` setting), left out",
}


def _split(dataset: Dataset, split: str) -> Iterator[bytes]:
    for index, document in enumerate(dataset.documents(split)):
        # In ASCII, since ELEVANT opens a benchmark in the system's encoding.
        yield json.dumps(_article(dataset, document, index)).encode() + b"\n"


def _article(dataset: Dataset, document: Document, index: int) -> dict[str, Any]:
    layout = Layout.readable(document)
    labels: list[dict[str, Any]] = []
    left_out = []
    unknown: dict[str, int] = {}
    for each in phrases(document, layout):
        link, span = each.link, (each.start, each.end)
        if link.link_status in _LEFT_OUT and not link.wikidata_resource:
            dataset.notes[_LEFT_OUT[link.link_status]] += 1
            resource = link.wikipedia_resource
            left_out.append({"span": span, "type": each.type, "wikipedia_resource": resource})
        else:
            labels.append({"id": len(labels), "span": span, **_label(each, unknown)})
    # No `hyperlinks`: some of ELEVANT's linkers read them, and would be handed the answers.
    article = {"id": index, "title": document.title, "text": layout.text}
    if document.source:
        article["url"] = dataset.address(titles.resource(document.source.title))
    whole = (0, len(layout.text))
    return article | {"evaluation_span": whole, "labels": labels, "left_out": left_out}


def _label(phrase: Phrase, unknown: dict[str, int]) -> dict[str, Any]:
    """`unknown` numbers the document's new entities as they are met."""
    link, name, kind = phrase.link, "Unknown", "OTHER"
    if link.link_status == Status.LITERAL:
        entity = kind = "DATETIME" if phrase.type in ("TIME", "DATE", "DATETIME") else "QUANTITY"
    elif link.wikidata_resource:
        entity, name = link.wikidata_resource, link.title
    else:
        entity = f"Unknown{unknown.setdefault(link.name, len(unknown) + 1)}"
    return {
        "entity_id": entity,
        "name": name,
        "type": kind,
        "parent": None,
        "children": [],
        "optional": False,
    }


FORMAT = Format(
    lambda dataset: {f"{split}.jsonl": _split(dataset, split) for split in dataset.manifest.splits},
    b'"left_out": [',
)
