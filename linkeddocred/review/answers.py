"""From a submitted form to an answer."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from linkeddocred.decision import Answer, Choice, Correction, Kind
from linkeddocred.model import Span
from linkeddocred.review import controls, references
from linkeddocred.review.record import Record

T = TypeVar("T")

_CHOICES = {value: choice for choice, value in controls.VALUES.items()}


class _Senseless(ValueError):
    """The form is no answer. The message says why."""


class _Value(Struct, gc=False):
    choices: tuple[str, ...] = ()
    text: str | tuple[str, ...] | None = None
    start: int = 0
    end: int = 0
    labels: tuple[str, ...] = ()


class _Field(Struct, gc=False):
    from_name: str = ""
    id: str | int | None = None
    value: _Value = msgspec.field(default_factory=_Value)


def unusable(result: object, fault: str) -> Answer:
    raw = msgspec.json.encode(result, order="sorted").decode()
    return Answer(Choice.UNUSABLE, raw=raw, fault=fault)


def read(record: Record, text: str, result: Any) -> Answer:
    """What the `result` of an annotation says. One that makes no sense is kept whole."""
    try:
        fields = defaultdict(list)
        for each in msgspec.convert(result or (), list[_Field], strict=False):
            fields[each.from_name].append(each)
        return _answer(record, text, fields)
    except msgspec.ValidationError as error:
        return unusable(result, f"the form is damaged ({error})")
    except (_Senseless, references.Unreadable) as error:
        return unusable(result, str(error))


def _answer(record: Record, text: str, fields: dict[str, list[_Field]]) -> Answer:
    question = record.question
    value = _one([it for each in fields[controls.DECISION] for it in each.value.choices], "answer")
    correction = None
    if question.kind == Kind.ENTITY:
        correction = _correction(record, text, fields[controls.MENTIONS])
    choice = _CHOICES.get(value)
    if choice is None or choice not in controls.OFFERED[question.kind]:
        title = _picked(value, controls.CANDIDATE, question.candidates)
        return Answer(Choice.PAGE, title, correction=correction)
    if choice == Choice.PAGE:
        boxes = (each.value.text or () for each in fields[controls.PAGE])
        lines = [it for box in boxes for it in ([box] if isinstance(box, str) else box)]
        typed = _one([line for line in lines if line.strip()], "page")
        page = references.parse(typed, record.site)
        return Answer(choice, page, correction=correction, raw=typed)
    if choice == Choice.SAME:
        values = [it for each in fields[controls.SAME] for it in each.value.choices]
        spans, page = _picked(_one(values, "other entity"), controls.NEIGHBOUR, record.neighbours)
        return Answer(choice, page, spans, correction)
    return Answer(choice, correction=correction)


def _one(values: Sequence[str], what: str) -> str:
    if len(set(values)) != 1:
        raise _Senseless(f"{'more than one' if values else 'no'} {what} was given")
    return values[0]


def _picked(value: str, prefix: str, shown: Sequence[T]) -> T:
    for number, each in enumerate(shown, 1):
        if value == f"{prefix}{number}":
            return each
    raise _Senseless(f'"{value}" was not on offer')


def _correction(record: Record, text: str, highlights: Sequence[_Field]) -> Correction | None:
    # Label Studio can be set to hide predictions, so no highlight at all says nothing.
    if not highlights:
        return None
    question = record.question
    shown = {mark: span for mark, span in zip(record.marks, question.spans, strict=True) if mark}
    kept: set[Span] = set()
    split_off: set[Span] = set()
    types: set[str] = set()
    drawn = []
    for each in highlights:
        value = each.value
        span = shown.get((value.start, value.end))
        if span is None:
            span = _snapped(record, text, value)
            if not str(each.id).startswith(controls.MARK):
                drawn.append(span)
        if controls.OTHER_ENTITY in value.labels:
            split_off.add(span)
        else:
            kept.add(span)
            types.update(map(controls.entity_type, value.labels))
    # Whoever draws over a mention moves its boundaries, and need not delete it first.
    kept -= {old for old in question.spans if old not in drawn and _overlaps(old, drawn)}
    kept -= split_off
    types.discard(question.type)
    if len(types) > 1:
        raise _Senseless(f"the mentions were given several types: {', '.join(sorted(types))}")
    if not kept:
        raise _Senseless(f'every mention was marked "{controls.OTHER_ENTITY}"')
    if not types and not split_off and kept == set(shown.values()):
        return None
    # Nobody saw the mentions outside an excerpt, so they stay.
    unseen = {span for mark, span in zip(record.marks, question.spans, strict=True) if not mark}
    kept |= {span for span in unseen - split_off if not _overlaps(span, drawn)}
    kind = types.pop() if types else question.type
    return Correction(kind, tuple(sorted(kept)), tuple(sorted(split_off)))


def _snapped(record: Record, text: str, value: _Value) -> Span:
    span = record.span(text, value.start, value.end)
    if span is None:
        words = text[value.start : value.end]
        raise _Senseless(f'the highlight "{words}" is not words of one sentence')
    return span


def _overlaps(span: Span, others: Sequence[Span]) -> bool:
    sentence, start, end = span
    return any(at == sentence and low < end and start < high for at, low, high in others)
