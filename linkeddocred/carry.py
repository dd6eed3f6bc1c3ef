"""Bring a project's decisions, or a published dataset's links, to this edition of the documents."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linkeddocred import build, corpus, downloads, files
from linkeddocred.decision import Decision, Kind
from linkeddocred.editions.left import Left
from linkeddocred.editions.pairing import Edition, Pair
from linkeddocred.editions.restate import Restating
from linkeddocred.editions.seeds import seeds
from linkeddocred.errors import LdrError
from linkeddocred.manifest import Counts
from linkeddocred.model import Document
from linkeddocred.progress import Progress
from linkeddocred.review import decisions, verdicts
from linkeddocred.workspace import Workspace, load

REPORT = "not-carried.jsonl"


class Carried(Struct, frozen=True):
    documents: int
    """Of this project's documents, those that the source has too."""
    new: int
    known: int
    """Decisions that were already stored."""
    restated: int
    """Of the new and the known, those that had to follow other tokens or clusters."""
    not_carried: list[Left]
    report: Path
    total: Counts
    """Of the build that took them in."""

    def __repr__(self) -> str:
        return f"<Carried: {self.new:,} new decisions, {len(self.not_carried):,} not carried>"

    @property
    def reasons(self) -> dict[str, int]:
        return dict(Counter(each.reason for each in self.not_carried).most_common())

    def as_dict(self) -> dict[str, Any]:
        """What `ldr carry --json` prints."""
        return {**msgspec.to_builtins(self, enc_hook=str), "reasons": self.reasons}


def carry(workspace: Workspace, source: Path, progress: Progress) -> Carried:
    """Store what can be carried for certain, build, and list the rest."""
    published = downloads.named(str(source)) if str(source) == "linked-docred" else ()
    if source.is_dir() and not published:
        shared, found = _from_project(workspace, load(source), progress)
    else:
        paths = [downloads.ensure(each, progress) for each in published] or [source]
        shared, found = _from_dataset(workspace, paths, progress)
    if not shared:
        raise LdrError(
            f"{source}: none of its documents is in {workspace.folder}'s corpus, so there is"
            " nothing to carry. Name another edition of the same documents."
        )
    made = {each.id: each for each in found if isinstance(each, Decision)}
    with workspace.locked():
        new = decisions.add(workspace.folder, made.values())
    try:
        built = build.build(workspace, progress)
    except LdrError as error:
        raise LdrError(f"the decisions are stored, but the build failed: {error}") from error
    left = [each for each in found if isinstance(each, Left)]
    left += [
        Left("unusable", each.title, each.name, each.id, each.why)
        for each in built.unused_decisions
        if each.id in made
    ]
    files.write(report := workspace.out / REPORT, msgspec.json.Encoder().encode_lines(left))
    restated = sum(bool(each.first_id) for each in made.values())
    return Carried(shared, len(new), len(made) - len(new), restated, left, report, built.total)


def _read(paths: Sequence[Path], step: str, progress: Progress) -> Iterator[tuple[str, Document]]:
    size = sum(path.stat().st_size for path in paths if path.is_file())
    with progress(step, size) as advance:
        for path in paths:
            for record in corpus.records(path, advance):
                yield path.name, corpus.parse(record)


def _corpus(workspace: Workspace, progress: Progress) -> list[Path]:
    return [workspace.fetched(path, progress) for path in workspace.splits.values()]


def _paired(workspace: Workspace, old: Edition, progress: Progress) -> Iterator[list[Pair]]:
    documents = _read(_corpus(workspace, progress), "Carrying", progress)
    return filter(None, (old.pairs(document) for _, document in documents))


def _from_dataset(
    workspace: Workspace, paths: Sequence[Path], progress: Progress
) -> tuple[int, list[Decision | Left]]:
    old = Edition(_read(paths, "Reading the source", progress))
    documents = {key: copies[0][1] for key, copies in old.by_key.items()}
    if not any(entity.linking for each in documents.values() for entity in each.entities):
        raise LdrError(
            f"{paths[0]}: no entity has `entity_linking`. Give a Linked-DocRED file, or the"
            " folder of a project."
        )
    now = datetime.datetime.now(datetime.UTC)
    shared = 0
    found: list[Decision | Left] = []
    for pairs in _paired(workspace, old, progress):
        shared += 1
        documents.pop(pairs[0].old_key, None)
        found += seeds(pairs, workspace.settings.literal_types, now)
    return shared, found + [Left("no-document", each.title) for each in documents.values()]


def _from_project(
    workspace: Workspace, source: Workspace, progress: Progress
) -> tuple[int, list[Decision | Left]]:
    name = source.folder.resolve().name
    made = [
        replace(each, carried_from=each.carried_from or name)
        for each in decisions.load(source.folder)
    ]
    old = Edition(_read(_corpus(source, progress), "Reading the source", progress))
    # The source's wiki may be gone, and it is this one that the answers must hold in.
    with build.running(workspace, progress) as run:
        resources = verdicts.look_up(made, run.job.wiki)
    weighed = verdicts.weigh(made, resources)
    carried = [each for each in made if each.question.kind == Kind.NAME]
    reasons = {each.id: "foreign" for each in made if each.question.kind == Kind.FOREIGN}
    reached = {each.id for each in carried}
    by_document = defaultdict(list)
    for each in made:
        if each.question.kind in (Kind.ARTICLE, Kind.ENTITY, Kind.CHECK):
            by_document[each.question.document].append(each)
    shared, paired = 0, set()
    for pairs in _paired(workspace, old, progress):
        shared += 1
        paired.add(key := pairs[0].old_key)
        for pair in pairs if key in by_document else ():
            restating = Restating(pair, by_document[key], weighed, resources)
            carried += restating.decisions()
            reasons |= restating.reasons
            reached |= restating.fulfilled
    reached.update(id for each in carried for id in (each.id, each.first_id))
    standing = {each.id for verdict in weighed.by_key.values() for each in verdict.decisions}
    left = []
    for each in made:
        question = each.question
        # An answer that was replaced or settled is no loss.
        if each.id not in reached and (each.id in standing or each.id in reasons):
            why = "other-mentions" if question.document in paired else "no-document"
            left.append(Left(reasons.get(each.id, why), question.title, question.name, each.id))
    return shared, [*carried, *left]
