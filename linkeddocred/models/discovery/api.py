"""`discover` and `apply`, as the commands and the Python interface call them."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import platformdirs

from linkeddocred import files
from linkeddocred.errors import LdrError
from linkeddocred.model import Document
from linkeddocred.models import extra, texts
from linkeddocred.models.discovery import detection, gold, items, recipes, schema
from linkeddocred.models.discovery.embeddings import Embeddings
from linkeddocred.models.discovery.items import Item
from linkeddocred.models.discovery.queries import Embedded, Query
from linkeddocred.models.discovery.recipes import Kind
from linkeddocred.models.discovery.result import Cluster, Discovery
from linkeddocred.progress import Progress, silent

if TYPE_CHECKING:
    from linkeddocred.models.discovery.clustering import Rule

File = str | PathLike[str]
Corpus = File | Iterable[Document]

MAX_ITEMS = 100_000
MAX_OPTICS_ITEMS = 10_000
MAX_K = 1_000
LESSONS = 2_000
"""Mentions of the source corpus that refinement learns from."""

_EXAMPLES = 5
_RULES: dict[str, "Rule"] = {"relations": "elbow", "types": "bic"}


def discover(
    kind: Kind,
    source: Corpus,
    out: File | None = None,
    *,
    k: int | None = None,
    rule: "Rule | None" = None,
    model: File | None = None,
    refine: Corpus | None = None,
    prompts: str | Sequence[str] = (),
    thesis: bool = False,
    encoder: File = recipes.ENCODER,
    float32: bool = False,
    seed: int = 0,
    cache: File | None = None,
    progress: Progress = silent,
) -> Discovery:
    """Cluster a corpus's relations or mentions into types. docs/models.md has each option."""
    extra.require()
    _check(kind, k, rule, refine, seed)
    recipe = recipes.recipe(kind, [prompts] if isinstance(prompts, str) else prompts, thesis)
    folder = Path(cache) if cache else platformdirs.user_cache_path("linkeddocred") / "discovery"
    if out is not None:
        schema.check_free(Path(out))
        for name in (schema.CORPUS, schema.PAGE):
            inputs = (Path(each) for each in (source, refine) if isinstance(each, str | PathLike))
            files.refuse_overwriting(Path(out, name), inputs)
    given = documents = _documents(source)
    lessons = None if refine is None else _lessons(refine)
    if model is not None:
        documents = detection.detected(given, Path(model), folder, progress)
    found = _items(kind, documents, _name(source), k, rule, model is not None)

    from linkeddocred.models.discovery import clustering, space

    embeddings = Embeddings(str(encoder), float32, folder, progress)
    queries = [items.query(documents[item.document], item) for item in found]
    embedded, lens = embeddings.of(queries, recipe.reading), None
    if lessons:
        from linkeddocred.models.discovery import refinement

        taught = embeddings.of([query for query, _ in lessons], recipe.reading)
        lens = refinement.lens(space.features(taught, recipe), [it for _, it in lessons], seed)
    with progress("Clustering", None):
        said = [query.names()[0] for query in queries if kind == "types"]
        placed = space.space(space.features(embedded, recipe), recipe, k, lens, said)
        rule, curve = rule or _RULES[kind], dict[int, float]()
        if rule == "optics":
            labels = clustering.optics(placed.points)
        else:
            count, curve = (k, curve) if k else clustering.estimate(placed, rule, seed, thesis)
            labels = clustering.kmeans(placed.points, count, seed)
    clusters, positions = _clusters(labels, placed.points, queries, embedded)
    names = [clusters[position].name for position in positions]
    settings = {
        "encoder": str(encoder),
        "prompts": list(recipe.reading.templates),
        "thesis": thesis,
        "float32": float32,
        "model": model and str(model),
        "refine": None if refine is None else _name(refine),
        "seed": seed,
    }
    scores = gold.scores(kind, given, found, names, model is not None)
    chosen = "given" if k else rule
    result = Discovery(
        kind, documents, found, positions, placed.points, clusters, chosen, curve, scores, settings
    )
    if out is not None:
        from linkeddocred.models.discovery import page

        schema.save(result, Path(out), page.html(result))
    return result


def apply_clusters(folder: File, out: File | None = None) -> list[Document]:
    """The corpus, typed by the folder's clusters.toml. It is also written to `out`, if given."""
    return schema.apply(Path(folder), None if out is None else Path(out))[0]


