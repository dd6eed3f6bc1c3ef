"""Raw text with character offsets, as spaCy, Prodigy, Doccano and ELEVANT write it."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from linkeddocred.corpus.faults import BadSpan, DanglingRelation, Fault, Refuse
from linkeddocred.corpus.foreign import (
    DOCUMENT_KEYS,
    MENTION_KEYS,
    RELATION_KEYS,
    UNTYPED,
    Object,
    extras,
    shaped,
)
from linkeddocred.corpus.tokens import Offsets, Tokenised
from linkeddocred.text import spelling

_SPAN_LISTS = ("spans", "entities", "ents", "label", "labels", "mentions", "annotations")
_OFFSET_KEYS = (("start", "end"), ("start_offset", "end_offset"), ("start_char", "end_char"))
_CLUSTER_KEYS = ("cluster", "cluster_id", "entity_id", "kb_id")
_END_KEYS = (
    ("head_span", "child_span"),
    ("from_id", "to_id"),
    ("head", "tail"),
    ("head", "child"),
    ("h", "t"),
)
_LABEL_KEYS = ("label", "type", "relation", "r")
_NO_ID = re.compile(r"|<?NIL>?|--NME--|<NO_MAPPING>|Unknown(NoMapping)?|QUANTITY|DATETIME|-1")
_ELEVANT_TYPES = {
    "QUANTITY": "NUM",
    "DATETIME": "TIME",
    "Q215627": "PER",
    "Q27096213": "LOC",
    "Q43229": "ORG",
}
"""In order of precedence: a country is both a place and an organisation."""
_WANTED = "a span as [start, end, label], or as an object with `start`, `end` and `label`"


@dataclass
class _Mention:
    offsets: Offsets
    type: str
    cluster: Hashable | None
    extra: Object


def is_text(raw: Object) -> bool:
    """spaCy has `sents` too, but as offsets."""
    sents = raw.get("sents")
    has_tokens = isinstance(sents, list) and not (sents and isinstance(sents[0], dict))
    return "text" in raw and not has_tokens and raw.get("vertexSet") is None


def native(raw: Object, refuse: Refuse) -> Object:
    text: str = shaped(raw["text"], str, "the document's text as one string", "text")
    reader = _Reader(text, refuse)
    # Prodigy keeps the spans of an example that the annotator threw out.
    given = {} if raw.get("answer") in ("reject", "ignore") else raw
    used = [key for key in _SPAN_LISTS if _holds_spans(given.get(key))]
    for key in used:
        reader.add_spans(given[key], key)
    reader.add_clusters(given.get("clusters") or [])
    has_clusters = bool(reader.clusters) or given.get("clusters") is not None
    relations = None if given.get("relations") is None else [*reader.relations(given["relations"])]

    tokenised = Tokenised(text, [each.offsets for each in reader.mentions])
    positions: dict[Hashable, int] = {}
    entities: list[list[Object]] = []
    entity_of = []
    for number, mention in enumerate(reader.mentions):
        sentence, start, end = tokenised.span(*mention.offsets)
        if (cluster := mention.cluster) is None:
            # "He" twice is no sign of one person.
            is_alone = has_clusters or mention.extra.get("coref")
            words = tuple(tokenised.sents[sentence][start:end])
            cluster = ("alone", number) if is_alone else (words, mention.type)
        entity_of.append(positions.setdefault(cluster, len(entities)))
        if entity_of[-1] == len(entities):
            entities.append([])
        fields = {"sent_id": sentence, "pos": [start, end], "type": mention.type}
        entities[entity_of[-1]].append(fields | {"offsets": [*mention.offsets]} | mention.extra)

    document: Object = {"sents": tokenised.sents, "vertexSet": entities}
    if relations is not None:
        used.append("relations")
        document["labels"] = [
            {"h": entity_of[head], "t": entity_of[tail], **rest} for head, tail, rest in relations
        ]
    return document | extras(raw, used, DOCUMENT_KEYS)


def _holds_spans(value: Any) -> bool:
    """A string, or a list of them, labels the whole document."""
    if isinstance(value, dict):
        return all(isinstance(group, list) and _holds_spans(group) for group in value.values())
    return isinstance(value, list) and (not value or any(type(v) in (list, dict) for v in value))


class _Reader:
    """Gathers a document's mentions, and finds them again for clusters and relations."""

    def __init__(self, text: str, refuse: Refuse) -> None:
        self._text, self._refuse = text, refuse
        self.mentions: list[_Mention] = []
        self._at: dict[Offsets, list[int]] = {}
        self._named: dict[str, int] = {}
        self._listed = 0
        self.clusters: list[tuple[list[Any], str]] = []
        """Each one's members and place. They wait for all the spans that they may name."""

    def add_spans(self, spans: list[Any] | Object, key: str) -> None:
        if isinstance(spans, dict):
            for name, group in spans.items():
                if name.startswith("coref"):
                    self.clusters.append((group, f"{key}, {name}"))
                else:
                    self.add_spans(group, f"{key}, {name}")
            return
        earlier = len(self.mentions)
        for index, span in enumerate(spans):
            if mention := self._mention(span, f"{key}, span {index}"):
                # spaCy may have one span both among its entities and in a group.
                twins = (each for each in self._at.get(mention.offsets, ())[:1] if each < earlier)
                number = next((n for n in twins if self.mentions[n].type == mention.type), None)
                number = self._add(mention) if number is None else number
                self._named.setdefault(str(mention.extra.get("id", self._listed)), number)
            self._listed += 1

    def add_clusters(self, clusters: Any) -> None:
        wanted = "a list of spans, or of their ids, for each cluster"
        for index, members in enumerate(shaped(clusters, list[list[Any]], wanted, "clusters")):
            self.clusters.append((members, f"cluster {index}"))
        for number, (members, place) in enumerate(self.clusters):
            self._add_cluster(number, members, place)

    def relations(self, relations: Any) -> Iterator[tuple[int, int, Object]]:
        """The numbers of each relation's two mentions, and its other fields."""
        wanted = "each relation a `label`, and `head` and `tail` as spans or their ids"
        for index, fields in enumerate(shaped(relations, list[Object], wanted, "relations")):
            place = f"relation {index}"
            ends = next((keys for keys in _END_KEYS if fields.keys() >= set(keys)), None)
            label = next((key for key in _LABEL_KEYS if fields.get(key) is not None), None)
            if ends is None or label is None:
                raise Fault(f"its keys are {list(fields)[:8]}. Give {wanted}.", place)
            head, tail = (self._find(fields[key], place, DanglingRelation) for key in ends)
            if head is not None and tail is not None:
                rest = extras(fields, (*ends, label), RELATION_KEYS)
                yield head, tail, {"r": str(fields[label]), **rest}

    def _add_cluster(self, cluster: int, members: list[Any], place: str) -> None:
        found = [self._find(member, place, BadSpan) for member in members]
        mentions = [self.mentions[number] for number in found if number is not None]
        kind = next((each.type for each in mentions if each.type != UNTYPED), UNTYPED)
        for mention in mentions:
            mention.cluster = cluster
            # A pronoun has no label, and must not outvote the name's.
            mention.type = kind if mention.type == UNTYPED else mention.type

    def _find(self, reference: Any, place: str, fault: type[Fault]) -> int | None:
        """A mention by its id, or by its offsets, where one is made if there is none."""
        if isinstance(reference, list | dict):
            mention = self._mention(reference, place)
            if mention is None:
                return None
            there = self._at.get(mention.offsets, ())
            typed = (each for each in there if self.mentions[each].type == mention.type)
            return next(typed, there[0]) if there else self._add(mention)
        if (number := self._named.get(str(reference))) is None:
            problem = f"it refers to span {reference!r}, which is not there. Correct or remove it."
            self._refuse(fault(problem, place))
        return number

    def _add(self, mention: _Mention) -> int:
        self._at.setdefault(mention.offsets, []).append(len(self.mentions))
        self.mentions.append(mention)
        return len(self.mentions) - 1

    def _mention(self, span: Any, place: str) -> _Mention | None:
        if isinstance(span, list):
            rest = {"rest": span[3:]} if span[3:] else {}
            span = dict(zip(("start", "end", "label"), span, strict=False)) | rest
        fields: Object = shaped(span, Object, _WANTED, place)
        keys = next((keys for keys in _OFFSET_KEYS if fields.keys() >= set(keys)), ("span",))
        if keys[0] not in fields:
            raise Fault(f"it has no offsets. Give {_WANTED}.", place)
        given = [fields[key] for key in keys] if len(keys) == 2 else fields["span"]
        start, end = shaped(given, Offsets, _WANTED, place)
        if problem := _offsets_problem(self._text, start, end, fields.get("text")):
            remedy = "Correct the offsets: the first character and the one after the last, from 0."
            self._refuse(BadSpan(f"{problem}. {remedy}", place))
            return None
        words = self._text[start:end]
        offsets = end - len(words.lstrip()), start + len(words.rstrip())

        label = "label" if "label" in fields else "type"
        kind = UNTYPED if fields.get(label) in (None, "") else str(fields[label])
        used = {*keys, label}
        if "span" in fields and "entity_id" in fields and label == "type":
            kinds = {*kind.split("|"), str(fields["entity_id"])}
            kind = next((to for own, to in _ELEVANT_TYPES.items() if own in kinds), UNTYPED)
            used.remove(label)
        ids = (str(fields[key]) for key in _CLUSTER_KEYS if fields.get(key) is not None)
        cluster = next((each for each in ids if not _NO_ID.fullmatch(each)), None)
        return _Mention(offsets, kind, cluster, extras(fields, used, MENTION_KEYS))


def _offsets_problem(text: str, start: int, end: int, said: Any) -> str | None:
    if start < 0 or end > len(text):
        return f"[{start}, {end}] is outside the text, which has {len(text)} characters"
    if start >= end or text[start:end].isspace():
        return f"[{start}, {end}] holds no word"
    if isinstance(said, str) and spelling(said) != spelling(text[start:end]):
        return f"[{start}, {end}] holds {text[start:end][:60]!r}, but its `text` is {said[:60]!r}"
    return None
