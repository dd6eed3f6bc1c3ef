"""k-means with a given k, BIC's or the elbow's; or OPTICS (thesis, IV.3.2 and V.3.2.2)."""

import math
import warnings
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from sklearn.cluster import OPTICS, KMeans  # type: ignore[import-untyped]
from sklearn.exceptions import ConvergenceWarning  # type: ignore[import-untyped]
from sklearn.kernel_ridge import KernelRidge  # type: ignore[import-untyped]
from sklearn.metrics import pairwise_distances, silhouette_score  # type: ignore[import-untyped]

from linkeddocred.models.discovery.space import Space

Rule = Literal["bic", "elbow", "optics"]
Curve = dict[int, float]
"""The rule's value at each k that was tried."""

NOISE = -1
SAMPLES = {"bic": 1000, "elbow": 2000}
"""Items that choose k. On more, BIC's k grows with the corpus and not with its schema."""
FIRST_BOUND = 50

_RESTARTS, _TRIAL_RESTARTS = 10, 3
_GOLDEN = (3 - 5**0.5) / 2
_ELBOW_BOUND, _ELBOW_TRIALS = 100, 24
_FEWEST = 5
"""Members of a dense region, and of the mean cluster at the largest k that is tried."""


def kmeans(points: np.ndarray, k: int, seed: int) -> np.ndarray:
    labels: np.ndarray = _fit(points, k, seed, _RESTARTS).labels_
    return labels


def optics(points: np.ndarray) -> np.ndarray:
    """An item in no dense region gets `NOISE`."""
    if len(points) <= _FEWEST:
        return np.full(len(points), NOISE)
    with np.errstate(divide="ignore", invalid="ignore"):  # Twins are at no distance.
        labels: np.ndarray = OPTICS(min_samples=_FEWEST, metric="euclidean").fit_predict(points)
    return labels


def estimate(space: Space, rule: Rule, seed: int, whole: bool = False) -> tuple[int, Curve]:
    """`whole` gives BIC every item, as the thesis does."""
    if not (whole and rule == "bic"):
        space = sample(space, SAMPLES[rule], seed)
    most = min(len(np.unique(space.points, axis=0)), max(len(space.points) // _FEWEST, 2))
    if most <= 2:
        return most, {}
    if rule == "elbow":
        return _elbow(space.points, min(most, _ELBOW_BOUND), seed)
    return ternary(lambda k: bic(space, k, seed), min(most, FIRST_BOUND), most)


def sample(space: Space, size: int, seed: int) -> Space:
    drawn = np.random.default_rng(seed).permutation(len(space.points))[:size]
    return Space(space.points[np.sort(drawn)], space.floor)


def bic(space: Space, k: int, seed: int) -> float:
    n = len(space.points)
    residual = _fit(space.points, k, seed, _TRIAL_RESTARTS).inertia_ / n + space.floor
    return n * math.log(max(residual, 1e-12)) + k * math.log(n)


def ternary(cost: Callable[[int], float], bound: int, most: int) -> tuple[int, Curve]:
    """The k from 2 to `most` with the least cost. `bound` doubles while the least lies on it.

    The range is cut at the golden ratio and not in thirds, so each round needs one new trial.
    """
    below, above = 1, bound + 1
    best = below + max(1, round(_GOLDEN * (above - below)))
    curve = {best: cost(best)}
    while True:
        if best == bound < most:
            bound = min(2 * bound, most)
            above = bound + 1
        if above - below <= 2:
            return best, dict(sorted(curve.items()))
        gap = max(above - best, below - best, key=abs)
        k = best + round(_GOLDEN * gap)
        curve[k] = cost(k)
        best, worse = sorted((best, k), key=lambda k: (curve[k], k))
        below, above = (worse, above) if worse < best else (below, worse)


def _elbow(points: np.ndarray, bound: int, seed: int) -> tuple[int, Curve]:
    """The top of the silhouette's curve, smoothed by a ridge regression with a Gaussian kernel."""
    distances = pairwise_distances(points)
    curve = {}
    for k in sorted({round(k) for k in np.geomspace(2, bound, _ELBOW_TRIALS)}):
        labels = _fit(points, k, seed, _TRIAL_RESTARTS).labels_
        parted = len(set(labels)) > 1
        curve[k] = float(silhouette_score(distances, labels, metric="precomputed")) if parted else 0
    values, every = np.array(list(curve.values())), np.arange(2, bound + 1)
    ridge = KernelRidge(alpha=0.01, kernel="rbf", gamma=4)
    ridge.fit(np.log(list(curve))[:, None], values - values.mean())
    return int(every[ridge.predict(np.log(every)[:, None]).argmax()]), curve


def _fit(points: np.ndarray, k: int, seed: int, restarts: int) -> Any:
    with warnings.catch_warnings():
        # With fewer distinct points than k, there are fewer clusters, and the result shows it.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return KMeans(k, n_init=restarts, random_state=seed).fit(points)
