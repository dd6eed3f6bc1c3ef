"""Decode and check one document, whichever layout it has."""

import json
import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from linkeddocred.corpus import limits
from linkeddocred.corpus.converting import native
from linkeddocred.corpus.cutting import Record, records
from linkeddocred.corpus.faults import BadSpan, DanglingRelation, Refuse, stop
from linkeddocred.corpus.faults import Fault as _Fault
from linkeddocred.corpus.layouts import (
    COLUMN_NAMES,
    OPTIONAL,
    RESERVED,
    Cluster,
    Columns,
    EntityId,
    JsonMention,
    JsonRelation,
    JsonText,
)
from linkeddocred.errors import LdrError
from linkeddocred.model import Document, Entity, Mention, Relation, Source

Object = dict[str, Any]
Sentences = tuple[tuple[str, ...], ...]

_CLUSTERS = list[Cluster]
_RELATIONS = list[JsonRelation]
_MENTION_KEYS = frozenset(("sent_id", "pos", "name", "type"))
_ENTITY_KEYS = ("mentions", "id", "type", "entity_linking")
_RELATION_KEYS = ("r", "h", "t", "evidence")
_PLACES = (
    (r"^(vertexSet|entities)\[(\d+)\](\.mentions)?\[(\d+)\]", r"entity \2, mention \4"),
    (r"^(vertexSet|entities)\[(\d+)\]", r"entity \2"),
    (r"^old-entities\[(\d+)\]\[(\d+)\]", r"old entity \1, mention \2"),
    (r"^(labels|relations)\[(\d+)\]", r"relation \2"),
    (r"^\.sents\[(\d+)\]\[(\d+)\]", r"sentence \1, token \2"),
    (r"^\.sents\[(\d+)\]", r"sentence \1"),
    (r"^\.", ""),
    (r"\.", ", "),
)


def read(path: str | PathLike[str]) -> Iterator[Document]:
    """The documents of a corpus file in any layout, one at a time."""
    return map(parse, records(Path(path)))


def parse(record: Record, refuse: Refuse = stop) -> Document:
    """If `refuse` returns, bad spans and relations are left out; an entity may be left empty."""
    title = None
    try:
        raw = _decode(record.data)
        title = raw.get("title")
        return _document(native(raw, refuse), refuse)
    except _Fault as fault:
        named = isinstance(title, str) and title
        label = f" ({json.dumps(named[:100], ensure_ascii=False)})" if named else ""
        place = ", ".join((record.file, f"document {record.index}{label}", *fault.places))
        raise LdrError(f"{place}: {fault.problem}") from None


def _decode(data: bytes) -> Object:
    try:
        return msgspec.json.decode(data, type=dict)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _Fault(f"not UTF-8 JSON ({error}). Save the file as JSON in UTF-8.") from None
    except RecursionError:
        raise _Fault(limits.TOO_DEEP) from None


def _document(raw: Object, refuse: Refuse) -> Document:
    """Known keys are taken out of `raw` and its parts, so that what stays is the extra."""
    for key in OPTIONAL:
        if raw.get(key) is None:
            raw.pop(key, None)
    entities_key = _first_key(raw, "vertexSet", "entities")
    if "sents" not in raw or entities_key not in raw:
        keys = ", ".join(map(repr, list(raw)[:8])) or "none"
        raise _Fault(
            f"not a corpus document; its keys are {keys}. "
            "Give each document `sents`, and `vertexSet` or `entities`; or `text` and its `spans`."
        )
    text: JsonText = _typed(raw, JsonText, "")
    sents = text.sents
    _check_count(sum(map(len, sents)), limits.MAX_TOKENS, "tokens")
    entities, positions = _entities(raw.pop(entities_key), entities_key, sents, refuse)

    relations = old_entities = None
    preferred = ("labels", "relations") if entities_key == "vertexSet" else ("relations", "labels")
    relations_key = _first_key(raw, *preferred)
    if relations_key in raw:
        relations = _relations(raw.pop(relations_key), relations_key, positions, len(sents), refuse)
    elif "old-entities" in raw:
        old_entities, _ = _entities(raw.pop("old-entities"), "old-entities", sents, refuse)

    source = _source(raw)
    extra = _without(raw, ("title", "sents"))
    for key in RESERVED:
        if key in extra:
            renamed = _free_key(extra, key)
            extra[renamed] = extra.pop(key)
    document = Document(text.title or "", sents, entities, relations, source, old_entities, extra)
    _check_depth(document)
    return document


