"""Small dumps, abstract files and saved pages, written as their makers write them."""

import json
from urllib.parse import quote
from xml.sax.saxutils import escape

HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10">
<siteinfo><namespaces>
<namespace key="0" /><namespace key="1">Diskussion</namespace><namespace key="6">Datei</namespace>
</namespaces></siteinfo>
"""


def revision(text, number=1, day="2018-01-01"):
    body = '<text deleted="deleted" />' if text is None else f"<text>{escape(text)}</text>"
    return (
        f"<revision><id>{number}</id><timestamp>{day}T12:00:00Z</timestamp>"
        f"<contributor><id>77</id></contributor>{body}</revision>\n"
    )


def page(title, *revisions, head="<ns>0</ns>"):
    return f"<page><title>{escape(title)}</title>{head}<id>5</id>\n{''.join(revisions)}</page>\n"


def export(*pages):
    return f"{HEADER}{''.join(pages)}</mediawiki>\n".encode()


def triples(abstracts):
    return "".join(
        f"<http://dbpedia.org/resource/{quote(title.replace(' ', '_'))}> "
        f"<http://dbpedia.org/ontology/abstract> {json.dumps(text)}@en .\n"
        for title, text in abstracts.items()
    ).encode()


def desktop(title, body, **settings):
    config = json.dumps({"wgPageName": title.replace(" ", "_"), **settings})
    return (
        f"<!DOCTYPE html><html><head><script>RLCONF={config}</script></head><body>"
        f'<div id="mw-content-text"><div class="mw-parser-output">{body}</div></div></body></html>'
    ).encode()
