"""Discovery's quality beside the thesis's, and its two speed ratios, in CPU time.

python -m benchmarks.discover [PART ...] [--model MODEL]

Embeddings are cached, so only the first run is slow. `encoding` never uses the cache.
"""

import argparse
import random
import time
from pathlib import Path
from statistics import mean, stdev

import numpy as np
import platformdirs
import torch
from transformers import AutoModel

from benchmarks.gold import DATA
from linkeddocred import corpus
from linkeddocred.metrics.clustering import ami, scores
from linkeddocred.models import hub
from linkeddocred.models.discovery import clustering, detection, items, recipes, space
from linkeddocred.models.discovery.api import discover
from linkeddocred.models.discovery.embeddings import Embeddings
from linkeddocred.models.discovery.encoder import Encoder
from linkeddocred.progress import silent

PUBMED = DATA / "fewrel" / "val_pubmed.json.gz"
SOURCE = DATA / "docred" / "train_annotated.json.gz"
SEEDS = range(5)
FIGURES = ("b3", "v_measure", "ari")
THESIS = {  # AMI with detected mentions; with gold ones, without and with refinement.
    "ai": (44.3, 43.0, 56.8),
    "literature": (46.6, 40.1, 56.3),
    "music": (50.1, 47.8, 60.9),
    "politics": (53.7, 56.0, 65.4),
    "science": (52.3, 56.1, 66.7),
}


def spread(values):
    return f"{100 * mean(values):.1f} ± {100 * stdev(values):.1f}"


def timed(call, *arguments):
    start = time.process_time()
    return call(*arguments), time.process_time() - start


def queries(kind, documents):
    return [items.query(documents[each.document], each) for each in items.of(kind, documents)]


def crossner(domain):
    return list(corpus.read(DATA / "crossner" / domain / "test.txt"))


def compare_settings(documents, k, options):
    for name, thesis in (("the thesis's setting", True), ("the default", False)):
        common = {"thesis": thesis, "cache": options.cache}
        runs = [discover("relations", documents, k=k, seed=seed, **common) for seed in SEEDS]
        figures = ", ".join(f"{it} {spread([run.scores[it] for run in runs])}" for it in FIGURES)
        print(f"  {name}: {figures}")
    for rule in ("elbow", "bic", "optics"):
        found = discover("relations", documents, rule=rule, cache=options.cache)
        figures = ", ".join(f"{it} {100 * found.scores[it]:.1f}" for it in FIGURES)
        print(f"  the default, by {rule}: k {len(found.clusters)}, {figures}")


def wiki(options):
    by_label = {}
    for document in corpus.read(DATA / "fewrel" / "val_wiki.json.gz"):
        by_label.setdefault(document.relations[0].label, []).append(document)
    draw = random.Random(1)
    print("FewRel val_wiki, 50 of each relation, k = 16. The default was chosen here.")
    compare_settings([it for own in by_label.values() for it in draw.sample(own, 50)], 16, options)


def pubmed(options):
    print("FewRel PubMed, k = 10. The thesis has b3 77.4, v_measure 81.1, ari 73.8.")
    compare_settings(list(corpus.read(PUBMED)), 10, options)


def types(options):
    print("CrossNER test splits: AMI over five seeds, and the mean k. Refinement is on DocRED.")
    if not options.model:
        print("For detected mentions, give --model.")
    source = list(corpus.read(SOURCE))
    embeddings = Embeddings(recipes.ENCODER, False, options.cache, silent)
    for domain, (detected, plain, refined) in THESIS.items():
        documents = crossner(domain)
        marked = len(queries("types", documents))
        rows = [("gold", None, None, plain), ("gold, refined", None, source, refined)]
        if model := options.model:
            rows += [("detected", model, None, "-"), ("detected, refined", model, source, detected)]
            # So each sentence is read only once.
            together = documents + detection.detected(documents, model, options.cache, silent)
            embeddings.of(queries("types", together), recipes.recipe("types").reading)
        for name, model, refine, published in rows:
            common = {"model": model, "refine": refine, "cache": options.cache}
            runs = [discover("types", documents, seed=seed, **common) for seed in SEEDS]
            either, both = runs[0].scores["items"], len(runs[0].items) + marked
            print(
                f"  {domain:11}{name:18}{spread([run.scores['ami'] for run in runs])}"
                f" (thesis {published}), k {mean(len(run.clusters) for run in runs):.0f}"
                f" of {runs[0].scores['gold_k']}, {len(runs[0].items):,} mentions"
                f" at F1 {200 * (both - either) / both:.1f}",
                flush=True,
            )