def _entities(
    raw: Any, key: str, sents: Sentences, refuse: Refuse
) -> tuple[tuple[Entity, ...], dict[EntityId, int]]:
    """The entities, and the position of each by the id that relations use for it."""
    clusters: list[Cluster] = _typed(raw, _CLUSTERS, key)
    _check_count(len(clusters), limits.MAX_ENTITIES, "entities")
    noun = "old entity" if key == "old-entities" else "entity"
    entities: list[Entity] = []
    positions: dict[EntityId, int] = {}

    def skip(fault: _Fault) -> None:
        refuse(type(fault)(fault.problem, f"{noun} {len(entities)}", *fault.places))

    for position, (cluster, fields) in enumerate(zip(clusters, raw, strict=True)):
        name: EntityId = position
        try:
            if isinstance(cluster, list):
                entity = Entity(_mentions(cluster, fields, None, sents, skip))
            else:
                mentions = _mentions(
                    cluster.mentions, fields["mentions"], cluster.type, sents, skip
                )
                entity = Entity(mentions, cluster.entity_linking, _without(fields, _ENTITY_KEYS))
                name = position if cluster.id is None else cluster.id
            if positions.setdefault(name, position) != position:
                raise _Fault(f"entity {positions[name]} has the id {name!r} too. Change one.")
        except BadSpan:
            raise
        except _Fault as fault:
            raise _Fault(fault.problem, f"{noun} {position}", *fault.places) from None
        entities.append(entity)
    return tuple(entities), positions


def _mentions(
    typed: list[JsonMention],
    raw: list[Object],
    entity_type: str | None,
    sents: Sentences,
    skip: Refuse,
) -> tuple[Mention, ...]:
    if not typed:
        raise _Fault("it has no mention. Give it one, or remove it.")
    mentions: list[Mention] = []
    for number, (mention, fields) in enumerate(zip(typed, raw, strict=True)):
        sentence, name, kind = mention.sent_id, mention.name, mention.type
        start, end = mention.pos
        if not (
            0 <= sentence < len(sents)
            and 0 <= start < end <= len(sents[sentence])
            and end - start <= limits.MAX_MENTION_TOKENS
        ):
            skip(BadSpan(_span_problem(mention, sents), f"mention {number}"))
            continue
        if kind is None and (kind := entity_type) is None:
            raise _Fault("it has no `type`. Give it one, such as MISC.", f"mention {number}")
        if name is None:
            name = " ".join(sents[sentence][start:end])
        extra = {} if fields.keys() <= _MENTION_KEYS else _without(fields, _MENTION_KEYS)
        mentions.append(Mention(name, (sentence, start, end), kind, extra))
    return tuple(mentions)


def _span_problem(mention: JsonMention, sents: Sentences) -> str:
    sentence, (start, end) = mention.sent_id, mention.pos
    if not 0 <= sentence < len(sents):
        return (
            f"it is in sentence {sentence}, but the document has {len(sents)}. "
            "Correct `sent_id`, which counts from 0."
        )
    if start < 0:
        cause = f"it starts at token {start}"
    elif start >= end:
        cause = f"[{start}, {end}] holds no token"
    elif end > len(sents[sentence]):
        cause = f"it ends at token {end}, but sentence {sentence} has {len(sents[sentence])}"
    else:
        cause = f"it has {end - start:,} tokens, and the limit is {limits.MAX_MENTION_TOKENS:,}"
    return (
        f"{cause}. Correct `pos`: the first token and the one after the last, "
        "counted from 0 in the sentence."
    )


