"""`ldr rank`: the linking baselines."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from linkeddocred.cli import terminal
from linkeddocred.cli.linking import Contact, Wiki
from linkeddocred.cli.terminal import AsJson, say

app = typer.Typer()


@app.command()
def rank(
    path: Annotated[Path, Argument(metavar="INPUT", help="A corpus, or what `extract` wrote.")],
    linker: Annotated[str, Option(metavar="NAME", help="wikipedia, wikidata or candidates.")],
    out: Annotated[Path, Option(metavar="FILE", help="The predictions to write.")],
    wiki: Wiki = None,
    contact: Contact = None,
    language: Annotated[str, Option(metavar="CODE", help="Of Wikidata's labels.")] = "en",
    cache: Annotated[
        Path | None, Option(metavar="DIR", help="Keeps what is read, and what a wiki answers.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Predict a ranking of pages for each entity, for `score`. It decides no link."""
    from linkeddocred import corpus, files, workers
    from linkeddocred.models import linkers

    files.refuse_overwriting(out, [path, *map(Path, wiki or ())])
    documents = ranked = own = 0
    with corpus.writing(out) as append:
        for document in linkers.rank(
            path,
            linker,
            wiki=wiki or (),
            contact=contact,
            language=language,
            cache=cache,
            processes=workers.cores(),
            progress=terminal.progress,
        ):
            append(corpus.encode(document))
            documents += 1
            ranked += sum(bool(entity.extra[linkers.FIELD]) for entity in document.entities)
            own += document.source is not None
    if as_json:
        counts = {"documents": documents, "ranked": ranked, "own_articles": own}
        terminal.print_json({"file": str(out), **counts})
        return
    say(f"{out}: {ranked:,} entities of {documents:,} documents have a ranking.")
    if own:
        say(
            f"For {own:,} documents the linker read their own article and its links. Gold that"
            " comes from those links flatters it."
        )
