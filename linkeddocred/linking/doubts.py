"""Cases where an editor's link is real but is likely not about the entity."""

from collections import Counter

from linkeddocred import titles
from linkeddocred.linking.kinds import is_full_name, is_person, is_place, is_topic
from linkeddocred.linking.proposal import Proposal
from linkeddocred.linking.reading import Named, Reading
from linkeddocred.page import Status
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
    if (title != page.title or title.startswith("List")) and _is_topic(proposal, entity, reading):
        return "other-topic"
    if len(entity.names) > 1 and title != page.title and _is_on_a_part(proposal, entity):
        return "short-name"
    if _is_on_a_region(proposal, entity) or _is_bare_surname(proposal, entity, reading):
        return "short-name"
    if proposal.rule not in _AT_THE_MENTION:
        if proposal.rule != Rule.LANGUAGE and _has_namesake(proposal, entity, reading):
            return "namesake"
        if is_person(entity.type) and " " not in proposal.name and ", " in title:
            return "other-sense"
        if not proposal.pages and _is_unusual(proposal, entity, senses):
            return "unusual"
    return proposal.doubt


def _is_topic(proposal: Proposal, entity: Named, reading: Reading) -> bool:
    """`Orontes river` ends in no common noun, if the page also links `Orontes River`."""
    name, title = proposal.name, proposal.resource.title
    return is_topic(name, entity.type, title) and all(
        is_topic(name, entity.type, link.target) for link in reading.links_titled(title)
    )


def _is_on_a_region(proposal: Proposal, entity: Named) -> bool:
    """Most of the letters of `Béjar, Province of Salamanca` are not the town's."""
    if "," not in proposal.name or not is_place(entity.type):
        return False
    is_linked = words(proposal.name.partition(",")[2]) == words(proposal.link.anchor)
    return is_linked and not set(words(proposal.name)) <= set(words(proposal.resource.title))


def _is_bare_surname(proposal: Proposal, entity: Named, reading: Reading) -> bool:
    """Where the sources lack the page `Mahler`, a piped link as near says who is meant."""
    name = proposal.name
    if not is_person(entity.type) or proposal.link.target != name or " " in name:
        return False
    links = reading.links_named(name)
    if proposal.rule == Rule.ALIGNED and len(links) > 1:
        links = [link for span in entity.spans for link in reading.links_at(span) if link in links]
    return proposal.resource.status == Status.UNKNOWN and any(
        link.target.endswith(f" {name}") and is_full_name(link.target) for link in links
    )


def _has_namesake(proposal: Proposal, entity: Named, reading: Reading) -> bool:
    """A shared name does not prove a shared link.

    But a name's usual sense is safe for the only place that has it, and for a place's adjective.
    """
    others = [
        it for it in reading.bearers.get(spelling(proposal.name), ()) if it.spans != entity.spans
    ]
    if others and proposal.pages and is_place(entity.type):
        # Corpora often part `the United Kingdom` from `United Kingdom`, for the article alone.
        places = [it for it in others if is_place(it.type) and set(it.names) & set(entity.names)]
        return bool(places) and squeeze(proposal.resource.title).startswith(squeeze(proposal.name))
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
    if usual in (title, f"{title}s") or title.startswith((f"{entity.main}, ", f"{entity.main} (")):
        return False
    return pages >= _USUAL_PAGES and pages / senses.total() >= _USUAL_SHARE
