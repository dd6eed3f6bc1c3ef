"""A first build of 10,000 and of 100,000 documents: `python -m benchmarks.scale`."""

import tempfile
from pathlib import Path

from benchmarks import standins
from benchmarks.gold import DOCRED
from benchmarks.timing import ldr
from linkeddocred import Project, corpus, read


def main(scratch: Path) -> None:
    documents = [document for path in DOCRED for document in read(path)]
    costs = []
    for count in (10_000, 100_000):
        folder = scratch / str(count)
        with corpus.writing(path := folder / "train.json") as append:
            for document in standins.multiplied(documents, count):
                append(corpus.encode(document))
        standins.write_dump(folder / "wiki.xml", standins.multiplied(documents, count))
        Project.create(folder, corpus=path, wiki=folder / "wiki.xml")
        costs.append(cost := ldr("-C", folder, "build"))
        print(f"{count:,} documents: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")
    print(f"  {costs[1].seconds / costs[0].seconds:.1f} times as long")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
