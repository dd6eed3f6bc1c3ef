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
    LANGUAGE = "language"
    EDITORS_AGREE = "editors-agree"
    LINKED_SENSE = "linked-sense"
    TOWN_IN_REGION = "town-in-region"
    NATIONALITY = "nationality"
    INITIALS = "initials"
    SOLE_TITLE = "sole-title"

    @property
    def method(self) -> Method:
        if self == Rule.ALIGNED:
            return Method.ALIGNMENT
        return Method.COMMON_KNOWLEDGE if self in FROM_OTHER_PAGES else Method.LINKS_IN_PAGE

    @property
    def confidence(self) -> Confidence:
        return "A" if self == Rule.ALIGNED else "B"


ON_A_TITLE = (Rule.TOWN_IN_REGION, Rule.SOLE_TITLE)
"""That the text has the very title counts as one page that agrees."""

BY_AGREEMENT = (Rule.LANGUAGE, Rule.EDITORS_AGREE, Rule.NATIONALITY, Rule.INITIALS, *ON_A_TITLE)
"""These rest on other pages alone, so the thresholds of agreement apply."""

FROM_OTHER_PAGES = (*BY_AGREEMENT, Rule.LINKED_SENSE)
"""These favour a name's commonest sense, as many entity linkers do."""

PAPER_RULES = (Rule.ALIGNED, Rule.LINKS_IN_PAGE)
