"""What the encoder is asked, and what it answers. Nothing here needs torch."""

import re

import numpy as np
from msgspec import Struct, field

TEXT, MASK = "{text}", "[MASK]"
SLOTS = {"{mention}": 0, "{head}": 0, "{tail}": 1}
"""Which of a query's spans fills each slot of a template."""

PART = re.compile(r"(\{\w*\}|\[MASK\])")


class Query(Struct, frozen=True):
    """A text, and in it one mention or a head and a tail."""

    words: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]

    def names(self) -> list[str]:
        return [" ".join(self.words[start:end]) for start, end in self.spans]


class Reading(Struct, frozen=True):
    """How the encoder reads each query."""

    templates: tuple[str, ...]
    """The last one's predicted words are kept."""
    mentions: bool
    """Whether to add a vector for each span: the mean of its tokens in the text."""
    shared: bool
    """Whether a text is read once for all its prompts, and so without seeing them."""


class Embedded(Struct, frozen=True):
    vectors: np.ndarray
    """One for each template, then for each span, in 16 bits."""
    words: dict[str, float] = field(default_factory=dict)
    """The likeliest words for the [MASK], and their probabilities."""
