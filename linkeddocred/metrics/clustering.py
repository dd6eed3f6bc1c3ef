"""Compare two labellings of the same items, whatever the labels are called (thesis, III.5.6)."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import comb, fsum, log

import numpy as np
from scipy.special import gammaln  # type: ignore[import-untyped]

from linkeddocred.errors import LdrError
from linkeddocred.metrics.counts import f1

Labels = Sequence[Hashable]


def cells(gold: Labels, predicted: Labels) -> Counter[tuple[Hashable, Hashable]]:
    """How many items have each pair of labels."""
    if len(gold) != len(predicted):
        raise LdrError(f"{len(gold):,} gold labels but {len(predicted):,} predicted. Pair them up.")
    return Counter(zip(gold, predicted, strict=True))


def scores(gold: Labels, predicted: Labels) -> dict[str, float]:
    return {
        "b3": b3(gold, predicted)[2],
        "v_measure": v_measure(gold, predicted)[2],
        "ari": ari(gold, predicted),
        "ami": ami(gold, predicted),
    }


def b3(gold: Labels, predicted: Labels) -> tuple[float, float, float]:
    """Bagga and Baldwin's precision, recall and F1."""
    if not (table := cells(gold, predicted)):
        return 1.0, 1.0, 1.0
    classes, clusters = Counter(gold), Counter(predicted)
    precision = fsum(n * n / clusters[label] for (_, label), n in table.items()) / len(gold)
    recall = fsum(n * n / classes[label] for (label, _), n in table.items()) / len(gold)
    return precision, recall, f1(precision, recall)


def v_measure(gold: Labels, predicted: Labels) -> tuple[float, float, float]:
    """Homogeneity, completeness and their harmonic mean."""
    of_gold, of_predicted, mutual = _information(gold, predicted)
    homogeneity = mutual / of_gold if of_gold else 1.0
    completeness = mutual / of_predicted if of_predicted else 1.0
    return homogeneity, completeness, f1(homogeneity, completeness)


def ari(gold: Labels, predicted: Labels) -> float:
    both, of_gold, of_predicted = (
        sum(comb(size, 2) for size in sizes.values())
        for sizes in (cells(gold, predicted), Counter(gold), Counter(predicted))
    )
    if both == of_gold == of_predicted:
        return 1.0
    pairs, chance = comb(len(gold), 2), of_gold * of_predicted
    return 2 * (both * pairs - chance) / ((of_gold + of_predicted) * pairs - 2 * chance)


def ami(gold: Labels, predicted: Labels) -> float:
    """Normalised by the arithmetic mean of the two entropies."""
    classes, clusters = Counter(gold), Counter(predicted)
    if len(cells(gold, predicted)) == len(classes) == len(clusters):
        return 1.0
    of_gold, of_predicted, mutual = _information(gold, predicted)
    chance = _expected_information(classes.values(), clusters.values(), len(gold))
    return (mutual - chance) / ((of_gold + of_predicted) / 2 - chance)


def _information(gold: Labels, predicted: Labels) -> tuple[float, float, float]:
    """The two entropies, and the mutual information."""
    joint, of_gold, of_predicted = (
        fsum(size / len(gold) * log(len(gold) / size) for size in sizes.values())
        for sizes in (cells(gold, predicted), Counter(gold), Counter(predicted))
    )
    mutual = min(of_gold + of_predicted - joint, of_gold, of_predicted)
    return of_gold, of_predicted, max(mutual, 0.0)


def _expected_information(classes: Iterable[int], clusters: Iterable[int], items: int) -> float:
    """By chance a cell's count is hypergeometric. Groups of one size need working out only once."""
    factorial = gammaln(np.arange(items + 1) + 1)
    cluster_sizes = Counter(clusters)
    terms = []
    for a, rows in Counter(classes).items():
        for b, columns in cluster_sizes.items():
            n = np.arange(max(1, a + b - items), min(a, b) + 1)
            margins = factorial[[a, b, items - a, items - b]].sum() - factorial[items]
            inside = factorial[[n, a - n, b - n, items - a - b + n]].sum(axis=0)
            information = n / items * np.log(items * n / (a * b))
            terms.append(rows * columns * float(information @ np.exp(margins - inside)))
    return fsum(terms)
