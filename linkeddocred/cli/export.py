"""`ldr export`: the dataset in the formats of other tools."""

from pathlib import Path
from typing import Annotated

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, verbatim, warn

app = typer.Typer()


@app.command()
def export(
    context: typer.Context,
    format: Annotated[
        str, typer.Argument(metavar="FORMAT", help="docred, huggingface, csv, rdf, nif or elevant.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH", help="A folder, or a format's one file.  [default: out/FORMAT]"
        ),
    ] = None,
    licence: Annotated[
        str | None,
        typer.Option(
            "--licence", "--license", metavar="TEXT", help="The corpus's own, for the dataset card."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write the dataset in another tool's format."""
    paths = terminal.project(context).export(format, out, licence=licence, tell=warn)
    if as_json:
        terminal.print_json({"files": list(map(str, paths))})
    else:
        verbatim("\n".join(map(str, paths)))
