"""Rules that read other pages for a name whose form, or whose neighbours, narrow what it can mean.

Such a name needs fewer pages than `usage.editors_agree` asks of any name.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from linkeddocred import titles
from linkeddocred.linking import kinds
from linkeddocred.linking.proposal import Proposal
from linkeddocred.linking.reading import Named, Reading
from linkeddocred.linking.usage import (
    Usage,
    commonest,
    is_quoted,
    is_unseen,
    stray_pages,
    target_for,
    telling,
)
from linkeddocred.model import Span
from linkeddocred.page import Resource, Wikilink
from linkeddocred.rule import Rule
from linkeddocred.text import spelling, squeeze, words

_PAGES = 3
_LONG_NAME = 3
"""In words. Two, as in `Table Mountain` or `Division Street`, name many things."""
_AFTER_A_LANGUAGE = (":", "language", "speaking", "translation", "translations", "word", "words")
_AFTER_A_NOUN = (*'.,;()"', "as", "by", "for", "in")


def towns_in_regions(
    entity: Named,
    with_regions: Iterable[str],
    usages: Mapping[str, Usage],
    resources: Mapping[str, Resource],
) -> Iterator[Proposal]:
    """The text says `Portland, Oregon`, and other pages link those words as one name."""
    town = entity.main
    for name in with_regions:
        usage = usages.get(spelling(name), {})
        if not (pages := usage.get(name, 0) + usage.get(town, 0)):
            continue
        usual = commonest(usages.get(spelling(town), {}))
        # `Victoria, Australia` is mostly written `Victoria (Australia)`.
        respelt = next((each for each in usual if words(each) == words(name)), name)
        target = town if town in usage else respelt
        # Where the sources lack the page `Havana, Cuba`, it is likely no more than a redirect.
        if target == town or usual[:1] != [town] or not is_unseen(name, resources):
            score = round(pages / sum(usage.values()), 4)
            yield Proposal(Rule.TOWN_IN_REGION, town, Wikilink(name, target), score, pages=pages)


def languages(entity: Named, reading: Reading, usage: Usage) -> Iterator[Proposal]:
    """In `written in Spanish.` and `the Spanish word for` the adjective names a language."""
    name = entity.main
    pages = usage.get(title := f"{name} language", 0)
    # Editors mostly link `Latin` as it is, so that is its title.
    if pages < max(_PAGES, usage.get(name, 0)) or kinds.is_place(entity.type):
        return
    if all(_is_language(*_neighbours(span, reading)) for span in entity.spans):
        yield Proposal(Rule.LANGUAGE, name, Wikilink(name, title), pages=pages)


def nationalities(
    entity: Named,
    reading: Reading,
    meant: Counter[str],
    usage: Usage,
    resources: Mapping[str, Resource],
) -> Iterator[Proposal]:
    """Editors who link `German` to `Nazi Germany` or `Cinema of Germany` agree on the country.

    They count neither for it nor against it, unless this page suggests one of their pages.
    """
    if not kinds.is_place(entity.type):
        return
    name, stem = entity.main, kinds.stem(entity.main)
    has_speakers = f"{name} people" in usage or f"{name} language" in usage
    if not (has_speakers or stem != name) or not (leading := _leading(name, meant, resources)):
        return
    title, pages = leading
    bare = titles.without_qualifier(title)
    if bare in (name, f"{name}s") or not (has_speakers or title in kinds.places_spelt_by(name)):
        return
    for before, after in (_neighbours(span, reading) for span in entity.spans):
        # `African` in `African American` is half of another name.
        if _is_language(before, after) or kinds.stem(after) != after:
            return
    against, said = 0, {*words(name), *words(title), "the"}
    for rival, count in meant.items():
        if count <= stray_pages(pages) or rival in (title, name):
            continue
        rest = set(words(rival)) - said
        is_akin = bare in rival or stem in rival
        if rest and (rival in reading.targets or (is_akin and rest <= reading.words)):
            return
        if not is_akin or rival.startswith((f"{bare} (", f"{bare}, ")):
            against += count
    if target := target_for(title, usage, resources):
        score = round(pages / (pages + against), 4)
        yield Proposal(Rule.NATIONALITY, name, Wikilink(name, target), score, pages=pages)


def initials(
    entity: Named,
    reading: Reading,
    meant: Counter[str],
    usage: Usage,
    resources: Mapping[str, Resource],
) -> Iterator[Proposal]:
    """`UK` is often piped to a chart, but only pages that it spells say what it stands for."""
    name = entity.main
    letters = kinds.letters(name)
    if not letters or is_quoted(entity, reading):
        return
    if not (leading := _leading(name, meant, resources)) or kinds.capitals(leading[0]) != letters:
        return
    title, pages = leading
    # The document or its article may spell the letters out otherwise.
    here = (*reading.targets, *(other.main for other in reading.by_capitals.get(letters, ())))
    bare = squeeze(titles.without_qualifier(title))
    if any(kinds.capitals(each) == letters and bare not in squeeze(each) for each in here):
        return
    possible = sum(
        count
        for each, count in telling(name, meant, resources).items()
        if kinds.capitals(each) == letters or titles.without_qualifier(each) == name
    )
    if target := target_for(title, usage, resources):
        score = round(pages / possible, 4)
        yield Proposal(Rule.INITIALS, name, Wikilink(name, target), score, pages=pages)


def sole_titles(entity: Named, reading: Reading, usage: Usage) -> Iterator[Proposal]:
    """Every link that has the name leads to the page of that very title.

    Towns are named after others, so a short name must be the region in a title that this page
    links, as `Holborn` is in `St Andrew, Holborn`.
    """
    name = entity.main
    if len(usage) != 1:
        return
    [(title, pages)] = usage.items()
    is_long = title.count(" ") >= _LONG_NAME - 1 and len(kinds.capitals(title)) >= _LONG_NAME
    is_region = (
        pages >= _PAGES
        and kinds.is_place(entity.type)
        and any(target.endswith(f", {title}") for target in reading.targets)
    )
    if not (is_long or is_region) or squeeze(title) != squeeze(name):
        return
    if not (is_quoted(entity, reading) or reading.links_to_namesakes(title)):
        yield Proposal(Rule.SOLE_TITLE, name, Wikilink(name, title), pages=pages)


def _leading(
    name: str, meant: Counter[str], resources: Mapping[str, Resource]
) -> tuple[str, int] | None:
    """The sense that half of all pages mean, and how many they are."""
    counts = telling(name, meant, resources)
    for title, pages in counts.most_common(1):
        if pages >= max(_PAGES, counts.total() / 2):
            return title, pages
    return None


def _neighbours(span: Span, reading: Reading) -> tuple[str, str]:
    """The tokens before and after a mention, looking past a hyphen that follows it."""
    at, start, end = span
    tokens = reading.document.sents[at]
    after = next((token for token in tokens[end : end + 2] if token != "-"), "")
    return tokens[start - 1] if start else "", after


def _is_language(before: str, after: str) -> bool:
    return after in _AFTER_A_LANGUAGE or (before in ("in", "into") and after in _AFTER_A_NOUN)
