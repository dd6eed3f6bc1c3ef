"""BM25 on tantivy. Queries are built from terms, so no text is ever parsed as query syntax."""

import os
import unicodedata
from collections.abc import Iterable
from functools import lru_cache, partial
from pathlib import Path

import tantivy
from tantivy import Filter, Occur, Query

from linkeddocred.page import Abstract
from linkeddocred.titles import without_qualifier

RAREST_TERMS = 24
"""A document's rarest words find its article almost as well as all of them, and much sooner."""
COMMON_SHARE, FEWEST_TERMS = 0.05, 8
"""Words in more of the articles than this cost most of the time, so they only make up a minimum."""
NAME_TERMS = 12
"""A text of no more words than this may be a name, so it is matched against titles as well."""

EngineError = ValueError
"""What tantivy raises for every failure."""

_WRITER_BYTES = 200_000_000
_MAX_WORD_BYTES = 64


def _analyzer() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    for step in (Filter.remove_long(_MAX_WORD_BYTES), Filter.lowercase(), Filter.ascii_fold()):
        builder = builder.filter(step)
    return builder.build()


def _names(title: list[str], unqualified: list[str]) -> list[str]:
    """Terms for a whole title. `Boston` has both for Boston, and only one for Boston (band)."""
    return ["=" + " ".join(title), "~" + " ".join(unqualified)]


def write(folder: Path, abstracts: Iterable[Abstract]) -> None:
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("title", stored=True, tokenizer_name="words", index_option="freq")
    schema.add_text_field("name", tokenizer_name="raw", index_option="freq")
    schema.add_text_field("text", tokenizer_name="words", index_option="freq")
    schema.add_unsigned_field("order", fast=True)
    folder.mkdir()
    index = tantivy.Index(schema.build(), str(folder))
    index.config_reader("manual")
    analyzer = _analyzer()
    index.register_tokenizer("words", analyzer)
    writer = index.writer(_WRITER_BYTES, num_threads=1)
    for order, abstract in enumerate(abstracts):
        title = abstract.title
        document = tantivy.Document()
        document.add_text("title", title)
        for name in _names(analyzer.analyze(title), analyzer.analyze(without_qualifier(title))):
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
        self._analyzer = _analyzer()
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
        text = unicodedata.normalize("NFC", text).encode(errors="replace").decode()
        words = self._analyzer.analyze(text)
        known = sorted((count, word) for word in set(words) if (count := self._frequency(word)))
        telling = sum(count <= self._searcher.num_docs * COMMON_SHARE for count, _ in known)
        rarest = [word for _, word in known[: min(max(telling, FEWEST_TERMS), RAREST_TERMS)]]
        terms = [("text", word) for word in rarest]
        if 0 < len(words) <= NAME_TERMS:
            terms += [("title", word) for word in rarest]
            terms += [("name", name) for name in _names(words, words)]
        return Query.boolean_query(
            [(Occur.Should, Query.term_query(self._schema, *term, "freq")) for term in terms]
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
