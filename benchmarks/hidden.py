"""Whether rules restore links that real editors made: `python -m benchmarks.hidden`.

Half of the names that each background article links in its lead are unlinked throughout that
article. The background has no redirects, so another title of the same page counts as a miss,
and where the editor linked the bare name, as in `[[NBA]]`, another title cannot be judged.
"""

import json
import tempfile
import zlib
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks import standins
from benchmarks.gold import BACKGROUND, DOCRED, Judged, articles_of, linked_documents
from benchmarks.wikifair import wikitext
from linkeddocred import Project, read
from linkeddocred.corpus.tokens import Tokenised
from linkeddocred.linking.kinds import is_topic
from linkeddocred.page import Page, Wikilink
from linkeddocred.rule import Rule
from linkeddocred.text import spelling, squeeze


def usual_types() -> dict[str, str]:
    """The type that DocRED's annotators mostly give a name, or the names that end in a word."""
    counts = defaultdict(Counter)
    for document in (each for path in DOCRED for each in read(path)):
        for entity in document.entities:
            name = document.main_name(entity)
            for key in (spelling(name), f" {name.rpartition(' ')[2]}"):
                counts[key][entity.type] += 1
    return {key: own.most_common(1)[0][0] for key, own in counts.items()}


def destination(link: Wikilink) -> str:
    return f"{link.target}#Section" if link.fragment else link.target


def convert(page: Page, types: dict[str, str]) -> tuple[dict, str, dict[int, str]]:
    """A document, its article less the hidden links, and their targets by entity."""
    firsts: dict[str, tuple[Wikilink, str]] = {}
    for link in page.links:
        kind = types.get(spelling(link.anchor)) or types.get(f" {link.anchor.rpartition(' ')[2]}")
        if kind and not link.fragment and link.anchor != link.anchor.lower():
            firsts.setdefault(link.anchor, (link, kind))
    hidden = {name for name in firsts if zlib.crc32(f"{page.title} {name}".encode()) & 1}
    tokens = Tokenised(page.text, [(link.start, link.end) for link, _ in firsts.values()])
    entities, targets = [], {}
    for index, (link, kind) in enumerate(firsts.values()):
        sentence, *position = tokens.span(link.start, link.end)
        entities.append([{"sent_id": sentence, "pos": position, "type": kind}])
        # `German`, linked to the language, shows that its usual type is not its type here.
        if link.anchor in hidden and not is_topic(link.anchor, kind, link.target):
            targets[index] = link.target
    marks = [
        ((link.start + 1, link.end + 1), destination(link))
        for link in page.links
        if link.anchor not in hidden
    ]
    body = (
        f"[[{destination(link)}|{link.anchor}]]"
        for link in page.other_links
        if link.anchor not in hidden
    )
    lead = wikitext({"text": f"\n{page.text}", "hyperlinks": marks})
    document = {"title": page.title, "sents": tokens.sents, "vertexSet": entities}
    return document, f"{lead}\n== Links ==\n{', '.join(body)}", targets


def measure(scratch: Path) -> Counter[tuple[str | None, str]]:
    types = usual_types()
    pages = [page for page in articles_of(BACKGROUND, scratch / "cache") if page.text]
    documents, texts, hidden = zip(*(convert(page, types) for page in pages), strict=True)
    (corpus := scratch / "leads.json").write_text(json.dumps(documents), "utf-8")
    titled = zip((page.title for page in pages), texts, strict=True)
    standins.write_pages(wiki := scratch / "wiki.xml", titled)
    project = Project.create(scratch, corpus=corpus, wiki=wiki)
    counts: Counter[tuple[str | None, str]] = Counter()
    for linked, targets in zip(linked_documents(project), hidden, strict=True):
        document = linked.corrected.document
        for index, target in targets.items():
            entity = Judged(linked, index, [target])
            is_bare = squeeze(document.main_name(document.entities[index])) == squeeze(target)
            counts[entity.rule, "same" if entity.is_right else "bare" if is_bare else "other"] += 1
    return counts


def main(scratch: Path) -> None:
    counts = measure(scratch)
    print(f"{counts.total():,} hidden links. By rule: the same title, another, not judged")
    # The hiding takes away what these two read.
    for rule in (each for each in Rule if each not in (Rule.SUBJECT, Rule.LINKS_IN_PAGE)):
        same, other, bare = (counts[rule, verdict] for verdict in ("same", "other", "bare"))
        if same + other:
            print(f"| `{rule}` | {same:,} | {other} | {bare} | {same / (same + other):.3f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
