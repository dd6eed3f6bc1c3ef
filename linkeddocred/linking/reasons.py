"""Why an entity can be without a link."""

NOT_AN_ENTITY = "not-an-entity"
WITHDRAWN = "withdrawn"

OPEN_REASONS = {
    "no-article": "its document has no article",
    "unreachable": "the wiki failed to answer; the next build asks again",
    "no-link": "no editor linked it",
    "low-score": "the link at its place covers other words",
    "conflict": "editors' links disagree",
    "disambiguation": "its link leads to a disambiguation page",
    "red-link": "its link leads to no page",
    "section": "its link leads to a part of a page",
    "other-topic": "its link leads to a list, or to a topic that only concerns it",
    "short-name": "only a part of its name is linked, to that part's own page",
    "unusual": "a link elsewhere in the page is not what its name usually means",
    "other-sense": "this page suggests another meaning than its name's usual one",
    "untitled": "it is the subject of a saved page that gives no title",
    "namesake": "another entity here has the same name",
    "disagreement": "annotators disagree",
    "unsure": "the annotator was unsure",
    "unusable": "the answer could not be used",
    "same-as-open": "it is the same as an entity that is open",
    WITHDRAWN: "a check found its link wrong",
    NOT_AN_ENTITY: "an annotator removed it",
}

SILENT = frozenset({"disambiguation", "other-topic"})
"""Such a link says nothing about the entity, so it contradicts nothing."""

UNOPPOSED = SILENT | {"no-article", "no-link", "low-score"}
"""The page says nothing against the usual meaning of the entity's name."""
