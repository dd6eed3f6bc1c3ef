"""Predicted types as clusters, whose names need not be the gold's (thesis, III.5.6)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from msgspec.structs import asdict

from linkeddocred.metrics import clustering, confusion
from linkeddocred.metrics.reading import Annotation

Items = Callable[[Annotation], Iterable[tuple[Hashable, str]]]
Pairs = Sequence[tuple[Annotation, Annotation]]


def entity_types(pairs: Pairs) -> dict[str, Any]:
    return _scored(pairs, lambda it: ((at, kind) for kind, spans in it.entities for at in spans))


def relation_types(pairs: Pairs) -> dict[str, Any]:
    return _scored(pairs, lambda it: (((h[1], t[1]), label) for label, h, t in it.triples()))


def _scored(pairs: Pairs, items: Items) -> dict[str, Any]:
    labelled: list[tuple[set[str], set[str]]] = []
    for pair in pairs:
        labels: dict[Hashable, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
        for side, document in enumerate(pair):
            for item, label in items(document):
                labels[item][side].add(label)
        labelled += labels.values()
    return compare(labelled)


def compare(labelled: list[tuple[set[str], set[str]]]) -> dict[str, Any]:
    """Each item's gold labels against its predicted ones. The sets are used up."""
    paired = list(_paired(labelled))
    gold, predicted = [each for each, _ in paired], [each for _, each in paired]
    matrix = asdict(confusion.matrix(gold, predicted))
    return {**clustering.scores(gold, predicted), "items": len(paired), "confusion": matrix}


def _paired(labelled: list[tuple[set[str], set[str]]]) -> Iterator[tuple[str | None, str | None]]:
    """Where an item has several labels, those that go together most in the corpus pair first."""
    together = Counter(pair for gold, given in labelled for pair in product(gold, given))
    classes = Counter(label for gold, _ in labelled for label in gold)
    clusters = Counter(label for _, given in labelled for label in given)
    dice = {(a, b): 2 * n / (classes[a] + clusters[b]) for (a, b), n in together.items()}
    for gold, given in labelled:
        for a, b in sorted(product(gold, given), key=lambda pair: (-dice[pair], pair)):
            if a in gold and b in given:
                gold.remove(a)
                given.remove(b)
                yield a, b
        yield from ((label, None) for label in gold)
        yield from ((None, label) for label in given)
