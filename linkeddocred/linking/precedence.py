"""What the rules' proposals for one entity add up to."""

from collections.abc import Sequence

from linkeddocred.linking.identify import Match
from linkeddocred.linking.outcome import Outcome, linking_to
from linkeddocred.linking.proposal import Proposal
from linkeddocred.linking.reasons import SILENT
from linkeddocred.model import Linking
from linkeddocred.page import Status
from linkeddocred.rule import Rule
from linkeddocred.settings import Settings, Thresholds

_RANKS = {rule: rank for rank, rule in enumerate(Rule)}
_ON_A_NAME = (Rule.SUBJECT, Rule.BOLD_NAME, Rule.PARTIAL_LINK)


def by_rules(proposals: Sequence[Proposal], article: Match | None, settings: Settings) -> Outcome:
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
    return linking_to(proposal.resource, proposal.rule.method, proposal.rule.confidence, evidence)
