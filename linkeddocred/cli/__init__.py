"""The `ldr` command: parse, call, print. Each command imports what it needs when it runs."""

import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from linkeddocred import __version__
from linkeddocred.cli import (
    annotate,
    calibrate,
    carry,
    discover,
    draft,
    export,
    extraction,
    inspect,
    kappa,
    linking,
    rank,
    score,
    silver,
    studio,
)
from linkeddocred.cli.terminal import printable
from linkeddocred.errors import LdrError


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        return super().resolve_command(ctx, linking.with_repeats(args))

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            # Typer's releases raise this from different packages, so it is known by its field.
            if getattr(error, "option_name", None) == "-C":
                ctx.fail(f"-C goes before the command: ldr -C DIR {ctx.invoked_subcommand} ...")
            raise


app = typer.Typer(
    cls=_Commands,
    help="Add Wikipedia and Wikidata links to an annotated corpus.",
    epilog="New here? `ldr start` links the built-in sample. Every command takes --help.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(linking.app)
app.add_typer(annotate.app, name="annotate")
annotate.app.add_typer(studio.annotate_commands)
app.add_typer(studio.app)
app.add_typer(kappa.app)
app.add_typer(calibrate.app)
app.add_typer(carry.app)
app.add_typer(inspect.app)
app.add_typer(export.app)
app.add_typer(score.app)
app.add_typer(extraction.app)
app.add_typer(silver.app)
app.add_typer(rank.app)
app.add_typer(discover.app, name="discover")
app.add_typer(draft.app, name="draft")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"linkeddocred {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Option("-C", metavar="DIR", help="The project. Give it before the command.")
    ] = Path(),
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    context.obj = folder


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Line by line, a closed pipe or a full disk is met in a command, and not at exit.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        app(prog_name="ldr")
    except LdrError as error:
        sys.exit(f"error: {printable(str(error))}")
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # If it is what failed, the flush at exit would fail again.
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        cause = printable(f"{place}{error.strerror or error}")
        sys.exit(f"error: {cause}. Check the path, its permissions and the free space.")
