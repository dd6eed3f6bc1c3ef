"""One ordered map over batches, on whatever executor the build chose."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from linkeddocred import cache, files
from linkeddocred.errors import LdrError

Item = TypeVar("Item")
Result = TypeVar("Result")

IN_FLIGHT = 8


class Inline(Executor):
    """Does the work at once, in this process."""

    def submit(self, function: Callable[..., Result], /, *args: Any, **kw: Any) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(function(*args, **kw))
        return future


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def map_ordered(
    executor: Executor, function: Callable[[Item], Result], batches: Iterable[Item]
) -> Iterator[Result]:
    """Like `Executor.map`, but reads only a few batches ahead, so that memory stays flat."""
    ahead = 0 if isinstance(executor, Inline) else getattr(executor, "in_flight", IN_FLIGHT)
    pending: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(function, batch))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def map_sharing(
    executor: Executor,
    function: Callable[[Item], Result],
    batches: Iterable[Item],
    folder: Path,
) -> Iterator[Result]:
    """`map_ordered` for a function that carries much data, which each worker then reads once."""
    if isinstance(executor, Inline):
        yield from map(function, batches)
        return
    with cache.scratch(folder) as scratch:
        with files.writing_to(folder):
            (path := scratch / "function").write_bytes(pickle.dumps(function))
        yield from map_ordered(executor, partial(_call, path), batches)


def _call(path: Path, batch: object) -> Any:
    return _load(path)(batch)


@lru_cache(1)
def _load(path: Path) -> Any:
    try:
        return pickle.loads(path.read_bytes())
    except (OSError, EOFError, pickle.UnpicklingError):
        raise LdrError(
            f"{path.parents[1]}: this cache was emptied or damaged while in use. Run again."
        ) from None
