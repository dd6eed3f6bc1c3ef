"""Small dumps, abstract files and saved pages, written as their makers write them."""

import bz2
import json
import re
from urllib.parse import quote
from xml.sax.saxutils import escape

from linkeddocred.parallel import Inline
from linkeddocred.wiki.local import open_sources
from linkeddocred.wiki.wiki import Wiki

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


def in_streams(*pages, size=2):
    """A multistream dump and its index."""
    packed, index = bz2.compress(HEADER.encode()), ""
    for start in range(0, len(pages), size):
        stream = "".join(pages[start : start + size])
        index += "".join(f"{len(packed)}:5:{t}\n" for t in re.findall("<title>(.*?)<", stream))
        packed += bz2.compress(stream.encode())
    return packed + bz2.compress(b"</mediawiki>\n"), index.encode()


def sql_table(name, columns, rows, between=","):
    def value(each):
        if not isinstance(each, str):
            return "NULL" if each is None else str(each)
        escapes = {"\\": r"\\", "'": r"\'", '"': r"\"", "\n": r"\n", "\r": r"\r", "\0": r"\0"}
        return f"'{each.translate(str.maketrans(escapes))}'"

    defined = "".join(f"  `{each}` decimal(9,2) NOT NULL DEFAULT ',)',\n" for each in columns)
    values = between.join(f"({','.join(map(value, row))})" for row in rows)
    return (
        f"-- MySQL dump 10.19\n\nDROP TABLE IF EXISTS `{name}`;\nCREATE TABLE `{name}` (\n"
        f"{defined}  PRIMARY KEY (`{columns[0]}`)\n) ENGINE=InnoDB;\n"
        f"/*!40000 ALTER TABLE `{name}` DISABLE KEYS */;\n"
        f"INSERT INTO `{name}` VALUES{between[1:] or ' '}{values};\n"
        f"/*!40000 ALTER TABLE `{name}` ENABLE KEYS */;\n"
    ).encode()


def wiki_of(folder, contents, **options):
    """Write files by name, and open them in that order."""
    for name, content in contents.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    given = options.pop("given", contents)
    options = {"as_of": None, "executor": Inline(), **options}
    return Wiki(tuple(open_sources([folder / name for name in given], folder / "cache", **options)))
