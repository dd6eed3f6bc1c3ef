"""Keys for cached work, and a safe way to add it to a cache that several projects share."""

import hashlib
import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache as memoized
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from linkeddocred import files, temporary
from linkeddocred.errors import LdrError

# Smaller inputs are hashed every time: it costs nothing, and two quick edits can share an mtime.
_REMEMBER_FROM_BYTES = 1 << 20
_SHA256 = re.compile(rb"[0-9a-f]{64}")


def key(*parts: object) -> str:
    """A short name for whatever is made from these strings and numbers."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def files_in(folder: Path, cache: Path) -> list[Path]:
    """Every file under a folder, in a fixed order, less hidden ones and the cache itself."""

    def fail(error: OSError) -> None:
        raise files.unreadable(Path(error.filename), error)

    found: list[Path] = []
    cache = cache.resolve()
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = (
            name for name in folders if name[0] != "." and Path(parent, name).resolve() != cache
        )
        found += (Path(parent, name) for name in names if name[0] != ".")
    return sorted(filter(Path.is_file, found))


def content_hash(path: Path, cache: Path) -> str:
    """The SHA-256 of a file, or of a folder's names and files. A large one is read only once."""
    try:
        mode = path.stat().st_mode
        if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
            raise LdrError(f"{path}: a pipe or device, which can be read only once. Give a file.")
        members = files_in(path, cache) if stat.S_ISDIR(mode) else [path]
        states = [member.stat() for member in members]
    except OSError as error:
        raise files.unreadable(path, error) from error
    if sum(state.st_size for state in states) < _REMEMBER_FROM_BYTES:
        return _hash(path, members)

    # The change time betrays a copy that kept the size and the modification time.
    stamps = [(state.st_size, state.st_mtime_ns, state.st_ctime_ns) for state in states]
    note = cache / "hashes" / key(str(path.resolve()), [m.name for m in members], stamps)
    return _remembered(note, path, tuple(members))


@lru_cache(64)
def _remembered(note: Path, path: Path, members: tuple[Path, ...]) -> str:
    with suppress(OSError):
        if _SHA256.fullmatch(remembered := note.read_bytes()):
            return remembered.decode()
    digest = _hash(path, list(members))
    keep(note, digest.encode())
    return digest


def _hash(path: Path, members: list[Path]) -> str:
    if members == [path]:
        return _hash_file(path)
    listing = [(member.relative_to(path).as_posix(), _hash_file(member)) for member in members]
    return hashlib.sha256(ascii(listing).encode()).hexdigest()


def _hash_file(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise files.unreadable(path, error) from error


@memoized
def code_fingerprint(*names: str) -> str:
    """A hash of these modules or packages, and of all that they import from their own package.

    None of them is imported.
    """
    sources: dict[str, str] = {}
    for name in names:
        modules = _modules(name.partition(".")[0])
        pending = [module for module in modules if f"{module}.".startswith(f"{name}.")]
        if not pending:
            raise ModuleNotFoundError(name)
        while pending:
            if (module := pending.pop()) not in sources and module in modules:
                sources[module], imports = _scan(modules[module], module.partition(".")[0])
                pending += imports
    return key(sorted(sources.items()))


@memoized
def _modules(package: str) -> dict[str, Path]:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    root, found = Path(spec.origin).parent, {}
    for folder, _, names in os.walk(root):
        parts = (package, *Path(folder).relative_to(root).parts)
        for name in names:
            if name.endswith(".py"):
                module = ".".join((*parts, name[:-3])).removesuffix(".__init__")
                found[module] = Path(folder, name)
    return found


@memoized
def _scan(file: Path, package: str) -> tuple[str, list[str]]:
    """A source file's hash, and the names in its package that it may import as modules."""
    source = file.read_text("utf-8")
    imports = re.findall(rf"import ({package}[\w.]*)", source)
    for parent, members in re.findall(rf"from ({package}[\w.]*) import (\([^)]*\)|.*)", source):
        imports += [parent, *(f"{parent}.{member}" for member in re.findall(r"\w+", members))]
    return hashlib.sha256(source.encode()).hexdigest(), imports


def keep(path: Path, content: bytes) -> None:
    """Store what only saves time. A cache that is full or read-only still serves what it has."""
    if path.is_dir():
        remove(path)
    with suppress(LdrError):
        files.write(path, content)


def remove(path: Path) -> None:
    """Drop an entry, whether it is a file or a folder."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


@contextmanager
def scratch(cache: Path) -> Iterator[Path]:
    """A folder of one's own in the cache, which is gone when the block ends."""
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(temporary.folder(cache))
        except OSError as error:
            raise unwritable(cache / "scratch", error) from error
        yield folder


@contextmanager
def building(path: Path) -> Iterator[Path]:
    """A name to make a file or folder under. It becomes `path` only if the block ends well."""
    with scratch(path.parent) as folder:
        made = folder / path.name
        yield made
        publish(made, path)


def publish(made: Path, path: Path) -> None:
    """Give a finished file or folder its name in the cache, and note what it holds."""
    try:
        seal = _seal(path, _hash(made, files_in(made, path.parent) if made.is_dir() else [made]))
        if seal.parent.is_file():
            remove(seal.parent)
        seal.parent.mkdir(exist_ok=True)
        if not seal.exists():
            seal.touch()
        if path.is_dir() or made.is_dir():  # Only a file can replace a file in one step.
            if is_intact(path):
                return
            if path.exists():
                remove(path)
        made.replace(path)
    except OSError as error:
        if not is_intact(path):  # Otherwise another process has just made the same.
            raise unwritable(path, error) from error


def is_intact(path: Path) -> bool:
    """Whether an entry holds what was published. It is read again only once it has changed."""
    try:
        return _seal(path, content_hash(path, path.parent)).exists()
    except (LdrError, OSError):
        return False


def _seal(path: Path, digest: str) -> Path:
    return path.parent / "seals" / key(path.name, digest)


def unwritable(path: Path, error: Exception) -> LdrError:
    return LdrError(
        f"{path.parent}: cannot write to the cache ({error}). "
        "Check its free space and permissions, or choose another folder."
    )