def encoding(options):
    """The plain loop has no vocabulary head, and its batches of 32 are padded to their longest."""
    documents = list(corpus.read(PUBMED))
    gold = [document.relations[0].label for document in documents]
    asked, reading = queries("relations", documents), recipes.recipe("relations", (), True).reading
    tokenizer, model = hub.tokenizer(recipes.ENCODER), hub.model(AutoModel, recipes.ENCODER)
    encoder = Encoder(recipes.ENCODER)

    @torch.inference_mode()
    def plain(some):
        texts = ["{} {} [MASK] {}.".format(" ".join(it.words), *it.names()) for it in some]
        vectors = []
        for start in range(0, len(texts), 32):
            batch = tokenizer(texts[start : start + 32], padding=True, return_tensors="pt")
            vectors += (model(**batch)[0][batch["input_ids"] == tokenizer.mask_token_id].numpy(),)
        return np.concatenate(vectors)

    def packed(some):
        return np.stack([it.vectors[0] for it in encoder.embed(some, reading)], dtype=np.float32)

    # In turns, so that both meet the same load.
    turns = [
        [timed(way, asked[start : start + 128]) for way in (plain, packed)]
        for start in range(0, len(asked), 128)
    ]
    seconds = []
    print(f"Encoding FewRel PubMed's {len(asked):,} prompts. Scores are means over 20 seeds.")
    for name, own in zip(("plain loop", "ldr"), zip(*turns, strict=True), strict=True):
        points = np.concatenate([vectors for vectors, _ in own])
        seconds.append(sum(spent for _, spent in own))
        runs = [scores(gold, clustering.kmeans(points, 10, seed).tolist()) for seed in range(20)]
        figures = ", ".join(f"{it} {spread([run[it] for run in runs])}" for it in FIGURES)
        print(f"  {name}: {seconds[-1]:.0f} s, {figures}")
    print(f"  {seconds[0] / seconds[1]:.1f} times as fast")


def search(options):
    def every(placed, seed):
        drawn = clustering.sample(placed, clustering.SAMPLES["bic"], seed)
        ks = range(2, clustering.FIRST_BOUND + 1)
        return min(ks, key=lambda k: clustering.bic(drawn, k, seed))

    def ternary(placed, seed):
        return clustering.estimate(placed, "bic", seed)[0]

    print(f"The search for k against every k to {clustering.FIRST_BOUND}: CrossNER, five seeds.")
    recipe = recipes.recipe("types")
    embeddings = Embeddings(recipes.ENCODER, False, options.cache, silent)
    runs = {every: [], ternary: []}
    for domain in THESIS:
        documents = crossner(domain)
        mentions = ([it for own in each.entities for it in own.mentions] for each in documents)
        gold = [it.type for own in mentions for it in sorted(own, key=lambda it: it.span)]
        asked = queries("types", documents)
        features = space.features(embeddings.of(asked, recipe.reading), recipe)
        placed = space.space(features, recipe, names=[query.names()[0] for query in asked])
        for seed in SEEDS:
            for way, own in runs.items():
                k, spent = timed(way, placed, seed)
                own.append(
                    (spent, k, ami(gold, clustering.kmeans(placed.points, k, seed).tolist()))
                )
    seconds = []
    for way, own in runs.items():
        spent, ks, figures = zip(*own, strict=True)
        seconds.append(sum(spent))
        print(
            f"  {way.__name__}: {sum(spent):.1f} s, k {mean(ks):.1f}, AMI {100 * mean(figures):.1f}"
        )
    print(f"  {seconds[0] / seconds[1]:.1f} times as fast")


def main():
    parts = {part.__name__: part for part in (wiki, pubmed, types, encoding, search)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--model", type=Path, help="what `ldr train` wrote, to detect mentions")
    cache = platformdirs.user_cache_path("linkeddocred") / "discovery"
    parser.add_argument("--cache", type=Path, default=cache)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part is called {unknown.pop()}")
    for name in options.parts or parts:
        parts[name](options)


if __name__ == "__main__":
    main()
