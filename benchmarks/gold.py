"""Score a build of the document-and-article pairs against their model-labelled links."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from linkeddocred import Project, titles
from linkeddocred.build import running
from linkeddocred.page import Page
from linkeddocred.parallel import Inline
from linkeddocred.pipeline import Linked
from linkeddocred.progress import silent
from linkeddocred.wiki.local import open_pages

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PAIRS = DATA / "pairs" / "pairs.json"
WIKI = DATA / "pairs" / "wiki.xml"
BACKGROUND = DATA / "pairs" / "background.xml.bz2"
DOCRED = [
    DATA / "docred" / "train_annotated.json.gz",
    DATA / "docred" / "test.json.gz",
    DATA / "redocred" / "dev_revised.json.gz",
    DATA / "redocred" / "test_revised.json.gz",
]


@dataclass(frozen=True)
class Judged:
    linked: Linked
    entity: int
    acceptable: list[str]

    @property
    def title(self) -> str | None:
        resource = self.linked.outcomes[self.entity].linking.wikipedia_resource
        return resource and titles.clean(resource)

    @property
    def rule(self) -> str | None:
        evidence = self.linked.outcomes[self.entity].linking.evidence
        return evidence and evidence["rule"]

    @property
    def is_right(self) -> bool:
        return self.title in self.acceptable


def articles_of(dump: Path, cache: Path) -> Iterator[Page]:
    source = open_pages(dump, cache, as_of=None, executor=Inline())
    return (next(source.pages(abstract.title)) for abstract in list(source.abstracts()))


def linked_documents(project: Project) -> list[Linked]:
    with running(project.workspace, silent) as run:
        return [each for _, batch in run.over("Linking", _whole) for each in batch]


def _whole(job, batch):
    return batch


def judged(project: Project) -> Iterator[Judged]:
    """The entities of `pairs.json` that have a judgment, before merging."""
    gold = json.loads((DATA / "pairs" / "links.json").read_text("utf-8"))
    for linked, own in zip(linked_documents(project), gold.values(), strict=True):
        for entity, acceptable in own.items():
            if acceptable is not None:
                yield Judged(linked, int(entity), list(map(titles.clean, acceptable)))


def coverage_and_precision(entities: list[Judged]) -> tuple[float, float]:
    linked = [entity for entity in entities if entity.title]
    return len(linked) / len(entities), sum(entity.is_right for entity in linked) / len(linked)
