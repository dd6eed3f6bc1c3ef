"""From everyone's annotations to one corpus. Only what a person submitted enters it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linkeddocred.corpus import unreviewed
from linkeddocred.drafts import reading, sheet
from linkeddocred.drafts.reading import Correction
from linkeddocred.drafts.sheet import Sheet
from linkeddocred.errors import LdrError
from linkeddocred.layout import Layout
from linkeddocred.linking.decided import pseudonym
from linkeddocred.model import Document
from linkeddocred.review import exports
from linkeddocred.review.exports import Annotation, Annotators, Task

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Note(Struct, frozen=True):
    title: str
    annotator: str
    text: str


class Dispute(Struct, frozen=True):
    title: str
    annotators: list[str]


class Summary(Struct, frozen=True):
    documents: int
    unchanged: int
    """Those of them that were submitted as the model drafted them."""
    left_out: dict[str, int]
    """Documents by cause: `disputed`, `skipped`, `unsent` or `untouched`."""
    disputes: list[Dispute]
    notes: list[Note]
    foreign: int
    """Tasks that are not a draft's."""


class _Version(Struct):
    annotation: Annotation
    project: int | str | None
    correction: Correction
    is_changed: bool
    annotator: str = ""


class _Case(Struct):
    title: str
    place: tuple[str, int]
    versions: list[_Version] = []
    is_skipped: bool = False
    is_unsent: bool = False


class Gathering:
    def __init__(self) -> None:
        self._cases: dict[str, _Case] = {}
        self._totals: dict[str, int] = {}
        self._seen: dict[str, set[int]] = defaultdict(set)
        self._foreign = 0

    def add(self, place: str, tasks: Iterable[Any], names: Mapping[int, str]) -> None:
        """Take in one export. `names` are e-mail addresses by user id."""
        annotators, versions = Annotators(names), []
        with exports.blaming(place):
            for index, raw in enumerate(tasks):
                task = exports.checked(raw, index)
                annotators.see(task)
                if sheet.FIELD in task.data:
                    versions += self._add(task, place, index)
                else:
                    self._foreign += 1
        for version in versions:
            version.annotator = annotators.name(version.project, version.annotation)

    def _add(self, task: Task, place: str, index: int) -> list[_Version]:
        carried, draft, layout = _opened(task, place, index)
        self._totals[carried.draft] = carried.total
        self._seen[carried.draft].add(carried.position)
        where = carried.draft, carried.position
        case = self._cases.setdefault(sheet.key(draft), _Case(draft.title, where))
        case.place = min(case.place, where)
        case.is_unsent |= bool(task.drafts)
        versions = []
        for annotation in task.annotations or ():
            if annotation.was_cancelled:
                case.is_skipped = True
                continue
            correction = reading.read(draft, layout, annotation.result)
            annotation.result = None
            is_changed = reading.content(correction.document) != reading.content(draft)
            # "Create Annotations From Predictions" submits what nobody has opened.
            is_copied = annotation.parent_prediction is not None and not annotation.lead_time
            if is_changed or correction.notes or not is_copied:
                versions.append(_Version(annotation, task.project, correction, is_changed))
        case.versions += versions
        return versions

    def result(self, prefer: Sequence[str]) -> tuple[list[Document], Summary]:
        """Where annotators differ, the first of `prefer` among them decides, or else nobody."""
        self._check(prefer)
        documents, unchanged, disputes, notes = [], 0, [], []
        absent = sum(total - len(self._seen[draft]) for draft, total in self._totals.items())
        left_out = Counter(disputed=0, skipped=0, unsent=0, untouched=absent)
        for case in sorted(self._cases.values(), key=lambda each: each.place):
            standing, remarks = _standing(case)
            agreeing = _agreeing(standing, prefer)
            if agreeing:
                documents.append(_signed(agreeing))
                unchanged += not agreeing[0].is_changed
                remarks += _remarks(case, standing, agreeing)
            elif standing:
                disputes.append(Dispute(case.title, [each.annotator for each in standing]))
                left_out["disputed"] += 1
            else:
                cause = "unsent" if case.is_unsent else "skipped" if case.is_skipped else None
                left_out[cause or "untouched"] += 1
            notes += remarks
        summary = Summary(len(documents), unchanged, dict(left_out), disputes, notes, self._foreign)
        return documents, summary

    def _check(self, prefer: Sequence[str]) -> None:
        everyone = sorted({it.annotator for case in self._cases.values() for it in case.versions})
        for name in prefer:
            if not any(_is_named(each, name) for each in everyone):
                raise LdrError(
                    f'--prefer "{name}": submitted no document. Choose from:'
                    f" {', '.join(everyone) or 'nobody'}."
                )


