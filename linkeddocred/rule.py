"""The names of the rules, as evidence and settings give them."""

from enum import StrEnum

from linkeddocred.model import Confidence, Method


class Rule(StrEnum):
    """In order of precedence."""

    ALIGNED = "aligned-link"
    SUBJECT = "subject"
    BOLD_NAME = "bold-name"
    PARTIAL_LINK = "partial-link"
    LINKS_IN_PAGE = "links-in-page"
    LEADING_THE = "leading-the"
    LINKED_TITLE = "linked-title"
    FULLER_NAME = "fuller-name"
    DEMONYM = "demonym"
    SURNAME = "surname"
    ACRONYM = "acronym"
    EDITORS_AGREE = "editors-agree"
    LINKED_SENSE = "linked-sense"

    @property
    def method(self) -> Method:
        if self == Rule.ALIGNED:
            return Method.ALIGNMENT
        return Method.COMMON_KNOWLEDGE if self in FROM_OTHER_PAGES else Method.LINKS_IN_PAGE

    @property
    def confidence(self) -> Confidence:
        return "A" if self == Rule.ALIGNED else "B"


FROM_OTHER_PAGES = (Rule.EDITORS_AGREE, Rule.LINKED_SENSE)
"""These favour a name's commonest sense, as many entity linkers do."""

PAPER_RULES = (Rule.ALIGNED, Rule.LINKS_IN_PAGE)
