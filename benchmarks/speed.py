"""Alignment and a whole build against textbook Needleman-Wunsch: `python -m benchmarks.speed`."""

import random
import tempfile
from pathlib import Path

from benchmarks import standins
from benchmarks.gold import DATA, DOCRED
from benchmarks.timing import ldr, seconds
from linkeddocred import Project, read
from linkeddocred.layout import Layout
from linkeddocred.linking.align import Alignment
from linkeddocred.parallel import Inline
from linkeddocred.wiki.local import open_pages
from tests.textbook import needleman_wunsch

TEXTBOOK_SAMPLE = 30


def text_pairs(documents, dump: Path, scratch: Path) -> list[tuple[str, str]]:
    pages = open_pages(dump, scratch / "cache", as_of=None, executor=Inline())
    found = ((document, next(pages.pages(document.title), None)) for document in documents)
    return [(Layout.spaced(document).text, page.text) for document, page in found if page]


def mean_seconds(align, pairs, repeat=1) -> float:
    return seconds(lambda: [align(*pair) for pair in pairs], repeat) / len(pairs)


def main(scratch: Path) -> None:
    pairs = text_pairs(read(DATA / "pairs" / "pairs.json"), DATA / "pairs" / "wiki.xml", scratch)
    slow, fast = mean_seconds(needleman_wunsch, pairs), mean_seconds(Alignment, pairs, repeat=5)
    print(f"Alignment of {len(pairs)} real pairs: textbook {slow:.2f} s, ldr {fast * 1e3:.2f} ms")
    print(f"  {slow / fast:,.0f} times as fast")

    documents = [document for path in DOCRED for document in read(path)]
    standins.write_dump(dump := scratch / "standins.xml", documents)
    sample = text_pairs(random.Random(0).sample(documents, TEXTBOOK_SAMPLE), dump, scratch)
    textbook = mean_seconds(needleman_wunsch, sample) * len(documents)
    folder = Project.create(scratch / "command", corpus=DOCRED, wiki=dump).folder
    first = ldr("-C", folder, "build")
    print(f"First build of {len(documents):,}: {first.seconds:.1f} s, {first.megabytes:.0f} MB")
    print(f"  textbook alignment alone, from {len(sample)} of them: {textbook:,.0f} s")
    print(f"  {textbook / first.seconds:,.0f} times as fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
