"""Scores by type, relation, rule and confidence, and errors by class."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest
from operator import itemgetter
from typing import Any, TypeVar

from msgspec import Struct

from linkeddocred.metrics import extraction, links
from linkeddocred.metrics.counts import LINKING, Statistics, figures, total
from linkeddocred.metrics.links import Ranked
from linkeddocred.metrics.pages import NEW
from linkeddocred.metrics.reading import Annotation, Spans

Item = TypeVar("Item")
Error = tuple[str, str]
"""A class, and the case in words."""

EXAMPLES = 5


class Case(Struct, frozen=True, gc=False):
    """One document, scored."""

    gold: Annotation
    predicted: Annotation
    ranked: list[Ranked]
    statistics: Statistics


def breakdowns(cases: Sequence[Case]) -> dict[str, dict[str, Any]]:
    parts: dict[str, dict[str, list[Statistics]]] = defaultdict(lambda: defaultdict(list))
    keys: dict[str, Callable[[Ranked], str]] = {
        "type": lambda it: it.entity[0],
        "rule": lambda it: it.link.rule,
        "confidence": lambda it: it.link.confidence or "unknown",
    }
    for case in cases:
        if "entity_hard" in case.statistics:
            for kind, true, given in _sides(case.gold.entities, case.predicted.entities):
                parts["type"][kind].append(extraction.entities(true, given))
        if "relation_hard" in case.statistics:
            for label, facts, said in _sides(case.gold.triples(), case.predicted.triples()):
                parts["relation"][label].append(extraction.relations(facts, said))
    everything = [each for case in cases for each in case.ranked]
    for by, key in keys.items():
        for name, group in _grouped(everything, key).items():
            parts[by][name].append(links.statistics(group))
    return {
        by: {name: described(total(parts[by][name])) for name in sorted(parts[by])}
        for by in ("type", "relation", "rule", "confidence")
    }


def described(sums: Statistics) -> dict[str, dict[str, Any]]:
    """The figures, with the numbers of items behind them."""
    found: dict[str, dict[str, Any]] = dict(figures(sums))
    for name, row in sums.items():
        sizes = {"entities": row[0]} if name == LINKING else {"gold": row[3], "predicted": row[1]}
        found[name] |= {key: round(size) for key, size in sizes.items()}
    return found


def _grouped(items: Iterable[Item], key: Callable[[Item], str]) -> dict[str, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _sides(
    gold: Iterable[Item], predicted: Iterable[Item]
) -> Iterator[tuple[str, set[Item], set[Item]]]:
    """Entities and relations both have their label first."""
    label: Callable[[Any], str] = itemgetter(0)
    true, given = _grouped(gold, label), _grouped(predicted, label)
    for name in true.keys() | given.keys():
        yield name, set(true[name]), set(given[name])


def errors(cases: Sequence[Case]) -> dict[str, dict[str, Any]]:
    found = defaultdict(list)
    for case in cases:
        own = list(_link_errors(case))
        if "mention" in case.statistics:
            own += _entity_errors(case.gold, case.predicted)
        if "relation_hard" in case.statistics:
            own += _relation_errors(case.gold, case.predicted)
        for name, words in own:
            found[name].append((case.gold.title, words))
    return {
        name: {
            "count": len(found[name]),
            "examples": [
                {"document": title, "text": words}
                for title, words in nsmallest(EXAMPLES, found[name])
            ],
        }
        for name in sorted(found)
    }


def _called(document: Annotation, spans: Spans) -> str:
    return f'"{document.surface(min(spans))}"'


def _entity_errors(gold: Annotation, predicted: Annotation) -> Iterator[Error]:
    true, given = extraction.clusters(gold.entities), extraction.clusters(predicted.entities)
    spurious = given.keys() - true
    at_token = {(it[0], token): it for it in sorted(spurious) for token in range(it[1], it[2])}
    shifted = set()
    for span in true.keys() - given:
        words = f'"{gold.surface(span)}" in sentence {span[0]}'
        places = ((span[0], token) for token in range(span[1], span[2]))
        if near := [at_token[place] for place in places if place in at_token]:
            shifted.update(near)
            yield "mention_boundary", f'{words}, predicted "{gold.surface(near[0])}"'
        else:
            yield "mention_missed", words
    for span in spurious - shifted:
        yield "mention_spurious", f'"{gold.surface(span)}" in sentence {span[0]}'
    for name, own, others in (("entity_split", gold, given), ("entity_merged", predicted, true)):
        for _, spans in set(own.entities):
            pieces = {others[span] for span in spans if span in others}
            if len(pieces) > 1 and not any(spans <= piece for piece in pieces):
                yield name, " and ".join(sorted(_called(gold, spans & it) for it in pieces))
    types = {spans: kind for kind, spans in sorted(predicted.entities, key=itemgetter(0))}
    for kind, spans in set(gold.entities) - set(predicted.entities):
        if spans in types:
            yield "entity_type", f"{_called(gold, spans)} is {kind}, predicted {types[spans]}"


def _relation_errors(gold: Annotation, predicted: Annotation) -> Iterator[Error]:
    true, given, entities = gold.triples(), predicted.triples(), set(predicted.entities)
    wrong = defaultdict(set)
    for label, head, tail in given - true:
        wrong[head, tail].add(label)
    explained = set()
    for label, head, tail in true - given:
        words = f"{_called(gold, head[1])} {label} {_called(gold, tail[1])}"
        if head not in entities or tail not in entities:
            yield "relation_entity_wrong", words
        elif label in wrong.get((tail, head), ()):
            explained.add((label, tail, head))
            yield "relation_reversed", words
        elif labels := wrong.get((head, tail)):
            explained.update((other, head, tail) for other in labels)
            yield "relation_label", f"{words}, predicted {', '.join(sorted(labels))}"
        else:
            yield "relation_missed", words
    for label, head, tail in given - true - explained:
        yield "relation_spurious", f"{_called(gold, head[1])} {label} {_called(gold, tail[1])}"


def _link_errors(case: Case) -> Iterator[Error]:
    for each in case.ranked:
        if each.rank == 1:
            continue
        if not each.detected:
            name = "link_entity_missed"
        elif each.first is None:
            name = "link_undecided"
        elif each.page == NEW:
            name = "link_for_new_entity"
        elif each.first == NEW:
            name = "link_called_new"
        else:
            name = "link_ranked_low" if each.rank else "link_not_listed"
        words = f"{_called(case.gold, each.entity[1])} is {each.page}"
        yield name, f"{words}, predicted {each.first}" if each.first else words
