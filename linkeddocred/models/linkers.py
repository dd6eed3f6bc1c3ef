"""Linking baselines. They predict a ranking of pages, and never decide a link."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from linkeddocred import corpus, pipeline, prompts, settings, sources, titles, workers
from linkeddocred.decision import Verdicts
from linkeddocred.errors import LdrError
from linkeddocred.layout import Layout
from linkeddocred.metrics.links import rank_sums
from linkeddocred.model import Document, Entity, Source
from linkeddocred.parallel import batched
from linkeddocred.pipeline import Job
from linkeddocred.progress import Progress, silent
from linkeddocred.review.agenda import Need
from linkeddocred.wiki import live
from linkeddocred.wiki.live.answers import Answers
from linkeddocred.wiki.live.client import Client
from linkeddocred.wiki.live.source import WIKIDATA
from linkeddocred.wiki.live.wikidata import ItemSearch
from linkeddocred.workspace import Workspace

FIELD = "predicted_entity_linking"
HITS = 10
"""How many results a search gives for one mention."""

_BATCH = 100

PathLike = str | os.PathLike[str]
Ranker = Callable[[Sequence[Document]], Iterator[Document]]


class Linker(StrEnum):
    WIKIPEDIA = "wikipedia"
    WIKIDATA = "wikidata"
    CANDIDATES = "candidates"


def rank(
    documents: PathLike | Iterable[Document],
    linker: str,
    *,
    wiki: PathLike | Iterable[PathLike] = (),
    contact: str | None = None,
    language: str = "en",
    cache: PathLike | None = None,
    processes: int = 1,
    progress: Progress = silent,
) -> Iterator[Document]:
    """The documents without their links, and with a ranking on each entity but the literals.

    `source` is the document's own article if the linker read it, which only `candidates` does.
    """
    if linker not in tuple(Linker):
        raise LdrError(f'linker "{linker}": choose from {", ".join(Linker)}.')
    workspace = _workspace(Linker(linker), wiki, contact, sources.own_cache(cache))
    if isinstance(documents, str | os.PathLike):
        # A fault late in the file would otherwise show only after hours of requests.
        documents = list(corpus.read(documents))
    ranker = _ranker(Linker(linker), workspace, language, processes, progress)
    return _each(documents, ranker, 1 if workspace.endpoints else _BATCH, progress)


def _each(
    documents: Iterable[Document], ranker: Ranker, size: int, progress: Progress
) -> Iterator[Document]:
    total = len(documents) if isinstance(documents, Collection) else None
    with progress("Ranking", total) as advance:
        for batch in batched(map(_unlinked, documents), size):
            yield from ranker(batch)
            advance(len(batch))


def _unlinked(document: Document) -> Document:
    entities = tuple(
        Entity(each.mentions, None, each.extra | {FIELD: []}) for each in document.entities
    )
    return replace(document, entities=entities, source=None)


def _workspace(
    linker: Linker, wiki: PathLike | Iterable[PathLike], contact: str | None, cache: Path
) -> Workspace:
    """Stands in for a project, with the live wikis' answers kept in the cache."""
    given = [os.fspath(it) for it in ([wiki] if isinstance(wiki, str | os.PathLike) else wiki)]
    online = [name for name in given if live.endpoint(name)]
    if linker == Linker.CANDIDATES and (online or not given):
        raise LdrError("the linker candidates reads files. Give --wiki a dump or saved pages.")
    if linker == Linker.WIKIDATA and (given != online or len(online) > 1):
        raise LdrError(
            "the linker wikidata asks one server. Leave out --wiki, or give it the api.php of a"
            " Wikibase."
        )
    names = [name if name in online else str(Path(name).expanduser().absolute()) for name in given]
    usual = WIKIDATA if linker == Linker.WIKIDATA else "wikipedia"
    own = settings.Settings(corpus=(), wiki=tuple(names or [usual]), contact=contact, cache=".")
    return Workspace(cache, own)


def _ranker(
    linker: Linker, workspace: Workspace, language: str, processes: int, progress: Progress
) -> Ranker:
    literals = workspace.settings.literal_types
    if workspace.endpoints:
        workspace.folder.mkdir(parents=True, exist_ok=True)
    if linker == Linker.WIKIDATA:
        [address] = workspace.endpoints
        client, answers = Client(address, workspace.contact), Answers(workspace.evidence, address)
        items = ItemSearch(client, answers, language)
        return partial(_by_search, lambda names: [items.ids(it, HITS) for it in names], literals)
    with workers.pool(processes) as executor:
        wiki, searcher = sources.open_all(workspace, executor, progress)
    search = searcher()
    if linker == Linker.CANDIDATES:
        return partial(_by_candidates, Job(workspace.settings, wiki, searcher, Verdicts()))
    return partial(_by_search, lambda names: search.search(names, HITS), literals)


def _by_search(
    search: Callable[[list[str]], list[list[str]]],
    literals: Collection[str],
    documents: Sequence[Document],
) -> Iterator[Document]:
    """EL-Wikipedia and EL-Wikidata: each mention is searched for, and its ranks are summed."""
    for document in documents:
        layout = Layout.readable(document)
        mentions = [
            Counter(map(layout.surface, () if entity.type in literals else entity.spans))
            for entity in document.entities
        ]
        names = list(dict.fromkeys(name for own in mentions for name in own))
        hits = dict(zip(names, search(names), strict=True))
        sums = (rank_sums([(hits[name], count) for name, count in it.items()]) for it in mentions)
        yield _ranked(document, (sorted(own, key=own.__getitem__) for own in sums))


def _by_candidates(job: Job, documents: Sequence[Document]) -> Iterator[Document]:
    """The pages that an annotator would be shown, if every entity were open."""
    records = [corpus.Record("", n, corpus.encode(each)) for n, each in enumerate(documents)]
    linked = pipeline.link(job, records, {})
    needs = [
        [
            Need(index, entity.spans, "")
            for index, entity in enumerate(document.entities)
            if entity.type not in job.settings.literal_types
        ]
        for document in documents
    ]
    drafts = [
        draft
        for each, own in zip(linked, needs, strict=True)
        for draft in prompts.for_entities(job, each, own)
    ]
    shown = (prompt.question.candidates for prompt in prompts.complete(job, drafts))
    for document, each, own in zip(documents, linked, needs, strict=True):
        found = dict(zip((need.index for need in own), islice(shown, len(own)), strict=True))
        article = each.findings.article
        yield replace(
            _ranked(document, (found.get(index, ()) for index in range(len(document.entities)))),
            source=article and Source(article.title, article.revision, article.similarity),
        )


def _ranked(document: Document, rankings: Iterable[Iterable[str]]) -> Document:
    entities = (
        replace(entity, extra=entity.extra | {FIELD: list(map(titles.resource, ranking))})
        for entity, ranking in zip(document.entities, rankings, strict=True)
    )
    return replace(document, entities=tuple(entities))
