"""Run a masked language model for its [MASK] positions only, over rows packed without padding."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from msgspec import Struct
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from torch.nn.utils.rnn import pad_sequence
from transformers.modeling_outputs import BaseModelOutput

from linkeddocred.models import int8

Linear = Callable[[Tensor], Tensor]

_BERT = (
    "encoder.layer",
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "attention.output.LayerNorm",
    "intermediate.dense",
    "intermediate.intermediate_act_fn",
    "output.dense",
    "output.LayerNorm",
)
_DISTILBERT = (
    "transformer.layer",
    "attention.q_lin",
    "attention.k_lin",
    "attention.v_lin",
    "attention.out_lin",
    "sa_layer_norm",
    "ffn.lin1",
    "ffn.activation",
    "ffn.lin2",
    "output_layer_norm",
)
PARTS = {
    "bert": _BERT,
    "camembert": _BERT,
    "roberta": _BERT,
    "xlm-roberta": _BERT,
    "distilbert": _DISTILBERT,
}
"""Where each family keeps its layers, and a layer its parts. Others run as the library has them."""


class Row(Struct, frozen=True):
    """A text's tokens, then one or more endings. An ending sees the text, but no other ending.

    The text sees only the first ending. Each ending is placed as if it alone followed the text.
    """

    text: Sequence[int]
    endings: Sequence[Sequence[int]]
    wanted: Sequence[int]
    """Places in `ids`."""

    @property
    def ids(self) -> list[int]:
        return [*self.text, *(token for ending in self.endings for token in ending)]

    def positions(self) -> list[int]:
        start = len(self.text)
        return [*range(start), *(start + n for ending in self.endings for n in range(len(ending)))]

    def sight(self) -> Tensor:
        """Which tokens each token attends to."""
        parts = [0] * len(self.text) + [n for n, ending in enumerate(self.endings) for _ in ending]
        part = torch.tensor(parts)
        return (part[:, None] == part) | (torch.arange(len(parts)) < len(self.text))


def _linear(small: bool, *layers: nn.Linear) -> Linear:
    """Several layers over one input are one layer."""
    weight = torch.cat([layer.weight.detach() for layer in layers])
    bias = torch.cat([layer.bias.detach() for layer in layers])
    return int8.Linear(weight, bias) if small else lambda states: bias.addmm(states, weight.T)


class _Layer:
    def __init__(self, layer: nn.Module, names: Sequence[str], heads: int, small: bool) -> None:
        parts: list[Any] = [layer.get_submodule(name) for name in names]
        query, key, value, mix, self._first_norm, widen, self._bend, narrow, self._last_norm = parts
        self._heads = heads
        self._query, self._key_value = _linear(small, query), _linear(small, key, value)
        self._mix, self._widen, self._narrow = (_linear(small, it) for it in (mix, widen, narrow))

    def __call__(self, states: Tensor, asking: Tensor, sights: Sequence[Tensor]) -> Tensor:
        """The next states of the tokens in `asking`. A sight has a line for each of a row's."""

        def by_row(values: Tensor, side: int) -> Sequence[Tensor]:
            headed = torch.unflatten(values, 1, (self._heads, -1)).transpose(0, 1)[None]
            return headed.split_with_sizes([sight.shape[side] for sight in sights], 2)

        keys, values = (by_row(half, 1) for half in self._key_value(states).chunk(2, 1))
        rows = zip(by_row(self._query(asking), 0), keys, values, sights, strict=True)
        seen = torch.cat([scaled_dot_product_attention(*row)[0].transpose(0, 1) for row in rows])
        asking = self._first_norm(self._mix(seen.flatten(1)).add_(asking))
        result: Tensor = self._last_norm(self._narrow(self._bend(self._widen(asking))).add_(asking))
        return result


class Packed:
    """The BERT family's forward pass. The last layer works only for the wanted tokens."""

    def __init__(self, model: Any, float32: bool) -> None:
        small = not float32 and int8.available(model.device)
        base, config = model.base_model, model.config
        stack, *names = PARTS[config.model_type]
        self._device, self._embeddings = model.device, base.embeddings
        self._layers = [
            _Layer(layer, names, config.num_attention_heads, small)
            for layer in base.get_submodule(stack)
        ]

    def __call__(self, rows: Sequence[Row]) -> Tensor:
        ids: list[int] = []
        positions: list[int] = []
        wanted: list[int] = []
        for row in rows:
            wanted += (len(ids) + place for place in row.wanted)
            ids += row.ids
            positions += row.positions()
        tokens, places = torch.tensor([[ids], [positions]], device=self._device)
        places += first_position(self._embeddings)
        states = self._embeddings(input_ids=tokens, position_ids=places)[0]
        sights = [row.sight().to(self._device) for row in rows]
        for layer in self._layers[:-1]:
            states = layer(states, states, sights)
        sights = [sight[list(row.wanted)] for sight, row in zip(sights, rows, strict=True)]
        return self._layers[-1](states, states[wanted], sights)


class Padded:
    """Any other encoder, as the library runs it. Each row has one ending."""

    def __init__(self, model: Any, padding: int) -> None:
        self._base, self._padding = model.base_model, padding

    def __call__(self, rows: Sequence[Row]) -> Tensor:
        ids = [torch.tensor(row.ids, device=self._base.device) for row in rows]
        states = self._base(
            input_ids=pad_sequence(ids, batch_first=True, padding_value=self._padding),
            attention_mask=pad_sequence(list(map(torch.ones_like, ids)), batch_first=True),
        ).last_hidden_state
        return torch.cat([each[list(row.wanted)] for each, row in zip(states, rows, strict=True)])


class _Unchanged(nn.Module):
    def __init__(self, embeddings: nn.Module | None) -> None:
        super().__init__()
        self.embeddings = embeddings  # Some heads read the word vectors from here.

    def forward(self, *_: Any, inputs_embeds: Any, **__: Any) -> Any:
        return BaseModelOutput(inputs_embeds)


def head(model: Any) -> Linear:
    """From last states to a score for each word. `model` loses its encoder.

    Every family builds its head in its own way, so the model itself is left to run it.
    """
    setattr(
        model, model.base_model_prefix, _Unchanged(getattr(model.base_model, "embeddings", None))
    )
    return lambda states: model(inputs_embeds=states[None]).logits[0]


def first_position(embeddings: Any) -> int:
    """RoBERTa counts positions from after its padding token's number."""
    return int(getattr(embeddings, "padding_idx", -1)) + 1
