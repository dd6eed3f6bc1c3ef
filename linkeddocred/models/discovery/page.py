"""One page that shows the clusters: examples, a map, how k was chosen, and the confusion matrix."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from msgspec import Struct
from sklearn.manifold import TSNE  # type: ignore[import-untyped]

from linkeddocred.metrics import tables
from linkeddocred.models.discovery import items
from linkeddocred.models.discovery.queries import Query
from linkeddocred.models.discovery.result import Discovery
from linkeddocred.report import page

MAP_POINTS = 1000
_WIDTH, _HEIGHT, _EDGE = 900, 560, 40
_AROUND = 12
_LETTER, _LINE = 8.5, 17


class _Group(Struct, frozen=True):
    """A cluster on the map."""

    dots: list[tuple[float, float, str]]
    label: tuple[float, float] | None


def html(found: Discovery) -> str:
    matrix = found.scores and tables.confusion("Confusion matrix", found.scores["confusion"])
    return page.render(
        "discovery.html",
        found=found,
        groups=_groups(found),
        size=(_WIDTH, _HEIGHT),
        drawn=min(MAP_POINTS, len(found.items)),
        matrix=matrix,
        excerpt=_excerpt,
    )


def _groups(found: Discovery) -> list[_Group]:
    drawn = np.random.default_rng(0).permutation(len(found.items))[:MAP_POINTS]
    places, labels = _flat(found.points[drawn]), np.array(found.labels)[drawn]
    boxes: list[tuple[float, float, float]] = []
    groups = []
    for label, cluster in enumerate(found.clusters):
        own, at = places[labels == label], None
        members = (found.items[number] for number in drawn[labels == label])
        names = (items.query(found.documents[it.document], it).names() for it in members)
        dots = [(x, y, " → ".join(name)) for (x, y), name in zip(own.tolist(), names, strict=True)]
        half = _LETTER * len(cluster.name) / 2
        # The name goes on the most central dot where it covers no larger cluster's.
        for x, y in sorted(own.tolist(), key=lambda dot: np.hypot(*(own - dot).T).sum()):
            x = min(max(x, half), _WIDTH - half)
            if all(abs(x - a) > half + other or abs(y - b) > _LINE for a, b, other in boxes):
                boxes.append((x, y, half))
                at = x, y
                break
        groups.append(_Group(dots, at))
    return groups


def _flat(points: np.ndarray) -> np.ndarray:
    flat = np.zeros((len(points), 2))
    if min(points.shape) > 1 and np.ptp(points, axis=0).any():
        perplexity = min(30, max((len(points) - 1) / 3, 1))
        flat = TSNE(perplexity=perplexity, max_iter=500, random_state=0).fit_transform(points)
    shares = (flat - flat.min(0)) / np.ptp(flat, axis=0).clip(1e-9)
    places: np.ndarray = _EDGE + shares * (np.array([_WIDTH, _HEIGHT]) - 2 * _EDGE)
    return places.round(1)


def _excerpt(query: Query) -> Iterator[tuple[str, str]]:
    """Runs of words near the mentions, each with its role: head, tail or none."""

    def role(at: int) -> str | None:
        for name, (start, end) in zip(("head", "tail"), query.spans, strict=False):
            if start <= at < end:
                return name
        return "" if any(a - _AROUND <= at < b + _AROUND for a, b in query.spans) else None

    for name, run in groupby(range(len(query.words)), role):
        yield ("", "…") if name is None else (name, " ".join(query.words[at] for at in run))
