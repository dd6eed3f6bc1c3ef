"""What all commands share: the project, progress, and text that stays text."""

import re
import shlex
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from linkeddocred.errors import LdrError
from linkeddocred.progress import Advance

if TYPE_CHECKING:
    from pandas import DataFrame

    from linkeddocred.project import Project


def _page_path(path: Path | None) -> Path | None:
    """`--html a.json b.json` is an easy slip, and a.json may be an annotator's only copy."""
    if path and path.exists() and path.suffix.lower() not in (".html", ".htm"):
        raise LdrError(f"{path}: --html would overwrite this file. Give a name that ends in .html.")
    return path


AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
Html = Annotated[
    Path | None,
    typer.Option(metavar="FILE", callback=_page_path, help="Also write a page with everything."),
]
Limit = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Only the first N open questions.")
]

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOG_EVERY_SECONDS = 5


def printable(text: str) -> str:
    """The text at the same length, without anything that could steer a terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "", hang: int = 0) -> None:
    """Prose. A terminal gets it wrapped between words, indented by `hang` or as the line is."""
    if not sys.stdout.isatty():
        verbatim(text)
        return
    width = shutil.get_terminal_size().columns
    for line in printable(text).split("\n"):
        indent = " " * min(hang or len(line) - len(line.lstrip()), width * 2 // 3)
        wrapper = textwrap.TextWrapper(
            width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
        print(wrapper.fill(line))


def verbatim(text: str) -> None:
    """Tables, and lines that may be pasted."""
    print(printable(text))


def suggest(folder: Path, rest: str) -> None:
    verbatim(f"Next: {command(folder, rest)}")


def table_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    """Names to the left and figures to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([f" {name.ljust(first)}", *map(str.rjust, cells, widths)])
        for name, *cells in rows
    ]


def show_table(table: "DataFrame") -> None:
    verbatim("\n".join(table_lines([list(table.columns), *table.to_numpy().tolist()])))


def write_page(path: Path, html: str) -> None:
    from linkeddocred import files

    files.write(path, html.encode())
    warn(f"Wrote {path}")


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
    if program.name != "ldr" or (on_path and program.resolve() == Path(on_path).resolve()):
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
    # Rich gives no time left unless two advances fall in its period, and a live wiki's are slow.
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, speed_estimate_period=3600
    ) as bar:
        task = bar.add_task(step, total=total)
        yield lambda done: bar.advance(task, done)


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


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
                warn(f"{step}: {min(so_far / total, 1):.0%}, about {_duration(left)} left")
            else:
                warn(f"{step}: {so_far:,}")

    return advance
