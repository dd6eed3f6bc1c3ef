"""Search without a server: an index in the cache, which is built on first use."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from linkeddocred.cache import building, code_fingerprint, is_intact, key, remove, unwritable
from linkeddocred.errors import LdrError
from linkeddocred.progress import Progress, silent
from linkeddocred.search import Search
from linkeddocred.search.articles import articles
from linkeddocred.wiki.source import PageSource


class EmbeddedSearch(Struct, frozen=True):
    folder: Path

    @property
    def fingerprint(self) -> str:
        return self.folder.name

    def search(self, texts: Sequence[str], limit: int) -> list[list[str]]:
        from linkeddocred.search import bm25

        try:
            index = bm25.reader(self.folder)
            return [index.search(text, limit) for text in texts]
        except bm25.EngineError as error:
            if is_intact(self.folder):  # Even to read, the engine takes a lock in the folder.
                raise unwritable(self.folder, error) from error
            remove(self.folder)
            raise LdrError(
                f"{self.folder}: this index is damaged ({error}). Run again to rebuild it."
            ) from error


def is_indexed(sources: Sequence[PageSource], cache: Path) -> bool:
    """Whether `open_index` would return at once."""
    return is_intact(_folder(sources, cache))


def open_index(
    sources: Sequence[PageSource], cache: Path, *, progress: Progress = silent
) -> Search:
    folder = _folder(sources, cache)
    if not is_indexed(sources, cache):
        from linkeddocred.search import bm25

        with building(folder) as temporary:
            try:
                bm25.write(temporary, articles(sources, progress))
            except (bm25.EngineError, OSError) as error:
                raise unwritable(folder, error) from error
    return EmbeddedSearch(folder)


def _folder(sources: Sequence[PageSource], cache: Path) -> Path:
    inputs = [source.fingerprint for source in sources]
    return cache.absolute() / f"index-{key(inputs, code_fingerprint(__name__))}"
