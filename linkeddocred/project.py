"""The Python interface: one method for each command."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from linkeddocred import files, manifest, sample, settings, workspace
from linkeddocred.calibration import samples
from linkeddocred.errors import LdrError
from linkeddocred.manifest import Manifest
from linkeddocred.progress import Progress, silent
from linkeddocred.workspace import Workspace

if TYPE_CHECKING:
    from linkeddocred.calibration.results import Audit, Calibration
    from linkeddocred.campaign import Receipt
    from linkeddocred.carry import Carried
    from linkeddocred.explain import Explanation
    from linkeddocred.review.agenda import Agenda
    from linkeddocred.review.agreement import Agreement
    from linkeddocred.review.exports import Harvest
    from linkeddocred.studio.sync import Pushed

PathLike = str | os.PathLike[str]


class Status(Struct, frozen=True):
    manifest: Manifest | None
    """The last build's, or None before the first."""
    changed: tuple[str, ...]
    """The settings and inputs that have changed since."""
    checks: int = 0
    """Those of a calibration or an audit that wait. They are asked before any other question."""

    def __repr__(self) -> str:
        changed = f"; changed since: {', '.join(self.changed)}" if self.changed else ""
        following = f"; next: ldr {self.next_command}" if self.next_command else ""
        built = self.manifest.total.summary if self.manifest else "not built"
        return f"<Status: {built}{changed}{following}>"

    @property
    def next_command(self) -> str | None:
        if self.manifest is None or self.changed or self.manifest.failures:
            return "build"
        return "annotate export tasks.json" if self.manifest.total.open or self.checks else None

    def as_dict(self) -> dict[str, Any]:
        """What `ldr status --json` prints."""
        built = msgspec.to_builtins(self.manifest) if self.manifest else {}
        return {
            "built": self.manifest is not None,
            "changed": list(self.changed),
            **built.pop("total", {}),
            "splits": built.get("splits", {}),
            "decisions": built.get("decisions"),
            "decisions_left": self.manifest and self.manifest.work.decisions,
            "hours_left": self.manifest and round(self.manifest.work.hours, 2),
            "checks_left": self.checks,
            "unused_decisions": built.get("unused_decisions", []),
            "next": self.next_command and f"ldr {self.next_command}",
        }


