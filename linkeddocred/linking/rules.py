"""The rules that read the document's own article. Each proposes; none decides."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from linkeddocred import titles
from linkeddocred.linking import kinds
from linkeddocred.linking.kinds import is_full_name, is_person, is_place
from linkeddocred.linking.proposal import Proposal
from linkeddocred.linking.reading import Named, Reading
from linkeddocred.model import Span
from linkeddocred.page import Resource, Wikilink
from linkeddocred.rule import Rule
from linkeddocred.text import similarity, squeeze, words

_REGION_WORDS = 3
"""As in `New South Wales`. `Chicago, Burlington and Quincy Railroad` is not a Chicago."""


def aligned_links(entity: Named, reading: Reading) -> Iterator[Proposal]:
    """An editor linked the very words that the mention came from."""
    for span in entity.spans:
        for link in reading.links_at(span):
            name = reading.document.surface(span)
            yield Proposal(Rule.ALIGNED, name, link, round(similarity(name, link.anchor), 4))


def subject(reading: Reading) -> Iterator[tuple[int, Proposal]]:
    """A page never links to itself. Its subject is the first entity that bears its name."""
    page, document = reading.page, reading.document
    title = titles.without_qualifier(page.title)
    own = {squeeze(name): (Rule.BOLD_NAME, name) for name in _other_names(reading)}
    own |= {squeeze(name): (Rule.SUBJECT, name) for name in (*page.bold[:1], title, page.title)}
    mentions = sorted(
        (span, each.index, each.type) for each in reading.entities for span in each.spans
    )
    for span, index, kind in mentions:
        if not own and span[:2] > (0, 1):
            return
        name = document.surface(span)
        if found := own.pop(squeeze(name.removeprefix("the ")), None):
            yield index, Proposal(found[0], name, Wikilink(found[1], page.title))
        elif span[:2] <= (0, 1) and _is_variant(span, kind, reading):
            yield index, Proposal(Rule.SUBJECT, name, Wikilink(title, page.title))


def _other_names(reading: Reading) -> list[str]:
    """Later on, bold also marks what only redirects here, such as a predecessor or a part."""
    opening = reading.page.text.partition(". ")[0][:400]
    return [name for name in reading.page.bold[1:] if name in opening]


def _is_variant(span: Span, entity_type: str, reading: Reading) -> bool:
    """Whether the name that a document opens with is the subject's, a little fuller or barer."""
    page, (_, start, end) = reading.page, span
    own, title = words(reading.document.surface(span)), titles.without_qualifier(page.title)
    if is_place(entity_type) and own == words(title.partition(",")[0]):
        return True
    # Both texts define something by their first words, which begin alike.
    is_defined = reading.document.sents[0][end : end + 1] in (("is",), ("was",), ("(",))
    if not (is_defined and page.bold and 0 <= page.text.find(page.bold[0]) <= len("The ")):
        return False
    bold = words(page.bold[0])
    return (len(bold) > 1 and set(words(title)) <= set(own)) or (start == 0 and own[:1] == bold[:1])


def partial_links(entity: Named, aligned: Sequence[Proposal]) -> Iterator[Proposal]:
    """The link at the mention's place has a region or a word more, or less, than it."""
    for each in aligned:
        if each.score == 1:
            continue
        name, anchor = words(each.name), words(each.link.anchor)
        if not is_person(entity.type):
            fits = _is_on_the_same_thing(entity.type, each.name, each.link)
        elif name and anchor and name[-1] == anchor[-1]:
            longer = max(each.name, each.link.anchor, key=lambda text: len(words(text)))
            within = set(name) < set(anchor) or (len(anchor) > 1 and set(anchor) < set(name))
            fits = within and is_full_name(longer.replace(" - ", "-").replace(' " ', " "))
        else:
            fits = False
        if fits:
            yield Proposal(Rule.PARTIAL_LINK, each.name, each.link)


def _is_on_the_same_thing(entity_type: str, name: str, link: Wikilink) -> bool:
    own, anchor = words(name), words(link.anchor)
    head, comma, _ = link.anchor.partition(", ")
    if comma and own == words(head):
        return link.target.startswith(f"{head}, ")
    if is_place(entity_type) and "," in name and anchor == words(name.partition(",")[0]):
        return True
    if len(own) < 2:
        return False
    if own == anchor[1:]:
        # `Persian Royal Road` is the Royal Road, but `Upstate New York` is not New York.
        return bool(kinds.places_spelt_by(link.anchor.split()[0])) and not comma
    # Only `Empire` is linked in `Empire in Haiti`, but to `Empire of Haiti`.
    title = _long_words(titles.without_qualifier(link.target))
    return set(anchor) < set(own) and len(title) > 1 and title == _long_words(name)


def _long_words(text: str) -> set[str]:
    parts = (part for part in text.split() if len(part) > 3 or not part.islower())
    return {word for part in parts for word in words(part)}


def links_in_page(entity: Named, reading: Reading) -> Iterator[Proposal]:
    """Editors link only a name's first use, so look at the page's other links."""
    for name in entity.names:
        for link in reading.links_named(name):
            yield Proposal(Rule.LINKS_IN_PAGE, name, link)


