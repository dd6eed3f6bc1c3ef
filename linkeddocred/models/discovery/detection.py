"""Mentions that a trained model finds. They are cached too, so another k does not wait for them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from linkeddocred import cache, corpus
from linkeddocred.errors import LdrError
from linkeddocred.model import Document
from linkeddocred.models.extraction.card import read_card
from linkeddocred.progress import Progress


def detected(
    documents: Sequence[Document], model: Path, folder: Path, progress: Progress
) -> list[Document]:
    read_card(model)
    code = cache.code_fingerprint("linkeddocred.models.extraction.extractor")
    texts = [cache.key(corpus.encode(document)) for document in documents]
    path = folder / f"{cache.key(cache.content_hash(model, folder), code, texts)}.json"
    with suppress(LdrError):
        if len(kept := list(corpus.read(path))) == len(documents):
            return kept
    from linkeddocred.models.extraction.extractor import Extractor

    found = []
    with progress("Finding mentions", len(documents)) as advance:
        for document in Extractor.load(model).extract(documents, relations=False):
            found.append(document)
            advance(1)
    cache.keep(path, b"\n".join(map(corpus.encode, found)))
    return found
