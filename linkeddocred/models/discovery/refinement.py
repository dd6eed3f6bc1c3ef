"""Learn from a labelled corpus which directions tell types apart (thesis, V.3.2.3).

The thesis tunes the whole encoder. Here only a projection is trained, so the cache stays good.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

_WIDTH, _STEPS, _BATCH, _RATE, _MARGIN = 16, 200, 64, 0.01, 1


def lens(features: np.ndarray, types: Sequence[str], seed: int) -> np.ndarray:
    """A matrix that projects features."""
    random = torch.Generator().manual_seed(seed)
    vectors = torch.from_numpy(features / features.var(0).sum().clip(1e-12) ** 0.5)
    labels = torch.from_numpy(np.unique(types, return_inverse=True)[1])
    matrix = (0.1 * torch.randn(vectors.shape[1], _WIDTH, generator=random)).requires_grad_()
    optimizer = torch.optim.Adam([matrix], _RATE)
    with torch.enable_grad():
        for _ in range(_STEPS):
            batch = torch.randperm(len(vectors), generator=random)[:_BATCH]
            optimizer.zero_grad()
            torch.autograd.backward(triplet_loss(vectors[batch] @ matrix, labels[batch]))
            optimizer.step()
    return matrix.detach().numpy()


def triplet_loss(points: Tensor, labels: Tensor) -> Tensor:
    """The mean over every anchor, positive and negative that the batch holds."""
    distances, same = torch.cdist(points, points), labels[:, None] == labels
    valid = (same & ~torch.eye(len(labels), dtype=torch.bool))[:, :, None] & ~same[:, None, :]
    losses = (distances[:, :, None] - distances[:, None, :] + _MARGIN).relu()
    return (losses * valid).sum() / valid.sum().clamp_min(1)
