"""Ask a server's index for the same terms as the embedded one, many texts at a time."""

import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from elasticsearch import Elasticsearch

from linkeddocred.errors import LdrError
from linkeddocred.parallel import batched
from linkeddocred.search import connection, terms
from linkeddocred.search.connection import connected, refused

_TEXTS_AT_ONCE = 100
_WORDS_AT_ONCE = 10_000
_WORDS_REMEMBERED = 1 << 18
_MOST_HITS = 10_000
"""A server refuses to return more."""
_NEEDED = [
    f"responses.{part}"
    for part in ("status", "error", "timed_out", "_shards.failed", "hits.hits.fields")
]


def search(url: str, index: str, texts: Sequence[str], limit: int) -> list[list[str]]:
    if limit < 1:
        return [[] for _ in texts]
    found = []
    with connected(url) as client:
        size = client.count(index=index)["count"]
        for batch in batched(map(terms.words, texts), _TEXTS_AT_ONCE):
            counts = _frequencies(client, url, index, {word for said in batch for word in said})
            queries = [
                _query(terms.chosen(said, counts.__getitem__, size), limit) for said in batch
            ]
            found += _answers(client, url, index, queries)
    return found


@lru_cache(4)
def _remembered(index: str) -> dict[str, int]:
    """An index is named by its content, so its counts never change."""
    return {}


def _frequencies(client: Elasticsearch, url: str, index: str, words: set[str]) -> dict[str, int]:
    """How many articles have each word."""
    if len(_remembered(index)) > _WORDS_REMEMBERED:
        _remembered.cache_clear()
    counts = _remembered(index)
    for batch in batched(words.difference(counts), _WORDS_AT_ONCE):
        reply = client.termvectors(
            index=index,
            body={
                "doc": {"text": " ".join(batch)},
                "term_statistics": True,
                "field_statistics": False,
                "positions": False,
                "offsets": False,
            },
        )
        told = reply.body.get("term_vectors", {}).get("text", {}).get("terms")
        if told is None:
            raise LdrError(f"{url}: the search server gave no word counts. Run again.")
        counts.update({word: told.get(word, {}).get("doc_freq", 0) for word in batch})
    return counts


def _query(chosen: list[tuple[str, str]], limit: int) -> dict[str, Any]:
    clauses = [{"term": {field: term}} for field, term in chosen]
    return {
        "query": {"bool": {"should": clauses}} if clauses else {"match_none": {}},
        "size": min(limit, _MOST_HITS),
        "sort": ["_score", "order"],
        "track_total_hits": False,
        "stored_fields": "_none_",
        "docvalue_fields": ["article"],
    }


def _answers(
    client: Elasticsearch, url: str, index: str, queries: list[dict[str, Any]]
) -> list[list[str]]:
    """A reply of 200 can hold failed or partial answers, which must not pass for no hits."""
    found: dict[int, list[str]] = {}
    for attempt in range(connection.RETRIES + 1):
        if attempt:
            time.sleep(connection.BACKOFF_SECONDS * 2 ** (attempt - 1))
        waiting = [number for number in range(len(queries)) if number not in found]
        lines = [line for number in waiting for line in ({}, queries[number])]
        replies = client.msearch(index=index, searches=lines, filter_path=_NEEDED)["responses"]
        for number, reply in zip(waiting, replies, strict=True):
            if "error" in reply:
                if reply.get("status") not in connection.BUSY or attempt == connection.RETRIES:
                    raise refused(url, reply)
            elif not (reply["timed_out"] or reply["_shards"]["failed"]):
                hits = reply.get("hits", {}).get("hits", [])
                found[number] = [hit["fields"]["article"][0] for hit in hits]
        if len(found) == len(queries):
            return [found[number] for number in range(len(queries))]
    raise LdrError(f"{url}: the search server gives only partial answers. Check it, and run again.")
