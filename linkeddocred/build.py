"""The build, as a straight line. This is the only place that spreads work over processes."""

import hashlib
import tempfile
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from linkeddocred import (
    cache,
    cluster,
    corpus,
    corpus_usage,
    manifest,
    pipeline,
    sources,
    temporary,
    workers,
)
from linkeddocred.corpus import unreviewed
from linkeddocred.decision import Decision
from linkeddocred.errors import LdrError, Unreachable
from linkeddocred.linking.merge import merge
from linkeddocred.manifest import Manifest
from linkeddocred.model import Source
from linkeddocred.page import Resource
from linkeddocred.parallel import Inline, map_sharing
from linkeddocred.pipeline import Job, Linked
from linkeddocred.progress import Progress
from linkeddocred.report import dataset, judged
from linkeddocred.review import decisions, verdicts
from linkeddocred.tally import Tally, summed
from linkeddocred.wiki import anchors, database, store
from linkeddocred.workspace import Workspace

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH = 100
_LIVE_BATCH = 50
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
        job, settings = self.whole_job, self.job.settings
        code, search = cache.code_fingerprint(pipeline.__name__), job.search().fingerprint
        inputs = job.wiki.fingerprint, settings.thresholds.article, settings.literal_types
        folder = self.workspace.cache / "findings" / cache.key(code, search, inputs)
        for split, (result, to_keep) in self._each(step, partial(_work, job, folder, finish)):
            if to_keep:
                cache.keep(*to_keep)
            yield split, result

    @cached_property
    def whole_job(self) -> Job:
        """The job with all that it needs of the whole corpus, and the index made."""
        for path in self.workspace.splits.values():
            self.workspace.fetched(path, self.progress)
        self.job.search()
        if self.job.wiki.counts_links:
            return self.job
        path = corpus_usage.location(self.workspace, self.job)
        if not database.is_ready(path):
            failures: list[int] = []
            batches = self._each("Finding articles", partial(corpus_usage.articles, self.job))
            found = (each for _, batch in batches for each in batch)
            with cache.scratch(self.workspace.cache) as scratch:
                anchors.write(made := scratch / path.name, corpus_usage.distinct(found, failures))
                # Counts that lack some articles serve this run only.
                path = path.with_stem(cache.key(path.stem, failures)) if failures else path
                cache.publish(made, path)
        return corpus_usage.with_table(self.job, path)

    def _each(
        self, step: str, work: Callable[[list[corpus.Record]], Result]
    ) -> Iterator[tuple[str, Result]]:
        splits = self.workspace.splits
        # A live wiki is slow, so there progress is shown, and kept, in smaller steps.
        documents = _LIVE_BATCH if self.workspace.endpoints else BATCH
        with self.progress(step, sum(path.stat().st_size for path in splits.values())) as advance:
            under_way: deque[tuple[str, int]] = deque()
            for result in self.map(work, _batches(splits, documents, under_way)):
                split, size = under_way.popleft()
                advance(size)
                yield split, result


def _batches(
    splits: dict[str, Path], documents: int, under_way: deque[tuple[str, int]]
) -> Iterator[list[corpus.Record]]:
    """Notes in `under_way` each batch's split, and how many bytes on the disk it took."""
    sizes: list[int] = []
    for split, path in splits.items():
        for records in corpus.batches(path, documents, sizes.append):
            unreviewed.refuse(records)
            under_way.append((split, sum(sizes)))
            sizes.clear()
            yield records


def _work(
    job: Job,
    folder: Path,
    finish: Callable[[Job, Sequence[Linked]], Result],
    records: list[corpus.Record],
) -> tuple[Result, tuple[Path, bytes] | None]:
    path = folder / hashlib.sha256(b"\n".join(record.data for record in records)).hexdigest()[:32]
    kept = pipeline.read_kept(path)
    before = len(kept)
    result = finish(job, pipeline.link(job, records, kept))
    return result, (path, pipeline.pack_kept(kept)) if len(kept) > before else None


