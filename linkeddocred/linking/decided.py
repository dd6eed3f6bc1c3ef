"""What people's verdicts make of an entity's outcome."""

import re
from typing import Any

from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.decision import Choice, Verdict
from linkeddocred.linking.outcome import LITERAL, Outcome, linking_to
from linkeddocred.linking.reasons import NOT_AN_ENTITY, UNOPPOSED
from linkeddocred.model import Confidence, Linking, Method, content_key
from linkeddocred.page import Resource

_EMAIL = re.compile(r"\S@\S")
_BY_NAME = "name-decision"


def by_name(verdict: Verdict, proposed: Outcome) -> Outcome:
    """An answer on a name outranks other pages' editors, but not this page's."""
    from_elsewhere = proposed.linking.method == Method.COMMON_KNOWLEDGE
    if verdict.resource and (from_elsewhere or proposed.open_reason in UNOPPOSED):
        return _decided(verdict, verdict.resource, Method.COMMON_KNOWLEDGE, "B")
    is_contested = verdict.answer is not None or verdict.open_reason == "disagreement"
    return Outcome(open_reason="no-link") if from_elsewhere and is_contested else proposed


def signed(verdict: Verdict, rule: str) -> dict[str, Any]:
    evidence = {
        "rule": rule,
        "decisions": [decision.id for decision in verdict.decisions],
        "annotators": sorted({pseudonym(decision.annotator) for decision in verdict.decisions}),
    }
    origins = sorted({decision.carried_from for decision in verdict.decisions} - {""})
    return evidence | {"carried_from": origins} if origins else evidence


def pseudonym(annotator: str) -> str:
    """A dataset is made to be published, so it holds no one's e-mail address."""
    return f"annotator {content_key(annotator)[:6]}" if _EMAIL.search(annotator) else annotator


def _decided(verdict: Verdict, to: Resource, method: Method, confidence: Confidence) -> Outcome:
    rule = "decision" if method == Method.MANUAL else _BY_NAME
    return Outcome(linking_to(to, method, confidence, signed(verdict, rule)))


def by_verdict(verdict: Verdict, otherwise: Outcome) -> Outcome:
    outcome = _by_answer(verdict, otherwise)
    seeds = [decision.seed for decision in verdict.decisions if decision.seed]
    if len(seeds) < len(verdict.decisions) or not seeds or verdict.open_reason == "disagreement":
        return outcome
    if verdict.answer is None or outcome is otherwise:
        return otherwise
    # A published link keeps its own method, and claims no more than the weakest source does.
    seed = max(seeds, key=lambda each: each.confidence)
    is_answered_here = (otherwise.linking.evidence or {}).get("rule") == _BY_NAME
    if seed.method == Method.COMMON_KNOWLEDGE and is_answered_here:
        return otherwise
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
    if otherwise is LITERAL and verdict.correction:
        return otherwise
    if verdict.resource:
        return _decided(verdict, verdict.resource, Method.MANUAL, "A")
    if verdict.answer.choice == Choice.ABSENT:
        shown = (title for each in verdict.decisions for title in each.question.candidates)
        refused = tuple(dict.fromkeys(map(titles.resource, shown)))
        # The number comes from the entity's key, so no other answer can change it.
        name = verdict.answer.page or f"#DocRED-{int(verdict.decisions[0].question.key[:12], 16)}#"
        evidence = signed(verdict, "decision")
        return Outcome(Linking(name, None, refused, Method.MANUAL.value, "C", evidence))
    return Outcome(open_reason="same-as-open")
