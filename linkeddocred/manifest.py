"""`out/manifest.json`: what a build was made from, and what came of it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct, field

from linkeddocred import __version__, cache, files
from linkeddocred.decision import Decision, Kind, Verdicts, entity_key
from linkeddocred.model import content_key
from linkeddocred.page import Resource
from linkeddocred.review import decisions, verdicts
from linkeddocred.wiki import live
from linkeddocred.workspace import Workspace

if TYPE_CHECKING:
    from linkeddocred.linking.merge import Merged
    from linkeddocred.pipeline import Linked

FILE = "manifest.json"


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
    decisions: int
    unused_decisions: list[Unused]


class Tally:
    """Counts that add up over documents, batches and splits."""

    def __init__(self) -> None:
        self.numbers: Counter[str | tuple[str, str]] = Counter()
        self.self_relations: list[SelfRelation] = []
        self.failures: list[str] = []
        self.decided: set[str] = set()
        self.dead_ends: set[str] = set()

    def count(self, linked: "Linked", merged: "Merged", weighed: Verdicts) -> None:
        seen: list[str | tuple[str, str]] = ["documents"]
        if linked.findings.article:
            seen.append("with_article")
        if failure := linked.findings.failure:
            seen.append("unreachable")
            self.failures.append(f'"{linked.corrected.document.title}": {failure}')
        removed = 0
        for outcome in linked.outcomes:
            link = outcome.linking
            if link.evidence:
                seen += (
                    ("methods", str(link.method)),
                    ("rules", link.evidence["rule"]),
                    ("confidence", str(link.confidence)),
                )
                if link.evidence["rule"] != "literal":
                    seen.append("linked")
                if link.evidence.get("verified") is False:
                    seen.append("unverified")
                if link.wikidata_resource:
                    seen.append("with_wikidata")
            elif outcome.is_open:
                seen += "open", ("open_reasons", str(outcome.open_reason))
            else:
                removed += 1
        entities = merged.document.entities
        self.numbers.update(seen)
        self.numbers.update(
            entities=len(linked.outcomes),
            removed=removed,
            merged=len(linked.outcomes) - removed - len(entities),
            removed_relations=merged.removed_relations,
            self_relations=len(merged.self_relations),
        )
        for relation in merged.self_relations:
            linking = entities[relation.head].linking
            resource = linking.wikipedia_resource if linking else None
            title = linked.corrected.original.title
            self.self_relations.append(SelfRelation(linked.index, title, relation.label, resource))
        if (key := linked.corrected.key) in weighed.documents:
            self.decided.update([key], (entity_key(key, it) for it in linked.corrected.positions))
            for verdict, outcome in zip(linked.corrected.verdicts, linked.outcomes, strict=True):
                if verdict and outcome.open_reason == "unusable":
                    self.dead_ends.update(decision.id for decision in verdict.decisions)

    def add(self, other: "Tally") -> None:
        self.numbers += other.numbers
        self.self_relations += other.self_relations
        self.failures += other.failures
        self.decided |= other.decided
        self.dead_ends |= other.dead_ends

    def counts(self) -> Counts:
        values: dict[str, Any] = {}
        for key, number in sorted(self.numbers.items(), key=lambda item: (-item[1], str(item[0]))):
            if isinstance(key, str):
                values[key] = number
            else:
                values.setdefault(key[0], {})[key[1]] = number
        return Counts(**values)


def inputs(workspace: Workspace) -> dict[str, Any]:
    """The settings and file hashes that the output is a function of. No path is among them."""

    def described(paths: Iterable[Path]) -> list[dict[str, str]]:
        return [{"name": p.name, "sha256": cache.content_hash(p, workspace.cache)} for p in paths]

    own = workspace.settings
    values = msgspec.json.decode(msgspec.json.encode(own))
    for setting in ("cache", "campaign", "contact", "site"):
        del values[setting]
    values |= {
        "corpus": described(workspace.files(*own.corpus)),
        "wiki": [live.endpoint(name) or described([workspace.path(name)])[0] for name in own.wiki],
        "abstracts": described(workspace.files(own.abstracts)),
        "ids": described(workspace.files(own.ids)),
        "search": "elasticsearch" if own.search else "embedded",
    }
    stored = decisions.paths(workspace.folder)
    hashes = sorted(cache.content_hash(path, workspace.cache) for path in stored)
    code = cache.code_fingerprint("linkeddocred.build")
    return {**values, "decisions": content_key(hashes), "program": code}


def _outputs(workspace: Workspace, splits: Iterable[str]) -> dict[str, str]:
    paths = {split: workspace.out / f"{split}.json" for split in splits}
    return {
        s: cache.content_hash(path, workspace.cache) for s, path in paths.items() if path.exists()
    }


def changes(workspace: Workspace, built: Manifest) -> tuple[str, ...]:
    """What has changed since a build. With none, building again would give the same bytes."""
    if not all(map(Path.exists, workspace.inputs)):
        return ("an input is missing",)
    changed = [name for name, value in inputs(workspace).items() if built.inputs.get(name) != value]
    if not changed and _outputs(workspace, workspace.splits) != built.outputs:
        changed.append("out")
    if workspace.endpoints and not workspace.evidence.exists():
        changed.append(workspace.evidence.name)
    return tuple(changed)


def read(workspace: Workspace) -> Manifest | None:
    """The last build's manifest. One that cannot be read is as good as none: build again."""
    try:
        return msgspec.json.decode((workspace.out / FILE).read_bytes(), type=Manifest)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def withdraw(workspace: Workspace, keep: Collection[str]) -> None:
    """Remove the manifest before its splits are replaced, and the splits that are no more."""
    earlier = read(workspace)
    (workspace.out / FILE).unlink(missing_ok=True)
    for path in workspace.out.glob("*.json") if earlier else ():
        if earlier and path.stem in earlier.splits and path.stem not in keep:
            path.unlink()


def write(
    workspace: Workspace,
    made_from: dict[str, Any],
    tallies: Mapping[str, Tally],
    made: Sequence[Decision],
    resources: Mapping[str, Resource],
    weighed: Verdicts,
) -> Manifest:
    total = Tally()
    for tally in tallies.values():
        total.add(tally)
    unused = []
    standing = {each.id for verdict in weighed.by_key.values() for each in verdict.decisions}
    for decision in made:
        question = decision.question
        why = verdicts.fault(decision.answer, resources)
        if question.kind == Kind.FOREIGN:
            why = "it answers another project's task"
        elif not why and decision.id in total.dead_ends:
            why = "the entity that it points to is gone, or points back"
        elif question.kind != Kind.NAME and question.key not in total.decided:
            changed = "entity" if question.document in total.decided else "document"
            why = f"its {changed} has changed, or is not in this corpus"
        elif decision.id not in standing:
            continue
        if why:
            unused.append(
                Unused(decision.id, decision.annotator, question.title, question.name, why)
            )
    manifest = Manifest(
        __version__,
        made_from,
        _outputs(workspace, tallies),
        total.counts(),
        {split: tally.counts() for split, tally in tallies.items()},
        {split: tally.self_relations for split, tally in tallies.items()},
        total.failures,
        len(made),
        unused,
    )
    files.write(workspace.out / FILE, msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
    return manifest
