"""`train` and `extract`, as the commands and the Python interface call them.

The arguments are checked before torch is imported, which takes seconds.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path

import msgspec

from linkeddocred import corpus as corpora
from linkeddocred import files
from linkeddocred.errors import LdrError
from linkeddocred.model import Document
from linkeddocred.models import extra, texts
from linkeddocred.models.extraction.card import CARD, Card, read_card
from linkeddocred.models.extraction.options import ENCODER, Options
from linkeddocred.progress import Progress, silent

File = str | PathLike[str]
Corpus = File | Iterable[Document]


def train(
    corpus: Corpus,
    out: File,
    *,
    encoder: str = ENCODER,
    epochs: int | None = None,
    rate: float | None = None,
    batch: int = Options().batch,
    seed: int = 0,
    without: File | Sequence[File] = (),
    silver: Corpus = (),
    focal: float = 0,
    descriptors: File | None = None,
    overwrite: bool = False,
    progress: Progress = silent,
) -> Card:
    """Train a model into the folder `out`, or go on with it. docs/models.md has each option."""
    extra.require()
    positive = [value for value in (epochs, rate, batch) if value is not None]
    if not all(0 < value < math.inf for value in positive) or not 0 <= focal < math.inf:
        raise LdrError("Give epochs, rate and batch above 0, and focal at 0 or above.")
    if not 0 <= seed < 2**63:
        raise LdrError("Give a seed from 0 to 2**63 - 1.")
    name = corpus if isinstance(corpus, str | PathLike) else "the corpus"
    others = [without] if isinstance(without, str | PathLike) else without
    left_out = [document for path in others for document in corpora.read(path)]
    gold, first = (_unseen(_documents(each), left_out) for each in (corpus, silver))
    if not any(document.entities for document in gold):
        kept = ", once --without is left out" if left_out else ""
        raise LdrError(f"{name}: has no mention to learn from{kept}. Give an annotated corpus.")
    types = {entity.type for document in gold for entity in document.entities}
    descriptions = _descriptions(Path(descriptors), types) if descriptors else {}
    options = Options(
        encoder=str(encoder), epochs=epochs, rate=rate, batch=batch, seed=seed, focal=float(focal)
    )
    from linkeddocred.models.extraction import training

    return training.train(gold, Path(out), options, first, descriptions, overwrite, progress)


def extract(
    source: Corpus,
    model: File,
    out: File | None = None,
    *,
    gold_entities: bool = False,
    fuse: bool = False,
    int8: bool = False,
    progress: Progress = silent,
) -> list[Document]:
    """The model's predictions for text or a corpus, which are also written to `out`, if given."""
    return list(
        extracting(
            source, model, out, gold_entities=gold_entities, fuse=fuse, int8=int8, progress=progress
        )
    )


def extracting(
    source: Corpus,
    model: File,
    out: File | None,
    *,
    gold_entities: bool,
    fuse: bool,
    int8: bool,
    progress: Progress,
) -> Iterator[Document]:
    """`extract`, one document at a time. A file is read through first, so a fault costs no work."""
    extra.require()
    card = read_card(Path(model))
    name: File = "the input"
    if isinstance(source, str | PathLike):
        name = source
        if out is not None:
            folders = (path for path in map(Path, (source, model)) if path.is_dir())
            inside = (each for path in folders for each in path.iterdir() if _is_input(each))
            files.refuse_overwriting(Path(out), [Path(source), *inside])
    if not (isinstance(source, str | PathLike) and Path(source).is_file()):
        source = list(_documents(source))  # A pipe or an iterator can be read only once.
    sizes = [len(document.entities) for document in _documents(source)]
    if gold_entities and not any(sizes):
        raise LdrError(f"{name}: has no entities. Leave out --gold-entities, or give a corpus.")
    if gold_entities and not card.schema.relations:
        raise LdrError(f"{model}: its corpus had no relations. Leave out --gold-entities.")
    from linkeddocred.models.extraction.extractor import Extractor

    extractor = Extractor.load(Path(model), int8=int8)
    predictions = extractor.extract(_documents(source), gold_entities=gold_entities, fuse=fuse)
    with ExitStack() as stack:
        append = None if out is None else stack.enter_context(corpora.writing(Path(out)))
        advance = stack.enter_context(progress("Extracting", len(sizes)))
        for document in predictions:
            if append:
                append(corpora.encode(document))
            advance(1)
            yield document


def _is_input(path: Path) -> bool:
    return path.suffix != ".json" or path.name == CARD


def _documents(source: Corpus) -> Iterable[Document]:
    return texts.documents(Path(source)) if isinstance(source, str | PathLike) else source


def _unseen(documents: Iterable[Document], others: Sequence[Document]) -> list[Document]:
    titles, texts = {each.title for each in others} - {""}, {each.sents for each in others}
    return [each for each in documents if each.title not in titles and each.sents not in texts]


def _descriptions(path: Path, types: set[str]) -> Mapping[str, str]:
    wanted = 'Give a JSON object such as {"PER": "A person, real or fictional."}.'
    with files.reading(path) as stream:
        text = stream.read().decode("utf-8-sig")
    try:
        given = msgspec.json.decode(text, type=dict[str, str])
    except msgspec.DecodeError as error:
        raise LdrError(f"{path}: {error}. {wanted}") from None
    if missing := sorted(name for name in types if not given.get(name, "").strip()):
        raise LdrError(f"{path}: does not describe {', '.join(missing)}. {wanted}")
    return {name: given[name] for name in sorted(types)}
