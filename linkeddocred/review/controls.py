"""The names and values that Label Studio writes into a result. Old exports need them unchanged."""

import re
from urllib.parse import quote, unquote

from linkeddocred.decision import Choice, Kind

TEXT, MENTIONS, DECISION, PAGE, SAME = "text", "mentions", "decision", "page", "same"
"""The text, its highlights, the main choice, the box for another page, and the neighbours."""

CANDIDATE, NEIGHBOUR, MARK = "candidate-", "entity-", "mention-"
"""Each is followed by a position, from 1. A title as a value would have its `$` substituted."""

OTHER_ENTITY = "Other entity"
_NO_TYPE = "No type"

VALUES = {
    Choice.PAGE: "another-page",
    Choice.SAME: "same-entity",
    Choice.NOT_ENTITY: "not-an-entity",
    Choice.AMBIGUOUS: "ambiguous",
    Choice.UNSURE: "unsure",
    Choice.ABSENT: "not-in-wikipedia",
    Choice.RIGHT: "right",
    Choice.WRONG: "wrong",
}

OFFERED = {
    Kind.ARTICLE: (Choice.PAGE, Choice.UNSURE, Choice.ABSENT),
    Kind.NAME: (Choice.PAGE, Choice.AMBIGUOUS, Choice.UNSURE),
    Kind.ENTITY: (Choice.PAGE, Choice.SAME, Choice.NOT_ENTITY, Choice.UNSURE, Choice.ABSENT),
    Kind.CHECK: (Choice.RIGHT, Choice.WRONG, Choice.UNSURE),
}

_UNSAFE = re.compile(r"[$%,<>&\"'{}\s\x00-\x1f]")


def label(entity_type: str) -> str:
    """A type as a label's value. It has no space, so it is never taken for `OTHER_ENTITY`."""
    return _UNSAFE.sub(lambda found: quote(found[0]), entity_type) or _NO_TYPE


def entity_type(label: str) -> str:
    return "" if label == _NO_TYPE else unquote(label)
