"""A table of links as CSV, one row an entity."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator

import msgspec

from linkeddocred.export.dataset import Dataset, Format, Link, Status, link_of

_COLUMNS = ("split", "document", "title", "entity", "type", "name", "mentions")
# An apostrophe is guarded too, so that taking one off always gives the text back.
_NEEDS_GUARD = re.compile(r"['\t\r\n]|\s*[-+=@＝＋－＠]")


def _table(dataset: Dataset) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # Without it Excel takes the file for the system's code page.
    yield _lines([(*_COLUMNS, *Link.__struct_fields__, "url")])
    for split in dataset.manifest.splits:
        for index, document in enumerate(dataset.documents(split)):
            rows = []
            for number, entity in enumerate(document.entities):
                link = link_of(entity)
                dataset.notes["Open entities, marked open"] += link.link_status == Status.OPEN
                url = dataset.address(link.name) if link.link_status == Status.LINKED else None
                about = number, entity.type, document.main_name(entity), len(entity.spans)
                rows.append(
                    (split, index, document.title, *about, *msgspec.structs.astuple(link), url)
                )
            yield _lines(rows)


def _lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if type(cell) is str and _NEEDS_GUARD.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode()


FORMAT = Format(lambda dataset: {"links.csv": _table(dataset)}, ",".join(_COLUMNS).encode())
