"""Fill an index on a server under a name of its own, then give it the real name as an alias."""

import uuid
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from elasticsearch.helpers import streaming_bulk

from linkeddocred.errors import LdrError
from linkeddocred.page import Abstract
from linkeddocred.search import connection, terms
from linkeddocred.search.connection import connected, refused

_MERGE_SECONDS = 3600
# One shard, because word counts, and so scores, are a shard's own.
_SETTINGS = {"number_of_shards": 1, "auto_expand_replicas": "0-1", "refresh_interval": "-1"}
# Texts arrive already split into our words.
_WORDS = {"type": "text", "analyzer": "whitespace", "index_options": "freqs"}
_MAPPINGS = {
    "_source": {"enabled": False},
    "properties": {
        "title": _WORDS,
        "text": _WORDS,
        "name": {"type": "keyword", "norms": True, "doc_values": False},
        "article": {"type": "keyword", "index": False},
        "order": {"type": "long", "index": False},
    },
}


def exists(url: str, name: str) -> bool:
    with connected(url) as client:
        about = client.options(ignore_status=404).info().body
        if not (isinstance(about, dict) and "cluster_name" in about):
            raise LdrError(f"{url}: this is not Elasticsearch or OpenSearch. Check the address.")
        return bool(client.indices.exists_alias(name=name))


def write(url: str, name: str, abstracts: Iterable[Abstract]) -> None:
    draft = f"{name}-{uuid.uuid4().hex}"
    try:
        _fill(url, draft, abstracts)
        with connected(url) as client:
            # An alias can have only one write index, so of two runs only the first gets it.
            client.indices.put_alias(index=draft, name=name, is_write_index=True)
    except LdrError:
        if not exists(url, name):
            raise
    finally:
        with suppress(LdrError):
            _remove_drafts(url, name, draft)


def _fill(url: str, draft: str, abstracts: Iterable[Abstract]) -> None:
    with connected(url) as client:
        # A request that is repeated after a timeout may find its work done: 400 here, 409 below.
        made = client.options(ignore_status=400).indices.create(
            index=draft, settings=_SETTINGS, mappings=_MAPPINGS
        )
        if "error" in made and not client.indices.exists(index=draft):
            raise refused(url, made.body)
        sent = 0
        for stored, item in streaming_bulk(
            client,
            (_action(order, abstract) for order, abstract in enumerate(abstracts)),
            index=draft,
            chunk_size=2000,
            max_chunk_bytes=5_000_000,
            raise_on_error=False,
            max_retries=connection.RETRIES,
            initial_backoff=connection.BACKOFF_SECONDS,
            retry_on_status=connection.BUSY,
        ):
            if not stored and item["create"]["status"] != 409:
                raise refused(url, item["create"])
            sent += 1
        patient = client.options(request_timeout=_MERGE_SECONDS)
        patient.indices.refresh(index=draft)
        patient.indices.forcemerge(index=draft, max_num_segments=1)
        patient.indices.refresh(index=draft)
        if (held := client.count(index=draft)["count"]) != sent:
            raise LdrError(f"{url}: the index holds {held:,} of {sent:,} articles. Run again.")


def _action(order: int, abstract: Abstract) -> dict[str, Any]:
    title = abstract.title
    fields = {
        "title": " ".join(terms.words(title)),
        "text": " ".join(terms.words(f"{title}\n{abstract.text}")),
        "name": terms.names(title),
        "article": title,
        "order": order,
    }
    return {"_op_type": "create", "_id": str(order), "_source": fields}


def _remove_drafts(url: str, name: str, own: str) -> None:
    """Our own if it failed. Once one is complete, also those of killed or slower runs."""
    with connected(url) as client:
        client = client.options(max_retries=0)
        found = client.indices.get_alias(index=f"{name}-*").body
        drafts = [index for index, about in found.items() if name not in about["aliases"]]
        for draft in drafts:
            if draft == own or len(drafts) < len(found):
                client.indices.delete(index=draft, ignore_unavailable=True)
