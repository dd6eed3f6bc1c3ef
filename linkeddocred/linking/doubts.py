"""Cases where an editor's link is real but is likely not about the entity."""

from collections.abc import Sequence

from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.linking.proposal import Proposal, Rule
from linkeddocred.linking.reading import Reading
from linkeddocred.text import spelling


def mark(
    reading: Reading, proposals: Sequence[Sequence[Proposal]]
) -> tuple[tuple[Proposal, ...], ...]:
    """The same proposals, each with its doubt if there is one."""
    document, page = reading.document, reading.page
    is_guess = page.title_is_guess and page.title != titles.clean(document.title)
    bearers: dict[str, set[object]] = {}
    for entity in document.entities:
        for name in document.names(entity):
            bearers.setdefault(spelling(name), set()).add(entity.spans)

    def doubt(proposal: Proposal) -> str | None:
        if proposal.link.fragment or proposal.resource.fragment:
            return "section"
        if proposal.link.target == page.title and is_guess:
            return "untitled"
        if proposal.rule == Rule.LINKS_IN_PAGE and len(bearers[spelling(proposal.name)]) > 1:
            return "namesake"
        return None

    return tuple(tuple(replace(each, doubt=doubt(each)) for each in own) for own in proposals)
