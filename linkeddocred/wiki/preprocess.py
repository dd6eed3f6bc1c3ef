"""The first pass over wikitext: comments, extension tags and templates, in linear time."""

import re

from msgspec import Struct

from linkeddocred.wiki import templates
from linkeddocred.wiki.prose import GAP

# Each level of wrappers copies its text, so deeper ones are dropped like any other template.
_MAX_WRAPPERS = 20

_LITERAL = ("nowiki", "pre")
_ASIDE = ("ref", "references", "gallery", "imagemap")
_UNSHOWN = (
    *("math", "chem", "ce", "score", "timeline", "graph", "hiero", "source", "syntaxhighlight"),
    *("includeonly", "templatedata", "mapframe", "maplink", "indicator", "inputbox", "style"),
)
_CLOSING = {name: f"(?i)</{name}\\s*+>" for name in _LITERAL + _ASIDE + _UNSHOWN}
_TOKEN = re.compile(
    r"\{\{(?:([^{}<]*+)\}\}|\{[^{}]*+\}\}\})?|\}\}|\n=(?=[^\n]*=[ \t\r]*+(?:<!--|\n|\Z))"
    rf"|<(?:!--|((?ai:{'|'.join(_CLOSING)}))(?:[\s/][^<>]*+)?>)"
)
_UNPARSED = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|nowiki>(?:[^<]++|<(?!/?nowiki>))*+</nowiki>)", re.DOTALL
)
_MARKUP = re.compile(r"[\[\]{}|<>'=*:_!]|(?<!&)#")


class Expansion(Struct, frozen=True):
    text: str
    """Wikitext with no comments, templates or extension tags."""
    asides: list[str]
    """Dropped wikitext whose links still belong to the page."""
    end: int
    """Where reading stopped."""


def without_unparsed(wikitext: str) -> str:
    """Drop only what is never markup: comments and `nowiki`."""
    return _UNPARSED.sub("", wikitext)


def expand(wikitext: str, *, lead: bool) -> Expansion:
    """Expand all of a text or, for the `lead`, up to its first heading."""
    out: list[str] = []
    asides: list[str] = []
    opened: list[tuple[int, int]] = []  # For each open template, the lengths of those two lists.
    unclosed: set[str] = set()
    end = len(wikitext)
    heading = None  # The first one inside the templates that are now open.
    position = 0
    while token := _TOKEN.search(wikitext, position):
        out.append(wikitext[position : token.start()])
        position = token.end()
        call, tag = token.groups()
        if call is not None:
            out.append(_template(call, asides, len(asides), len(opened)))
        elif tag:
            shown, position = _extension(wikitext, token, asides, unclosed)
            out.append(shown)
        elif (symbol := token[0]) == "{{":
            opened.append((len(out), len(asides)))
        elif symbol == "}}":
            if opened:
                first, first_aside = opened.pop()
                call = "".join(out[first:])
                out[first:] = [_template(call, asides, first_aside, len(opened))]
                heading = heading if opened else None
        elif symbol == "<!--":
            close = wikitext.find("-->", position)
            position = end if close < 0 else close + 3
            # A comment on a line of its own does not end the paragraph.
            if out[-1].endswith("\n") and wikitext.startswith("\n", position):
                out[-1] = out[-1][:-1]
        elif symbol.startswith("{{{"):
            out.append(GAP)
        elif lead and not opened:
            return Expansion("".join(out), asides, token.start())
        else:
            out.append(symbol)
            heading = heading or token
    if lead and heading:
        # Braces that never close are no template, so that heading ends the lead after all.
        return expand(wikitext[: heading.start()], lead=False)
    out.append(wikitext[position:])
    return Expansion("".join(out), asides, end)


def _template(call: str, asides: list[str], first_aside: int, depth: int) -> str:
    name = templates.name_of(call)
    if depth < _MAX_WRAPPERS and (shown := templates.shown(name, call)):
        return shown
    if "[[" in call or len(asides) > first_aside:
        if templates.is_hatnote(name):
            del asides[first_aside:]
        else:
            asides.append(call)
    return GAP


def _extension(
    wikitext: str, tag: re.Match[str], asides: list[str], unclosed: set[str]
) -> tuple[str, int]:
    """What an extension tag shows, and where it ends."""
    name = tag[2].lower()
    if tag[0].endswith("/>") or name in unclosed:
        return GAP, tag.end()
    close = re.compile(_CLOSING[name]).search(wikitext, tag.end())
    if not close:
        unclosed.add(name)
        return GAP, tag.end()
    content = wikitext[tag.end() : close.start()]
    if name in _LITERAL:
        return GAP + _MARKUP.sub(lambda symbol: f"&#{ord(symbol[0])};", content), close.end()
    if name in _ASIDE and "[[" in content:
        asides.append(without_unparsed(content))
    return GAP, close.end()
