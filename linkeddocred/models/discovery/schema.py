"""A folder of results, and the file in it where a user renames, merges and drops clusters."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linkeddocred import cache, corpus, files
from linkeddocred.errors import LdrError
from linkeddocred.model import Document, Entity
from linkeddocred.models.discovery.recipes import Kind
from linkeddocred.models.discovery.result import Discovery

FORMAT = 1
NAMES, CORPUS, PAGE = "clusters.toml", "clustered.json", "clusters.html"

_WRITTEN = ".written"
_MAX_BYTES = 1 << 24
_HEADER = f"""\
# Each line gives a cluster its name. To rename one, change the name.
# To merge clusters, give them the same name. To drop one, make its name "".
# Then run: ldr discover apply FOLDER --out typed.json

format = {FORMAT}
"""


class _Names(Struct, forbid_unknown_fields=True):
    format: int
    kind: Kind
    run: str
    names: dict[str, str]


def check_free(folder: Path) -> None:
    """An earlier result may be replaced, but not a user's edits to it."""
    if folder.exists() and not folder.is_dir():
        raise LdrError(f"{folder}: a file, where a folder is needed. Give --out another name.")
    if (path := folder / NAMES).exists():
        with suppress(OSError):
            if cache.key(path.read_bytes()).encode() in (folder / _WRITTEN).read_bytes().split():
                return
        raise LdrError(f"{path}: has been edited. Give --out another folder, or move this file.")


def save(found: Discovery, folder: Path, page: str) -> None:
    check_free(folder)
    documents = list(found.corpus())
    lines = [
        f'{_HEADER}kind = "{found.kind}"',
        f'run = "{_run(found.kind, documents)}"',
        "\n[names]",
    ]
    for cluster in found.clusters:
        lines += [
            _comment(f"{cluster.size:,}: {'; '.join(cluster.shown())}"),
            f"{cluster.id} = {msgspec.json.encode(cluster.name).decode()}\n",
        ]
    text = "\n".join(lines).encode()
    with files.writing_to(folder):
        (folder / NAMES).unlink(missing_ok=True)  # A kill must not leave it looking edited.
    _write(documents, folder / CORPUS)
    files.write(folder / PAGE, page.encode())
    files.write(folder / _WRITTEN, cache.key(text).encode())
    files.write(folder / NAMES, text)


def apply(place: Path, out: Path | None) -> tuple[list[Document], Counter[str]]:
    """The typed corpus, and how often each name is used. `place` is the folder or a file in it."""
    path = place / NAMES if place.is_dir() else place
    edits, clustered = _read(path), path.with_name(CORPUS)
    if out:
        files.refuse_overwriting(out, [path, path.with_name(NAMES), clustered])
    documents = list(corpus.read(clustered))
    if edits.run != _run(edits.kind, documents):
        raise LdrError(
            f"{path}: names the clusters of another run than {clustered}. Put it back beside the"
            f" {CORPUS} that was written with it."
        )
    names = {id: name.strip() for id, name in edits.names.items()}
    ids = {label for document in documents for label in _labels(edits.kind, document)}
    if unknown := sorted(names.keys() - ids):
        raise LdrError(f"{path}: there is no cluster {unknown[0]}. Change only what follows the =.")
    if missing := sorted(ids - names.keys()):
        raise LdrError(f'{path}: {missing[0]} has no name. To drop it, write: {missing[0]} = ""')
    rename = _retyped if edits.kind == "types" else _relabelled
    typed = [rename(document, names) for document in documents]
    if out:
        _write(typed, out)
    return typed, Counter(label for document in typed for label in _labels(edits.kind, document))


def _read(path: Path) -> _Names:
    with files.reading(path) as stream:
        if len(content := stream.read(_MAX_BYTES + 1)) > _MAX_BYTES:
            raise LdrError(f"{path}: too large for a {NAMES}. Give the folder that --out wrote.")
        text = content.decode("utf-8-sig")
    try:
        fields = tomllib.loads(text)
        if isinstance(version := fields.get("format"), int) and version > FORMAT:
            raise LdrError(f"{path}: format {version} is from a later ldr. Upgrade it.")
        return msgspec.convert(fields, _Names)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise LdrError(
            f'{path}: {error}. Keep the lines that ldr wrote, with one such as c1 = "name" for'
            " each cluster."
        ) from None


def _write(documents: Iterable[Document], path: Path) -> None:
    with corpus.writing(path) as append:
        for document in documents:
            append(corpus.encode(document))


def _comment(text: str) -> str:
    line = "".join(each if each.isprintable() else " " for each in text)
    return f"# {line if len(line) <= 98 else line[:97] + '…'}"


def _labels(kind: Kind, document: Document) -> list[str]:
    if kind == "relations":
        return [relation.label for relation in document.relations or ()]
    return [mention.type for entity in document.entities for mention in entity.mentions]


def _run(kind: Kind, documents: Iterable[Document]) -> str:
    return cache.key(kind, [_labels(kind, document) for document in documents])


def _relabelled(document: Document, names: Mapping[str, str]) -> Document:
    kept = (
        replace(it, label=names[it.label]) for it in document.relations or () if names[it.label]
    )
    return replace(document, relations=tuple(kept))


def _retyped(document: Document, names: Mapping[str, str]) -> Document:
    """An entity takes its mentions' commonest name. If that is none, it goes with its relations."""
    entities: dict[int, Entity] = {}
    for position, entity in enumerate(document.entities):
        mentions = tuple(replace(each, type=names[each.type]) for each in entity.mentions)
        if name := Entity(mentions).type:
            mentions = tuple(replace(each, type=name) for each in mentions)
            entities[position] = replace(entity, mentions=mentions)
    moved = {old: new for new, old in enumerate(entities)}
    relations = document.relations and tuple(
        replace(each, head=moved[each.head], tail=moved[each.tail])
        for each in document.relations
        if each.head in moved and each.tail in moved
    )
    return replace(document, entities=tuple(entities.values()), relations=relations)
