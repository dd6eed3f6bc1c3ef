"""Choose the relations' thresholds on documents that training did not see."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import torch
from msgspec.structs import replace

from linkeddocred import metrics
from linkeddocred.model import Document
from linkeddocred.models.extraction.card import Card, Thresholds
from linkeddocred.models.extraction.extractor import Extractor
from linkeddocred.models.extraction.network import Network
from linkeddocred.models.extraction.relating import Claim, Fact
from linkeddocred.progress import Progress

_TRIED = [step / 4 for step in range(-12, 5)]
_ENOUGH = 30
"""Documents. With fewer, the default threshold is the better guess."""

_Draft = tuple[Document, Mapping[Fact, Claim]]


@torch.inference_mode()
def tuned(
    card: Card, network: Network, tokenizer: Any, held_out: Sequence[Document], progress: Progress
) -> Card:
    if not held_out:
        return card
    extractor = Extractor(card, network, tokenizer)
    drafts: dict[bool, list[_Draft]] = {True: [], False: []}
    with progress("Scoring held-out documents", len(held_out)) as advance:
        for document in held_out:
            encoded = extractor.encode(document)
            for is_gold, own in drafts.items():
                draft = extractor.with_entities(document, encoded, is_gold)
                own.append((draft, extractor.claims(draft, encoded, _TRIED[0], fuse=False)))
            advance(1)
    found = _f1(held_out, [draft for draft, _ in drafts[False]])
    scores = {name: found[name] for name in ("mention", "coreference", "entity_hard")}
    card = replace(card, held_out=len(held_out), scores=scores)
    if not any(document.relations for document in held_out):
        return card
    gold, scores["relation_with_gold_entities"] = _best(extractor, held_out, drafts[True])
    predicted, scores["relation_hard"] = _best(extractor, held_out, drafts[False])
    return replace(card, thresholds=Thresholds(gold, predicted), scores=scores)


def _best(
    extractor: Extractor, gold: Sequence[Document], drafts: Sequence[_Draft]
) -> tuple[float, float]:
    """A threshold and its F1. On few documents one peak is luck, so its neighbours count too."""
    tried = _TRIED if len(gold) >= _ENOUGH else [Thresholds().gold]
    scores = [
        _f1(gold, [extractor.with_relations(*each, threshold) for each in drafts])["relation_hard"]
        for threshold in tried
    ]
    best = max(range(len(scores)), key=lambda at: fmean(scores[max(at - 2, 0) : at + 3]))
    return tried[best], scores[best]


def _f1(gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, float]:
    """Titles become positions, as a corpus may repeat a title or have none."""
    truth, guess = (
        [replace(each, title=str(number)) for number, each in enumerate(documents)]
        for documents in (gold, predicted)
    )
    scores = metrics.score(truth, guess).scores
    return {name: round(each.get("f1") or 0, 4) for name, each in scores.items()}
