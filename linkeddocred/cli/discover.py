"""`ldr discover`: relation and entity types, found without labels."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, Html, say, verbatim

if TYPE_CHECKING:
    from linkeddocred.models.discovery.recipes import Kind
    from linkeddocred.models.discovery.result import Discovery

app = typer.Typer(help="Find relation or entity types without labels.", no_args_is_help=True)

Input = Annotated[
    Path, Argument(metavar="INPUT", help="A corpus or, with --model, a .txt file or a folder.")
]
K = Annotated[int | None, Option("--k", metavar="N", min=1, help="The number of clusters.")]
Rule = Annotated[
    str | None,
    Option(metavar="bic|elbow|optics", help="Without --k. Default: elbow, or bic for types."),
]
Out = Annotated[
    Path | None, Option(metavar="DIR", help="Write the page, and the clusters' names to edit.")
]
Model = Annotated[
    Path | None,
    Option("--model", metavar="MODEL", help="Find the mentions with what `ldr train` wrote."),
]
Prompts = Annotated[
    list[str] | None,
    Option("--prompt", metavar="PROMPT", help="A prompt's name, or a template. Repeatable."),
]
Thesis = Annotated[
    bool, Option("--thesis", help="The thesis's prompt, read alone and clustered as it is.")
]
Encoder = Annotated[
    str | None, Option(metavar="NAME", help="A masked language model or a folder. Default: BERT.")
]
Float32 = Annotated[bool, Option("--float32", help="Do not run the encoder in 8 bits. Slower.")]
Seed = Annotated[int, Option(metavar="N", min=0, help="The seed of all that is random.")]
Cache = Annotated[Path | None, Option(metavar="DIR", help="Where embeddings are kept.")]

_EXAMPLES_WIDTH = 64


@app.command()
def relations(
    source: Input,
    k: K = None,
    rule: Rule = None,
    out: Out = None,
    model: Model = None,
    prompts: Prompts = None,
    thesis: Thesis = False,
    encoder: Encoder = None,
    float32: Float32 = False,
    seed: Seed = 0,
    cache: Cache = None,
    as_json: AsJson = False,
    html: Html = None,
) -> None:
    """Cluster pairs of entities into relation types (PromptORE). It needs no project."""
    _discover("relations", **locals())


@app.command()
def types(
    source: Input,
    k: K = None,
    rule: Rule = None,
    out: Out = None,
    model: Model = None,
    refine: Annotated[
        Path | None, Option(metavar="CORPUS", help="Learn from another corpus's types first.")
    ] = None,
    prompts: Prompts = None,
    thesis: Thesis = False,
    encoder: Encoder = None,
    float32: Float32 = False,
    seed: Seed = 0,
    cache: Cache = None,
    as_json: AsJson = False,
    html: Html = None,
) -> None:
    """Cluster mentions into entity types (CITRUN). It needs no project."""
    _discover("types", **locals())


@app.command()
def apply(
    folder: Annotated[Path, Argument(metavar="DIR", help="What --out wrote.")],
    out: Annotated[Path, Option(metavar="FILE", help="The typed corpus to write.")],
    as_json: AsJson = False,
) -> None:
    """Type the corpus with the names in DIR/clusters.toml. The result is model-labelled."""
    from linkeddocred.models.discovery import schema

    documents, counts = schema.apply(folder, out)
    if as_json:
        terminal.print_json({"documents": len(documents), "names": dict(counts.most_common())})
        return
    rows = [(name, f"{count:,}") for name, count in counts.most_common()]
    verbatim("\n".join(terminal.table_lines([("Name", "Uses"), *rows])))
    say(f"{out}: {len(documents):,} documents, model-labelled.")


def _discover(
    kind: "Kind",
    source: Path,
    out: Path | None,
    prompts: list[str] | None,
    encoder: str | None,
    as_json: bool,
    html: Path | None,
    **options: Any,
) -> None:
    from linkeddocred.models.discovery import api, recipes, schema

    options |= {"prompts": prompts or (), "encoder": encoder or recipes.ENCODER}
    found = api.discover(kind, source, out, progress=terminal.progress, **options)
    if html:
        from linkeddocred.models.discovery import page

        terminal.write_page(html, page.html(found))
    if as_json:
        terminal.print_json(found.as_dict())
        return
    _show(found)
    if out:
        say(f"Look at {out / schema.PAGE}, and edit the names in {out / schema.NAMES}.")
        terminal.suggest(Path(), f"discover apply {shlex.quote(str(out))} --out typed.json")
    else:
        say("To see the clusters on a page, and to rename, merge or drop them, add --out DIR.")


def _show(found: "Discovery") -> None:
    digits = len(found.clusters[-1].id)
    rows = [(f"{each.id:{digits}}  {each.name}", f"{each.size:,}") for each in found.clusters]
    examples = [" ".join("; ".join(each.shown()).split()) for each in found.clusters]
    lines = terminal.table_lines([("Cluster", "Size"), *rows])
    for line, text in zip(lines, ["Examples", *examples], strict=True):
        cut = text if len(text) <= _EXAMPLES_WIDTH else f"{text[: _EXAMPLES_WIDTH - 1]}…"
        verbatim(f"{line}  {cut}")
    say(f"\n{found.summary()}")
