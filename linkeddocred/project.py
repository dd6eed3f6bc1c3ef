"""The Python interface: one method for each command."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from linkeddocred import __version__, files, manifest, sample, settings, workspace
from linkeddocred.errors import LdrError
from linkeddocred.manifest import Manifest
from linkeddocred.progress import Progress, silent
from linkeddocred.workspace import Workspace

if TYPE_CHECKING:
    from linkeddocred.explain import Explanation

PathLike = str | os.PathLike[str]


class Status(Struct, frozen=True):
    manifest: Manifest | None
    """The last build's, or None before the first."""
    changed: tuple[str, ...]
    """The settings and inputs that have changed since."""

    @property
    def next_command(self) -> str | None:
        if self.manifest is None or self.changed:
            return "build"
        return "align --doc 0" if self.manifest.total.open else None

    def as_dict(self) -> dict[str, Any]:
        """What `ldr status --json` prints."""
        built = msgspec.to_builtins(self.manifest) if self.manifest else {}
        return {
            "built": self.manifest is not None,
            "changed": list(self.changed),
            **built.pop("total", {}),
            "splits": built.get("splits", {}),
            "decisions": built.get("decisions"),
            "unused_decisions": built.get("unused_decisions", []),
            "next": self.next_command and f"ldr {self.next_command}",
        }


class Project:
    """A project folder. Settings are read afresh by every call."""

    def __init__(self, folder: PathLike = ".", *, progress: Progress = silent) -> None:
        self.folder = workspace.load(Path(folder)).folder
        self._progress = progress

    @classmethod
    def create(
        cls,
        folder: PathLike,
        *,
        corpus: PathLike | Iterable[PathLike],
        wiki: PathLike | Iterable[PathLike] = (),
        progress: Progress = silent,
        **others: Any,
    ) -> "Project":
        """Make a new project. `others` are the remaining settings of `ldr.toml`."""
        _refuse_existing(Path(folder))
        workspace.save(Path(folder), _settings({"corpus": corpus, "wiki": wiki, **others}))
        return cls(folder, progress=progress)

    @classmethod
    def create_sample(cls, folder: PathLike, *, progress: Progress = silent) -> "Project":
        """Make a project of the sample that comes with the package."""
        _refuse_existing(Path(folder))
        return cls.create(folder, progress=progress, **sample.copy_to(Path(folder)))

    @classmethod
    def start(cls, here: PathLike = ".", *, progress: Progress = silent, **given: Any) -> "Project":
        """The project for these files under `here/projects`, made or updated as needed.

        Without files it is the current project, or else the sample. From then on,
        `Project(here)` and commands run in `here` mean this project.
        """
        from linkeddocred.corpus import split_name

        here = Path(here)
        folder = workspace.locate(here)
        if given.get("corpus") and folder != here:
            folder = here / "projects" / split_name(Path(_settings(given).corpus[0]))
        elif folder is None:
            if given:
                raise LdrError("no corpus to link. Give --corpus a file (with make: CORPUS=).")
            folder = here / "projects" / "sample"
        if not (folder / settings.FILE).exists():
            cls.create(folder, **given) if given else cls.create_sample(folder)
        elif given:
            workspace.save(folder, _settings(workspace.load(folder).as_given() | given))
        if folder != here:
            files.write(here / workspace.POINTER, f"{os.path.relpath(folder, here)}\n".encode())
        return cls(folder, progress=progress)

    @property
    def workspace(self) -> Workspace:
        return workspace.load(self.folder)

    @property
    def is_sample(self) -> bool:
        return sample.is_sample(self.workspace)

    def build(self, *, workers: int | None = None) -> Manifest:
        """Write `out/<split>.json` for each split, and return the counts."""
        from linkeddocred.build import build

        return build(self.workspace, self._progress, workers)

    def align(self, doc: int | str, split: str | None = None) -> "Explanation":
        """How one document, given by index or title, is linked."""
        from linkeddocred.explain import explain

        return explain(self.workspace, doc, split, self._progress)

    def status(self) -> Status:
        current = self.workspace
        if (built := manifest.read(current)) is None:
            return Status(None, ())
        now = manifest.inputs(current)
        changed = [name for name, value in now.items() if built.inputs.get(name) != value]
        return Status(built, (*changed, *(["version"] if built.version != __version__ else [])))


def _refuse_existing(folder: Path) -> None:
    if (folder / settings.FILE).exists():
        raise LdrError(
            f"{folder} is already a project. Edit its {settings.FILE}, or choose another folder."
        )


def _settings(given: dict[str, Any]) -> settings.Settings:
    def plain(value: object) -> object:
        return os.fspath(value) if isinstance(value, os.PathLike) else value

    values = {name: plain(value) for name, value in given.items()}
    for name in ("corpus", "wiki"):
        paths: Any = values.get(name, ())
        values[name] = [paths] if isinstance(paths, str) else list(map(plain, paths))
    return settings.check(values, "settings")
