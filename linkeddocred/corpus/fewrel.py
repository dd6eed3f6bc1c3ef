"""FewRel: one sentence, two entities and the relation between them."""

import re

from msgspec import Struct

from linkeddocred.corpus.faults import BadSpan, Refuse
from linkeddocred.corpus.foreign import DOCUMENT_KEYS, UNTYPED, Object, extras, shaped

_KEY = rb'\s*"(?:[^"\\]|\\.)*"\s*:\s*'
START = re.compile(
    rb'\s*\{(?:%b\[\s*\]\s*,)*%b\[\s*\{\s*(?:"tokens"|"[ht]"\s*:\s*\[)' % (_KEY, _KEY)
)
"""How a file begins that lists its sentences under the names of their relations."""

_End = tuple[str, str | None, list[list[int]]]
_WANTED = "each FewRel sentence `tokens`, and `h` and `t` as [name, id, [[token numbers]]]"


class _Sentence(Struct):
    tokens: list[str]
    h: _End
    t: _End
    relation: str | None = None


def native(raw: Object, refuse: Refuse) -> Object:
    sentence: _Sentence = shaped(raw, _Sentence, _WANTED)
    entities = []
    for key, (name, identifier, places) in (("h", sentence.h), ("t", sentence.t)):
        mentions = []
        for place in places or [[]]:
            if place and place == list(range(place[0], place[0] + len(place))):
                position = {"sent_id": 0, "pos": [place[0], place[-1] + 1], "type": UNTYPED}
                mentions.append(position | {"input-name": name, "entity_id": identifier})
            else:
                refuse(BadSpan(f"{place[:20]} is not a run of tokens. Number each in order.", key))
        entities += [mentions] if mentions else []
    document: Object = {"sents": [sentence.tokens], "vertexSet": entities}
    if sentence.relation is not None and len(entities) == 2:
        document["labels"] = [{"r": sentence.relation, "h": 0, "t": 1, "evidence": [0]}]
    return document | extras(raw, _Sentence.__struct_fields__, DOCUMENT_KEYS)
