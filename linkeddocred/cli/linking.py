"""The commands that make a project and link it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, say, verbatim

app = typer.Typer()

_NOT_SETTINGS = ("folder", "sample", "as_json")
_LISTS = (["--corpus"], ["--wiki"], ["--without"])


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


Corpus = Annotated[
    list[str] | None, _option("FILE", "A split, or docred, redocred or linked-docred. Repeatable.")
]
Wiki = Annotated[
    list[str] | None,
    _option("SOURCE", "A dump, saved pages, wikipedia or an API address. Repeatable."),
]
Abstracts = Annotated[
    str | None, _option("FILE", "DBpedia abstracts, or dbpedia, to search as well.")
]
Ids = Annotated[str | None, _option("FILE", "A table of titles and Wikidata ids.")]
Rules = Annotated[str | None, _option("all|paper", "paper: only the rules of the thesis.")]
Date = Annotated[
    str | None, _option("YYYY-MM-DD", "Read articles as of this day.  [default: 2018-05-24]")
]
Contact = Annotated[str | None, _option("EMAIL", "Your address, which a live wiki asks for.")]
Search = Annotated[str | None, _option("URL", "Search with this Elasticsearch server.")]
Complete = Annotated[bool, typer.Option("--complete", help="The sources hold the whole wiki.")]
Workers = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes.  [default: one a core]")
]


def with_repeats(arguments: list[str]) -> list[str]:
    """`--corpus a b`, as a shell's `*` gives it, means `--corpus a --corpus b`.

    Not where the command still lacks its own argument, which may be the last of them.
    """
    name, *rest = arguments or [""]
    has_argument = name in ("init", "rank") and rest and not rest[0].startswith("-")
    if name not in ("start", "silver") and not has_argument:
        return arguments
    repeated = [name]
    for argument in rest:
        if repeated[-2:-1] in _LISTS and not argument.startswith("-"):
            repeated.append(repeated[-2])
        repeated.append(argument)
    return repeated


def _given(context: typer.Context) -> dict[str, Any]:
    """The options that are settings, where they were given."""
    options = context.params.items()
    return {name: value for name, value in options if value and name not in _NOT_SETTINGS}


@app.command()
def init(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The new project's folder.")],
    corpus: Corpus = None,
    wiki: Wiki = None,
    abstracts: Abstracts = None,
    ids: Ids = None,
    rules: Rules = None,
    date: Date = None,
    contact: Contact = None,
    search: Search = None,
    complete: Complete = False,
    sample: Annotated[bool, typer.Option("--sample", help="Use the built-in sample.")] = False,
) -> None:
    """Make a project from a corpus and a wiki."""
    from linkeddocred.project import Project

    folder = context.obj / folder
    given = _given(context)
    if sample == bool(corpus) or (sample and given):
        context.fail("Give --corpus and --wiki, or --sample alone.")
    Project.create_sample(folder) if sample else Project.create(folder, **given)
    say(f"Made {folder / 'ldr.toml'}.")
    terminal.suggest(folder, "build")


@app.command()
def start(
    context: typer.Context,
    corpus: Corpus = None,
    wiki: Wiki = None,
    abstracts: Abstracts = None,
    ids: Ids = None,
    rules: Rules = None,
    date: Date = None,
    contact: Contact = None,
    search: Search = None,
    complete: Complete = False,
    as_json: AsJson = False,
) -> None:
    """Init and build in one step; with no files, the sample.

    The project goes under projects/, and commands run here then use it without -C.
    """
    from linkeddocred.cli import status_view
    from linkeddocred.project import Project

    given = _given(context)
    project = Project.start(context.obj, progress=terminal.progress, **given)
    project.build()
    status_view.show(project, context.obj, as_json)
    if project.is_sample and not as_json:
        verbatim(
            "\nThis is the sample: a made-up miniature wiki, with model-labelled answers."
            "\nFor DocRED:         make build-dataset CORPUS=docred CONTACT=you@example.org"
            "\nFor your own data:  make build-dataset CORPUS=corpus.json WIKI=dump.xml.bz2"
            f"\nWithout make:       {terminal.command(context.obj, 'start')}"
            " --corpus FILE --wiki FILE"
        )


@app.command()
def build(
    context: typer.Context,
    workers: Workers = None,
    scheduler: Annotated[str | None, _option("ADDRESS", "Link on this Dask cluster.")] = None,
    as_json: AsJson = False,
) -> None:
    """Link the corpus and write out/<split>.json."""
    from linkeddocred.cli import status_view

    project = terminal.project(context)
    project.build(workers=workers, scheduler=scheduler)
    status_view.show(project, context.obj, as_json)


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
    from linkeddocred.cli import status_view

    status_view.show(terminal.project(context), context.obj, as_json)
