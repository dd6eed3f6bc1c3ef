"""`ldr calibrate` and `ldr audit`: precision, measured on samples that people judge."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from linkeddocred.cli import terminal
from linkeddocred.cli.terminal import AsJson, say

if TYPE_CHECKING:
    from pandas import DataFrame

app = typer.Typer()

Seed = Annotated[
    int | None, typer.Option(metavar="N", help="Another seed draws a new sample.  [default: 0]")
]


@app.command()
def calibrate(
    context: typer.Context,
    threshold: Annotated[str, typer.Argument(metavar="article|alignment", help="The threshold.")],
    bins: Annotated[
        int | None, typer.Option(metavar="N", help="Bins of score.  [default: 20]")
    ] = None,
    per_bin: Annotated[
        int | None, typer.Option(metavar="N", help="Checks in each bin.  [default: 50]")
    ] = None,
    seed: Seed = None,
    target: Annotated[
        float | None, typer.Option(metavar="P", help="The precision to meet.  [default: 0.95]")
    ] = None,
    sequential: Annotated[
        bool, typer.Option("--sequential", help="Draw in rounds, where it is still uncertain.")
    ] = False,
    write: Annotated[
        bool, typer.Option("--write", help="Put the recommendation in ldr.toml.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Choose a threshold from a sample that people judge.

    The first run draws the sample. Run it again when the answers are in; options are remembered.
    """
    found = terminal.project(context).calibrate(
        threshold,
        bins=bins,
        per_bin=per_bin,
        seed=seed,
        target=target,
        sequential=sequential,
        write=write,
    )
    if as_json:
        terminal.print_json(found.as_dict())
        return
    from linkeddocred.report import calibration as report

    _table(report.bins(found))
    say(report.summary(found))
    if found.waiting:
        _ask(context.obj, found.waiting, f"calibrate {threshold}")
    elif found.threshold not in (None, found.current):
        following = "build" if write else f"calibrate {threshold} --write"
        say()
        terminal.suggest(context.obj, following)


@app.command()
def audit(
    context: typer.Context,
    per_rule: Annotated[
        int | None, typer.Option(metavar="N", help="Checks of each rule.  [default: 50]")
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Measure each rule's precision on a judged sample.

    The first run draws the sample. Run it again when the answers are in; options are remembered.
    """
    found = terminal.project(context).audit(per_rule=per_rule, seed=seed)
    if as_json:
        terminal.print_json(found.as_dict())
        return
    from linkeddocred.report import calibration as report

    _table(report.classes(found))
    _table(report.rules(found))
    say(report.audit_summary(found))
    if found.waiting:
        _ask(context.obj, found.waiting, "audit")
    else:
        say()
        terminal.suggest(context.obj, "status")


def _table(table: "DataFrame") -> None:
    if not table.empty:
        terminal.show_table(table)
        say()


def _ask(folder: Path, waiting: int, again: str) -> None:
    say(
        f"\nChecks that wait for annotators: {waiting:,}. When their answers are in, run"
        f" `{terminal.command(folder, again)}` again."
    )
    terminal.suggest(folder, "annotate export tasks.json")
