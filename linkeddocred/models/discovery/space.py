"""From an item's several vectors to the one point that is clustered."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from sklearn.decomposition import PCA  # type: ignore[import-untyped]

from linkeddocred.models.discovery.queries import Embedded
from linkeddocred.models.discovery.recipes import Recipe

DIMENSIONS = 32
_NAMESAKES = 0.75
"""How far a mention moves towards the mean of those with the same text."""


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


def space(
    features: np.ndarray,
    recipe: Recipe,
    k: int | None = None,
    lens: np.ndarray | None = None,
    names: Sequence[str] = (),
) -> Space:
    """`lens` is a refinement's projection. What it sees counts for as much as all the rest.

    `names` are the mentions' texts, since a name seldom has two types in one corpus.
    """
    if not (whole := _variance(features)):
        return Space(np.zeros((len(features), 1)))
    if recipe.raw:
        points, kept = features, whole
    else:
        size = min(max(DIMENSIONS, k or 0), *features.shape)
        points = PCA(size, svd_solver="randomized", random_state=0).fit_transform(features)
        kept = _variance(points)
        points /= _lengths(points)[:, None]
    if lens is not None:
        points = np.hstack([_scaled(points, 1), _scaled(features @ lens, 1)])
    if names and not recipe.raw:
        points = _pooled(points, names)
    return Space(_scaled(points, kept), max(whole - kept, 0))


def _pooled(points: np.ndarray, names: Sequence[str]) -> np.ndarray:
    numbers: dict[str, int] = {}
    groups = np.array([numbers.setdefault(name, len(numbers)) for name in names])
    means = np.zeros((len(numbers), points.shape[1]), points.dtype)
    np.add.at(means, groups, points)
    means /= np.bincount(groups)[:, None]
    pooled: np.ndarray = points + _NAMESAKES * (means[groups] - points)
    return pooled


def _scaled(points: np.ndarray, variance: float) -> np.ndarray:
    scaled: np.ndarray = points * (variance / max(_variance(points), 1e-12)) ** 0.5
    return scaled


def _lengths(vectors: np.ndarray) -> np.ndarray:
    lengths: np.ndarray = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return lengths.clip(1e-6)


def _variance(points: np.ndarray) -> float:
    return float(points.var(0).sum())
