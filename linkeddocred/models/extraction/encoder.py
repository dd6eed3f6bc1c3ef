"""The shared encoder: a window becomes one vector for each word."""

from typing import Any

import torch
from torch import Tensor, nn

from linkeddocred.models import int8
from linkeddocred.models.extraction.windows import SHAPES, Window


class Encoder(nn.Module):
    def __init__(self, pretrained: Any) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.size: int = pretrained.config.hidden_size
        vocabulary = pretrained.get_input_embeddings()
        # On a CPU, updating the vocabulary and drawing dropout masks slow every step.
        vocabulary.requires_grad_(False)
        for module in pretrained.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0
        self.shapes = nn.Parameter(torch.zeros(SHAPES, vocabulary.embedding_dim))
        # The last layer of a sentence encoder says little about single words, so all are mixed.
        self.mix = nn.Parameter(torch.linspace(-1, 0, pretrained.config.num_hidden_layers))
        self.norm = nn.LayerNorm(self.size)
        self.dropout = nn.Dropout(0.1)

    def quantize(self) -> None:
        """Where the machine gains by it, the pretrained layers multiply in 8 bits from now on."""
        if not int8.available(self.mix.device):
            return
        for parent in list(self.pretrained.modules()):
            for name, child in parent.named_children():
                if isinstance(child, nn.Linear):
                    setattr(parent, name, int8.Linear(child.weight, child.bias))

    def forward(self, window: Window) -> Tensor:
        device = self.mix.device
        pieces = self.pretrained.get_input_embeddings()(window.pieces.to(device))
        shapes = nn.functional.embedding(window.shapes.to(device), self.shapes)
        output = self.pretrained(inputs_embeds=(pieces + shapes)[None], output_hidden_states=True)
        layers = torch.cat(output.hidden_states[-len(self.mix) :])
        mixed = torch.tensordot(self.mix.softmax(0), layers, dims=1)
        owners, count = window.owners.to(device), len(window.words)
        # The norm makes a sum over a word's pieces the same as their mean.
        words = mixed.new_zeros(count + 1, self.size).index_add(0, owners, mixed)[:count]
        states: Tensor = self.dropout(self.norm(words))
        return states
