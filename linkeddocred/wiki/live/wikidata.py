"""Wikidata's search for items by label or alias, or that of any other Wikibase."""

import unicodedata
from dataclasses import dataclass

from linkeddocred.errors import LdrError, Unreachable
from linkeddocred.wiki.live.answers import Answers, Kind
from linkeddocred.wiki.live.client import Client, Rejected

LONGEST_LABEL = 250

_ITEMS: Kind[list[str]] = Kind("item-search", list[str])


@dataclass(frozen=True)
class ItemSearch:
    client: Client
    answers: Answers
    language: str

    def ids(self, name: str, limit: int) -> list[str]:
        """The items that a name begins the label or an alias of, best first."""
        label = " ".join(unicodedata.normalize("NFC", name).split())[:LONGEST_LABEL]
        question = f"{label}|{limit}|{self.language}"
        return self.answers.one(_ITEMS, question, lambda: self._ask(label, limit)) if label else []

    def _ask(self, label: str, limit: int) -> list[str]:
        address = self.client.endpoint
        try:
            reply = self.client.call(
                address,
                action="wbsearchentities",
                search=label,
                language=self.language,
                type="item",
                limit=limit,
            )
        except Rejected as error:
            if error.code != "badvalue":
                raise
            raise LdrError(
                f"{error} Give --language a code such as en, and leave out --wiki or give it the"
                " api.php of a Wikibase."
            ) from None
        if reply.search is None:
            raise Unreachable(f'{address} said nothing of "{label}". Run again later.')
        return [hit.id for hit in reply.search]
