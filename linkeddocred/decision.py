"""Questions and their answers, as `decisions/*.jsonl` stores them, and what they add up to."""

import datetime
from collections.abc import Collection
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from linkeddocred.model import Document, Entity, Span, content_key
from linkeddocred.page import Resource
from linkeddocred.text import spelling

FORMAT = 1


class Kind(StrEnum):
    ARTICLE = "article"
    """Which article did this document come from?"""
    NAME = "name"
    """What does this frequent name mean, wherever it has this type?"""
    ENTITY = "entity"
    """What does this entity link to?"""
    CHECK = "check"
    """Is this page right for this entity or, with no spans, this document's article?"""
    FOREIGN = "foreign"
    """Another project's task. Its answer is kept, and has no effect."""


class Choice(StrEnum):
    PAGE = "page"
    SAME = "same"
    """The same as another entity of the document."""
    ABSENT = "absent"
    """Not in Wikipedia."""
    NOT_ENTITY = "not-entity"
    AMBIGUOUS = "ambiguous"
    """The name has several meanings: ask about each entity."""
    RIGHT = "right"
    WRONG = "wrong"
    """The two answers to a check."""
    UNSURE = "unsure"
    UNUSABLE = "unusable"
    """The form made no sense. It is kept, and the question is asked again."""


def entity_key(document: str, spans: tuple[Span, ...]) -> str:
    return content_key(document, spans)


def name_key(name: str, entity_type: str) -> str:
    return content_key(spelling(name), entity_type)


def name_keys(document: Document, literal_types: Collection[str]) -> tuple[str, ...]:
    """Each entity's, or "" for a literal and where the corpus keeps it apart from a namesake."""
    keys = [
        "" if (kind := entity.type) in literal_types else name_key(document.main_name(entity), kind)
        for entity in document.entities
    ]
    first: dict[str, Entity] = {}
    shared = {
        key
        for key, entity in zip(keys, document.entities, strict=True)
        if key and (other := first.setdefault(key, entity)) is not entity
        if other.spans != entity.spans
    }
    return tuple("" if key in shared else key for key in keys)


class Question(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a person was asked, and what they were shown."""

    kind: Kind
    document: str = ""
    """The document's key; empty for a name."""
    title: str = ""
    spans: tuple[Span, ...] = ()
    name: str = ""
    type: str = ""
    context: str = ""
    candidates: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    """For a name, the keys of the documents whose sentences were shown."""
    settles: tuple[str, ...] = ()
    """For an adjudication, the ids of the decisions that disagreed."""
    page: str = ""
    """For a check, the title to judge."""

    @property
    def key(self) -> str:
        """What is asked. Candidates and wording are no part of it."""
        return content_key(self.subject, self.page) if self.kind == Kind.CHECK else self.subject

    @property
    def subject(self) -> str:
        """The key of the name, the entity or the document that it is about."""
        if self.kind == Kind.NAME:
            return name_key(self.name, self.type)
        return entity_key(self.document, self.spans) if self.spans else self.document


class Correction(Struct, frozen=True, omit_defaults=True, gc=False):
    """What an annotator changed in an entity."""

    type: str
    spans: tuple[Span, ...]
    split_off: tuple[Span, ...] = ()
    """Mentions that are of another entity."""


class Answer(Struct, frozen=True, omit_defaults=True, gc=False):
    choice: Choice
    page: str = ""
    """A title or a `references` id. For `SAME`, the other entity's title at the time, if any."""
    same_as: tuple[Span, ...] = ()
    correction: Correction | None = None
    raw: str = ""
    """What was typed, or the whole of an unusable form."""
    fault: str = ""
    """Why it is unusable."""
    wikidata: str = ""
    """The id that a published dataset gives the page."""


class Seed(Struct, frozen=True, gc=False):
    """How a published dataset says that it got a link."""

    method: str
    confidence: str


class Decision(Struct, frozen=True, omit_defaults=True, kw_only=True, gc=False):
    format: int
    id: str
    origin: str = ""
    """What the annotation tool calls this answer. An edit there is a later decision here."""
    annotator: str
    time: Annotated[datetime.datetime, Meta(tz=True)]
    seconds: float | None = None
    question: Question
    answer: Answer
    carried_from: str = ""
    """The name of the project or file that it was brought from."""
    first_id: str = ""
    """Its id there, if it had to be restated for another edition of the document."""
    seed: Seed | None = None
    """Set where this is a published dataset's link, and not an annotator's answer."""


class Verdict(Struct, frozen=True, array_like=True, gc=False):
    """Where all the decisions on one question leave it."""

    decisions: tuple[Decision, ...]
    """Those that stand, oldest first."""
    answer: Answer | None = None
    resource: Resource | None = None
    correction: Correction | None = None
    open_reason: str | None = None
    """Why there is no answer: `disagreement`, `unsure` or `unusable`."""

    def overrules(self, refusal: Decision) -> bool:
        """Whether a person has answered since a check found a page wrong."""
        return self.answer is not None and any(
            each.seed is None and each.time > refusal.time for each in self.decisions
        )


class Verdicts(Struct, frozen=True):
    by_key: dict[str, Verdict] = field(default_factory=dict)
    documents: frozenset[str] = frozenset()
    """The documents that have any, which saves making keys for all the others."""
    refusals: dict[str, list[Decision]] = field(default_factory=dict)
    """By document, the checks that found an entity's page wrong, with its title after redirects."""

    def on_article(self, document: str) -> Verdict | None:
        return self.by_key.get(document)

    def on_entity(self, document: str, spans: tuple[Span, ...]) -> Verdict | None:
        return self.by_key.get(entity_key(document, spans)) if document in self.documents else None
