"""A question with all that is shown beside it."""

from msgspec import Struct

from linkeddocred.decision import Decision, Question
from linkeddocred.model import Document, Span


class Candidate(Struct, frozen=True):
    title: str
    description: str
    """The article's first sentence; empty if no source has the page."""


class Neighbour(Struct, frozen=True):
    """Another entity of the document that is not a literal."""

    name: str
    type: str
    spans: tuple[Span, ...]
    page: str | None
    """The title that it is linked to, if any."""


class Context(Struct, frozen=True):
    """One use of a frequent name."""

    title: str
    sentence: str
    start: int
    end: int


class Prompt(Struct, frozen=True):
    question: Question
    site: str
    """The address that a title is added to, as in `https://en.wikipedia.org/wiki/`."""
    candidates: tuple[Candidate, ...]
    """The same titles as `question.candidates`: at most five, best first."""
    document: Document | None = None
    """None for a name."""
    neighbours: tuple[Neighbour, ...] = ()
    contexts: tuple[Context, ...] = ()
    serves: int = 1
    """How many open entities the answer bears on."""
    earlier: tuple[Decision, ...] = ()
    """The answers that left it open, when it is asked again or adjudicated."""
    note: str = ""
    """A line on why it is asked, such as "Editors' links disagree"."""


class Task(Struct, frozen=True):
    """A prompt as Label Studio takes it."""

    key: str
    """`question.key` and the answers so far: asking again is a new task, and a rebuild is not."""
    question: Question
    answered_by: tuple[str, ...]
    """The annotators of `Prompt.earlier`."""
    json: bytes
