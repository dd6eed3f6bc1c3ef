"""The input's own labels, which score the clusters and never shape them."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from linkeddocred.metrics import open_world
from linkeddocred.model import Document
from linkeddocred.models.discovery.items import Item
from linkeddocred.models.discovery.recipes import Kind

Gold = dict[Hashable, set[str]]


def labels(kind: Kind, documents: Sequence[Document]) -> Gold:
    """Empty unless there are two labels: a reader gives untyped mentions all the same one."""
    gold: Gold = defaultdict(set)
    for number, document in enumerate(documents):
        if kind == "relations":
            for relation in document.relations or ():
                gold[number, relation.head, relation.tail].add(relation.label)
        else:
            for entity in document.entities:
                for span in entity.spans:
                    gold[number, span].add(entity.type)
    return dict(gold) if len(set().union(*gold.values())) > 1 else {}


def scores(
    kind: Kind, given: Sequence[Document], items: Sequence[Item], names: Sequence[str], found: bool
) -> dict[str, Any] | None:
    """As `ldr score --open-world` has them. `found` says that a detector made the items."""
    if not (gold := labels(kind, given)):
        return None
    owners = {
        (number, span): position
        for number, document in enumerate(given if found else ())
        for position, entity in enumerate(document.entities)
        for span in entity.spans
    }
    predicted: Gold = defaultdict(set)
    for item, name in zip(items, names, strict=True):
        at = item.document
        if item.pair is None:
            predicted[at, item.spans[0]].add(name)
        elif given[at].relations is not None:
            head, tail = [owners.get((at, it), it) for it in item.spans] if found else item.pair
            # A detected pair is in reading order, which need not be the relation's.
            turned = found and (at, head, tail) not in gold and (at, tail, head) in gold
            predicted[(at, tail, head) if turned else (at, head, tail)].add(name)
    sides = [(set(gold.get(key, ())), set(predicted.get(key, ()))) for key in gold | predicted]
    return open_world.compare(sides) | {"gold_k": len(set().union(*gold.values()))}
