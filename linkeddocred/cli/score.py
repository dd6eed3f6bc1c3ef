"""`ldr score`: predictions against a gold corpus."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, Html, say, verbatim

if TYPE_CHECKING:
    from linkeddocred.metrics import Result
    from linkeddocred.metrics.tables import Table

app = typer.Typer()

_WIDTH = 100
_MATRIX_ROWS = 30
_EXAMPLES = 2


@app.command()
def score(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="A corpus or a built split.")],
    predicted: Annotated[
        Path, typer.Argument(metavar="PREDICTED", help="Documents, or DocRED's result.json.")
    ],
    intervals: Annotated[bool, Option("--intervals", help="Add 95% intervals.")] = False,
    against: Annotated[
        Path | None, Option(metavar="FILE", help="Compare with another system's predictions.")
    ] = None,
    details: Annotated[bool, Option("--details", help="Add breakdowns and errors.")] = False,
    open_world: Annotated[
        bool, Option("--open-world", help="Score types as clusters, with confusion matrices.")
    ] = False,
    train: Annotated[Path | None, Option(metavar="FILE", help="Training set, for Ign F1.")] = None,
    wiki: Annotated[
        list[Path] | None,
        Option(metavar="SOURCE", help="Follow the redirects of a dump or saved pages. Repeatable."),
    ] = None,
    ids: Annotated[
        Path | None, Option(metavar="FILE", help="A table of titles and Wikidata ids.")
    ] = None,
    site: Annotated[
        str | None, Option(metavar="URL", help="What precedes a title in an address.")
    ] = None,
    other_pages: Annotated[
        bool, Option(help="Score gold links that come from other pages' editors.")
    ] = True,
    resamples: Annotated[
        int, Option(metavar="N", min=1, max=100_000, help="Draws for the intervals.")
    ] = 1000,
    seed: Annotated[int, Option(metavar="N", min=0, help="The seed of those draws.")] = 0,
    cache: Annotated[Path | None, Option(metavar="DIR", help="Where --wiki is read into.")] = None,
    as_json: AsJson = False,
    html: Html = None,
) -> None:
    """Score predictions against a gold corpus. It needs no project."""
    from linkeddocred import metrics, settings, workers
    from linkeddocred.metrics import tables

    result = metrics.score(
        gold,
        predicted,
        against=against,
        train=train,
        wiki=wiki or (),
        ids=ids,
        site=site or settings.WIKIPEDIA_SITE,
        other_pages=other_pages,
        intervals=intervals,
        resamples=resamples,
        seed=seed,
        details=details or bool(html),
        open_world=open_world or bool(html),
        cache=cache,
        workers=workers.cores() if wiki else 1,
        progress=terminal.progress,
    )
    if html:
        terminal.write_page(html, tables.html(result))
    if as_json:
        terminal.print_json(result.as_dict())
        for note in result.notes:
            terminal.warn(note)
    else:
        _show(result)


def _show(result: "Result") -> None:
    from linkeddocred.metrics import tables

    for table in tables.tables(result):
        verbatim("\n".join([table.heading, *_lines(table), ""]))
    for matrix in tables.matrices(result):
        show_matrix(matrix)
    if result.errors:
        say("Errors")
        for name, found in result.errors.items():
            say(f" {tables.words(name)}: {found['count']:,}")
            for each in found["examples"][:_EXAMPLES]:
                say(f"   {each['text']} ({each['document']})")
        say()
    for remark in tables.remarks(result):
        say(remark)
    say(result.signature)


def show_matrix(matrix: "Table") -> None:
    lines = _lines(matrix)
    if len(matrix.rows) > _MATRIX_ROWS or len(lines[0]) > _WIDTH:
        size = f"{len(matrix.rows):,} by {len(matrix.columns) - 1:,}"
        lines = [f" At {size}, it is too large to show here. See --html FILE or --json."]
    verbatim("\n".join([matrix.heading, *lines, ""]))


def _lines(table: "Table") -> list[str]:
    return terminal.table_lines([table.columns, *table.rows])
