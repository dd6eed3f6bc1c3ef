"""`ldr silver`: training data from a wiki's own links."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, say, warn

app = typer.Typer()


@app.command()
def silver(
    wiki: Annotated[
        list[Path], Option(metavar="SOURCE", help="A dump or saved pages. Repeatable.")
    ],
    out: Annotated[Path, Option(metavar="FILE", help="The corpus to write.")],
    count: Annotated[int, Option(metavar="N", min=1, help="How many documents.")] = 1000,
    seed: Annotated[int, Option(metavar="N", min=0, help="Chooses the articles.")] = 0,
    without: Annotated[
        list[Path] | None,
        Option(metavar="CORPUS", help="Leave out this corpus's articles. Repeatable."),
    ] = None,
    cache: Annotated[Path | None, Option(metavar="DIR", help="Where --wiki is read into.")] = None,
    as_json: AsJson = False,
) -> None:
    """Make training data from a wiki's links."""
    from linkeddocred import corpus, files, workers
    from linkeddocred.models.silver import documents

    files.refuse_overwriting(out, [*wiki, *(without or ())])
    titles = {document.title for path in without or () for document in corpus.read(path)}
    made = mentions = 0
    with corpus.writing(out) as append:
        for document in documents(
            wiki,
            count,
            seed,
            without=titles,
            cache=cache,
            workers=workers.cores(),
            progress=terminal.progress,
        ):
            append(corpus.encode(document))
            made += 1
            mentions += sum(len(entity.mentions) for entity in document.entities)
    if as_json:
        terminal.print_json({"file": str(out), "documents": made, "mentions": mentions})
    else:
        say(f"{out}: {made:,} documents with {mentions:,} mentions.")
    if made < count:
        warn(f"The articles that were read gave no more, of the {count:,} that were asked for.")
