"""Hit@1 and Hit@5 of the linking baselines on the pairs: `python -m benchmarks.linkers`.

The gold is model-labelled. It may accept several titles and `ldr score` takes one, so in each
entity's ranking the others count as the first.
"""

import json
import tempfile
from pathlib import Path

from msgspec.structs import replace

from benchmarks.gold import BACKGROUND, DATA, PAIRS, WIKI
from linkeddocred import corpus, score, titles
from linkeddocred.model import Document, Linking
from linkeddocred.models.linkers import FIELD, rank

Judgments = dict[str, list[str] | None]


def gold(document: Document, judgments: Judgments) -> Document:
    entities = []
    for index, entity in enumerate(document.entities):
        acceptable = judgments.get(str(index))
        page = None if acceptable is None else [*acceptable, f"#DocRED-{index}#"][0]
        entities.append(replace(entity, linking=Linking(page)))
    return replace(document, entities=tuple(entities))


def redirected(document: Document, judgments: Judgments) -> Document:
    entities = []
    for index, entity in enumerate(document.entities):
        acceptable = list(map(titles.clean, judgments.get(str(index)) or ()))
        pages = [
            acceptable[0] if titles.clean(it) in acceptable else it for it in entity.extra[FIELD]
        ]
        entities.append(replace(entity, extra={FIELD: pages}))
    return replace(document, entities=tuple(entities))


def main(cache: Path) -> None:
    judgments = json.loads((DATA / "pairs" / "links.json").read_text("utf-8")).values()
    truth = list(map(gold, corpus.read(PAIRS), judgments))
    for linker in ("candidates", "wikipedia"):
        for wiki in ([WIKI, BACKGROUND], [BACKGROUND]):
            predicted = list(rank(truth, linker, wiki=wiki, cache=cache))
            found = score(truth, map(redirected, predicted, judgments)).as_dict()["linking"]
            own = sum(document.source is not None for document in predicted)
            print(
                f"{linker} on {' and '.join(path.name for path in wiki)}:"
                f" Hit@1 {found['hit_at_1']:.1%}, Hit@5 {found['hit_at_5']:.1%}"
                f" of {found['entities']:,}; own article read for {own} of {len(truth)} documents"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
