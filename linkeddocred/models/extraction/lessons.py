"""A window of an annotated document, with the answers that the heads should give."""

from collections.abc import Iterator, Mapping, Sequence

import torch
from msgspec import Struct
from torch import Tensor

from linkeddocred.model import Document
from linkeddocred.models.extraction import mentions
from linkeddocred.models.extraction.casts import Casting, Roles
from linkeddocred.models.extraction.schema import Schema
from linkeddocred.models.extraction.windows import Cutter, Window


class Lesson(Struct, frozen=True):
    window: Window
    labels: Tensor
    """The class of each of the window's `mentions.candidates`."""
    roles: Roles
    types: Sequence[int]
    facts: Tensor | None
    """Rows of head, tail and relation. None where relations are not annotated."""
    evidence: Mapping[tuple[int, int], Sequence[int]]


def lessons(
    document: Document, cutter: Cutter, schema: Schema, *, silver: bool = False
) -> Iterator[Lesson]:
    """Silver mentions have no types, and a name that is not marked may still be one."""
    casting = Casting(document)
    numbers = {name: number for number, name in enumerate(schema.types)}
    for window in cutter.windows(document.sents):
        roles = casting.roles(window)
        types = [0 if silver else numbers[document.entities[entity].type] for entity in roles]
        labels = _labels(window, roles, None if silver else types, schema.width)
        facts, evidence = (None, {}) if silver else _facts(document, window, roles, schema)
        yield Lesson(window, labels, roles, types, facts, evidence)


def _labels(window: Window, roles: Roles, types: Sequence[int] | None, width: int) -> Tensor:
    table = torch.full((len(window.words), width), mentions.NONE, dtype=torch.int16)
    first, last = mentions.candidates(window, width).unbind(1)
    if types is None:
        marked = torch.zeros(len(window.words), dtype=torch.bool)
        for start, end in (place for places in roles.values() for place in places):
            marked[start : end + 1] = True
        named = torch.tensor([word != word.lower() or word[:1].isdigit() for word in window.words])
        loose = torch.cat([torch.zeros(1), (named & ~marked).cumsum(0)])
        doubtful = loose[last + 1] > loose[first]
        table[first[doubtful], (last - first)[doubtful]] = mentions.UNJUDGED
    for role, places in enumerate(roles.values()):
        for start, end in places:
            if end - start < width:
                table[start, end - start] = mentions.UNTYPED if types is None else 1 + types[role]
    return table[first, last - first]


def _facts(
    document: Document, window: Window, roles: Roles, schema: Schema
) -> tuple[Tensor | None, dict[tuple[int, int], list[int]]]:
    if document.relations is None or not schema.relations:
        return None, {}
    role = {entity: number for number, entity in enumerate(roles)}
    sentence = {number: position for position, number in enumerate(window.sentence_numbers)}
    facts: list[tuple[int, int, int]] = []
    evidence: dict[tuple[int, int], list[int]] = {}
    for relation in document.relations:
        if relation.head in role and relation.tail in role and relation.head != relation.tail:
            pair = role[relation.head], role[relation.tail]
            seen = [sentence[number] for number in relation.evidence if number in sentence]
            if seen:
                evidence.setdefault(pair, []).extend(seen)
            if seen or not relation.evidence:
                facts.append((*pair, schema.relations.index(relation.label)))
    return torch.tensor(facts, dtype=torch.long).view(-1, 3), evidence
