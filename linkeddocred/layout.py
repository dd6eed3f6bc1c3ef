"""A tokenised document as one string, with the offsets of its tokens."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, chain, count
from operator import add

from linkeddocred.model import Document, Span

_HUGS_PREVIOUS = frozenset(
    [*".,;:!?%)]}”’'-–/", "'s", "’s", "n't", "'re", "'ve", "'ll", "'d", "'m", "..."]
)
_HUGS_NEXT = frozenset("([{“‘$£€#-–/")
_NEAR = 25


class Layout:
    def __init__(self, document: Document, text: str, starts: list[int]) -> None:
        self.text = text
        self._sents = document.sents
        self._starts = starts
        self._first_token = [0, *accumulate(map(len, document.sents))]

    @classmethod
    def spaced(cls, document: Document) -> "Layout":
        """A space between all tokens: the quickest to make, where nobody reads the text."""
        tokens = list(chain.from_iterable(document.sents))
        starts = list(map(add, accumulate(map(len, tokens), initial=0), count()))
        return cls(document, " ".join(tokens), starts[:-1])

    @classmethod
    def readable(cls, document: Document) -> "Layout":
        """Punctuation next to its word, as a person expects it."""
        pieces, starts, length = [], [], 0
        hugged, in_quotes = True, False
        for token in chain.from_iterable(document.sents):
            if not (hugged or token in _HUGS_PREVIOUS or (token == '"' and in_quotes)):
                pieces.append(" ")
                length += 1
            starts.append(length)
            # A browser would collapse or drop some kinds of space, and shift every offset.
            pieces.append(" " * len(token) if token.isspace() else token)
            length += len(token)
            in_quotes ^= token == '"'
            hugged = token in _HUGS_NEXT or (token == '"' and in_quotes)
        return cls(document, "".join(pieces), starts)

    def offsets(self, span: Span) -> tuple[int, int]:
        sentence, start, end = span
        first = self._first_token[sentence]
        last_token = self._sents[sentence][end - 1]
        return self._starts[first + start], self._starts[first + end - 1] + len(last_token)

    def surface(self, span: Span) -> str:
        start, end = self.offsets(span)
        return self.text[start:end]

    def around(self, span: Span) -> tuple[int, int]:
        """The offsets of a mention's sentence or, in a long one, of the words near it."""
        sentence, start, end = span
        length = len(self._sents[sentence])
        return self.offsets((sentence, max(start - _NEAR, 0), min(end + _NEAR, length)))

    def span(self, start: int, end: int) -> Span | None:
        """The tokens that a stretch of the text touches, if they are in one sentence."""
        if not 0 <= start < end <= len(self.text) or self.text[start:end].isspace():
            return None
        start = end - len(self.text[start:end].lstrip())
        end = start + len(self.text[start:end].rstrip())
        first = bisect_right(self._starts, start) - 1
        after = bisect_left(self._starts, end)
        sentence = bisect_right(self._first_token, first) - 1
        if after > self._first_token[sentence + 1]:
            return None
        return sentence, first - self._first_token[sentence], after - self._first_token[sentence]
