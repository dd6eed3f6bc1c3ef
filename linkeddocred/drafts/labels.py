"""The labels on offer, and the values that stand for them. Old exports need those unchanged."""

import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from urllib.parse import quote, unquote

import msgspec
from msgspec import Struct

from linkeddocred import files
from linkeddocred.errors import LdrError
from linkeddocred.model import Document
from linkeddocred.review import controls

Given = str | PathLike[str] | Mapping[str, str] | Iterable[str] | None
"""Labels with their names, labels alone, or a JSON file of either."""

SAME = "= same entity"
MAX_BYTES = 1 << 20

_PLAIN = re.compile(r"[\w:/.-]+( [\w:/.-]+)*")
_NAMED = re.compile(r".* \[([^ ]*)\]")
_EVIDENCE = re.compile(r"#([1-9][0-9]{0,6})")
_NUMBERED = re.compile(r"(.+) [0-9]+")


class Labels(Struct, frozen=True):
    """The name of each type and relation, which is empty where it has none."""

    types: dict[str, str]
    relations: dict[str, str]


def offered(documents: Iterable[Document], types: Given, relations: Given) -> Labels:
    """Those that are given, and all that the draft uses."""
    used_types, used_relations = set(), set()
    for document in documents:
        used_types |= {entity.type for entity in document.entities}
        used_relations |= {relation.label for relation in document.relations or ()}
    return Labels(_with(_names(types), used_types), _with(_names(relations), used_relations))


def _with(names: dict[str, str], used: set[str]) -> dict[str, str]:
    return names | dict.fromkeys(sorted(used - names.keys()), "")


def _names(given: Given) -> dict[str, str]:
    if isinstance(given, str | PathLike):
        given = _read(Path(given))
    return dict(given) if isinstance(given, Mapping) else dict.fromkeys(given or (), "")


def _read(path: Path) -> dict[str, str] | list[str]:
    with files.reading(path) as stream:
        if len(content := stream.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise LdrError(f"{path}: larger than the limit of 1 MB for labels. Check the path.")
        text = content.decode("utf-8-sig")
    try:
        found: dict[str, str] | list[str] = msgspec.json.decode(
            text, type=dict[str, str] | list[str]
        )
    except msgspec.DecodeError as error:
        raise LdrError(
            f'{path}: not a list of labels ({error}). Give JSON such as ["PER", "ORG"], or with'
            ' names, such as {"P17": "country"}.'
        ) from None
    return found


def entity_value(kind: str, number: int | None) -> str:
    """A type alone marks a mention that is an entity by itself."""
    return controls.label(kind) if number is None else f"{controls.label(kind)} {number}"


def entity_of(value: str) -> tuple[str, bool]:
    """The type, and whether the mentions with this value are one entity."""
    numbered = _NUMBERED.fullmatch(value)
    return controls.entity_type(numbered[1] if numbered else value), bool(numbered)


def relation_value(label: str, name: str) -> str:
    """Label Studio shows a relation's value, so that has to hold the name too."""
    if name in ("", label) and _PLAIN.fullmatch(label):
        return label
    shown = "".join(c if c.isprintable() and c != "$" else " " for c in name or label)
    return f"{' '.join(shown.split()) or '?'} [{quote(label, safe=':/')}]"


def relation_of(value: str) -> str:
    return unquote(named[1]) if (named := _NAMED.fullmatch(value)) else value


def evidence_value(sentence: int) -> str:
    return f"#{sentence + 1}"


def evidence_of(value: str) -> int | None:
    return int(number[1]) - 1 if (number := _EVIDENCE.fullmatch(value)) else None
