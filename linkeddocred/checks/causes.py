"""Why a mention's link differs between two builds, from its evidence and the manifests."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import Any

from linkeddocred.model import IGNORED, Document, Entity, Linking, Source
from linkeddocred.rule import BY_AGREEMENT, Rule

Evidence = dict[str, Any]
Inputs = dict[str, tuple[Any, Any]]
"""The settings and inputs that differ, each with its old and its new value."""


class Cause(StrEnum):
    DOCUMENT = "document"
    ENTITY = "entity"
    DECISION = "decision"
    REDIRECT = "redirect"
    WIKIDATA = "wikidata"
    ARTICLE = "article"
    REVISION = "revision"
    THRESHOLD = "threshold"
    SETTING = "setting"
    RULE = "rule"
    UNKNOWN = "unknown"


_THRESHOLDS = {
    Rule.ALIGNED: ("thresholds.alignment",),
    **dict.fromkeys(BY_AGREEMENT, ("thresholds.agreement", "thresholds.agreement_pages")),
}


class Version:
    """A document as one build has it."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def grounds(self) -> set[str]:
        entities = self.document.entities
        return {_ground(each) for entity in entities for each in _evidence(entity)}

    @cached_property
    def decisions(self) -> set[str]:
        return {each for entity in self.document.entities for each in _decisions(entity)}


def why(
    old: Entity | None, new: Entity | None, before: Version, after: Version, inputs: Inputs | None
) -> tuple[Cause, str]:
    """The nearest cause, in a document whose tokens are the same. `inputs` needs two manifests."""
    if old is None or new is None:
        return Cause.ENTITY, f"the mention was {'added' if old is None else 'removed'}"
    was, now = old.linking or Linking(), new.linking or Linking()
    if was.wikipedia_resource == now.wikipedia_resource:
        return Cause.WIKIDATA, "the page has another Wikidata id"
    # A merged entity holds the evidence of all its parts, so only what is new to the document,
    # or gone from it, can be the cause.
    if made := _decisions(new) - before.decisions:
        return Cause.DECISION, f"new decision {', '.join(sorted(made))}"
    if dropped := _decisions(old) - after.decisions:
        return Cause.DECISION, f"decision {', '.join(sorted(dropped))} no longer counts"
    gone = [each for each in _evidence(old) if _ground(each) not in after.grounds]
    fresh = [each for each in _evidence(new) if _ground(each) not in before.grounds]
    if _is_linked(was) and _is_linked(now) and (moved := _pointers(old) & _pointers(new)):
        return Cause.REDIRECT, f"{min(moved)} now leads to another page"
    is_merged = any("merged" in (each.evidence or {}) for each in (was, now))
    if not is_merged and (old.spans, old.type) != (new.spans, new.type):
        return Cause.ENTITY, "the entity has other mentions or another type"
    rules = {str(each.get("rule")) for each in gone + fresh}
    return (
        _other_source(before.document.source, after.document.source, inputs or {})
        or _other_settings(rules, inputs or {})
        or _other_rule(gone, fresh, inputs)
    )


def _other_source(
    old: Source | None, new: Source | None, inputs: Inputs
) -> tuple[Cause, str] | None:
    was, now = (repr(each.title) if each else "none" for each in (old, new))
    if was != now:
        settings = _told(inputs, "thresholds.article")
        return Cause.ARTICLE, "; ".join((f"the article was {was} and is {now}", *settings))
    if old and new and old.revision != new.revision:
        return Cause.REVISION, f"revision {old.revision} of {was} became {new.revision}"
    return None


def _other_settings(rules: set[str], inputs: Inputs) -> tuple[Cause, str] | None:
    was_off, is_off = inputs.get("rules_off", ((), ()))
    switched = rules & (set(was_off or ()) ^ set(is_off or ()))
    settings = ["rules_off"] * bool(switched) + ["literal_types"] * ("literal" in rules)
    if told := _told(inputs, *settings, "rules"):
        return Cause.SETTING, "; ".join(told)
    names = (name for rule, own in _THRESHOLDS.items() if rule in rules for name in own)
    if told := _told(inputs, *names):
        return Cause.THRESHOLD, "; ".join(told)
    if told := _told(inputs, "complete"):
        return Cause.SETTING, told[0]
    return None


def _other_rule(
    gone: list[Evidence], fresh: list[Evidence], inputs: Inputs | None
) -> tuple[Cause, str]:
    # An answer that leaves an entity open, such as a disagreement, leaves no evidence.
    if inputs and "decisions" in inputs and (not fresh or len(inputs) == 1):
        return Cause.DECISION, "the stored decisions differ"
    details = [f"{each.get('rule')} no longer holds" for each in gone]
    details += [f"{each.get('rule')} now holds" for each in fresh]
    if inputs:
        details.append(f"the builds differ in {', '.join(inputs)}")
    detail = "; ".join(dict.fromkeys(details))
    return (Cause.RULE, detail) if gone or fresh else (Cause.UNKNOWN, detail or "no evidence")


def _told(inputs: Inputs, *names: str) -> list[str]:
    return [f"{n} was {inputs[n][0]} and is {inputs[n][1]}" for n in names if n in inputs]


def _is_linked(link: Linking) -> bool:
    return link.wikipedia_resource not in (None, IGNORED)


def _evidence(entity: Entity) -> Iterator[Evidence]:
    """The entity's own, that of the entities merged into it, and that of any it is the same as."""
    waiting: list[Any] = [entity.linking and entity.linking.evidence]
    while waiting:
        if isinstance(each := waiting.pop(), list):
            waiting += each
        elif isinstance(each, dict):
            yield each
            waiting += each.get("merged"), each.get("of")


def _ground(evidence: Evidence) -> str:
    return repr([evidence.get(key) for key in ("rule", "anchor", "target", "decisions")])


def _decisions(entity: Entity) -> set[str]:
    lists = (each.get("decisions") for each in _evidence(entity))
    return {str(decision) for own in lists if isinstance(own, list) for decision in own}


def _pointers(entity: Entity) -> set[str]:
    """What editors and annotators wrote, before redirects."""
    targets = {repr(each["target"]) for each in _evidence(entity) if each.get("target")}
    return targets | {f"the answer of decision {each}" for each in _decisions(entity)}
