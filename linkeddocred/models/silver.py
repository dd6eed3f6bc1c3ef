"""Silver mentions: passages of a wiki, with the names that its editors link.

The labels are incomplete, since a name that nobody linked is no mention. They have no types.
"""

import heapq
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from msgspec import Struct

from linkeddocred import sources as opening
from linkeddocred import titles
from linkeddocred.corpus.tokens import Tokenised
from linkeddocred.errors import LdrError
from linkeddocred.model import Document, Entity, Mention, Source, Span, content_key
from linkeddocred.page import Page, Wikilink
from linkeddocred.progress import Progress, silent
from linkeddocred.text import squeeze
from linkeddocred.wiki.wiki import Wiki

TYPE = "UNK"
SHORTEST, LONGEST = 128, 400
"""Tokens. A passage ends with the paragraph that takes it past the first, or before the second."""
DENSE = 10
"""A passage with this many mentions has enough."""
READ = 3
"""How many articles are read for each document that is wanted."""

_CHARACTERS = 12_000
"""How much of an article is used. Editors link less and less as it goes on."""
_PROSE = re.compile(r"(?!\d+( [A-Z]+)? ?[–—:]).*[.!?。।][\"”’)]?")
_DATE = re.compile(
    r"(\d+ )?(January|February|March|April|May|June|July|August|September|October|November"
    r"|December)(,? \d+)*"
)

Name = tuple[str, ...]
Place = tuple[int, int]
Target = tuple[str, str]
"""A title after redirects, and a section of it."""


class _Sentence(Struct, frozen=True):
    tokens: Name
    links: dict[Place, Target]
    ends_paragraph: bool


def documents(
    sources: Iterable[str | PathLike[str]],
    count: int,
    seed: int = 0,
    *,
    without: Collection[str] = (),
    cache: str | PathLike[str] | None = None,
    workers: int = 1,
    progress: Progress = silent,
) -> Iterator[Document]:
    """Up to `count` passages of dumps or saved pages, best first, and none of `without`'s articles.

    An article gives a second passage only when every other that was read has given its first.
    """
    paths = list(map(Path, sources))
    wiki = opening.open_files(paths, cache=cache, processes=workers, progress=progress)
    barred = _barred(without, wiki)
    allowed = (
        abstract.title
        for source in wiki.sources
        for abstract in source.abstracts()
        if _subject(abstract.title) not in barred
    )
    drawn = heapq.nsmallest(READ * count, allowed, key=lambda title: content_key(seed, title))
    found = []
    with progress("Reading articles", len(drawn)) as advance:
        for title in dict.fromkeys(drawn):
            page = next(wiki.pages(title, whole=True), None)
            if page and barred.isdisjoint(map(_subject, page.bold)):
                own = sorted(passages(page, wiki), key=_worth, reverse=True)
                found += [(turn, -_worth(each), each) for turn, each in enumerate(own)]
            advance(1)
    if not found:
        raise LdrError(
            f"{', '.join(map(str, paths))}: no article that may be used has prose with linked"
            " names. Give a dump or saved pages. Abstracts have no links, and a multistream dump"
            " must be in a folder without its index."
        )
    found.sort(key=lambda each: each[:2])
    return (document for _, _, document in islice(found, count))


def _subject(title: str) -> str:
    """Loose on purpose: a namesake lost costs nothing, and a test document kept spoils a score."""
    return squeeze(titles.without_qualifier(titles.clean(title)))


def _barred(without: Collection[str], wiki: Wiki) -> set[str]:
    renamed = (each.title for each in wiki.lookup(map(titles.clean, without)).values())
    return set(map(_subject, chain(without, renamed))) - {""}


def _worth(document: Document) -> float:
    """High where links are many, and few capitalised words are left outside a mention."""
    spans = [span for entity in document.entities for span in entity.spans]
    capitals = sum(token[0].isupper() for tokens in document.sents for token in tokens[1:])
    covered = sum(
        token[0].isupper()
        for sentence, start, end in spans
        for token in document.sents[sentence][max(start, 1) : end]
    )
    length = sum(map(len, document.sents))
    return (covered + 1) / (capitals + 1) * min(len(spans) / DENSE, 1) * min(length / SHORTEST, 1)


