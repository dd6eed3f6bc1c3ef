"""Relations between entities (ATLOP: Zhou et al. 2021) and their evidence (EIDER: Xie et al. 2022).

ATLOP takes each entity's attention from the encoder, which reads marks around the mentions. Here
the encoder has run before the mentions are known, so the head has an attention of its own.
"""

import torch
from msgspec import Struct
from torch import Tensor, nn

from linkeddocred.models.extraction import features
from linkeddocred.models.extraction.grid import Grid

_SIZE = 192
_HEADS = 8
_HEAD_SIZE = 32
_LAYERS = 3
_PACE = 4.0
"""Tables of attention biases are stored divided by this, so that they learn this much faster."""


class Cast(Struct, frozen=True):
    """The entities of one window."""

    places: Tensor
    """Of all their mentions."""
    owners: Tensor
    """Each mention's entity."""
    types: Tensor
    """Each entity's type, counted from 0."""
    names: Tensor
    """The `features.likeness` of their main names."""

    def to(self, device: torch.device) -> "Cast":
        return Cast(
            *(each.to(device) for each in (self.places, self.owners, self.types, self.names))
        )


class Reading(Struct, frozen=True):
    """What the head made of each ordered pair of entities."""

    margins: Tensor
    """Each relation's logit, less the pair's own threshold."""
    pairs: Tensor
    heads: Tensor
    tails: Tensor
    """Each entity's attention over the words, as a head and as a tail."""
    members: Tensor


