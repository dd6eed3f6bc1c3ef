"""Order the pages that a person is shown. Nothing here decides a link."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from linkeddocred import titles
from linkeddocred.linking.kinds import is_topic
from linkeddocred.linking.proposal import Proposal
from linkeddocred.page import Page, Resource, Status
from linkeddocred.text import unaccented, words

SHOWN = 5
_STEM = 4

Vote = tuple[str, float]
"""A title, and how strongly one clue points to it."""


@lru_cache(1 << 14)
def _stems(name: str) -> frozenset[str]:
    """Words cut short, so that `Iranian` meets `Iran` and `Medalists` meets `Medal`."""
    own = words(unaccented(name))
    return frozenset(word[:_STEM] for word in own if word != "the" and word != "of")


class Surroundings:
    """A document's words and its article's links, arranged once for all its entities."""

    def __init__(self, text: str, page: Page | None) -> None:
        self.words = frozenset(words(text))
        self._targets: dict[str, set[tuple[str, str]]] = defaultdict(set)
        links = (
            [(link.target, link.anchor) for link in (*page.links, *page.other_links)]
            if page
            else []
        )
        links += [(page.title, name) for name in page.bold or ("",)] if page else []
        self.targets = frozenset(target for target, _ in links)
        for target, anchor in set(links):
            for name in {anchor, titles.without_qualifier(target)}:
                for stem in _stems(name):
                    self._targets[stem].add((target, name))

    def links_like(self, name: str) -> list[Vote]:
        """The page's links, by how much of the name their anchor or title has."""
        own, exact = _stems(name), set(words(name))
        best: dict[str, float] = {}
        for target, text in {each for stem in own for each in self._targets.get(stem, ())}:
            shared = len(own & (theirs := _stems(text)))
            fit = (shared / len(own)) ** 2 * (1 + shared / len(theirs)) / 2
            fit *= 0.6 if exact.isdisjoint(words(text)) else 1
            best[target] = max(best.get(target, 0), fit)
        votes = [(target, 3 * fit) for target, fit in best.items() if fit > 0.15]
        return sorted(votes, key=lambda vote: (-vote[1], vote[0]))[: 2 * SHOWN]


def near_names(name: str) -> list[str]:
    """The name in the singular, in another case, or without a describing word before it."""
    parts = name.split()
    forms = {name.removesuffix("s"), name.capitalize(), name[:1].upper() + name[1:]}
    if len(parts) > 1:
        forms.add(" ".join((parts[0].removesuffix("s"), *parts[1:])))
        if parts[0].islower() or len(parts) > 2:
            forms.add(" ".join(parts[1:]))
    return sorted(forms - {name})


def by_proposals(proposals: Sequence[Proposal]) -> Iterator[Vote]:
    best: dict[str, float] = {}
    for each in proposals:
        best[each.resource.title] = max(best.get(each.resource.title, 0), each.score)
    return ((title, 0.5 + 2 * score) for title, score in best.items())


def by_usage(name: str, entity_type: str, usage: Mapping[str, int]) -> Iterator[Vote]:
    """What editors elsewhere link the name to. Even one page's choice is worth showing."""
    total = sum(usage.values())
    for title in sorted(usage, key=lambda title: (-usage[title], title))[: 2 * SHOWN]:
        fits = 0.3 if is_topic(name, entity_type, title) else 1
        yield title, fits * (0.7 + 3 * (usage[title] / (total + 1)) ** 0.5)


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
    surroundings: Surroundings | None,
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
        if surroundings and (rest := set(words(title)) - own):
            scores[title] += 0.5 * len(rest & surroundings.words) / len(rest)
        if surroundings and title in surroundings.targets:
            scores[title] += 0.5
    return sorted(scores, key=lambda title: (-round(scores[title], 6), title))[:SHOWN]
