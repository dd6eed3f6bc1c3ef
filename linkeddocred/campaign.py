"""Ask people what the rules leave open, and take in their answers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, field
from msgspec.structs import replace

from linkeddocred import build, corpus, prompts
from linkeddocred.build import Run
from linkeddocred.calibration import samples
from linkeddocred.decision import Decision, Kind, Question, entity_key
from linkeddocred.errors import LdrError
from linkeddocred.manifest import Manifest, Unused
from linkeddocred.parallel import batched
from linkeddocred.pipeline import Job, Linked
from linkeddocred.progress import Progress
from linkeddocred.review import agenda, decisions, exports, form, verdicts
from linkeddocred.review.agenda import Agenda, Use
from linkeddocred.review.prompt import Task
from linkeddocred.wiki.wiki import Wiki
from linkeddocred.workspace import Workspace

if TYPE_CHECKING:
    from linkeddocred.review.agreement import Agreement


class _Survey(Struct):
    """What is open, before anything is looked up for it."""

    keys: set[str] = field(default_factory=set)
    uses: list[tuple[str, Use]] = field(default_factory=list)
    types: set[str] = field(default_factory=set)
    articles: list[tuple[int, str]] = field(default_factory=list)
    """How many entities wait for each article, and its key."""
    entities: list[tuple[str, str]] = field(default_factory=list)
    """The key of each entity that waits for no article, and that of its name."""


def _survey(everything: bool, job: Job, batch: Sequence[Linked]) -> _Survey:
    survey = _Survey()
    for linked in batch:
        corrected = linked.corrected
        needs = agenda.needs(corrected, linked.findings, linked.outcomes, job.verdicts)
        waits = agenda.needs_article(corrected, linked.findings, needs, job.verdicts)
        entities = [(entity_key(corrected.key, it.spans), it.name_key) for it in needs]
        survey.keys.update([corrected.key] * waits, (key for key, _ in entities))
        survey.articles += [(len(needs), corrected.key)] * waits
        survey.types.update(m.type for each in corrected.document.entities for m in each.mentions)
        if everything or not waits:
            survey.uses += agenda.uses(corrected, needs)
            survey.entities += entities
    return survey


def _ask(wanted: frozenset[str], job: Job, batch: Sequence[Linked]) -> list[Task]:
    """The batch's article and entity tasks that have one of the keys."""
    drafts = []
    for linked in batch:
        needs = agenda.needs(linked.corrected, linked.findings, linked.outcomes, job.verdicts)
        if (key := linked.corrected.key) in wanted:
            drafts.append(prompts.for_article(job, linked, len(needs)))
        if needs := [need for need in needs if entity_key(key, need.spans) in wanted]:
            drafts += prompts.for_entities(job, linked, needs)
    return list(map(prompts.task, prompts.complete(job, drafts)))


def _ask_names(job: Job, batch: Sequence[Sequence[Use]]) -> list[Task]:
    drafts = [prompts.for_name(job, uses) for uses in batch]
    return list(map(prompts.task, prompts.complete(job, drafts)))


def _ask_checks(
    checks: Mapping[str, Sequence[Question]], job: Job, batch: Sequence[Linked]
) -> list[Task]:
    """In reading order, which says nothing of a check's score or rule."""
    own = [
        (question, linked.corrected.document)
        for linked in batch
        for question in sorted(checks.get(linked.corrected.key, ()), key=lambda it: it.spans)
    ]
    return list(map(prompts.task, prompts.for_checks(job, own)))


def _checks(run: Run) -> list[Task]:
    by_document: dict[str, list[Question]] = {}
    for question in samples.waiting(run.workspace.folder):
        by_document.setdefault(question.document, []).append(question)
    batches = run.over("Making checks", partial(_ask_checks, by_document)) if by_document else ()
    return [task for _, tasks in batches for task in tasks]


def plan(run: Run, everything: bool, limit: int | None = None) -> Agenda:
    """Checks, articles by the entities they serve, names by frequency, entities by document."""
    whole = _Survey()
    for _, survey in run.over("Surveying", partial(_survey, everything)):
        whole.keys |= survey.keys
        whole.uses += survey.uses
        whole.types |= survey.types
        whole.articles += survey.articles
        whole.entities += survey.entities
    settings = run.job.settings
    names = agenda.frequent(whole.uses, settings, run.job.verdicts)
    checks = _checks(run)
    in_order = [
        *(task.question.key for task in checks),
        *(key for _, key in sorted(whole.articles, key=lambda pair: -pair[0])),
        *names,
        *(key for key, name in whole.entities if everything or name not in names),
    ]
    # A document can be in two splits. Candidates cost searches, so the limit comes before them.
    wanted = list(dict.fromkeys(in_order))[:limit]
    batches = run.over("Making tasks", partial(_ask, frozenset(wanted)))
    made = [*checks, *(task for _, tasks in batches for task in tasks)]
    named = [names[key] for key in wanted if key in names]
    with run.progress("Making tasks for names", len(named)) as advance:
        for tasks in run.map(partial(_ask_names, run.whole_job), batched(named, build.BATCH)):
            made += tasks
            advance(len(tasks))
    by_key = {task.question.key: task for task in made}
    unique = [by_key[key] for key in wanted]
    keys = frozenset(whole.keys.union(names, (task.question.key for task in checks)))
    config = form.config(sorted(whole.types.union(settings.literal_types)))
    return Agenda(unique, config, keys, len(keys) - len(unique))


class Receipt(Struct, frozen=True):
    new: int
    known: int
    """Decisions that were already stored."""
    skips: int
    drafts: int
    unused: list[Unused]
    """The new decisions that are kept but have no effect."""
    manifest: Manifest
    """Of the build that took them in."""


def store(workspace: Workspace, progress: Progress, harvest: exports.Harvest) -> Receipt:
    """Store the answers, before anything else can fail, and then build with them."""
    with workspace.locked():
        new = decisions.add(workspace.folder, _own(workspace, harvest.decisions))
    try:
        built = build.build(workspace, progress)
    except LdrError as error:
        raise LdrError(f"the answers are stored, but the build failed: {error}") from error
    ids = {decision.id for decision in new}
    unused = [each for each in built.unused_decisions if each.id in ids]
    known = len({decision.id for decision in harvest.decisions}) - len(new)
    return Receipt(len(new), known, harvest.skips, harvest.drafts, unused, built)


def _own(workspace: Workspace, made: Sequence[Decision]) -> list[Decision]:
    """A name's key is the same in every corpus, so its examples tell whose question it was."""
    wanted = {key for decision in made for key in decision.question.examples}
    for path in workspace.splits.values() if wanted else ():
        wanted.difference_update(document.key for document in corpus.read(path))
    return [
        replace(each, question=replace(each.question, kind=Kind.FOREIGN))
        if each.question.examples and wanted.issuperset(each.question.examples)
        else each
        for each in made
    ]


def agreement_of(paths: Iterable[Path], wiki: Wiki | None = None) -> "Agreement":
    """Agreement within export files. Without a wiki, titles are compared as they stand."""
    from linkeddocred.review import agreement

    found = {each.id: each for path in paths for each in exports.read(path).decisions}
    made = sorted(found.values(), key=lambda decision: (decision.time, decision.id))
    return agreement.measure(made, verdicts.look_up(made, wiki or Wiki(())))
