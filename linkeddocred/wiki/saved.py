"""Pages saved as HTML: one file, or a folder of them at any depth."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct, msgpack

from linkeddocred import files, titles
from linkeddocred.errors import LdrError
from linkeddocred.page import Entry, Page
from linkeddocred.parallel import batched, map_ordered
from linkeddocred.progress import Progress
from linkeddocred.wiki import anchors, store
from linkeddocred.wiki.store import Flaw, Store, Version

MAX_PAGE_BYTES = 32 << 20
START_BYTES = 1 << 13
"""How much of a file shows its kind."""

_FILES_IN_BATCH = 4
_HTML = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?[^>]*>|<!--.*?-->)*+"
    rb"<(?:!doctype\s+html|html|head|body|meta|link|title|style|script|main|article|section|div"
    rb"|table|figure|span|h[1-6]|[abip])[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_OF_A_WIKI = re.compile(rb'"wgPageName"|mw-content-text|mw-parser-output|="mw:')
"""A page that shows this and cannot be read is reported. Any other is only a stray file."""
_EXTENSIONS = re.compile(r"(\.x?html?)?(\.(gz|bz2|xz|zst))?$", re.IGNORECASE)
_SEEN_IN_PASSING = 1
"""The rank of a redirect that a page was reached through. A saved page ranks before it."""


class _Kept(Struct, frozen=True, array_like=True):
    page: Page
    html: bytes


class SavedPages(Store, frozen=True):
    def pages(self, title: str, *, whole: bool = False) -> Iterator[Page]:
        for _, content in self.texts(title):
            kept = msgpack.decode(content, type=_Kept)
            if whole:
                from linkeddocred.wiki import html

                yield html.read(kept.html, whole=True, fallback_title=title).page
            else:
                yield kept.page


def is_html(start: bytes) -> bool:
    return bool(_HTML.match(start))


def ingest(
    path: Path, paths: Sequence[Path], target: Path, executor: Executor, progress: Progress
) -> None:
    """Take in `paths`, which are the file `path` or are in that folder."""
    batches = list(batched(paths, _FILES_IN_BATCH))

    def versions() -> Iterator[Version | Flaw]:
        with progress(f"Reading {path.name}", len(paths)) as advance:
            results = map_ordered(executor, _read_batch, batches)
            for batch, result in zip(batches, results, strict=True):
                yield from result
                advance(len(batch))

    store.write(
        target,
        lambda start: versions(),
        if_empty=str(no_pages(path)),
    )


def no_pages(path: Path) -> LdrError:
    return LdrError(
        f"{path}: holds no MediaWiki page saved as HTML. Give saved articles, or XML or SQL dumps."
    )


def is_of_a_wiki(path: Path) -> bool:
    with suppress(LdrError), files.reading(path) as stream:
        return bool(_OF_A_WIKI.search(stream.read(MAX_PAGE_BYTES)))
    return False


def is_named_as_a_page(path: Path) -> bool:
    return bool((found := _EXTENSIONS.search(path.name)) and found[1])


def is_asset(path: Path) -> bool:
    """A browser puts a page's images and frames in a folder named after the page."""
    return any(folder.endswith("_files") for folder in path.parent.parts)


def _read_batch(paths: Sequence[Path]) -> list[Version | Flaw]:
    found: list[Version | Flaw] = []
    for path in paths:
        try:
            found += _read(path)
        except LdrError as error:
            # The manifest, which repeats this, holds no path.
            cause = str(error).removeprefix(f"{path}: ")
            found.append(Flaw(f"{path.name.encode(errors='replace').decode()}: {cause}"))
    return found


def _read(path: Path) -> Iterator[Version]:
    from linkeddocred.wiki import html

    with files.reading(path) as stream:
        content = stream.read(START_BYTES)
        if not is_html(content):
            return
        content += stream.read(MAX_PAGE_BYTES)
    if len(content) > MAX_PAGE_BYTES:
        raise LdrError(f"larger than the limit of {MAX_PAGE_BYTES >> 20} MB for a page.")
    try:
        saved = html.read(content, fallback_title=titles.clean(_name(path)))
    except LdrError:
        if _OF_A_WIKI.search(content):
            raise
        return

    page = saved.page
    rank = -(page.revision or 0)
    if saved.redirect:
        yield Version(page.title, rank, Entry(*saved.redirect))
        return
    entry = Entry(disambiguation=saved.disambiguation, wikidata=saved.wikidata)
    packed = store.pack(msgpack.encode(_Kept(page, content)))
    links = anchors.pack(
        (link.anchor, link.target) for link in page.links + page.other_links if not link.fragment
    )
    yield Version(page.title, rank, entry, page.text, page.revision, packed, links)
    for alias in saved.redirected_from:
        yield Version(alias, _SEEN_IN_PASSING, Entry(page.title))


def _name(path: Path) -> str:
    """The last resort for a title, where the page itself gives none."""
    return unquote(_EXTENSIONS.sub("", path.name).encode(errors="surrogateescape"))
