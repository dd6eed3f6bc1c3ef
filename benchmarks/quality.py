"""How often articles and links are right: `python -m benchmarks.quality`."""

import tempfile
from pathlib import Path

from msgspec.structs import replace
from statsmodels.stats.proportion import proportion_confint

from benchmarks.gold import BACKGROUND, DATA, DOCRED, PAIRS, WIKI, Judged, judged, linked_documents
from linkeddocred import Project, corpus, read, titles
from linkeddocred.rule import Rule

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


def row(label: str, own: list[Judged], judged_count: int) -> str:
    right = sum(entity.is_right for entity in own)
    low, high = proportion_confint(right, len(own), method="wilson")
    cells = f"{len(own)} ({len(own) / judged_count:.1%})", f"{right / len(own):.3f}"
    return f"| {label} | {' | '.join(cells)} | {low:.3f}–{high:.3f} |"


def by_rule(scratch: Path) -> None:
    for rules, wiki in (("paper", [WIKI]), ("all", [WIKI]), ("all", [WIKI, BACKGROUND])):
        settings = {"corpus": PAIRS, "wiki": wiki, "rules": rules, "cache": scratch / "cache"}
        entities = list(judged(Project.create(scratch / f"{rules}-{len(wiki)}", **settings)))
        print(f"Rules {rules}, {len(entities)} entities, {' and '.join(w.name for w in wiki)}")
        for rule in Rule:
            if own := [entity for entity in entities if entity.rule == rule]:
                print(row(f"`{rule}`", own, len(entities)))
        for label, parities in (("All", (0, 1)), ("Even documents", (0,)), ("Odd documents", (1,))):
            half = [entity for entity in entities if entity.linked.index % 2 in parities]
            print(row(label, [entity for entity in half if entity.title], len(half)))


def main(scratch: Path) -> None:
    by_rule(scratch)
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
