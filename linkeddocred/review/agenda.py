"""What to ask, and in which order.

An article links most of a document, and a frequent name links many entities. So those come first,
and the entities that their answers may settle are held back until then.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from linkeddocred.decision import Verdict, Verdicts
from linkeddocred.layout import Layout
from linkeddocred.linking.correct import Corrected
from linkeddocred.linking.kinds import is_person
from linkeddocred.linking.outcome import Outcome
from linkeddocred.linking.proposal import Findings
from linkeddocred.linking.reasons import UNOPPOSED
from linkeddocred.model import Span
from linkeddocred.review.prompt import Context, Task
from linkeddocred.settings import Settings

CONTEXTS = 6


class Agenda(Struct, frozen=True):
    tasks: list[Task]
    config: str
    open_keys: frozenset[str]
    """The keys of all open questions, held back or not."""
    held_back: int

    def __repr__(self) -> str:
        return f"<Agenda: {len(self.tasks):,} tasks {self.kinds}, {self.held_back:,} held back>"

    @property
    def kinds(self) -> dict[str, int]:
        questions = (task.question for task in self.tasks)
        return dict(Counter("adjudication" if it.settles else it.kind.value for it in questions))


class Need(Struct, frozen=True, gc=False):
    """An entity that waits for an answer of its own."""

    index: int
    spans: tuple[Span, ...]
    name_key: str
    """The key of the name whose answer would link it, if one could."""


class Use(Struct, frozen=True, gc=False):
    """An open entity with a name that could be answered once for all."""

    name: str
    type: str
    document: str
    context: Context


def is_pending(verdict: Verdict | None) -> bool:
    """Whether an article or a name is still worth asking about. After "unsure", entities are."""
    return verdict is None or verdict.open_reason in ("disagreement", "unusable")


def needs(
    corrected: Corrected, findings: Findings, outcomes: Sequence[Outcome], verdicts: Verdicts
) -> list[Need]:
    """A document's open entities, in reading order. Twins are one question."""
    found = {}
    for index, outcome in enumerate(outcomes):
        if outcome.is_open and outcome.open_reason not in ("same-as-open", "unreachable"):
            name, spans = findings.name_keys[index], corrected.document.entities[index].spans
            shared = outcome.open_reason in UNOPPOSED and is_pending(verdicts.by_key.get(name))
            found[spans] = Need(index, spans, name if shared else "")
    return [found[spans] for spans in sorted(found)]


def needs_article(
    corrected: Corrected, findings: Findings, own: Sequence[Need], verdicts: Verdicts
) -> bool:
    verdict = verdicts.on_article(corrected.key)
    if verdict and verdict.open_reason == "disagreement":
        return True
    # With one entity left the answer can save nothing, and an untitled sentence is hard to trace.
    is_worth_it = len(own) > 1 and bool(corrected.document.title or corrected.document.sents[1:])
    return findings.article is None and is_pending(verdict) and is_worth_it


def uses(corrected: Corrected, own: Iterable[Need]) -> Iterator[tuple[str, Use]]:
    document, layout = corrected.document, None
    for need in own:
        if need.name_key:
            layout = layout or Layout.readable(document)
            entity = document.entities[need.index]
            name = document.main_name(entity)
            span = next(it for it in entity.spans if document.surface(it).endswith(name))
            context = context_of(document.title, layout, span)
            yield need.name_key, Use(name, entity.type, corrected.key, context)


def context_of(title: str, layout: Layout, span: Span) -> Context:
    low, high = layout.around(span)
    start, end = layout.offsets(span)
    return Context(title, layout.text[low:high], start - low, end - low)


def enough_uses(name: str, entity_type: str, settings: Settings) -> int:
    """How many open entities make their name worth one question."""
    usual = settings.thresholds.common_knowledge
    if settings.rules == "paper":
        return usual
    if " " in name:
        # A name of several words seldom has two meanings, and both its contexts are shown.
        return max(usual - 1, min(usual, 2))
    # A lone surname or first name nearly always has several.
    return 3 * usual if is_person(entity_type) else usual


def frequent(
    all_uses: Iterable[tuple[str, Use]], settings: Settings, verdicts: Verdicts
) -> dict[str, list[Use]]:
    """The names to ask about, commonest first."""
    by_name = defaultdict(list)
    for key, use in all_uses:
        by_name[key].append(use)
    wanted = [
        key
        for key, own in by_name.items()
        if len(own) >= enough_uses(own[0].name, own[0].type, settings) or key in verdicts.by_key
    ]
    return {key: by_name[key] for key in sorted(wanted, key=lambda key: -len(by_name[key]))}


def spread(own: Sequence[Use]) -> list[Use]:
    """A few uses from all over the corpus."""
    shown = min(CONTEXTS, len(own))
    return [own[index * len(own) // shown] for index in range(shown)]
