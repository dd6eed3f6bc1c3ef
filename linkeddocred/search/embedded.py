"""Search without a server: an index in the cache, which is built on first use."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct, json

from linkeddocred.cache import building, code_fingerprint, key, unwritable
from linkeddocred.errors import LdrError
from linkeddocred.progress import Progress, silent
from linkeddocred.search import Search
from linkeddocred.search.articles import articles
from linkeddocred.wiki.source import PageSource

_MANIFEST = "sizes.json"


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
            shutil.rmtree(self.folder, ignore_errors=True)
            raise LdrError(
                f"{self.folder}: this index is damaged ({error}). Run again to rebuild it."
            ) from error


def is_indexed(sources: Sequence[PageSource], cache: Path) -> bool:
    """Whether `open_index` would return at once."""
    folder = _folder(sources, cache)
    try:
        return (folder / _MANIFEST).read_bytes() == _sizes(folder)
    except OSError:
        return False


def open_index(
    sources: Sequence[PageSource], cache: Path, *, progress: Progress = silent
) -> Search:
    folder = _folder(sources, cache)
    if not is_indexed(sources, cache):
        shutil.rmtree(folder, ignore_errors=True)
        from linkeddocred.search import bm25

        with building(folder) as temporary:
            try:
                bm25.write(temporary, articles(sources, progress))
                (temporary / _MANIFEST).write_bytes(_sizes(temporary))
            except (bm25.EngineError, OSError) as error:
                raise unwritable(folder, error) from error
    return EmbeddedSearch(folder)


def _folder(sources: Sequence[PageSource], cache: Path) -> Path:
    inputs = [source.fingerprint for source in sources]
    return cache.absolute() / f"index-{key(inputs, code_fingerprint(__name__))}"


def _sizes(folder: Path) -> bytes:
    """Shows a lost or cut-off file without reading gigabytes. Hidden files are only locks."""
    parts = sorted(p for p in folder.iterdir() if p.name != _MANIFEST and p.name[0] != ".")
    return json.encode({part.name: part.stat().st_size for part in parts})
