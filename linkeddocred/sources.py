"""Open the wiki and the search that a project's settings name."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from linkeddocred import workers
from linkeddocred.progress import Progress, silent
from linkeddocred.search import Search, embedded
from linkeddocred.search.joined import Joined
from linkeddocred.settings import WIKIPEDIA_SITE
from linkeddocred.wiki import live, local
from linkeddocred.wiki.source import PageSource
from linkeddocred.wiki.wiki import Wiki
from linkeddocred.workspace import Workspace

if TYPE_CHECKING:
    from linkeddocred.wiki.live.source import LiveSource

_QUICK_TO_INDEX = 10_000


@dataclass(frozen=True)
class Searcher:
    """Opens the search on first use, since one document found by its title needs no index."""

    stored: tuple[PageSource, ...]
    online: tuple["LiveSource", ...]
    server: str | None
    cache: Path
    progress: Progress = silent

    def __call__(self) -> Search:
        searches: list[Search] = []
        if self.server:
            from linkeddocred.search import elastic

            searches.append(elastic.open_index(self.server, self.stored, progress=self.progress))
        elif self.stored:
            searches.append(embedded.open_index(self.stored, self.cache, progress=self.progress))
        if self.online:
            from linkeddocred.search.live import LiveSearch

            searches += map(LiveSearch, self.online)
        return searches[0] if len(searches) == 1 else Joined(tuple(searches))

    @property
    def is_quick(self) -> bool:
        """Whether a search is worth making only to show its results."""
        if self.online or self.server:
            return False
        small = sum(map(len, self.stored)) < _QUICK_TO_INDEX
        return small or embedded.is_indexed(self.stored, self.cache)

    def site(self) -> str:
        return self.online[0].site if self.online else WIKIPEDIA_SITE

    def __reduce__(self) -> tuple[object, ...]:
        return Searcher, (self.stored, self.online, self.server, self.cache)


def open_all(workspace: Workspace, executor: Executor, progress: Progress) -> tuple[Wiki, Searcher]:
    settings, cache = workspace.settings, workspace.cache
    sources: list[PageSource] = []
    online = []
    for endpoint, names in groupby(settings.wiki, live.endpoint):
        if endpoint:
            source = live.open_live(
                endpoint, workspace.evidence, as_of=settings.as_of, contact=workspace.contact
            )
            online.append(source)
            sources.append(source)
        else:
            paths = [workspace.path(name) for name in names]
            sources += local.open_sources(
                paths, cache, as_of=settings.as_of, executor=executor, progress=progress
            )
    counts_links = any(map(len, sources))
    for name in workspace.files(settings.abstracts):
        path = workspace.fetched(name, progress)
        sources.append(local.open_abstracts(path, cache, executor=executor, progress=progress))
    ids = None
    if settings.ids:
        ids = local.open_ids(workspace.path(settings.ids), cache, progress=progress)
    complete = settings.complete
    if complete is None:
        complete = any(map(live.is_wikipedia, workspace.endpoints))
    stored = tuple(each for each in sources if not any(each is other for other in online))
    searcher = Searcher(stored, tuple(online), settings.search, cache, progress)
    return Wiki(tuple(sources), ids, complete, counts_links), searcher


def own_cache(given: str | PathLike[str] | None) -> Path:
    """Where a command that has no project reads wikis into."""
    import platformdirs

    return Path(given) if given else platformdirs.user_cache_path("linkeddocred") / "wikis"


def open_files(
    paths: Sequence[Path],
    ids: str | PathLike[str] | None = None,
    *,
    cache: str | PathLike[str] | None,
    processes: int,
    progress: Progress,
) -> Wiki:
    """Dumps and saved pages as they last were, without a project."""
    folder = own_cache(cache)
    with workers.pool(processes) as executor:
        found = local.open_sources(paths, folder, as_of=None, executor=executor, progress=progress)
    return Wiki(tuple(found), local.open_ids(Path(ids), folder, progress=progress) if ids else None)
