"""A project's folder: finding it, making it, its paths and its lock."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from linkeddocred import corpus, downloads, files, settings, temporary
from linkeddocred.corpus import unreviewed
from linkeddocred.errors import LdrError
from linkeddocred.progress import Progress
from linkeddocred.settings import Settings
from linkeddocred.wiki import live

POINTER = ".ldr-project"
"""A file that names the project which commands use in a folder that is not itself one."""


@dataclass(frozen=True)
class Workspace:
    folder: Path
    settings: Settings

    def path(self, setting: str) -> Path:
        return self.folder / Path(setting).expanduser()

    def files(self, *names: str | None) -> list[Path]:
        """Where files and named downloads are, or will be once they are `fetched`."""
        return [
            path
            for name in filter(None, names)
            for path in [each.path for each in downloads.named(name)] or [self.path(name)]
        ]

    def fetched(self, path: Path, progress: Progress) -> Path:
        for name in filter(None, (*self.settings.corpus, self.settings.abstracts)):
            for download in downloads.named(name):
                if download.path == path:
                    downloads.ensure(download, progress)
        return path

    @property
    def endpoints(self) -> list[str]:
        return list(filter(None, map(live.endpoint, self.settings.wiki)))

    @property
    def contact(self) -> str | None:
        return os.environ.get("LDR_CONTACT") or self.settings.contact

    @property
    def evidence(self) -> Path:
        return self.folder / "evidence.sqlite"

    @property
    def cache(self) -> Path:
        return self.path(self.settings.cache).absolute()

    @property
    def out(self) -> Path:
        return self.folder / "out"

    @property
    def splits(self) -> dict[str, Path]:
        splits: dict[str, Path] = {}
        taken = {"manifest": "the manifest"}
        for path in self.files(*self.settings.corpus):
            name = corpus.split_name(path)
            # Many file systems ignore case.
            if other := taken.get(name.lower()):
                raise LdrError(f"{path}: out/{name}.json would also be {other}. Rename the file.")
            if path.resolve().parent == self.out.resolve():
                raise LdrError(f"{path}: a build would overwrite it. Move it out of {self.out}.")
            splits[name], taken[name.lower()] = path, f"the output for {path}"
        return splits

    @property
    def inputs(self) -> list[Path]:
        own = self.settings
        stored = [self.path(name) for name in own.wiki if not live.endpoint(name)]
        return [*self.files(*own.corpus, own.abstracts, own.ids), *stored]

    def as_given(self) -> dict[str, Any]:
        """The settings with paths that hold from any folder, as `save` takes them."""
        own = _with_paths(self.settings, lambda name: str(self.path(name)))
        return dict(msgspec.to_builtins(own))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Be the project's one writer. The system lets go of the lock if the process dies."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder / ".lock")
        with files.writing_to(self.folder):
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise LdrError(
                    f"{self.folder}: another ldr command is writing here. Run this one again when"
                    " it has ended."
                ) from None
            try:
                yield
            finally:
                lock.release()


def locate(folder: Path) -> Path | None:
    if not (folder / settings.FILE).exists() and (folder / POINTER).is_file():
        folder = folder / (folder / POINTER).read_text("utf-8").strip()
    return folder if (folder / settings.FILE).exists() else None


def load(folder: Path) -> Workspace:
    if (found := locate(folder)) is None:
        raise LdrError(
            f"{folder.absolute()} is not a project: it has no {settings.FILE}. Name one with"
            " -C DIR, make one with `ldr init DIR --corpus FILE --wiki SOURCE`, or try the"
            " sample with `ldr start`."
        )
    return Workspace(found, settings.load(found))


def save(folder: Path, given: Settings) -> Workspace:
    """Write a project's settings. Paths are given as the user typed them, and must exist."""

    def stored(typed: str) -> str:
        path = Path(os.path.abspath(Path(typed).expanduser()))  # noqa: PTH100 (keeps symlinks)
        if not path.exists():
            raise LdrError(f"{typed}: no such file or folder. Check the path.")
        # A project that holds its inputs can be moved with them, and any other without them.
        home = os.path.abspath(folder)  # noqa: PTH100
        name = (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()
        return f"./{name}" if downloads.named(name) or live.endpoint(name) else name

    if not given.wiki and (given.contact or not given.abstracts):
        given = replace(given, wiki=("wikipedia",))
    if given.search:
        from linkeddocred.search import elastic

        given = replace(given, search=elastic.address(given.search))
    workspace = Workspace(folder, _with_paths(given, stored))
    if not workspace.contact and "wikipedia" in given.wiki:
        raise LdrError(
            "Wikipedia asks who is calling. Give your e-mail address with --contact (with make:"
            " CONTACT=), or give --wiki a dump or a folder of saved pages (WIKI=)."
        )
    # Clashing names and drafts are refused before anything is written.
    for path in workspace.splits.values():
        unreviewed.refuse_file(path)
    if not (folder / ".gitignore").exists():
        files.write(
            folder / ".gitignore", f"/cache/\n/out/\n/.lock\n{temporary.PATTERN}\n".encode()
        )
    settings.save(folder, workspace.settings)  # Last, since it makes the folder a project.
    return workspace


def _with_paths(own: Settings, change: Callable[[str], str]) -> Settings:
    def unless_named(name: str) -> str:
        return name if downloads.named(name) else change(name)

    return replace(
        own,
        corpus=tuple(map(unless_named, own.corpus)),
        wiki=tuple(name if live.endpoint(name) else change(name) for name in own.wiki),
        abstracts=own.abstracts and unless_named(own.abstracts),
        ids=own.ids and change(own.ids),
    )
