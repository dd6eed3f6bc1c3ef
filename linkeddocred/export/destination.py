"""Where an export goes, and what it may replace."""

from pathlib import Path

from linkeddocred import manifest, settings
from linkeddocred.errors import LdrError
from linkeddocred.review import decisions
from linkeddocred.workspace import Workspace

_HEAD_BYTES = 1 << 22
_EMPTY = (b"", b"[\n]\n")


def paths(
    workspace: Workspace, format: str, names: list[str], out: Path | None, mark: bytes
) -> list[Path]:
    """`out` is a folder or, if it ends as the format's files do, the one file."""
    own = workspace.out / format
    place = out.expanduser() if out else own
    chosen = [place / name for name in names]
    if place.suffix.lower() == Path(names[0]).suffix and not place.is_dir():
        if len(names) > 1:
            raise LdrError(
                f"{place}: names one file, but this export has {len(names)}. Give --out a folder."
            )
        chosen = [place]
    kept = _kept(workspace)
    for path in chosen:
        for other, what in kept.items():
            if _within(path, other):
                raise LdrError(f"{path}: an export would change {what}. Give --out another place.")
        if blocking := next(filter(Path.is_file, path.parents), None):
            raise LdrError(f"{blocking}: a file, where a folder is needed. Give --out a folder.")
        if path.exists() and not (path.is_file() and (path.parent == own or _has(path, mark))):
            raise LdrError(
                f"{path}: exists, and is not an earlier {format} export."
                " Remove it, or give --out another place."
            )
    return chosen


def _kept(workspace: Workspace) -> dict[Path, str]:
    built = [manifest.FILE, *(f"{split}.json" for split in workspace.splits)]
    return {
        **dict.fromkeys(workspace.inputs, "an input"),
        **{workspace.out / name: "the built dataset" for name in built},
        workspace.folder / decisions.FOLDER: "the decisions",
        workspace.folder / settings.FILE: "the settings",
        workspace.evidence: "the evidence",
    }


def _within(path: Path, other: Path) -> bool:
    """`samefile` sees through a file system that ignores case, but only where both exist."""
    path, other = path.resolve(), other.resolve()
    return path.is_relative_to(other) or (
        other.exists() and any(p.exists() and p.samefile(other) for p in (path, *path.parents))
    )


def _has(path: Path, mark: bytes) -> bool:
    with path.open("rb") as stream:
        head = stream.read(_HEAD_BYTES)
    return mark in head or head in _EMPTY