def _opened(task: Task, place: str, index: int) -> tuple[Sheet, Document, Layout]:
    try:
        carried = msgspec.json.decode(task.data[sheet.FIELD], type=Sheet)
    except (TypeError, RecursionError, msgspec.DecodeError) as error:
        raise LdrError(
            f"{place}, task {index}: its `{sheet.FIELD}` is damaged ({error}). Restore it from the"
            " tasks that `ldr draft export` wrote."
        ) from None
    if carried.format > sheet.FORMAT:
        raise LdrError(f"{place}, task {index}: it is from a later ldr. Upgrade it.")
    draft, text = carried.parsed(place, index), task.data.get("text")
    if not (isinstance(text, str) and sheet.fits(draft, text, carried.starts)):
        raise LdrError(
            f"{place}, task {index}: its `text` was changed, so its offsets mean nothing. Restore"
            " it from the tasks that `ldr draft export` wrote."
        )
    return carried, draft, Layout(draft, text, carried.starts)


def _standing(case: _Case) -> tuple[list[_Version], list[Note]]:
    """Each annotator's latest version. An edit replaces what it edits without a word."""
    in_order = sorted(case.versions, key=lambda each: each.annotation.time or _LONG_AGO)
    distinct = {each.annotation.unique_id or id(each): each for each in in_order}
    latest = {each.annotator: each for each in in_order if each in distinct.values()}
    notes = [
        Note(case.title, each.annotator, "submitted twice, and the later version counts")
        for each in distinct.values()
        if _content(each) != _content(latest[each.annotator])
    ]
    return [latest[name] for name in sorted(latest)], notes


def _agreeing(standing: Sequence[_Version], prefer: Sequence[str]) -> list[_Version]:
    """The versions that enter the corpus, which all say the same."""
    named = (each for name in prefer for each in standing if _is_named(each.annotator, name))
    if chosen := next(named, None):
        return [each for each in standing if _content(each) == _content(chosen)]
    return list(standing) if len(set(map(_content, standing))) == 1 else []


def _remarks(case: _Case, standing: Sequence[_Version], agreeing: Sequence[_Version]) -> list[Note]:
    taken = [each.annotator for each in agreeing]
    notes = [
        Note(case.title, each.annotator, text)
        for each in standing
        for text in (
            each.correction.notes
            if each.annotator in taken
            else [f"this version differs, and that of {taken[0]} is preferred"]
        )
    ]
    if case.is_unsent:
        notes.append(Note(case.title, "", "changes that were never submitted are not in it"))
    return notes


def _signed(agreeing: Sequence[_Version]) -> Document:
    document = agreeing[0].correction.document
    correction: dict[str, Any] = {
        "annotators": sorted(pseudonym(each.annotator) for each in agreeing),
        "changed": agreeing[0].is_changed,
    }
    if notes := [note for each in agreeing for note in each.correction.notes]:
        correction["notes"] = list(dict.fromkeys(notes))
    extra = {key: value for key, value in document.extra.items() if key != unreviewed.MARK}
    return replace(document, extra=extra | {"labelled_by": "annotator", "correction": correction})


def _content(version: _Version) -> frozenset[object]:
    return reading.content(version.correction.document)


def _is_named(annotator: str, name: str) -> bool:
    return name.strip().lower() in (annotator.lower(), pseudonym(annotator))
