"""The knowledge graph of all splits, as Turtle."""

import re
from collections.abc import Iterator

from linkeddocred import titles
from linkeddocred.decision import entity_key
from linkeddocred.export import turtle
from linkeddocred.export.dataset import Dataset, Format, Link, Status, link_of
from linkeddocred.export.turtle import iri, own, text
from linkeddocred.model import Document, Entity

_PROPERTY = re.compile("P[1-9][0-9]*")
_ITEMS = "http://www.wikidata.org/entity/"
_NOTES = {
    Status.OPEN: f"Open entities, under <{turtle.OWN}open:...>",
    Status.NEW: f"Entities with no article, under <{turtle.OWN}new:...>",
    Status.LINKED: "Linked entities with no Wikidata id, under their page's address",
}


def _graph(dataset: Dataset) -> Iterator[bytes]:
    yield turtle.head(
        "a knowledge graph",
        ldr=turtle.OWN,
        rdfs="http://www.w3.org/2000/01/rdf-schema#",
        schema="http://schema.org/",
        wdt="http://www.wikidata.org/prop/direct/",
    )
    described: set[str] = set()
    for split in dataset.manifest.splits:
        for index, document in enumerate(dataset.documents(split)):
            triples = _triples(dataset, document, own("document", split, index), described)
            yield "".join(f"{triple} .\n" for triple in dict.fromkeys(triples)).encode()


def _triples(dataset: Dataset, document: Document, node: str, described: set[str]) -> Iterator[str]:
    """`described` holds the entities that already have their label."""
    yield f"{node} a schema:CreativeWork ; rdfs:label {text(document.title)}"
    if document.source:
        page = dataset.address(titles.resource(document.source.title))
        yield f"{node} schema:isBasedOn {iri(page)}"
    relations, key = dataset.between_two(document), document.key
    heads = {each.head for each in relations}
    subjects, objects = {}, []
    for number, entity in enumerate(document.entities):
        link, name = link_of(entity), text(document.main_name(entity))
        is_literal = link.link_status == Status.LITERAL
        # A literal cannot be a subject, so it gets a node where a relation starts from it.
        if not is_literal or number in heads:
            subject = subjects[number] = _node(dataset, key, entity, link)
            yield f"{node} schema:mentions {subject}"
            if subject not in described:
                described.add(subject)
                yield from _description(dataset, subject, name, entity.type, link)
        if not is_literal and not link.wikidata_resource:
            dataset.notes[_NOTES[link.link_status]] += 1
        objects.append(name if is_literal else subjects[number])
    for each in relations:
        label = each.label
        predicate = f"wdt:{label}" if _PROPERTY.fullmatch(label) else own("relation", label)
        yield f"{subjects[each.head]} {predicate} {objects[each.tail]}"


def _node(dataset: Dataset, document: str, entity: Entity, link: Link) -> str:
    if link.link_status == Status.LINKED:
        item = link.wikidata_resource
        return iri(_ITEMS + item if item else dataset.address(link.name))
    return own(
        link.link_status,
        link.name if link.link_status == Status.NEW else entity_key(document, entity.spans),
    )


def _description(dataset: Dataset, node: str, name: str, kind: str, link: Link) -> Iterator[str]:
    label = text(link.title) if link.link_status == Status.LINKED else name
    yield f'{node} a {own("type", kind)} ; rdfs:label {label} ; ldr:status "{link.link_status}"'
    if link.wikidata_resource:
        yield f"{iri(dataset.address(link.name))} schema:about {node}"


FORMAT = Format(lambda dataset: {"graph.ttl": _graph(dataset)}, turtle.MARK + b": a knowledge")
