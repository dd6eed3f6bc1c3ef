"""What the heads are told about mentions, beside the encoder's vectors."""

from collections.abc import Sequence

import numpy as np
import torch
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Prefix
from torch import Tensor

DISTANCES = 29
GAPS = 9
LIKENESSES = 10

_STEPS = (1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 45, 70, 110, 180)


def summary(states: Tensor, places: Tensor) -> Tensor:
    """Each mention's first, last and mean word."""
    first, last = places.unbind(1)
    words = torch.arange(len(states), device=states.device)
    inside = ((words >= first[:, None]) & (words <= last[:, None])).to(states.dtype)
    mean = inside @ states / inside.sum(1, keepdim=True)
    return torch.cat([states[first], states[last], mean], 1)


def offsets(places: Tensor, others: Tensor) -> Tensor:
    """How many words after each mention each other one is; 0 if they overlap."""
    after = (others[:, 0] - places[:, 1, None]).clamp(min=0)
    return after + (others[:, 1] - places[:, 0, None]).clamp(max=0)


def distance(offset: Tensor) -> Tensor:
    """One of `DISTANCES` classes, finer near 0."""
    steps = torch.tensor(_STEPS, device=offset.device)
    return len(_STEPS) + offset.sign() * torch.bucketize(offset.abs(), steps, right=True)


def gap(sentences: Tensor, others: Tensor) -> Tensor:
    """One of `GAPS` classes: how many sentences later each other one is."""
    return (others - sentences[:, None]).clamp(-(GAPS // 2), GAPS // 2) + GAPS // 2


def likeness(names: Sequence[str]) -> Tensor:
    """`LIKENESSES` measures from 0 to 1, for each pair of names."""
    plain = [name.casefold().removeprefix("the ") for name in names]
    words = [name.split() or [""] for name in plain]
    letters = ["".join(filter(str.isalnum, name)) for name in plain]
    capitals = ["".join(filter(str.isupper, name)).casefold() or " " for name in names]

    def equal(these: Sequence[str], those: Sequence[str]) -> np.ndarray:
        return np.asarray(np.array(these)[:, None] == np.array(those))

    firsts, lasts = [each[0] for each in words], [each[-1] for each in words]
    lengths = np.array([len(name) + 1 for name in plain])
    acronym = equal(letters, capitals)
    measures = [
        equal(plain, plain),
        equal(firsts, firsts),
        equal(lasts, lasts),
        acronym | acronym.T,
        lengths[:, None] / (lengths[:, None] + lengths),
        process.cdist(plain, plain, scorer=Prefix.normalized_similarity),
        process.cdist(plain, plain, scorer=fuzz.ratio) / 100,
        (shared := process.cdist(plain, plain, scorer=fuzz.token_set_ratio) / 100),
        shared == 1,
        np.array([[name in other for other in plain] for name in plain]),
    ]
    return torch.from_numpy(np.stack(measures, -1, dtype=np.float32))
