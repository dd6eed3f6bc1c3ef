"""`ldr kappa`: agreement between annotators."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, Html, say

if TYPE_CHECKING:
    from linkeddocred.review.agreement import Agreement

app = typer.Typer()

_EXAMPLES = 10


@app.command()
def kappa(
    context: typer.Context,
    exports: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[EXPORT.json]...", help="Label Studio exports. By default, the stored answers."
        ),
    ] = None,
    as_json: AsJson = False,
    html: Html = None,
) -> None:
    """Measure agreement between annotators, before adjudication."""
    from linkeddocred import campaign, settings

    if exports and context.obj == Path() and not Path(settings.FILE).exists():
        agreement = campaign.agreement_of(exports)
        terminal.warn("There is no project here, so titles are compared without redirects.")
    else:
        agreement = terminal.project(context).kappa(exports or ())
    if html:
        from linkeddocred.report import agreement as report

        terminal.write_page(html, report.html(agreement))
    if as_json:
        terminal.print_json(agreement.as_dict())
    else:
        _show(agreement)


def _show(agreement: "Agreement") -> None:
    from linkeddocred.report import agreement as report

    for section in report.sections(agreement):
        say(section.heading)
        if not section.table.empty:
            terminal.show_table(section.table)
        for note in section.notes:
            say(note)
        say()
    say(f"Questions with a disagreement: {len(agreement.disagreements):,}")
    for each in agreement.disagreements[:_EXAMPLES]:
        say(f" {report.subject(each)}")
        for said in each.answers:
            say(f"   {report.answer(said)}")
    if len(agreement.disagreements) > _EXAMPLES:
        say(" The rest are in --html FILE and --json.")