class RelationHead(nn.Module):
    def __init__(self, size: int, types: int, relations: int) -> None:
        super().__init__()
        wide = _HEADS * _HEAD_SIZE
        self.mentions = nn.Linear(3 * size, wide)
        self.types = _table(types, wide)
        self.norm = nn.LayerNorm(wide)
        self.queries = nn.Linear(wide, 2 * wide)
        self.words = nn.Linear(size, 2 * wide)
        self.word_distances, self.word_gaps = _attention_biases()
        self.nearness = nn.Parameter(-_steps(features.DISTANCES).abs() / 2 / _PACE)
        self.local = nn.Linear(wide, 4 * _SIZE, bias=False)
        self.whole = nn.Linear(wide, 4 * _SIZE)
        self.join = nn.Linear(_SIZE + wide + _HEADS + features.LIKENESSES, _SIZE)
        self.type_pairs = _table(types * types, _SIZE)
        self.distances = _table(features.DISTANCES, _SIZE)
        self.gaps = _table(features.GAPS, _SIZE)
        self.ranks = _table(2 * features.DISTANCES, _SIZE)
        self.reason = nn.Sequential(*(Grid(_SIZE) for _ in range(_LAYERS)), nn.LayerNorm(_SIZE))
        self.classify = nn.Linear(_SIZE, 1 + relations)
        with torch.no_grad():
            self.classify.bias[0] = 8

        self.sentences = nn.Linear(size, _HEAD_SIZE)
        self.asking = nn.Linear(_SIZE, _HEAD_SIZE)
        self.support = nn.Sequential(
            nn.Linear(_HEADS + 4, _HEAD_SIZE), nn.ReLU(), nn.Linear(_HEAD_SIZE, 1)
        )

    def forward(self, states: Tensor, sentences: Tensor, cast: Cast) -> Reading:
        count = len(cast.types)
        members = nn.functional.one_hot(cast.owners, count).T.to(states.dtype)
        mentions = self.mentions(features.summary(states, cast.places))
        mentions = self.norm(mentions + self.types(cast.types[cast.owners]))
        heads, tails, context = self._localize(states, sentences, cast.places, mentions, members)

        # For each pair, an entity is all its mentions, and most of all those near the other entity.
        offsets = features.offsets(cast.places, cast.places)
        nearness = (_PACE * self.nearness[features.distance(offsets)]).exp() @ members.T
        weights = nn.functional.normalize(members[:, None] * nearness.T, p=1, dim=2)
        whole = self.whole((members @ mentions.exp()).log())
        head, left, tail, right = (weights @ self.local(mentions) + whole[:, None]).chunk(4, 2)
        joined = torch.cat([left * right.transpose(0, 1), context, 2 * cast.names], 2)
        pairs = self.join(joined) + (head + tail.transpose(0, 1)) / 2
        pairs = self.reason(pairs + self._layout(sentences, cast, offsets))
        logits = self.classify(pairs)
        return Reading(logits[..., 1:] - logits[..., :1], pairs, heads, tails, members)

    def _localize(
        self, states: Tensor, sentences: Tensor, places: Tensor, mentions: Tensor, members: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Localized context: for each pair, the words that both entities attend to."""
        keys, values = self.words(states).view(-1, 2, _HEADS, _HEAD_SIZE).permute(1, 2, 0, 3)
        queries = self.queries(mentions).view(-1, 2, _HEADS, _HEAD_SIZE).permute(1, 2, 0, 3)
        words = torch.arange(len(states), device=states.device)[:, None].expand(-1, 2)
        biases = self.word_distances(features.distance(features.offsets(places, words)))
        biases = biases + self.word_gaps(features.gap(sentences[places[:, 0]], sentences))
        scores = queries @ keys.mT / _HEAD_SIZE**0.5
        scores = scores + _PACE * biases.permute(2, 0, 1).reshape(scores.shape)
        # The floor keeps products from underflow, where a CPU is far slower.
        attention = (scores.log_softmax(3).clamp(min=-20)).exp()
        heads, tails = members / members.sum(1, keepdim=True) @ attention
        overlap = heads @ tails.mT
        step = max(1, 2**21 // tails.numel())
        context = torch.cat(
            [
                ((part[:, :, None] * tails[:, None]).flatten(1, 2) @ values).unflatten(
                    1, (part.shape[1], -1)
                )
                for part in heads.split(step, 1)
            ],
            1,
        )
        context = (context / overlap[..., None]).permute(1, 2, 0, 3).flatten(2)
        strength = (overlap * len(states)).log().permute(1, 2, 0) / 3
        return heads, tails, torch.cat([2 * context, strength], 2)

    def _layout(self, sentences: Tensor, cast: Cast, offsets: Tensor) -> Tensor:
        """The types of each pair, where its nearest mentions are, and how early each comes."""
        count, mentions = len(cast.types), len(cast.owners)
        order = offsets.abs().flatten() * mentions**2 + torch.arange(mentions**2).to(offsets)
        pair = (cast.owners[:, None] * count + cast.owners).flatten()
        nearest = order.new_zeros(count**2).scatter_reduce(
            0, pair, order, "amin", include_self=False
        )
        nearest = nearest.view(count, count) % mentions**2
        own = sentences[cast.places[:, 0]]
        first = own.new_zeros(count).scatter_reduce(
            0, cast.owners, cast.places[:, 0], "amin", include_self=False
        )
        ranks = features.distance(first.argsort(stable=True).argsort())
        layout: Tensor = (
            self.type_pairs(cast.types[:, None] * self.types.num_embeddings + cast.types)
            + self.distances(features.distance(offsets.flatten()[nearest]))
            + self.gaps(features.gap(own, own).flatten()[nearest])
            + self.ranks(ranks)[:, None]
            + self.ranks(ranks + features.DISTANCES)
        )
        return layout

    def evidence(
        self, states: Tensor, sentences: Tensor, cast: Cast, reading: Reading, pairs: Tensor
    ) -> Tensor:
        """For each of `pairs`, each sentence's logit of being evidence for it."""
        head, tail = pairs.unbind(1)
        inside = nn.functional.one_hot(sentences).to(states.dtype)
        attention = nn.functional.normalize(
            reading.heads[:, head] * reading.tails[:, tail], p=1, dim=2, eps=1e-30
        )
        named = (reading.members @ inside[cast.places[:, 0]]).clamp(max=1)
        means = self.sentences(inside.T @ states / inside.sum(0)[:, None])
        fit = self.asking(reading.pairs[head, tail]) @ means.T / _HEAD_SIZE**0.5
        signs = torch.stack([named[head], named[tail], named[head] * named[tail], fit], 2)
        signs = torch.cat([(attention @ inside).permute(1, 2, 0), signs], 2)
        logits: Tensor = self.support(3 * signs)[..., 0] + fit
        return logits


def loss(margins: Tensor, holds: Tensor) -> Tensor:
    """Adaptive thresholding: each true relation is above the threshold, and that above the rest."""
    true = nn.functional.softplus(-margins[holds]).sum()
    false = nn.functional.softplus(margins.masked_fill(holds, -50).logsumexp(2))
    return true + false.sum() - false.diagonal().sum()


def _table(rows: int, size: int) -> nn.Embedding:
    table = nn.Embedding(rows, size)
    nn.init.normal_(table.weight, std=0.3)
    return table


def _steps(classes: int) -> Tensor:
    return torch.arange(classes, dtype=torch.float32) - classes // 2


def _attention_biases() -> tuple[nn.Embedding, nn.Embedding]:
    """At first, attention heads look near or far, and half of them between the two entities."""
    slopes = torch.tensor([0.45, 0.2]).repeat(_HEADS)
    sides = torch.tensor([1.5, 1.5, -1.5, -1.5] + [0] * (_HEADS - 4))
    steps = _steps(features.DISTANCES)[:, None]
    distances = steps.sign() * torch.cat([sides, -sides]) - steps.abs() * slopes
    gaps = (_steps(features.GAPS) == 0)[:, None] * torch.ones(2 * _HEADS)
    tables = nn.Embedding(*distances.shape), nn.Embedding(*gaps.shape)
    for table, start in zip(tables, (distances, gaps), strict=True):
        table.weight.data.copy_(start / _PACE)
    return tables
