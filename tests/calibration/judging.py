"""Projects whose right answers are known, and a judge who knows them."""

import json

from msgspec.structs import replace

from benchmarks.scripted import annotation, write_export
from linkeddocred.decision import Kind
from tests import kit

ANCHORS = {
    # Similarities to "Vale" of 0.8, 0.67 and 0.29.
    "Vales": "Right",
    "Vale of": "Right",
    "Vale Water Works": "Wrong",
}


def check(document, entity, page):
    return replace(kit.about(document, entity), kind=Kind.CHECK, page=page)


def valleys(folder, count):
    """Each document has an exact link, and one of three inexact ones, the widest of them wrong."""
    documents, pages = [], {}
    for number in range(count):
        anchor, truth = list(ANCHORS.items())[number % 3]
        rest = anchor.removeprefix("Vale")
        opening, ending = f"Town{number} is a quiet market town that lies by", "and is very old ."
        text = f"{opening} {{Vale|ORG}} {rest} near {{Hill|LOC}} {ending}"
        documents.append(kit.doc(f"Town{number}", text))
        pages[f"Town{number}"] = f"{opening} [[{truth} {number}|{anchor}]] near [[Hill]] {ending}"
    return kit.project(folder, documents, pages, thresholds={"common_knowledge": 10_000})


def truthfully(question):
    return "wrong" if question.page.startswith("Wrong") else "right"


def judge(project, say=truthfully, limit=None):
    """Answer the checks through an export file, and return how many there were."""
    checks = [task for task in project.agenda().tasks if task.question.kind == Kind.CHECK][:limit]
    tasks = [(json.loads(task.json), say(task.question)) for task in checks]
    answered = [(task, [annotation(task, 1, value)]) for task, value in tasks]
    project.import_answers(write_export(project.folder / "export.json", answered))
    return len(checks)
