"""How long steps tell whoever is watching. The library itself never prints."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[int], None]
Progress = Callable[[str, int | None], AbstractContextManager[Advance]]
"""Called with a step's name and its size, if known; gives a function that adds work done."""


@contextmanager
def silent(step: str, total: int | None) -> Iterator[Advance]:
    yield lambda done: None
