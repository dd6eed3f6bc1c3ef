"""Decisions from a row of answers for each annotator."""

import datetime
import itertools

from linkeddocred.decision import FORMAT, Answer, Choice, Decision, Kind, Question
from linkeddocred.page import Resource, Status
from linkeddocred.review import agreement, verdicts

_clock = itertools.count()


def spans(number):
    return ((0, number, number + 1),)


def question(number, **fields):
    shown = {"kind": Kind.ENTITY, "document": "d", "title": "Text", "type": "PER"}
    return Question(**shown | {"spans": spans(number), "name": f"e{number}"} | fields)


def vote(annotator, asked, answer, **fields):
    if isinstance(answer, str):
        answer = Answer(answer) if isinstance(answer, Choice) else Answer(Choice.PAGE, answer)
    tick = next(_clock)
    return Decision(
        format=FORMAT,
        id=f"v{tick}",
        annotator=annotator,
        time=datetime.datetime.fromtimestamp(tick, datetime.UTC),
        question=question(asked) if isinstance(asked, int) else asked,
        answer=answer,
        **fields,
    )


def votes(**rows):
    """A dot is no answer."""
    return [
        vote(annotator, number, answer)
        for annotator, row in rows.items()
        for number, answer in enumerate(row)
        if answer != "."
    ]


def measured(decisions, **resources):
    own = {page: Resource(page, Status.ARTICLE) for page in verdicts.pages_named(decisions)}
    return agreement.measure(decisions, own | resources)
