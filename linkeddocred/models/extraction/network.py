"""The encoder and its heads, and the loss that trains them together."""

from itertools import chain
from typing import Any

import torch
from torch import Tensor, nn

from linkeddocred.models.extraction import casts, coreference, features, mentions, relations
from linkeddocred.models.extraction.encoder import Encoder
from linkeddocred.models.extraction.lessons import Lesson
from linkeddocred.models.extraction.schema import Schema

_EVIDENCE_WEIGHT = 0.3


class Network(nn.Module):
    def __init__(self, pretrained: Any, schema: Schema, described: bool) -> None:
        super().__init__()
        self.schema = schema
        self.encoder = Encoder(pretrained)
        size, types = self.encoder.size, len(schema.types)
        self.mentions = mentions.MentionHead(size, types, schema.width, described)
        self.coreference = coreference.CoreferenceHead(size)
        self.relations = (
            relations.RelationHead(size, types, len(schema.relations)) if schema.relations else None
        )

    def loss(self, lesson: Lesson, focus: float) -> Tensor:
        states = self.encoder(lesson.window)
        device = states.device
        spans = mentions.candidates(lesson.window, self.schema.width).to(device)
        total = mentions.loss(self.mentions(states, spans), lesson.labels.to(device).long(), focus)
        if not lesson.roles:
            return total
        window, sentences = lesson.window, lesson.window.sentences.to(device)
        cast = casts.cast(window, lesson.roles, lesson.types).to(device)
        names = features.likeness(list(map(window.name, chain(*lesson.roles.values()))))
        logits = self.coreference(states, sentences, cast.places, names.to(device))
        total = total + coreference.loss(logits, cast.owners[:, None] == cast.owners)
        if lesson.facts is None or self.relations is None:
            return total
        reading = self.relations(states, sentences, cast)
        holds = torch.zeros_like(reading.margins, dtype=torch.bool)
        holds[lesson.facts.to(device).unbind(1)] = True
        total = total + relations.loss(reading.margins, holds)
        if not lesson.evidence:
            return total
        pairs = torch.tensor(list(lesson.evidence), device=device)
        logits = self.relations.evidence(states, sentences, cast, reading, pairs)
        supports = torch.zeros_like(logits)
        for row, numbers in enumerate(lesson.evidence.values()):
            supports[row, numbers] = 1
        missed = nn.functional.binary_cross_entropy_with_logits(logits, supports, reduction="sum")
        return total + _EVIDENCE_WEIGHT * missed
