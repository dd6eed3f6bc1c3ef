"""The screen: one Label Studio labeling config, and a task for each prompt."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib import resources
from itertools import chain, cycle, repeat
from typing import Any
from urllib.parse import urlencode

import msgspec

from linkeddocred.decision import Choice, Decision, Kind
from linkeddocred.layout import Layout
from linkeddocred.model import Document
from linkeddocred.review import controls, excerpt, record, references
from linkeddocred.review.prompt import Candidate, Neighbour, Prompt

MODEL_VERSION = "ldr"
"""Highlights are predictions, which a project shows only while their version stays the same."""

_KEYS = {
    Choice.PAGE: "6",
    Choice.SAME: "7",
    Choice.NOT_ENTITY: "8",
    Choice.AMBIGUOUS: "8",
    Choice.UNSURE: "9",
    Choice.ABSENT: "0",
    Choice.RIGHT: "1",
    Choice.WRONG: "2",
}
_WORDS = {
    Choice.PAGE: "Another page",
    Choice.SAME: "Same as another entity here",
    Choice.NOT_ENTITY: "Not an entity",
    Choice.AMBIGUOUS: "Ambiguous: ask each time",
    Choice.UNSURE: "Unsure",
    Choice.ABSENT: "Not in Wikipedia",
    Choice.RIGHT: "Yes",
    Choice.WRONG: "No",
}
# Label Studio keeps u for itself.
_LETTERS = "abcdefghijklmnopqrstvwxyz"
_NEIGHBOUR_KEYS = (*_LETTERS, *(f"shift+{letter}" for letter in _LETTERS))
TYPE_KEYS = tuple(f"shift+{digit}" for digit in range(1, 10))
# Whatever has no key is given a free digit, such as that of a missing candidate.
NO_KEY = "–"
COLOURS = ("#f5a300", "#2f9e6e", "#3b82d6", "#d9548f", "#8f62d9", "#14a3b1", "#d9622b")
# A browser or a database would drop or join these, and shift every offset after them.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# The box for another page takes no hotkey, so the line above it has an access key.
_HELP = (
    '<div class="ldr-help" tabindex="-1" accesskey="p">'
    "Click the box (or Alt+P, Tab), type or paste, then Enter and Space.</div>"
)

Mark = tuple[int, int]


def config(types: Sequence[str]) -> str:
    """The labeling config of every kind of question, for a corpus with these entity types."""
    keys = chain(TYPE_KEYS, repeat(NO_KEY))
    labels = []
    for kind, key, colour in zip(dict.fromkeys(types), keys, cycle(COLOURS), strict=False):
        value = controls.label(kind)
        shown = f' html="{html.escape(escape(kind))}"' if kind and value != kind else ""
        labels.append(f'<Label value="{value}"{shown} hotkey="{key}" background="{colour}"/>')
    template = resources.files(__package__).joinpath("config.xml").read_text("utf-8")
    return template.replace("<!-- types -->", "\n        ".join(labels))


def task(prompt: Prompt, key: str) -> dict[str, Any]:
    question, neighbours = prompt.question, prompt.neighbours
    marks: tuple[Mark | None, ...]
    if prompt.document is None:
        text, marks = _contexts(prompt)
        carried = record.Record(question, prompt.site)
    else:
        shown = excerpt.around(prompt.document.sents, question.spans)
        text, layout, steps = _laid_out(shown.sents)
        marks = tuple(span and layout.offsets(span) for span in shown.spans)
        others = tuple((each.spans, each.page or "") for each in neighbours)
        steps, parts = (steps, shown.parts) if marks else ((), ())
        carried = record.Record(question, prompt.site, marks, others, steps, parts)
    data = {
        "key": key,
        "about": question.name or question.title,
        "text": text,
        "heading": _heading(prompt, marks.count(None)),
        "options": list(_options(prompt)),
        "entities": [
            {"value": f"{controls.NEIGHBOUR}{number}", "hotkey": hotkey, "html": _named(each)}
            for number, (each, hotkey) in enumerate(
                zip(neighbours, chain(_NEIGHBOUR_KEYS, repeat(NO_KEY)), strict=False), 1
            )
        ],
        "linked": _linked(prompt),
        "help": _HELP,
        record.FIELD: msgspec.json.encode(carried).decode(),
    }
    labels = [controls.label(question.type)]
    highlights = [
        {
            "id": f"{controls.MARK}{number}",
            "from_name": controls.MENTIONS,
            "to_name": controls.TEXT,
            "type": "labels",
            "value": {"start": start, "end": end, "text": text[start:end], "labels": labels},
        }
        for number, (start, end) in enumerate(filter(None, marks), 1)
    ]
    predictions = [{"model_version": MODEL_VERSION, "result": highlights}] if highlights else []
    return {"data": data, "predictions": predictions}


def escape(text: str) -> str:
    return html.escape(CONTROLS.sub(" ", text), quote=False).replace("$", "&#36;")


@lru_cache(maxsize=1)
def _laid_out(
    sents: tuple[tuple[str, ...], ...],
) -> tuple[str, Layout, tuple[tuple[int, ...], ...]]:
    document = Document("", sents, (), None)
    layout = Layout.readable(document)
    return CONTROLS.sub(" ", layout.text), layout, record.steps(document, layout)


def _contexts(prompt: Prompt) -> tuple[str, tuple[Mark, ...]]:
    text, marks = "", []
    for context in prompt.contexts:
        text += CONTROLS.sub(" ", f"{context.title}: ")
        marks.append((len(text) + context.start, len(text) + context.end))
        text += CONTROLS.sub(" ", context.sentence) + "\n\n"
    return text.removesuffix("\n\n"), tuple(marks)


def _heading(prompt: Prompt, unseen: int) -> str:
    question = prompt.question
    title, name, kind = escape(question.title), escape(question.name), escape(question.type)
    served = f"{prompt.serves:,} open {'entity' if prompt.serves == 1 else 'entities'}"
    match question.kind:
        case Kind.ARTICLE:
            asked, subject, detail = "Which article is this text from?", title, served
        case Kind.NAME:
            asked, subject, detail = "What does this name always mean?", name, f"{kind}, {served}"
        case Kind.CHECK if question.spans:
            asked, subject, detail = "Is the page shown about this?", name, f"{kind} in “{title}”"
        case Kind.CHECK:
            asked, subject, detail = "Is this text from the article shown?", title, ""
        case _:
            asked, subject, detail = "Which page is about this?", name, f"{kind} in “{title}”"
    notes = [escape(prompt.note)] if prompt.note else []
    if unseen:
        notes.append(f"Mentions in the text that is left out: {unseen:,}.")
    if prompt.earlier:
        said = (f"<li>{escape(_said(prompt, each))}</li>" for each in prompt.earlier)
        why = "Your answer replaces these:" if question.settles else "Earlier answers:"
        notes.append(f"{why}<ul>{''.join(said)}</ul>")
    note = f'<div class="ldr-note">{" ".join(notes)}</div>' if notes else ""
    # A check takes no corrections, so it has the style of an article's question.
    style = Kind.ARTICLE if question.kind == Kind.CHECK else question.kind
    return (
        f'<div class="ldr-asked ldr-{style}">{asked}</div>'
        f'<div class="ldr-subject"><b>{subject}</b> <small>{detail}</small></div>{note}'
    )


def _said(prompt: Prompt, decision: Decision) -> str:
    answer = decision.answer
    if decision.question.page != prompt.question.page:
        return f"A check found “{decision.question.page}” wrong"
    if answer.choice == Choice.UNUSABLE:
        return f"Not usable: {answer.fault}"
    if answer.choice == Choice.PAGE:
        said = (answer.raw or answer.page) if answer.page.startswith("#") else answer.page
    else:
        twins = (each.name for each in prompt.neighbours if each.spans == answer.same_as)
        said = next((f"Same as “{name}”" for name in twins), _WORDS[answer.choice])
    if (correction := answer.correction) and prompt.document:
        surface = prompt.document.surface
        if correction.type != prompt.question.type:
            said += f"; type {correction.type}"
        if correction.spans != prompt.question.spans:
            said += "; mentions " + ", ".join(f"“{surface(it)}”" for it in correction.spans)
        if correction.split_off:
            said += "; split off " + ", ".join(f"“{surface(it)}”" for it in correction.split_off)
    return said


def _options(prompt: Prompt) -> Iterator[dict[str, str]]:
    question = prompt.question
    choosable = () if question.kind == Kind.CHECK else prompt.candidates
    for number, candidate in enumerate(choosable, 1):
        shown = _described(prompt.site, candidate)
        yield {"value": f"{controls.CANDIDATE}{number}", "hotkey": str(number), "html": shown}
    for choice in controls.OFFERED[question.kind]:
        shown = _WORDS[choice]
        if choice == Choice.PAGE:
            shown += " " + _link(_search(prompt.site, question.name or question.title), "search")
        elif choice == Choice.RIGHT:
            shown += ": " + _described(prompt.site, prompt.candidates[0])
        elif choice == Choice.ABSENT and question.kind == Kind.ARTICLE:
            shown = "None: not in Wikipedia"
        if choice != Choice.SAME or prompt.neighbours:
            yield {"value": controls.VALUES[choice], "hotkey": _KEYS[choice], "html": shown}


def _search(site: str, name: str) -> str:
    return f"{site}Special:Search?{urlencode({'fulltext': 1, 'search': name})}"


def _link(address: str, shown: str) -> str:
    return f'<a href="{html.escape(address)}" target="_blank" rel="noopener">{shown}</a>'


@lru_cache(maxsize=4096)
def _described(site: str, candidate: Candidate) -> str:
    link = _link(references.address(site, candidate.title), "open")
    return f"<b>{escape(candidate.title)}</b> {link}<small>{escape(candidate.description)}</small>"


@lru_cache(maxsize=256)
def _named(neighbour: Neighbour) -> str:
    name, page = neighbour.name, neighbour.page
    return f"{escape(name)} → <i>{escape(page)}</i>" if page else escape(name)


def _linked(prompt: Prompt) -> str:
    items = "</li><li>".join(_named(each) for each in prompt.neighbours if each.page)
    # Label Studio takes an empty value for a missing one.
    shown = f"Already linked<ul><li>{items}</li></ul>" if items else ""
    return f'<div class="ldr-linked">{shown}</div>'