class Project:
    """A project folder. Settings are read afresh by every call."""

    def __init__(self, folder: PathLike = ".", *, progress: Progress = silent) -> None:
        self.folder = workspace.load(Path(folder)).folder
        self._progress = progress

    def __repr__(self) -> str:
        return f"Project({str(self.folder)!r})"

    @classmethod
    def create(
        cls,
        folder: PathLike,
        *,
        corpus: PathLike | Iterable[PathLike],
        wiki: PathLike | Iterable[PathLike] = (),
        progress: Progress = silent,
        **others: Any,
    ) -> "Project":
        """Make a new project. `others` are the remaining settings of `ldr.toml`."""
        _refuse_existing(Path(folder))
        workspace.save(Path(folder), _settings({"corpus": corpus, "wiki": wiki, **others}))
        return cls(folder, progress=progress)

    @classmethod
    def create_sample(cls, folder: PathLike, *, progress: Progress = silent) -> "Project":
        """Make a project of the sample that comes with the package."""
        _refuse_existing(Path(folder))
        return cls.create(folder, progress=progress, **sample.copy_to(Path(folder)))

    @classmethod
    def start(cls, here: PathLike = ".", *, progress: Progress = silent, **given: Any) -> "Project":
        """The project for these files under `here/projects`, made or updated as needed.

        Without files it is the current project, or else the sample. From then on,
        `Project(here)` and commands run in `here` mean this project.
        """
        from linkeddocred.corpus import split_name

        here = Path(here)
        folder = workspace.locate(here)
        if given.get("corpus") and folder != here:
            folder = here / "projects" / split_name(Path(_settings(given).corpus[0]))
        elif folder is None:
            if given:
                raise LdrError("no corpus to link. Give --corpus a file (with make: CORPUS=).")
            folder = here / "projects" / "sample"
        if not (folder / settings.FILE).exists():
            cls.create(folder, **given) if given else cls.create_sample(folder)
        elif given:
            workspace.save(folder, _settings(workspace.load(folder).as_given() | given))
        if folder != here:
            files.write(here / workspace.POINTER, f"{os.path.relpath(folder, here)}\n".encode())
        return cls(folder, progress=progress)

    @property
    def workspace(self) -> Workspace:
        return workspace.load(self.folder)

    @property
    def is_sample(self) -> bool:
        return sample.is_sample(self.workspace)

    def build(self, *, workers: int | None = None, scheduler: str | None = None) -> Manifest:
        """Write `out/<split>.json` for each split, and return the counts."""
        from linkeddocred.build import build

        _at_least_one("workers", workers)
        return build(self.workspace, self._progress, workers, scheduler)

    def align(self, doc: int | str, split: str | None = None) -> "Explanation":
        """How one document, given by index or title, is linked."""
        from linkeddocred.explain import explain

        return explain(self.workspace, doc, split, self._progress)

    def status(self) -> Status:
        current = self.workspace
        checks = len(samples.waiting(current.folder))
        if (built := manifest.read(current)) is None:
            return Status(None, (), checks)
        return Status(built, manifest.changes(current, built), checks)

    def agenda(self, everything: bool = False, limit: int | None = None) -> "Agenda":
        """The open questions as tasks. `everything` adds those that earlier answers may settle."""
        from linkeddocred import build, campaign

        _at_least_one("limit", limit)
        with build.running(self.workspace, self._progress) as run:
            return campaign.plan(run, everything, limit)

    def export_tasks(
        self, path: PathLike, *, everything: bool = False, limit: int | None = None
    ) -> tuple["Agenda", Path]:
        """Write tasks for Label Studio. Returns them, and the path of their labeling config."""
        from linkeddocred.review import exports

        agenda = self.agenda(everything, limit)
        tasks = (task.json for task in agenda.tasks)
        return agenda, exports.write_tasks(Path(path), tasks, agenda.config)

    def import_answers(
        self, paths: PathLike | Iterable[PathLike], *, annotator: str | None = None
    ) -> "Receipt":
        """Store the answers of Label Studio's exports, and build. One bad file stops them all."""
        from linkeddocred.review import exports

        read = [exports.read(path, annotator=annotator) for path in _paths(paths)]
        return self.store(
            exports.Harvest(
                [decision for each in read for decision in each.decisions],
                sum(each.skips for each in read),
                sum(each.drafts for each in read),
            )
        )

    def store(self, harvest: "Harvest") -> "Receipt":
        from linkeddocred import campaign

        return campaign.store(self.workspace, self._progress, harvest)

    def push(
        self,
        annotators: Sequence[str],
        *,
        overlap: float = 0.1,
        adjudicator: str | None = None,
        limit: int | None = None,
        url: str | None = None,
    ) -> "Pushed":
        """Send the open questions to a Label Studio server, one project for each annotator."""
        from linkeddocred.studio import sync

        with self.workspace.locked():
            if (campaign := self.workspace.settings.campaign) is None:
                campaign = os.urandom(6).hex()
                settings.save(self.folder, replace(self.workspace.settings, campaign=campaign))
        agenda = self.agenda(limit=limit)
        with self.workspace.locked():
            return sync.push(
                agenda,
                campaign,
                annotators,
                overlap=overlap,
                adjudicator=adjudicator,
                limit=limit,
                url=url,
                progress=self._progress,
            )

    def pull(self, *, url: str | None = None) -> "Receipt":
        """Store the answers that the server has, and build."""
        from linkeddocred.studio import sync

        if (campaign := self.workspace.settings.campaign) is None:
            raise LdrError(
                f"{self.folder}: nothing has been pushed. Run `ldr annotate push` first."
            )
        return self.store(sync.pull(campaign, url=url, progress=self._progress))

    def export(
        self,
        format: str,
        out: PathLike | None = None,
        *,
        licence: str | None = None,
        tell: Callable[[str], None] = lambda note: None,
    ) -> list[Path]:
        """Write the dataset in another format. `tell` is given a line on whatever is left out."""
        from linkeddocred.export import export

        target = None if out is None else Path(out)
        return export(self.workspace, format, target, self._progress, licence=licence, tell=tell)

    def carry(self, source: PathLike) -> "Carried":
        """Take decisions from another edition's project, or links from a Linked-DocRED file."""
        from linkeddocred import carry

        return carry.carry(self.workspace, Path(source), self._progress)

    def calibrate(
        self,
        threshold: str,
        *,
        bins: int | None = None,
        per_bin: int | None = None,
        seed: int | None = None,
        target: float | None = None,
        sequential: bool = False,
        write: bool = False,
    ) -> "Calibration":
        """Draw a sample for "article" or "alignment", or say what its judgments show.

        An option that is left out stays as the stored sample has it.
        """
        from linkeddocred.sampling import rounds

        return rounds.calibrate(
            self.workspace,
            self._progress,
            threshold,
            bins=bins,
            per_bin=per_bin,
            seed=seed,
            target=target,
            sequential=sequential,
            write=write,
        )

    def audit(self, *, per_rule: int | None = None, seed: int | None = None) -> "Audit":
        """Draw a sample of each rule's links, or say what its judgments show."""
        from linkeddocred.sampling import rounds

        return rounds.audit(self.workspace, self._progress, per_rule=per_rule, seed=seed)

    def kappa(self, exports: PathLike | Iterable[PathLike] = ()) -> "Agreement":
        """How well annotators agree, in the stored decisions or in these export files."""
        from linkeddocred import build, campaign
        from linkeddocred.review import agreement

        with build.running(self.workspace, self._progress) as run:
            if paths := _paths(exports):
                return campaign.agreement_of(paths, run.job.wiki)
            return agreement.measure(run.decisions, run.resources)


def _paths(given: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))


def _at_least_one(name: str, number: int | None) -> None:
    if number is not None and number < 1:
        raise LdrError(f"{name} {number}: give 1 or more, or leave it out.")


def _refuse_existing(folder: Path) -> None:
    if (folder / settings.FILE).exists():
        raise LdrError(
            f"{folder} is already a project. Edit its {settings.FILE}, or choose another folder."
        )


def _settings(given: dict[str, Any]) -> settings.Settings:
    def plain(value: object) -> object:
        return os.fspath(value) if isinstance(value, os.PathLike) else value

    values = {name: plain(value) for name, value in given.items()}
    for name in ("corpus", "wiki"):
        paths: Any = values.get(name, ())
        values[name] = [paths] if isinstance(paths, str) else list(map(plain, paths))
    return settings.check(values, "settings")
