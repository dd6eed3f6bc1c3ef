"""Mentions, coreference, entities and relations in one document (thesis, III.5.1 to III.5.4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from math import fsum

from linkeddocred.metrics.counts import Counts, of_sets
from linkeddocred.metrics.reading import Spans, Triple, Typed
from linkeddocred.model import Span


def clusters(entities: Iterable[Typed]) -> dict[Span, Spans]:
    """Each mention's cluster. One that is in several entities has all their mentions."""
    found: dict[Span, Spans] = {}
    for _, spans in entities:
        for span in spans:
            found[span] = found[span] | spans if span in found else spans
    return found


def mentions(gold: Set[Typed], predicted: Set[Typed]) -> dict[str, Counts]:
    true, given = clusters(gold), clusters(predicted)
    missed, spurious = frozenset(true.keys() - given), frozenset(given.keys() - true)
    both = len(true) - len(missed)
    mention = both, len(given), both, len(true)
    if not true or not given:
        # One error cluster would hold every mention, and B³ would reward it for that.
        return {"mention": mention, "coreference": mention}
    pairs = [(cluster, given.get(span, missed)) for span, cluster in true.items()]
    pairs += [(spurious, given[span]) for span in spurious]
    precision, recall = [], []
    for (theirs, own), number in Counter(pairs).items():
        shared = number * len(theirs & own)
        precision.append(shared / len(own))
        recall.append(shared / len(theirs))
    coreference = fsum(precision), len(pairs), fsum(recall), len(pairs)
    return {"mention": mention, "coreference": coreference}


def entities(gold: Set[Typed], predicted: Set[Typed]) -> dict[str, Counts]:
    hard = of_sets(gold, predicted)
    right, found = (
        _entity_credit(predicted - gold, gold),
        _entity_credit(gold - predicted, predicted),
    )
    return {"entity_hard": hard, "entity_soft": _softened(hard, right, found)}


def relations(gold: Set[Triple], predicted: Set[Triple]) -> dict[str, Counts]:
    hard = of_sets(gold, predicted)
    right, found = _pair_credit(predicted - gold, gold), _pair_credit(gold - predicted, predicted)
    return {"relation_hard": hard, "relation_soft": _softened(hard, right, found)}


def _softened(hard: Counts, right: float, found: float) -> Counts:
    """An exact match earns 1 in the soft metric too, so only the rest need a closer look."""
    return hard[0] + right, hard[1], hard[2] + found, hard[3]


def _entity_credit(inexact: Set[Typed], others: Set[Typed]) -> float:
    """The share of each entity's mentions that the other side has under the same type."""
    if not inexact:
        return 0
    of_type: dict[str, set[Span]] = defaultdict(set)
    for kind, spans in others:
        of_type[kind] |= spans
    return fsum([len(spans & of_type[kind]) / len(spans) for kind, spans in inexact])


def _pair_credit(inexact: Set[Triple], others: Set[Triple]) -> float:
    """The share of each relation's pairs of mentions that the other side relates in that way."""
    labels = {triple[0] for triple in inexact}
    tails: dict[tuple[str, Span], set[Span]] = defaultdict(set)
    for label, (_, head), (_, tail) in others:
        if label in labels:
            for span in head:
                tails[label, span] |= tail
    credits = []
    for label, (_, head), (_, tail) in inexact:
        shared = 0
        for span in head:
            if related := tails.get((label, span)):
                shared += len(tail & related)
        credits.append(shared / (len(head) * len(tail)))
    return fsum(credits)
