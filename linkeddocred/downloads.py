"""Corpora that are known by name, and the cache that all projects fetch them into."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct

from linkeddocred import corpus, files
from linkeddocred.errors import LdrError
from linkeddocred.progress import Progress, silent


class Download(Struct, frozen=True):
    name: str
    published_at: str
    documents: tuple[int, ...] = ()
    """How many documents its published versions have. Empty for abstracts."""

    @property
    def url(self) -> str:
        if mirror := os.environ.get("LDR_MIRROR", "").strip():
            return mirror.rstrip("/") + urlsplit(self.published_at).path
        return self.published_at

    @property
    def path(self) -> Path:
        return _cache() / self.name / self.published_at.rpartition("/")[2]


_DOCRED = "https://huggingface.co/datasets/thunlp/docred/resolve/main/data/{}.json.gz"
_REDOCRED = "https://huggingface.co/datasets/tonytan48/Re-DocRED/resolve/main/{}_revised.json"
_LINKED = "https://github.com/alteca/Linked-DocRED/raw/HEAD/Linked-DocRED/{}.json"
_DBPEDIA = "https://downloads.dbpedia.org/repo/dbpedia/text/long-abstracts/2020.02.01/{}.ttl.bz2"
_SPLITS = {"train_annotated": (3053,), "dev": (998, 1000), "test": (1000,)}
_KNOWN: dict[str, tuple[str, dict[str, tuple[int, ...]]]] = {
    "docred": (_DOCRED, _SPLITS),
    "docred-distant": (_DOCRED, {"train_distant": (101_873,)}),
    "redocred": (_REDOCRED, {"train": (3053,), "dev": (500,), "test": (500,)}),
    "linked-docred": (_LINKED, _SPLITS),
    "dbpedia": (_DBPEDIA, {"long-abstracts_lang=en": ()}),
}
NAMES = tuple(_KNOWN)

_BLOCK_BYTES = 1 << 20


def named(name: str) -> tuple[Download, ...]:
    """The files of a named corpus, or none if the name is not one of `NAMES`."""
    address, splits = _KNOWN.get(name, ("", {}))
    return tuple(Download(name, address.format(split), sizes) for split, sizes in splits.items())


def ensure(download: Download, progress: Progress = silent) -> Path:
    """The file, fetched first if the cache lacks it. It gets its name only once it is checked."""
    path = download.path
    if path.is_file():
        return path
    from filelock import FileLock, Timeout

    from linkeddocred import transfer

    part = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(part.with_suffix(".lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            with progress(f"Waiting for another command that downloads {path.name}", None):
                lock.acquire()
        try:
            if not path.is_file():
                transfer.fetch(download.url, part, f"Downloading {path.name}", progress)
                if fault := _fault(download, part, progress):
                    transfer.discard(part)
                    raise transfer.Failed(f"what it sent was refused: {fault}")
                part.replace(path)
                transfer.discard(part)
        finally:
            lock.release()
    except transfer.Failed as failure:
        option = "--corpus" if download.documents else "--abstracts"
        raise LdrError(
            f"could not download {transfer.shown(download.url)}: {failure}. Run the command again"
            f" later, give a local file in place of the name `{download.name}` ({option} FILE),"
            f" or put a copy at {path}."
        ) from None
    except OSError as error:
        raise LdrError(
            f"{path}: cannot be written ({error.strerror}). Make room, or set LDR_DOWNLOADS to"
            " another folder."
        ) from None
    return path


def _cache() -> Path:
    if folder := os.environ.get("LDR_DOWNLOADS"):
        return Path(folder).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("linkeddocred") / "downloads"


def _fault(download: Download, part: Path, progress: Progress) -> str | None:
    """Why the file is not the one wanted. The publishers give no checksums to go by."""
    try:
        with files.reading(part) as stream:
            start = stream.read(_BLOCK_BYTES).lstrip()
        if start.startswith(b"version https://git-lfs"):
            return "it is a Git LFS pointer, not the data"
        if start[:20].lower().startswith((b"<!doctype", b"<html", b"<?xml")):
            return "it is a web page, not the data"
        with progress(f"Checking {download.path.name}", part.stat().st_size) as advance:
            if not download.documents:
                with files.reading(part, advance) as stream:
                    while stream.read(_BLOCK_BYTES):
                        pass
                return None if b"dbpedia.org/ontology/abstract>" in start else "it has no abstracts"
            count = sum(1 for _ in map(corpus.parse, corpus.records(part, advance)))
    except LdrError:
        return "it is cut off, damaged or not the data"
    if count not in download.documents:
        expected = " or ".join(f"{size:,}" for size in download.documents)
        return f"it has {count:,} documents, not {expected}"
    return None
