"""The one function that decides links, from proposals, decisions and thresholds."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.decision import Decision, Verdicts
from linkeddocred.linking.correct import Corrected
from linkeddocred.linking.decided import by_name, by_verdict, signed
from linkeddocred.linking.outcome import LITERAL, Outcome
from linkeddocred.linking.precedence import by_rules
from linkeddocred.linking.proposal import Findings, Proposal
from linkeddocred.linking.reasons import NOT_AN_ENTITY, WITHDRAWN
from linkeddocred.model import Linking, Method
from linkeddocred.settings import Settings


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
            outcome = LITERAL
        elif findings.failure:
            outcome = Outcome(open_reason="unreachable")
        else:
            proposals = [
                each
                for each in findings.proposals[index]
                if each.rule in rules and (each.through is None or _holds(each, outcomes))
            ]
            outcome = by_rules(proposals, findings.article, settings)
            if named := verdicts.by_key.get(findings.name_keys[index]):
                outcome = by_name(named, outcome)
        verdict = corrected.verdicts[index]
        outcome = by_verdict(verdict, outcome) if verdict else outcome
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
    if at is None or at in seen or outcomes[at] is LITERAL:
        return Outcome(open_reason="unusable")
    if reason := outcomes[at].open_reason:
        return Outcome(open_reason="unusable" if reason == NOT_AN_ENTITY else "same-as-open")
    other = outcomes[at].linking
    if refused := [each for each in seen if _is_refused(each, other, corrected, verdicts)]:
        return Outcome(open_reason=WITHDRAWN if index in refused else "same-as-open")
    evidence = signed(first, "same-as") | {"of": other.evidence}
    return Outcome(replace(other, method=Method.MANUAL.value, evidence=evidence))
