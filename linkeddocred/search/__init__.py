"""The seam behind which search engines look alike: from a text to the articles most like it."""

from collections.abc import Sequence
from typing import Protocol


class Search(Protocol):
    """A search can be pickled and sent to a worker."""

    @property
    def fingerprint(self) -> str:
        """Changes whenever an answer could."""

    def search(self, texts: Sequence[str], limit: int) -> list[list[str]]:
        """For each text, the titles of up to `limit` articles, best first.

        A text is only ever words, never query syntax. A short one, such as a name, favours
        titles. Articles that tie come in the order of the sources.
        """
