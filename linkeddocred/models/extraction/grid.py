"""A layer in which each pair learns from the pairs that share one of its members."""

import torch
from torch import Tensor, nn


class Grid(nn.Module):
    """If a town is in a county and the county in a state, the town is in the state.

    So each pair (a, b) looks at (a, c) and (c, b) for every c, in each direction; at its best
    rivals (a, c) and (c, b); and at (b, a).
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.part = size // 6
        self.send = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, 9 * self.part))
        self.norm = nn.LayerNorm(3 * self.part)
        self.receive = nn.Linear(6 * self.part, size)
        self.think = nn.Sequential(
            nn.LayerNorm(size), nn.Linear(size, 2 * size), nn.ReLU(), nn.Linear(2 * size, size)
        )

    def forward(self, pairs: Tensor) -> Tensor:
        sent = self.send(pairs).relu().permute(2, 0, 1).contiguous()
        a, b, c, d, e, f, row, column, mirror = sent.split(self.part)
        paths = torch.cat([a @ b, c @ d.mT, e.mT @ f]).permute(1, 2, 0)
        rivals = torch.cat([row.amax(2, True) - row, column.amax(1, True) - column, mirror.mT])
        pairs = pairs + self.receive(torch.cat([self.norm(paths), rivals.permute(1, 2, 0)], -1))
        result: Tensor = pairs + self.think(pairs)
        return result
