"""`ldr train`: from annotated documents to a model's folder."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock
import torch
import transformers
from msgspec.structs import replace

from linkeddocred import files, temporary
from linkeddocred.errors import LdrError
from linkeddocred.model import Document, content_key
from linkeddocred.models import hub
from linkeddocred.models.extraction import fitting, schema, store, tuning
from linkeddocred.models.extraction.card import CARD, Card, read_card, write_card
from linkeddocred.models.extraction.lessons import Lesson, lessons
from linkeddocred.models.extraction.network import Network
from linkeddocred.models.extraction.options import Options
from linkeddocred.models.extraction.windows import Cutter
from linkeddocred.progress import Progress

_MAX_LENGTH = 512
_MIN_HELD_OUT, _MAX_HELD_OUT = 5, 150
_LOCK = ".lock"


def train(
    gold: Sequence[Document],
    folder: Path,
    options: Options,
    silver: Sequence[Document],
    descriptions: Mapping[str, str],
    overwrite: bool,
    progress: Progress,
) -> Card:
    learnt = schema.of(gold)
    taught, held_out = _split(gold, options.seed)
    options = replace(options, epochs=options.epochs_for(len(taught)))
    run = content_key(list(map(content_key, (*gold, None, *silver))), options, descriptions)
    if finished := _earlier(folder, run, overwrite):
        return finished

    torch.manual_seed(options.seed)
    tokenizer, pretrained = _encoder(options.encoder)
    # RoBERTa's first two positions are not for text.
    positions = getattr(pretrained.config, "max_position_embeddings", _MAX_LENGTH) - 2
    card = Card(
        schema=learnt,
        options=options,
        described=bool(descriptions),
        length=min(_MAX_LENGTH, tokenizer.model_max_length, positions),
        run=run,
        documents=len(taught),
    )
    network = Network(pretrained, learnt, card.described).to(hub.device())
    cutter = Cutter(tokenizer, card.length)
    if descriptions:
        _describe(network, cutter, descriptions)
    with progress("Reading documents", len(silver) + len(taught)) as advance:

        def prepared(documents: Sequence[Document], is_silver: bool) -> Iterator[Lesson]:
            for document in documents:
                yield from lessons(document, cutter, learnt, silver=is_silver)
                advance(1)

        first, then = list(prepared(silver, True)), list(prepared(taught, False))

    with _alone_in(folder):
        if finished := _earlier(folder, run, overwrite):
            return finished
        checkpoint = folder / store.CHECKPOINT
        if not _holds(folder, run):
            checkpoint.unlink(missing_ok=True)
            write_card(folder, card)
        epochs = options.epochs_for(len(taught))
        fitting.fit(network, first, then, epochs, options, checkpoint, progress)
        card = replace(tuning.tuned(card, network, tokenizer, held_out, progress), finished=True)
        store.save(folder, card, network, tokenizer)
    return card


def _split(documents: Sequence[Document], seed: int) -> tuple[list[Document], list[Document]]:
    """Those to learn from, and a twentieth on which to choose thresholds."""
    count = min(len(documents) // 20, _MAX_HELD_OUT)
    count = count if count >= _MIN_HELD_OUT else 0
    shuffled = random.Random(seed).sample(documents, len(documents))
    return shuffled[count:], shuffled[:count]


def _holds(folder: Path, run: str) -> bool:
    return (folder / CARD).exists() and read_card(folder).run == run


def _earlier(folder: Path, run: str, overwrite: bool) -> Card | None:
    """The model, if this very run has ended before. Hours of another run's work are not lost."""
    if (folder / CARD).exists():
        card = read_card(folder)
        if card.run == run:
            return card if card.finished else None
        if not overwrite and (card.finished or (folder / store.CHECKPOINT).exists()):
            raise LdrError(
                f"{folder}: holds a model of other documents or options. Give another --out, or"
                " --overwrite to replace it."
            )
    elif folder.is_file() or any(
        each.name != _LOCK and not each.match(temporary.PATTERN) for each in folder.glob("*")
    ):
        raise LdrError(f"{folder}: is there already, and is not a model. Give a new folder.")
    return None


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    lock = filelock.FileLock(folder / _LOCK)
    try:
        with files.writing_to(folder):
            lock.acquire(blocking=False)
    except filelock.Timeout:
        raise LdrError(f"{folder}: another `ldr train` is writing it. Wait for that.") from None
    try:
        yield
    finally:
        lock.release()


def _encoder(name: str) -> tuple[Any, Any]:
    pretrained = hub.model(transformers.AutoModel, name)
    if pretrained.config.is_encoder_decoder or pretrained.main_input_name != "input_ids":
        raise LdrError(f"{name}: not a text encoder. Give one such as BERT or RoBERTa.")
    return hub.tokenizer(name), pretrained


@torch.no_grad()
def _describe(network: Network, cutter: Cutter, descriptions: Mapping[str, str]) -> None:
    """Each type's description, as the encoder reads it before any training."""
    network.eval()
    for number, name in enumerate(network.schema.types, 1):
        window = next(cutter.windows([descriptions[name].split()]))
        network.mentions.descriptions[number] = network.encoder(window).mean(0)
