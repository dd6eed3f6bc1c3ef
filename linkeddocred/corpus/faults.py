"""What is wrong inside one document."""

from collections.abc import Callable
from typing import NoReturn


class Fault(Exception):
    """What is wrong and where in a document, before the document itself is named."""

    def __init__(self, problem: str, *places: str) -> None:
        self.problem = problem
        self.places = places


class BadSpan(Fault):
    """A mention that is not in the text. The rest of the document makes sense without it."""


class DanglingRelation(Fault):
    """A relation to an entity that is not there."""


Refuse = Callable[[Fault], None]
"""Told of a part that cannot be read. If it returns, the part is left out."""


def stop(fault: Fault) -> NoReturn:
    raise fault
