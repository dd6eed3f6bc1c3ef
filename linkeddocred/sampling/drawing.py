"""Draw a seeded sample, stratified by score or by rule."""

import dataclasses
import heapq
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from linkeddocred import build
from linkeddocred.calibration import sequential
from linkeddocred.calibration.samples import FORMAT, Draw, Group, Item, Round, Sample, Subject
from linkeddocred.decision import Verdicts
from linkeddocred.errors import LdrError
from linkeddocred.model import content_key
from linkeddocred.pipeline import Job, Linked
from linkeddocred.progress import Progress
from linkeddocred.sampling import population
from linkeddocred.sampling.population import Unit
from linkeddocred.workspace import Workspace

Strata = list[tuple[Group, list[Item]]]


def draw(
    workspace: Workspace,
    progress: Progress,
    subject: Subject,
    *,
    number: int,
    seed: int,
    bins: int,
    each: int,
) -> Sample:
    """A sample of which nothing is asked yet, with room for `each` or more of every group."""
    units = _units(workspace, progress, subject)
    strata = _by_rule(units) if subject == Subject.AUDIT else _by_score(units, bins)
    groups = tuple(group for group, _ in strata)

    def rank(item: Item) -> str:
        # With the earlier draw's order, a later one would begin with the links that passed.
        return content_key(subject, number, seed, item.document, item.spans)

    kept = max(each, sequential.BUDGET)
    items = [
        [replace(item, group=index) for item in heapq.nsmallest(kept, own, key=rank)]
        for index, (_, own) in enumerate(strata)
    ]
    outside = len(units) - sum(group.size for group in groups)
    return Sample(number, Draw(FORMAT, seed, groups, outside), items, Round((0,) * len(groups)))


def _units(workspace: Workspace, progress: Progress, subject: Subject) -> list[Unit]:
    with build.running(workspace, progress) as run:
        if subject == Subject.ARTICLE:
            # No search is made for a document whose article a person has named.
            run = dataclasses.replace(run, job=dataclasses.replace(run.job, verdicts=Verdicts()))
        batches = run.over("Sampling", partial(_of_batch, subject))
        # Twins, and a document that is in two splits, are one question.
        found = {(it.item.document, it.item.spans): it for _, own in batches for it in own}
    return list(found.values())


def _of_batch(subject: Subject, job: Job, batch: Sequence[Linked]) -> list[Unit]:
    for linked in batch:
        if failure := linked.findings.failure:
            raise LdrError(f"{failure} A sample needs every document: run the command again.")
    return population.units(subject, job, batch)


def _by_score(units: Sequence[Unit], bins: int) -> Strata:
    edges = [round(index / bins, 4) for index in range(bins + 1)]
    items: list[list[Item]] = [[] for _ in range(bins)]
    for unit in units:
        if unit.score:
            items[bisect_left(edges, unit.score) - 1].append(unit.item)
    return [
        (Group(len(own), low, high), own)
        for own, (low, high) in zip(items, pairwise(edges), strict=True)
    ]


def _by_rule(units: Sequence[Unit]) -> Strata:
    items = defaultdict(list)
    for unit in units:
        if unit.rule:
            has_page = bool(unit.item.page) and unit.confidence != "C"
            items[unit.confidence, unit.rule, has_page].append(unit.item)
    in_order = sorted(items, key=lambda key: (key[0], -len(items[key]), key))
    return [
        (Group(len(items[key]), rule=key[1], confidence=key[0]), items[key] if key[2] else [])
        for key in in_order
    ]
