"""Mentions and their types, by classifying every short span (PURE: Zhong and Chen 2021)."""

import torch
from torch import Tensor, nn

from linkeddocred.models.extraction.windows import Window

NONE = 0
"""The class of a span that is no mention. Types count from 1."""
UNTYPED = -1
"""The label of a mention whose type is unknown."""
UNJUDGED = -2
"""The label of a span that may or may not be a mention."""

_SIZE = 160


def candidates(window: Window, width: int) -> Tensor:
    """The places of all spans of up to `width` words in one sentence."""
    count = len(window.words)
    first = torch.arange(count).repeat_interleave(width)
    last = first + torch.arange(width).repeat(count)
    within = last.clamp(max=count - 1)
    whole = (window.sentences[first] == window.sentences[within]) & ~window.added[within]
    return torch.stack([first, last], 1)[whole & (last < count)]


class MentionHead(nn.Module):
    descriptions: Tensor

    def __init__(self, size: int, types: int, width: int, described: bool) -> None:
        super().__init__()
        self.words = nn.Linear(size, 5 * _SIZE)
        self.widths = nn.Embedding(width, _SIZE)
        nn.init.normal_(self.widths.weight, std=0.2)
        self.classify = nn.Linear(_SIZE, 1 + types)
        with torch.no_grad():
            self.classify.bias[NONE] = 6
        self.describe = nn.Linear(size, _SIZE, bias=False) if described else None
        self.register_buffer("descriptions", torch.zeros(1 + types, size) if described else None)

    def forward(self, states: Tensor, places: Tensor) -> Tensor:
        """Each span's logits."""
        starts, ends, before, after, inside = self.words(states).chunk(5, 1)
        edge = states.new_zeros(1, _SIZE)
        starts, ends = starts + torch.cat([edge, before[:-1]]), ends + torch.cat([after[1:], edge])
        first, last = places.unbind(1)
        # Summed, the words between the ends can veto a span that runs over two names.
        sums = torch.cat([edge, inside.cumsum(0)]) / 2
        spans = (starts - sums[:-1]).index_select(0, first) + (ends + sums[1:]).index_select(
            0, last
        )
        spans = spans + self.widths((last - first).clamp(max=self.widths.num_embeddings - 1))
        classes = self.classify.weight
        if self.describe is not None:
            classes = classes + self.describe(self.descriptions)
        return nn.functional.linear(spans.relu(), classes, self.classify.bias)


def loss(logits: Tensor, labels: Tensor, focus: float) -> Tensor:
    """Cross entropy, or with `focus` above 0 the focal loss (Lin et al. 2017)."""
    logs = logits.log_softmax(1)
    right = logs.gather(1, labels.clamp(min=0)[:, None])[:, 0]
    right = torch.where(labels == UNTYPED, logs[:, 1:].logsumexp(1), right)[labels != UNJUDGED]
    weights = (1 - right.exp()).clamp(min=1e-9) ** focus
    return -(weights * right).sum()
