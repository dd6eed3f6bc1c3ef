"""Take in a dump of one or many files, in parallel, going on from where an earlier run stopped."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from linkeddocred import files
from linkeddocred.parallel import map_ordered
from linkeddocred.progress import Advance, Progress
from linkeddocred.wiki import dump, store, streams
from linkeddocred.wiki.site import Site
from linkeddocred.wiki.store import Flaw, Mark, Version

_END = b"</mediawiki>"
_Item = Version | Flaw | Mark


class _Task(Struct, frozen=True):
    batches: Callable[[], Iterable[dump.Batch]] | dump.Batch
    site: Site
    shard: int
    done: int | None
    """How far the shard is read after this: an offset in a multistream file, else a count of
    batches. None in the middle of a page's history."""


def ingest(
    paths: Sequence[Path],
    target: Path,
    as_of: float,
    executor: Executor,
    progress: Progress,
    *,
    in_order: bool,
) -> None:
    """With `in_order` the first file that has a title answers for it, else the nearest revision."""
    name = paths[0].name + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
    sizes = [path.stat().st_size for path in paths]
    with progress(f"Reading {name}", sum(sizes)) as advance:
        namespaces: dict[str, int] = {}

        def tasks(start: Mark) -> Iterator[_Task]:
            advance(sum(sizes[: start.shard]))
            if start.shard:
                namespaces.update(dump.namespaces_of(paths[0]))
            for shard in range(start.shard, len(paths)):
                done = start.done if shard == start.shard else 0
                names = {} if shard else namespaces
                yield from _tasks(paths[shard], shard, done, names, advance)

        def read(start: Mark) -> Iterator[_Item]:
            results = map_ordered(executor, partial(_work, as_of, in_order), tasks(start))
            return _joined(chain.from_iterable(results))

        store.write(
            target,
            read,
            facts={"namespaces": namespaces},
            if_empty=f"{paths[0]}: this dump has no article with text. Use a pages-articles dump.",
        )


def _tasks(
    path: Path, shard: int, done: int, namespaces: dict[str, int], advance: Advance
) -> Iterator[_Task]:
    """What is left to do of one file. Its namespaces are added to `namespaces`."""
    if first := streams.first_offset(path):
        namespaces |= dump.namespaces_of(path)
        site, size = Site.with_namespaces(namespaces), path.stat().st_size
        advance(done or first)
        for offset, stream in streams.packed(path, done or first):
            end = offset + len(stream)
            unpacked = partial(_unpacked, path, offset, stream, is_last=end == size)
            yield _Task(unpacked, site, shard, end if end < size else None)
            advance(len(stream))
        return
    with files.reading(path, advance) as file:
        own, batches = dump.split(path, file)
        namespaces |= own
        site = Site.with_namespaces(namespaces)
        # One stream can be unpacked only from its start, but what is done is not parsed again.
        for count, batch in enumerate(batches, 1):
            if count > done:
                yield _Task(batch, site, shard, count if batch.ends_a_page else None)


def _unpacked(path: Path, offset: int, stream: bytes, *, is_last: bool) -> Iterator[dump.Batch]:
    xml = streams.unpack(path, offset, stream)
    if not is_last and not xml.rstrip().endswith(_END):
        xml += _END
    return dump.batches(f"{path}, stream at byte {offset}", io.BytesIO(xml), b"", 1)


def _work(as_of: float, in_order: bool, task: _Task) -> list[_Item]:
    batches = task.batches() if callable(task.batches) else [task.batches]
    found: list[_Item] = [
        replace(each, precedence=task.shard) if in_order and isinstance(each, Version) else each
        for batch in batches
        for each in dump.versions(batch, task.site, as_of)
    ]
    return found if task.done is None else [*found, Mark(task.shard, task.done)]


def _joined(items: Iterable[_Item]) -> Iterator[_Item]:
    """Choose again among the parts of a history that was cut into several batches."""
    kept: list[Version] = []
    for item in items:
        if isinstance(item, Flaw):
            yield item
            continue
        if kept and (isinstance(item, Mark) or _page(item) != _page(kept[0])):
            yield from kept
            kept = []
        if isinstance(item, Mark):
            yield item
        else:
            kept = dump.nearest([*kept, item]) if kept else [item]
    yield from kept


def _page(version: Version) -> tuple[str, int]:
    return version.title, version.precedence
