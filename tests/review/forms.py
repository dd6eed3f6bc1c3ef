"""Prompts, and results as Label Studio writes them."""

import copy

from msgspec.structs import replace

from linkeddocred.decision import Kind, Question
from linkeddocred.review import form
from linkeddocred.review.prompt import Candidate, Context, Neighbour, Prompt
from tests import kit

SITE = "https://en.wikipedia.org/wiki/"
TITLES = ("A$AP Rocky", "Rocky <b>& Co")
DOCUMENT = kit.doc(
    "A$AP <b>",
    "😀 \u00a0 <b> x\ty {A$AP Rocky|PER|0} left {New York|LOC|1} .\n"
    "Young {Rocky|PER|0} 's friend {Ferg|PER|2} saw {Rocky|ORG|0} .",
)
DOCUMENT["sents"][0][3] = "x\r\ny"
FIRST, SECOND, THIRD = (0, 4, 6), (1, 1, 2), (1, 6, 7)
NEIGHBOURS = (
    Neighbour("New York", "LOC", ((0, 7, 9),), "New York City"),
    Neighbour("Ferg", "PER", ((1, 4, 5),), None),
)


def prompt(kind=Kind.ENTITY, titles=TITLES, **fields):
    candidates = tuple(Candidate(title, f"{title} costs $5.") for title in titles)
    if kind == Kind.NAME:
        question = Question(kind, name="Rocky", type="PER", candidates=titles, examples=("a", "b"))
        contexts = (Context("😀", "😀 Rocky won.", 2, 7), Context("<b>", "Rocky lost.", 0, 5))
        made = Prompt(question, SITE, candidates, contexts=contexts, serves=2)
    else:
        is_entity = kind == Kind.ENTITY
        question = kit.about(DOCUMENT, 0 if is_entity else None, candidates=titles)
        made = Prompt(question, SITE, candidates, kit.parsed(DOCUMENT), NEIGHBOURS * is_entity)
    return replace(made, **fields)


def task(kind=Kind.ENTITY, **fields):
    made = prompt(kind, **fields)
    return form.task(made, made.question.key)


def highlights(task):
    return [copy.deepcopy(part) for each in task["predictions"] for part in each["result"]]


def chosen(value, name="decision"):
    return {"from_name": name, "to_name": "text", "type": "choices", "value": {"choices": [value]}}


def typed(text):
    return {"from_name": "page", "to_name": "text", "type": "textarea", "value": {"text": [text]}}


def drawn(task, words, label):
    start = task["data"]["text"].index(words)
    value = {"start": start, "end": start + len(words), "text": words, "labels": [label]}
    return {"id": "x7Kq", "from_name": "mentions", "type": "labels", "value": value}
