"""What the rules' proposals for one entity add up to."""

from collections.abc import Sequence

from linkeddocred.linking.identify import Match
from linkeddocred.linking.outcome import Outcome, linking_to
from linkeddocred.linking.proposal import Proposal
from linkeddocred.linking.reasons import SILENT
from linkeddocred.model import Linking
from linkeddocred.page import Status
from linkeddocred.rule import BY_AGREEMENT, ON_A_TITLE, Rule
from linkeddocred.settings import Settings, Thresholds
from linkeddocred.text import words

_RANKS = {rule: rank for rank, rule in enumerate(Rule)}
_ON_A_NAME = (Rule.SUBJECT, Rule.BOLD_NAME, Rule.PARTIAL_LINK)


def by_rules(proposals: Sequence[Proposal], article: Match | None, settings: Settings) -> Outcome:
    """The first rule that says anything decides. Proposals come in any order."""
    if article is None:
        return Outcome(open_reason="no-article")
    if not proposals:
        return Outcome(open_reason="no-link")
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
    if len(telling) > 1 and settings.rules != "paper":
        sound = [each for _, fault, _, _, each in telling if not fault]
        telling = [it for it in telling if not any(_gives_way(it[-1], to) for to in sound)]
    _, fault, _, _, best = min(telling, key=lambda each: each[:4])
    for *_, other in telling:
        if other.resource.title == best.resource.title:
            continue
        # A later rule counts against the link only if it speaks of another of the entity's names.
        rivals = other.rule == best.rule or (
            settings.rules != "paper"
            and not other.doubt
            and other.rule in _ON_A_NAME
            and all(each.name != other.name for *_, each in telling if each.rule == best.rule)
        )
        if rivals:
            return Outcome(open_reason="conflict")
    return Outcome(open_reason=fault) if fault else Outcome(_link(best, article))


def _gives_way(proposal: Proposal, to: Proposal) -> bool:
    """Whether a link only seems to contradict a sound one.

    `Chase` has a page of its own, but so has `Chase Manhattan Bank`. And a page that links
    `New York Yankees` also pipes those words to one of the team's seasons.
    """
    if proposal.doubt == "short-name":
        is_as_near = to.name == proposal.name and to.rule in (proposal.rule, Rule.PARTIAL_LINK)
        return is_as_near or set(words(proposal.name)) < set(words(to.name))
    if not (proposal.rule == to.rule == Rule.LINKS_IN_PAGE and " " in to.link.anchor):
        return False
    return (
        proposal.link.anchor == to.link.anchor == to.link.target
        and proposal.resource.title != to.resource.title
        and not proposal.link.target.startswith(to.link.target)
    )


def _passes(proposal: Proposal, thresholds: Thresholds) -> bool:
    if proposal.pages and proposal.rule in BY_AGREEMENT:
        pages = proposal.pages + (proposal.rule in ON_A_TITLE)
        return proposal.score >= thresholds.agreement and pages >= thresholds.agreement_pages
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
    if proposal.pages and proposal.rule in BY_AGREEMENT:
        del evidence["page"], evidence["revision"]
    return linking_to(proposal.resource, proposal.rule.method, proposal.rule.confidence, evidence)
