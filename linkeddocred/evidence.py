"""Ask the wiki about a batch of documents: their articles, and where the proposals lead."""

from collections.abc import Callable, Sequence
from itertools import chain

from msgspec.structs import replace

from linkeddocred import titles
from linkeddocred.decision import Verdict, name_keys
from linkeddocred.errors import Unreachable
from linkeddocred.layout import Layout
from linkeddocred.linking import identify
from linkeddocred.linking.identify import Match, Via
from linkeddocred.linking.proposal import Findings
from linkeddocred.linking.propose import Proposer
from linkeddocred.linking.reading import Reading
from linkeddocred.model import Document
from linkeddocred.page import Page, Status
from linkeddocred.search import Search
from linkeddocred.settings import Settings
from linkeddocred.wiki.wiki import Wiki

HITS = 5
_PROMISING = 0.15
"""A hit whose lead shares less of the document than this is not worth fetching."""
_IN_THE_BODY = 0.2


class _Inquiry:
    """The articles that one document has been compared with."""

    def __init__(self, document: Document, wiki: Wiki, threshold: float) -> None:
        self.document, self._wiki, self._threshold = document, wiki, threshold
        self.layout = Layout.spaced(document)
        self.pages: dict[Match, Page] = {}
        self.hits: list[Match] = []
        self.failure: str | None = None

    @property
    def is_settled(self) -> bool:
        return any(identify.is_certain(match, self._threshold) for match in self.pages)

    def read(self, title: str, via: Via) -> None:
        try:
            for page in self._wiki.pages(title) if not self.failure else ():
                match = identify.compare(self.document, self.layout.text, page, via)
                if match.shared < identify.COPY and page.has_markup:
                    match, page = self._past_the_lead(match, page)
                self.pages[match] = page
                if self.is_settled:
                    return
        except Unreachable as error:
            self.failure = str(error)

    def _past_the_lead(self, match: Match, lead: Page) -> tuple[Match, Page]:
        """The whole article, if much of the document is in its body."""
        pages = self._wiki.pages(lead.title, whole=True)
        whole = next((page for page in pages if page.revision == lead.revision), lead)
        if len(whole.text) > len(lead.text):
            longer = identify.compare(self.document, self.layout.text, whole, match.via)
            if longer.shared > match.shared + _IN_THE_BODY:
                return longer, whole
        return match, lead

    def consider(self, title: str, lead: str) -> None:
        if any(match.title == title for match in self.pages):
            return
        page = Page(title, None, lead)
        match = identify.compare(self.document, self.layout.text, page, Via.SEARCH)
        # A live wiki gives today's lead, which may have been rewritten since the date.
        is_its_subject = not (self.hits or match.doubt)
        if is_its_subject or match.shared >= min(_PROMISING, self._threshold):
            self.read(title, Via.SEARCH)
        self.hits.append(match)

    def choice(self) -> tuple[Match, Page] | None:
        if (match := identify.choose(list(self.pages), self._threshold)) is None:
            return None
        # An abstract may fit best, but only the page itself has links.
        same = [each for each in self.pages if each.title == match.title]
        with_links = [each for each in same if self.pages[each].has_markup]
        if with_links and match not in with_links:
            match = identify.ranked(with_links)[0]
        return match, self.pages[match]

    def rivals(self, chosen: Match | None) -> tuple[Match, ...]:
        best: dict[str, Match] = {}
        for match in (*identify.ranked(list(self.pages)), *identify.ranked(self.hits)):
            if chosen is None or match.title != chosen.title:
                best.setdefault(match.title, match)
        return tuple(best.values())[:HITS]


def find_articles(
    documents: Sequence[Document],
    verdicts: Sequence[Verdict | None],
    wiki: Wiki,
    search: Callable[[], Search],
    settings: Settings,
    *,
    always_search: bool = False,
) -> list[tuple[Reading | None, Findings]]:
    """Each document's article: by a person's decision, else by title, else by search."""
    inquiries = [_Inquiry(document, wiki, settings.thresholds.article) for document in documents]
    own_titles = [titles.clean(document.title) for document in documents]
    resources = wiki.lookup(own_titles)
    unsettled, disputed = [], []
    for inquiry, title, verdict in zip(inquiries, own_titles, verdicts, strict=True):
        if verdict and verdict.answer:
            if verdict.resource:
                inquiry.read(verdict.resource.title, Via.DECISION)
            continue
        if verdict and verdict.open_reason == "disagreement":
            disputed.append(inquiry)
        if (resource := resources[title]).status not in (Status.MISSING, Status.DISAMBIGUATION):
            # After a merge, the text is in the history of what is now a redirect.
            if resource.title != title:
                inquiry.read(resource.title, Via.REDIRECT)
            if not inquiry.is_settled:
                inquiry.read(title, Via.TITLE)
        if always_search or not inquiry.is_settled:
            unsettled.append(inquiry)
    if unsettled:
        _search_for(unsettled, search(), wiki)
    results: list[tuple[Reading | None, Findings]] = []
    for inquiry in inquiries:
        undecided = inquiry.failure or inquiry in disputed
        match, page = (not undecided and inquiry.choice()) or (None, None)
        reading = (
            Reading(inquiry.document, inquiry.layout, page, settings.literal_types)
            if page
            else None
        )
        findings = nothing(inquiry.document, settings, inquiry.failure)
        results.append((reading, replace(findings, article=match, rivals=inquiry.rivals(match))))
    return results


def _search_for(inquiries: Sequence[_Inquiry], search: Search, wiki: Wiki) -> None:
    try:
        hits = search.search([inquiry.layout.text for inquiry in inquiries], HITS)
        leads = wiki.leads({title for found in hits for title in found})
    except Unreachable as error:
        # One by one, the failure is only its own document's. What was answered is not asked again.
        if len(inquiries) == 1:
            inquiries[0].failure = str(error)
        else:
            for inquiry in inquiries:
                _search_for([inquiry], search, wiki)
        return
    for inquiry, found in zip(inquiries, hits, strict=True):
        for title in found:
            inquiry.consider(title, leads.get(title, ""))


def nothing(document: Document, settings: Settings, failure: str | None) -> Findings:
    keys = name_keys(document, settings.literal_types)
    return Findings(None, (), ((),) * len(keys), keys, failure)


def gather(found: Sequence[tuple[Reading | None, Findings]], wiki: Wiki) -> list[Findings]:
    """Add the rules' proposals. The wiki is asked once for the whole batch, in each round."""
    proposers = {index: Proposer(reading) for index, (reading, _) in enumerate(found) if reading}
    usages = wiki.anchors({name for each in proposers.values() for name in each.names_wanted()})
    usages |= wiki.anchors(
        {n for each in proposers.values() for n in each.more_names_wanted(usages)}
    )
    wanted = (chain(each.titles_wanted(usages), each.targets()) for each in proposers.values())
    resources = wiki.lookup(set(chain.from_iterable(wanted)))
    for each in proposers.values():
        each.go_on(usages, resources)
    targets = {target for each in proposers.values() for target in each.targets()}
    resources |= wiki.lookup(targets - resources.keys())
    return [
        replace(
            findings,
            proposals=proposers[index].finished(resources),
            difference=reading.difference(),
        )
        if reading
        else findings
        for index, (reading, findings) in enumerate(found)
    ]
