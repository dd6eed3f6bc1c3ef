"""The dataset in the figures of the thesis's table III.1, counted after merging."""

from collections import Counter
from collections.abc import Mapping

from linkeddocred.model import IGNORED, Document, Linking


class Statistics:
    """Counts that add up over documents, batches and splits."""

    def __init__(self) -> None:
        self.numbers: Counter[str] = Counter()
        self.entity_types: set[str] = set()
        self.relation_types: set[str] = set()

    def count(self, document: Document) -> None:
        entities, relations = document.entities, document.relations or ()
        self.entity_types.update([each.type for each in entities])
        self.relation_types.update([each.label for each in relations])
        self.numbers.update([_state(each.linking) for each in entities])
        self.numbers["documents"] += 1
        self.numbers["tokens"] += sum(map(len, document.sents))
        self.numbers["entities"] += len(entities)
        self.numbers["coreferences"] += sum([len(each.mentions) - 1 for each in entities])
        self.numbers["relations"] += len(relations)

    def add(self, other: "Statistics") -> None:
        self.numbers += other.numbers
        self.entity_types |= other.entity_types
        self.relation_types |= other.relation_types

    def cells(self) -> dict[str, str]:
        numbers = self.numbers

        def with_share(name: str) -> str:
            return f"{numbers[name]:,} ({numbers[name] / max(numbers['entities'], 1):.0%})"

        return {
            "Documents": f"{numbers['documents']:,}",
            "Tokens": f"{numbers['tokens']:,}",
            "Entities": f"{numbers['entities']:,}",
            "Entity types": f"{len(self.entity_types):,}",
            "Coreferences": f"{numbers['coreferences']:,}",
            "Linked": with_share("linked"),
            "New": with_share("new"),
            "Literals": with_share("literals"),
            "Open": with_share("open"),
            "Relations": f"{numbers['relations']:,}",
            "Relation types": f"{len(self.relation_types):,}",
        }


def _state(link: Linking | None) -> str:
    if link is None or link.wikipedia_resource is None:
        return "open"
    if link.wikipedia_resource == IGNORED:
        return "literals"
    return "linked" if link.wikipedia_not_resource is None else "new"


def by_split(splits: Mapping[str, Statistics]) -> list[tuple[str, dict[str, str]]]:
    """Each split's figures and, where there are several, the whole's."""
    whole = Statistics()
    for each in splits.values():
        whole.add(each)
    rows = [(split, each.cells()) for split, each in splits.items()]
    return rows if len(rows) == 1 else [*rows, ("All splits", whole.cells())]
