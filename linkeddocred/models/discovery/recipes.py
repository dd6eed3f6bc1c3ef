"""Which prompts make an item's vector, and how they are weighed."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from linkeddocred.errors import LdrError
from linkeddocred.models.discovery.queries import MASK, PART, TEXT, Reading

Kind = Literal["relations", "types"]

ENCODER = "google-bert/bert-base-uncased"
PROMPTS: dict[Kind, dict[str, str]] = {
    "relations": {
        "plain": "{text} {head} [MASK] {tail}.",
        "noun": "{text} {head} is the [MASK] of {tail}.",
        "sentence": "{text} In this sentence, {head} is the [MASK] of {tail}.",
        "deduce": "{text} We deduce that {head} is the [MASK] of {tail}.",
        "empty": "{head} [MASK] {tail}.",
    },
    "types": {
        "plain": "{text} {mention} is a [MASK].",
        "such-as": "{text} [MASK] such as {mention}.",
    },
}
_SLOTS = {"relations": ("{head}", "{tail}"), "types": ("{mention}",)}
# Chosen on FewRel's val_wiki and CrossNER's train splits. A mention's own vector weighs 1.
_WEIGHTS = {"relations": {"plain": 4, "deduce": 1}, "types": {"such-as": 1}}


class Recipe(Struct, frozen=True):
    reading: Reading
    weights: tuple[float, ...]
    """Of each of an item's vectors."""
    raw: bool
    """Whether the vectors are clustered as they are, without normalising or reducing them."""


def recipe(kind: Kind, prompts: Sequence[str] = (), thesis: bool = False) -> Recipe:
    """A prompt is a name in `PROMPTS` or a template."""
    weights = dict.fromkeys(prompts, 1) or ({"plain": 1} if thesis else _WEIGHTS[kind])
    templates = tuple(PROMPTS[kind].get(each) or _checked(each, kind) for each in weights)
    mentions = not (prompts or thesis)
    own = [1] * len(_SLOTS[kind]) * mentions
    return Recipe(Reading(templates, mentions, not thesis), (*weights.values(), *own), thesis)


def _checked(template: str, kind: Kind) -> str:
    parts = PART.findall(template.removeprefix(TEXT))
    if parts.count(MASK) != 1 or set(parts) != {MASK, *_SLOTS[kind]}:
        raise LdrError(
            f'"{template}" is not a prompt. Give one of {", ".join(PROMPTS[kind])}, or a template'
            f" with one {MASK} and {' and '.join(_SLOTS[kind])}, and with {TEXT} only at its"
            f' start, such as "{PROMPTS[kind]["plain"]}"'
        )
    return template
