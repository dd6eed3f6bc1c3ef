"""Count what a build did, for its manifest."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from linkeddocred import __version__
from linkeddocred.decision import Decision, Kind, Verdicts, entity_key
from linkeddocred.linking.merge import Merged
from linkeddocred.manifest import Counts, Manifest, SelfRelation, Unused, outputs
from linkeddocred.model import Method
from linkeddocred.page import Resource
from linkeddocred.pipeline import Job, Linked
from linkeddocred.review import agenda, verdicts
from linkeddocred.review.estimate import Backlog
from linkeddocred.workspace import Workspace


class Tally:
    """Counts that add up over documents, batches and splits."""

    def __init__(self) -> None:
        self.numbers: Counter[str | tuple[str, str]] = Counter()
        self.self_relations: list[SelfRelation] = []
        self.failures: list[str] = []
        self.backlog = Backlog()
        self.decided: set[str] = set()
        self.dead_ends: set[str] = set()

    def count(self, linked: Linked, merged: Merged, job: Job) -> None:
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
        self._count_questions(linked, job)
        seen += (
            "linked_in_input"
            for entity, outcome in zip(
                linked.corrected.original.entities, linked.outcomes, strict=False
            )
            if outcome.is_open and entity.linking and entity.linking.wikipedia_resource
        )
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
        if (key := linked.corrected.key) in job.verdicts.documents:
            self.decided.update([key], (entity_key(key, it) for it in linked.corrected.positions))
            for verdict, outcome in zip(linked.corrected.verdicts, linked.outcomes, strict=True):
                if verdict and outcome.open_reason == "unusable":
                    self.dead_ends.update(decision.id for decision in verdict.decisions)

    def _count_questions(self, linked: Linked, job: Job) -> None:
        corrected, numbers = linked.corrected, self.backlog.numbers
        needs = agenda.needs(corrected, linked.findings, linked.outcomes, job.verdicts)
        if agenda.needs_article(corrected, linked.findings, needs, job.verdicts):
            numbers.update(articles=1, waiting=len(needs))
            return
        numbers["open"] += len(needs)
        numbers["linkable"] += sum(it.linking.method != Method.LITERAL for it in linked.outcomes)
        for need in needs:
            if need.name_key:
                entity = corrected.document.entities[need.index]
                name = corrected.document.main_name(entity)
                enough = agenda.enough_uses(name, entity.type, job.settings)
                self.backlog.names[need.name_key, enough] += 1

    def add(self, other: "Tally") -> None:
        self.numbers += other.numbers
        self.self_relations += other.self_relations
        self.failures += other.failures
        self.backlog.add(other.backlog)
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


def summed(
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
        elif question.kind != Kind.NAME and question.subject not in total.decided:
            changed = "entity" if question.document in total.decided else "document"
            why = f"its {changed} has changed, or is not in this corpus"
        elif decision.id not in standing:
            continue
        if why:
            unused.append(
                Unused(decision.id, decision.annotator, question.title, question.name, why)
            )
    return Manifest(
        __version__,
        made_from,
        outputs(workspace, tallies),
        total.counts(),
        {split: tally.counts() for split, tally in tallies.items()},
        {split: tally.self_relations for split, tally in tallies.items()},
        total.failures,
        total.backlog.work([each for each in made if each.question.kind != Kind.CHECK]),
        len(made),
        unused,
    )
