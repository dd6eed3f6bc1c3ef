"""The one function that decides links, from proposals, decisions and thresholds."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.decision import Choice, Decision, Verdict, Verdicts
from linkeddocred.linking.correct import Corrected
from linkeddocred.linking.identify import Match
from linkeddocred.linking.proposal import Findings, Proposal
from linkeddocred.linking.reasons import NOT_AN_ENTITY, SILENT, UNOPPOSED, WITHDRAWN
from linkeddocred.model import IGNORED, Confidence, Linking, Method, content_key
from linkeddocred.page import Resource, Status
from linkeddocred.rule import Rule
from linkeddocred.settings import Settings, Thresholds


class Outcome(Struct, frozen=True, gc=False):
    """A link, or the reason why there is none."""

    linking: Linking = Linking()
    open_reason: str | None = None

    @property
    def is_open(self) -> bool:
        return self.open_reason not in (None, NOT_AN_ENTITY)


_EMAIL = re.compile(r"\S@\S")
_RANKS = {rule: rank for rank, rule in enumerate(Rule)}
_ON_A_NAME = (Rule.SUBJECT, Rule.BOLD_NAME, Rule.PARTIAL_LINK)
_LITERAL = Outcome(
    Linking(IGNORED, method=Method.LITERAL, confidence="A", evidence={"rule": "literal"})
)


def resolve(
    corrected: Corrected, findings: Findings, verdicts: Verdicts, settings: Settings
) -> list[Outcome]:
    """An outcome for each entity. A decision on the entity outranks every rule."""
    document, rules = corrected.document, settings.active_rules
    outcomes: dict[int, Outcome] = {}
    is_checked = corrected.key in verdicts.refusals
    # An entity that may borrow another's link comes after the others.
    borrows = [any(each.through is not None for each in own) for own in findings.proposals]
    for index in sorted(range(len(borrows)), key=borrows.__getitem__):
        if document.entities[index].type in settings.literal_types:
            outcome = _LITERAL
        elif findings.failure:
            outcome = Outcome(open_reason="unreachable")
        else:
            proposals = [
                each
                for each in findings.proposals[index]
                if each.rule in rules and (each.through is None or _holds(each, outcomes))
            ]
            outcome = _by_rules(proposals, findings.article, settings)
            if named := verdicts.by_key.get(findings.name_keys[index]):
                outcome = _by_name(named, outcome)
        verdict = corrected.verdicts[index]
        outcome = _by_verdict(verdict, outcome) if verdict else outcome
        is_refused = is_checked and _is_refused(index, outcome.linking, corrected, verdicts)
        outcomes[index] = Outcome(open_reason=WITHDRAWN) if is_refused else outcome
    in_order = [outcomes[index] for index in range(len(outcomes))]
    return [
        _follow_same(index, corrected, in_order, verdicts)
        if each.open_reason == "same-as-open"
        else each
        for index, each in enumerate(in_order)
    ]


def refusals(index: int, corrected: Corrected, verdicts: Verdicts) -> list[Decision]:
    """The checks that found a page wrong for this entity, unless a person has answered since."""
    verdict, positions = corrected.verdicts[index], corrected.positions
    own = (index, positions.get(corrected.document.entities[index].spans, index))
    return [
        each
        for each in verdicts.refusals.get(corrected.key, ())
        if positions.get(each.question.spans) in own and not (verdict and verdict.overrules(each))
    ]


def _is_refused(index: int, link: Linking, corrected: Corrected, verdicts: Verdicts) -> bool:
    refused = {titles.resource(each.question.page) for each in refusals(index, corrected, verdicts)}
    return link.wikipedia_resource in refused


def _holds(proposal: Proposal, outcomes: Mapping[int, Outcome]) -> bool:
    lender = outcomes.get(proposal.through) if proposal.through is not None else None
    resource = titles.resource(proposal.resource.title)
    return lender is not None and lender.linking.wikipedia_resource == resource


def _by_name(verdict: Verdict, by_rules: Outcome) -> Outcome:
    """An answer on a name outranks other pages' editors, but not this page's."""
    from_elsewhere = by_rules.linking.method == Method.COMMON_KNOWLEDGE
    if verdict.resource and (from_elsewhere or by_rules.open_reason in UNOPPOSED):
        return _decided(verdict, verdict.resource, Method.COMMON_KNOWLEDGE, "B")
    is_contested = verdict.answer is not None or verdict.open_reason == "disagreement"
    return Outcome(open_reason="no-link") if from_elsewhere and is_contested else by_rules


def _by_rules(proposals: Sequence[Proposal], article: Match | None, settings: Settings) -> Outcome:
    """The first rule that says anything decides. Proposals come in any order."""
    if article is None:
        return Outcome(open_reason="no-article")
    reason = "low-score" if any(each.rule == Rule.ALIGNED for each in proposals) else "no-link"
    telling = []
    for each in proposals:
        if _passes(each, settings.thresholds):
            fault = _fault(each, settings)
            if fault not in SILENT:
                telling.append(
                    (_RANKS[each.rule], fault or "", -each.score, each.link.anchor, each)
                )
            elif not each.pages:
                reason = min(reason, fault) if reason in SILENT else fault
    if not telling:
        return Outcome(open_reason=reason)
    _, fault, _, _, best = min(telling, key=lambda each: each[:4])
    for *_, other in telling:
        # A later rule counts against the link only if it speaks of another of the entity's names.
        rivals = other.rule == best.rule or (
            settings.rules != "paper"
            and not other.doubt
            and other.rule in _ON_A_NAME
            and all(each.name != other.name for *_, each in telling if each.rule == best.rule)
        )
        if rivals and other.resource.title != best.resource.title:
            return Outcome(open_reason="conflict")
    return Outcome(open_reason=fault) if fault else Outcome(_link(best, article))


def _passes(proposal: Proposal, thresholds: Thresholds) -> bool:
    if proposal.rule == Rule.EDITORS_AGREE:
        return (
            proposal.score >= thresholds.agreement and proposal.pages >= thresholds.agreement_pages
        )
    return (
        proposal.rule != Rule.ALIGNED
        or proposal.score > thresholds.alignment
        or proposal.score == 1
    )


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
    if proposal.pages:
        evidence["pages"] = proposal.pages
    if proposal.rule == Rule.EDITORS_AGREE:
        del evidence["page"], evidence["revision"]
    return _to(proposal.resource, proposal.rule.method, proposal.rule.confidence, evidence)


def _to(to: Resource, method: Method, confidence: Confidence, evidence: dict[str, Any]) -> Linking:
    evidence["verified"] = to.status == Status.ARTICLE
    return Linking(titles.resource(to.title), to.wikidata, None, method.value, confidence, evidence)


def _signed(verdict: Verdict, rule: str) -> dict[str, Any]:
    evidence = {
        "rule": rule,
        "decisions": [decision.id for decision in verdict.decisions],
        "annotators": sorted({_public(decision.annotator) for decision in verdict.decisions}),
    }
    origins = sorted({decision.carried_from for decision in verdict.decisions} - {""})
    return evidence | {"carried_from": origins} if origins else evidence


def _public(annotator: str) -> str:
    """A dataset is made to be published, so it holds no one's e-mail address."""
    return f"annotator {content_key(annotator)[:6]}" if _EMAIL.search(annotator) else annotator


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


def _follow_same(
    index: int, corrected: Corrected, outcomes: Sequence[Outcome], verdicts: Verdicts
) -> Outcome:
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
    if refused := [each for each in seen if _is_refused(each, other, corrected, verdicts)]:
        return Outcome(open_reason=WITHDRAWN if index in refused else "same-as-open")
    evidence = _signed(first, "same-as") | {"of": other.evidence}
    return Outcome(replace(other, method=Method.MANUAL.value, evidence=evidence))
