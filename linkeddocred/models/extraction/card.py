"""`model.json`: what a model is, how it was trained and how it did. It is a stored format."""

from pathlib import Path

import msgspec
from msgspec import Struct, field

from linkeddocred import files
from linkeddocred.errors import LdrError
from linkeddocred.models.extraction.options import Options
from linkeddocred.models.extraction.schema import Schema

FORMAT = 1
CARD = "model.json"


class Thresholds(Struct, frozen=True):
    """The margin above which a relation is given, between gold and between predicted entities."""

    gold: float = -1.0
    predicted: float = -1.0


class Card(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    schema: Schema
    options: Options
    described: bool
    length: int
    """The most pieces in a window."""
    run: str
    """A hash of the documents and the options, which a resumed run must match."""
    documents: int
    finished: bool = False
    thresholds: Thresholds = Thresholds()
    held_out: int = 0
    scores: dict[str, float] = field(default_factory=dict)
    """F1 on the held-out documents, which also chose the thresholds."""


class _Versioned(Struct):
    format: int


def read_card(folder: Path) -> Card:
    path = folder / CARD
    if not path.is_file():
        raise LdrError(f"{folder}: not a model, as it has no {CARD}. Make one with `ldr train`.")
    with files.reading(path) as stream:
        text = stream.read().decode("utf-8-sig")
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).format) > FORMAT:
            raise LdrError(f"{path}: format {version} is from a later ldr. Upgrade it.")
        return msgspec.json.decode(text, type=Card)
    except msgspec.DecodeError as error:
        raise files.unreadable(path, error) from error


def write_card(folder: Path, card: Card) -> None:
    files.write(folder / CARD, msgspec.json.format(msgspec.json.encode(card)) + b"\n")
