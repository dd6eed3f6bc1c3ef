"""Search through a wiki's own API, which wants a few words and finds pages that have them all."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from linkeddocred.wiki.live import is_wikipedia

if TYPE_CHECKING:
    from linkeddocred.wiki.live.source import LiveSource

MAX_QUERY = 300
NAME_WORDS = 12
"""A text of no more words than this is taken for a name."""
OPENING_WORDS = 40
TELLING, FEWEST = 6, 2
"""How many of a document's words are asked for at first, and if no page has all of those."""


@dataclass(frozen=True)
class LiveSearch:
    source: "LiveSource"

    @property
    def fingerprint(self) -> str:
        return f"search-{self.source.fingerprint}"

    def search(self, texts: Sequence[str], limit: int) -> list[list[str]]:
        return [self._hits(text, limit) if limit > 0 else [] for text in texts]

    def _hits(self, text: str, limit: int) -> list[str]:
        words = _words(text)
        if len(words) > NAME_WORDS:
            telling = _telling(words[:OPENING_WORDS])
            attempts = [(_query(telling[:TELLING]), True), (_query(telling[:FEWEST]), True)]
        else:
            # Wikipedia's search has looked in the text already.
            in_text = is_wikipedia(self.source.endpoint)
            attempts = [(_query(words), in_text), (_query(words), True)]
        for query, in_text in dict.fromkeys(attempts):
            if query and (hits := self.source.search(query, limit, in_text=in_text)):
                return hits
        return []


def _words(text: str) -> list[str]:
    """Letters, digits and their marks. Everything else may be some engine's syntax."""
    text = unicodedata.normalize("NFC", text)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def _telling(opening: Sequence[str]) -> list[str]:
    """A lead opens with its subject, and its names and years outlast rewording."""
    words = [word for word in opening if len(word) > 2 and word != "The"] or opening
    unique = {word.lower(): word for word in words}.values()
    return sorted(unique, key=str.islower)


def _query(words: Iterable[str]) -> str:
    """In lower case, since AND, OR and NOT are operators in capitals."""
    query = " ".join(words).lower()
    if len(query) <= MAX_QUERY:
        return query
    return query[: MAX_QUERY + 1].rpartition(" ")[0] or query[:MAX_QUERY]
