"""Which revisions of a page to read, in at most five requests and usually one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from msgspec import Struct

from linkeddocred.errors import Unreachable
from linkeddocred.wiki.live import replies
from linkeddocred.wiki.live.answers import Answers, Kind
from linkeddocred.wiki.live.client import Client

EARLIER = (timedelta(days=90), timedelta(days=365))
LATER = timedelta(days=225)
"""From DocRED's date this reaches the end of 2018, which is the date that the thesis used."""
LISTED = 500
"""The most edits that one reply lists."""
_REDIRECT_GROWTH = 200
"""Bytes that categories and tags may add to a redirect without making it an article."""


class Edit(Struct, frozen=True):
    id: int
    time: datetime
    size: int
    """Zero where the text is hidden."""


class Start(Struct, frozen=True):
    """The revision nearest to a date, and whether the page has others."""

    edit: Edit
    is_first: bool
    latest: int


_START: Kind[Start | None] = Kind("revision-at", Start | None)
_EDITS: Kind[list[Edit]] = Kind("history", list[Edit])
_TEXT: Kind[str] = Kind("text", str)


@dataclass(frozen=True)
class History:
    client: Client
    answers: Answers
    as_of: datetime

    def texts(self, title: str, is_article: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
        """Revisions and their wikitext, likeliest first. Later ones cost only if they are read."""
        question = f"{title}|{stamp(self.as_of)}"
        start = self.answers.one(_START, question, lambda: self._start(title))
        if start is None:
            return
        [text] = self._texts([start.edit.id])
        if usable := is_article(text):
            yield start.edit.id, text
        if start.is_first and start.latest == start.edit.id:
            return
        date = max(self.as_of, start.edit.time)
        edits = self.answers.one(_EDITS, question, lambda: self._edits(title, start, date + LATER))
        others = _others(start, edits, date, usable=usable)
        seen = {text}
        for revision, other in zip(others, self._texts(others), strict=True):
            if other not in seen and is_article(other):
                seen.add(other)
                yield revision, other

    def _start(self, title: str) -> Start | None:
        # A page made after the date has nothing older, and then its first revision is nearest.
        for direction in ("older", "newer"):
            page = self._page(
                title, self.as_of, direction, rvlimit=1, rvprop="ids|timestamp|size|content"
            )
            if not page.exists:
                return None
            for revision in page.revisions:
                self.answers.add(_TEXT, {str(revision.revid): revision.text})
                return Start(_edit(revision), revision.parentid == 0, page.lastrevid)
        raise Unreachable(f'{self.client.endpoint} gave no revision of "{title}".')

    def _edits(self, title: str, start: Start, until: datetime) -> list[Edit]:
        edits = self._listing(title, until)
        # On a busy page, the edits after the date fill the whole reply.
        if len(edits) == LISTED and edits[-1].time >= start.edit.time:
            edits += self._listing(title, start.edit.time)
        return list(dict.fromkeys(edits))

    def _listing(self, title: str, until: datetime) -> list[Edit]:
        page = self._page(title, until, "older", rvlimit=LISTED, rvprop="ids|timestamp|size|sha1")
        return [_edit(revision) for revision in page.revisions]

    def _page(self, title: str, at: datetime, direction: str, **more: str | int) -> replies.Page:
        query = self.client.query(
            titles=title,
            prop="info|revisions",
            rvstart=stamp(at),
            rvdir=direction,
            rvslots="main",
            **more,
        ).query
        if not query.pages and not query.interwiki:
            raise Unreachable(f'{self.client.endpoint} said nothing of "{title}".')
        return query.pages[0] if query.pages else replies.Page()

    def _texts(self, revisions: Sequence[int]) -> list[str]:
        ids = list(map(str, revisions))
        found = self.answers.get(_TEXT, ids)
        while lacking := [id for id in ids if id not in found]:
            query = self.client.query(
                revids="|".join(lacking), prop="revisions", rvprop="ids|content", rvslots="main"
            ).query
            given = {str(each.revid): each.text for page in query.pages for each in page.revisions}
            self.answers.add(_TEXT, dict.fromkeys(query.badrevids, "") | given)
            if not (new := self.answers.get(_TEXT, lacking)):
                raise Unreachable(f"{self.client.endpoint} left out revision {lacking[0]}.")
            found |= new
        return [found[id] for id in ids]


def stamp(when: datetime) -> str:
    return when.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def _edit(revision: replies.Revision) -> Edit:
    time = revision.timestamp or datetime.fromtimestamp(0, UTC)
    return Edit(revision.revid, time, 0 if revision.sha1hidden else revision.size)


def _others(start: Start, edits: Sequence[Edit], date: datetime, *, usable: bool) -> list[int]:
    """A few revisions around the date, from a listing that runs from new to old."""
    visible = [edit for edit in edits if edit.size and edit.id != start.edit.id]
    earlier = [edit for edit in visible if edit.time <= start.edit.time]
    later = [edit for edit in visible if edit.time > start.edit.time]
    # The edit before comes first, since the one at the date may be vandalism.
    chosen = earlier[:1]
    if not usable:
        # After a merge, the last text is the last revision that is longer than a redirect.
        chosen += [edit for edit in earlier if edit.size > start.edit.size + _REDIRECT_GROWTH][:1]
    chosen += later[-1:] + later[:1]
    for age in EARLIER:
        chosen += [edit for edit in earlier if date - edit.time >= age][:1]
    ids = [edit.id for edit in chosen] + ([] if later else [start.latest])
    return [id for id in dict.fromkeys(ids) if id and id != start.edit.id]
