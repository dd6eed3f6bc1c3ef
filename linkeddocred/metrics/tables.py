"""A result in words and tables, the same for the terminal and the HTML page."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from linkeddocred.metrics.counts import LINKING
from linkeddocred.metrics.result import Result

_NAMES = {
    "mention": "Mentions",
    "coreference": "Coreference, B³",
    "entity_hard": "Entities, hard",
    "entity_soft": "Entities, soft",
    "relation_hard": "Relations, hard",
    "relation_soft": "Relations, soft",
    "docred": "DocRED",
    "docred_ign": "DocRED, Ign",
    "docred_evidence": "DocRED, evidence",
    "new_entities": "New entities",
}
_SCORES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
_RANKS = {
    "hit_at_1": "Hit@1",
    "hit_at_5": "Hit@5",
    "not_found": "Not found",
    "mean_rank": "Mean rank",
}
_CLUSTERING = {"items": "Items", "b3": "B³", "v_measure": "V-measure", "ari": "ARI", "ami": "AMI"}
_LINK_COLUMNS = [
    ("Links", LINKING, "entities"),
    ("Hit@1", LINKING, "hit_at_1"),
    ("Hit@5", LINKING, "hit_at_5"),
    ("Not found", LINKING, "not_found"),
    ("New", "new_entities", "gold"),
    ("Called new", "new_entities", "recall"),
]


class Table(Struct, frozen=True):
    """The first cell of a row names it."""

    heading: str
    columns: list[str]
    rows: list[list[str]]


def tables(result: Result) -> list[Table]:
    found = [_scores(result), _linking(result), _comparison(result), *_breakdowns(result)]
    clusterings = [
        [words(name), *(_cell(it[key]) for key in _CLUSTERING)]
        for name, it in (result.open_world or {}).items()
    ]
    found.append(Table("Open world", ["Clusters", *_CLUSTERING.values()], clusterings))
    return [each for each in found if each.rows]


def confusion(heading: str, matrix: Mapping[str, Any]) -> Table:
    rows, columns = (
        ["(none)" if label is None else str(label) for label in matrix[side]]
        for side in ("rows", "columns")
    )
    cells = [[label, *map(str, row)] for label, row in zip(rows, matrix["counts"], strict=True)]
    return Table(heading, ["Gold \\ predicted", *columns], cells)


def matrices(result: Result) -> list[Table]:
    return [
        confusion(f"Confusion of {words(name).lower()}", it["confusion"])
        for name, it in (result.open_world or {}).items()
        if it["items"]
    ]


def remarks(result: Result) -> list[str]:
    links = result.gold_links
    found = ["Documents: {gold:,} in the gold, {predicted:,} predicted.".format(**result.documents)]
    if LINKING in result.scores or links["left_out"]:
        found.append(
            "Gold entities: {linked:,} linked and {new:,} new; {open:,} open and {literal:,}"
            " numbers or times are not scored for links.".format(**links)
        )
    if links["from_other_pages"]:
        fate = "They are left out." if links["left_out"] else "--no-other-pages leaves them out."
        found.append(
            "{from_other_pages:,} gold links ({from_other_pages_share:.1%}) come from other pages'"
            " editors, and favour a name's commonest sense. ".format(**links)
            + fate
        )
    if result.intervals or result.comparison:
        found.append("Brackets are 95% intervals from resampling the documents.")
    return found + result.notes


def words(name: str) -> str:
    return name.replace("_", " ").capitalize()


def html(result: Result) -> str:
    from linkeddocred.report import page

    return page.render(
        "score.html",
        result=result,
        tables=tables(result),
        matrices=matrices(result),
        remarks=remarks(result),
        words=words,
    )


def _cell(value: float | None, interval: list[float] | None = None, sign: str = "") -> str:
    if value is None:
        return "-"
    if isinstance(value, int):
        return f"{value:,}"
    ends = f" [{interval[0]:{sign}.4f}, {interval[1]:{sign}.4f}]" if interval else ""
    return f"{value:{sign}.4f}{ends}"


def _figure(result: Result, name: str, figure: str) -> str:
    interval = result.intervals[name][figure] if result.intervals else None
    return _cell(result.scores[name][figure], interval)


def _shown(result: Result) -> list[str]:
    """A metric with nothing to find and nothing predicted is not worth a line."""
    scores = result.scores
    return [it for it in _NAMES if it in scores and (scores[it]["gold"] or scores[it]["predicted"])]


def _scores(result: Result) -> Table:
    rows = [[_NAMES[it], *(_figure(result, it, key) for key in _SCORES)] for it in _shown(result)]
    return Table("Scores", ["Metric", *_SCORES.values()], rows)


def _linking(result: Result) -> Table:
    figures = _RANKS.items() if LINKING in result.scores else ()
    rows = [[label, _figure(result, LINKING, key)] for key, label in figures]
    return Table("Linking, of entities that have a page", ["Metric", "Value"], rows)


def _comparison(result: Result) -> Table:
    wanted = [(f"{_NAMES[name]} F1", name, "f1") for name in _shown(result)]
    wanted += [(label, LINKING, key) for key, label in _RANKS.items()]
    rows = [
        [
            label,
            _cell(result.scores[name][key]),
            _cell(it["other"]),
            _cell(it["difference"], it["interval"], "+"),
            f"{it['p']:.3f}",
        ]
        for label, name, key in wanted
        if (it := (result.comparison or {}).get(name, {}).get(key))
    ]
    return Table("Against the other system", ["Metric", "This", "Other", "Difference", "p"], rows)


def _breakdowns(result: Result) -> Iterator[Table]:
    def extraction(metric: str) -> list[tuple[str, str, str]]:
        return [
            ("Gold", f"{metric}_hard", "gold"),
            ("Predicted", f"{metric}_hard", "predicted"),
            ("Hard F1", f"{metric}_hard", "f1"),
            ("Soft F1", f"{metric}_soft", "f1"),
        ]

    def cell(group: Mapping[str, Any], name: str, key: str) -> str:
        it = group.get(name, {})
        return "-" if key == "recall" and not it.get("gold") else _cell(it.get(key))

    layouts = {"type": extraction("entity") + _LINK_COLUMNS[:3], "relation": extraction("relation")}
    for by, groups in (result.breakdowns or {}).items():
        columns = layouts.get(by, _LINK_COLUMNS)
        rows = [
            [label, *(cell(group, name, key) for _, name, key in columns)]
            for label, group in groups.items()
        ]
        yield Table(f"By {by}", [words(by), *(title for title, _, _ in columns)], rows)
