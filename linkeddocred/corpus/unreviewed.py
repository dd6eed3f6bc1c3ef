"""A model's output enters a dataset only through an annotator."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from linkeddocred.corpus.cutting import Record, records
from linkeddocred.corpus.parsing import parse
from linkeddocred.errors import LdrError

MARK = "draft"
"""The key that is true in each document that a model wrote."""

_MARKED = re.compile(rb'"draft"\s*:\s*true')


def refuse(batch: Iterable[Record]) -> None:
    """Only a document whose bytes have the mark is decoded."""
    for record in batch:
        if _MARKED.search(record.data) and parse(record).extra.get(MARK) is True:
            raise LdrError(
                f"{record.file}, document {record.index}: a model's draft, which nobody has"
                f" corrected (its `{MARK}` is true). Correct it with `ldr draft export` and"
                " `ldr draft import`, and link the corpus that they make."
            )


def refuse_file(path: Path) -> None:
    """A glance at the first document. A build reads them all, and reports any other fault."""
    first: list[Record] = []
    with suppress(LdrError):
        first += islice(records(path), 1) if path.is_file() else ()
    refuse(first)