def _check(kind: str, k: int | None, rule: str | None, refine: object, seed: int) -> None:
    if kind not in _RULES:
        raise LdrError(f'"{kind}" cannot be discovered. Give "relations" or "types".')
    if rule not in (None, "bic", "elbow", "optics"):
        raise LdrError(f'"{rule}" is not a rule for k. Give bic, elbow or optics.')
    if k is not None and rule:
        raise LdrError("--k and --rule both choose the number of clusters. Give one of them.")
    if k is not None and not 1 <= k <= MAX_K:
        raise LdrError(f"Give a k from 1 to {MAX_K:,}.")
    if not 0 <= seed < 2**32:
        raise LdrError("Give a seed from 0 to 2**32 - 1.")
    if refine is not None and kind != "types":
        raise LdrError("Refinement learns from types of mentions. Leave it out for relations.")


def _name(source: Corpus) -> str:
    return str(source) if isinstance(source, str | PathLike) else "the corpus"


def _documents(source: Corpus) -> list[Document]:
    return list(texts.documents(Path(source)) if isinstance(source, str | PathLike) else source)


def _items(
    kind: Kind, documents: list[Document], name: str, k: int | None, rule: str | None, found: bool
) -> list[Item]:
    things = "mentions" if kind == "types" else "pairs of entities"
    most = MAX_OPTICS_ITEMS if rule == "optics" else MAX_ITEMS
    listed = list(islice(items.of(kind, documents), most + 1))
    if len(listed) > most:
        by = " for OPTICS" if rule == "optics" else ""
        raise LdrError(f"{name}: more than the limit of {most:,} {things}{by}. Give a part of it.")
    if not listed:
        cure = "Give more text, or another model." if found else "Give --model, from `ldr train`."
        raise LdrError(f"{name}: no {things} {'were found' if found else 'are marked'}. {cure}")
    if k and k > len(listed):
        raise LdrError(f"{name}: {len(listed):,} {things} cannot fill {k:,} clusters. Lower --k.")
    return listed


def _lessons(source: Corpus) -> list[tuple[Query, str]]:
    """Whole sentences, since their mentions are encoded together. Every seed draws the same."""
    documents = _documents(source)
    types = gold.labels("types", documents)
    listed = list(items.of("types", documents)) if types else []
    sentences = sorted({(item.document, item.spans[0][0]) for item in listed})
    random.Random(0).shuffle(sentences)
    order = {sentence: place for place, sentence in enumerate(sentences)}
    listed.sort(key=lambda item: order[item.document, item.spans[0][0]])
    lessons = [
        (items.query(documents[item.document], item), min(types[item.document, item.spans[0]]))
        for item in listed[:LESSONS]
    ]
    if not 1 < len({label for _, label in lessons}) < len(lessons):
        raise LdrError(
            f"{_name(source)}: too few types to learn from. Give --refine a corpus with two or"
            " more, and several mentions of each."
        )
    return lessons


def _clusters(
    labels: np.ndarray, points: np.ndarray, queries: list[Query], embedded: list[Embedded]
) -> tuple[list[Cluster], list[int]]:
    """The clusters by size, and each item's position among them."""
    from linkeddocred.models.discovery import naming
    from linkeddocred.models.discovery.clustering import NOISE

    order = {label: at for at, (label, _) in enumerate(Counter(labels.tolist()).most_common())}
    members = [np.flatnonzero(labels == label) for label in order]
    words = naming.words([(embedded[at].words for at in own) for own in members])
    examples = [_examples(own, points, queries) for own in members]
    names = naming.names(
        ["noise"] if label == NOISE else own or naming.after(shown[0].names())
        for label, own, shown in zip(order, words, examples, strict=True)
    )
    clusters = [
        Cluster(f"c{at + 1}", names[at], len(own), words[at], examples[at])
        for at, own in enumerate(members)
    ]
    return clusters, [order[label] for label in labels.tolist()]


def _examples(members: np.ndarray, points: np.ndarray, queries: list[Query]) -> list[Query]:
    distances = np.linalg.norm(points[members] - points[members].mean(0), axis=1)
    examples: dict[str, Query] = {}
    for at in members[distances.argsort(kind="stable")]:
        examples.setdefault(" ".join(queries[at].names()).casefold(), queries[at])
        if len(examples) == _EXAMPLES:
            break
    return list(examples.values())
