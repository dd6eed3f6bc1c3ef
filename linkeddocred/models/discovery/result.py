"""What discovery found."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from msgspec import Struct, to_builtins
from msgspec.structs import replace

from linkeddocred.model import Document, Relation, Span
from linkeddocred.models.discovery.items import Item
from linkeddocred.models.discovery.queries import Query
from linkeddocred.models.discovery.recipes import Kind
from linkeddocred.models.marks import MARKS

SCORES = {"b3": "B³", "v_measure": "V-measure", "ari": "ARI", "ami": "AMI"}


class Cluster(Struct, frozen=True):
    id: str
    name: str
    size: int
    words: list[str]
    examples: list[Query]
    """Members near its centre, with different names."""

    def shown(self) -> list[str]:
        return [" → ".join(example.names()) for example in self.examples]


class Discovery(Struct, frozen=True):
    """`items`, `labels` and `points` run in step. A label is a position in `clusters`."""

    kind: Kind
    documents: list[Document]
    items: list[Item]
    labels: list[int]
    points: np.ndarray
    clusters: list[Cluster]
    """The largest first."""
    rule: str
    """What chose k: given, bic, elbow or optics."""
    curve: dict[int, float]
    scores: dict[str, Any] | None
    """Against the input's own labels, where it has any."""
    settings: dict[str, Any]

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        scores = dict(self.scores or {})
        return {
            "kind": self.kind,
            "k": len(self.clusters),
            "k_rule": self.rule,
            **{name: scores.pop(name) for name in SCORES if name in scores},
            "items": len(self.items),
            "clusters": to_builtins(self.clusters),
            "labels": [self.clusters[label].id for label in self.labels],
            "curve": [{"k": k, "value": value} for k, value in self.curve.items()],
            "gold": {"k": scores.pop("gold_k"), **scores} if scores else None,
            "settings": self.settings,
        }

    def summary(self) -> str:
        things = "mentions" if self.kind == "types" else "pairs of entities"
        how = {
            "given": "",
            "bic": ", by BIC",
            "elbow": ", by the elbow rule",
            "optics": ", by OPTICS",
        }
        text = f"{len(self.clusters):,} clusters of {len(self.items):,} {things}{how[self.rule]}."
        if not self.scores:
            return text
        figures = ", ".join(f"{word} {self.scores[key]:.1%}" for key, word in SCORES.items())
        return f"{text} Against the input's {self.scores['gold_k']:,} labels: {figures}."

    def corpus(self) -> Iterator[Document]:
        """The documents, with each cluster's id as a type or as a relation's label."""
        by_document: dict[int, list[tuple[Item, str]]] = defaultdict(list)
        for item, label in zip(self.items, self.labels, strict=True):
            by_document[item.document].append((item, self.clusters[label].id))
        for number, given in enumerate(self.documents):
            document, own = replace(given, extra=given.extra | MARKS), by_document[number]
            if self.kind == "types":
                yield _typed(document, {item.spans[0]: id for item, id in own})
            else:
                relations = (
                    Relation(id, *item.pair, tuple(sorted({span[0] for span in item.spans})))
                    for item, id in own
                    if item.pair
                )
                yield replace(document, relations=tuple(relations))


def _typed(document: Document, types: dict[Span, str]) -> Document:
    entities = (
        replace(entity, mentions=tuple(replace(it, type=types[it.span]) for it in entity.mentions))
        for entity in document.entities
    )
    return replace(document, entities=tuple(entities), old_entities=None)
