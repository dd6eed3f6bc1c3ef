"""Search on an Elasticsearch or OpenSearch server, in an index that is built on first use."""

from collections.abc import Sequence
from importlib.util import find_spec
from urllib.parse import urlsplit

from msgspec import Struct

from linkeddocred.cache import code_fingerprint, key
from linkeddocred.errors import LdrError
from linkeddocred.progress import Progress, silent
from linkeddocred.search import Search
from linkeddocred.search.articles import articles
from linkeddocred.wiki.source import PageSource


class ElasticSearch(Struct, frozen=True):
    url: str
    index: str

    @property
    def fingerprint(self) -> str:
        return self.index

    def search(self, texts: Sequence[str], limit: int) -> list[list[str]]:
        _need_client()
        from linkeddocred.search import remote_query

        return remote_query.search(self.url, self.index, texts, limit)


def address(url: str) -> str:
    """A server's address, fit to store and show. A refused one may hold a secret: not quoted."""
    if any(mark in url for mark in "@?#"):
        raise LdrError(
            "The search server's address cannot hold credentials or a query. Set "
            "ELASTICSEARCH_API_KEY, or ELASTICSEARCH_USERNAME and ELASTICSEARCH_PASSWORD, instead."
        )
    try:
        parts = urlsplit(url.strip())
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
        if parts.scheme not in ("http", "https") or not parts.hostname or " " in parts.netloc:
            raise ValueError
    except ValueError:
        raise LdrError(
            "The search server's address is not a web address. Write it like http://localhost:9200."
        ) from None
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    return f"{parts.scheme}://{host}:{port}{parts.path.rstrip('/')}"


def is_indexed(url: str, sources: Sequence[PageSource]) -> bool:
    """Whether `open_index` would return at once."""
    url = address(url)
    _need_client()
    from linkeddocred.search import remote_index

    return remote_index.exists(url, _name(sources))


def open_index(url: str, sources: Sequence[PageSource], *, progress: Progress = silent) -> Search:
    search = ElasticSearch(address(url), _name(sources))
    if not is_indexed(url, sources):
        from linkeddocred.search import remote_index

        remote_index.write(search.url, search.index, articles(sources, progress))
    return search


def _name(sources: Sequence[PageSource]) -> str:
    inputs = [source.fingerprint for source in sources]
    return f"linkeddocred-{key(inputs, code_fingerprint(__name__))}"


def _need_client() -> None:
    if find_spec("elasticsearch") is None:
        raise LdrError(
            "A search server needs the elasticsearch package. "
            "Install it from the checkout: pip install '.[elasticsearch]'"
        )
