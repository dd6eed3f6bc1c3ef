"""The built dataset in the formats of other tools. See docs/exports.md."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from linkeddocred import build, files
from linkeddocred.errors import LdrError
from linkeddocred.export import destination, docred, elevant, huggingface, nif, rdf, table
from linkeddocred.export.dataset import Dataset, Format
from linkeddocred.progress import Progress, silent
from linkeddocred.settings import WIKIPEDIA_SITE
from linkeddocred.workspace import Workspace

FORMATS: dict[str, Format] = {
    "docred": docred.FORMAT,
    "huggingface": huggingface.FORMAT,
    "csv": table.FORMAT,
    "rdf": rdf.FORMAT,
    "nif": nif.FORMAT,
    "elevant": elevant.FORMAT,
}


def export(
    workspace: Workspace,
    format: str,
    out: Path | None = None,
    progress: Progress = silent,
    *,
    licence: str | None = None,
    tell: Callable[[str], None] = lambda note: None,
) -> list[Path]:
    """Build if need be, and write every file of a format. A failure leaves the earlier ones.

    `licence` is the corpus's own, for the dataset card. `tell` is given each sentence on what
    was left out or marked.
    """
    if (chosen := FORMATS.get(name := format.lower())) is None:
        raise LdrError(f"{format!r} is not an export format. Choose one of {', '.join(FORMATS)}.")
    if licence and chosen is not huggingface.FORMAT:
        raise LdrError(
            "only the huggingface export has a card to state it in. Leave out --licence."
        )
    built = build.build(workspace, progress)
    size = sum((workspace.out / f"{split}.json").stat().st_size for split in built.splits)
    site = _site(workspace, progress)
    with workspace.locked(), progress("Exporting", size) as advance, ExitStack() as outputs:
        dataset = Dataset(workspace, built, site, licence, advance)
        contents = chosen.files(dataset)
        paths = destination.paths(workspace, name, list(contents), out, chosen.mark)
        for path, pieces in zip(paths, contents.values(), strict=True):
            outputs.enter_context(files.replacing(path)).writelines(pieces)
    for note, number in dataset.notes.items():
        if number:
            tell(f"{note}: {number:,}.")
    return paths


def _site(workspace: Workspace, progress: Progress) -> str:
    if not workspace.endpoints:
        return workspace.settings.site or WIKIPEDIA_SITE
    with build.running(workspace, progress, processes=1) as run:
        return run.job.site
