"""`ldr export`: the dataset in the formats of other tools."""

from pathlib import Path
from typing import Annotated

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import say, warn

app = typer.Typer()


@app.command()
def export(
    context: typer.Context,
    format: Annotated[str, typer.Argument(help="docred, huggingface, csv, rdf, nif or elevant.")],
    out: Annotated[
        Path | None,
        typer.Option(help="A folder, or the file if there is only one. Default: out/FORMAT."),
    ] = None,
    licence: Annotated[
        str | None,
        typer.Option("--licence", "--license", help="The corpus's own, for the dataset card."),
    ] = None,
) -> None:
    """Write the dataset for relation models, Hugging Face, spreadsheets, RDF, GERBIL or ELEVANT."""
    for path in terminal.project(context).export(format, out, licence=licence, tell=warn):
        say(str(path))
