"""From undecoded documents to outcomes. Builds, `align` and questions all come this way."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct

from linkeddocred import corpus, evidence
from linkeddocred.decision import Verdicts
from linkeddocred.errors import Unreachable
from linkeddocred.linking.correct import Corrected, correct
from linkeddocred.linking.outcome import Outcome
from linkeddocred.linking.proposal import Findings
from linkeddocred.linking.reading import Reading
from linkeddocred.linking.resolve import resolve
from linkeddocred.model import content_key
from linkeddocred.settings import Settings
from linkeddocred.sources import Searcher
from linkeddocred.wiki.wiki import Wiki


@dataclass(frozen=True)
class Job:
    """All that a worker needs."""

    settings: Settings
    wiki: Wiki
    search: Searcher
    verdicts: Verdicts

    @property
    def site(self) -> str:
        return self.settings.site or self.search.site()

    def __reduce__(self) -> tuple[object, ...]:
        # msgpack is several times as quick as pickle for tens of thousands of records.
        return _unpack, (
            self.settings,
            self.wiki,
            self.search,
            msgspec.msgpack.encode(self.verdicts),
        )


def _unpack(settings: Settings, wiki: Wiki, search: Searcher, verdicts: bytes) -> Job:
    return Job(settings, wiki, search, msgspec.msgpack.decode(verdicts, type=Verdicts))


class Linked(Struct, frozen=True):
    index: int
    corrected: Corrected
    findings: Findings
    outcomes: list[Outcome]


Kept = dict[str, Findings]
"""A batch's findings, by what each depends on besides the document and the wiki."""


def link(job: Job, records: Sequence[corpus.Record], kept: Kept) -> list[Linked]:
    """Findings are taken from `kept` where it has them, and added to it where not."""
    verdicts = job.verdicts
    corrected = [correct(corpus.parse(record), verdicts) for record in records]
    keys = [_findings_key(index, each, verdicts) for index, each in enumerate(corrected)]
    findings = dict(kept)
    if lacking := {key: each for key, each in zip(keys, corrected, strict=True) if key not in kept}:
        try:
            gathered = evidence.gather(find(job, list(lacking.values())), job.wiki)
        except Unreachable as error:
            gathered = [
                evidence.nothing(each.document, job.settings, str(error))
                for each in lacking.values()
            ]
        findings.update(zip(lacking, gathered, strict=True))
        kept.update((key, findings[key]) for key in lacking if not findings[key].failure)
    return [
        conclude(job, record.index, each, findings[key])
        for record, each, key in zip(records, corrected, keys, strict=True)
    ]


def find(
    job: Job, batch: Sequence[Corrected], *, always_search: bool = False
) -> list[tuple[Reading | None, Findings]]:
    return evidence.find_articles(
        [each.document for each in batch],
        [job.verdicts.on_article(each.key) for each in batch],
        job.wiki,
        job.search,
        job.settings,
        always_search=always_search,
    )


def conclude(job: Job, index: int, corrected: Corrected, findings: Findings) -> Linked:
    outcomes = resolve(corrected, findings, job.verdicts, job.settings)
    return Linked(index, corrected, findings, outcomes)


def _findings_key(index: int, corrected: Corrected, verdicts: Verdicts) -> str:
    verdict = verdicts.on_article(corrected.key)
    if not (verdict or corrected.is_changed):
        return str(index)
    article = verdict and (verdict.resource, verdict.open_reason)
    entities = [(entity.type, entity.spans) for entity in corrected.document.entities]
    return content_key(index, article, entities)


def read_kept(path: Path) -> Kept:
    """What an earlier run found. An absent or damaged file only costs the time to redo it."""
    try:
        return msgspec.msgpack.decode(zlib.decompress(path.read_bytes()), type=Kept)
    except (OSError, zlib.error, msgspec.DecodeError):
        return {}


def pack_kept(kept: Kept) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(kept), 1)
