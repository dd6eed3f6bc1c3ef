"""The answers that agreement is measured on: each annotator's last word, before adjudication."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from linkeddocred.decision import Choice, Decision, Kind, Question, entity_key
from linkeddocred.page import Resource
from linkeddocred.review.verdicts import Meaning, fault, last_words, meaning


class LeftOut(Struct, frozen=True):
    unsure: int = 0
    unusable: int = 0
    replaced: int = 0
    adjudications: int = 0
    foreign: int = 0
    carried: int = 0
    """A dataset's links, and answers restated for an entity that nobody was shown."""
    checks: int = 0
    """Yes or no is another scale than a choice of page."""


class Ballot(Struct, frozen=True):
    """One question, and what each annotator's answer to it means."""

    question: Question
    votes: dict[str, Meaning]


class Poll(Struct, frozen=True):
    ballots: list[Ballot]
    """By key, so that the order of decisions cannot move an interval."""
    answers: list[Decision]
    """The votes, and the "unsure" answers, which took time too."""
    left_out: LeftOut


def collect(decisions: Sequence[Decision], resources: Mapping[str, Resource]) -> Poll:
    left_out: Counter[str] = Counter()
    by_key = defaultdict(list)
    for each in sorted({it.id: it for it in decisions}.values(), key=lambda it: (it.time, it.id)):
        if each.question.kind == Kind.FOREIGN:
            left_out["foreign"] += 1
        elif each.question.kind == Kind.CHECK:
            left_out["checks"] += 1
        elif each.seed or each.first_id:
            left_out["carried"] += 1
        elif each.question.settles:
            left_out["adjudications"] += 1
        else:
            by_key[each.question.key].append(each)
    ballots, answers = {}, []
    for key, group in sorted(by_key.items()):
        standing = last_words(group)
        usable = [each for each in standing if not fault(each.answer, resources)]
        votes = {
            each.annotator: meaning(each.answer, resources)
            for each in usable
            if each.answer.choice != Choice.UNSURE
        }
        left_out["replaced"] += len(group) - len(standing)
        left_out["unusable"] += len(standing) - len(usable)
        left_out["unsure"] += len(usable) - len(votes)
        ballots[key] = Ballot(group[0].question, votes)
        answers += usable
    return Poll(
        [_resolved(each, ballots) for each in ballots.values()], answers, LeftOut(**left_out)
    )


def _resolved(ballot: Ballot, ballots: Mapping[str, Ballot]) -> Ballot:
    """An entity that was open when someone said "same as" it may have been given a page since."""

    def resolve(vote: Meaning) -> Meaning:
        pages, seen, waiting = set(), {ballot.question.key}, [vote]
        while waiting:
            choice, target = each = waiting.pop()
            if choice == Choice.PAGE:
                pages.add(each)
            elif choice == Choice.SAME and isinstance(target, tuple):
                key = entity_key(ballot.question.document, target)
                if key in ballots and key not in seen:
                    seen.add(key)
                    waiting += ballots[key].votes.values()
        # The same spans in another document are another entity.
        return pages.pop() if len(pages) == 1 else (vote[0], (ballot.question.document, vote[1]))

    votes = {
        annotator: resolve(vote) if vote[0] == Choice.SAME else vote
        for annotator, vote in ballot.votes.items()
    }
    return Ballot(ballot.question, votes)
