"""From Label Studio's tasks, in an export file or from its API, to decisions."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from types import MappingProxyType
from typing import Any

import msgspec
from msgspec import Struct

from linkeddocred import files
from linkeddocred.corpus import cutting
from linkeddocred.decision import FORMAT, Answer, Decision, Kind, Question
from linkeddocred.errors import LdrError
from linkeddocred.model import content_key
from linkeddocred.review import answers, controls, record

_NO_NAMES: Mapping[int, str] = MappingProxyType({})
_EXPORT_AGAIN = "In Label Studio, choose Export and then the format JSON."
_SIGNATURE = re.compile(r"(\S+@\S+), \d+$")
_EXCERPT = 200
_RECORD = msgspec.json.Decoder(record.Record)


class _Refused(LdrError):
    """What is wrong with tasks, before their file is named."""


class Harvest(Struct, frozen=True):
    decisions: list[Decision]
    skips: int = 0
    drafts: int = 0


class _User(Struct, gc=False):
    id: int | None = None
    email: str | None = None


class _Annotation(Struct, gc=False):
    result: Any = None
    completed_by: int | str | _User | None = None
    created_username: str | None = None
    unique_id: str | None = None
    was_cancelled: bool | None = None
    created_at: datetime | None = None
    updated_at: datetime | None = None
    lead_time: float | None = None


class _Task(Struct, gc=False):
    data: dict[str, Any]
    annotations: list[_Annotation] | None = None
    drafts: list[Any] | None = None
    project: int | str | None = None


class _Answered(Struct, gc=False):
    """A decision, but for its annotator's name, which can depend on the project's other tasks."""

    project: int | str | None
    annotation: _Annotation
    question: Question
    answer: Answer
    content: str


def read(path: Path, names: Mapping[int, str] = _NO_NAMES, annotator: str | None = None) -> Harvest:
    """The decisions in a JSON export. Any other file is refused whole."""
    try:
        return decisions(_tasks(path), names, annotator)
    except _Refused as error:
        raise LdrError(f"{path}: {error}") from None


def _tasks(path: Path) -> Iterator[Any]:
    """One at a time, since all of a large export would take gigabytes."""
    is_empty, has_answers = True, False
    with files.reading(path) as stream:
        for each in cutting.objects(str(path), stream, "task", _EXPORT_AGAIN):
            try:
                task = msgspec.json.decode(each.data)
            except (msgspec.DecodeError, RecursionError) as error:
                raise _Refused(f"task {each.index} is damaged ({error}). {_EXPORT_AGAIN}") from None
            is_empty, has_answers = False, has_answers or "annotations" in task
            yield task
    if not (is_empty or has_answers):
        raise _Refused(f"tasks for Label Studio, with no answers. {_EXPORT_AGAIN}")


def decisions(
    tasks: Iterable[dict[str, Any]],
    names: Mapping[int, str] = _NO_NAMES,
    annotator: str | None = None,
) -> Harvest:
    """Each answer once. `names` are e-mail addresses by user id; `annotator` is the only user."""
    answered, skips, drafts = [], 0, 0
    earliest: dict[int | str | None, tuple[datetime, str]] = {}
    for number, raw in enumerate(tasks):
        task = _checked(raw, number)
        drafts += len(task.drafts or ())
        for annotation in task.annotations or ():
            if created := annotation.created_at or annotation.updated_at:
                mark = _utc(created), annotation.unique_id or ""
                earliest[task.project] = min(mark, earliest.get(task.project, mark))
            if annotation.was_cancelled:
                skips += 1
            else:
                answered.append(_answered(task, annotation))
    # Every server has a user 1 and a project 1, but no two have the same first annotation.
    tags = {project: f" @{content_key(mark)[:6]}" for project, mark in earliest.items()}
    if annotator:
        users = {_name(each.annotation, names, "") for each in answered}
        if len(users) > 1:
            raise _Refused(
                f'the answers are from {", ".join(sorted(users))}, so "{annotator}" cannot name'
                " them all. Leave the name out."
            )
    made = (
        _decision(each, annotator or _name(each.annotation, names, tags.get(each.project, "")))
        for each in answered
    )
    return Harvest(list({each.id: each for each in made}.values()), skips, drafts)


def _checked(raw: object, number: int) -> _Task:
    try:
        return msgspec.convert(raw, _Task, strict=False)
    except msgspec.ValidationError as error:
        if isinstance(raw, dict) and "data" not in raw and raw.keys() & {"annotator", record.FIELD}:
            raise _Refused(f"a JSON-MIN export, which is incomplete. {_EXPORT_AGAIN}") from None
        raise _Refused(f"item {number} is not a task ({error}). {_EXPORT_AGAIN}") from None


def _answered(task: _Task, annotation: _Annotation) -> _Answered:
    data, result = task.data, annotation.result
    if carried := _carried(data):
        question = carried.question
        answer = answers.read(carried, str(data.get("text") or ""), result)
        asked = content_key(question.key, data.get("key"), question.candidates)
    else:
        asked = _canonical(data)
        question = Question(Kind.FOREIGN, context=asked[:_EXCERPT])
        answer = answers.unusable(result, "the task is not one of this project's")
    content = content_key(asked, _filled_in(result))
    annotation.result = None
    return _Answered(task.project, annotation, question, answer, content)


def _carried(data: dict[str, Any]) -> record.Record | None:
    try:
        carried = _RECORD.decode(data[record.FIELD])
    except (KeyError, TypeError, RecursionError, msgspec.DecodeError):
        return None
    is_whole = len(carried.marks) == len(carried.question.spans)
    is_whole &= len(carried.parts) in (0, len(carried.steps))
    return carried if is_whole and carried.question.kind in controls.OFFERED else None


def _filled_in(result: Any) -> list[str]:
    """A result without its order and the ids of its parts."""
    parts = result if isinstance(result, list) else [result]
    return sorted(
        _canonical((each.get("from_name"), each.get("value")) if isinstance(each, dict) else each)
        for each in parts
    )


def _canonical(value: object) -> str:
    return msgspec.json.encode(value, order="sorted").decode()


def _name(annotation: _Annotation, names: Mapping[int, str], tag: str) -> str:
    user = annotation.completed_by
    if isinstance(user, _User):
        user = user.email or user.id
    if user is None or user == "":
        return f"unknown user{tag}"
    if isinstance(user, str) and not user.isdecimal():
        return user
    signed = _SIGNATURE.search(annotation.created_username or "")
    return names.get(int(user)) or (signed[1] if signed else f"user {user}{tag}")


def _utc(time: datetime) -> datetime:
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def _decision(answered: _Answered, annotator: str) -> Decision:
    annotation = answered.annotation
    origin = annotation.unique_id or ""
    stated = annotation.updated_at or annotation.created_at
    time = stated and _utc(stated)
    return Decision(
        format=FORMAT,
        # With no origin, only the name tells two people's equal answers apart.
        id=content_key(origin or annotator, time, answered.content),
        origin=origin,
        annotator=annotator,
        time=time or datetime.now(UTC),
        seconds=annotation.lead_time,
        question=answered.question,
        answer=answered.answer,
    )