@contextmanager
def running(
    workspace: Workspace,
    progress: Progress,
    processes: int | None = None,
    scheduler: str | None = None,
    document: str | None = None,
) -> Iterator[Run]:
    """With the key of one `document`, decisions on other documents' entities are left out."""
    temporary.sweep(workspace.cache)
    if processes is None:
        paths = filter(Path.exists, workspace.inputs)
        large = any(path.is_dir() or path.stat().st_size > _WORTH_PROCESSES_BYTES for path in paths)
        processes = workers.cores() if large else 1
    with ExitStack() as stack:
        executor = stack.enter_context(workers.pool(processes))
        made = decisions.load(workspace.folder)
        if document:
            made = [it for it in made if it.question.document == document or not it.question.spans]
        wiki, search = sources.open_all(workspace, executor, progress)
        resources = verdicts.look_up(made, wiki)
        job = Job(workspace.settings, wiki, search, verdicts.weigh(made, resources))
        if search.online:
            if scheduler:
                raise LdrError(
                    "a live wiki takes one request at a time, so a cluster cannot help."
                    " Leave out --scheduler, or use dumps alone."
                )
            executor = Inline()
        elif scheduler:
            executor = stack.enter_context(cluster.connected(scheduler, workspace.cache))
        yield Run(workspace, job, made, resources, executor, progress)


def build(
    workspace: Workspace,
    progress: Progress,
    processes: int | None = None,
    scheduler: str | None = None,
) -> Manifest:
    """Write the splits, report and manifest. If linking fails, the earlier output stays whole."""
    for path in workspace.inputs:
        workspace.fetched(path, progress)
    built = manifest.read(workspace)
    if built and not built.total.unreachable and not manifest.changes(workspace, built):
        return built
    inputs = manifest.inputs(workspace)
    with (
        running(workspace, progress, processes, scheduler) as run,
        workspace.locked(),
        tempfile.TemporaryFile(dir=workspace.folder) as spool,
    ):
        tallies, report = {split: Tally() for split in workspace.splits}, dataset.Report(spool)
        # Whatever can fail does so before any output is replaced.
        site, flawed = _site(run.job), store.flaws(run.job.wiki.sources)
        sections = {
            "agreement": dataset.agreement(run.decisions, run.resources),
            "calibration": judged.sections(workspace, run.decisions),
            "answers": Counter(each.annotator for each in run.decisions),
        }
        with ExitStack() as outputs:
            append = {
                split: outputs.enter_context(corpus.writing(workspace.out / f"{split}.json"))
                for split in tallies
            }
            for split, (lines, tally, part) in run.over("Linking", _finish):
                for line in lines:
                    append[split](line)
                tallies[split].add(tally)
                report.add(split, part)
            manifest.withdraw(workspace, keep=tallies)
        inputs = manifest.steady(inputs, workspace)
        built = summed(workspace, inputs, tallies, run.decisions, run.resources, run.job.verdicts)
        report.write(workspace.out / manifest.REPORT, built, site, **sections)
        built = replace(built, report=manifest.report_hash(workspace), flawed_pages=flawed)
        manifest.write(workspace, built)
        return built


def _site(job: Job) -> str:
    """A wiki that is down costs the report its links, and does not stop the build."""
    try:
        return job.site
    except Unreachable:
        return ""


def _finish(job: Job, batch: Sequence[Linked]) -> tuple[list[bytes], Tally, dataset.Part]:
    lines, tally, shown = [], Tally(), []
    for linked in batch:
        original, article = linked.corrected.original, linked.findings.article
        merged = merge(linked.corrected.document, linked.outcomes)
        document = replace(
            merged.document,
            source=article and Source(article.title, article.revision, article.similarity),
            old_entities=original.old_entities or original.entities,
        )
        lines.append(corpus.encode(document))
        tally.count(linked, merged, job)
        shown.append((linked.index, document, linked.findings, linked.outcomes))
    return lines, tally, dataset.part(shown)
