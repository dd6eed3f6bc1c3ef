"""How much people are asked, and how good their candidates are: `python -m benchmarks.effort`.

The model-labelled links of the pairs stand in for an annotator.
"""

import datetime
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.gold import BACKGROUND, PAIRS, WIKI, Judged, articles_of, judged
from linkeddocred import Project
from linkeddocred.decision import FORMAT, Answer, Choice, Decision, Kind, entity_key
from linkeddocred.review import decisions


def key(entity: Judged) -> str:
    corrected = entity.linked.corrected
    return entity_key(corrected.key, corrected.document.entities[entity.entity].spans)


def known_titles(cache: Path) -> set[str]:
    """Every page of the wiki, and every link's target."""
    known = set()
    for path in (WIKI, BACKGROUND):
        for page in articles_of(path, cache):
            known.update([page.title], (link.target for link in (*page.links, *page.other_links)))
    return known


def candidate_hits(project: Project, known: set[str]) -> list[tuple[Judged, tuple[str, ...]]]:
    """Each open entity whose right title the wiki knows, with its candidates."""
    shown = {task.question.key: task.question.candidates for task in project.agenda(True).tasks}
    return [
        (entity, shown[key(entity)])
        for entity in judged(project)
        if not entity.title and known.intersection(entity.acceptable)
    ]


def replay(project: Project) -> Counter[Kind]:
    """Answer every round until nothing is open, and count the decisions."""
    acceptable, by_name = {}, defaultdict(list)
    for entity in judged(project):
        acceptable[key(entity)] = entity.acceptable
        if not entity.title:
            by_name[entity.linked.findings.name_keys[entity.entity]].append(entity.acceptable)
    counts: Counter[Kind] = Counter()
    while tasks := project.agenda().tasks:
        made = []
        for task in tasks:
            question = task.question
            if question.kind == Kind.NAME:
                first, *others = by_name[question.key] or [[]]
                pages = [title for title in first if all(title in each for each in others)]
                otherwise = Choice.AMBIGUOUS
            else:
                pages, otherwise = acceptable.get(question.key), Choice.ABSENT
            is_new = not task.answered_by
            answer = Answer(Choice.PAGE, pages[0]) if pages and is_new else Answer(otherwise)
            counts[question.kind] += 1
            now = datetime.datetime.now(datetime.UTC)
            fields = {"annotator": "replay", "time": now, "question": question, "answer": answer}
            made.append(Decision(format=FORMAT, id=task.key, **fields))
        decisions.add(project.folder, made)
    assert project.build().total.open == 0
    return counts


def main(scratch: Path) -> None:
    settings = {"corpus": PAIRS, "wiki": [WIKI, BACKGROUND], "cache": scratch / "cache"}
    hits = candidate_hits(
        Project.create(scratch / "c", **settings), known_titles(scratch / "cache")
    )
    for size in (1, 5):
        found = sum(not set(shown[:size]).isdisjoint(each.acceptable) for each, shown in hits)
        print(f"Right page in the first {size}: {found} of {len(hits)}, {found / len(hits):.1%}")
    for rules in ("paper", "all"):
        project = Project.create(scratch / rules, rules=rules, **settings)
        estimate = project.build().work.decisions
        counts = replay(project)
        kinds = ", ".join(f"{count} {kind}" for kind, count in counts.items())
        print(f"Rules {rules}: {counts.total()} decisions ({kinds}); the estimate was {estimate}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
