"""Join the entities that share a resource, and keep the relations right."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from linkeddocred.linking.outcome import Outcome
from linkeddocred.linking.reasons import NOT_AN_ENTITY
from linkeddocred.model import IGNORED, Document, Entity, Linking, Mention, Method, Relation, Span


class Merged(Struct, frozen=True):
    document: Document
    self_relations: tuple[Relation, ...]
    """Those whose two ends were joined. They stay in the document."""
    removed_relations: int
    """Those that had an end which is not an entity."""


def merge(document: Document, outcomes: Sequence[Outcome]) -> Merged:
    groups: dict[str | int, list[int]] = {}
    for index, outcome in enumerate(outcomes):
        if outcome.open_reason != NOT_AN_ENTITY:
            resource = outcome.linking.wikipedia_resource
            groups.setdefault(resource if resource and resource != IGNORED else index, []).append(
                index
            )
    entities = tuple(
        _joined([document.entities[i] for i in group], [outcomes[i].linking for i in group])
        for group in groups.values()
    )
    if len(entities) == len(outcomes) or document.relations is None:
        return Merged(replace(document, entities=entities), (), 0)

    position = {old: new for new, group in enumerate(groups.values()) for old in group}
    kept = [each for each in document.relations if each.head in position and each.tail in position]
    relations: dict[tuple[str, int, int], Relation] = {}
    turned = {}
    for relation in kept:
        head, tail = position[relation.head], position[relation.tail]
        key = relation.label, head, tail
        if earlier := relations.get(key):
            evidence = tuple(sorted({*earlier.evidence, *relation.evidence}))
            extra = relation.extra | earlier.extra
            relations[key] = replace(earlier, evidence=evidence, extra=extra)
        else:
            relations[key] = replace(relation, head=head, tail=tail)
        if head == tail and relation.head != relation.tail:
            turned[key] = relations[key]
    merged = replace(document, entities=entities, relations=tuple(relations.values()))
    return Merged(merged, tuple(turned.values()), len(document.relations) - len(kept))


def _joined(entities: Sequence[Entity], linkings: Sequence[Linking]) -> Entity:
    """The joined entity takes the strongest link, and keeps the evidence of the others."""
    if len(entities) == 1:
        return Entity(entities[0].mentions, linkings[0], entities[0].extra)
    mentions: dict[Span, Mention] = {}
    for entity in entities:
        for mention in entity.mentions:
            mentions.setdefault(mention.span, mention)
    best, *others = sorted(linkings, key=lambda it: (it.confidence, it.method != Method.MANUAL))
    evidence = {**(best.evidence or {}), "merged": [other.evidence for other in others]}
    extra = {key: value for entity in reversed(entities) for key, value in entity.extra.items()}
    return Entity(tuple(mentions.values()), replace(best, evidence=evidence), extra)
