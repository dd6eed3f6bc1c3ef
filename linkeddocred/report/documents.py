"""Documents as the report's browser reads them: compressed JSON, a batch at a time."""

import base64
import zlib
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from linkeddocred.layout import Layout
from linkeddocred.linking.difference import Difference
from linkeddocred.linking.identify import Match
from linkeddocred.linking.outcome import Outcome
from linkeddocred.linking.proposal import Findings, Proposal, best_by_title
from linkeddocred.model import IGNORED, Document

_CANDIDATES = 3
_Candidate = tuple[str, str, str, float, int]


class _Entity(Struct, array_like=True, omit_defaults=True, gc=False):
    """`templates/report.js` reads the fields by position. A literal has only the first two."""

    type: str
    mentions: list[tuple[int, int]]
    open_reason: str | None = None
    candidates: list[_Candidate] | None = None
    resource: str | None = None
    wikidata: str | None = None
    confidence: str | None = None
    evidence: dict[str, Any] | None = None
    is_new: bool = False


class Shown(Struct, gc=False):
    index: int
    title: str
    text: str
    entities: list[_Entity]
    relations: list[tuple[int, str, int]] | None
    article: Match | None
    rivals: tuple[Match, ...]
    difference: Difference | None


def shown(index: int, merged: Document, findings: Findings, outcomes: Sequence[Outcome]) -> Shown:
    """`findings` and `outcomes` are of the entities before merging."""
    layout, entities = Layout.spaced(merged), []
    # Open entities are never merged, and keep their order.
    unlinked = (pair for pair in zip(outcomes, findings.proposals, strict=True) if pair[0].is_open)
    for entity in merged.entities:
        own, link = _Entity(entity.type, list(map(layout.offsets, entity.spans))), entity.linking
        if link is None or link.wikipedia_resource is None:
            outcome, proposals = next(unlinked)
            own.open_reason, own.candidates = outcome.open_reason, _candidates(proposals)
        elif link.wikipedia_resource != IGNORED:
            own.resource, own.wikidata = link.wikipedia_resource, link.wikidata_resource
            own.confidence, own.evidence = link.confidence, link.evidence
            own.is_new = link.wikipedia_not_resource is not None
        entities.append(own)
    relations = merged.relations
    return Shown(
        index,
        merged.title,
        layout.text,
        entities,
        None if relations is None else [(it.head, it.label, it.tail) for it in relations],
        findings.article,
        () if findings.article else findings.rivals,
        findings.difference,
    )


def _candidates(proposals: Sequence[Proposal]) -> list[_Candidate]:
    best = best_by_title(proposals)[:_CANDIDATES]
    return [(it.resource.title, it.rule, it.link.anchor, it.score, it.pages) for it in best]


def packed(documents: Sequence[Shown]) -> bytes:
    """Base64, so that nothing in a document can be taken for markup."""
    return base64.b64encode(zlib.compress(msgspec.json.encode(documents), 1))
