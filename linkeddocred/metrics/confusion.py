"""A confusion matrix, reordered so that clusters can be read against classes (appendix A)."""

from collections.abc import Hashable

import numpy as np
from msgspec import Struct
from scipy.optimize import linear_sum_assignment  # type: ignore[import-untyped]
from scipy.sparse import csr_array  # type: ignore[import-untyped]
from scipy.sparse.csgraph import reverse_cuthill_mckee  # type: ignore[import-untyped]

from linkeddocred.metrics.clustering import Labels, cells


class Matrix(Struct, frozen=True):
    """A row for each gold label and a column for each predicted one."""

    rows: list[Hashable]
    columns: list[Hashable]
    counts: list[list[int]]


def matrix(gold: Labels, predicted: Labels, threshold: float = 0.01) -> Matrix:
    """The heaviest diagonal, with confusions of at least `threshold` of the items next to it.

    The label None stands for an item that one side lacks. It comes last, off the diagonal.
    """
    table = cells(gold, predicted)
    rows, columns = (sorted(set(side) - {None}, key=repr) for side in (gold, predicted))
    if rows and columns:
        counts = np.array([[table[row, column] for column in columns] for row in rows])
        row_places, column_places = _places(counts, threshold * len(gold))
        rows = [rows[at] for at in np.argsort(row_places)]
        columns = [columns[at] for at in np.argsort(column_places)]
    rows += [None] * (None in gold)
    columns += [None] * (None in predicted)
    return Matrix(rows, columns, [[table[row, column] for column in columns] for row in rows])


def _places(counts: np.ndarray, least: float) -> tuple[np.ndarray, np.ndarray]:
    """A class and its main cluster are one node, so that reordering keeps them on the diagonal."""
    paired = linear_sum_assignment(counts, maximize=True)
    pairs, size = min(counts.shape), max(counts.shape)
    row_nodes, column_nodes = (
        np.argsort(np.concatenate([side, np.setdiff1d(np.arange(length), side)]))
        for side, length in zip(paired, counts.shape, strict=True)
    )
    heavy_rows, heavy_columns = np.nonzero((counts >= least) & (counts > 0))
    edges = row_nodes[heavy_rows], column_nodes[heavy_columns]
    graph = csr_array((np.ones(len(heavy_rows)), edges), shape=(size, size))
    places = np.argsort(reverse_cuthill_mckee(graph + graph.T, symmetric_mode=True))
    places[pairs:] += size  # Labels without a partner follow the diagonal.
    return places[row_nodes], places[column_nodes]
