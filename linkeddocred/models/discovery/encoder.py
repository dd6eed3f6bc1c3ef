"""The prompt encoder: the [MASK] embeddings of prompts that follow a text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain
from typing import Any

import numpy as np
import torch
from msgspec import Struct
from transformers import AutoModelForMaskedLM

from linkeddocred.errors import LdrError
from linkeddocred.models import hub
from linkeddocred.models.discovery import network
from linkeddocred.models.discovery.network import Row
from linkeddocred.models.discovery.queries import MASK, PART, SLOTS, TEXT, Embedded, Query, Reading

Ids = tuple[int, ...]

_LONGEST = 512
_BATCH_TOKENS = 768
_SHARED_TOKENS = 256
"""Of prompts in one row. Past this, attention costs more than reading the text again."""
_GUESSES, _WORDS = 20, 8


class Probe(Struct, frozen=True):
    """One vector: the mean of the last states at `places` in the text and its ending."""

    text: Ids
    ending: Ids
    places: Ids


class Encoder:
    def __init__(self, name: str, float32: bool = False) -> None:
        self._name, self._tokenizer = name, hub.tokenizer(name)
        tokenizer = self._tokenizer
        if None in (tokenizer.mask_token_id, tokenizer.cls_token_id, tokenizer.sep_token_id):
            raise LdrError(f"{name}: has no [MASK] token. Give a masked language model, like BERT.")
        model, loaded = hub.model(AutoModelForMaskedLM, name, output_loading_info=True)
        model.to(hub.device()).eval()
        first = network.first_position(getattr(model.base_model, "embeddings", None))
        positions = getattr(model.config, "max_position_embeddings", _LONGEST) - first
        self._length = min(_LONGEST, tokenizer.model_max_length, positions)
        self._network = (
            network.Packed(model, float32)
            if model.config.model_type in network.PARTS
            else network.Padded(model, tokenizer.pad_token_id or 0)
        )
        # An encoder that was saved without its head gets a random one, which predicts noise.
        self._head = None if loaded["missing_keys"] else network.head(model)
        self._pieces, self._word = cache(self._cut), cache(self._spell)

    @torch.inference_mode()
    def embed(self, queries: Sequence[Query], reading: Reading) -> list[Embedded]:
        asked = [self.probes(query, reading) for query in queries]
        probes = dict.fromkeys(chain.from_iterable(asked))
        shared = reading.shared and isinstance(self._network, network.Packed)
        found: dict[Probe, torch.Tensor] = {}
        for batch in _batches(_rows(probes, shared, (self._tokenizer.sep_token_id,))):
            members = [probe for _, in_row in batch for probe in in_row]
            states = self._network([row for row, _ in batch])
            parts = states.split_with_sizes([len(probe.places) for probe in members])
            found |= {probe: part.mean(0) for probe, part in zip(members, parts, strict=True)}
        vectors = torch.stack([torch.stack([found[probe] for probe in each]) for each in asked])
        words = self._predicted(vectors[:, len(reading.templates) - 1])
        return list(map(Embedded, vectors.half().cpu().numpy(), words))

    def probes(self, query: Query, reading: Reading) -> list[Probe]:
        """Where the whole is too long, the text gives way, but never a prompt or an entity."""
        pieces = [self._pieces(f" {word}") for word in query.words]
        tokens, starts = tuple(chain.from_iterable(pieces)), [0, *accumulate(map(len, pieces))]
        spans = [range(starts[start], starts[end]) for start, end in query.spans]
        entities = [tokens[span.start : span.stop] for span in spans]
        endings = [self._ending(template, entities) for template in reading.templates]
        room = self._length - 1 - max(map(len, endings))
        if room < len(set(chain(*spans))):
            raise LdrError(
                f'"{max(query.names(), key=len)[:60]}…" and its prompt need more than the'
                f" {self._length} tokens that {self._name} reads. Shorten the mention."
            )
        kept = _nearest(len(tokens), spans, room)
        start, stop = (self._tokenizer.cls_token_id,), (self._tokenizer.sep_token_id,)
        text = (*start, *(tokens[at] for at in kept))
        probes = []
        for template, ending in zip(reading.templates, endings, strict=True):
            before = text if TEXT in template else start
            place = len(before) + ending.index(self._tokenizer.mask_token_id)
            probes.append(Probe(before, ending, (place,)))
        for span in spans if reading.mentions else ():
            # A mention of nothing but spaces has no token of its own.
            places = tuple(place for place, at in enumerate(kept, 1) if at in span) or (0,)
            probes.append(Probe(text, stop, places))
        return probes

    def _ending(self, template: str, entities: Sequence[Ids]) -> Ids:
        ids: list[int] = []
        for part in PART.split(" " + template.removeprefix(TEXT).lstrip()):
            if part == MASK:
                ids.append(self._tokenizer.mask_token_id)
            else:
                ids += entities[SLOTS[part]] if part in SLOTS else self._pieces(part.rstrip())
        return (*ids, self._tokenizer.sep_token_id)

    def _cut(self, text: str) -> Ids:
        """A "[MASK]" in a user's text is only text."""
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        ids = self._tokenizer(text, **options)["input_ids"]
        return tuple(token for token in ids if token != self._tokenizer.mask_token_id)

    def _predicted(self, states: torch.Tensor) -> list[dict[str, float]]:
        if self._head is None:
            return [{} for _ in states]
        chances = self._head(states).softmax(1)
        best = chances.topk(min(_GUESSES, chances.shape[1]))
        predicted = []
        for values, tokens in zip(best.values.tolist(), best.indices.tolist(), strict=True):
            words: dict[str, float] = {}
            for chance, word in zip(values, map(self._word, tokens), strict=True):
                if word.isalpha() and len(words) < _WORDS:
                    words.setdefault(word, round(chance, 4))
            predicted.append(words)
        return predicted

    def _spell(self, token: int) -> str:
        word: Any = self._tokenizer.decode([token])
        return str(word).strip().lower()