def _relations(
    raw: Any, key: str, positions: dict[EntityId, int], sentences: int, refuse: Refuse
) -> tuple[Relation, ...]:
    if isinstance(raw, dict):
        raw = _rows(_typed(raw, Columns, key), key)
    relations: list[Relation] = []
    for number, relation in enumerate(_typed(raw, _RELATIONS, key)):
        evidence = relation.evidence or ()
        try:
            head, tail = positions[relation.h], positions[relation.t]
        except KeyError as missing:
            problem = (
                f"it refers to entity {missing}, which is not among the document's "
                f"{len(positions)}. Correct or remove the relation."
            )
            refuse(DanglingRelation(problem, f"relation {number}"))
            continue
        for sentence in evidence:
            if not 0 <= sentence < sentences:
                problem = (
                    f"its evidence is sentence {sentence}, but the document has {sentences}. "
                    "Correct `evidence`, which counts from 0."
                )
                refuse(DanglingRelation(problem, f"relation {number}"))
        extra = _without(raw[number], _RELATION_KEYS)
        relations.append(Relation(relation.r, head, tail, evidence, extra))
    return tuple(relations)


def _rows(columns: Columns, key: str) -> list[Object]:
    """Hugging Face's parallel lists as DocRED's labels. `relation_text` only spells out the id."""
    columns.pop("relation_text", None)
    if len({len(column) for column in columns.values()}) > 1:
        lengths = ", ".join(f"{name!r} has {len(column)}" for name, column in columns.items())
        raise _Fault(f"the lists differ in length: {lengths}. Give each one item a relation.", key)
    names = [COLUMN_NAMES.get(name, name) for name in columns]
    return [dict(zip(names, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _source(raw: Object) -> Source | None:
    """Corpora use this key for their own ends too, so any other shape stays an extra."""
    value = raw.get("source")
    if isinstance(value, dict) and value.keys() == set(Source.__struct_fields__):
        source: Source = _typed(raw.pop("source"), Source, "source")
        return source
    return None


def _typed(value: Any, shape: Any, key: str) -> Any:
    try:
        # A table or a tensor writes the whole number 3 as 3.0 or "3".
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        place = key + path.removesuffix("`")
        for pattern, words in _PLACES:
            place = re.sub(pattern, words, place)
        problem = f"{cause[0].lower()}{cause[1:]}. Correct it; docs/formats.md shows the layouts."
        raise _Fault(problem, place) from None


def _first_key(fields: Object, preferred: str, other: str) -> str:
    return preferred if preferred in fields else other


def _free_key(fields: Object, key: str) -> str:
    while key in fields:
        key = f"input-{key}"
    return key


def _without(fields: Object, keys: Iterable[str]) -> Object:
    for key in keys:
        fields.pop(key, None)
    # A dictionary keeps its table when it is emptied.
    return fields or {}


def _check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise _Fault(f"it has {count:,} {things}, and the limit is {limit:,}. Split the document.")


def _check_depth(document: Document) -> None:
    """Free-form values are later pickled and encoded, and both of those recurse."""
    entities = document.entities + (document.old_entities or ())
    level: list[Any] = [document.extra]
    level += [entity.extra for entity in entities if entity.extra]
    level += [entity.linking.evidence for entity in entities if entity.linking]
    level += [mention.extra for entity in entities for mention in entity.mentions if mention.extra]
    level += [relation.extra for relation in document.relations or () if relation.extra]
    for _ in range(limits.MAX_DEPTH + 1):
        level = [
            child
            for parent in level
            if parent
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (list, dict)
        ]
        if not level:
            return
    raise _Fault(limits.TOO_DEEP)
