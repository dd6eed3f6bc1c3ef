"""What becomes of an entity."""

from typing import Any

from msgspec import Struct

from linkeddocred import titles
from linkeddocred.linking.reasons import NOT_AN_ENTITY
from linkeddocred.model import IGNORED, Confidence, Linking, Method
from linkeddocred.page import Resource, Status


class Outcome(Struct, frozen=True, gc=False):
    """A link, or the reason why there is none."""

    linking: Linking = Linking()
    open_reason: str | None = None

    @property
    def is_open(self) -> bool:
        return self.open_reason not in (None, NOT_AN_ENTITY)


LITERAL = Outcome(
    Linking(IGNORED, method=Method.LITERAL, confidence="A", evidence={"rule": "literal"})
)


def linking_to(
    to: Resource, method: Method, confidence: Confidence, evidence: dict[str, Any]
) -> Linking:
    evidence["verified"] = to.status == Status.ARTICLE
    return Linking(titles.resource(to.title), to.wikidata, None, method.value, confidence, evidence)
