"""Which mentions name the same entity."""

from collections.abc import Sequence

import torch
from scipy.cluster import hierarchy  # type: ignore[import-untyped]
from scipy.spatial.distance import squareform  # type: ignore[import-untyped]
from torch import Tensor, nn

from linkeddocred.models.extraction import features
from linkeddocred.models.extraction.grid import Grid

_SIZE = 72


class CoreferenceHead(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.mentions = nn.Linear(3 * size, 4 * _SIZE)
        self.product = nn.Linear(2 * _SIZE, _SIZE)
        self.likeness = nn.Linear(features.LIKENESSES, _SIZE)
        self.distances = nn.Embedding(features.DISTANCES, _SIZE)
        self.gaps = nn.Embedding(features.GAPS, _SIZE)
        for table in (self.likeness, self.distances, self.gaps):
            nn.init.normal_(table.weight, std=0.5 if table is self.likeness else 0.2)
        self.classify = nn.Sequential(
            Grid(_SIZE), Grid(_SIZE), nn.LayerNorm(_SIZE), nn.Linear(_SIZE, 1)
        )

    def forward(self, states: Tensor, sentences: Tensor, places: Tensor, names: Tensor) -> Tensor:
        """A symmetric table of logits. `names` is the mentions' `features.likeness`."""
        projected = self.mentions(features.summary(states, places))
        one, other, both = projected.split([_SIZE, _SIZE, 2 * _SIZE], 1)
        own = sentences[places[:, 0]]
        pairs = (
            (one[:, None] + other) / 2
            + self.product(both[:, None] * both)
            + self.likeness(names)
            + self.distances(features.distance(features.offsets(places, places)))
            + self.gaps(features.gap(own, own))
        )
        logits: Tensor = self.classify(pairs)[..., 0]
        return logits + logits.T - 3


def loss(logits: Tensor, same: Tensor) -> Tensor:
    losses = nn.functional.binary_cross_entropy_with_logits(logits, same.float(), reduction="none")
    return losses.triu(1).sum()


def clusters(logits: Tensor) -> Sequence[int]:
    """Each mention's cluster. Two clusters join if their pairs are, on average, likely."""
    if len(logits) < 2:
        return [0] * len(logits)
    apart = squareform(torch.sigmoid(-logits).double().cpu().numpy(), checks=False)
    numbers: list[int] = hierarchy.fcluster(
        hierarchy.linkage(apart, "average"), 0.5, "distance"
    ).tolist()
    return numbers
