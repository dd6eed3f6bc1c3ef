"""Agreement in words and tables, the same for the terminal and the HTML page."""

from collections.abc import Mapping

import pandas as pd
from msgspec import Struct
from msgspec.structs import asdict

from linkeddocred.decision import Choice, Kind
from linkeddocred.report import page
from linkeddocred.review.agreement import IDLE_SECONDS, Agreement, Disagreement, Figures, Pair, Said
from linkeddocred.review.coefficients import Estimate

_LEFT_OUT = {"foreign": "on tasks that this project did not make"}
_CHOICES = {
    Choice.ABSENT: "(not in Wikipedia)",
    Choice.NOT_ENTITY: "(not an entity)",
    Choice.AMBIGUOUS: "(ambiguous: ask each time)",
}


class Section(Struct, frozen=True):
    heading: str
    table: pd.DataFrame
    notes: list[str]


def html(agreement: Agreement) -> str:
    return page.render(
        "agreement.html",
        sections=sections(agreement),
        disagreements=agreement.disagreements,
        subject=subject,
        answer=answer,
    )


def sections(agreement: Agreement) -> list[Section]:
    pairs = {" and ".join(pair.annotators): pair for pair in agreement.overall.pairs}
    others = agreement.by_kind if len(agreement.by_kind) > 1 else {}
    details = [
        _comparison("By pair", "Annotators", pairs),
        _comparison("By type", "Type", agreement.by_type if agreement.overall.questions else {}),
        _comparison("By kind of question", "Kind", others),
        _paces(agreement),
    ]
    return [_headline(agreement), *(each for each in details if not each.table.empty)]


def subject(disagreement: Disagreement) -> str:
    if disagreement.kind == Kind.ARTICLE:
        return f'The article of "{disagreement.title}"'
    place = "as a name" if disagreement.kind == Kind.NAME else f'in "{disagreement.title}"'
    return f"{disagreement.name} ({disagreement.type}) {place}"


def answer(said: Said) -> str:
    if said.choice == Choice.SAME:
        return f"{said.annotator}: (same as {said.target or 'another entity'})"
    return f"{said.annotator}: {_CHOICES.get(said.choice, said.target)}"


def _estimate(estimate: Estimate) -> str:
    if estimate.value is None:
        return "undefined"
    interval = " [{:.3f}, {:.3f}]".format(*estimate.interval) if estimate.interval else ""
    return f"{estimate.value:.3f}{interval}"


def _share(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _reasons(estimates: Mapping[str, Estimate]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for name, each in estimates.items():
        if each.undefined:
            by_reason.setdefault(each.undefined, []).append(name)
    return [f"Undefined, as {why}: {'; '.join(names)}." for why, names in by_reason.items()]


def _headline(agreement: Agreement) -> Section:
    it, bootstrap = agreement.overall, agreement.bootstrap
    counts = asdict(agreement.left_out).items()
    left_out = ", ".join(
        f"{number:,} {_LEFT_OUT.get(why, why)}" for why, number in counts if number
    )
    heading = f"Agreement on {agreement.kind} questions"
    notes = [f"Answers left out: {left_out}."] if left_out else []
    if not it.questions:
        advice = "To measure agreement, have two annotators answer the same questions."
        return Section(
            heading, pd.DataFrame(), [f"Kappa is undefined: {it.kappa.undefined}.", advice, *notes]
        )
    estimates = {
        "Cohen's kappa": it.kappa,
        "Cohen's kappa, existence corrected": it.kappa_existence_corrected,
        "Krippendorff's alpha": it.alpha,
        "Fleiss' kappa": it.fleiss,
    }
    table = {
        "Measure": ["Equal answers", *estimates],
        "Questions": [f"{number:,}" for number in [it.questions] * 4 + [it.fleiss_questions]],
        "Value": [_share(it.agreement), *map(_estimate, estimates.values())],
    }
    method = [
        f"Brackets are {bootstrap.level:.0%} intervals from {bootstrap.resamples:,} resamples of"
        " the questions. Cohen's kappa is pooled: 1 - observed / expected disagreements, each"
        " summed over the pairs.",
        'Existence corrected: "not in Wikipedia" becomes the page that the other annotator found.'
        f" That is {it.existence_disagreements:,} of {it.disagreements:,} disagreements between"
        " two answers.",
    ]
    return Section(heading, pd.DataFrame(table), [*_reasons(estimates), *method, *notes])


def _comparison(heading: str, label: str, groups: Mapping[str, Pair | Figures]) -> Section:
    rows = [
        {
            label: name,
            "Questions": f"{it.questions:,}",
            "Equal": _share(it.agreement),
            "Cohen's kappa": _estimate(it.kappa),
            "Existence corrected": _estimate(it.kappa_existence_corrected),
        }
        for name, it in groups.items()
    ]
    # Correcting can only make answers equal, so it is undefined wherever kappa is.
    reasons = _reasons({name: it.kappa_existence_corrected for name, it in groups.items()})
    return Section(heading, pd.DataFrame(rows), reasons)


def _paces(agreement: Agreement) -> Section:
    rows = [
        {
            "Annotator": it.annotator,
            "Answers": f"{it.answers:,}",
            "Unsure": f"{it.unsure:,}",
            "Median s": "-" if it.median_seconds is None else f"{it.median_seconds:,.1f}",
            "Total s": f"{it.total_seconds:,.0f}" if it.timed else "-",
            "Idle": f"{it.idle:,}",
            "Without idle s": f"{it.total_seconds_without_idle:,.0f}" if it.timed else "-",
        }
        for it in agreement.annotators
    ]
    note = f"An answer is idle if it took more than {IDLE_SECONDS} s."
    return Section("Seconds per answer", pd.DataFrame(rows), [note])
