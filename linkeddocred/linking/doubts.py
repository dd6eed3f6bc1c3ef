"""Cases where an editor's link is real but is likely not about the entity."""

from collections import Counter

from linkeddocred import titles
from linkeddocred.linking.kinds import is_person, is_place, is_topic
from linkeddocred.linking.proposal import Proposal
from linkeddocred.linking.reading import Named, Reading
from linkeddocred.rule import Rule
from linkeddocred.text import spelling, squeeze, words

_AT_THE_MENTION = (Rule.ALIGNED, Rule.PARTIAL_LINK, Rule.SUBJECT, Rule.BOLD_NAME)
_USUAL_PAGES, _USUAL_SHARE = 5, 0.8


def doubt(proposal: Proposal, entity: Named, reading: Reading, senses: Counter[str]) -> str | None:
    """`senses` is how other pages link the entity's main name, where that was asked."""
    page, title = reading.page, proposal.resource.title
    # A link to a section of the page that bears the very name still shows which page that is.
    is_titled = proposal.link.fragment and squeeze(title) == squeeze(proposal.name)
    if proposal.resource.fragment or (proposal.link.fragment and not is_titled):
        return "section"
    is_guess = page.title_is_guess and page.title != titles.clean(reading.document.title)
    if title == page.title and is_guess:
        return "untitled"
    if (title != page.title or title.startswith("List")) and is_topic(
        proposal.name, entity.type, title
    ):
        return "other-topic"
    if len(entity.names) > 1 and title != page.title and _is_on_a_part(proposal, entity):
        return "short-name"
    if proposal.rule not in _AT_THE_MENTION:
        if _has_namesake(proposal, entity, reading):
            return "namesake"
        if is_person(entity.type) and " " not in proposal.name and ", " in title:
            return "other-sense"
        if not proposal.pages and _is_unusual(proposal, entity, senses):
            return "unusual"
    return proposal.doubt


def _has_namesake(proposal: Proposal, entity: Named, reading: Reading) -> bool:
    """A shared name does not prove a shared link.

    But a name's usual sense is safe for the only place that has it, and for a place's adjective.
    """
    others = [
        it for it in reading.bearers.get(spelling(proposal.name), ()) if it.spans != entity.spans
    ]
    if others and proposal.pages and is_place(entity.type):
        is_own_name = squeeze(proposal.resource.title).startswith(squeeze(proposal.name))
        return is_own_name and any(is_place(other.type) for other in others)
    return bool(others)


def _is_on_a_part(proposal: Proposal, entity: Named) -> bool:
    """`Oxford` beside `University of Oxford`, or `Dom` beside `Afonso`, has a page of its own."""
    name, main = words(proposal.name.removeprefix("the ")), words(entity.main)
    bare = titles.without_qualifier(proposal.resource.title).partition(",")[0]
    if words(bare) != name or squeeze(entity.main) in squeeze(proposal.resource.title):
        return False
    if is_person(entity.type):
        return len(name) == 1 and name != main
    return set(name) < set(main) and "," not in entity.main


def _is_unusual(proposal: Proposal, entity: Named, senses: Counter[str]) -> bool:
    """Elsewhere in a page, a well-known name is often piped to something narrower."""
    if not senses or proposal.name.removeprefix("the ") != entity.main:
        return False
    [(usual, pages)] = senses.most_common(1)
    title = proposal.resource.title
    if title == usual or title.startswith((f"{entity.main}, ", f"{entity.main} (")):
        return False
    return pages >= _USUAL_PAGES and pages / senses.total() >= _USUAL_SHARE
