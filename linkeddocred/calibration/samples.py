"""The `samples/` folder: what was drawn for people to judge. Its files are only ever added to.

A file has a `Draw`, its `Item`s and then `Round`s, and may go on with a later draw. Items are in
random order, and there are more than are asked, so that a later round samples the population as
it was, whatever has been withdrawn or answered since.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from linkeddocred import files
from linkeddocred.decision import Choice, Kind, Question
from linkeddocred.errors import LdrError
from linkeddocred.model import Span
from linkeddocred.review import decisions, verdicts

FOLDER = "samples"
FORMAT = 1

Count = Annotated[int, Meta(ge=0)]


class Subject(StrEnum):
    ARTICLE = "article"
    ALIGNMENT = "alignment"
    AUDIT = "audit"


class Group(Struct, frozen=True, omit_defaults=True):
    """A bin of scores, above `low` and up to `high`, or an audit's rule and confidence."""

    size: Count
    low: float = 0.0
    high: float = 1.0
    rule: str = ""
    confidence: str = ""


class Draw(Struct, frozen=True, tag="draw", tag_field="line"):
    format: int
    seed: int
    groups: tuple[Group, ...]
    outside: int
    """What no threshold decides: title matches or exact links. In an audit, open entities."""


class Item(Struct, frozen=True, omit_defaults=True, tag="item", tag_field="line", gc=False):
    group: Count
    document: str
    title: str
    page: str
    spans: tuple[Span, ...] = ()
    type: str = ""

    @property
    def question(self) -> Question:
        return Question(
            Kind.CHECK, self.document, self.title, self.spans, type=self.type, page=self.page
        )


class Round(Struct, frozen=True, omit_defaults=True, tag="round", tag_field="line"):
    asked: tuple[Count, ...]
    """How many of each group's first items are to be judged, earlier rounds included."""
    target: float | None = None
    sequential: bool = False


Line = Draw | Item | Round


class Sample(Struct):
    """A file's last draw."""

    number: int
    """How many draws came before it."""
    draw: Draw
    items: list[list[Item]]
    round: Round

    @property
    def asked(self) -> list[list[Item]]:
        return [own[:count] for own, count in zip(self.items, self.round.asked, strict=True)]


def path_of(project: Path, subject: Subject) -> Path:
    return project / FOLDER / f"{subject}.jsonl"


def load(project: Path, subject: Subject) -> Sample | None:
    sample, decoder = None, msgspec.json.Decoder(Line)
    for number, text in enumerate(_text(path := path_of(project, subject)).split("\n"), 1):
        if text.startswith("<<<<<<<"):
            raise LdrError(
                f"{path}, line {number}: a git conflict, since two people drew this sample. Keep"
                " one side whole, as `git checkout --ours` does. The judgments of both stay in"
                " decisions/."
            )
        try:
            sample = _extended(sample, decoder.decode(text)) if text.strip() else sample
        except (msgspec.DecodeError, ValueError) as error:
            raise LdrError(
                f"{path}, line {number}: not part of a sample ({error}). Restore the file from"
                " version control or a backup."
            ) from None
        if sample and sample.draw.format != FORMAT:
            raise LdrError(f"{path}: format {sample.draw.format} is from a later ldr. Upgrade it.")
    return sample


def _extended(sample: Sample | None, line: Line) -> Sample:
    if isinstance(line, Draw):
        number = sample.number + 1 if sample else 0
        return Sample(number, line, [[] for _ in line.groups], Round((0,) * len(line.groups)))
    if sample and isinstance(line, Item) and line.group < len(sample.items):
        sample.items[line.group].append(line)
    elif sample and isinstance(line, Round) and _fits(line, sample):
        sample.round = line
    else:
        raise ValueError("it does not fit the lines before it")
    return sample


def _fits(line: Round, sample: Sample) -> bool:
    return len(line.asked) == len(sample.items) and all(
        asked <= len(own) <= group.size
        for asked, own, group in zip(line.asked, sample.items, sample.draw.groups, strict=True)
    )


def _text(path: Path) -> str:
    if not path.exists():
        return ""
    with files.reading(path) as stream:
        return stream.read().decode("utf-8-sig")


def add(project: Path, subject: Subject, lines: Sequence[Line]) -> None:
    """A killed process adds all the lines or none."""
    before = _text(path := path_of(project, subject))
    if before and not before.endswith("\n"):
        before += "\n"
    files.write(path, before.encode() + msgspec.json.Encoder().encode_lines(lines))


def judgments(project: Path) -> dict[str, Choice]:
    """Right, wrong or unsure, by the key of each check that needs no further answer."""
    checks = [each for each in decisions.load(project) if each.question.kind == Kind.CHECK]
    weighed = verdicts.weigh(checks, {}).by_key
    return {
        key: verdict.answer.choice if verdict.answer else Choice.UNSURE
        for key, verdict in weighed.items()
        if verdict.answer or verdict.open_reason == "unsure"
    }


def waiting(project: Path, subjects: Iterable[Subject] = Subject) -> list[Question]:
    """The checks that are still to be judged or adjudicated, each once."""
    drawn = filter(None, (load(project, subject) for subject in subjects))
    questions = (item.question for sample in drawn for own in sample.asked for item in own)
    by_key = {question.key: question for question in questions}
    done = judgments(project) if by_key else {}
    return [question for key, question in by_key.items() if key not in done]