def leading_the(entity: Named, reading: Reading) -> Iterator[Proposal]:
    """Annotators often take in an article that editors leave out of the anchor."""
    for name in entity.names:
        if name.startswith("the ") or (name.startswith("The ") and is_place(entity.type)):
            for link in reading.links_named(name[4:]):
                yield Proposal(Rule.LEADING_THE, name, link)


def linked_titles(
    entity: Named, reading: Reading, resources: Mapping[str, Resource]
) -> Iterator[Proposal]:
    """The name is the title, or a redirect, of a page that this page links under other words."""
    name = entity.main
    title = titles.clean(name)
    links = reading.links_titled(name)
    if " " in name and not is_person(entity.type):
        links = links or reading.links_titled(name.removesuffix("s"))
    if " " not in name:
        # `Rebellion` may be a name; `[[rebellion]]` is not a link to it.
        links = [
            link
            for link in links
            if link.target[1:].islower() == name[1:].islower()
            and name[0].isupper()
            and link.anchor[0].isupper()
        ]
    if (redirected := resources[title].title) != title and not resources[title].fragment:
        links = [
            *links,
            *(it for it in reading.links_titled(redirected) if it.target == redirected),
        ]
        if redirected == reading.page.title:
            links.append(Wikilink(title, redirected))
    if is_place(entity.type):
        namesakes = reading.links_to_namesakes(title)
        links = [*links, *(it for it in namesakes if _is_in_a_region(title, it.target))]
        links = links or [it for it in namesakes if " " in name and it.target.endswith(")")]
    for link in links:
        yield Proposal(Rule.LINKED_TITLE, name, link)


def _is_in_a_region(name: str, title: str) -> bool:
    town, *regions = titles.without_qualifier(title).split(", ")
    return town == name and 0 < max((len(it.split()) for it in regions), default=0) <= _REGION_WORDS


def fuller_names(entity: Named, reading: Reading) -> Iterator[Proposal]:
    """The page links this person with a middle name more, or without an honorific."""
    own = entity.main.split()
    if is_person(entity.type) and len(own) > 1:
        for link in reading.links_by_ends.get(tuple(own), ()):
            if is_full_name(titles.without_qualifier(link.target)):
                yield Proposal(Rule.FULLER_NAME, entity.main, link)
        if len(own) > 2 and is_full_name(entity.main) and own[-1].strip("IVX") == "":
            for link in reading.links_named(" ".join(own[1:])):
                yield Proposal(Rule.FULLER_NAME, entity.main, link)


def demonyms(entity: Named, reading: Reading, senses: Counter[str]) -> Iterator[Proposal]:
    """The adjective of a place that this page links, as `Syrian` is of `Syria`.

    Its spelling alone would also take `Roman` for the city. So other pages must not mostly mean
    something else by it, and this page must link nothing else that they mean by it.
    """
    if is_place(entity.type) and (places := kinds.places_spelt_by(entity.main)):
        meant = [title for title, _ in senses.most_common() if title != entity.main]
        rivals = [title for title in meant[1:] if senses[title] > 1 and title in reading.targets]
        for title in () if rivals else places:
            if meant[:1] in ([], [title]):
                for link in reading.links_titled(title)[:1]:
                    yield Proposal(Rule.DEMONYM, entity.main, link)


def surnames(entity: Named, reading: Reading, sure: Mapping[int, Proposal]) -> Iterator[Proposal]:
    """A lone surname is the one person here who has it."""
    if is_person(entity.type) and " " not in entity.main:
        bearers = [
            other
            for other in reading.by_later_word.get(entity.main, ())
            if other is not entity and is_person(other.type)
        ]
        if entity.main not in reading.by_later_word:
            yield from _surname_of_a_page(entity.main, reading)
        if len(bearers) != 1 or (found := sure.get((bearer := bearers[0]).index)) is None:
            return
        # A surname that comes before the full name is likelier a family's or a relative's.
        if bearer.main.endswith(entity.main) and bearer.spans[0] < entity.spans[0]:
            yield Proposal(Rule.SURNAME, entity.main, found.link, through=bearer.index)


def _surname_of_a_page(name: str, reading: Reading) -> Iterator[Proposal]:
    """Where the full name is no entity, it may be the subject's, or linked in the same text."""
    named = [it for it in reading.targets if titles.without_qualifier(it).endswith(f" {name}")]
    if len(named) == 1 and is_full_name(bare := titles.without_qualifier(title := named[0])):
        if title == reading.page.title:
            yield Proposal(Rule.SURNAME, name, Wikilink(bare, title))
        elif reading.words.issuperset(words(bare)):
            yield Proposal(Rule.SURNAME, name, reading.links_titled(title)[0])


def acronyms(entity: Named, reading: Reading, sure: Mapping[int, Proposal]) -> Iterator[Proposal]:
    """An acronym is the one entity here whose capitals spell it."""
    if letters := kinds.letters(entity.main):
        bearers = [
            other.index
            for other in reading.by_capitals.get(letters, ())
            if other.type == entity.type
        ]
        if len(bearers) == 1 and (found := sure.get(bearers[0])):
            yield Proposal(Rule.ACRONYM, entity.main, found.link, through=bearers[0])
