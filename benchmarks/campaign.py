"""15,000 tasks out and in by file, and the rebuild after: `python -m benchmarks.campaign`."""

import json
import tempfile
from pathlib import Path

from benchmarks import scripted, standins
from benchmarks.gold import DOCRED
from benchmarks.timing import ldr
from linkeddocred import Project, read

TASKS = 15_000


def main(scratch: Path) -> None:
    standins.write_dump(dump := scratch / "wiki.xml", (d for path in DOCRED for d in read(path)))
    folder = Project.create(scratch / "project", corpus=DOCRED, wiki=dump).folder
    first = ldr("-C", folder, "build").seconds
    cost = ldr("-C", folder, "annotate", "export", path := scratch / "tasks.json", "--limit", TASKS)
    tasks = json.loads(path.read_bytes())
    print(
        f"Export of {len(tasks):,} tasks: {cost.seconds:.1f} s, {path.stat().st_size / 1e6:.0f} MB"
    )
    export = scripted.write_export(
        scratch / "export.json",
        (
            (task, [scripted.annotation(task, 1, "another-page", f"Page {number}")])
            for number, task in enumerate(tasks)
        ),
    )
    cost = ldr("-C", folder, "annotate", "import", export)
    print(f"Import of their answers, with the build that follows: {cost.seconds:.1f} s")
    again = ldr("-C", folder, "build").seconds
    (folder / "out" / "manifest.json").unlink()
    whole = ldr("-C", folder, "build").seconds
    print(f"First build: {first:.1f} s. After the import: {again:.2f} s, {again / first:.2f} of it")
    print(f"  with every document written again: {whole:.1f} s, {whole / first:.2f} of it")
    print(f"Then ldr align: {ldr('-C', folder, 'align', '--doc', 2774).seconds:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
