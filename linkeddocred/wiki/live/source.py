"""A wiki's API as a source. Texts are as of a date; titles, leads and search are as of today."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property
from typing import TypeVar
from urllib.parse import urljoin

from msgspec import Struct

from linkeddocred.errors import Unreachable
from linkeddocred.model import content_key
from linkeddocred.page import Abstract, Entry, Page
from linkeddocred.titles import clean, is_legal
from linkeddocred.wiki import wikitext
from linkeddocred.wiki.live import is_wikipedia, replies
from linkeddocred.wiki.live.answers import Answers, Kind
from linkeddocred.wiki.live.client import Client, Rejected
from linkeddocred.wiki.live.history import History, stamp
from linkeddocred.wiki.site import Site

BATCH = 50
WIKIDATA = "https://www.wikidata.org/w/api.php"

_NAME_LISTS = "|".join(
    f"Template:{name}" for name in ("Dmbox", "Set index article", "Surname", "Given name")
)
"""Set indexes and lists of names lack the disambiguation property, but are no one thing either."""
_ABOUT: dict[str, str | int] = {
    "redirects": 1,
    "ppprop": "disambiguation|wikibase_item",
    "tltemplates": _NAME_LISTS,
    "tllimit": "max",
}
_LEAD_TEXT: dict[str, str | int] = {"rvprop": "content", "rvslots": "main", "rvsection": 0}


class _Facts(Struct, frozen=True):
    site: str
    id: str
    case_sensitive: bool
    namespaces: dict[str, int]
    redirect_words: list[str]


class _Held(Struct, frozen=True):
    """What stands under a title, spelled as the wiki spells it."""

    redirect: str | None = None
    fragment: str = ""
    disambiguation: bool = False
    wikidata: str | None = None


_FACTS: Kind[_Facts] = Kind("site", _Facts)
_HELD: Kind[_Held | None] = Kind("title", _Held | None)
_LEAD: Kind[str | None] = Kind("lead", str | None)
_HITS: Kind[list[str]] = Kind("search", list[str])
_ITEM: Kind[str | None] = Kind("wikidata-id", str | None)
_OWNER: Kind[str | None] = Kind("revision-title", str | None)

T = TypeVar("T")


class LiveSource:
    """It stays in the process that opened it, so that calls go out one at a time."""

    def __init__(self, client: Client, answers: Answers, as_of: datetime) -> None:
        self._client, self._answers = client, answers
        self._history = History(client, answers, as_of.replace(tzinfo=as_of.tzinfo or UTC))
        self.endpoint = client.endpoint

    @property
    def fingerprint(self) -> str:
        return "live-" + content_key(self.endpoint, stamp(self._history.as_of))

    @property
    def requests(self) -> int:
        """How many have been sent, retries included."""
        return self._client.requests

    @property
    def site(self) -> str:
        """The address that a title is added to."""
        return urljoin(self.endpoint, "/wiki/") if is_wikipedia(self.endpoint) else self._facts.site

    def entries(self, titles: Collection[str]) -> dict[str, Entry]:
        return {
            title: Entry(
                held.redirect and clean(held.redirect),
                held.fragment,
                held.disambiguation,
                held.wikidata,
            )
            for title, (_, held) in self._held(titles).items()
        }

    def pages(self, title: str, *, whole: bool = False) -> Iterator[Page]:
        for spelling in self._spelled([title]):
            for revision, text in self._history.texts(spelling, self._is_article):
                yield wikitext.parse(title, revision, text, self._namespaces, whole=whole)

    def leads(self, titles: Collection[str]) -> dict[str, str]:
        spelled = self._spelled(titles)
        return {
            spelled[spelling]: wikitext.lead_text(spelled[spelling], text, self._namespaces)
            for spelling, text in self._each(_LEAD, spelled, self._ask_leads).items()
            if not self._is_redirect(text)
        }

    def titles_by_id(self, ids: Collection[str]) -> dict[str, str]:
        """Wikidata answers for a Wikipedia. Any other wiki knows only the ids it has shown."""
        wanted = [id for id in ids if re.fullmatch(r"Q[1-9][0-9]{0,9}", id)]
        if is_wikipedia(self.endpoint):
            return self._each(_ITEM, wanted, self._ask_wikidata)
        return {id: title for id, title in self._answers.get(_ITEM, wanted).items() if title}

    def titles_by_revision(self, revisions: Collection[str]) -> dict[str, str]:
        wanted = [id for id in revisions if re.fullmatch(r"[1-9][0-9]{0,11}", id)]
        return self._each(_OWNER, wanted, self._ask_owners)

    def anchors(self, names: Collection[str]) -> dict[str, dict[str, int]]:
        """None, since the API does not say with which words a page is linked."""
        return {}

    def abstracts(self) -> Iterator[Abstract]:
        """None, since the wiki's own search stands in for an index."""
        return iter(())

    def __len__(self) -> int:
        return 0

    def __bool__(self) -> bool:
        """A source without abstracts is a source still."""
        return True

    def search(self, words: str, limit: int, *, in_text: bool) -> list[str]:
        """Articles with all the words. Their entries and leads come in the same reply."""

        def ask() -> list[str]:
            query = self._client.query(
                generator="search",
                gsrsearch=words,
                gsrnamespace=0,
                # Disambiguation pages and redirects take up places.
                gsrlimit=min(limit + 3, BATCH),
                prop="pageprops|templates|revisions",
                # Left to itself, a plain wiki searches titles, and CirrusSearch favours them.
                **({"gsrwhat": "text"} if in_text else {}) | _ABOUT | _LEAD_TEXT,
            ).query
            self._keep_titles(query)
            self._keep_leads(query)
            ranked = sorted(query.pages, key=lambda page: page.index)
            return [page.title for page in ranked if page.exists and not _lists_names(page)]

        hits = self._answers.one(_HITS, f"{words}|{limit}|{'text' if in_text else 'title'}", ask)
        return list(dict.fromkeys(map(clean, hits)))[:limit]

    def _each(
        self, kind: Kind[T | None], questions: Iterable[str], ask: Callable[[list[str]], None]
    ) -> dict[str, T]:
        """The answers other than "there is none". `ask` keeps whatever one reply shows."""
        wanted = sorted(set(questions))
        found = self._answers.get(kind, wanted)
        lacking = [question for question in wanted if question not in found]
        while lacking:
            batch = lacking[:BATCH]
            # An earlier reply, or another command, may have answered by now.
            if not (new := self._answers.get(kind, batch)):
                ask(batch)
                if not (new := self._answers.get(kind, batch)):
                    raise Unreachable(f'{self.endpoint} said nothing of "{batch[0]}".')
            found |= new
            lacking[:BATCH] = [question for question in batch if question not in new]
        return {question: answer for question, answer in found.items() if answer is not None}

    def _held(self, titles: Collection[str]) -> dict[str, tuple[str, _Held]]:
        """The wiki's own spelling of each title, and what it holds there."""
        spellings = {
            title: [title, title[0].lower() + title[1:]] if self._facts.case_sensitive else [title]
            for title in filter(is_legal, titles)
        }
        held = self._each(_HELD, (s for own in spellings.values() for s in own), self._ask_titles)
        return {
            title: (spelling, held[spelling])
            for title, own in spellings.items()
            for spelling in reversed(own)
            if spelling in held and clean(held[spelling].redirect or "") != title
        }

    def _spelled(self, titles: Collection[str]) -> dict[str, str]:
        """The titles by the wiki's spellings, less those that it is already known to lack."""
        legal = list(filter(is_legal, titles))
        if legal and self._facts.case_sensitive:
            return {spelling: title for title, (spelling, _) in self._held(legal).items()}
        known = self._answers.get(_HELD, legal)
        return {title: title for title in legal if known.get(title, True)}

    def _ask_titles(self, titles: list[str]) -> None:
        reply = self._client.query(titles="|".join(titles), prop="pageprops|templates", **_ABOUT)
        self._keep_titles(reply.query)

    def _keep_titles(self, query: replies.Query) -> None:
        held: dict[str, _Held | None] = {each.title: None for each in query.interwiki}
        for page in query.pages:
            item = page.pageprops.get("wikibase_item")
            held[page.title] = _Held(None, "", _lists_names(page), item) if page.exists else None
        for hop in query.redirects:
            held[hop.start] = None if hop.tointerwiki else _Held(hop.to, hop.tofragment)
        # A change of Unicode form leads to a title that may itself be normalized.
        for hop in sorted(query.normalized, key=lambda hop: hop.fromencoded):
            held[hop.asked] = _Held(hop.to) if held.get(hop.to) else None
        self._answers.add(_HELD, held)
        items = {each.wikidata: title for title, each in held.items() if each and each.wikidata}
        self._answers.add(_ITEM, {item: clean(title) for item, title in items.items()})

    def _ask_leads(self, titles: list[str]) -> None:
        reply = self._client.query(titles="|".join(titles), prop="revisions", **_LEAD_TEXT)
        self._keep_leads(reply.query)

    def _keep_leads(self, query: replies.Query) -> None:
        leads: dict[str, str | None] = {each.title: None for each in query.interwiki}
        leads |= {hop.asked: None for hop in query.normalized}
        for page in query.pages:
            # A reply that grows too large leaves pages without their text, to be asked again.
            if page.revisions or not page.exists:
                leads[page.title] = page.revisions[0].text if page.exists else None
        self._answers.add(_LEAD, leads)

    def _ask_owners(self, revisions: list[str]) -> None:
        query = self._client.query(revids="|".join(revisions), prop="revisions", rvprop="ids").query
        owners = {
            str(revision.revid): clean(page.title) if page.exists else None
            for page in query.pages
            for revision in page.revisions
        }
        self._answers.add(_OWNER, dict.fromkeys(query.badrevids) | owners)

    def _ask_wikidata(self, ids: list[str]) -> None:
        wiki = self._facts.id
        try:
            reply = self._client.call(
                WIKIDATA,
                action="wbgetentities",
                ids="|".join(ids),
                props="sitelinks",
                sitefilter=wiki,
            )
        except Rejected as error:
            if error.code != "no-such-entity":
                raise
            # One id that was never given out fails the whole batch.
            if len(ids) == 1:
                self._answers.add(_ITEM, {ids[0]: None})
            else:
                self._ask_wikidata(ids[: len(ids) // 2])
            return
        found: dict[str, str | None] = {}
        for id, item in reply.entities.items():
            link = item.sitelinks.get(wiki) if isinstance(item.sitelinks, dict) else None
            found[id] = clean(link.title) if link else None
        self._answers.add(_ITEM, found)

    @cached_property
    def _facts(self) -> _Facts:
        return self._answers.one(_FACTS, "", self._ask_facts)

    def _ask_facts(self) -> _Facts:
        parts = "general|namespaces|namespacealiases|magicwords"
        query = self._client.query(meta="siteinfo", siprop=parts).query
        if (general := query.general) is None:
            raise Unreachable(f"{self.endpoint} did not describe its wiki.")
        return _Facts(
            urljoin(self.endpoint, general.server) + general.articlepath.partition("$1")[0],
            general.wikiid,
            general.case == "case-sensitive",
            {
                name: each.id
                for each in (*query.namespaces.values(), *query.namespacealiases)
                for name in (each.name, each.canonical, each.alias)
                if name
            },
            [word for each in query.magicwords if each.name == "redirect" for word in each.aliases],
        )

    @cached_property
    def _namespaces(self) -> Site:
        return Site.with_namespaces(self._facts.namespaces)

    def _is_redirect(self, text: str) -> bool:
        words = sorted({"#REDIRECT", *self._facts.redirect_words}, key=len, reverse=True)
        keyword = rf"(?i)\A\s*(?:{'|'.join(map(re.escape, words))})"
        return wikitext.redirect(re.sub(keyword, "#REDIRECT", text)) is not None

    def _is_article(self, text: str) -> bool:
        return bool(text) and not self._is_redirect(text)


def _lists_names(page: replies.Page) -> bool:
    return "disambiguation" in page.pageprops or bool(page.templates)
