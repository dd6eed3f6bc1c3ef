"""A build's report. Workers make its parts, which wait on the disk until the totals are known."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from msgspec import Struct

from linkeddocred import files
from linkeddocred.decision import Decision
from linkeddocred.linking.outcome import Outcome
from linkeddocred.linking.proposal import Findings
from linkeddocred.linking.reasons import OPEN_REASONS
from linkeddocred.model import Document
from linkeddocred.page import Resource
from linkeddocred.report import documents, page, statistics, wording
from linkeddocred.report.statistics import Statistics
from linkeddocred.review import ballots
from linkeddocred.rule import FROM_OTHER_PAGES

if TYPE_CHECKING:
    from linkeddocred.manifest import Manifest
    from linkeddocred.report.agreement import Section

MAX_DOCUMENTS = 20_000
MAX_BYTES = 64 << 20
"""The browser takes no further batch once it has reached either limit."""


class Part(Struct, frozen=True):
    """What a batch adds to the report."""

    statistics: Statistics
    packed: bytes


def part(batch: Sequence[tuple[int, Document, Findings, Sequence[Outcome]]]) -> Part:
    """Takes what `documents.shown` does, for each document."""
    counted = Statistics()
    for _, document, _, _ in batch:
        counted.count(document)
    if batch[0][0] >= MAX_DOCUMENTS:
        return Part(counted, b"")
    return Part(counted, documents.packed([documents.shown(*each) for each in batch]))


def agreement(made: Sequence[Decision], resources: Mapping[str, Resource]) -> list["Section"]:
    """Nothing, and no slow import, unless two annotators have answered the same question."""
    if len({each.annotator for each in made}) < 2 or not any(
        len(ballot.votes) > 1 for ballot in ballots.collect(made, resources).ballots
    ):
        return []
    from linkeddocred.report.agreement import sections
    from linkeddocred.review.agreement import measure

    return sections(measure(made, resources))


class Report:
    def __init__(self, spool: BinaryIO) -> None:
        self._spool = spool
        self._statistics: defaultdict[str, Statistics] = defaultdict(Statistics)
        self._batches: list[tuple[str, int]] = []
        self._shown = 0

    def add(self, split: str, part: Part) -> None:
        self._statistics[split].add(part.statistics)
        if self._shown < MAX_DOCUMENTS and self._spool.tell() < MAX_BYTES:
            self._spool.writelines((part.packed, b"\n"))
            self._batches.append((split, count := part.statistics.numbers["documents"]))
            self._shown += count

    def write(self, path: Path, built: "Manifest", site: str, **sections: Any) -> None:
        script = (page.TEMPLATES / "report.js").read_text("utf-8")
        pieces = page.stream(
            "report.html",
            built=built,
            total=built.total,
            statistics=statistics.by_split({it: self._statistics[it] for it in built.splits}),
            work=wording.work_left(built.work),
            from_other_pages=FROM_OTHER_PAGES,
            elsewhere=built.total.from_other_pages,
            shown=self._shown,
            batches=self._spooled(),
            given={
                "site": site,
                "rules": {**wording.RULES, **wording.ANSWERS},
                "reasons": OPEN_REASONS,
                "kinds": dict.fromkeys(wording.ANSWERS, "person")
                | dict.fromkeys(FROM_OTHER_PAGES, "elsewhere"),
            },
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            **sections,
        )
        with files.replacing(path) as stream:
            stream.writelines(piece.encode() for piece in pieces)

    def _spooled(self) -> Iterator[tuple[str, int, str]]:
        self._spool.seek(0)
        for (split, count), line in zip(self._batches, self._spool, strict=True):
            yield split, count, line.decode().rstrip()
