"""Several searches as one, such as a dump's index and the live wiki's own search."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from linkeddocred.cache import key
from linkeddocred.search import Search


@dataclass(frozen=True)
class Joined:
    searches: tuple[Search, ...]

    @property
    def fingerprint(self) -> str:
        return key(*(search.fingerprint for search in self.searches))

    def search(self, texts: Sequence[str], limit: int) -> list[list[str]]:
        """Scores of different engines don't compare, so their hits take turns."""
        answers = [search.search(texts, limit) for search in self.searches]
        in_turns = (chain.from_iterable(zip_longest(*hits)) for hits in zip(*answers, strict=True))
        return [list(dict.fromkeys(filter(None, hits)))[:limit] for hits in in_turns]
