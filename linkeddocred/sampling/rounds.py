"""`ldr calibrate` and `ldr audit`: draw what is lacking, then say what the judgments show."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from linkeddocred import build, corpus, settings
from linkeddocred.calibration import results, samples
from linkeddocred.calibration.results import Audit, Calibration, Effect
from linkeddocred.calibration.samples import Round, Sample, Subject
from linkeddocred.calibration.sequential import next_round
from linkeddocred.errors import LdrError
from linkeddocred.linking.merge import merge
from linkeddocred.pipeline import Job, Linked
from linkeddocred.progress import Progress
from linkeddocred.sampling import drawing
from linkeddocred.tally import Tally
from linkeddocred.workspace import Workspace

BINS, MAX_BINS = 20, 100
EACH = 50


def calibrate(
    workspace: Workspace,
    progress: Progress,
    name: str,
    *,
    bins: int | None,
    per_bin: int | None,
    seed: int | None,
    target: float | None,
    sequential: bool,
    write: bool,
) -> Calibration:
    if name not in (Subject.ARTICLE, Subject.ALIGNMENT):
        raise LdrError(f'there is no threshold "{name}" to calibrate. Give article or alignment.')
    if bins is not None and not 1 <= bins <= MAX_BINS:
        raise LdrError(f"{bins} bins: give from 1 to {MAX_BINS}.")
    if target is not None and not 0 < target <= 1:
        raise LdrError(
            f"target {target:g}: not a precision above 0 and up to 1. For 95%, give 0.95."
        )
    if sequential and per_bin is not None:
        raise LdrError("--sequential chooses how many to judge in each bin. Leave out --per-bin.")
    subject = Subject(name)
    _advance(workspace, progress, subject, seed, per_bin, bins, target, sequential)
    found = results.calibration(workspace, subject)
    assert found is not None
    if found.threshold is None:
        return found
    thresholds = replace(workspace.settings.thresholds, **{name: found.threshold})
    advised = Workspace(workspace.folder, replace(workspace.settings, thresholds=thresholds))
    before = _outlook(workspace, progress)
    after = before if advised == workspace else _outlook(advised, progress)
    if write:
        with workspace.locked():
            now = settings.load(workspace.folder)  # It may have been edited meanwhile.
            thresholds = replace(now.thresholds, **{name: found.threshold})
            settings.save(workspace.folder, replace(now, thresholds=thresholds))
    return replace(found, effect=Effect(before[0], after[0], before[1], after[1]), written=write)


def audit(
    workspace: Workspace, progress: Progress, *, per_rule: int | None, seed: int | None
) -> Audit:
    _advance(workspace, progress, Subject.AUDIT, seed, per_rule)
    found = results.audit(workspace)
    assert found is not None
    return found


def _advance(
    workspace: Workspace,
    progress: Progress,
    subject: Subject,
    seed: int | None,
    each: int | None,
    bins: int | None = None,
    target: float | None = None,
    sequential: bool = False,
) -> None:
    """Store a new draw if the seed or the bins differ, and a new round if one is due."""
    if each is not None and each < 1:
        raise LdrError(f"a sample of {each} from each group: give 1 or more.")
    if seed is not None and not 0 <= seed < 2**63:
        raise LdrError(f"seed {seed}: give a whole number of 0 or more, with at most 18 digits.")
    with workspace.locked():
        sample = samples.load(workspace.folder, subject)
        if sample:
            seed = sample.draw.seed if seed is None else seed
            bins, target = bins or len(sample.draw.groups), target or sample.round.target
        lines: list[samples.Line] = []
        if sample is None or (seed, bins) != (sample.draw.seed, len(sample.draw.groups)):
            each = each or (None if sequential else EACH)
            sample = drawing.draw(
                workspace,
                progress,
                subject,
                number=sample.number + 1 if sample else 0,
                seed=seed or 0,
                bins=bins or BINS,
                each=each or 0,
            )
            lines += sample.draw, *chain.from_iterable(sample.items)
        else:
            _refuse_lost_documents(workspace, subject)
        sequential = sequential or sample.round.sequential
        asked = sample.round.asked
        if each:
            asked = _at_least(sample, each)
        elif sequential:
            asked = _next(workspace, sample, target or results.TARGET)
        if (following := Round(asked, target, sequential)) != sample.round or lines:
            samples.add(workspace.folder, subject, [*lines, following])


def _at_least(sample: Sample, each: int) -> tuple[int, ...]:
    asked = []
    for group, items, before in zip(
        sample.draw.groups, sample.items, sample.round.asked, strict=True
    ):
        if 0 < len(items) < min(each, group.size):
            raise LdrError(
                f"this sample can grow to {len(items):,} from each group, not to {each:,}."
                " Draw a new one with another --seed."
            )
        asked.append(max(before, min(each, len(items))))
    return tuple(asked)


def _next(workspace: Workspace, sample: Sample, target: float) -> tuple[int, ...]:
    """A round can consist of checks that were judged before, and then the next is due at once."""
    while True:
        bins = results.rows(workspace.folder, sample)
        if any(each.judged < each.asked for each in bins):
            break
        more = next_round([each.stratum for each in bins], target)
        if not any(more):
            break
        asked = tuple(each.asked + extra for each, extra in zip(bins, more, strict=True))
        sample = replace(sample, round=Round(asked))
    return sample.round.asked


def _refuse_lost_documents(workspace: Workspace, subject: Subject) -> None:
    """Such checks can never be asked, so the sample would wait for ever."""
    lost = {each.document: each.title for each in samples.waiting(workspace.folder, [subject])}
    for path in workspace.splits.values() if lost else ():
        for document in corpus.read(path):
            lost.pop(document.key, None)
    if lost:
        raise LdrError(
            f'{samples.path_of(workspace.folder, subject)}: "{min(lost.values())}" has changed or'
            " left the corpus since the sample was drawn. Draw a new one with another --seed."
        )


def _outlook(workspace: Workspace, progress: Progress) -> tuple[int, int]:
    """The entities linked and the decisions left, as a build would count them."""
    total = Tally()
    with build.running(workspace, progress) as run:
        for _, tally in run.over("Comparing thresholds", _count):
            total.add(tally)
    return total.counts().linked, total.backlog.work(()).decisions


def _count(job: Job, batch: Sequence[Linked]) -> Tally:
    tally = Tally()
    for linked in batch:
        tally.count(linked, merge(linked.corrected.document, linked.outcomes), job)
    return tally
