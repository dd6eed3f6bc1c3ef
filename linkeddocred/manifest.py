"""`out/manifest.json`: what a build was made from, and what came of it."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from linkeddocred import cache, files
from linkeddocred.model import content_key
from linkeddocred.report import judged
from linkeddocred.report.page import TEMPLATES
from linkeddocred.review import decisions
from linkeddocred.review.estimate import Work
from linkeddocred.rule import FROM_OTHER_PAGES
from linkeddocred.wiki import live, local
from linkeddocred.workspace import Workspace

FILE = "manifest.json"
REPORT = "report.html"


class SelfRelation(Struct, frozen=True):
    document: int
    title: str
    relation: str
    resource: str | None


class Counts(Struct, frozen=True):
    """Entities are counted before merging."""

    documents: int = 0
    with_article: int = 0
    unreachable: int = 0
    """Documents that the wiki failed to answer for."""
    entities: int = 0
    linked: int = 0
    """Entities with a page, or which a person has found to have none. Literals are apart."""
    open: int = 0
    linked_in_input: int = 0
    """Open entities that had a link in the corpus, which a build does not take on trust."""
    unverified: int = 0
    """Links to a page that no source holds."""
    with_wikidata: int = 0
    merged: int = 0
    removed: int = 0
    removed_relations: int = 0
    self_relations: int = 0
    methods: dict[str, int] = field(default_factory=dict)
    rules: dict[str, int] = field(default_factory=dict)
    confidence: dict[str, int] = field(default_factory=dict)
    open_reasons: dict[str, int] = field(default_factory=dict)

    @property
    def summary(self) -> str:
        return f"{self.documents:,} documents, {self.linked:,} entities linked, {self.open:,} open"

    @property
    def from_other_pages(self) -> int:
        return sum(self.rules.get(rule, 0) for rule in FROM_OTHER_PAGES)


class Unused(Struct, frozen=True):
    """A decision that is stored but has no effect."""

    id: str
    annotator: str
    title: str
    name: str
    why: str


class Manifest(Struct, frozen=True):
    version: str
    inputs: dict[str, Any]
    outputs: dict[str, str]
    """The SHA-256 of each split's file."""
    total: Counts
    splits: dict[str, Counts]
    self_relations: dict[str, list[SelfRelation]]
    failures: list[str]
    work: Work
    decisions: int
    unused_decisions: list[Unused]
    report: str | None = None
    """The SHA-256 of the report."""
    flawed_pages: list[str] = field(default_factory=list)
    """The wiki's pages that were skipped or not read in full, each with the cause."""

    def __repr__(self) -> str:
        return f"<Manifest: {self.total.summary}>"


def inputs(workspace: Workspace) -> dict[str, Any]:
    """The settings and file hashes that the output is a function of. No path is among them."""

    def described(paths: Iterable[Path]) -> list[dict[str, str]]:
        return [{"name": p.name, "sha256": cache.content_hash(p, workspace.cache)} for p in paths]

    own = workspace.settings
    values = msgspec.json.decode(msgspec.json.encode(own))
    for setting in ("cache", "campaign", "contact"):
        del values[setting]
    paths = [workspace.path(name) for name in own.wiki if not live.endpoint(name)]
    identities = zip(paths, local.identities(paths, workspace.cache), strict=True)
    dumps = ({"name": path.name, "sha256": identity} for path, identity in identities)
    values |= {
        "corpus": described(workspace.files(*own.corpus)),
        "wiki": [live.endpoint(name) or next(dumps) for name in own.wiki],
        "abstracts": described(workspace.files(own.abstracts)),
        "ids": described(workspace.files(own.ids)),
        "search": "elasticsearch" if own.search else "embedded",
    }
    stored = decisions.paths(workspace.folder)
    hashes = sorted(cache.content_hash(path, workspace.cache) for path in stored)
    # A sample shows in the report only once there are judgments.
    drawn = described(judged.paths(workspace.folder)) if stored else []
    templates = cache.content_hash(TEMPLATES, workspace.cache)
    code = cache.key(cache.code_fingerprint("linkeddocred.build"), templates)
    return {**values, "decisions": content_key(hashes), "samples": drawn, "program": code}


def steady(before: dict[str, Any], workspace: Workspace) -> dict[str, Any]:
    """The inputs of a build that ends. One that changed under it equals neither version."""
    after = inputs(workspace)
    return {name: it if it == after[name] else "changed meanwhile" for name, it in before.items()}


def outputs(workspace: Workspace, splits: Iterable[str]) -> dict[str, str]:
    paths = {split: workspace.out / f"{split}.json" for split in splits}
    return {
        s: cache.content_hash(path, workspace.cache) for s, path in paths.items() if path.exists()
    }


def report_hash(workspace: Workspace) -> str | None:
    path = workspace.out / REPORT
    return cache.content_hash(path, workspace.cache) if path.exists() else None


def changes(workspace: Workspace, built: Manifest) -> tuple[str, ...]:
    """What has changed since a build. With none, building again would give the same bytes."""
    if not all(map(Path.exists, workspace.inputs)):
        return ("an input is missing",)
    changed = [name for name, value in inputs(workspace).items() if built.inputs.get(name) != value]
    if not changed and (
        outputs(workspace, workspace.splits) != built.outputs
        or report_hash(workspace) != built.report
    ):
        changed.append("out")
    if workspace.endpoints and not workspace.evidence.exists():
        changed.append(workspace.evidence.name)
    return tuple(changed)


def read(workspace: Workspace) -> Manifest | None:
    """The last build's manifest. One that cannot be read is as good as none: build again."""
    try:
        return msgspec.json.decode((workspace.out / FILE).read_bytes(), type=Manifest)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        return None


def withdraw(workspace: Workspace, keep: Collection[str]) -> None:
    """Remove the manifest before its splits are replaced, and the splits that are no more."""
    earlier = read(workspace)
    for path in workspace.out.glob("*.json") if earlier else ():
        if earlier and path.stem in earlier.splits and path.stem not in keep:
            path.unlink()
    # Last, since only it knows which splits there were.
    (workspace.out / FILE).unlink(missing_ok=True)


def write(workspace: Workspace, manifest: Manifest) -> None:
    files.write(workspace.out / FILE, msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
