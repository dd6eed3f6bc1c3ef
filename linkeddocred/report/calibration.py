"""A calibration and an audit to look at (thesis figures III.3 and III.5, table III.2)."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from linkeddocred.errors import LdrError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from linkeddocred.calibration.estimate import Estimate
    from linkeddocred.calibration.results import Audit, Calibration, Row

_SCORES = {
    "article": "Share of the document that the article's lead has",
    "alignment": "Similarity of the mention and the link's anchor",
}
_OUTSIDE = {
    "article": "documents have their article by title",
    "alignment": "aligned links are exact",
}
_INK, _GREY, _ADVICE = "#1f5fa8", "#767676", "#c2571a"


def bins(found: "Calibration") -> pd.DataFrame:
    """A row for each bin that has anything in it."""
    return pd.DataFrame(
        {"Score": f"]{row.group.low:g}, {row.group.high:g}]", **_cells(row)}
        for row in found.bins
        if row.group.size
    )


def summary(found: "Calibration") -> str:
    lines = [f"{found.outside:,} {_OUTSIDE[found.subject]}; no threshold decides those."]
    lines += [*_unsure(found.bins), found.reason]
    name = f"thresholds.{found.subject}"
    if found.threshold is None:
        lines.append(f"{name} stays {found.current:g}.")
    else:
        verb = "Written to ldr.toml:" if found.written else "Recommended:"
        lines.append(f"{verb} {name} = {found.threshold:g} (from {found.current:g}).")
    if effect := found.effect:
        saved = effect.decisions_before - effect.decisions_after
        lines.append(
            f"Entities linked: {effect.linked_before:,} to {effect.linked_after:,}. Decisions left:"
            f" {effect.decisions_before:,} to {effect.decisions_after:,}"
            f" ({abs(saved):,} {'added' if saved < 0 else 'saved'})."
        )
    return "\n".join(lines)


def classes(found: "Audit") -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Confidence": each.confidence,
            "Entities": f"{each.size:,}",
            "Share": f"{each.share:.1%}",
            **_estimated(each.estimate),
        }
        for each in found.classes
    )


def rules(found: "Audit") -> pd.DataFrame:
    return pd.DataFrame(
        {"Rule": row.group.rule, "Confidence": row.group.confidence, **_cells(row)}
        for row in found.rules
    )


def audit_summary(found: "Audit") -> str:
    wrong = sum(row.judged - row.right - row.unsure for row in found.rules)
    lines = [
        f"When the sample was drawn, {found.open:,} of {found.entities:,} entities were open.",
        'Literals and "not in Wikipedia" have no page to judge.',
        *_unsure(found.rules),
    ]
    if wrong:
        lines.append(f"Links judged wrong: {wrong:,}. They are withdrawn, and still count here.")
    if found.waiting:
        lines.append(f"The figures are provisional: {found.waiting:,} judgments are missing.")
    return "\n".join(lines)


def _unsure(rows: list["Row"]) -> list[str]:
    unsure = sum(row.unsure for row in rows)
    return [f"Unsure judgments: {unsure:,}. They count as wrong."] if unsure else []


def _cells(row: "Row") -> dict[str, str]:
    return {
        "Size": f"{row.group.size:,}",
        "Judged": f"{row.judged:,}/{row.asked:,}",
        "Right": f"{row.right:,}",
        "Unsure": f"{row.unsure:,}",
        **_precision(row.precision, row.interval),
    }


def _estimated(estimate: "Estimate | None") -> dict[str, str]:
    if estimate is None:
        return _precision(None, None)
    is_exact = estimate.low == estimate.high
    return _precision(estimate.value, None if is_exact else (estimate.low, estimate.high))


def _precision(value: float | None, interval: tuple[float, float] | None) -> dict[str, str]:
    if value is None:
        return {"Precision": "-", "95% interval": "-"}
    shown = "{:.3f} to {:.3f}".format(*interval) if interval else "all judged"
    return {"Precision": f"{value:.3f}", "95% interval": shown}


def figure(found: "Calibration") -> "Figure":
    """Precision by bin, over the size of each bin."""
    drawn = _blank(4.8)
    top, bottom = drawn.subplots(2, sharex=True, height_ratios=(3, 1))
    for rows, style in _series(found.bins):
        middles = [(row.group.low + row.group.high) / 2 for row in rows]
        top.errorbar(middles, [row.precision for row in rows], yerr=_errors(rows), **style)
    top.axhline(found.target, color=_GREY, linestyle=":", label=f"Target {found.target:g}")
    top.axvline(found.current, color=_GREY, linestyle="--", label=f"Current {found.current:g}")
    if found.threshold is not None:
        top.axvline(found.threshold, color=_ADVICE, label=f"Recommended {found.threshold:g}")
    top.set(xlim=(-0.01, 1.01), ylim=(-0.05, 1.05), ylabel="Judged right")
    sizes = [row.group.size for row in found.bins]
    lows = [row.group.low for row in found.bins]
    bars = bottom.bar(lows, sizes, 1 / len(lows), align="edge", color=_INK, edgecolor="white")
    bottom.bar_label(bars, [f"{size:,}" if size else "" for size in sizes], fontsize=7)
    bottom.set(xlabel=_SCORES[found.subject], ylabel="In bin", yticks=[])
    bottom.set_ylim(0, 1.3 * max(*sizes, 1))
    drawn.legend(loc="outside upper center", ncols=3, frameon=False)
    return drawn


def audit_figure(found: "Audit") -> "Figure":
    """Precision by rule."""
    judged = [row for row in found.rules if row.judged]
    drawn = _blank(1.4 + 0.3 * len(judged))
    axes = drawn.subplots()
    for rows, style in _series(judged):
        places = list(map(judged.index, rows))
        axes.errorbar([row.precision or 0 for row in rows], places, xerr=_errors(rows), **style)
    names = [f"{row.group.rule} ({row.group.confidence}, {row.group.size:,})" for row in judged]
    axes.set_yticks(range(len(judged)), names)
    axes.set(xlim=(-0.02, 1.02), ylim=(len(judged), -1), xlabel="Judged right")
    axes.grid(color="#e5e5e5")
    if judged:
        drawn.legend(loc="outside upper center", ncols=2, frameon=False)
    return drawn


def _blank(height: float) -> "Figure":
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise LdrError("figures need matplotlib. Install it: pip install '.[notebooks]'") from None
    return Figure((7.5, height), layout="constrained")


def _series(rows: list["Row"]) -> list[tuple[list["Row"], dict[str, Any]]]:
    sampled = [row for row in rows if row.interval]
    whole = [row for row in rows if row.judged and not row.interval]
    styles = (
        (sampled, {"label": "Sampled, with 95% interval", "fmt": "o", "capsize": 3}),
        (whole, {"label": "All judged", "fmt": "s", "mfc": "white", "elinewidth": 0}),
    )
    return [(own, {"color": _INK, **style}) for own, style in styles if own]


def _errors(rows: list["Row"]) -> list[list[float]]:
    """How far below and above each precision its interval reaches."""
    return [
        [abs(row.interval[end] - row.right / row.judged) if row.interval else 0 for row in rows]
        for end in (0, 1)
    ]
