"""`ldr kappa`: agreement between annotators."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, say
from linkeddocred.errors import LdrError

if TYPE_CHECKING:
    from pandas import DataFrame

    from linkeddocred.review.agreement import Agreement

app = typer.Typer()

_EXAMPLES = 10
_WIDTH = 100


@app.command()
def kappa(
    context: typer.Context,
    exports: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[EXPORT.json]...", help="Label Studio exports, to read instead."),
    ] = None,
    as_json: AsJson = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page with everything.")
    ] = None,
) -> None:
    """Measure agreement between annotators, before adjudication."""
    from linkeddocred import campaign, files, settings

    if html and html.exists() and html.suffix.lower() not in (".html", ".htm"):
        raise LdrError(f"{html}: --html would overwrite this file. Give a name that ends in .html.")
    if exports and context.obj == Path() and not Path(settings.FILE).exists():
        agreement = campaign.agreement_of(exports)
        terminal.warn("There is no project here, so titles are compared without redirects.")
    else:
        agreement = terminal.project(context).kappa(exports or ())
    if html:
        from linkeddocred.report import agreement as report

        files.write(html, report.html(agreement).encode())
        terminal.warn(f"Wrote {html}")
    if as_json:
        terminal.print_json(agreement.as_dict())
    else:
        _show(agreement)


def _show(agreement: "Agreement") -> None:
    from linkeddocred.report import agreement as report

    for section in report.sections(agreement):
        say(section.heading)
        if not section.table.empty:
            say(as_text(section.table))
        for note in section.notes:
            say(textwrap.fill(note, _WIDTH))
        say()
    say(f"Questions with a disagreement: {len(agreement.disagreements):,}")
    for each in agreement.disagreements[:_EXAMPLES]:
        say(f" {report.subject(each)}")
        for said in each.answers:
            say(f"   {report.answer(said)}")
    if len(agreement.disagreements) > _EXAMPLES:
        say(" The rest are in --html FILE and --json.")


def as_text(table: "DataFrame") -> str:
    """Names to the left and figures to the right."""
    widths = [max(map(len, [name, *table[name]])) for name in table.columns]
    label, *others = table.columns
    return table.to_string(
        index=False,
        header=[label.ljust(widths[0]), *others],
        formatters={label: lambda name: str(name).ljust(widths[0])},
        col_space=[width + 1 for width in widths],
    )
