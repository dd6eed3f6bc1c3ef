"""DocRED's own evaluation: F1, Ign F1 and evidence F1, and the `result.json` that it reads."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import product

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linkeddocred.corpus import Record
from linkeddocred.errors import LdrError
from linkeddocred.metrics.counts import Counts, of_sets
from linkeddocred.metrics.matching import Gold, listed
from linkeddocred.metrics.reading import Annotation, Fact

Seen = set[tuple[str, str, str]]
"""The facts of the training set, as a label and two names."""


class _Row(Struct, gc=False):
    title: str
    h_idx: int
    t_idx: int
    r: str
    evidence: tuple[int, ...] | None = None


def is_result(record: Record) -> bool:
    try:
        keys = msgspec.json.decode(record.data, type=dict[str, msgspec.Raw]).keys()
    except (msgspec.DecodeError, UnicodeDecodeError):
        return False
    return "sents" not in keys and not keys.isdisjoint(("h_idx", "t_idx"))


def matched(gold: Gold, name: str, records: Iterable[Record]) -> dict[int, Annotation]:
    """The gold's entities with the rows' relations, by the position of the gold document."""
    decode = msgspec.json.Decoder(_Row, strict=False).decode
    facts: dict[int, list[Fact]] = defaultdict(list)
    strays = []
    for record in records:
        place = f"{name}, row {record.index}"
        try:
            row = decode(record.data)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise LdrError(
                f"{place}: {error}. Give each row `title`, `h_idx`, `t_idx`, `r` and `evidence`."
            ) from None
        if (position := gold.find(row.title)) is None:
            if gold.has(row.title):
                raise LdrError(
                    f"{place}: several documents of {gold.name} have the title"
                    f" {listed([row.title])}. Give them different titles."
                )
            strays.append(row.title)
            continue
        count = len(gold.documents[position].entities)
        for index in (row.h_idx, row.t_idx):
            if not 0 <= index < count:
                raise LdrError(
                    f"{place}: it refers to entity {index}, but {listed([row.title])} has {count}"
                    f" in {gold.name}. Score against the file that the model read."
                )
        facts[position].append((row.r, row.h_idx, row.t_idx, row.evidence or ()))
    if strays:
        raise gold.unknown(name, list(dict.fromkeys(strays)))
    return {at: replace(gold.documents[at], facts=own) for at, own in facts.items()}


def seen_in(name: str, train: Iterable[Annotation]) -> Seen:
    seen = {
        named
        for document in train
        for label, head, tail, _ in document.facts or ()
        for named in product([label], document.names(head), document.names(tail))
    }
    if not seen:
        raise LdrError(f"{name}: it has no relations, so Ign F1 needs another training file.")
    return seen


def statistics(
    gold: Annotation, predicted: Annotation, seen: Seen | None, by_index: bool
) -> dict[str, Counts]:
    """A `result.json` names entities by index. Predicted documents name them by their mentions."""

    def keys(document: Annotation) -> Sequence[Hashable]:
        return range(len(gold.entities)) if by_index else [it for _, it in document.entities]

    gold_keys = keys(gold)
    true, given = _evidence(gold, gold_keys), _evidence(predicted, keys(predicted))
    right, predictions, _, facts = counts = of_sets(true.keys(), given.keys())
    shared = sum(len(true[fact] & given[fact]) for fact in true.keys() & given.keys())
    cited, needed = sum(map(len, given.values())), sum(map(len, true.values()))
    found = {"docred": counts, "docred_evidence": (shared, cited, shared, needed)}
    if seen is not None:
        old = {
            fact
            for label, h, t, _ in gold.facts or ()
            if (fact := (label, gold_keys[h], gold_keys[t])) in given
            and not seen.isdisjoint(product([label], gold.names(h), gold.names(t)))
        }
        found["docred_ign"] = right - len(old), predictions - len(old), right, facts
    return found


def _evidence(document: Annotation, keys: Sequence[Hashable]) -> dict[Hashable, set[int]]:
    found: dict[Hashable, set[int]] = defaultdict(set)
    for label, head, tail, evidence in document.facts or ():
        found[label, keys[head], keys[tail]].update(evidence)
    return found
