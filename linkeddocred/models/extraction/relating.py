"""From a document's entities to its relations and their evidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import torch
from msgspec import Struct
from msgspec.structs import replace
from torch import Tensor

from linkeddocred.model import Document
from linkeddocred.models.extraction.casts import Casting, Roles, cast
from linkeddocred.models.extraction.finding import Encoded
from linkeddocred.models.extraction.network import Network
from linkeddocred.models.extraction.windows import Cutter, Window

DOUBT = 2.0
"""Fusion looks again at relations whose margin is within this of the threshold."""

Fact = tuple[int, int, int]
"""Head, tail, and the relation's number in the schema."""


class Claim(Struct, frozen=True):
    margin: float
    evidence: tuple[int, ...]


def claims(
    network: Network, document: Document, encoded: Encoded, floor: float
) -> dict[Fact, Claim]:
    """The facts whose margin is above `floor` in some window."""
    found: dict[Fact, Claim] = {}
    casting = Casting(document)
    for window, states in encoded:
        for fact, claim in _read(network, document, casting.roles(window), window, states, floor):
            if fact not in found or claim.margin > found[fact].margin:
                found[fact] = claim
    return found


def fused(
    network: Network,
    cutter: Cutter,
    document: Document,
    first: Mapping[Fact, Claim],
    ceiling: float,
) -> dict[Fact, Claim]:
    """EIDER's inference: read a claim's evidence alone, and blend the two margins.

    A claim above `ceiling` stands, and so does one whose evidence does not name both entities.
    """
    doubted: dict[tuple[int, ...], list[Fact]] = defaultdict(list)
    for fact, claim in first.items():
        if claim.margin < ceiling:
            doubted[claim.evidence].append(fact)
    blended, casting = dict(first), Casting(document)
    for evidence, facts in doubted.items():
        window = next(cutter.windows(document.sents, evidence))
        roles = casting.roles(window)
        role = {entity: number for number, entity in enumerate(roles)}
        if network.relations is None or not (
            facts := [fact for fact in facts if fact[0] in role and fact[1] in role]
        ):
            continue
        states = network.encoder(window)
        players = cast(window, roles, _types(network, document, roles, states)).to(states.device)
        margins = network.relations(states, window.sentences.to(states.device), players).margins
        for head, tail, label in facts:
            claim, again = first[head, tail, label], float(margins[role[head], role[tail], label])
            blended[head, tail, label] = replace(claim, margin=0.75 * claim.margin + 0.25 * again)
    return blended


def _read(
    network: Network, document: Document, roles: Roles, window: Window, states: Tensor, floor: float
) -> Iterator[tuple[Fact, Claim]]:
    if network.relations is None or len(roles) < 2:
        return
    sentences, entities, numbers = (
        window.sentences.to(states.device),
        [*roles],
        window.sentence_numbers,
    )
    players = cast(window, roles, _types(network, document, roles, states)).to(states.device)
    reading = network.relations(states, sentences, players)
    facts = (reading.margins > floor).nonzero()
    facts = facts[facts[:, 0] != facts[:, 1]]
    pairs, rows = facts[:, :2].unique(dim=0, return_inverse=True)
    logits = network.relations.evidence(states, sentences, players, reading, pairs)
    chosen = ((logits > 0) | (logits == logits.amax(1, keepdim=True))).tolist()
    margins = reading.margins[facts.unbind(1)].tolist()
    for (head, tail, label), row, margin in zip(
        facts.tolist(), rows.tolist(), margins, strict=True
    ):
        evidence = tuple(
            number for number, is_in in zip(numbers, chosen[row], strict=True) if is_in
        )
        yield (entities[head], entities[tail], label), Claim(margin, evidence)


def _types(network: Network, document: Document, roles: Roles, states: Tensor) -> list[int]:
    """An entity of a type that the model never saw is taken for the likeliest that it knows."""
    known, types = network.schema.types, []
    for entity, places in roles.items():
        if (name := document.entities[entity].type) in known:
            types.append(known.index(name))
        else:
            logits = network.mentions(states, torch.tensor(places, device=states.device))
            types.append(int(logits[:, 1:].sum(0).argmax()))
    return types
