"""Statistics that add up over documents, and the figures that follow from their sums."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from math import fsum

Counts = tuple[float, float, float, float]
"""The credit that predictions earn, their number, the credit that gold items earn, their number."""

Statistics = Mapping[str, Sequence[float]]
"""`Counts` by metric. Under `linking`: entities, hits at 1, hits at 5, found, the sum of ranks."""

Figures = dict[str, dict[str, float | None]]

LINKING = "linking"


def of_sets(gold: Set[object], predicted: Set[object]) -> Counts:
    both = len(gold & predicted)
    return both, len(predicted), both, len(gold)


def total(parts: Iterable[Statistics]) -> dict[str, list[float]]:
    """`fsum` rounds once, so the order of the parts cannot show in the last digit."""
    rows = defaultdict(list)
    for part in parts:
        for name, row in part.items():
            rows[name].append(row)
    return {name: list(map(fsum, zip(*each, strict=True))) for name, each in rows.items()}


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def figures(sums: Statistics) -> Figures:
    return {name: (_ranks if name == LINKING else _scores)(*row) for name, row in sums.items()}


def _scores(*row: float) -> dict[str, float | None]:
    right, predicted, found, gold = row
    nothing_to_find = float(not predicted and not gold)
    precision = right / predicted if predicted else nothing_to_find
    recall = found / gold if gold else nothing_to_find
    return {"precision": precision, "recall": recall, "f1": f1(precision, recall)}


def _ranks(*row: float) -> dict[str, float | None]:
    entities, first, top_five, found, ranks = row
    return {
        "hit_at_1": first / entities if entities else None,
        "hit_at_5": top_five / entities if entities else None,
        "not_found": (entities - found) / entities if entities else None,
        "mean_rank": ranks / found if found else None,
    }
