"""`ldr train` and `ldr extract`: the baseline model."""

import shlex
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, say, verbatim

app = typer.Typer()

_SCORES = {
    "mention": "Mentions",
    "coreference": "Coreference, B³",
    "entity_hard": "Entities, hard",
    "relation_with_gold_entities": "Relations, with gold entities",
    "relation_hard": "Relations, hard",
}


@app.command()
def train(
    corpus: Annotated[Path, Argument(metavar="CORPUS", help="Annotated documents.")],
    out: Annotated[Path, Option(metavar="MODEL", help="The folder to write, or to go on with.")],
    encoder: Annotated[
        str | None,
        Option(metavar="NAME", help="A Hugging Face encoder or a folder. Default: MiniLM."),
    ] = None,
    epochs: Annotated[
        int | None, Option(metavar="N", min=1, help="Default: 10, or fewer on a large corpus.")
    ] = None,
    rate: Annotated[
        float | None, Option(metavar="X", help="The encoder's learning rate. Default: by its size.")
    ] = None,
    batch: Annotated[int, Option(metavar="N", min=1, help="Windows in a step.")] = 4,
    seed: Annotated[int, Option(metavar="N", min=0, help="The seed of all that is random.")] = 0,
    without: Annotated[
        list[Path] | None,
        Option(metavar="CORPUS", help="Leave out this corpus's titles and texts. Repeatable."),
    ] = None,
    silver: Annotated[
        Path | None, Option(metavar="FILE", help="Learn first from what `ldr silver` wrote.")
    ] = None,
    focal: Annotated[
        float, Option(metavar="X", min=0, help="The exponent of a focal loss for mentions.")
    ] = 0,
    descriptors: Annotated[
        Path | None, Option(metavar="FILE", help="A JSON object that describes each type.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace another model.")] = False,
    as_json: AsJson = False,
) -> None:
    """Train a model of mentions, coreference and relations. Run it again to resume."""
    import msgspec

    from linkeddocred.models.extraction import api, options

    card = api.train(
        corpus,
        out,
        encoder=encoder or options.ENCODER,
        epochs=epochs,
        rate=rate,
        batch=batch,
        seed=seed,
        without=without or (),
        silver=silver or (),
        focal=focal,
        descriptors=descriptors,
        overwrite=overwrite,
        progress=terminal.progress,
    )
    if as_json:
        terminal.print_json(msgspec.to_builtins(card))
        return
    say(
        f"{out}: learnt {len(card.schema.types)} types and {len(card.schema.relations)} relations"
        f" from {card.documents:,} documents, in {card.options.epochs} epochs."
    )
    if card.scores:
        rows = [(_SCORES[name], f"{100 * score:.1f}") for name, score in card.scores.items()]
        heading = f"On {card.held_out} held-out documents", "F1"
        verbatim("\n".join(terminal.table_lines([heading, *rows])))
    terminal.suggest(Path(), f"extract TEXT.txt --model {shlex.quote(str(out))} --out draft.json")


@app.command()
def extract(
    source: Annotated[
        Path, Argument(metavar="INPUT", help="A .txt file, a folder of them, or a corpus.")
    ],
    model: Annotated[Path, Option("--model", metavar="MODEL", help="What `ldr train` wrote.")],
    out: Annotated[Path, Option(metavar="FILE", help="The predictions to write.")],
    gold_entities: Annotated[
        bool, Option("--gold-entities", help="Keep the input's entities; predict only relations.")
    ] = False,
    fuse: Annotated[
        bool, Option("--fuse", help="Read each doubtful relation's evidence again. Slower.")
    ] = False,
    int8: Annotated[bool, Option("--int8", help="Run the encoder in 8 bits, on the CPU.")] = False,
    as_json: AsJson = False,
) -> None:
    """Predict mentions, entities and relations. The result is a draft, not gold."""
    from linkeddocred.models.extraction import api

    counts = Counter(dict.fromkeys(("documents", "mentions", "entities", "relations"), 0))
    for document in api.extracting(
        source,
        model,
        out,
        gold_entities=gold_entities,
        fuse=fuse,
        int8=int8,
        progress=terminal.progress,
    ):
        counts.update(
            documents=1,
            mentions=sum(len(entity.mentions) for entity in document.entities),
            entities=len(document.entities),
            relations=len(document.relations or ()),
        )
    if as_json:
        terminal.print_json(counts)
        return
    say(f"{out}: " + ", ".join(f"{name} {count:,}" for name, count in counts.items()) + ".")
    terminal.suggest(Path(), f"draft export {shlex.quote(str(out))} --out tasks")
