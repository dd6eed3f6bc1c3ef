"""Order the pages that a person is shown. Nothing here decides a link."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from linkeddocred import titles
from linkeddocred.linking.proposal import Proposal
from linkeddocred.page import Page, Resource, Status
from linkeddocred.text import words

SHOWN = 5

Vote = tuple[str, float]
"""A title, and how strongly one clue points to it."""


class Surroundings:
    """A document's words and its article's links, arranged once for all its entities."""

    def __init__(self, text: str, page: Page | None) -> None:
        self.words = frozenset(words(text))
        self._targets: dict[str, set[tuple[str, frozenset[str]]]] = defaultdict(set)
        links = (
            [(link.target, link.anchor) for link in (*page.links, *page.other_links)]
            if page
            else []
        )
        links += [(page.title, name) for name in page.bold or ("",)] if page else []
        for target, anchor in set(links):
            for name in {anchor, titles.without_qualifier(target)}:
                own = frozenset(words(name))
                for word in own:
                    self._targets[word].add((target, own))

    def links_like(self, name: str) -> Iterator[Vote]:
        """The page's links, by how much of the name their anchor or title has."""
        own = frozenset(words(name))
        best: dict[str, float] = {}
        for target, theirs in {each for word in own for each in self._targets.get(word, ())}:
            shared = len(own & theirs)
            fit = (shared / len(own)) ** 2 * (1 + shared / len(theirs)) / 2
            best[target] = max(best.get(target, 0), fit)
        return ((target, 3 * fit) for target, fit in best.items() if fit > 0.15)


def by_proposals(proposals: Sequence[Proposal]) -> Iterator[Vote]:
    best: dict[str, float] = {}
    for each in proposals:
        best[each.resource.title] = max(best.get(each.resource.title, 0), each.score)
    return ((title, 0.5 + 2 * score) for title, score in best.items())


def by_search(name: str, hits: Sequence[str]) -> Iterator[Vote]:
    """A hit whose title has none of the name's words only mentions it, and counts for little."""
    own = set(words(name))
    for rank, title in enumerate(hits):
        shared = len(own.intersection(words(title))) / max(len(own), 1)
        yield title, (0.2 + shared**2) / (1 + rank / 3)


def best(
    votes: Sequence[Vote],
    names: Sequence[str],
    resources: Mapping[str, Resource],
    context: frozenset[str],
) -> list[str]:
    """The likeliest articles. `resources` has every title voted for, and each name as a title."""
    scores: dict[str, float] = defaultdict(float)
    for title, weight in votes:
        if resources[title].status in (Status.ARTICLE, Status.UNKNOWN):
            scores[resources[title].title] += weight
    for resource in {resources[titles.clean(name)] for name in names}:
        if (
            resource.status == Status.ARTICLE or resource.title in scores
        ) and not resource.fragment:
            scores[resource.title] += 2.5
    own = {word for name in names for word in words(name)}
    for title in scores:
        if rest := set(words(title)) - own:
            scores[title] += 0.5 * len(rest & context) / len(rest)
    return sorted(scores, key=lambda title: (-round(scores[title], 6), title))[:SHOWN]
