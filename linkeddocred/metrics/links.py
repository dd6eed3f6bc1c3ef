"""Where each gold link comes in the predicted ranking (thesis, III.5.5)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from linkeddocred.metrics.counts import LINKING, Statistics
from linkeddocred.metrics.pages import NEW, Pages
from linkeddocred.metrics.reading import Annotation, Link, Typed, Written
from linkeddocred.model import IGNORED, Span
from linkeddocred.rule import FROM_OTHER_PAGES

_LITERAL_TYPES = ("NUM", "TIME")
_OTHER_PAGES = frozenset(rule.value for rule in FROM_OTHER_PAGES)


class Ranked(Struct, frozen=True, gc=False):
    """A gold entity with a page or with none, and what was predicted for it."""

    entity: Typed
    link: Link
    page: str
    rank: int | None
    """From 1. None if no list has the page."""
    first: str | None
    """The predicted page that nothing beats or ties with."""
    detected: bool


def candidates(entity: Written) -> list[str]:
    given = entity.predicted_entity_linking
    if given is None:
        return _own_link(entity)
    return [
        name
        for each in (given if isinstance(given, list) else (given,))
        if (name := each if isinstance(each, str) else NEW if each is None else each.name)
        and name != IGNORED
    ]


def _own_link(entity: Written) -> list[str]:
    name = entity.entity_linking.name if entity.entity_linking else None
    return [name] if name and name != IGNORED else []


def names(documents: Iterable[Annotation]) -> Iterator[str]:
    for document in documents:
        for entity in document.written:
            yield from candidates(entity)
            yield from _own_link(entity)


def titles_by_id(documents: Iterable[Annotation]) -> dict[str, str]:
    found: dict[str, str] = {}
    for document in documents:
        for entity in document.written:
            link = entity.entity_linking
            if link and (id := link.wikidata_resource) and (title := link.wikipedia_resource):
                found[id] = min(title, found[id]) if id in found else title
    return found


def ranked(
    gold: Annotation, predicted: Annotation, pages: Pages, other_pages: bool, tally: Counter[str]
) -> list[Ranked]:
    """`tally` counts the gold entities that are open, literal, or linked from other pages."""
    judged = []
    accepted: dict[Typed, tuple[str, ...]] = {}
    for entity, written in zip(gold.entities, gold.written, strict=True):
        link = written.entity_linking
        name = link.name if link else None
        if name == IGNORED or entity[0] in _LITERAL_TYPES:
            tally["literal"] += 1
        elif not link or not name:
            tally["open"] += 1
        else:
            if link.evidence and link.rule in _OTHER_PAGES:
                tally["from_other_pages"] += 1
                if not other_pages:
                    continue
            page = pages[name]
            judged.append((entity, link, page))
            # No prediction can tell apart twins, which have one type and the same mentions.
            accepted[entity] = (*accepted.get(entity, ()), page)
    exact = dict(zip(predicted.entities, predicted.written, strict=True))
    has_twins = len(exact) < len(predicted.entities)
    owners = None
    found = []
    for entity, link, page in judged:
        if has_twins or (same := exact.get(entity)) is None:
            owners = owners or _owners(predicted)
            votes = _votes(entity, predicted, owners)
            lists = [(_pages(predicted.written[at], pages), n) for at, n in votes.items()]
        else:
            lists = [(_pages(same, pages), 1)]
        rank, first = _place(accepted[entity], lists)
        found.append(Ranked(entity, link, page, rank, first, bool(lists)))
    return found


def _pages(entity: Written, pages: Pages) -> list[str]:
    return list(dict.fromkeys(map(pages.__getitem__, candidates(entity))))


def _owners(predicted: Annotation) -> dict[Span, list[int]]:
    owners = defaultdict(list)
    for position, (_, spans) in enumerate(predicted.entities):
        for span in spans:
            owners[span].append(position)
    return owners


def _votes(entity: Typed, predicted: Annotation, owners: dict[Span, list[int]]) -> dict[int, int]:
    """How many of the gold entity's mentions each predicted entity answers for."""
    kind, spans = entity
    votes: dict[int, int] = {}
    for span in spans:
        voters = owners.get(span, ())
        if len(voters) > 1:
            others = (predicted.entities[at] for at in voters)
            fits = [(len(spans & own) / len(spans | own), it == kind) for it, own in others]
            best = max(fits)
            voters = [at for at, fit in zip(voters, fits, strict=True) if fit == best]
        for at in voters:
            votes[at] = votes.get(at, 0) + 1
    return votes


def rank_sums(lists: Iterable[tuple[list[str], int]]) -> dict[str, int]:
    """III.28 and III.38, for lists that each stand for some mentions. The lowest sum is best.

    It is less the sum that a page would get if it were in no list, which is the same for all.
    """
    scores: dict[str, int] = defaultdict(int)
    for listed, votes in lists:
        for index, page in enumerate(listed):
            scores[page] += votes * (index - len(listed) - 1)
    return scores


def _place(
    accepted: Sequence[str], lists: Sequence[tuple[list[str], int]]
) -> tuple[int | None, str | None]:
    """The rank of the accepted page, and the page in first place."""
    if len(lists) == 1:
        only = lists[0][0]
        for rank, page in enumerate(only, 1):
            if page in accepted:
                return rank, only[0]
        return None, only[0] if only else None
    scores = rank_sums(lists)
    lowest = min(scores.values(), default=0)
    leaders = [page for page, score in scores.items() if score == lowest]
    first = leaders[0] if len(leaders) == 1 else None
    if not (own := [scores[page] for page in accepted if page in scores]):
        return None, first
    best = min(own)
    return 1 + sum(score <= best for page, score in scores.items() if page not in accepted), first


def statistics(found: Iterable[Ranked]) -> Statistics:
    linked = first = top_five = listed = ranks = new = right = wrongly_new = 0
    for each in found:
        rank = each.rank
        if each.page == NEW:
            new += 1
            right += rank == 1
            continue
        linked += 1
        if rank:
            first += rank == 1
            top_five += rank <= 5
            listed += 1
            ranks += rank
        if each.first == NEW and rank != 1:
            wrongly_new += 1
    return {
        LINKING: (linked, first, top_five, listed, ranks),
        "new_entities": (right, right + wrongly_new, right, new),
    }
