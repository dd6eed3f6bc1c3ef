"""Scoring 1,000 documents, against reading both files with `json`. All times are CPU time."""

import gc
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.gold import DATA
from benchmarks.timing import LDR
from linkeddocred import corpus
from linkeddocred.metrics import score

CORPORA = {
    "DocRED": ["docred/train_annotated.json.gz"],
    "Re-DocRED": ["redocred/dev_revised.json.gz", "redocred/test_revised.json.gz"],
}
ROUNDS = 5


def linked(names: list[str]) -> list[dict[str, Any]]:
    """Real documents with made-up links: each entity's first name, as the published file has it."""
    documents = (each for name in names for each in corpus.read(DATA / name))
    found = [json.loads(corpus.encode(next(documents))) for _ in range(1000)]
    for document in found:
        for entity in document["entities"]:
            title = entity["mentions"][0]["name"].replace(" ", "_")
            entity["entity_linking"] = {
                "wikipedia_resource": "#ignored#" if entity["type"] in ("NUM", "TIME") else title,
                "wikidata_resource": None,
                "wikipedia_not_resource": None,
                "method": "hyperlinks-alignment",
                "confidence": "A",
            }
    return found


def predicted(gold: list[dict[str, Any]], seed: int) -> list[dict[str, Any]]:
    """A system that splits, mistypes and misses entities, and ranks five titles for each."""
    draw = random.Random(seed)
    documents: list[dict[str, Any]] = json.loads(json.dumps(gold))
    titles = [it["entity_linking"]["wikipedia_resource"] for d in gold for it in d["entities"]]
    for document in documents:
        entities = document["entities"]
        for entity in list(entities):
            ranking = draw.sample(titles, 5)
            if draw.random() < 0.8:
                ranking[draw.choice([0, 0, 0, 1, 4])] = entity["entity_linking"][
                    "wikipedia_resource"
                ]
            entity["predicted_entity_linking"] = ranking
            if draw.random() < 0.08:
                entity["type"] = draw.choice(["MISC", "ORG"])
            if len(entity["mentions"]) > 1 and draw.random() < 0.3:
                piece = {"id": len(entities), "mentions": [entity["mentions"].pop()]}
                entities.append(entity | piece | {"predicted_entity_linking": ranking[::-1]})
            start, end = entity["mentions"][0]["pos"]
            if end - start > 1 and draw.random() < 0.15:
                entity["mentions"][0]["pos"] = [start + 1, end]
        document["relations"] = [
            each | {"r": "P17"} if draw.random() < 0.2 else each
            for each in document["relations"]
            if draw.random() < 0.85
        ]
    return documents


def cpu() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best(calls: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The calls take turns, so that a busy moment slows them all."""
    found = dict.fromkeys(calls, float("inf"))
    for _ in range(ROUNDS):
        for name, call in calls.items():
            start = cpu()
            call()
            found[name] = min(found[name], cpu() - start)
    return found


def write(folder: Path, names: list[str]) -> list[Path]:
    gold = linked(names)
    paths = [folder / "gold.json", folder / "predicted.json"]
    for path, documents in zip(paths, (gold, predicted(gold, 0)), strict=True):
        path.write_text(json.dumps(documents), "utf-8")
    return paths


def read(paths: list[Path], collecting: bool) -> None:
    """Much of `json`'s time is the garbage collector's, so the harder baseline turns that off."""
    if not collecting:
        gc.disable()
    _ = [json.loads(path.read_bytes()) for path in paths]
    del _
    gc.enable()


def measure(name: str, paths: list[Path]) -> None:
    script = "import json, sys; both = [json.load(open(name)) for name in sys.argv[1:]]"
    times = best(
        {
            "json": lambda: read(paths, collecting=True),
            "json, no collector": lambda: read(paths, collecting=False),
            "score()": lambda: score(*paths),
            "json script": lambda: subprocess.run(
                [sys.executable, "-c", script, *paths], check=True
            ),
            "ldr score": lambda: subprocess.check_output([LDR, "score", *paths, "--json"]),
        }
    )
    for own, base in (
        ("score()", "json"),
        ("score()", "json, no collector"),
        ("ldr score", "json script"),
    ):
        ratio = times[own] / times[base]
        print(f"{name}, {own}: {times[own]:.2f} s; {base}: {times[base]:.2f} s; {ratio:.1f} times")


def main() -> None:
    for name, names in CORPORA.items():
        with tempfile.TemporaryDirectory() as folder:
            measure(name, write(Path(folder), names))


if __name__ == "__main__":
    main()