def passages(page: Page, wiki: Wiki) -> Iterator[Document]:
    """The page's prose in pieces of a DocRED document's size, less those without a mention."""
    sentences = list(_sentences(page, wiki))
    inner = {token for each in sentences for token in each.tokens[1:]}
    targets: dict[Name, set[Target]] = defaultdict(set)
    for sentence in sentences:
        for (start, end), target in _linked_names(sentence, inner):
            targets[sentence.tokens[start:end]].add(target)
    for bold in page.bold:
        if _is_name(name := tuple(chain(*Tokenised(bold[:_CHARACTERS], ()).sents)), True, inner):
            targets[name].add((page.title, ""))
    # A name that the page links in two ways could be either where it is not linked.
    sure = {name: own.pop() for name, own in targets.items() if len(own) == 1}
    for run in _runs(sentences):
        clusters: dict[Target, list[Mention]] = defaultdict(list)
        for number, sentence in enumerate(run):
            found = chain(_linked_names(sentence, inner), _repeats(sentence, sure))
            for (start, end), target in sorted(found):
                span: Span = number, start, end
                clusters[target].append(Mention(" ".join(sentence.tokens[start:end]), span, TYPE))
        if clusters:
            yield Document(
                page.title,
                tuple(sentence.tokens for sentence in run),
                tuple(Entity(tuple(mentions)) for mentions in clusters.values()),
                None,
                Source(page.title, page.revision, 1.0),
                extra={"labelled_by": "wikilinks"},
            )


def _sentences(page: Page, wiki: Wiki) -> Iterator[_Sentence]:
    links = [link for link in page.links if link.end <= _CHARACTERS]
    resources = wiki.lookup({link.target for link in links})

    def target(link: Wikilink) -> Target:
        resource = resources[link.target]
        return resource.title, link.fragment or resource.fragment

    for line in re.finditer(".+", page.text[:_CHARACTERS]):
        if not _PROSE.fullmatch(line[0]):  # A heading, or an item of a list or timeline.
            continue
        at = line.start()
        own = {
            (link.end - len(link.anchor.removeprefix("the ")) - at, link.end - at): target(link)
            for link in links
            if at <= link.start and link.end <= line.end()
        }
        cut = Tokenised(line[0], own)
        spans = {cut.span(*offsets): each for offsets, each in own.items()}
        for number, tokens in enumerate(cut.sents):
            here = {span[1:]: each for span, each in spans.items() if span[0] == number}
            yield _Sentence(tuple(tokens), here, number == len(cut.sents) - 1)


def _is_name(tokens: Name, opens_sentence: bool, inner: Collection[str]) -> bool:
    """`inner` has the page's tokens that stand after the start of a sentence."""
    text = " ".join(tokens)
    if not any(map(str.isalpha, text)) or tokens[0].islower() or tokens[-1].islower():
        return False
    # A link on "May 5" is half of a date. Any word has a capital at the start of a sentence.
    only_first = opens_sentence and text[1:].islower()
    return not _DATE.fullmatch(text) and (not only_first or tokens[0] in inner)


def _linked_names(sentence: _Sentence, inner: Collection[str]) -> Iterator[tuple[Place, Target]]:
    for (start, end), target in sentence.links.items():
        if _is_name(sentence.tokens[start:end], start == 0, inner):
            yield (start, end), target


def _repeats(sentence: _Sentence, names: Mapping[Name, Target]) -> Iterator[tuple[Place, Target]]:
    """Editors link only a name's first use. A name inside another link is no repeat."""
    tokens = sentence.tokens
    taken = {index for span in sentence.links for index in range(*span)}
    capitals = {index for index, token in enumerate(tokens) if index and token[0].isupper()}
    for name in sorted((name for name in names if name[0] in tokens), key=len, reverse=True):
        for start in range(len(tokens)):
            end = start + len(name)
            is_free = tokens[start:end] == name and taken.isdisjoint(range(start, end))
            # Beside another capital it is part of a longer name, as "York" is of "New York".
            if is_free and (capitals - taken).isdisjoint((start - 1, end)):
                taken.update(range(start, end))
                yield (start, end), names[name]


def _runs(sentences: Sequence[_Sentence]) -> Iterator[list[_Sentence]]:
    run: list[_Sentence] = []
    length = 0
    for sentence in (each for each in sentences if len(each.tokens) <= LONGEST):
        is_full = length >= SHORTEST and run[-1].ends_paragraph
        if is_full or length + len(sentence.tokens) > LONGEST:
            yield run
            run, length = [], 0
        run.append(sentence)
        length += len(sentence.tokens)
    yield run
