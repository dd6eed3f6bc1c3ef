"""Who is sent which task, and which of the tasks already sent are still wanted.

All that is known of earlier pushes comes from the server, so a push that is cut off can be run
again.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto

from msgspec import Struct

from linkeddocred.model import content_key
from linkeddocred.review.agenda import Agenda
from linkeddocred.review.prompt import Task


class Tag(Struct, frozen=True):
    """What a push notes beside a task, to know it again."""

    task: str
    question: str
    group: str
    """Tasks of one group, such as a document's, go to one annotator."""
    shared: bool
    """Whether it is in the overlap sample."""


class State(Enum):
    PENDING = auto()
    SKIPPED = auto()
    ANSWERED = auto()


class Copy(Struct, frozen=True):
    """A task in one annotator's project."""

    id: int
    annotator: str
    tag: Tag
    state: State = State.PENDING
    hidden: bool = False


class Plan(Struct, frozen=True):
    send: dict[str, list[tuple[Task, Tag]]]
    hide: list[Copy]
    show: list[Copy]
    pending: Counter[str]
    """How many tasks each annotator has to answer afterwards."""


def in_sample(group: str, overlap: float) -> bool:
    digest = content_key("overlap", group)
    return int(digest, 16) < overlap * (1 << 4 * len(digest))


def plan(
    agenda: Agenda,
    copies: Sequence[Copy],
    annotators: Sequence[str],
    *,
    overlap: float,
    adjudicator: str | None = None,
    limit: int | None = None,
) -> Plan:
    wanted = _still_wanted(agenda, copies)
    pending = Counter(copy.annotator for copy in wanted.values())
    by_question = defaultdict(list)
    owners: dict[str, str] = {}
    for copy in copies:
        by_question[copy.tag.question].append(copy)
        if copy.annotator in annotators and not copy.tag.shared:
            owners.setdefault(copy.tag.group, copy.annotator)
    send = defaultdict(list)
    for task in agenda.tasks[:limit]:
        question = task.question.key
        group = task.question.document or question
        again = bool(task.answered_by or task.question.settles)
        tag = Tag(task.key, question, group, not again and in_sample(group, overlap))
        related = by_question[question]
        own = [copy for copy in related if copy.tag.task == task.key]
        holders = {copy.annotator for copy in own}
        if tag.shared:
            chosen = [name for name in annotators if name not in holders]
        elif any(copy.state != State.SKIPPED for copy in own):
            continue
        else:
            able = _able(task, related, wanted, annotators, adjudicator) if again else annotators
            able = [name for name in able if name not in holders]
            if not able:
                continue
            owner = owners.get(group)
            chosen = [owner if owner and owner in able else min(able, key=pending.__getitem__)]
            owners.setdefault(group, chosen[0])
        for name in chosen:
            send[name].append((task, tag))
            pending[name] += 1
    unanswered = [copy for copy in copies if copy.state != State.ANSWERED]
    hide = [copy for copy in unanswered if not copy.hidden and copy.id not in wanted]
    return Plan(dict(send), hide, [copy for copy in wanted.values() if copy.hidden], pending)


def _able(
    task: Task,
    related: Iterable[Copy],
    wanted: Collection[int],
    annotators: Sequence[str],
    adjudicator: str | None,
) -> Sequence[str]:
    """Who may take a question that is asked again; nobody, if a fresh answer is on its way."""
    answered = {name.lower() for name in task.answered_by}
    waiting = set()
    for copy in related:
        if copy.state == State.ANSWERED:
            answered.add(copy.annotator)
        elif copy.state == State.PENDING and copy.id in wanted:
            waiting.add(copy.annotator)
    if adjudicator and (task.question.settles or adjudicator not in answered):
        return [adjudicator]
    fresh = [name for name in annotators if name not in answered]
    if not task.question.settles and waiting.intersection(fresh):
        return []
    return fresh or annotators


def _still_wanted(agenda: Agenda, copies: Sequence[Copy]) -> dict[int, Copy]:
    """The unanswered copies that should be shown, by id."""
    current = {task.question.key: task.key for task in agenda.tasks}
    shared = {copy.tag.task for copy in copies if copy.tag.shared}
    done = {(it.annotator, it.tag.task) for it in copies if it.state == State.ANSWERED}
    answered = {task for _, task in done}
    wanted: dict[tuple[str, str], Copy] = {}
    for copy in copies:
        task, question = copy.tag.task, copy.tag.question
        is_open = question in agenda.open_keys and current.get(question, task) == task
        # Agreement needs everyone's answer to the sample, even when the first one settles it.
        needed = task in shared if task in answered else is_open
        if needed and (copy.annotator, task) not in done:
            wanted.setdefault((copy.annotator, task), copy)
    return {copy.id: copy for copy in wanted.values()}
