"""From a document's windows to its entities."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import torch
from msgspec.structs import replace
from scipy.cluster.hierarchy import DisjointSet  # type: ignore[import-untyped]
from torch import Tensor

from linkeddocred.model import Document, Entity, Mention, Span
from linkeddocred.models.extraction import coreference, features, mentions
from linkeddocred.models.extraction.casts import MAX_MENTIONS, Casting
from linkeddocred.models.extraction.network import Network
from linkeddocred.models.extraction.windows import Window

Encoded = Sequence[tuple[Window, Tensor]]
"""Each window of a document, with its words' vectors."""

Found = dict[Span, Tensor]
"""Mentions, each with the probability of every type."""

_LIKELY = 0.4


def find_mentions(network: Network, encoded: Encoded) -> Found:
    """Where windows overlap, each judges its own half. Of spans that clash, the likeliest stays."""
    likely: list[tuple[float, Span, Tensor]] = []
    halves = _halves([window for window, _ in encoded])
    for (window, states), (first, after) in zip(encoded, halves, strict=True):
        places = mentions.candidates(window, network.schema.width)
        places = places[(places[:, 0] >= first) & (places[:, 0] < after)]
        types = network.mentions(states, places.to(states.device)).softmax(1)[:, 1:].cpu()
        chances, rows = types.sum(1).topk(min(len(types), MAX_MENTIONS // 2))
        for chance, row in zip(chances.tolist(), rows.tolist(), strict=True):
            if chance > _LIKELY:
                start, end = places[row].tolist()
                likely.append((chance, window.span((start, end)), types[row]))
    found: Found = {}
    covering: dict[tuple[int, int], list[Span]] = defaultdict(list)
    for _, span, types in sorted(likely, key=lambda each: -each[0]):
        words = [(span[0], word) for word in range(*span[1:])]
        others = [other for word in words for other in covering[word]]
        if all(network.schema.nested and _nest(span, other) for other in others):
            found[span] = types
            for word in words:
                covering[word].append(span)
    return dict(sorted(found.items()))


def _halves(windows: Sequence[Window]) -> Iterator[tuple[int, int]]:
    first = 0
    for window, following in pairwise(windows):
        shared = len(window.words) - bisect_left(window.addresses, following.addresses[0])
        yield first, len(window.words) - shared + shared // 2
        first = shared // 2
    if windows:
        yield first, len(windows[-1].words)


def _nest(one: Span, other: Span) -> bool:
    return (one[1] - other[1]) * (one[2] - other[2]) <= 0


def find_entities(
    network: Network, document: Document, encoded: Encoded, found: Found
) -> tuple[Entity, ...]:
    """Mentions are clustered in each window. Across windows, one name and type is one entity."""
    spans = list(found)
    alone = tuple(Entity((Mention("", span, ""),)) for span in spans)
    casting, joined = Casting(replace(document, entities=alone)), DisjointSet(range(len(spans)))
    named: dict[tuple[str, int], int] = {}
    for window, states in encoded:
        if not (roles := casting.roles(window)):
            continue
        places, device = [place for (place,) in roles.values()], states.device
        logits = network.coreference(
            states,
            window.sentences.to(device),
            torch.tensor(places, device=device),
            features.likeness(list(map(window.name, places))).to(device),
        )
        clusters: dict[int, list[int]] = defaultdict(list)
        for mention, cluster in zip(roles, coreference.clusters(logits), strict=True):
            clusters[cluster].append(mention)
        for members in clusters.values():
            name = max((document.surface(spans[each]) for each in members), key=len)
            key = name, _type(found, [spans[each] for each in members])
            if (earlier := named.get(key)) is not None and earlier not in roles:
                joined.merge(earlier, members[0])
            named[key] = members[-1]
            for member in members:
                joined.merge(members[0], member)
    entities = []
    for own in sorted(sorted(spans[each] for each in subset) for subset in joined.subsets()):
        kind = network.schema.types[_type(found, own)]
        entities.append(Entity(tuple(Mention(document.surface(at), at, kind) for at in own)))
    return tuple(entities)


def _type(found: Found, spans: Sequence[Span]) -> int:
    return int(torch.stack([found[span] for span in spans]).sum(0).argmax())
