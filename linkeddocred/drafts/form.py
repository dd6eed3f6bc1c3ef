"""The screen: a labeling config, and a task for each document with its draft as a prediction.

A mention's label is its entity, such as `PER 2`, so one click sets both its type and its cluster.
An arrow's labels are its relations and the sentences of their evidence.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from importlib import resources
from itertools import chain, cycle, repeat
from typing import Any
from xml.sax.saxutils import quoteattr

import msgspec

from linkeddocred import corpus
from linkeddocred.drafts import labels, sheet
from linkeddocred.drafts.labels import Labels
from linkeddocred.drafts.sheet import Sheet
from linkeddocred.layout import Layout
from linkeddocred.model import Document, Entity, Span, content_key
from linkeddocred.review.controls import MENTIONS, TEXT
from linkeddocred.review.form import COLOURS, MODEL_VERSION, NO_KEY, TYPE_KEYS, escape

SPARE = 2
"""Unused entities of each type. The arrow `= same entity` joins mentions when they run out."""

_NAME_LENGTH = 40
_HELP = (
    '<div class="ldr-help">'
    "<p><b>Entity or type:</b> click a mention, then its entity above. A bare type makes it an"
    " entity by itself.</p>"
    "<p><b>Mention:</b> click an entity, then select words. Drag a selected mention's ends to"
    " move them. Backspace deletes it, with its arrows.</p>"
    "<p><b>Relation:</b> click the head, press Alt+R, click the tail. In the Relations panel, point"
    " at a row to see it, and click ⋯ to tick relations and evidence sentences.</p></div>"
)

Object = dict[str, Any]


def identity(documents: Sequence[Document]) -> str:
    return content_key(list(map(sheet.key, documents)))


def config(documents: Sequence[Document], offered: Labels) -> str:
    relations = (labels.relation_value(*each) for each in offered.relations.items())
    sentences = range(max((len(document.sents) for document in documents), default=0))
    values = (
        *sorted(relations, key=str.lower),
        labels.SAME,
        *map(labels.evidence_value, sentences),
    )
    tags = "\n    ".join(f"<Relation value={quoteattr(value)}/>" for value in values)
    template = resources.files(__package__).joinpath("config.xml").read_text("utf-8")
    return template.replace("<!-- relations -->", tags)


def tasks(documents: Sequence[Document], offered: Labels) -> Iterator[Object]:
    draft = identity(documents)
    for position, document in enumerate(map(sheet.as_shown, documents)):
        text, starts = sheet.lines(document)
        layout = Layout(document, text, starts)
        encoded = msgspec.Raw(corpus.encode(document))
        carried = Sheet(sheet.FORMAT, draft, position, len(documents), encoded, starts)
        numbers = _numbers(document)
        names = [_name(layout, entity) for entity in document.entities]
        data = {
            "title": document.title,
            # Label Studio takes an empty value for a missing one.
            "text": text or " ",
            "heading": f'<div class="ldr-title">{escape(document.title)}</div>',
            "entities": list(_entities(document, offered, numbers, names)),
            "below": f'<div class="ldr-below">{_drafted(document, offered, names)}{_HELP}</div>',
            sheet.FIELD: msgspec.json.encode(carried).decode(),
        }
        result = [*_mentions(document, layout, numbers), *_arrows(document, offered)]
        yield {"data": data, "predictions": [{"model_version": MODEL_VERSION, "result": result}]}


def _numbers(document: Document) -> list[int]:
    """Each entity's place among those of its type."""
    seen: Counter[str] = Counter()
    numbers = []
    for entity in document.entities:
        seen[entity.type] += 1
        numbers.append(seen[entity.type])
    return numbers


def _name(layout: Layout, entity: Entity) -> str:
    name = max(map(layout.surface, entity.spans), key=len)
    return escape(name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…")


def _entities(
    document: Document, offered: Labels, numbers: Sequence[int], names: Sequence[str]
) -> Iterator[Object]:
    by_type = defaultdict(list)
    for entity, number, name in zip(document.entities, numbers, names, strict=True):
        by_type[entity.type].append((number, name))
    keys = chain(TYPE_KEYS, repeat(NO_KEY))
    for (kind, name), colour, key in zip(offered.types.items(), cycle(COLOURS), keys):
        own = by_type[kind]
        spare = [(len(own) + more + 1, "<i>new</i>") for more in range(SPARE)]
        title = " ".join(map(escape, dict.fromkeys(filter(None, (kind, name))))) or "No type"
        shown = {labels.entity_value(kind, None): (f'<b class="ldr-type">{title}</b>', key)}
        for number, html in (*own, *spare):
            shown[labels.entity_value(kind, number)] = f"<small>{number}</small> {html}", NO_KEY
        for value, (html, hotkey) in shown.items():
            yield {"value": value, "html": html, "background": colour, "hotkey": hotkey}


def _id(entity: int, span: Span) -> str:
    return "e{}s{}t{}-{}".format(entity, *span)


def _mentions(document: Document, layout: Layout, numbers: Sequence[int]) -> Iterator[Object]:
    entities = document.entities
    for span, index in sorted((s, i) for i, entity in enumerate(entities) for s in entity.spans):
        start, end = layout.offsets(span)
        label = labels.entity_value(entities[index].type, numbers[index])
        yield {
            "id": _id(index, span),
            "from_name": MENTIONS,
            "to_name": TEXT,
            "type": "labels",
            "value": {
                "start": start,
                "end": end,
                "text": layout.text[start:end],
                "labels": [label],
            },
        }


def _arrows(document: Document, offered: Labels) -> Iterator[Object]:
    for arrow in sheet.arrows(document):
        values = (labels.relation_value(it, offered.relations[it]) for it in arrow.relations)
        yield {
            "type": "relation",
            "from_id": _id(arrow.head, arrow.start),
            "to_id": _id(arrow.tail, arrow.end),
            "direction": "right",
            "labels": [*values, *map(labels.evidence_value, sorted(arrow.evidence))],
        }


def _drafted(document: Document, offered: Labels, names: Sequence[str]) -> str:
    """Label Studio's own list of arrows does not show their labels."""
    rows = "".join(
        f"<tr><td>{names[arrow.head]}</td>"
        f"<td><b>{escape(offered.relations[label] or label)}</b></td>"
        f"<td>{names[arrow.tail]}</td>"
        f"<td>{' '.join(map(labels.evidence_value, sorted(evidence)))}</td></tr>"
        for arrow in sheet.arrows(document)
        for label, evidence in arrow.relations.items()
    )
    caption = (
        "The model's relations, before your changes" if rows else "The model found no relation"
    )
    return f'<div><div class="ldr-caption">{caption}</div><table>{rows}</table></div>'
