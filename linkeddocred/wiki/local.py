"""Open the files that a project names. Each is read into the cache once, and served from there."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from datetime import datetime
from itertools import groupby
from pathlib import Path

from msgspec import Struct

from linkeddocred.cache import code_fingerprint, content_hash, files_in, key
from linkeddocred.errors import LdrError
from linkeddocred.progress import Progress, silent
from linkeddocred.wiki import database, dbpedia, dump, ids, multistream, saved, shards, tables
from linkeddocred.wiki.ids import IdTable
from linkeddocred.wiki.kinds import FileKind, kinds_of
from linkeddocred.wiki.source import PageSource

__all__ = ["IdTable", "identities", "open_abstracts", "open_ids", "open_pages", "open_sources"]


class _File(Struct, frozen=True):
    given: Path
    """The file itself, or the folder that it was found in."""
    path: Path
    kind: FileKind


def open_sources(
    paths: Sequence[Path],
    cache: Path,
    *,
    as_of: datetime | None,
    executor: Executor,
    progress: Progress = silent,
) -> list[PageSource]:
    """The files and folders that make up a wiki, told apart by content, in the order to ask them.

    Files that belong together make one source: shards, a dump and its index, the SQL tables.
    """
    found = [file for path in dict.fromkeys(paths) for file in _files(path, cache)]
    indexes = _indexes(found)
    sql = [file.path for file in found if file.kind is FileKind.SQL]
    # First, since tables that do not go together should show before a long read.
    table = _open_tables(sql, cache, progress) if sql else None
    sources: list[PageSource] = []
    before_tables = None
    rest = (file for file in found if file.kind is not FileKind.INDEX)
    for _, grouped in groupby(rest, lambda file: _group(file, indexes)):
        first, *_ = group = list(grouped)
        members = [file.path for file in group]
        if first.kind is FileKind.SQL:
            before_tables = len(sources) if before_tables is None else before_tables
        elif first.kind is FileKind.TRIPLES:
            sources.append(_open_triples(first.path, cache, executor, progress))
        elif first.kind is FileKind.HTML:
            sources.append(_open_saved(first.given, members, cache, executor, progress))
        elif index := indexes.get(first.path):
            sources.append(_open_multistream(first.path, index, cache, as_of, progress))
        else:
            in_order = first.given == first.path
            sources.append(_open_dump(members, in_order, cache, as_of, executor, progress))
    if table:
        earlier, later = tuple(sources[:before_tables]), tuple(sources[before_tables:])
        sources.insert(0, tables.Tables(table, earlier, later))
    return sources


def open_pages(
    path: Path,
    cache: Path,
    *,
    as_of: datetime | None,
    executor: Executor,
    progress: Progress = silent,
) -> PageSource:
    """A file or folder that makes one source."""
    [source] = open_sources([path], cache, as_of=as_of, executor=executor, progress=progress)
    return source


def identities(paths: Sequence[Path], cache: Path) -> list[str]:
    """The SHA-256 of each of a wiki's paths. A dump with an index has the index's, and its size."""
    found = [file for path in dict.fromkeys(paths) for file in _files(path, cache)]
    indexes = _indexes(found)

    def identity(path: Path) -> str:
        members = [file.path for file in found if file.given == path]
        if path in indexes:
            return f"{content_hash(indexes[path], cache)}+{path.stat().st_size}"
        if indexes.keys() & members:
            return key([identity(member) for member in members])
        return content_hash(path, cache)

    return list(map(identity, paths))


def _files(path: Path, cache: Path) -> Iterator[_File]:
    if path.is_dir():
        members = [m for m in files_in(path, cache) if not saved.is_asset(m.relative_to(path))]
        kinds = zip(members, kinds_of(members, cache), strict=True)
        strays = (FileKind.OTHER, FileKind.OTHER_SQL)
        known = [_File(path, member, kind) for member, kind in kinds if kind not in strays]
        pages = [file for file in known if file.kind is FileKind.HTML]
        dumps = [file for file in known if file.kind is not FileKind.HTML]
        if not known:
            raise saved.no_pages(path)
        # A download of a folder of dumps often brings its listing along.
        if not dumps or any(saved.is_of_a_wiki(file.path) for file in pages):
            yield from pages
        yield from sorted(dumps, key=lambda file: list(FileKind).index(file.kind))
        return
    if not path.is_file():
        content_hash(path, cache)  # It says what is wrong with the path.
    [kind] = kinds_of([path], cache)
    if kind is FileKind.OTHER:
        raise LdrError(
            f"{path}: neither a MediaWiki XML dump nor a saved HTML page in UTF-8, nor an SQL "
            "dump, a multistream index or DBpedia's triples. Give one of those, or a folder."
        )
    yield _File(path, path, FileKind.SQL if kind is FileKind.OTHER_SQL else kind)


def _indexes(found: Sequence[_File]) -> dict[Path, Path]:
    """The index of each dump that has one."""
    dumps = [file.path for file in found if file.kind is FileKind.DUMP]
    usual = {index: path for path in dumps for index in multistream.usual_indexes(path)}
    indexes = {
        path: index
        for index, path in reversed(usual.items())
        if path.suffix == ".bz2" and index.is_file()
    }
    for file in found:
        if file.kind is FileKind.INDEX and usual.get(file.path) not in indexes:
            if not (path := next((d for d in dumps if multistream.fits(file.path, d)), None)):
                raise LdrError(
                    f"{file.path}: a multistream index, but none of the dumps given has its pages "
                    "where it says. Also give the multistream .xml.bz2 of the same date."
                )
            indexes[path] = file.path
    return indexes


def _group(file: _File, indexes: dict[Path, Path]) -> object:
    """Equal for neighbours that share a cache file, so that a look-up need not open hundreds."""
    if file.kind is FileKind.TRIPLES or file.path in indexes:
        return file.path
    if file.kind is FileKind.DUMP and file.given == file.path:
        return file.path.parent, re.sub(r"\d+", "", file.path.name)
    return file.given, file.kind


def _open_dump(
    paths: Sequence[Path],
    in_order: bool,
    cache: Path,
    as_of: datetime | None,
    executor: Executor,
    progress: Progress,
) -> PageSource:
    content, moment = [content_hash(path, cache) for path in paths], dump.moment(as_of)
    code = code_fingerprint(shards.__name__)
    target = database.location(cache, "dump", content, in_order, moment, code)
    if not database.is_ready(target):
        shards.ingest(paths, target, moment, executor, progress, in_order=in_order)
    return dump.Dump(target)


def _open_multistream(
    path: Path, index: Path, cache: Path, as_of: datetime | None, progress: Progress
) -> PageSource:
    # The offsets in the index pin the dump down, so its many gigabytes need no hash.
    content = content_hash(index, cache), path.stat().st_size
    target = database.location(cache, "index", content, code_fingerprint(multistream.__name__))
    if not database.is_ready(target):
        multistream.ingest(index, path, target, progress)
    return multistream.Multistream(target, path.absolute(), dump.moment(as_of))


def _open_tables(paths: Sequence[Path], cache: Path, progress: Progress) -> Path:
    content = [content_hash(path, cache) for path in paths]
    target = database.location(cache, "tables", content, code_fingerprint(tables.__name__))
    if not database.is_ready(target):
        tables.ingest(paths, target, progress)
    return target


def _open_saved(
    given: Path, paths: Sequence[Path], cache: Path, executor: Executor, progress: Progress
) -> PageSource:
    # A page without a title takes its file's name.
    content = [path.name for path in paths], content_hash(given, cache)
    target = database.location(cache, "saved", content, code_fingerprint(saved.__name__))
    if not database.is_ready(target):
        saved.ingest(given, paths, target, executor, progress)
    return saved.SavedPages(target)


def _open_triples(
    path: Path, cache: Path, executor: Executor, progress: Progress
) -> dbpedia.Abstracts:
    code = code_fingerprint(dbpedia.__name__)
    target = database.location(cache, "triples", content_hash(path, cache), code)
    if not database.is_ready(target):
        dbpedia.ingest(path, target, executor, progress)
    return dbpedia.Abstracts(target)


def open_abstracts(
    path: Path, cache: Path, *, executor: Executor, progress: Progress = silent
) -> PageSource:
    """DBpedia's abstracts. Its pages have text, but no links and no revision."""
    source = _open_triples(path, cache, executor, progress)
    if not source.has_leads():
        raise LdrError(
            f"{path}: holds no abstracts. Use DBpedia's long-abstracts file, "
            "and give its redirects with --wiki."
        )
    return source


def open_ids(path: Path, cache: Path, *, progress: Progress = silent) -> IdTable:
    """A table of titles and Wikidata ids."""
    code = code_fingerprint(ids.__name__)
    target = database.location(cache, "ids", content_hash(path, cache), code)
    if not database.is_ready(target):
        ids.ingest(path, target, progress)
    return IdTable(target)
