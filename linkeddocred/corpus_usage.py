"""How editors link names, counted over the corpus's own articles.

A dump has such counts for all its pages. A live wiki or a multistream dump is only ever read in
part, so there they come from the articles of the documents.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from linkeddocred import cache, corpus, pipeline
from linkeddocred.decision import Kind
from linkeddocred.errors import Unreachable
from linkeddocred.linking.correct import correct
from linkeddocred.pipeline import Job
from linkeddocred.wiki import database
from linkeddocred.workspace import Workspace

Links = list[tuple[str, str]]


def location(workspace: Workspace, job: Job) -> Path:
    splits = [
        cache.content_hash(path, workspace.cache) if path.exists() else None
        for path in workspace.splits.values()
    ]
    articles = sorted(
        (key, verdict.resource and verdict.resource.title, verdict.open_reason)
        for key, verdict in job.verdicts.by_key.items()
        if verdict.decisions and verdict.decisions[0].question.kind == Kind.ARTICLE
    )
    inputs = splits, articles, job.wiki.fingerprint, job.settings.thresholds.article
    return database.location(workspace.cache, "usage", inputs, cache.code_fingerprint(__name__))


def with_table(job: Job, path: Path) -> Job:
    return replace(job, wiki=replace(job.wiki, usage=path))


def articles(job: Job, records: Sequence[corpus.Record]) -> list[tuple[str, Links] | None]:
    """The title and links of each article found, and None for each failure."""
    try:
        found = pipeline.find(job, [correct(corpus.parse(each), job.verdicts) for each in records])
    except Unreachable:
        return [None]
    return [
        (reading.page.title, [(it.anchor, it.target) for it in reading.links if not it.fragment])
        if reading
        else None
        for reading, findings in found
        if reading or findings.failure
    ]


def distinct(found: Iterator[tuple[str, Links] | None], failures: list[int]) -> Iterator[Links]:
    """Each article once. Adds the position of each failure to `failures`."""
    seen = set()
    for position, each in enumerate(found):
        if each is None:
            failures.append(position)
        elif each[0] not in seen:
            seen.add(each[0])
            yield each[1]
