"""Which links differ between two builds. Mentions are compared, so merges and ids do not count."""

import hashlib
import os
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from linkeddocred import corpus, text, titles
from linkeddocred.checks import datasets
from linkeddocred.checks.causes import Cause, Inputs, Version, why
from linkeddocred.errors import LdrError
from linkeddocred.model import IGNORED, Document, Entity, Span

_Numbered = tuple[int, Document]


class Link(Struct, frozen=True):
    wikipedia_resource: str
    wikidata_resource: str | None


class Change(Struct, frozen=True):
    """Mentions of one entity that changed alike. Places are the new build's, where it has them."""

    change: Literal["added", "removed", "changed"]
    cause: Cause
    detail: str
    split: str
    document: int
    title: str
    name: str
    spans: tuple[Span, ...]
    old: Link | None
    new: Link | None


class Diff(Struct, frozen=True):
    inputs: Inputs | None
    """What differs between the manifests. None unless both builds have one."""
    changes: tuple[Change, ...]

    def __repr__(self) -> str:
        return f"<Diff: {self.counts}, causes {self.causes}>"

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(each.change for each in self.changes)
        return {change: found[change] for change in ("added", "removed", "changed")}

    @property
    def causes(self) -> dict[str, int]:
        return dict(Counter(each.cause.value for each in self.changes).most_common())

    def as_dict(self) -> dict[str, Any]:
        both = {key: {"old": old, "new": new} for key, (old, new) in (self.inputs or {}).items()}
        inputs = None if self.inputs is None else both
        changes = msgspec.json.decode(msgspec.json.encode(self.changes))
        return {"counts": self.counts, "causes": self.causes, "inputs": inputs, "changes": changes}


def diff(old: str | os.PathLike[str], new: str | os.PathLike[str] = ".") -> Diff:
    """Each is a dataset's file, an `out` folder or a project."""
    before, after = _splits(Path(old)), _splits(Path(new))
    if len(before) == len(after) == 1:
        before = dict(zip(after, before.values(), strict=True))
    elif not before.keys() & after.keys():
        raise LdrError(
            f"{old} has the splits {', '.join(before)}, but {new} has {', '.join(after)}."
            " Name the two files to compare."
        )
    elif not (Path(old).is_dir() and Path(new).is_dir()):
        # One file is compared with its own split, and says nothing about the others.
        (split,) = before.keys() & after.keys()
        before, after = {split: before[split]}, {split: after[split]}
    inputs = _differing(*(datasets.inputs(next(iter(each.values()))) for each in (before, after)))
    changes = []
    for split in after | before:
        found = (
            change
            for pair in _pairs(*_unequal(before.get(split), after.get(split)))
            for change in _changes(split, *pair, inputs)
        )
        changes += sorted(found, key=lambda change: (change.document, change.spans))
    return Diff(inputs, tuple(changes))


def _splits(path: Path) -> dict[str, Path]:
    if not (splits := datasets.built(path)):
        raise LdrError(f"{path.absolute()} is not built. Run `ldr build` there first.")
    for file in splits.values():
        if file.exists() and not file.is_file():
            raise LdrError(f"{file}: not a plain file, so it cannot be read twice. Give a file.")
    return splits


def _differing(old: dict[str, Any] | None, new: dict[str, Any] | None) -> Inputs | None:
    if old is None or new is None:
        return None
    was, now = dict(_flat(old)), dict(_flat(new))
    return {key: (was.get(key), now.get(key)) for key in was | now if was.get(key) != now.get(key)}


