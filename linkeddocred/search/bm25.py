"""BM25 on tantivy. Queries are built from terms, so no text is ever parsed as query syntax."""

import os
import unicodedata
from collections.abc import Iterable
from functools import lru_cache, partial
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from linkeddocred.page import Abstract
from linkeddocred.search import terms

EngineError = ValueError
"""What tantivy raises for every failure."""

_WRITER_BYTES = 200_000_000


def write(folder: Path, abstracts: Iterable[Abstract]) -> None:
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("title", stored=True, tokenizer_name="words", index_option="freq")
    schema.add_text_field("name", tokenizer_name="raw", index_option="freq")
    schema.add_text_field("text", tokenizer_name="words", index_option="freq")
    schema.add_unsigned_field("order", fast=True)
    folder.mkdir()
    index = tantivy.Index(schema.build(), str(folder))
    index.config_reader("manual")
    index.register_tokenizer("words", terms.analyzer())
    writer = index.writer(_WRITER_BYTES, num_threads=1)
    for order, abstract in enumerate(abstracts):
        title = abstract.title
        document = tantivy.Document()
        document.add_text("title", title)
        for name in terms.names(title):
            document.add_text("name", name)
        document.add_text("text", unicodedata.normalize("NFC", f"{title}\n{abstract.text}"))
        document.add_unsigned("order", order)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()


class Reader:
    def __init__(self, folder: Path) -> None:
        index = tantivy.Index.open(str(folder))
        index.config_reader("manual")
        self._schema = index.schema
        self._searcher = index.searcher()
        self._frequency = lru_cache(1 << 16)(partial(self._searcher.doc_freq, "text"))

    def search(self, text: str, limit: int) -> list[str]:
        limit = min(limit, self._searcher.num_docs)
        if limit < 1:
            return []
        query = self._query(text)
        # Which of several equal hits tantivy keeps depends on its segments, so see them all.
        wanted = limit + 4
        while True:
            hits = self._searcher.search(query, wanted, count=False).hits
            scores = [round(score, 3) for score, _ in hits]
            if len(hits) < wanted or scores[-1] < scores[limit - 1]:
                break
            wanted *= 8
        orders = self._searcher.fast_field_values("order", [address for _, address in hits])
        best = sorted(range(len(hits)), key=lambda at: (-scores[at], orders[at]))[:limit]
        return [self._searcher.doc(hits[at][1])["title"][0] for at in best]

    def _query(self, text: str) -> Query:
        chosen = terms.chosen(terms.words(text), self._frequency, self._searcher.num_docs)
        return Query.boolean_query(
            [(Occur.Should, Query.term_query(self._schema, *term, "freq")) for term in chosen]
        )


def reader(folder: Path) -> Reader:
    """One reader for each process, and a new one once the index is rebuilt."""
    try:
        built = (folder / "meta.json").stat().st_mtime_ns
    except OSError as error:
        raise EngineError(error) from error
    return _reader(folder, built, os.getpid())


@lru_cache(4)
def _reader(folder: Path, built: int, process: int) -> Reader:
    return Reader(folder)
