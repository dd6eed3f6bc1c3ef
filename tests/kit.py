"""Small corpora, wikis and decisions, written in a line each."""

import datetime
import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

from benchmarks.standins import write_pages
from linkeddocred import Project, corpus
from linkeddocred.decision import FORMAT, Answer, Choice, Decision, Kind, Question
from linkeddocred.review import decisions

LDR = Path(sys.executable).with_name("ldr")
_clock = itertools.count()


def ldr(*arguments, ok=True, **options):
    done = subprocess.run([LDR, *map(str, arguments)], capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode == 0) == ok, done.stderr
    return done


def doc(title, text, labels=()):
    """`{Ada Lovelace|PER|0}` is a mention of entity 0; without a number, of an entity of its own.

    Tokens are parted by spaces and sentences by line breaks. Labels are (r, h, t, evidence).
    """
    sents, clusters = [], {}
    for line in text.strip().split("\n"):
        tokens = []
        for mention, token in re.findall(r"\{(.*?)\}|([^ ]+)", line):
            name, kind, number = [*mention.split("|"), None, None][:3]
            words = name.split(" ") if mention else [token]
            if mention:
                position = [len(tokens), len(tokens) + len(words)]
                fields = {"name": name, "sent_id": len(sents), "pos": position, "type": kind}
                clusters.setdefault(int(number or len(clusters)), []).append(fields)
            tokens += words
        sents.append(tokens)
    document = {"title": title, "sents": sents, "vertexSet": list(clusters.values())}
    if labels is not None:
        keys = ("r", "h", "t", "evidence")
        document["labels"] = [dict(zip(keys, label, strict=True)) for label in labels]
    return document


def write_wiki(path, pages):
    write_pages(path, pages.items())
    return path


def project(folder, documents, pages, **settings):
    folder.mkdir(exist_ok=True)
    (folder / "train.json").write_text(json.dumps(documents), "utf-8")
    wiki = write_wiki(folder / "wiki.xml", pages)
    return Project.create(folder, corpus=folder / "train.json", wiki=wiki, **settings)


def built(project, split="train"):
    project.build()
    return json.loads((project.folder / "out" / f"{split}.json").read_text("utf-8"))


def links(project, doc=0):
    """Each entity's resource or, in brackets, why it has none."""
    return [
        entity["entity_linking"]["wikipedia_resource"] or f"({entity['open_reason']})"
        for entity in project.align(doc).as_dict()["entities"]
    ]


def parsed(document):
    return corpus.parse(corpus.Record("test", 0, json.dumps(document).encode()))


def about(document, entity=None, **shown):
    """The question on an entity of a document or, with none, on its article."""
    document = parsed(document)
    if entity is None:
        return Question(Kind.ARTICLE, document.key, document.title, **shown)
    own = document.entities[entity]
    name = document.main_name(own)
    return Question(Kind.ENTITY, document.key, document.title, own.spans, name, own.type, **shown)


def decide(project, question, answer, annotator="first"):
    """Store a decision. The answer may be a title, a `Choice` or an `Answer`."""
    if isinstance(answer, Choice):
        answer = Answer(answer)
    elif isinstance(answer, str):
        answer = Answer(Choice.PAGE, answer)
    tick = next(_clock)
    time = datetime.datetime(2027, 1, 1, tzinfo=datetime.UTC) + datetime.timedelta(seconds=tick)
    decision = Decision(
        format=FORMAT,
        id=f"d{tick}",
        annotator=annotator,
        time=time,
        question=question,
        answer=answer,
    )
    decisions.add(project.folder, [decision])
    return decision