def _flat(inputs: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in inputs.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", each) for inner, each in value.items())
        else:
            yield key, value


def _unequal(old: Path | None, new: Path | None) -> tuple[list[_Numbered], list[_Numbered]]:
    """The documents that the other file lacks byte for byte. Only these are held in memory."""

    def hashed(path: Path | None) -> Iterator[tuple[bytes, corpus.Record]]:
        for record in corpus.records(path) if path else ():
            yield hashlib.sha256(record.data).digest(), record

    def lacking(path: Path | None, other: Counter[bytes]) -> Iterator[_Numbered]:
        for digest, record in hashed(path):
            other[digest] -= 1
            # The first is always read, so that two copies of some other file are refused.
            document = corpus.parse(record) if other[digest] < 0 or record.index == 0 else None
            if document and other[digest] < 0:
                yield record.index, document

    in_old, in_new = (Counter(digest for digest, _ in hashed(path)) for path in (old, new))
    return list(lacking(old, in_new)), list(lacking(new, in_old))


def _pairs(
    old: list[_Numbered], new: list[_Numbered]
) -> Iterator[tuple[_Numbered | None, _Numbered | None]]:
    """Mentions tell apart documents with the same tokens, as FewRel has."""
    keys: tuple[Callable[[Document], Hashable], ...] = (
        lambda it: (it.key, it.title, frozenset(s for each in it.entities for s in each.spans)),
        lambda it: (it.key, it.title),
        lambda it: it.key,
        lambda it: titles.clean(it.title),
    )
    for key in keys:
        waiting: dict[Hashable, deque[_Numbered]] = defaultdict(deque)
        for each in old:
            waiting[key(each[1])].append(each)
        unpaired = []
        for each in new:
            if (own := key(each[1])) and waiting[own]:
                yield waiting[own].popleft(), each
            else:
                unpaired.append(each)
        old, new = [each for same in waiting.values() for each in same], unpaired
    yield from ((each, None) for each in old)
    yield from ((None, each) for each in new)


def _changes(
    split: str, old: _Numbered | None, new: _Numbered | None, inputs: Inputs | None
) -> Iterator[Change]:
    nothing = Document("", (), (), None)
    before, after = (Version(each[1] if each else nothing) for each in (old, new))
    same_tokens = bool(old and new) and before.document.sents == after.document.sents
    was, now = (_mentions(each.document, same_tokens) for each in (before, after))
    groups: dict[tuple[int | None, int | None], list[Span]] = {}
    for key in now | was:
        olds, news = was.get(key, {}), now.get(key, {})
        left = [olds[link] for link in olds if link not in news]
        come = [news[link] for link in news if link not in olds]
        for gone, fresh in zip_longest(left, come):
            # One of two twins may have come to agree with the other.
            gone = gone or next(iter(olds.values()), None)
            fresh = fresh or next(iter(news.values()), None)
            pair = gone[0] if gone else None, fresh[0] if fresh else None
            groups.setdefault(pair, []).append(next(iter((news or olds).values()))[1])
    number, document = new or old or (0, nothing)
    for (first, second), spans in groups.items():
        former = None if first is None else before.document.entities[first]
        latter = None if second is None else after.document.entities[second]
        old_link, new_link = _link(former), _link(latter)
        if not (old_link or new_link):
            continue
        if same_tokens:
            cause, detail = why(former, latter, before, after, inputs)
        else:
            what = "has other tokens" if old and new else "was added" if new else "was removed"
            cause, detail = Cause.DOCUMENT, f"the document {what}"
        name = max(map((after if latter else before).document.surface, spans), key=len)
        yield Change(
            "changed" if old_link and new_link else "added" if new_link else "removed",
            cause,
            detail,
            split,
            number,
            document.title,
            name,
            tuple(sorted(spans)),
            old_link,
            new_link,
        )


def _mentions(
    document: Document, by_span: bool
) -> dict[Hashable, dict[Hashable, tuple[int, Span]]]:
    """Each mention's links, with their entities' positions. Twins give one mention several.

    Where tokens differ, a mention is known by its words and by how many like it come before.
    """
    links: dict[Span, dict[Hashable, tuple[int, Span]]] = defaultdict(dict)
    for position, entity in enumerate(document.entities):
        link = _link(entity)
        # The number of an entity with no article is an id like any other.
        is_new = link and link.wikipedia_resource.startswith("#")
        page = link and (titles.clean(link.wikipedia_resource), link.wikidata_resource)
        # Twins with no link are told apart by type, so that each is compared with itself.
        key = "#" if is_new else page or (entity.type,)
        for span in entity.spans:
            links[span].setdefault(key, (position, span))
    seen: Counter[str] = Counter()
    found: dict[Hashable, dict[Hashable, tuple[int, Span]]] = {}
    for span in sorted(links):
        words = text.spelling(document.surface(span))
        seen[words] += 1
        found[span if by_span else (words, seen[words])] = links[span]
    return found


def _link(entity: Entity | None) -> Link | None:
    link = entity.linking if entity else None
    if link is None or not link.wikipedia_resource or link.wikipedia_resource == IGNORED:
        return None
    return Link(link.wikipedia_resource, link.wikidata_resource)
