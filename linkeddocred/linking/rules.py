"""The rules. Each reads what editors wrote and proposes; none decides."""

from collections.abc import Iterator

from linkeddocred import titles
from linkeddocred.linking.proposal import Proposal, Rule
from linkeddocred.linking.reading import Reading
from linkeddocred.model import Entity
from linkeddocred.page import Wikilink
from linkeddocred.text import similarity, squeeze


def propose(reading: Reading) -> list[list[Proposal]]:
    """Every rule's proposals, for each entity."""
    proposals = [
        [*aligned_links(entity, reading), *links_in_page(entity, reading)]
        for entity in reading.document.entities
    ]
    for index, proposal in subject(reading):
        proposals[index].append(proposal)
    return proposals


def aligned_links(entity: Entity, reading: Reading) -> Iterator[Proposal]:
    """An editor linked the very words that the mention came from."""
    for span in entity.spans:
        for link in reading.links_at(span):
            name = reading.document.surface(span)
            yield Proposal(Rule.ALIGNED, name, link, round(similarity(name, link.anchor), 4))


def links_in_page(entity: Entity, reading: Reading) -> Iterator[Proposal]:
    """Editors link only a name's first use, so look at the page's other links."""
    for name in reading.document.names(entity):
        for link in reading.links_named(name):
            yield Proposal(Rule.LINKS_IN_PAGE, name, link)


def subject(reading: Reading) -> Iterator[tuple[int, Proposal]]:
    """A page never links to itself. Its subject is the first entity that bears its name."""
    page, document = reading.page, reading.document
    own_names = (*page.bold[:1], titles.without_qualifier(page.title), page.title)
    own = {squeeze(name): name for name in own_names}
    bearers: dict[str, int] = {}
    spans = sorted((s, i) for i, entity in enumerate(document.entities) for s in entity.spans)
    for span, index in spans:
        name = document.surface(span)
        if (key := squeeze(name)) in own and key not in bearers:
            bearers[key] = index
            yield index, Proposal(Rule.SUBJECT, name, Wikilink(own[key], page.title))
