"""The commands that make a project and link it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, say

app = typer.Typer()


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


Corpus = Annotated[list[str] | None, _option("FILE", "A split of the corpus. Repeatable.")]
Wiki = Annotated[
    list[str] | None, _option("SOURCE", "An XML dump or a folder of saved pages. Repeatable.")
]
Abstracts = Annotated[str | None, _option("FILE", "DBpedia abstracts, to search as well.")]
Ids = Annotated[str | None, _option("FILE", "A table of titles and Wikidata ids.")]
Rules = Annotated[str | None, _option("all|paper", "paper: only the rules of the thesis.")]
Date = Annotated[
    str | None, _option("YYYY-MM-DD", "Read articles as of this day.  [default: 2018-05-24]")
]
Workers = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes.  [default: one a core]")
]


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value}


@app.command()
def init(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    corpus: Corpus = None,
    wiki: Wiki = None,
    abstracts: Abstracts = None,
    ids: Ids = None,
    rules: Rules = None,
    date: Date = None,
    sample: Annotated[bool, typer.Option("--sample", help="Use the built-in sample.")] = False,
) -> None:
    """Make a project from a corpus and a wiki."""
    from linkeddocred.project import Project

    folder = context.obj / folder
    given = _given(corpus=corpus, wiki=wiki, abstracts=abstracts, ids=ids, rules=rules, date=date)
    if sample == bool(corpus) or (sample and given):
        raise typer.BadParameter("give --corpus and --wiki, or --sample alone.")
    Project.create_sample(folder) if sample else Project.create(folder, **given)
    say(f"Made {folder / 'ldr.toml'}.\nNext: {terminal.command(folder, 'build')}")


@app.command()
def start(
    context: typer.Context,
    corpus: Corpus = None,
    wiki: Wiki = None,
    abstracts: Abstracts = None,
    ids: Ids = None,
    rules: Rules = None,
    date: Date = None,
) -> None:
    """Init and build in one step; with no files, the sample.

    The project goes under projects/, and commands run here then use it without -C.
    """
    from linkeddocred.cli import status_view
    from linkeddocred.project import Project

    given = _given(corpus=corpus, wiki=wiki, abstracts=abstracts, ids=ids, rules=rules, date=date)
    project = Project.start(context.obj, progress=terminal.progress, **given)
    project.build()
    status_view.show(project, context.obj)
    if project.is_sample:
        say(
            "\nThis is the sample: a made-up miniature wiki, with model-labelled answers."
            "\nFor your own data:  make build-dataset CORPUS=corpus.json WIKI=dump.xml.bz2"
            f"\n   without make:    {terminal.command(context.obj, 'start')}"
            " --corpus corpus.json --wiki dump.xml.bz2"
        )


@app.command()
def build(context: typer.Context, workers: Workers = None) -> None:
    """Link the corpus and write out/<split>.json."""
    from linkeddocred.cli import status_view

    project = terminal.project(context)
    project.build(workers=workers)
    status_view.show(project, context.obj)


@app.command()
def align(
    context: typer.Context,
    doc: Annotated[str, _option("INDEX|TITLE", "The document; indexes count from 0.")],
    split: Annotated[str | None, _option("NAME", "The split.  [default: the first]")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how one document is aligned and linked."""
    explanation = terminal.project(context).align(doc, split)
    if as_json:
        terminal.print_json(explanation.as_dict())
    else:
        from linkeddocred.cli import align_view

        align_view.show(explanation)


@app.command()
def status(context: typer.Context, as_json: AsJson = False) -> None:
    """Show what is linked, what is open and what to run next."""
    project = terminal.project(context)
    if as_json:
        terminal.print_json(project.status().as_dict())
    else:
        from linkeddocred.cli import status_view

        status_view.show(project, context.obj)
