"""What the report and `ldr status` say about rules and the work left."""

from math import ceil

from linkeddocred.review.estimate import Work
from linkeddocred.rule import Rule

RULES = {
    Rule.ALIGNED: "an editor linked the words at its place",
    Rule.SUBJECT: "it is what the article is about",
    Rule.BOLD_NAME: "the lead gives it in bold as the subject's name",
    Rule.PARTIAL_LINK: "the link at its place has a region, honorific or other word more or less",
    Rule.LINKS_IN_PAGE: "the page links the same name elsewhere",
    Rule.LEADING_THE: 'the page links the name without its "the"',
    Rule.LINKED_TITLE: "the page links an article of this title",
    Rule.FULLER_NAME: "the page links a fuller form of the name",
    Rule.DEMONYM: "the page links the place that this word is for",
    Rule.SURNAME: "it is the surname of a linked person here",
    Rule.ACRONYM: "it is the acronym of a linked entity here",
    Rule.EDITORS_AGREE: "other pages' editors agree on the name",
    Rule.LINKED_SENSE: "the page links one of the name's senses on other pages",
    Rule.LANGUAGE: "the sentence uses it as the name of a language",
    Rule.TOWN_IN_REGION: "other pages link it together with the region that follows it",
    Rule.NATIONALITY: "other pages' editors agree on the country that this word is for",
    Rule.INITIALS: "other pages' editors agree on what the letters stand for",
    Rule.SOLE_TITLE: "other pages link it only to the article of this title",
}
ANSWERS = {
    "decision": "an answer on this entity",
    "name-decision": "an answer on the name",
    "same-as": "an answer joined it to another entity",
    "carried": "it comes from a published dataset",
}


def work_left(work: Work) -> str:
    time = f"{work.hours:.1f} hours" if work.hours >= 1 else f"{ceil(work.hours * 60)} min"
    pace = "your annotators' median" if work.is_measured else "assumed"
    return (
        f"About {work.decisions:,} decisions are left ({work.articles:,} on articles,"
        f" {work.names:,} on names): {time} at {work.seconds_each:g} s each ({pace})."
    )
