"""Cut a document into overlapping windows that an encoder can read."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import Any

import torch
from msgspec import Struct
from torch import Tensor

from linkeddocred.model import Span

Place = tuple[int, int]
"""A mention's first and last word, counted from the start of its window."""

SHAPES = 1 + 6 * 3

_MAX_WORD_CHARACTERS = 64
_MAX_WORD_PIECES = 12


class Window(Struct, frozen=True):
    words: Sequence[str]
    addresses: Sequence[tuple[int, int]]
    """Each word's sentence in the document, and its position in that sentence."""
    pieces: Tensor
    shapes: Tensor
    owners: Tensor
    """Each piece's word. The encoder's own marks belong to one past the last."""
    sentences: Tensor
    """Each word's sentence, counted among those of this window."""
    added: Tensor
    """Whether a word is a full stop that the text lacks."""

    @property
    def sentence_numbers(self) -> list[int]:
        return list(dict.fromkeys(sentence for sentence, _ in self.addresses))

    def place(self, span: Span) -> Place | None:
        """None unless the whole mention is in this window."""
        sentence, start, end = span
        first = bisect_left(self.addresses, (sentence, start))
        last = first + end - start - 1
        whole = last < len(self.words) and self.addresses[last] == (sentence, end - 1)
        return (first, last) if whole and self.addresses[first] == (sentence, start) else None

    def span(self, place: Place) -> Span:
        sentence, start = self.addresses[place[0]]
        return sentence, start, start + place[1] - place[0] + 1

    def name(self, place: Place) -> str:
        return " ".join(self.words[place[0] : place[1] + 1])


class Cutter:
    def __init__(self, tokenizer: Any, length: int) -> None:
        self._tokenizer = tokenizer
        probe = tokenizer("a", return_special_tokens_mask=True)
        own = [place for place, mark in enumerate(probe["special_tokens_mask"]) if not mark]
        self._before, self._after = probe["input_ids"][: own[0]], probe["input_ids"][own[-1] + 1 :]
        self._room = length - len(self._before) - len(self._after)
        self._blank = [tokenizer.unk_token_id or 0]

    def windows(
        self, sents: Sequence[Sequence[str]], only: Iterable[int] | None = None
    ) -> Iterator[Window]:
        """Windows over all the sentences, or over those numbered in `only`."""
        numbers = range(len(sents)) if only is None else only
        ended = {number: _ended(sents[number], number + 1 == len(sents)) for number in numbers}
        addresses = [(number, at) for number, own in ended.items() for at in range(len(own))]
        words = list(chain.from_iterable(ended.values()))
        added = torch.tensor([at == len(sents[number]) for number, at in addresses])
        pieces = self._pieces(words)
        starts = [word for word, (_, at) in enumerate(addresses) if at == 0]
        for first, after in cuts(list(map(len, pieces)), starts, self._room):
            part = slice(first, after)
            yield self._window(words[part], addresses[part], pieces[part], added[part])

    def _pieces(self, words: Sequence[str]) -> list[list[int]]:
        if not (distinct := list(dict.fromkeys(words))):
            return []
        encoded = self._tokenizer(
            [f" {word[:_MAX_WORD_CHARACTERS]}" for word in distinct],
            add_special_tokens=False,
            split_special_tokens=True,
            return_attention_mask=False,
            return_token_type_ids=False,
        )
        known = dict(zip(distinct, encoded["input_ids"], strict=True))
        return [known[word][: min(_MAX_WORD_PIECES, self._room)] or self._blank for word in words]

    def _window(
        self,
        words: list[str],
        addresses: list[tuple[int, int]],
        pieces: list[list[int]],
        added: Tensor,
    ) -> Window:
        before, after = len(self._before), len(self._after)
        shapes = [
            1 + 3 * _shape(word) + (2 if later else at == 0)
            for word, (_, at), own in zip(words, addresses, pieces, strict=True)
            for later in range(len(own))
        ]
        owners = [word for word, own in enumerate(pieces) for _ in own]
        opened = (at == 0 for _, at in islice(addresses, 1, None))
        return Window(
            words,
            addresses,
            torch.tensor([*self._before, *chain.from_iterable(pieces), *self._after]),
            torch.tensor([0] * before + shapes + [0] * after),
            torch.tensor([len(words)] * before + owners + [len(words)] * after),
            torch.tensor(list(accumulate(opened, initial=0))),
            added,
        )


def cuts(sizes: Sequence[int], starts: Sequence[int], room: int) -> Iterator[tuple[int, int]]:
    """Ranges of words that fit in `room`, overlap, and keep sentences whole where they can."""
    used = list(accumulate(sizes, initial=0))
    first = 0
    while first < len(sizes):
        after = bisect_right(used, used[first] + room) - 1
        if after == len(sizes):
            yield first, after
            return
        middle = (first + after + 1) // 2
        if (boundary := starts[bisect_right(starts, after) - 1]) > middle:
            after = boundary
        yield first, after
        overlap = after - (after - first) // 3
        boundary = starts[bisect_right(starts, overlap) - 1]
        first = boundary if boundary >= (first + after + 1) // 2 else overlap


def _ended(sentence: Sequence[str], is_last: bool) -> Sequence[str]:
    """Without a full stop, the encoder reads a heading and the name after it as one name."""
    end = sentence[-1][-1:] if sentence and not is_last else ""
    return (*sentence, ".") if end.isalnum() or end == ")" else sentence


def _shape(word: str) -> int:
    """Small encoders are uncased, and capitals are the best sign of a name."""
    if any(map(str.isdigit, word)):
        return 0
    if word.islower():
        return 1
    if word.istitle():
        return 2
    if word.isupper():
        return 3
    return 4 if any(map(str.isalpha, word)) else 5
