"""Open the files that a project names. Each is read into the cache once, and served from there."""

from collections.abc import Sequence
from concurrent.futures import Executor
from datetime import datetime
from pathlib import Path

from linkeddocred import files
from linkeddocred.cache import code_fingerprint, content_hash
from linkeddocred.errors import LdrError
from linkeddocred.progress import Progress, silent
from linkeddocred.wiki import database, dbpedia, dump, ids, saved
from linkeddocred.wiki.ids import IdTable
from linkeddocred.wiki.source import PageSource

__all__ = ["IdTable", "open_abstracts", "open_ids", "open_pages", "open_sources"]


def open_sources(
    paths: Sequence[Path],
    cache: Path,
    *,
    as_of: datetime | None,
    executor: Executor,
    progress: Progress = silent,
) -> list[PageSource]:
    """The files and folders that make up a wiki, told apart by content."""
    return [
        open_pages(path, cache, as_of=as_of, executor=executor, progress=progress) for path in paths
    ]


def open_pages(
    path: Path,
    cache: Path,
    *,
    as_of: datetime | None,
    executor: Executor,
    progress: Progress = silent,
) -> PageSource:
    """A MediaWiki XML dump, a folder of saved pages or one saved page, told apart by content."""
    content = content_hash(path, cache)
    if path.is_file():
        code = code_fingerprint(dump.__name__)
        target = database.location(cache, "dump", content, dump.moment(as_of), code)
        # The cache is asked first, since even the start of a bzip2 file is slow to unpack.
        if database.is_ready(target):
            return dump.Dump(target)
        with files.reading(path) as stream:
            start = stream.read(saved.START_BYTES)
        if dump.is_dump(start):
            dump.ingest(path, target, as_of, executor, progress)
            return dump.Dump(target)
        if not saved.is_html(start):
            raise LdrError(
                f"{path}: neither a MediaWiki XML dump nor a saved HTML page in UTF-8. "
                "Give one of those, or a folder of saved pages."
            )
    # A page without a title takes its file's name, which a folder's hash already covers.
    name = path.name if path.is_file() else ""
    target = database.location(cache, "saved", content, name, code_fingerprint(saved.__name__))
    if not database.is_ready(target):
        saved.ingest(path, target, cache, executor, progress)
    return saved.SavedPages(target)


def open_abstracts(
    path: Path, cache: Path, *, executor: Executor, progress: Progress = silent
) -> PageSource:
    """DBpedia's abstracts. Its pages have text, but no links and no revision."""
    code = code_fingerprint(dbpedia.__name__)
    target = database.location(cache, "abstracts", content_hash(path, cache), code)
    if not database.is_ready(target):
        dbpedia.ingest(path, target, executor, progress)
    return dbpedia.Abstracts(target)


def open_ids(path: Path, cache: Path, *, progress: Progress = silent) -> IdTable:
    """A table of titles and Wikidata ids."""
    code = code_fingerprint(ids.__name__)
    target = database.location(cache, "ids", content_hash(path, cache), code)
    if not database.is_ready(target):
        ids.ingest(path, target, progress)
    return IdTable(target)
