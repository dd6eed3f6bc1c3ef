"""Every command and its Python call, at three sizes: `python -m benchmarks.commands [SIZE...]`."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import linkeddocred
from benchmarks import scripted, standins
from benchmarks.gold import DOCRED
from benchmarks.timing import command, ldr, seconds
from linkeddocred import Project, corpus, sample

SIZES = (30, 5_053, 50_530)
ANSWERED = 2_000


def inputs(folder: Path, size: int) -> dict[str, Path]:
    if size == SIZES[0]:
        return {"corpus": sample.FOLDER / "sample.json", "wiki": sample.FOLDER / "wiki.xml"}
    documents = [document for path in DOCRED for document in linkeddocred.read(path)]
    with corpus.writing(path := folder / "sample.json") as append:
        for document in standins.multiplied(documents, size):
            append(corpus.encode(document))
    standins.write_dump(folder / "wiki.xml", standins.multiplied(documents, size))
    return {"corpus": path, "wiki": folder / "wiki.xml"}


def answer(tasks: Path, export: Path) -> None:
    """Two annotators who agree four times in five."""
    answered = []
    for number, task in enumerate(json.loads(tasks.read_bytes())):
        pages = f"Page {number}", f"Page {number if number % 5 else 0}"
        own = [scripted.annotation(task, n, "another-page", page) for n, page in enumerate(pages)]
        answered.append((task, own))
    scripted.write_export(export, answered)


def measure(folder: Path, size: int) -> dict[str, tuple[float, float]]:
    """The seconds of each step, as a command and from Python, each in a project of its own."""
    given = inputs(folder, size)
    typed, called = (Project.create(folder / name, **given) for name in ("typed", "called"))
    tasks, export, old = folder / "tasks.json", folder / "export.json", folder / "old"
    out, doc = typed.folder / "out" / "sample.json", size // 2
    times = {}

    def step(label, arguments, call, repeat=1):
        as_command = min(ldr("-C", typed.folder, *arguments).seconds for _ in range(repeat))
        times[label] = as_command, seconds(call, repeat)

    step("`build`, first", ["build"], called.build)
    shutil.copytree(out.parent, old)
    step("`build`, nothing changed", ["build"], called.build, 3)
    step("`status`", ["status"], called.status, 3)
    step("`align`, middle document", ["align", "--doc", doc], lambda: called.align(doc), 3)
    arguments = ["annotate", "export", tasks, "--limit", ANSWERED]
    label = f"`annotate export`, up to {ANSWERED:,}"
    step(label, arguments, lambda: called.export_tasks(tasks, limit=ANSWERED))
    answer(tasks, export)
    label = "`annotate import`, with its build"
    step(label, ["annotate", "import", export], lambda: called.import_answers(export))
    step("`kappa`", ["kappa"], called.kappa)
    step("`calibrate alignment`", ["calibrate", "alignment"], lambda: called.calibrate("alignment"))
    step("`audit`", ["audit"], called.audit)
    typed.build(), called.build()
    step("`export huggingface`", ["export", "huggingface"], lambda: called.export("huggingface"))
    step("`score`", ["score", out, out], lambda: linkeddocred.score(out, out))
    step("`check`", ["check", out], lambda: linkeddocred.check([out]))
    step("`diff`", ["diff", old, out.parent], lambda: linkeddocred.diff(old, out.parent))
    return times


def main(sizes: list[int]) -> None:
    bare = min(command(sys.executable, "-c", "import typer").seconds for _ in range(9))
    helped = min(ldr("--help").seconds for _ in range(9))
    print(f"ldr --help: {helped:.2f} s, {helped / bare:.1f} times a bare import of typer")
    columns = []
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(measure(Path(folder), size))
    print(f"| Seconds, command / Python | {' | '.join(f'{size:,}' for size in sizes)} |")
    for label in columns[0]:
        cells = ("{:.2f} / {:.2f}".format(*column[label]) for column in columns)
        print(f"| {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or list(SIZES))
