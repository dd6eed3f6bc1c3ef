"""What rules hand to `resolve`."""

from collections.abc import Iterable

from msgspec import Struct

from linkeddocred.linking.difference import Difference
from linkeddocred.linking.identify import Match
from linkeddocred.page import Resource, Status, Wikilink
from linkeddocred.rule import Rule


class Proposal(Struct, frozen=True, array_like=True, gc=False):
    """One rule's reason to think that one of an entity's names stands for a link's target."""

    rule: Rule
    name: str
    link: Wikilink
    score: float = 1.0
    resource: Resource = Resource("", Status.UNKNOWN)
    """Where the link leads. Rules leave it empty; it is looked up for many at once."""
    doubt: str | None = None
    """Why this evidence should not be acted on, though a person may want to see it."""
    through: int | None = None
    """The entity whose link this borrows. It holds only while that entity has that link."""
    pages: int = 0
    """How many other pages link the name so. `score` is then their share."""


class Findings(Struct, frozen=True, array_like=True):
    """All that the wiki says about one document, before thresholds."""

    article: Match | None
    rivals: tuple[Match, ...]
    proposals: tuple[tuple[Proposal, ...], ...]
    """For each entity, in order."""
    name_keys: tuple[str, ...]
    """As `decision.name_keys` gives them. They are kept here because they are slow to make."""
    failure: str | None = None
    """Why the wiki could not be asked. Such findings are never kept."""
    difference: Difference | None = None
    """The alignment with the article, kept so that a rebuild's report reads no page."""


def best_by_title(proposals: Iterable[Proposal]) -> list[Proposal]:
    """The highest-scoring proposal for each page, the best first."""
    best: dict[str, Proposal] = {}
    for proposal in sorted(proposals, key=lambda each: -each.score):
        best.setdefault(proposal.resource.title, proposal)
    return list(best.values())
