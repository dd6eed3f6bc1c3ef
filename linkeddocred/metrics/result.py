"""What scoring returns."""

from typing import Any

from msgspec import Struct

from linkeddocred.metrics.counts import LINKING, Statistics

FIXED = ("mention", "coreference", "entity_hard", "entity_soft", "relation_hard", "relation_soft")


class Result(Struct, frozen=True):
    """The last five fields are None unless they were asked for."""

    scores: dict[str, dict[str, Any]]
    """Each metric that the files allow, with its figures and the numbers of items behind them."""
    gold_links: dict[str, Any]
    documents: dict[str, int]
    notes: list[str]
    signature: str
    statistics: list[tuple[str, Statistics]]
    """Each gold document's title, and its counts, which add up to those behind `scores`."""
    intervals: dict[str, dict[str, Any]] | None = None
    comparison: dict[str, dict[str, Any]] | None = None
    breakdowns: dict[str, dict[str, Any]] | None = None
    errors: dict[str, dict[str, Any]] | None = None
    open_world: dict[str, dict[str, Any]] | None = None

    def __repr__(self) -> str:
        shown = (
            f"  {name} {figure}: {own[figure]:.4f}"
            for name, own in self.scores.items()
            for figure in ("f1", "hit_at_1")
            if own.get(figure) is not None
        )
        return "\n".join(["<Result:", *shown, f"  {self.signature}>"])

    def as_dict(self) -> dict[str, Any]:
        """What `ldr score --json` prints. A figure that the files do not allow is None."""
        found: dict[str, Any] = {
            name: dict.fromkeys(("precision", "recall", "f1")) for name in FIXED
        }
        found[LINKING] = dict.fromkeys(("hit_at_1", "hit_at_5", "not_found", "mean_rank"))
        found |= self.scores
        always = ("gold_links", "documents", "notes", "signature")
        asked = ("intervals", "comparison", "breakdowns", "errors", "open_world")
        fields = {name: getattr(self, name) for name in always + asked}
        return found | {name: value for name, value in fields.items() if value is not None}
