"""The one function that decides links, from proposals, decisions and thresholds."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.decision import Choice, Verdict, Verdicts
from linkeddocred.linking.correct import Corrected
from linkeddocred.linking.identify import Match
from linkeddocred.linking.proposal import PAPER_RULES, Findings, Proposal, Rule
from linkeddocred.linking.reasons import NOT_AN_ENTITY, UNOPPOSED
from linkeddocred.model import IGNORED, Confidence, Linking, Method
from linkeddocred.page import Resource, Status
from linkeddocred.settings import Settings


class Outcome(Struct, frozen=True, gc=False):
    """A link, or the reason why there is none."""

    linking: Linking = Linking()
    open_reason: str | None = None

    @property
    def is_open(self) -> bool:
        return self.open_reason not in (None, NOT_AN_ENTITY)


_LITERAL = Outcome(
    Linking(IGNORED, method=Method.LITERAL, confidence="A", evidence={"rule": "literal"})
)


def resolve(
    corrected: Corrected, findings: Findings, verdicts: Verdicts, settings: Settings
) -> list[Outcome]:
    """An outcome for each entity. A decision on the entity outranks every rule."""
    document = corrected.document
    rules = PAPER_RULES if settings.rules == "paper" else tuple(Rule)
    outcomes = []
    for entity, proposals, name_key, verdict in zip(
        document.entities, findings.proposals, findings.name_keys, corrected.verdicts, strict=True
    ):
        if entity.type in settings.literal_types:
            outcome = _LITERAL
        elif findings.failure:
            outcome = Outcome(open_reason="unreachable")
        else:
            outcome = _by_rules(proposals, findings.article, rules, settings)
            named = verdicts.by_key.get(name_key) if outcome.open_reason in UNOPPOSED else None
            if named and named.resource:
                outcome = _decided(named, named.resource, Method.COMMON_KNOWLEDGE, "B")
        outcomes.append(_by_verdict(verdict, outcome) if verdict else outcome)
    return [
        _follow_same(index, corrected, outcomes) if each.open_reason == "same-as-open" else each
        for index, each in enumerate(outcomes)
    ]


def _by_rules(
    proposals: Sequence[Proposal], article: Match | None, rules: Sequence[Rule], settings: Settings
) -> Outcome:
    if article is None:
        return Outcome(open_reason="no-article")
    proposals = [proposal for proposal in proposals if proposal.rule in rules]
    passing = [each for each in proposals if each.score > settings.thresholds.alignment]
    for rule in rules if passing else ():
        own = [proposal for proposal in passing if proposal.rule == rule]
        if not own:
            continue
        # A link to a disambiguation page says nothing, so it contradicts nothing.
        telling = [each for each in own if each.resource.status != Status.DISAMBIGUATION] or own
        if len({proposal.resource.title for proposal in telling}) > 1:
            return Outcome(open_reason="conflict")
        best = min(telling, key=lambda p: (bool(_fault(p, settings)), -p.score, p.link.anchor))
        if fault := _fault(best, settings):
            return Outcome(open_reason=fault)
        return Outcome(_link(best, article))
    return Outcome(open_reason="low-score" if proposals else "no-link")


def _fault(proposal: Proposal, settings: Settings) -> str | None:
    if proposal.resource.status == Status.DISAMBIGUATION:
        return "disambiguation"
    if proposal.resource.status == Status.MISSING:
        return "red-link"
    return None if settings.rules == "paper" else proposal.doubt


def _link(proposal: Proposal, article: Match) -> Linking:
    evidence = {
        "rule": proposal.rule.value,
        "score": proposal.score,
        "anchor": proposal.link.anchor,
        "target": proposal.link.target,
        "page": article.title,
        "revision": article.revision,
    }
    return _to(proposal.resource, proposal.rule.method, proposal.rule.confidence, evidence)


def _to(to: Resource, method: Method, confidence: Confidence, evidence: dict[str, Any]) -> Linking:
    evidence["verified"] = to.status == Status.ARTICLE
    return Linking(titles.resource(to.title), to.wikidata, None, method.value, confidence, evidence)


def _signed(verdict: Verdict, rule: str) -> dict[str, Any]:
    evidence = {
        "rule": rule,
        "decisions": [decision.id for decision in verdict.decisions],
        "annotators": sorted({decision.annotator for decision in verdict.decisions}),
    }
    origins = sorted({decision.carried_from for decision in verdict.decisions} - {""})
    return evidence | {"carried_from": origins} if origins else evidence


def _decided(verdict: Verdict, to: Resource, method: Method, confidence: Confidence) -> Outcome:
    rule = "decision" if method == Method.MANUAL else "name-decision"
    return Outcome(_to(to, method, confidence, _signed(verdict, rule)))


def _by_verdict(verdict: Verdict, otherwise: Outcome) -> Outcome:
    outcome = _by_answer(verdict, otherwise)
    seeds = [decision.seed for decision in verdict.decisions if decision.seed]
    if len(seeds) < len(verdict.decisions) or not seeds or verdict.open_reason == "disagreement":
        return outcome
    if verdict.answer is None or outcome is otherwise:
        return otherwise
    # A published link keeps its own method, and claims no more than the weakest source does.
    seed = max(seeds, key=lambda each: each.confidence)
    if seed.method == otherwise.linking.method == Method.COMMON_KNOWLEDGE:
        return otherwise  # An annotator here has answered for the name.
    link = replace(
        outcome.linking,
        wikidata_resource=outcome.linking.wikidata_resource or verdict.answer.wikidata or None,
        method=seed.method,
        confidence=seed.confidence,
        evidence={**(outcome.linking.evidence or {}), "rule": "carried"},
    )
    return Outcome(link)


def _by_answer(verdict: Verdict, otherwise: Outcome) -> Outcome:
    if verdict.answer is None:
        # Whoever was unsure has not contradicted the editors.
        if verdict.open_reason == "unsure" and not otherwise.open_reason:
            return otherwise
        return Outcome(open_reason=verdict.open_reason)
    if verdict.answer.choice == Choice.NOT_ENTITY:
        return Outcome(open_reason=NOT_AN_ENTITY)
    if otherwise is _LITERAL and verdict.correction:
        return otherwise
    if verdict.resource:
        return _decided(verdict, verdict.resource, Method.MANUAL, "A")
    if verdict.answer.choice == Choice.ABSENT:
        shown = (title for each in verdict.decisions for title in each.question.candidates)
        refused = tuple(dict.fromkeys(map(titles.resource, shown)))
        # The number comes from the entity's key, so no other answer can change it.
        name = verdict.answer.page or f"#DocRED-{int(verdict.decisions[0].question.key[:12], 16)}#"
        evidence = _signed(verdict, "decision")
        return Outcome(Linking(name, None, refused, Method.MANUAL.value, "C", evidence))
    return Outcome(open_reason="same-as-open")


def _follow_same(index: int, corrected: Corrected, outcomes: Sequence[Outcome]) -> Outcome:
    """An entity that is the same as another takes the link at the end of the chain."""
    first = corrected.verdicts[index]
    assert first is not None
    seen = set()
    at: int | None = index
    while at is not None and at not in seen and outcomes[at].open_reason == "same-as-open":
        seen.add(at)
        at = corrected.same_as(at)
    if at is None or at in seen or outcomes[at] is _LITERAL:
        return Outcome(open_reason="unusable")
    if reason := outcomes[at].open_reason:
        return Outcome(open_reason="unusable" if reason == NOT_AN_ENTITY else "same-as-open")
    other = outcomes[at].linking
    evidence = _signed(first, "same-as") | {"of": other.evidence}
    return Outcome(replace(other, method=Method.MANUAL.value, evidence=evidence))
