"""Read, match, count, and add up."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from linkeddocred import __version__
from linkeddocred.errors import LdrError
from linkeddocred.metrics import docred, extraction, links, matching, reading
from linkeddocred.metrics.counts import LINKING, figures, total
from linkeddocred.metrics.details import Case, breakdowns, described, errors
from linkeddocred.metrics.matching import Gold, listed
from linkeddocred.metrics.pages import Pages
from linkeddocred.metrics.reading import Annotation, Corpus
from linkeddocred.metrics.result import Result
from linkeddocred.model import content_key
from linkeddocred.progress import Progress, silent
from linkeddocred.settings import WIKIPEDIA_SITE
from linkeddocred.workers import pool

if TYPE_CHECKING:
    from linkeddocred.wiki.wiki import Wiki

File = str | PathLike[str]


class _System(Struct, frozen=True):
    name: str
    documents: dict[int, Annotation]
    by_index: bool
    """Whether it is a `result.json`, which predicts only relations."""


# For the pool's slower pace of garbage collection, until the documents are freed again.
@pool(1)
def score(
    gold: Corpus,
    predicted: Corpus,
    *,
    against: Corpus | None = None,
    train: Corpus | None = None,
    wiki: File | Sequence[File] = (),
    ids: File | None = None,
    site: str = WIKIPEDIA_SITE,
    other_pages: bool = True,
    intervals: bool = False,
    resamples: int = 1000,
    seed: int = 0,
    details: bool = False,
    open_world: bool = False,
    cache: File | None = None,
    workers: int = 1,
    progress: Progress = silent,
) -> Result:
    """Score predictions, given as a path or as documents. docs/scoring.md explains each option."""
    if resamples < 1 or seed < 0:
        raise LdrError("Give at least 1 resample, and a seed that is not negative.")
    truth = Gold(reading.name_of(gold, "the gold"), _annotations(gold, "the gold"))
    systems = [_system(truth, predicted, "the predictions")]
    if against is not None:
        systems.append(_system(truth, against, "the other predictions"))
    seen = None
    if train is not None:
        name = reading.name_of(train, "the training set")
        seen = docred.seen_in(name, _annotations(train, name))
    pages = Pages(site, links.titles_by_id(truth.documents))
    if source := _open_wiki(wiki, ids, cache, workers, progress):
        everything = chain(truth.documents, *(each.documents.values() for each in systems))
        pages.follow(links.names(everything), source)
    official = seen is not None or any(each.by_index for each in systems)
    (cases, tally), *others = (
        _cases(truth, each, pages, other_pages, seen, official) for each in systems
    )
    statistics = [case.statistics for case in cases]
    sums = total(statistics)
    asked: dict[str, Any] = {}
    settings = {
        "ldr": __version__,
        "b3": "error-clusters",
        "ties": "last",
        "site": site,
        "wiki": source.fingerprint[:8] if source else "none",
        "other-pages": "scored" if other_pages else "left-out",
        "train": content_key(sorted(seen))[:8] if seen else "none",
    }
    if intervals or others:
        from linkeddocred.metrics import bootstrap

        settings |= {"resamples": str(resamples), "seed": str(seed)}
        drawn = bootstrap.resampled(statistics, resamples, seed)
        if intervals:
            asked["intervals"] = bootstrap.intervals(figures(sums), drawn)
        for their_cases, _ in others:
            theirs = [case.statistics for case in their_cases]
            asked["comparison"] = bootstrap.compared(
                figures(sums),
                figures(total(theirs)),
                drawn,
                bootstrap.resampled(theirs, resamples, seed),
            )
    if details:
        asked |= {"breakdowns": breakdowns(cases), "errors": errors(cases)}
    if open_world:
        asked["open_world"] = _open_world(cases)
    scores, found = described(sums), len(systems[0].documents)
    return Result(
        scores,
        _gold_links(scores, tally, other_pages),
        {"gold": len(cases), "predicted": found, "missing": len(cases) - found},
        _notes(truth, systems, scores, pages),
        "|".join(f"{key}:{value}" for key, value in settings.items()),
        [(case.gold.title, case.statistics) for case in cases],
        **asked,
    )


def _annotations(source: Corpus, otherwise: str) -> list[Annotation]:
    return list(map(reading.annotation, reading.records(source, otherwise)))


def _system(gold: Gold, source: Corpus, otherwise: str) -> _System:
    name, rest = reading.name_of(source, otherwise), reading.records(source, otherwise)
    first = list(islice(rest, 1))
    records = chain(first, rest)
    if not any(map(docred.is_result, first)):
        return _System(name, matching.matched(gold, name, map(reading.annotation, records)), False)
    if all(each.facts is None for each in gold.documents):
        raise LdrError(
            f"{gold.name}: it has no gold relations, and {name} predicts nothing else."
            " Score against a split with labels."
        )
    return _System(name, docred.matched(gold, name, records), True)


def _open_wiki(
    wiki: File | Sequence[File],
    ids: File | None,
    cache: File | None,
    workers: int,
    progress: Progress,
) -> "Wiki | None":
    paths = [Path(each) for each in ([wiki] if isinstance(wiki, str | PathLike) else wiki)]
    if not paths and not ids:
        return None
    from linkeddocred.sources import open_files

    return open_files(paths, ids, cache=cache, processes=workers, progress=progress)


def _cases(
    truth: Gold,
    system: _System,
    pages: Pages,
    other_pages: bool,
    seen: docred.Seen | None,
    official: bool,
) -> tuple[list[Case], Counter[str]]:
    cases = []
    tally: Counter[str] = Counter()
    for position, gold in enumerate(truth.documents):
        predicted = system.documents.get(position) or Annotation(gold.title, gold.sents, [], [], [])
        found: dict[str, Sequence[float]] = {}
        ranked = []
        if not system.by_index:
            true, given = set(gold.entities), set(predicted.entities)
            ranked = links.ranked(gold, predicted, pages, other_pages, tally)
            found |= extraction.mentions(true, given)
            found |= extraction.entities(true, given)
            if ranked:
                found |= links.statistics(ranked)
        if gold.facts is not None:
            found |= extraction.relations(gold.triples(), predicted.triples())
            if official:
                found |= docred.statistics(gold, predicted, seen, system.by_index)
        cases.append(Case(gold, predicted, ranked, found))
    return cases, tally


def _open_world(cases: Sequence[Case]) -> dict[str, dict[str, Any]]:
    from linkeddocred.metrics.open_world import entity_types, relation_types

    return {
        name: scored(pairs)
        for name, scored, needed in (
            ("entity_types", entity_types, "mention"),
            ("relation_types", relation_types, "relation_hard"),
        )
        if (pairs := [(it.gold, it.predicted) for it in cases if needed in it.statistics])
    }


def _gold_links(scores: dict[str, Any], tally: Counter[str], other_pages: bool) -> dict[str, Any]:
    borrowed = tally["from_other_pages"]
    linked = scores.get(LINKING, {}).get("entities", 0) + (0 if other_pages else borrowed)
    return {
        "linked": linked,
        "new": scores.get("new_entities", {}).get("gold", 0),
        "open": tally["open"],
        "literal": tally["literal"],
        "from_other_pages": borrowed,
        "from_other_pages_share": borrowed / linked if linked else None,
        "left_out": 0 if other_pages else borrowed,
    }


def _notes(gold: Gold, systems: list[_System], scores: dict[str, Any], pages: Pages) -> list[str]:
    notes = []
    documents = gold.documents
    if unlabelled := sum(each.facts is None for each in documents):
        notes.append(
            f"There are no gold relations in {unlabelled:,} of {len(documents):,} documents."
            " Relations are not scored in those."
        )
    if LINKING not in scores and not systems[0].by_index:
        notes.append("There are no gold links to score.")
    types = {kind for each in documents for kind, _ in each.entities}
    for system in systems:
        if missing := [it.title for at, it in enumerate(documents) if at not in system.documents]:
            notes.append(f"Not in {system.name}, and counted as misses: {listed(missing)}.")
        own = sorted(system.documents.items())
        if respelled := [it.title for at, it in own if it.sents != documents[at].sents]:
            notes.append(f"Other tokens in {system.name}, scored by position: {listed(respelled)}.")
        if unknown := sorted({kind for _, it in own for kind, _ in it.entities} - types):
            notes.append(f"Types in {system.name} that the gold never has: {listed(unknown)}.")
        if system.by_index and any(it.entity_linking for each in documents for it in each.written):
            notes.append(
                f"{system.name} names entities by index, and linking merges entities. If the model"
                " read the corpus before it was linked, score against that file."
            )
    if pages.unreadable:
        notes.append(
            f"These name no article, and match only themselves: {listed(sorted(pages.unreadable))}."
        )
    return notes
