"""One document's way through the build, for `ldr align`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from linkeddocred import build, corpus, corpus_usage, evidence, pipeline, titles
from linkeddocred.errors import LdrError
from linkeddocred.linking.correct import correct
from linkeddocred.model import Source
from linkeddocred.page import Page
from linkeddocred.pipeline import Linked
from linkeddocred.progress import Progress
from linkeddocred.wiki import database
from linkeddocred.workspace import Workspace


class Explanation(Struct, frozen=True):
    split: str
    linked: Linked
    page: Page | None
    is_partial: bool
    """Whether a build would link more, from the other documents' articles."""

    def __repr__(self) -> str:
        article, outcomes = self.linked.findings.article, self.linked.outcomes
        left = sum(1 for each in outcomes if each.open_reason)
        return (
            f"<Explanation: {self.split} {self.linked.index},"
            f" article {article and article.title!r}, {len(outcomes):,} entities, {left:,} open>"
        )

    def as_dict(self) -> dict[str, Any]:
        """What `ldr align --json` prints."""
        linked, findings = self.linked, self.linked.findings
        document, article = linked.corrected.document, findings.article
        entities = [
            {
                "id": index,
                "type": entity.type,
                "names": document.names(entity),
                "entity_linking": outcome.linking,
                "open_reason": outcome.open_reason,
                "proposals": [
                    {
                        "rule": each.rule,
                        "name": each.name,
                        "anchor": each.link.anchor,
                        "score": each.score,
                        "title": each.resource.title,
                        "status": each.resource.status,
                        "doubt": each.doubt,
                    }
                    for each in proposals
                ],
            }
            for index, (entity, outcome, proposals) in enumerate(
                zip(document.entities, linked.outcomes, findings.proposals, strict=True)
            )
        ]
        values = {
            "split": self.split,
            "index": linked.index,
            "title": document.title,
            "source": article and Source(article.title, article.revision, article.similarity),
            "rivals": [msgspec.structs.asdict(rival) for rival in findings.rivals],
            "entities": entities,
        }
        return msgspec.json.decode(msgspec.json.encode(values), type=dict[str, Any])


def explain(
    workspace: Workspace, doc: int | str, split: str | None, progress: Progress
) -> Explanation:
    splits = workspace.splits
    split = next(iter(splits)) if split is None else split
    if split not in splits:
        raise LdrError(f'there is no split "{split}". This project has: {", ".join(splits)}.')
    record = _find(
        workspace.fetched(splits[split], progress),
        split,
        str(doc),
        [name for name in splits if name != split],
    )
    document = corpus.parse(record)
    with build.running(workspace, progress, document=document.key) as run:
        job, is_partial = run.job, False
        if not job.wiki.counts_links:
            table = corpus_usage.location(workspace, job)
            is_partial = not database.is_ready(table)
            job = job if is_partial else corpus_usage.with_table(job, table)
        corrected = correct(document, job.verdicts)
        found = pipeline.find(job, [corrected], always_search=job.search.is_quick)
        [findings] = evidence.gather(found, job.wiki)
        linked = pipeline.conclude(job, record.index, corrected, findings)
    if findings.failure:
        raise LdrError(f"{findings.failure} Run the command again.")
    reading = found[0][0]
    return Explanation(split, linked, reading.page if reading else None, is_partial)


class _Titled(Struct):
    title: Any = ""


def _find(path: Path, split: str, wanted: str, others: list[str]) -> corpus.Record:
    """The document at an index or, failing that, under a title, which may be a number too."""
    index = int(wanted) if wanted.isascii() and wanted.isdigit() and len(wanted) < 18 else None
    count = 0
    for record in corpus.records(path) if index is not None else ():
        if record.index == index:
            return record
    for record, title in _titled(path):
        if title == titles.clean(wanted):
            return record
        count += 1
    extent = f"{count:,} documents (0 to {count - 1})" if count else "no documents"
    message = f'split "{split}" has {extent}, and none is "{wanted}".'
    if others:
        message += f" Try --split with one of: {', '.join(others)}."
    if count < 3053:
        message += " For DocRED, run `make build-dataset CORPUS=docred CONTACT=you@example.org`."
    raise LdrError(message)


def _titled(path: Path) -> Iterator[tuple[corpus.Record, str]]:
    decoder = msgspec.json.Decoder(_Titled)
    for record in corpus.records(path):
        try:
            yield record, titles.clean(str(decoder.decode(record.data).title))
        except (msgspec.DecodeError, UnicodeDecodeError):
            yield record, titles.clean(corpus.parse(record).title)
