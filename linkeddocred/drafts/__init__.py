"""A model's draft, corrected by people in Label Studio, becomes a corpus."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from linkeddocred import corpus, files
from linkeddocred.drafts import form, labels, sheet
from linkeddocred.drafts.gathering import Gathering, Summary
from linkeddocred.drafts.labels import Given, Labels
from linkeddocred.errors import LdrError
from linkeddocred.model import Document, content_key
from linkeddocred.parallel import batched
from linkeddocred.progress import Progress, silent
from linkeddocred.review import exports
from linkeddocred.review.form import MODEL_VERSION

__all__ = ["Offer", "Summary", "export_tasks", "import_corrections", "pull", "push"]

PathLike = str | os.PathLike[str]

_CHUNK = 50
_TAG = "ldr_draft"


class Offer(Struct, frozen=True):
    """What annotators are given."""

    tasks: int
    types: int
    relations: int
    place: str
    """The file of tasks, or the project's address."""
    config: str | None = None


def export_tasks(
    draft: PathLike, folder: PathLike, *, types: Given = None, relations: Given = None
) -> Offer:
    """Write `tasks.json` and its labeling config. The draft's own labels are always on offer."""
    documents, offered = _prepared(draft, types, relations)
    files.refuse_overwriting(path := Path(folder) / "tasks.json", [Path(draft)])
    tasks = map(msgspec.json.encode, form.tasks(documents, offered))
    config = exports.write_tasks(path, tasks, form.config(documents, offered))
    return Offer(len(documents), len(offered.types), len(offered.relations), str(path), str(config))


def import_corrections(
    paths: PathLike | Iterable[PathLike], out: PathLike, *, prefer: Sequence[str] = ()
) -> Summary:
    """Write the documents that people submitted in these exports. One bad file stops them all."""
    gathering = Gathering()
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        gathering.add(str(path), exports.tasks_in(path), {})
    return _write(gathering, Path(out), prefer)


def push(
    draft: PathLike,
    *,
    types: Given = None,
    relations: Given = None,
    url: str | None = None,
    progress: Progress = silent,
) -> Offer:
    """Send what the draft's project lacks. Other labels make another project."""
    from linkeddocred.studio.client import connect

    documents, offered = _prepared(draft, types, relations)
    # An edit in Label Studio drops the labels that a changed config lacks, so none is changed.
    marker = f"{_marker(documents)}{content_key(offered)};"
    with connect(url) as client:
        board = next((it for it in client.boards() if marker in (it.description or "")), None)
        if board is None:
            title = f"Draft: {corpus.split_name(Path(draft))}"[:50]
            description = f"Correct a model's draft. {marker}"
            board = client.create(
                title, description, form.config(documents, offered), MODEL_VERSION
            )
        there = {(row.meta or {}).get(_TAG) for row in client.rows(board.id)}
        tasks = enumerate(form.tasks(documents, offered))
        lacking = [task | {"meta": {_TAG: at}} for at, task in tasks if at not in there]
        with progress("Pushing", len(lacking)) as advance:
            for chunk in batched(lacking, _CHUNK):
                client.add(board.id, chunk)
                advance(len(chunk))
        client.show_highlights(board.id, MODEL_VERSION)
    address = f"{client.url}/projects/{board.id}/data"
    return Offer(len(lacking), len(offered.types), len(offered.relations), address)


def pull(
    draft: PathLike, out: PathLike, *, prefer: Sequence[str] = (), url: str | None = None
) -> Summary:
    """Write the draft's documents that people submitted. It changes nothing on the server."""
    from linkeddocred.studio.client import connect

    files.refuse_overwriting(Path(out), [Path(draft)])
    marker = _marker(_documents(draft))
    with connect(url) as client:
        boards = [it for it in client.boards() if marker in (it.description or "")]
        if not boards:
            raise LdrError(
                f"{client.url}: has no project of {draft}. Run `ldr draft push` first, or export"
                " the project there and run `ldr draft import`."
            )
        exported = [msgspec.json.decode(client.export(it.id, everything=True)) for it in boards]
        names = client.users()
    gathering = Gathering()
    for tasks in exported:
        gathering.add(client.url, tasks, names)
    return _write(gathering, Path(out), prefer)


def _documents(draft: PathLike) -> list[Document]:
    """Each text once."""
    distinct: dict[str, Document] = {}
    for document in corpus.read(draft):
        distinct.setdefault(sheet.key(document), document)
    if not distinct:
        raise LdrError(f"{draft}: has no document. Give what `ldr extract` wrote.")
    return list(distinct.values())


def _prepared(draft: PathLike, types: Given, relations: Given) -> tuple[list[Document], Labels]:
    documents = _documents(draft)
    offered = labels.offered(documents, types, relations)
    if not offered.types:
        raise LdrError(f"{draft}: has no entity, so there is no type to offer. Give --types.")
    return documents, offered


def _marker(documents: Sequence[Document]) -> str:
    return f"ldr-draft:{form.identity(documents)}:"


def _write(gathering: Gathering, out: Path, prefer: Sequence[str]) -> Summary:
    """With no document, no file is written, so that an earlier corpus stays."""
    documents, summary = gathering.result([prefer] if isinstance(prefer, str) else prefer)
    exports.refuse_overwriting(out)
    if documents:
        with corpus.writing(out) as append:
            for document in documents:
                append(corpus.encode(document))
    return summary
