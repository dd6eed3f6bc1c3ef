"""From an item's several vectors to the one point that is clustered."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from sklearn.decomposition import PCA  # type: ignore[import-untyped]

from linkeddocred.models.discovery.queries import Embedded
from linkeddocred.models.discovery.recipes import Recipe

DIMENSIONS = 32


class Space(Struct, frozen=True):
    points: np.ndarray
    floor: float = 0.0
    """The mean square that reduction took from a point. No clustering explains it."""


def features(embedded: Sequence[Embedded], recipe: Recipe) -> np.ndarray:
    """What the whole corpus shares is taken away, and each vector gets its weight as a length."""
    vectors = np.stack([each.vectors for each in embedded], dtype=np.float32)
    if not recipe.raw:
        vectors -= vectors.mean(0, dtype=np.float64)
        shares = np.array(recipe.weights) / sum(recipe.weights)
        vectors *= (np.sqrt(shares) / _lengths(vectors))[..., None]
    return vectors.reshape(len(vectors), -1)


def space(features: np.ndarray, recipe: Recipe, k: int | None, lens: np.ndarray | None) -> Space:
    """`lens` is a refinement's projection. What it sees counts for as much as all the rest."""
    if recipe.raw or not features.var(0).any():
        plain = Space(features - features.mean(0))
    else:
        size = min(max(DIMENSIONS, k or 0), *features.shape)
        points = PCA(size, svd_solver="randomized", random_state=0).fit_transform(features)
        kept = _variance(points)
        unit = points / _lengths(points)[:, None]
        plain = Space(unit * kept**0.5, max(_variance(features) - kept, 0))
    if lens is None:
        return plain
    seen = features @ lens
    seen *= (_variance(plain.points) / max(_variance(seen), 1e-12)) ** 0.5
    return Space(np.hstack([plain.points, seen]) * 0.5**0.5, plain.floor)


def _lengths(vectors: np.ndarray) -> np.ndarray:
    lengths: np.ndarray = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return lengths.clip(1e-6)


def _variance(points: np.ndarray) -> float:
    return float(points.var(0).sum())
