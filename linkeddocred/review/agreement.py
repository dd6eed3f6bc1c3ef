"""How far annotators agree, where they do not, and how long they take (thesis III.3.5)."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any, TypeVar

import msgspec
import numpy as np
from msgspec import Struct

from linkeddocred.decision import Choice, Decision, Kind, entity_key
from linkeddocred.page import Resource
from linkeddocred.review import ballots, coefficients
from linkeddocred.review.ballots import Ballot, LeftOut
from linkeddocred.review.coefficients import NO_ANSWER, Codes, Estimate, Resamples, estimate
from linkeddocred.review.verdicts import Meaning

IDLE_SECONDS = 300
"""An answer that took longer was probably left open on the screen."""

_KINDS = (Kind.ENTITY, Kind.NAME, Kind.ARTICLE)
_T = TypeVar("_T")


class Pair(Struct, frozen=True):
    annotators: tuple[str, str]
    questions: int
    agreement: float | None
    kappa: Estimate
    kappa_existence_corrected: Estimate


class Figures(Struct, frozen=True):
    questions: int
    """Those with two answers or more."""
    comparisons: int
    """One for each two answers to a question."""
    disagreements: int
    existence_disagreements: int
    """Comparisons of a page with "not in Wikipedia"."""
    agreement: float | None
    kappa: Estimate
    kappa_existence_corrected: Estimate
    alpha: Estimate
    fleiss_questions: int
    fleiss: Estimate
    pairs: list[Pair]


class Said(Struct, frozen=True):
    annotator: str
    choice: Choice
    target: str
    """The page, or the name of the entity that it is the same as, if known."""


class Disagreement(Struct, frozen=True):
    key: str
    kind: Kind
    title: str
    name: str
    type: str
    context: str
    answers: list[Said]


class Pace(Struct, frozen=True):
    annotator: str
    answers: int
    unsure: int
    timed: int
    idle: int
    median_seconds: float | None
    total_seconds: float
    total_seconds_without_idle: float


class Bootstrap(Struct, frozen=True):
    resamples: int = coefficients.RESAMPLES
    seed: int = coefficients.SEED
    level: float = coefficients.LEVEL


class Agreement(Struct, frozen=True):
    kind: Kind
    """The kind of question that `overall` and `by_type` are about."""
    overall: Figures
    by_kind: dict[str, Figures]
    by_type: dict[str, Figures]
    disagreements: list[Disagreement]
    annotators: list[Pace]
    left_out: LeftOut
    bootstrap: Bootstrap = Bootstrap()

    def __repr__(self) -> str:
        kappa = self.overall.kappa
        value = f"undefined ({kappa.undefined})" if kappa.value is None else f"{kappa.value:.3f}"
        return f"<Agreement: kappa {value} on {self.overall.questions:,} {self.kind} questions>"

    def as_dict(self) -> dict[str, Any]:
        return dict(msgspec.json.decode(msgspec.json.encode(self)))


def measure(decisions: Sequence[Decision], resources: Mapping[str, Resource]) -> Agreement:
    """`resources` says where the pages that the answers name lead, as `verdicts.look_up` does."""
    poll = ballots.collect(decisions, resources)
    answered = [each for each in poll.ballots if each.votes]
    kinds = _grouped(answered, lambda ballot: ballot.question.kind)
    by_kind = {kind.value: _figures(kinds[kind]) for kind in _KINDS if kind in kinds}
    compared = [kind for kind, figures in by_kind.items() if figures.questions]
    kind = Kind([*compared, *by_kind, Kind.ENTITY][0])
    types = _grouped(kinds.get(kind, []), lambda ballot: ballot.question.type)
    paces = _grouped(poll.answers, lambda decision: decision.annotator)
    return Agreement(
        kind,
        by_kind.get(kind) or _figures([]),
        by_kind,
        {name: _figures(own) for name, own in types.items() if name},
        _disagreements(poll.ballots),
        [_pace(annotator, own) for annotator, own in paces.items()],
        poll.left_out,
    )


def _grouped(items: Sequence[_T], key: Callable[[_T], str]) -> dict[str, list[_T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(sorted(groups.items()))


def _coded(shared: Sequence[Ballot], annotators: Sequence[str]) -> tuple[Codes, list[Meaning]]:
    """A row a question and a column an annotator, with what each code means."""
    code_of: dict[Meaning, int] = {}
    codes = [
        code_of.setdefault(votes[name], len(code_of)) if name in votes else NO_ANSWER
        for votes in (ballot.votes for ballot in shared)
        for name in annotators
    ]
    return np.array(codes, np.intp).reshape(len(shared), len(annotators)), list(code_of)


def _figures(answered: Sequence[Ballot]) -> Figures:
    annotators = sorted({name for ballot in answered for name in ballot.votes})
    shared = [ballot for ballot in answered if len(ballot.votes) > 1]
    if not shared:
        too_few = ("there are no answers", "there is only one annotator", coefficients.NO_OVERLAP)
        none = Estimate(undefined=too_few[min(len(annotators), 2)])
        pairs = [Pair(names, 0, None, none, none) for names in combinations(annotators, 2)]
        return Figures(0, 0, 0, 0, None, none, none, none, 0, none, pairs)
    codes, meanings = _coded(shared, annotators)
    is_page = np.array([choice == Choice.PAGE for choice, _ in meanings])
    is_absent = np.array([choice == Choice.ABSENT for choice, _ in meanings])
    given, resamples = codes != NO_ANSWER, Resamples(len(shared))
    pairs, plain, corrected = [], [], []
    disagreements = on_existence = 0
    for (i, one), (j, other) in combinations(enumerate(annotators), 2):
        rows = np.flatnonzero(given[:, i] & given[:, j])
        if not len(rows):
            none = estimate([], "they answered no question in common")
            pairs.append(Pair((one, other), 0, None, none, none))
            continue
        first, second = codes[rows, i], codes[rows, j]
        plain.append(coefficients.cohen(rows, first, second, resamples))
        # The thesis "corrects these disagreements": who found no page takes the other's.
        first_missed = is_absent[first] & is_page[second]
        second_missed = is_absent[second] & is_page[first]
        mended = np.where(first_missed, second, first), np.where(second_missed, first, second)
        corrected.append(coefficients.cohen(rows, *mended, resamples))
        differing = int((first != second).sum())
        disagreements += differing
        on_existence += int((first_missed | second_missed).sum())
        kappas = estimate(plain[-1:]), estimate(corrected[-1:])
        pairs.append(Pair((one, other), len(rows), 1 - differing / len(rows), *kappas))
    comparisons = sum(pair.questions for pair in pairs)
    # Someone who shares no question with anyone would leave Fleiss' kappa nothing to work on.
    fleiss = coefficients.fleiss(codes[:, given.any(axis=0)], resamples)
    return Figures(
        len(shared),
        comparisons,
        disagreements,
        on_existence,
        1 - disagreements / comparisons,
        estimate(plain),
        estimate(corrected),
        estimate([coefficients.krippendorff(codes, resamples)]),
        fleiss.size,
        estimate([fleiss], "no question was answered by everyone"),
        pairs,
    )


def _disagreements(every: Sequence[Ballot]) -> list[Disagreement]:
    names = {ballot.question.key: ballot.question.name for ballot in every}

    def target(vote: Meaning) -> str:
        match vote:
            case Choice.PAGE, str(title):
                return title
            case Choice.SAME, (str(document), tuple(spans)):
                return names.get(entity_key(document, spans), "")
        return ""

    found = []
    for ballot in every:
        if len(set(ballot.votes.values())) > 1:
            it = ballot.question
            said = [Said(who, vote[0], target(vote)) for who, vote in sorted(ballot.votes.items())]
            found.append(
                Disagreement(it.key, it.kind, it.title, it.name, it.type, it.context, said)
            )
    return sorted(found, key=lambda each: (_KINDS.index(each.kind), each.title, each.name))


def _pace(annotator: str, answers: Sequence[Decision]) -> Pace:
    timed = [it.seconds for it in answers if it.seconds is not None and 0 <= it.seconds < math.inf]
    busy = [seconds for seconds in timed if seconds <= IDLE_SECONDS]
    return Pace(
        annotator,
        len(answers),
        sum(each.answer.choice == Choice.UNSURE for each in answers),
        len(timed),
        len(timed) - len(busy),
        statistics.median(timed) if timed else None,
        math.fsum(timed),
        math.fsum(busy),
    )
