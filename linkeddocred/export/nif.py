"""NIF 2.0 for GERBIL, one Turtle file a split.

GERBIL takes an address outside the knowledge bases that it knows for an entity with no article.
So pages are named by their Wikipedia address, and an open mention cannot be written at all.
"""

from collections.abc import Iterator

from linkeddocred import titles
from linkeddocred.export import turtle
from linkeddocred.export.dataset import Dataset, Format, Status, phrases
from linkeddocred.export.turtle import iri, own, text
from linkeddocred.layout import Layout
from linkeddocred.model import Document

_NOT_IN_WIKI = "http://aksw.org/notInWiki/"
_LEFT_OUT = {
    Status.OPEN: "Mentions of open entities, left out",
    Status.LITERAL: "Mentions of numbers and dates, left out",
}


def _split(dataset: Dataset, split: str) -> Iterator[bytes]:
    yield turtle.head(
        "NIF 2.0, without the mentions of open entities, numbers and dates",
        itsrdf="http://www.w3.org/2005/11/its/rdf#",
        nif="http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
        xsd="http://www.w3.org/2001/XMLSchema#",
    )
    for index, document in enumerate(dataset.documents(split)):
        yield "".join(_strings(dataset, document, split, index)).encode()


def _strings(dataset: Dataset, document: Document, split: str, index: int) -> Iterator[str]:
    layout = Layout.readable(document)
    found, length = phrases(document, layout), len(layout.text)
    # A mention of the whole text would have the context's IRI. RFC 5147 lets the end be left off.
    is_whole = any(each.end - each.start == length for each in found)
    context = own("document", split, index, fragment=f"#char=0,{'' if is_whole else length}")
    about = [f"nif:isString {text(layout.text)}"]
    if document.source:
        page = dataset.address(titles.resource(document.source.title))
        about.append(f"nif:sourceUrl {iri(page)}")
    yield _string(context, "Context", 0, length, *about)
    for each in found:
        status, name = each.link.link_status, each.link.name
        if status in _LEFT_OUT:
            dataset.notes[_LEFT_OUT[status]] += 1
            continue
        target = dataset.address(name) if status == Status.LINKED else _NOT_IN_WIKI + name
        yield _string(
            own("document", split, index, fragment=f"#char={each.start},{each.end}"),
            "Phrase",
            each.start,
            each.end,
            f"nif:anchorOf {text(layout.text[each.start : each.end])}",
            f"nif:referenceContext {context}",
            f"itsrdf:taIdentRef {iri(target)}",
        )


def _string(node: str, kind: str, start: int, end: int, *about: str) -> str:
    statements = (
        f"{node} a nif:RFC5147String, nif:String, nif:{kind}",
        f'nif:beginIndex "{start}"^^xsd:nonNegativeInteger',
        f'nif:endIndex "{end}"^^xsd:nonNegativeInteger',
        *about,
    )
    return " ;\n    ".join(statements) + " .\n\n"


FORMAT = Format(
    lambda dataset: {f"{split}.ttl": _split(dataset, split) for split in dataset.manifest.splits},
    turtle.MARK + b": NIF",
)
