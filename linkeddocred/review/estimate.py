"""How much human work is left."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from msgspec import Struct

from linkeddocred.decision import Decision

ASSUMED_SECONDS = 20.0
_ENOUGH_TIMED = 20


class Work(Struct, frozen=True):
    articles: int
    names: int
    entities: int
    """An estimate, since it depends on the answers about articles and names."""
    seconds_each: float
    is_measured: bool
    """Whether `seconds_each` is the median of this project's answers, or an assumption."""

    @property
    def decisions(self) -> int:
        return self.articles + self.names + self.entities

    @property
    def hours(self) -> float:
        return self.decisions * self.seconds_each / 3600


class Backlog:
    """Open questions, in counts that add up over documents."""

    def __init__(self) -> None:
        self.numbers: Counter[str] = Counter()
        self.names: Counter[tuple[str, int]] = Counter()
        """Open entities by their name's key, and by how many of them make it a question."""

    def add(self, other: "Backlog") -> None:
        self.numbers.update(other.numbers)
        self.names.update(other.names)

    def work(self, decisions: Sequence[Decision]) -> Work:
        """Each name is taken to have one meaning, and each article to link as much as others do."""
        grouped = [count for (_, enough), count in self.names.items() if count >= enough]
        numbers = self.numbers
        share = numbers["open"] / numbers["linkable"] if numbers["linkable"] else 1
        entities = numbers["open"] - sum(grouped) + round(share * numbers["waiting"])
        seconds = [decision.seconds for decision in decisions if decision.seconds]
        measured = len(seconds) >= _ENOUGH_TIMED
        each = round(median(seconds), 1) if measured else ASSUMED_SECONDS
        return Work(numbers["articles"], len(grouped), entities, each, measured)
