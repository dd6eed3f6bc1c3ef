"""Turtle's terms. They are written directly, since an RDF library holds a whole graph in memory."""

from urllib.parse import quote

import msgspec

MARK = b"# Exported by linkeddocred"
OWN = "urn:linkeddocred:"


def head(what: str, **prefixes: str) -> bytes:
    lines = "".join(f"@prefix {name}: <{address}> .\n" for name, address in prefixes.items())
    return MARK + f": {what}.\n{lines}\n".encode()


def text(value: str) -> str:
    """Each of JSON's string escapes is one of Turtle's too."""
    return msgspec.json.encode(value).decode()


def iri(address: str) -> str:
    """An address, with only what Turtle forbids in one escaped."""
    return f"""<{quote(address, safe="%/:?#[]@!$&'()*+,;=")}>"""


def own(*parts: object, fragment: str = "") -> str:
    """The IRI of something that has none elsewhere."""
    return f"<{OWN}{':'.join(quote(str(part), safe='') for part in parts)}{fragment}>"
