"""What could not be carried, and why."""

from msgspec import Struct

REASONS = {
    "no-document": "its document is not in this corpus",
    "other-mentions": "the editions differ in its mentions",
    "joined": "it is joined here with an entity that has another answer, or none",
    "undecided": "it has no agreed answer, and the editions differ in its mentions",
    "same-as": "it is the same as an entity that differs between the editions",
    "no-link": "the source has no link for it",
    "bad-link": "its link is not a title, or lacks a method or a confidence",
    "two-links": "the source has the document twice, with different links",
    "foreign": "it answers a third project's task",
    "unusable": "it is stored, but cannot be used here",
}


class Left(Struct, frozen=True, omit_defaults=True):
    reason: str
    title: str
    name: str = ""
    decision: str = ""
    detail: str = ""


class Uncertain(Exception):
    """Stops the carrying of one entity. Its argument is one of `REASONS`."""
