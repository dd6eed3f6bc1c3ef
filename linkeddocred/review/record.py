"""What a task carries besides what it shows, so that its answers can be read with no project."""

from itertools import accumulate, chain, pairwise

from msgspec import Struct

from linkeddocred.decision import Question
from linkeddocred.layout import Layout
from linkeddocred.model import Document, Span
from linkeddocred.review import excerpt

FIELD = "ldr"
"""Where in a task's data the record is, as one JSON string that Label Studio leaves alone."""


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    question: Question
    site: str
    marks: tuple[tuple[int, int] | None, ...] = ()
    """Where in the text each of `question.spans` is highlighted; None outside an excerpt."""
    neighbours: tuple[tuple[tuple[Span, ...], str], ...] = ()
    """The spans and page of each entity that this one can be the same as."""
    steps: tuple[tuple[int, ...], ...] = ()
    """For each sentence, how far the start of each token is from the start of the next."""
    parts: tuple[Span | None, ...] = ()
    """Where the text is an excerpt, its `Excerpt.parts`."""

    def span(self, text: str, start: int, end: int) -> Span | None:
        """The document's tokens that a stretch of the text touches, if in one sentence."""
        span = self._layout(text).span(start, end) if any(self.steps) else None
        return span and excerpt.in_document(self.parts, span)

    def _layout(self, text: str) -> Layout:
        """The tokens as they were shown, even if a later release would space them otherwise."""
        starts = list(accumulate(chain.from_iterable(self.steps), initial=0))
        tokens = (text[start:end].rstrip() for start, end in pairwise(starts))
        sents = tuple(tuple(next(tokens) for _ in sentence) for sentence in self.steps)
        return Layout(Document("", sents, (), None), text, starts[:-1])


def steps(document: Document, layout: Layout) -> tuple[tuple[int, ...], ...]:
    starts = [
        layout.offsets((sentence, token, token + 1))[0]
        for sentence, tokens in enumerate(document.sents)
        for token in range(len(tokens))
    ]
    lengths = [end - start for start, end in pairwise([*starts, len(layout.text)])]
    bounds = accumulate(map(len, document.sents), initial=0)
    return tuple(tuple(lengths[first:after]) for first, after in pairwise(bounds))
