"""What all commands share: the project, progress, and text that stays text."""

import re
import shlex
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from linkeddocred.progress import Advance

if TYPE_CHECKING:
    from linkeddocred.project import Project

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOG_EVERY_SECONDS = 5


def printable(text: str) -> str:
    """The text at the same length, without anything that could steer a terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "") -> None:
    print(printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(value: object) -> None:
    import json

    print(json.dumps(value, indent=2, allow_nan=False))


def project(context: typer.Context) -> "Project":
    from linkeddocred.project import Project

    return Project(context.obj, progress=progress)


def command(folder: Path, rest: str) -> str:
    """A command line that the user can paste, where they are and as they ran this one."""
    program, on_path = Path(sys.argv[0]), shutil.which("ldr")
    if program.name != "ldr" or (on_path and program.samefile(on_path)):
        program = Path("ldr")
    elif program.is_relative_to(Path.cwd()):
        program = program.relative_to(Path.cwd())
    where = ["-C", str(folder)] if folder != Path() else []
    return f"{shlex.join([str(program), *where])} {rest}"


@contextmanager
def progress(step: str, total: int | None) -> Iterator[Advance]:
    """A bar with the time left on a terminal; in a log, a line every few seconds."""
    step = printable(step)
    if not sys.stderr.isatty():
        yield _logger(step, total)
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(step, total=total)
        yield lambda done: bar.advance(task, done)


def _logger(step: str, total: int | None) -> Advance:
    started = logged = time.monotonic()
    so_far = 0

    def advance(done: int) -> None:
        nonlocal logged, so_far
        so_far += done
        if so_far and (now := time.monotonic()) - logged >= _LOG_EVERY_SECONDS:
            logged = now
            if total:
                left = max(total - so_far, 0) * (now - started) / so_far
                warn(f"{step}: {min(so_far / total, 1):.0%}, about {left:.0f} s left")
            else:
                warn(f"{step}: {so_far:,}")

    return advance
