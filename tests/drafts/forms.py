"""Drafts, and the exports that Label Studio makes of them, in a line each."""

import copy
import itertools
import json
from pathlib import Path

from linkeddocred import corpus, drafts
from tests import kit

TEXT = """
😀 <b> {A$AP Rocky|PER|0} was born in {Harlem|LOC|1} , by the Hudson .
{Flacko|PER|2} signed with {Columbia|PER|3} in New .
York loves {Rocky|PER|0} and {Harlem|LOC|1} .
"""
LABELS = [("P19", 0, 1, [0]), ("P551", 0, 1, [2]), ("P264", 3, 2, [1])]
TYPES = {"PER": "person", "LOC": "", "ORG": "<i>a $company</i>"}
RELATIONS = {"P19": "place of birth", "P264": "record label", "P17": "country"}
_clock = itertools.count(1)


def drafted(title="A$AP <i>Rocky</i>", text=TEXT, labels=LABELS):
    return kit.doc(title, text, labels) | {"draft": True, "labelled_by": "model", "batch": 7}


def tasks(folder, documents=None, **options):
    (folder / "draft.json").write_text(json.dumps(documents or [drafted()]))
    options = {"types": TYPES, "relations": RELATIONS} | options
    offer = drafts.export_tasks(folder / "draft.json", folder / "studio", **options)
    return json.loads(Path(offer.place).read_text("utf-8"))


class Form:
    """A task's prediction, as an annotator changes it."""

    def __init__(self, task):
        self.task, self.text = task, task["data"]["text"]
        self.result = copy.deepcopy(task["predictions"][0]["result"])

    def mention(self, words):
        return next(it for it in self.result if it.get("value", {}).get("text") == words)

    def label(self, words, *labels):
        self.mention(words)["value"]["labels"] = list(labels)
        return self

    def draw(self, words, label, **changes):
        start = self.text.index(words)
        value = {"start": start, "end": start + len(words), "text": words, "labels": [label]}
        part = {"id": words, "from_name": "mentions", "type": "labels", "value": value | changes}
        self.result.append(part)
        return self

    def arrow(self, head, tail, *labels, direction="right"):
        ends = {"from_id": self.mention(head)["id"], "to_id": self.mention(tail)["id"]}
        said = {"labels": list(labels)} if labels else {}
        self.result.append({"type": "relation", "direction": direction, **ends, **said})
        return self

    def by(self, who="ada", **fields):
        tick = next(_clock)
        annotation = {
            "result": self.result,
            "completed_by": {"id": 1, "email": f"{who}@example.org"},
            "unique_id": f"u{tick}",
            "updated_at": f"{2000 + tick}-01-01T00:00:00Z",
            "lead_time": 30.0,
            "parent_prediction": 1,
        }
        return {"data": self.task["data"], "annotations": [annotation | fields]}


def imported(folder, *exports, **options):
    paths = [folder / f"export{number}.json" for number in range(len(exports))]
    for path, export in zip(paths, exports, strict=True):
        path.write_text(json.dumps(export))
    summary = drafts.import_corrections(paths, folder / "corpus.json", **options)
    return list(corpus.read(folder / "corpus.json")) if summary.documents else [], summary


def entities(document):
    return [(each.type, *map(document.surface, each.spans)) for each in document.entities]


def relations(document):
    names = [document.surface(entity.spans[0]) for entity in document.entities]
    return {(names[it.head], it.label, names[it.tail], *it.evidence) for it in document.relations}
