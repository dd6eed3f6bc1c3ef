"""Pair each gold document with its prediction."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence

from linkeddocred import titles
from linkeddocred.errors import LdrError
from linkeddocred.metrics.reading import Annotation

_NAMED = 5


class Gold:
    """The gold documents, in an order that does not depend on the file's."""

    def __init__(self, name: str, documents: Iterable[Annotation]) -> None:
        self.name = name
        self.documents = sorted(documents, key=lambda each: (each.title, each.sents))
        if not self.documents:
            raise LdrError(f"{name}: it has no documents. Give a gold corpus.")
        self._titled: dict[str, dict[object, int]] = defaultdict(dict)
        by_title = defaultdict(list)
        for position, each in enumerate(self.documents):
            by_title[titles.clean(each.title)].append(position)
        for title, positions in by_title.items():
            for position in positions:
                text = self.documents[position].sents if len(positions) > 1 else None
                if self._titled[title].setdefault(text, position) != position:
                    raise LdrError(
                        f"{name}: two documents have the title {listed([title])} and the same"
                        " tokens, so a prediction could be for either. Remove or rename one."
                    )

    def has(self, title: str) -> bool:
        return titles.clean(title) in self._titled

    def find(self, title: str, sents: object = None) -> int | None:
        """Tokens count only among documents that share a title, or have none."""
        found = self._titled.get(titles.clean(title), {})
        return found[None] if None in found else found.get(sents)

    def unknown(self, name: str, strays: Sequence[str]) -> LdrError:
        remedy = "Check that both are the same split"
        if any(map(self.has, strays)):
            remedy += ", and give documents that share a title the gold's tokens"
        return LdrError(
            f"{name}: documents that are not in {self.name}: {listed(strays)}. {remedy}."
        )


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(json.dumps(name[:100], ensure_ascii=False) for name in names[:_NAMED])
    return shown + (f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else "")


def matched(gold: Gold, name: str, predicted: Iterable[Annotation]) -> dict[int, Annotation]:
    """The predictions by the position of their gold document."""
    found: dict[int, Annotation] = {}
    strays = []
    for index, each in enumerate(predicted):
        if (position := gold.find(each.title, each.sents)) is None:
            strays.append(each.title)
        elif found.setdefault(position, each) is not each:
            raise LdrError(
                f"{name}, document {index}: a second prediction for {listed([each.title])}."
                " Keep one."
            )
        elif difference := _difference(gold.documents[position], each):
            raise LdrError(
                f"{name}, document {index} ({listed([each.title])}): {difference}, so positions"
                " cannot be compared. Predict on the gold's `sents`."
            )
    if strays:
        raise gold.unknown(name, strays)
    return found


def _difference(gold: Annotation, predicted: Annotation) -> str | None:
    if gold.sents == predicted.sents:
        return None
    if len(gold.sents) != len(predicted.sents):
        return f"it has {len(predicted.sents)} sentences and the gold has {len(gold.sents)}"
    for number, (theirs, own) in enumerate(zip(gold.sents, predicted.sents, strict=True)):
        if len(theirs) != len(own):
            return f"sentence {number} has {len(own)} tokens and the gold's has {len(theirs)}"
    return None
