"""Find a dataset's faults. Nothing stops at the first."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from linkeddocred import corpus, files, progress, titles, workspace
from linkeddocred.checks import datasets
from linkeddocred.corpus.faults import BadSpan, Fault
from linkeddocred.corpus.foreign import UNTYPED
from linkeddocred.errors import LdrError
from linkeddocred.model import IGNORED, Document, Span

Location = str | os.PathLike[str]


class Kind(StrEnum):
    UNREADABLE = "unreadable"
    BAD_SPAN = "bad-span"
    DANGLING_RELATION = "dangling-relation"
    STALE_NAME = "stale-name"
    DUPLICATE_SPAN = "duplicate-span"
    TWIN_ENTITIES = "twin-entities"
    MIXED_TYPES = "mixed-types"
    SELF_RELATION = "self-relation"
    DUPLICATE_RELATION = "duplicate-relation"
    CLASHING_TYPES = "clashing-types"
    TWO_IDS = "two-ids"
    TWO_RESOURCES = "two-resources"
    TWO_SPLITS = "two-splits"


FATAL = (Kind.UNREADABLE, Kind.BAD_SPAN, Kind.DANGLING_RELATION)
"""The faults for which other commands refuse a file."""


class Place(Struct, frozen=True, gc=False):
    file: str
    document: int | None = None
    title: str = ""

    def __str__(self) -> str:
        if self.document is None:
            return self.file
        title = f' ("{self.title[:100]}")' if self.title else ""
        return f"{self.file}, document {self.document}{title}"


class Finding(Struct, frozen=True, gc=False):
    kind: Kind
    place: Place
    detail: str


class Checked(Struct, frozen=True):
    files: dict[str, int]
    """How many documents each has."""
    faults: tuple[Finding, ...]

    def __repr__(self) -> str:
        found = {kind: count for kind, count in self.counts.items() if count}
        return f"<Checked: {'usable' if self.usable else 'unusable'}, faults {found}>"

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(fault.kind for fault in self.faults)
        return {kind.value: found[kind] for kind in Kind}

    @property
    def usable(self) -> bool:
        return not any(fault.kind in FATAL for fault in self.faults)

    def as_dict(self) -> dict[str, Any]:
        faults = [
            {"kind": each.kind.value, **msgspec.to_builtins(each.place), "detail": each.detail}
            for each in self.faults
        ]
        return {"usable": self.usable, "files": self.files, "counts": self.counts, "faults": faults}


def check(paths: Location | Iterable[Location] = ".") -> Checked:
    """Each file is one split. A project stands for its built splits, or else for its corpus."""
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    distinct = {file.resolve(): file for path in given for file in _files(Path(path))}
    for path in distinct.values():
        with files.reading(path):
            pass  # A wrong path is the caller's mistake, not a fault of the data.
    across = _Across()
    sizes = dict.fromkeys(map(str, distinct.values()), 0)
    found: list[Finding] = []
    for file in sizes:
        try:
            for record in corpus.records(Path(file)):
                sizes[file] += 1
                found += _in_record(record, across)
        except LdrError as error:
            detail = str(error).removeprefix(file).lstrip(",: ")
            found.append(Finding(Kind.UNREADABLE, Place(file), detail))
    order = list(Kind)
    faults = sorted((*found, *across.clashes()), key=lambda fault: order.index(fault.kind))
    return Checked(sizes, tuple(faults))


def _files(path: Path) -> list[Path]:
    if splits := datasets.built(path):
        return list(splits.values())
    project = workspace.load(path)
    return [project.fetched(each, progress.silent) for each in project.splits.values()]


def _in_record(record: corpus.Record, across: "_Across") -> Iterator[Finding]:
    refused: list[Fault] = []
    document = None
    try:
        document = corpus.parse(record, refused.append)
    except LdrError as error:
        where = Place(record.file, record.index)
        yield Finding(Kind.UNREADABLE, where, str(error).removeprefix(str(where)).lstrip(",: "))
    place = Place(record.file, record.index, document.title if document else "")
    for fault in refused:
        kind = Kind.BAD_SPAN if isinstance(fault, BadSpan) else Kind.DANGLING_RELATION
        yield Finding(kind, place, f"{', '.join(fault.places)}: {fault.problem}")
    if document:
        for kind, detail in (*_in_entities(document), *_in_relations(document)):
            yield Finding(kind, place, detail)
        yield from across.add(document, place)


def _in_entities(document: Document) -> Iterator[tuple[Kind, str]]:
    firsts: dict[tuple[Span, ...], int] = {}
    for number, entity in enumerate(document.entities):
        if not entity.mentions:
            continue
        for mention in entity.mentions:
            surface = document.surface(mention.span)
            if "".join(mention.name.split()) != "".join(surface.split()):
                detail = f"named {mention.name!r}, but the tokens are {surface!r}"
                yield Kind.STALE_NAME, f"entity {number}: {detail}"
        for span, count in Counter(mention.span for mention in entity.mentions).items():
            for _ in range(count - 1):
                detail = f"{document.surface(span)!r} at {list(span)} is listed {count} times"
                yield Kind.DUPLICATE_SPAN, f"entity {number}: {detail}"
        name = document.main_name(entity)
        if (first := firsts.setdefault(entity.spans, number)) != number:
            yield Kind.TWIN_ENTITIES, f"entities {first} and {number} are both {name!r}"
        if len(types := {mention.type for mention in entity.mentions}) > 1:
            yield Kind.MIXED_TYPES, f"entity {number}: {name!r} is {' and '.join(sorted(types))}"


def _in_relations(document: Document) -> Iterator[tuple[Kind, str]]:
    triples = Counter((each.label, each.head, each.tail) for each in document.relations or ())
    for (label, head, tail), count in triples.items():
        if head == tail:
            yield Kind.SELF_RELATION, f"{label} from entity {head} to itself"
        for _ in range(count - 1):
            detail = f"{label} from entity {head} to entity {tail} is listed {count} times"
            yield Kind.DUPLICATE_RELATION, detail


class _Across:
    """What shows only between documents. It keeps the first place of each value."""

    def __init__(self) -> None:
        self._documents: dict[tuple[str, str], Place] = {}
        self._values: dict[tuple[Kind, str], dict[str, Place]] = defaultdict(dict)

    def add(self, document: Document, place: Place) -> Iterator[Finding]:
        for entity in document.entities:
            link = entity.linking
            if (
                not (entity.mentions and link)
                or (name := link.wikipedia_resource or IGNORED) == IGNORED
            ):
                continue
            resource = titles.resource(titles.clean(name))
            if entity.type != UNTYPED:
                self._values[Kind.CLASHING_TYPES, resource].setdefault(entity.type, place)
            if link.wikidata_resource and link.wikidata_resource[0] != "#":
                self._values[Kind.TWO_IDS, resource].setdefault(link.wikidata_resource, place)
                self._values[Kind.TWO_RESOURCES, link.wikidata_resource].setdefault(resource, place)
        keys = {"title": titles.clean(document.title), "tokens": document.key}
        shared: dict[Place, list[str]] = {}
        for what, key in keys.items():
            first = self._documents.setdefault((what, key), place) if key else place
            if first.file != place.file:
                shared.setdefault(first, []).append(what)
        if shared:
            details = (f"the {' and '.join(what)} of {first}" for first, what in shared.items())
            yield Finding(Kind.TWO_SPLITS, place, f"it has {', and '.join(details)}")

    def clashes(self) -> Iterator[Finding]:
        for (kind, subject), values in self._values.items():
            if len(values) > 1:
                (own, place), *others = values.items()
                elsewhere = "; ".join(f"{value} in {where}" for value, where in others)
                yield Finding(kind, place, f"{subject} is {own} here, but {elsewhere}")
