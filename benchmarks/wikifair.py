"""The same-page rules on Wiki-Fair's human gold: `python -m benchmarks.wikifair`.

The gold gives Wikidata ids and the hyperlinks give titles, and no independent table joins them.
So a propagated mention is right if it has the id of the linked mention that it came from.
"""

import json
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from statsmodels.stats.proportion import proportion_confint

from benchmarks import standins
from benchmarks.gold import DATA, linked_documents
from linkeddocred import Project, titles
from linkeddocred.rule import FROM_OTHER_PAGES, Rule

TYPES = {"Q215627": "PER", "Q27096213": "LOC", "Q43229": "ORG"}


def wikitext(article: dict) -> str:
    text = article["text"]
    marks = [(*span, f"[[{title}|", "]]") for span, title in article.get("hyperlinks", ())]
    marks += [(*span, "'''", "'''") for span in article.get("title_synonyms", ())]
    pieces, done = [], text.index("\n")
    for start, end, before, after in sorted(marks):
        if start >= done:
            pieces += text[done:start], before, text[start:end], after
            done = end
    return "".join(pieces) + text[done:]


def names(article: dict) -> list[dict]:
    """The gold mentions that are names, as DocRED's are."""
    return [
        label
        for label in article["labels"]
        if not (label.get("coref") or label.get("desc") or "parent" in label)
        and label["entity_id"] not in ("DATETIME", "QUANTITY")
        and article["text"][label["span"][0]].isupper()
    ]


def convert(article: dict) -> tuple[dict, list[list[str]]]:
    """A document, and for each entity the gold ids of its mentions that no editor linked.

    Unlinked mentions of one name are one entity. A linked mention is an entity only if no unlinked
    one has its name, so that no gold cluster does a rule's work.
    """
    text, low = article["text"], article["text"].index("\n")
    tokens = [token for token in re.finditer(r"\w+|\S", text) if token.start() >= low]
    starts = {token.start(): index for index, token in enumerate(tokens)}
    ends = {token.end(): index + 1 for index, token in enumerate(tokens)}
    anchors = {tuple(span) for span, _ in article.get("hyperlinks", ())}
    by_name = defaultdict(list)
    for label in names(article):
        start, end = label["span"]
        if start in starts and end in ends:
            by_name[text[start:end]].append(label)
    entities, ids = [], []
    for labels in by_name.values():
        unlinked = [label for label in labels if tuple(label["span"]) not in anchors]
        kinds = (TYPES.get(kind) for kind in labels[0]["type"].split("|"))
        kind = next(filter(None, kinds), "MISC")
        spans = (label["span"] for label in unlinked or labels)
        entities.append(
            [{"sent_id": 0, "pos": [starts[a], ends[b]], "type": kind} for a, b in spans]
        )
        ids.append([label["entity_id"] for label in unlinked])
    sents = [[token[0] for token in tokens]]
    return {"title": article["title"], "sents": sents, "vertexSet": entities}, ids


def source_ids(article: dict) -> dict[str, set[str]]:
    """For each title, the gold ids of the mentions that link to it or are its bold name."""
    marked = {tuple(span): titles.clean(title) for span, title in article.get("hyperlinks", ())}
    marked |= {tuple(span): article["title"] for span in article.get("title_synonyms", ())[:1]}
    found = defaultdict(set)
    for label in article["labels"]:
        if title := marked.get(tuple(label["span"])):
            found[title].add(label["entity_id"])
    return found


def measure(scratch: Path) -> Counter[tuple[str, bool]]:
    lines = (DATA / "wiki-fair" / "dev.jsonl").read_text("utf-8").splitlines()
    articles = list(map(json.loads, lines))
    documents, gold = zip(*map(convert, articles), strict=True)
    (corpus := scratch / "dev.json").write_text(json.dumps(documents), "utf-8")
    pages = ((article["title"], wikitext(article)) for article in articles)
    standins.write_pages(wiki := scratch / "wiki.xml", pages)
    project = Project.create(scratch, corpus=corpus, wiki=wiki, rules_off=FROM_OTHER_PAGES)
    counts: Counter[tuple[str, bool]] = Counter()
    for article, linked, ids in zip(articles, linked_documents(project), gold, strict=True):
        sources = source_ids(article)
        for outcome, own in zip(linked.outcomes, ids, strict=True):
            link = outcome.linking
            expected = sources.get(titles.clean(link.wikipedia_resource or ""))
            if expected and link.evidence["rule"] != Rule.ALIGNED:
                counts.update((link.evidence["rule"], id in expected) for id in own)
    return counts


def main(scratch: Path) -> None:
    counts = measure(scratch)
    for label, rules in (*((f"`{rule}`", [rule]) for rule in Rule), ("All", Rule)):
        right, wrong = (sum(counts[rule, verdict] for rule in rules) for verdict in (True, False))
        if total := right + wrong:
            low, high = proportion_confint(right, total, method="wilson")
            print(f"| {label} | {total} | {right / total:.3f} | {low:.3f}–{high:.3f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
