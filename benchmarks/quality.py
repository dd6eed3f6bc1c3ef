"""How often articles and links are right: `python -m benchmarks.quality`."""

import tempfile
from pathlib import Path

from msgspec.structs import replace

from benchmarks.gold import DATA, DOCRED, coverage_and_precision, judged, linked_documents
from linkeddocred import Project, corpus, read, titles

PAIRS = DATA / "pairs" / "pairs.json"
WIKI = DATA / "pairs" / "wiki.xml"
ABSTRACTS = DATA / "abstracts" / "long-abstracts.ttl.bz2"


def articles(folder: Path, documents, hide_titles: bool, **sources) -> tuple[int, int]:
    """How many documents get their own article, and how many another."""
    with corpus.writing(path := folder / "corpus.json") as append:
        for number, document in enumerate(documents):
            title = f"Document {number}" if hide_titles else document.title
            append(corpus.encode(replace(document, title=title)))
    linked = linked_documents(Project.create(folder, corpus=path, **sources))
    verdicts = [
        each.findings.article.title == titles.clean(document.title)
        for each, document in zip(linked, documents, strict=True)
        if each.findings.article
    ]
    return verdicts.count(True), verdicts.count(False)


def main(scratch: Path) -> None:
    for rules in ("paper", "all"):
        entities = list(
            judged(Project.create(scratch / rules, corpus=PAIRS, wiki=WIKI, rules=rules))
        )
        coverage, precision = coverage_and_precision(entities)
        print(f"Rules {rules}: {coverage:.1%} of {len(entities)} linked, precision {precision:.3f}")
    docred = [document for path in DOCRED for document in read(path)]
    for name, documents, sources in (
        ("pairs", list(read(PAIRS)), {"wiki": WIKI}),
        ("abstracts", docred, {"abstracts": ABSTRACTS, "cache": scratch / "cache"}),
    ):
        for hide in (False, True):
            right, wrong = articles(scratch / f"{name}-{hide}", documents, hide, **sources)
            print(f"Articles, {name}, titles {'hidden' if hide else 'shown'}:", end=" ")
            print(f"{right} right and {wrong} wrong for {len(documents):,} documents")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
