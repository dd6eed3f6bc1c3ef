"""Intervals from resampling documents, for one system or for the difference between two."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linkeddocred.metrics.counts import Figures, Statistics, figures, total

_PERCENTILES = (2.5, 97.5)


def resampled(documents: Sequence[Statistics], resamples: int, seed: int) -> list[Figures]:
    """One seed draws the same documents for every system, which is what pairs a comparison."""
    tables = {
        name: np.array([each.get(name, [0] * len(row)) for each in documents], dtype=float)
        for name, row in total(documents).items()
    }
    random, count = np.random.default_rng(seed), len(documents)
    found = []
    for _ in range(resamples):
        weights = np.bincount(random.integers(count, size=count), minlength=count).astype(float)
        sums = {name: (weights @ table).tolist() for name, table in tables.items()}
        # A resample with nothing to score says nothing about the system.
        found.append(figures({name: row for name, row in sums.items() if any(row)}))
    return found


def intervals(observed: Figures, drawn: Sequence[Figures]) -> dict[str, dict[str, Any]]:
    return {
        name: {figure: _interval(_values(drawn, name, figure)) for figure in values}
        for name, values in observed.items()
    }


def compared(
    own: Figures, other: Figures, own_drawn: Sequence[Figures], other_drawn: Sequence[Figures]
) -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for name, values in own.items():
        for figure, value in values.items():
            if value is None or (theirs := other.get(name, {}).get(figure)) is None:
                continue
            gaps = _values(own_drawn, name, figure) - _values(other_drawn, name, figure)
            gaps = gaps[~np.isnan(gaps)].round(12)
            rarer_side = int(min((gaps <= 0).sum(), (gaps >= 0).sum()))
            found.setdefault(name, {})[figure] = {
                "other": theirs,
                "difference": value - theirs,
                "interval": _interval(gaps),
                "p": min(1.0, 2 * (rarer_side + 1) / (len(gaps) + 1)),
            }
    return found


def _values(drawn: Sequence[Figures], name: str, figure: str) -> np.ndarray:
    return np.array([each.get(name, {}).get(figure) for each in drawn], dtype=float)


def _interval(values: np.ndarray) -> list[float] | None:
    values = values[~np.isnan(values)]
    return [float(end) for end in np.percentile(values, _PERCENTILES)] if len(values) else None
