"""Which article a document was taken from.

Shared text alone cannot tell: articles on sister subjects are written from one pattern and
share more than an article shares with its own text of some years before. So a candidate must
also be about the same thing, by its title or by the names and years that both texts open with.
"""

import re
from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from linkeddocred import titles
from linkeddocred.linking.align import shared_runs
from linkeddocred.model import Document
from linkeddocred.page import Page
from linkeddocred.text import squeeze, words

RUN = 20
"""Text is shared where this many letters in a row are equal."""
OPENING = 160
"""About one sentence, in letters."""
TITLED_SHARE = 0.15
"""Under the document's own title this much shared text is enough..."""
TITLED_NAMES = 0.5
"""...and so is this share of the document's names, in a lead that has been rewritten."""
COPY = 0.8
"""Shared text that outweighs a title or a year that differs."""
VERBATIM, EXCERPT = 0.95, 80
"""A document of this many letters, with this share of them in the page, is a passage of it."""
MARGIN = 0.1
"""How far the best article found by search must be ahead of the next acceptable one."""

_NAMES_TRIED = 200
_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d)")


class Via(StrEnum):
    TITLE = "title"
    REDIRECT = "redirect"
    SEARCH = "search"
    DECISION = "decision"


class Match(Struct, frozen=True, array_like=True):
    """How well one article fits a document."""

    title: str
    revision: int | None
    via: Via
    similarity: float
    """The thesis's Levenshtein similarity of the document and the lead."""
    shared: float
    """The share of the document that the lead has word for word."""
    doubt: str | None
    """Why it seems to be about something else, however much text it shares."""

    def accepted(self, threshold: float) -> bool:
        if self.via in (Via.TITLE, Via.DECISION):
            return self.doubt is None
        return self.doubt is None and self.shared > threshold


def compare(document: Document, text: str, page: Page, via: Via) -> Match:
    ours, theirs = squeeze(text), squeeze(page.text)
    shared = sum(length for _, _, length in shared_runs(ours, theirs, RUN)) / max(len(ours), 1)
    doubt = None
    if via == Via.TITLE:
        if shared < TITLED_SHARE and _names_kept(document, theirs) < TITLED_NAMES:
            doubt = "other text"
        elif shared < COPY and _years_differ(text, page) and _names_kept(document, theirs) < 0.75:
            doubt = "other years"
    elif via != Via.DECISION and not _is_excerpt(document, ours, theirs, shared):
        if not _opens_alike(document, ours, page, theirs) or not _has_title_words(text, page):
            doubt = "other subject"
        elif _years_differ(text, page):
            doubt = "other years"
        elif via == Via.SEARCH and shared < COPY and _titled_otherwise(document, text, page):
            doubt = "other title"
    # Knowing about how far apart they are lets rapidfuzz fill in only a band of its table.
    score = Levenshtein.normalized_similarity(
        ours, theirs, score_hint=shared if len(ours) > 9999 else None
    )
    return Match(page.title, page.revision, via, round(score, 4), round(shared, 4), doubt)


def is_certain(match: Match, threshold: float) -> bool:
    """Whether there is no need to look further."""
    return match.accepted(threshold) and match.shared > max(threshold, 0.5)


def choose(matches: Sequence[Match], threshold: float) -> Match | None:
    """The one acceptable article, or none if two are too close to call."""
    accepted = ranked([match for match in matches if match.accepted(threshold)])
    if not accepted:
        return None
    best = accepted[0]
    close = [match for match in accepted if match.shared > best.shared - MARGIN]
    if named := [match for match in close if match.via != Via.SEARCH]:
        return named[0]
    return best if len({match.title for match in close}) == 1 else None


def ranked(matches: Sequence[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: (-match.shared, -match.similarity))


def _is_excerpt(document: Document, ours: str, theirs: str, shared: float) -> bool:
    """A passage from further on need not name the subject. A look-alike would have other names."""
    names = [name for entity in document.entities for name in document.names(entity)]
    is_copy = shared >= VERBATIM and len(ours) >= EXCERPT and len(set(names)) > 1
    return is_copy and all(squeeze(name) in theirs for name in names)


def _names_kept(document: Document, lead: str) -> float:
    names = [document.names(entity) for entity in document.entities[:_NAMES_TRIED]]
    kept = sum(any(squeeze(name) in lead for name in own) for own in names)
    return kept / len(names) if len(names) >= 4 else 0.0


def _years_differ(text: str, page: Page) -> bool:
    """Each text opens with years, and the other has none of them anywhere."""
    ours, theirs = _YEAR.findall(text, 0, OPENING), _YEAR.findall(page.text, 0, OPENING)
    return (
        bool(ours and theirs)
        and not any(year in page.text for year in ours)
        and not any(year in text for year in theirs)
    )


def _opens_alike(document: Document, ours: str, page: Page, theirs: str) -> bool:
    """Each text's first name stands in the other, and no later than it does in its own."""
    if spans := [entity.spans[0] for entity in document.entities]:
        first = squeeze(document.surface(min(spans)))
        if not _stands_alike(first, ours, theirs) and first != squeeze(page.title):
            return False
    title = titles.without_qualifier(page.title)
    names = [squeeze(name) for name in (*page.bold[:1], title, title.partition(",")[0])]
    opening = [name for name in names if name in theirs[:OPENING]]
    return not opening or any(_stands_alike(name, theirs, ours) for name in opening)


def _stands_alike(name: str, own: str, other: str) -> bool:
    return name in other[: own.find(name) + len(name) + RUN]


def _has_title_words(text: str, page: Page) -> bool:
    """What the title and the lead's opening both say, the document says too."""
    telling = {word for part in page.title.split() if not part.islower() for word in words(part)}
    return telling.intersection(words(page.text[: 2 * OPENING])) <= set(words(text))


def _titled_otherwise(document: Document, text: str, page: Page) -> bool:
    """The document's title is a real one, not a number, and names something else."""
    own = set(words(titles.without_qualifier(titles.clean(document.title))))
    in_text = own.intersection(words(text))
    is_real = any(len(word) > 2 and not word.isdigit() for word in in_text)
    return is_real and own != set(words(titles.without_qualifier(page.title)))
