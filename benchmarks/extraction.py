"""The baseline's quality, its ablations and its speed.

    python -m benchmarks.extraction FOLDER [full] [small] [ablations] [speed]

Training takes about two hours of CPU in all. Models are kept in FOLDER, and one that is there is
not trained again. Choices are made on train documents; `dev_699` only reports.
"""

import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from msgspec.structs import replace

from benchmarks import timing
from benchmarks.gold import BACKGROUND, DATA
from linkeddocred import corpus, extract, read, score, train
from linkeddocred.cli.terminal import progress
from linkeddocred.model import Document
from linkeddocred.models import silver
from linkeddocred.models.extraction import finding
from linkeddocred.models.extraction.extractor import Extractor

TRAIN, DEV = DATA / "docred" / "train_annotated.json.gz", DATA / "docred" / "dev_699.json.gz"
DESCRIPTORS = {
    "PER": "A person is a human being, real or fictional, known by a name.",
    "ORG": "An organization is a company, school, party, team, band, army or other group.",
    "LOC": "A location is a country, city, region, river, mountain, road or building.",
    "TIME": "A time is a date, a year, a century or another period.",
    "NUM": "A number is a quantity, an amount of money, a percentage or a measure.",
    "MISC": "This is the name of a work, an event, a product, a law, a language or an award.",
}


def report(name: str, gold: Sequence[Document], model: Path, **options: bool) -> None:
    started = time.process_time()
    predicted = extract(gold, model, **options)
    taken = time.process_time() - started
    scores = score(gold, predicted).scores.items()
    shown = (f"{metric} {100 * own['f1']:.1f}" for metric, own in scores if own.get("f1"))
    print(f"{name}: {', '.join(shown)}; {taken:.0f} s of CPU", flush=True)


def trained(documents: Sequence[Document], model: Path, **options: Any) -> Path:
    started = time.process_time()
    card = train(documents, model, progress=progress, **options)
    print(f"{model.name}: {(time.process_time() - started) / 60:.1f} min of CPU now; {card.scores}")
    return model


def unseen() -> list[Document]:
    titles = {document.title for document in read(DEV)}
    return [document for document in read(TRAIN) if document.title not in titles]


def full(folder: Path) -> None:
    model, dev = trained(unseen(), folder / "full"), list(read(DEV))
    for way in ({}, {"int8": True}, {"fuse": True}):
        report(f"End to end {way}", dev, model, **way)
        report(f"Gold entities {way}", dev, model, gold_entities=True, **way)


def small(folder: Path) -> None:
    report("200 documents", list(read(DEV)), trained(unseen()[:200], folder / "small"))


def ablations(folder: Path) -> None:
    """All three aim at mentions, so these short runs leave relations out."""
    documents = [replace(document, relations=None) for document in unseen()]
    (folder / "types.json").write_text(json.dumps(DESCRIPTORS), "utf-8")
    titles = {document.title for path in (TRAIN, DEV) for document in read(path)}
    ways: dict[str, Callable[[], dict[str, Any]]] = {
        "plain": dict,
        "other-seed": lambda: {"seed": 1},
        "focal": lambda: {"focal": 1.6},
        "descriptors": lambda: {"descriptors": folder / "types.json"},
        "silver": lambda: {"silver": silver.documents([BACKGROUND], 600, 0, without=titles)},
    }
    for name, options in ways.items():
        model = trained(documents[:200], folder / name, epochs=4, **options())
        report(name, documents[-300:], model)


@torch.inference_mode()
def pass_for_each_task(extractor: Extractor, given: Document) -> Document:
    """The same heads, but the encoder runs for mentions, for coreference and for relations."""
    found = finding.find_mentions(extractor.network, extractor.encode(given))
    entities = finding.find_entities(extractor.network, given, extractor.encode(given), found)
    document, threshold = replace(given, entities=entities), extractor.card.thresholds.predicted
    claims = extractor.claims(document, extractor.encode(given), threshold, fuse=False)
    return extractor.with_relations(document, claims, threshold)


def speed(folder: Path) -> None:
    model, documents = folder / "full", list(read(DATA / "docred" / "test.json.gz"))[:100]
    plain, int8 = Extractor.load(model), Extractor.load(model, int8=True)
    ways: dict[str, Callable[[Document], Document]] = {
        "One pass for each task": lambda each: pass_for_each_task(plain, each),
        "ldr": lambda each: next(plain.extract([each])),
        "ldr --int8": lambda each: next(int8.extract([each])),
    }
    taken = dict.fromkeys(ways, 0.0)
    for document in documents:
        results = []
        for name, way in ways.items():
            started = time.perf_counter()
            results.append(way(document).relations)
            taken[name] += time.perf_counter() - started
        assert results[0] == results[1]
    for name, seconds in taken.items():
        ratio = max(taken.values()) / seconds
        print(f"{name}: {1000 * seconds / len(documents):.0f} ms a document, {ratio:.2f} times")

    sents = tuple(sentence for document in documents for sentence in document.sents)
    inputs = {
        "1 document": documents[:1],
        "100 documents": documents,
        "The 100 as one document": [Document("Long", sents, (), None)],
    }
    source, out = folder / "input.json", folder / "output.json"
    for name, own in inputs.items():
        with corpus.writing(source) as append:
            for document in own:
                append(corpus.encode(document))
        cost = timing.ldr("extract", source, "--model", model, "--out", out)
        python = timing.seconds(lambda: extract(source, model, out))
        print(f"{name}: {cost.seconds:.1f} s and {cost.megabytes:.0f} MB; {python:.1f} s in Python")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (full, small, ablations, speed)}
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for chosen in sys.argv[2:] or parts:
        parts[chosen](Path(sys.argv[1]))
