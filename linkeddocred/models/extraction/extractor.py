"""`ldr extract`: a trained model reads documents."""

import math
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import torch
from msgspec.structs import replace

from linkeddocred.model import Document, Entity, Relation
from linkeddocred.models import hub
from linkeddocred.models.extraction import finding, relating, store
from linkeddocred.models.extraction.card import Card
from linkeddocred.models.extraction.finding import Encoded
from linkeddocred.models.extraction.network import Network
from linkeddocred.models.extraction.relating import Claim, Fact
from linkeddocred.models.extraction.windows import Cutter
from linkeddocred.models.marks import MARKS


class Extractor:
    def __init__(self, card: Card, network: Network, tokenizer: Any) -> None:
        self.card, self.network, self.cutter = card, network, Cutter(tokenizer, card.length)

    @classmethod
    def load(cls, folder: Path, *, int8: bool = False) -> Self:
        card, network, tokenizer = store.load(folder)
        network.to(hub.device())
        if int8:
            network.encoder.quantize()
        return cls(card, network, tokenizer)

    def extract(
        self,
        documents: Iterable[Document],
        *,
        relations: bool = True,
        gold_entities: bool = False,
        fuse: bool = False,
    ) -> Iterator[Document]:
        """Of the input's annotations, only the entities are read, and only if they are gold."""
        threshold = self.card.thresholds.gold if gold_entities else self.card.thresholds.predicted
        for given in documents:
            with torch.inference_mode():
                encoded = self.encode(given)
                document = self.with_entities(given, encoded, gold_entities)
                if relations and self.network.relations is not None:
                    claims = self.claims(document, encoded, threshold, fuse)
                    document = self.with_relations(document, claims, threshold)
            yield document

    def encode(self, document: Document) -> Encoded:
        return [(each, self.network.encoder(each)) for each in self.cutter.windows(document.sents)]

    def with_entities(self, document: Document, encoded: Encoded, gold: bool) -> Document:
        if gold:
            entities = tuple(Entity(entity.mentions) for entity in document.entities)
        else:
            found = finding.find_mentions(self.network, encoded)
            entities = finding.find_entities(self.network, document, encoded, found)
        return Document(
            document.title, document.sents, entities, None, extra=document.extra | MARKS
        )

    def claims(
        self, document: Document, encoded: Encoded, threshold: float, fuse: bool
    ) -> dict[Fact, Claim]:
        if not fuse:
            return relating.claims(self.network, document, encoded, threshold)
        first = relating.claims(self.network, document, encoded, threshold - relating.DOUBT)
        return relating.fused(
            self.network, self.cutter, document, first, threshold + relating.DOUBT
        )

    def with_relations(
        self, document: Document, claims: Mapping[Fact, Claim], threshold: float
    ) -> Document:
        labels = self.card.schema.relations
        relations = (
            Relation(labels[label], head, tail, claim.evidence, {"score": _chance(claim.margin)})
            for (head, tail, label), claim in sorted(claims.items())
            if claim.margin > threshold
        )
        return replace(document, relations=tuple(relations))


def _chance(margin: float) -> float:
    return round((1 + math.tanh(margin / 2)) / 2, 3)
