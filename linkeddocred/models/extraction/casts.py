"""Which of a document's entities appear in a window, and where."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

import torch

from linkeddocred.errors import LdrError
from linkeddocred.model import Document
from linkeddocred.models.extraction import features
from linkeddocred.models.extraction.relations import Cast
from linkeddocred.models.extraction.windows import Place, Window

MAX_MENTIONS = 512
"""In one window. The heads weigh every pair."""

Roles = Mapping[int, Sequence[Place]]
"""Mentions by the position of their entity in the document."""


class Casting:
    def __init__(self, document: Document) -> None:
        self._title = document.title
        self._mentions = sorted(
            (span, number)
            for number, entity in enumerate(document.entities)
            for span in entity.spans
        )

    def roles(self, window: Window) -> Roles:
        roles: dict[int, list[Place]] = {}
        (sentence, start), (last, end) = window.addresses[0], window.addresses[-1]
        first = bisect_left(self._mentions, ((sentence, start),))
        after = bisect_left(self._mentions, ((last, end + 1),))
        for span, entity in self._mentions[first:after]:
            if place := window.place(span):
                roles.setdefault(entity, []).append(place)
        if sum(map(len, roles.values())) > MAX_MENTIONS:
            raise LdrError(
                f'document "{self._title}", sentences {sentence} to {last}: more than the limit of'
                f" {MAX_MENTIONS} mentions in one window of the encoder. Remove nested mentions."
            )
        return roles


def cast(window: Window, roles: Roles, types: Sequence[int]) -> Cast:
    return Cast(
        torch.tensor([place for places in roles.values() for place in places]),
        torch.tensor([role for role, places in enumerate(roles.values()) for _ in places]),
        torch.tensor(types),
        features.likeness([max(map(window.name, places), key=len) for places in roles.values()]),
    )
