"""Judge checks on the built-in sample from its model-labelled answers, for the notebooks."""

import datetime

import msgspec
from msgspec import Struct

from linkeddocred import corpus, sample
from linkeddocred.calibration import samples
from linkeddocred.decision import FORMAT, Answer, Choice, Decision, Question, entity_key
from linkeddocred.errors import LdrError
from linkeddocred.review import decisions
from linkeddocred.workspace import Workspace

ANNOTATOR = "model-labelled"


class _Labels(Struct):
    article: str | None
    entities: dict[int, str | None]


def judge(workspace: Workspace) -> int:
    """Answer the checks that wait, and return how many there were."""
    if not sample.is_sample(workspace):
        raise LdrError(f"{workspace.folder}: not the sample, so people must judge its checks.")
    labels = msgspec.json.decode(
        (sample.FOLDER / "answers.json").read_bytes(), type=dict[str, _Labels]
    )
    right: dict[str, str | None] = {}
    for document in corpus.read(sample.FOLDER / "sample.json"):
        own = labels[document.title]
        right[document.key] = own.article
        for index, title in own.entities.items():
            right[entity_key(document.key, document.entities[index].spans)] = title

    def choice(question: Question) -> Choice:
        if question.subject not in right:
            return Choice.UNSURE
        return Choice.RIGHT if right[question.subject] == question.page else Choice.WRONG

    now = datetime.datetime.now(datetime.UTC)
    made = [
        Decision(
            format=FORMAT,
            id=question.key,
            annotator=ANNOTATOR,
            time=now,
            question=question,
            answer=Answer(choice(question)),
        )
        for question in samples.waiting(workspace.folder)
    ]
    with workspace.locked():
        return len(decisions.add(workspace.folder, made))
