"""Stand-in articles made from documents, for timing builds at DocRED's size and beyond."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.layout import Layout
from linkeddocred.model import Document


def wikitext(document: Document, filler: str, chance: random.Random) -> str:
    """The document with 60% of its entities linked, a sentence added, an infobox and a body."""
    layout = Layout.readable(document)
    firsts = [entity.spans[0] for entity in document.entities if entity.type not in ("NUM", "TIME")]
    marks = []
    for rank, span in enumerate(sorted(firsts)):
        name = layout.surface(span)
        if rank == 0:
            marks.append((*layout.offsets(span), f"'''{name}'''"))
        elif chance.random() < 0.6 and titles.is_legal(name):
            marks.append((*layout.offsets(span), f"[[{name}]]"))
    middle = len(document.sents) // 2
    if document.sents[middle]:
        start, _ = layout.offsets((middle, 0, 1))
        marks.append((start, start, f"{filler}<ref>{{{{cite web|title=A source}}}}</ref> "))
    pieces, done = [], 0
    for start, end, markup in sorted(marks):
        if start >= done:
            pieces += layout.text[done:start], markup
            done = end
    lead = "".join(pieces) + layout.text[done:]
    return f"{{{{Infobox|name={document.title}}}}}\n{lead}\n\n== History ==\n{lead}"


def multiplied(documents: Sequence[Document], count: int) -> Iterator[Document]:
    """That many distinct documents: the given ones over and over, each with a title of its own."""
    for number in range(count):
        document = documents[number % len(documents)]
        sents = (*document.sents, ("This", "is", "copy", str(number), "."))
        yield replace(document, title=f"{document.title} ({number})", sents=sents)


def write_dump(path: Path, documents: Iterable[Document]) -> None:
    def pages() -> Iterator[tuple[str, str]]:
        chance, filler = random.Random(0), "It has since been the subject of several studies."
        for document in documents:
            yield titles.clean(document.title), wikitext(document, filler, chance)
            filler = " ".join(document.sents[-1])

    write_pages(path, pages())


def write_pages(path: Path, pages: Iterable[tuple[str, str]]) -> None:
    with path.open("w", encoding="utf-8") as dump:
        dump.write('<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">\n')
        for number, (title, text) in enumerate(pages, 1):
            dump.write(
                f"<page><title>{escape(title)}</title><ns>0</ns><id>{number}</id>"
                f"<revision><id>{number}</id><timestamp>2018-05-01T00:00:00Z</timestamp>"
                f"<text>{escape(text)}</text></revision></page>\n"
            )
        dump.write("</mediawiki>\n")
