"""The seam behind which dumps, saved pages and abstracts look alike."""

from collections.abc import Collection, Iterator
from typing import Protocol

from linkeddocred.page import Abstract, Entry, Page


class PageSource(Protocol):
    """Titles are in the form of `titles.clean`. A source can be pickled and sent to a worker."""

    @property
    def fingerprint(self) -> str:
        """Changes whenever an answer could."""

    def entries(self, titles: Collection[str]) -> dict[str, Entry]:
        """What is held under each title. Titles that the source lacks are left out."""

    def pages(self, title: str, *, whole: bool = False) -> Iterator[Page]:
        """The texts that the article under this exact title has had, likeliest first.

        With `whole`, `Page.text` goes on past the lead to the end of the article.
        """

    def leads(self, titles: Collection[str]) -> dict[str, str]:
        """The lead text of each article among the titles, without the cost of its links."""

    def titles_by_id(self, ids: Collection[str]) -> dict[str, str]:
        """The title under which each Wikidata id is held."""

    def titles_by_revision(self, revisions: Collection[str]) -> dict[str, str]:
        """The title under which each revision is held."""

    def anchors(self, names: Collection[str]) -> dict[str, dict[str, int]]:
        """How many articles link each name to each target, before redirects.

        Keys are in the form of `text.spelling`. Names that no article links are left out, as are
        names with no capital letter, and all names where the source cannot know.
        """

    def abstracts(self) -> Iterator[Abstract]:
        """Every article's lead, for indexing. Redirects and disambiguation pages are left out."""

    def __len__(self) -> int:
        """How many abstracts there are."""
