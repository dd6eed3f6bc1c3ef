"""Label Studio's tasks, in an export file or from its API, and the decisions that they hold."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from types import MappingProxyType
from typing import Any

import msgspec
from msgspec import Struct

from linkeddocred import corpus, files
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


class Annotation(Struct, gc=False):
    result: Any = None
    completed_by: int | str | _User | None = None
    created_username: str | None = None
    unique_id: str | None = None
    was_cancelled: bool | None = None
    created_at: datetime | None = None
    updated_at: datetime | None = None
    lead_time: float | None = None
    parent_prediction: int | None = None

    @property
    def time(self) -> datetime | None:
        stated = self.updated_at or self.created_at
        return stated and _utc(stated)


class Task(Struct, gc=False):
    data: dict[str, Any]
    annotations: list[Annotation] | None = None
    drafts: list[Any] | None = None
    project: int | str | None = None


class _Answered(Struct, gc=False):
    """A decision, but for its annotator's name, which can depend on the project's other tasks."""

    project: int | str | None
    annotation: Annotation
    question: Question
    answer: Answer
    content: str


class Annotators:
    """Who made each annotation, which can be told only once all of them have been seen."""

    def __init__(self, names: Mapping[int, str] = _NO_NAMES) -> None:
        self._names = names
        self._earliest: dict[int | str | None, tuple[datetime, str]] = {}

    def see(self, task: Task) -> None:
        for annotation in task.annotations or ():
            if created := annotation.created_at or annotation.updated_at:
                mark = _utc(created), annotation.unique_id or ""
                self._earliest[task.project] = min(mark, self._earliest.get(task.project, mark))

    def name(self, project: int | str | None, annotation: Annotation) -> str:
        # Every server has a user 1 and a project 1, but no two have the same first annotation.
        mark = self._earliest.get(project)
        return _name(annotation, self._names, f" @{content_key(mark)[:6]}" if mark else "")


def read(path: Path, names: Mapping[int, str] = _NO_NAMES, annotator: str | None = None) -> Harvest:
    """The decisions in a JSON export. Any other file is refused whole."""
    with blaming(path):
        return decisions(tasks_in(path), names, annotator)


@contextmanager
def blaming(place: Path | str) -> Iterator[None]:
    """Names the file or server in what `tasks_in` and `checked` refuse."""
    try:
        yield
    except _Refused as error:
        raise LdrError(f"{place}: {error}") from None


def refuse_overwriting(path: Path) -> None:
    """A slip in a command must not overwrite what annotators did."""
    if path.is_file():
        with files.reading(path) as stream:
            if re.search(rb'"annotations"\s*:', stream.read()):
                raise LdrError(f"{path}: holds answers, which would be lost. Choose another name.")


def write_tasks(path: Path, tasks: Iterable[bytes], config: str) -> Path:
    """Write the tasks and, beside them, the labeling config, whose path is returned."""
    refuse_overwriting(path)
    with corpus.writing(path) as append:
        for task in tasks:
            append(task)
    files.write(beside := path.with_name(f"{path.stem}.config.xml"), config.encode())
    return beside


def tasks_in(path: Path) -> Iterator[Any]:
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
    annotators = Annotators(names)
    for number, raw in enumerate(tasks):
        task = checked(raw, number)
        drafts += len(task.drafts or ())
        annotators.see(task)
        for annotation in task.annotations or ():
            if annotation.was_cancelled:
                skips += 1
            else:
                answered.append(_answered(task, annotation))
    if annotator:
        users = {_name(each.annotation, names, "") for each in answered}
        if len(users) > 1:
            raise _Refused(
                f'the answers are from {", ".join(sorted(users))}, so "{annotator}" cannot name'
                " them all. Leave the name out."
            )
    made = (
        _decision(each, annotator or annotators.name(each.project, each.annotation))
        for each in answered
    )
    return Harvest(list({each.id: each for each in made}.values()), skips, drafts)


def checked(raw: object, number: int) -> Task:
    try:
        return msgspec.convert(raw, Task, strict=False)
    except msgspec.ValidationError as error:
        if isinstance(raw, dict) and "data" not in raw and raw.keys() & {"annotator", record.FIELD}:
            raise _Refused(f"a JSON-MIN export, which is incomplete. {_EXPORT_AGAIN}") from None
        raise _Refused(f"item {number} is not a task ({error}). {_EXPORT_AGAIN}") from None


def _answered(task: Task, annotation: Annotation) -> _Answered:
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


def _name(annotation: Annotation, names: Mapping[int, str], tag: str) -> str:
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
    time = annotation.time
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
