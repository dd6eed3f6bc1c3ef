"""The build, as a straight line. This is the only place that spreads work over processes."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from linkeddocred import cache, corpus, files, manifest, pipeline, workers
from linkeddocred.decision import Decision
from linkeddocred.linking.merge import merge
from linkeddocred.manifest import Manifest, Tally
from linkeddocred.model import Source
from linkeddocred.page import Resource
from linkeddocred.parallel import batched, map_sharing
from linkeddocred.pipeline import Job, Linked
from linkeddocred.progress import Progress, silent
from linkeddocred.review import decisions, verdicts
from linkeddocred.search import Search
from linkeddocred.search.embedded import open_index
from linkeddocred.wiki import local
from linkeddocred.wiki.wiki import Wiki
from linkeddocred.workspace import Workspace

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH = 100
_WORTH_PROCESSES_BYTES = 400_000


@dataclass(frozen=True)
class Run:
    """A project with its sources open and its decisions weighed."""

    workspace: Workspace
    job: Job
    decisions: list[Decision]
    resources: dict[str, Resource]
    """Where the pages that decisions name lead."""
    executor: Executor
    progress: Progress

    def map(self, function: Callable[[Item], Result], batches: Iterable[Item]) -> Iterator[Result]:
        return map_sharing(self.executor, function, batches, self.workspace.cache)

    def over(
        self, step: str, finish: Callable[[Job, Sequence[Linked]], Result]
    ) -> Iterator[tuple[str, Result]]:
        """Link every document, and give what `finish` makes of each batch, in order."""
        search = self.job.search()
        folder = (
            self.workspace.cache
            / "findings"
            / cache.key(
                cache.code_fingerprint(pipeline.__name__),
                self.job.wiki.fingerprint,
                search.fingerprint,
                self.job.settings.thresholds.article,
            )
        )
        splits = self.workspace.splits
        with self.progress(step, sum(path.stat().st_size for path in splits.values())) as advance:
            batches = (
                (split, records)
                for split, path in splits.items()
                for records in batched(corpus.records(path, advance), BATCH)
            )
            for split, result, to_keep in self.map(
                partial(_work, self.job, folder, finish), batches
            ):
                if to_keep:
                    files.write(*to_keep)
                yield split, result


def _work(
    job: Job,
    folder: Path,
    finish: Callable[[Job, Sequence[Linked]], Result],
    batch: tuple[str, list[corpus.Record]],
) -> tuple[str, Result, tuple[Path, bytes] | None]:
    split, records = batch
    path = folder / hashlib.sha256(b"\n".join(record.data for record in records)).hexdigest()[:32]
    kept = pipeline.read_kept(path)
    before = len(kept)
    result = finish(job, pipeline.link(job, records, kept))
    return split, result, (path, pipeline.pack_kept(kept)) if len(kept) > before else None


@contextmanager
def running(
    workspace: Workspace, progress: Progress, processes: int | None = None
) -> Iterator[Run]:
    paths = [workspace.path(name) for name in workspace.inputs]
    for path in paths:
        if not path.exists():
            raise files.unreadable(path, FileNotFoundError())
    if processes is None:
        large = any(path.is_dir() or path.stat().st_size > _WORTH_PROCESSES_BYTES for path in paths)
        processes = workers.cores() if large else 1
    with workers.pool(processes) as executor:
        made = decisions.load(workspace.folder)
        wiki = _open_wiki(workspace, executor, progress)
        resources = verdicts.look_up(made, wiki)
        weighed = verdicts.weigh(made, resources)
        search = _LazyIndex(wiki, workspace.cache, progress)
        job = Job(workspace.settings, wiki, search, weighed)
        yield Run(workspace, job, made, resources, executor, progress)


def _open_wiki(workspace: Workspace, executor: Executor, progress: Progress) -> Wiki:
    settings, folder = workspace.settings, workspace.cache
    sources = [
        local.open_pages(
            workspace.path(name), folder, as_of=settings.as_of, executor=executor, progress=progress
        )
        for name in settings.wiki
    ]
    if settings.abstracts:
        path = workspace.path(settings.abstracts)
        sources.append(local.open_abstracts(path, folder, executor=executor, progress=progress))
    ids = None
    if settings.ids:
        ids = local.open_ids(workspace.path(settings.ids), folder, progress=progress)
    return Wiki(tuple(sources), ids, settings.complete)


@dataclass
class _LazyIndex:
    """The index is made on first use, since one document found by its title needs none."""

    wiki: Wiki
    cache: Path
    progress: Progress = silent

    def __call__(self) -> Search:
        return open_index(self.wiki.sources, self.cache, progress=self.progress)

    def __reduce__(self) -> tuple[object, ...]:
        return _LazyIndex, (self.wiki, self.cache)


def build(workspace: Workspace, progress: Progress, processes: int | None = None) -> Manifest:
    """Write every split and the manifest. If anything fails, the earlier output stays whole."""
    if (built := manifest.read(workspace)) and not manifest.changes(workspace, built):
        return built
    # Taken first, so that a file which changes during the build shows as changed after it.
    inputs = manifest.inputs(workspace)
    with running(workspace, progress, processes) as run, workspace.locked():
        tallies = {split: Tally() for split in workspace.splits}
        with ExitStack() as outputs:
            append = {
                split: outputs.enter_context(corpus.writing(workspace.out / f"{split}.json"))
                for split in tallies
            }
            for split, (lines, tally) in run.over("Linking", _finish):
                for line in lines:
                    append[split](line)
                tallies[split].add(tally)
            manifest.withdraw(workspace, keep=tallies)
        return manifest.write(
            workspace, inputs, tallies, run.decisions, run.resources, run.job.verdicts
        )


def _finish(job: Job, batch: Sequence[Linked]) -> tuple[list[bytes], Tally]:
    lines, tally = [], Tally()
    for linked in batch:
        original, article = linked.corrected.original, linked.findings.article
        merged = merge(linked.corrected.document, linked.outcomes)
        document = replace(
            merged.document,
            source=article and Source(article.title, article.revision, article.similarity),
            old_entities=original.old_entities or original.entities,
        )
        lines.append(corpus.encode(document))
        tally.count(linked, merged, job.verdicts)
    return lines, tally