def _nearest(length: int, spans: Sequence[range], room: int) -> Sequence[int]:
    """The places of the `room` tokens that are nearest to any span, in order."""
    if length <= room:
        return range(length)
    at = np.arange(length)
    distances = [np.maximum(span.start - at, at - span.stop + 1).clip(0) for span in spans]
    return sorted(np.min(distances, axis=0).argsort(kind="stable")[:room].tolist())


def _rows(probes: Iterable[Probe], shared: bool, stop: Ids) -> Iterator[tuple[Row, list[Probe]]]:
    by_text: dict[Ids, list[Probe]] = defaultdict(list)
    for probe in probes:
        by_text[probe.text].append(probe)
    for text, members in by_text.items():
        if not shared or len(text) == 1:
            yield from ((Row(text, [each.ending], each.places), [each]) for each in members)
            continue
        members.sort(key=lambda probe: probe.ending != stop)
        while members:
            endings, size = [stop], 0
            wanted: list[int] = []
            in_row: list[Probe] = []
            while members and size < _SHARED_TOKENS:
                in_row.append(probe := members.pop(0))
                if probe.ending == stop:
                    wanted += probe.places
                else:
                    wanted += (len(stop) + size + place for place in probe.places)
                    endings.append(probe.ending)
                    size += len(probe.ending)
            yield Row(text, endings, wanted), in_row


def _batches(rows: Iterable[tuple[Row, list[Probe]]]) -> Iterator[list[tuple[Row, list[Probe]]]]:
    """By length, so that an encoder that pads has little to pad."""
    batch, size = [], 0
    for each in sorted(rows, key=lambda each: len(each[0].ids)):
        batch.append(each)
        if (size := size + len(each[0].ids)) >= _BATCH_TOKENS:
            yield batch
            batch, size = [], 0
    yield from [batch] if batch else ()
