"""The files that a path stands for: itself, an `out` folder's splits, or a project's."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from linkeddocred import corpus, workspace
from linkeddocred.errors import LdrError

_MANIFEST = "manifest.json"


class _Manifest(Struct):
    """Only what every version writes, since builds of different versions are compared."""

    inputs: dict[str, Any]
    outputs: dict[str, str]


def built(path: Path) -> dict[str, Path]:
    """By split. Empty for a project that is not built."""
    if not path.is_dir():
        return {corpus.split_name(path): path}
    project = workspace.locate(path)
    folder = project / "out" if project else path
    if manifest := _manifest(folder):
        return {split: folder / f"{split}.json" for split in manifest.outputs}
    found = sorted(each for each in folder.glob("*.json") if each.name != _MANIFEST)
    if not (found or project):
        raise LdrError(
            f"{path.absolute()} is not a project, and holds no dataset. Name a dataset's file,"
            " an `out` folder or a project."
        )
    return {each.stem: each for each in found}


def inputs(path: Path) -> dict[str, Any] | None:
    """What a file was built from, if the manifest beside it is of this very file."""
    if path.is_file() and (manifest := _manifest(path.parent)):
        with path.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
        if digest in manifest.outputs.values():
            return manifest.inputs
    return None


def _manifest(folder: Path) -> _Manifest | None:
    try:
        return msgspec.json.decode((folder / _MANIFEST).read_bytes(), type=_Manifest)
    except (OSError, msgspec.DecodeError):
        return None
