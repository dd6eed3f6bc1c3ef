"""A linear layer that multiplies in 8 bits, which is about twice as fast on an x86 CPU."""

import platform

import torch
from torch import Tensor, nn


def available(device: torch.device) -> bool:
    return (
        device.type == "cpu"
        and platform.machine().lower() in ("x86_64", "amd64")
        and "onednn" in torch.backends.quantized.supported_engines
    )


class Linear(nn.Module):
    """Each token has its own scale, so its neighbours do not affect it."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        weight = weight.detach()
        # AVX2 adds two products in 16 bits, which leaves 7 for a weight.
        self._scales = weight.abs().amax(1).clamp_min(1e-12) / 63
        steps = (weight / self._scales[:, None]).round_()
        self._sums = steps.sum(1) * self._scales
        self._bias = torch.zeros(len(weight)) if bias is None else bias.detach()
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        self._packed = torch.ops.onednn.qlinear_prepack(steps.to(torch.int8), None)

    def forward(self, states: Tensor) -> Tensor:
        low = states.amin(-1, keepdim=True)
        step = (states.amax(-1, keepdim=True) - low).clamp_min_(1e-12) / 255
        steps = (states * (1 / step)).add_(0.5 - low / step).to(torch.uint8)
        weights = self._packed, self._scales, self._zeros
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            steps, 1.0, 0, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return product.mul_(step).addcmul_(low, self._sums).add_(self._bias)
