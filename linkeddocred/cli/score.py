"""`ldr score`: predictions against a gold corpus."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, say
from linkeddocred.errors import LdrError

if TYPE_CHECKING:
    from linkeddocred.metrics import Result
    from linkeddocred.metrics.tables import Table

app = typer.Typer()

_WIDTH = 100
_MATRIX_ROWS = 30
_EXAMPLES = 2


@app.command()
def score(
    gold: Annotated[Path, typer.Argument(metavar="GOLD")],
    predicted: Annotated[
        Path, typer.Argument(metavar="PREDICTED", help="Documents, or DocRED's result.json.")
    ],
    as_json: AsJson = False,
    intervals: Annotated[bool, Option("--intervals", help="Add 95% intervals.")] = False,
    against: Annotated[
        Path | None, Option(metavar="FILE", help="Compare with another system's predictions.")
    ] = None,
    details: Annotated[bool, Option("--details", help="Add breakdowns and errors.")] = False,
    open_world: Annotated[
        bool, Option("--open-world", help="Score types as clusters, with confusion matrices.")
    ] = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a page, with details and matrices.")
    ] = None,
    train: Annotated[Path | None, Option(metavar="FILE", help="Training set, for Ign F1.")] = None,
    wiki: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Follow this wiki's redirects. Repeats.")
    ] = None,
    ids: Annotated[Path | None, Option(metavar="FILE", help="Titles and Wikidata ids.")] = None,
    site: Annotated[
        str | None, Option(metavar="URL", help="What precedes a title in an address.")
    ] = None,
    other_pages: Annotated[
        bool, Option(help="Score gold links that come from other pages' editors.")
    ] = True,
    resamples: Annotated[int, Option(metavar="N", min=1, max=100_000)] = 1000,
    seed: Annotated[int, Option(metavar="N", min=0)] = 0,
    cache: Annotated[Path | None, Option(metavar="DIR", help="Where --wiki is read into.")] = None,
) -> None:
    """Score predictions against a gold corpus. It needs no project."""
    from linkeddocred import files, metrics, settings, workers
    from linkeddocred.metrics import tables

    if html and html.exists() and html.suffix.lower() not in (".html", ".htm"):
        raise LdrError(f"{html}: --html would overwrite this file. Give a name that ends in .html.")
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
        files.write(html, tables.html(result).encode())
        terminal.warn(f"Wrote {html}")
    if as_json:
        terminal.print_json(result.as_dict())
        for note in result.notes:
            terminal.warn(note)
    else:
        _show(result)


def _show(result: "Result") -> None:
    from linkeddocred.metrics import tables

    for table in tables.tables(result):
        say("\n".join([table.heading, *_lines(table), ""]))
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
        say(textwrap.fill(remark, _WIDTH))
    say(result.signature)


def show_matrix(matrix: "Table") -> None:
    lines = _lines(matrix)
    if len(matrix.rows) > _MATRIX_ROWS or len(lines[0]) > _WIDTH:
        size = f"{len(matrix.rows):,} by {len(matrix.columns) - 1:,}"
        lines = [f" At {size}, it is too large to show here. See --html FILE or --json."]
    say("\n".join([matrix.heading, *lines, ""]))


def _lines(table: "Table") -> list[str]:
    """Names to the left and figures to the right."""
    rows = [table.columns, *table.rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([f" {name.ljust(first)}", *map(str.rjust, cells, widths)])
        for name, *cells in rows
    ]
