"""The rule that reads other pages: how editors all over the wiki link a name."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from linkeddocred import titles
from linkeddocred.linking.kinds import is_full_name, is_person, is_place, is_topic
from linkeddocred.linking.proposal import Proposal
from linkeddocred.linking.reading import Named, Reading
from linkeddocred.page import Resource, Status, Wikilink
from linkeddocred.rule import Rule
from linkeddocred.text import spelling, words

Usage = Mapping[str, int]
"""How many articles link a name to each target."""

_FOLLOWED = 5
"""Redirects are followed for a name's commonest targets. The others count as they are written."""
_ESTABLISHED, _STRAY = 10, 0.02
"""Beside a sense that ten pages use, one that a single page or under 2% as many use is a stray."""
_MAJORITY = 0.6
"""Strays and all, the leading sense must have this share."""
_ONE_WORD_PAGES = 10


def commonest(usage: Usage) -> list[str]:
    return sorted(usage, key=lambda target: (-usage[target], target))[:_FOLLOWED]


def target_for(title: str, usage: Usage, resources: Mapping[str, Resource]) -> str | None:
    """How editors mostly write their link to the page."""
    return next((each for each in commonest(usage) if resources[each].title == title), None)


def stray_pages(leading: int) -> float:
    """Beside a sense with that many pages, one with no more than this is a stray."""
    return max(1, leading * _STRAY)


def longer_titles(name: str, targets: Iterable[str]) -> list[str]:
    """Targets such as `Chicago, Illinois`, which may be redirects to the name's own page."""
    return [each for each in targets if each.startswith(f"{name}, ") or each == f"The {name}"]


def senses(
    name: str, entity_type: str, usages: Mapping[str, Usage], resources: Mapping[str, Resource]
) -> Counter[str]:
    """The articles by target, after redirects, less targets that the entity's type rules out."""
    found: Counter[str] = Counter()
    if not (usage := usages.get(spelling(name))):
        return found
    followed = commonest(usage)
    for target in sorted(usage):
        title = resources[target].title if target in followed else target
        if _is_alias(title, name, usages, resources):
            title = name
        if not is_topic(name, entity_type, title):
            found[title] += usage[target]
    return found


def _is_alias(
    title: str, name: str, usages: Mapping[str, Usage], resources: Mapping[str, Resource]
) -> bool:
    """Where the sources lack the redirect, `[[Chicago|Chicago, Illinois]]` shows it.

    And `[[Viking]]s` is only another way to write `[[Vikings]]`, where that is the usual one.
    """
    if name == f"{title}s":
        usage = usages.get(spelling(name), {})
        is_shown = usage.get(name, 0) >= usage.get(title, 1)
    else:
        is_shown = title != name and name in usages.get(spelling(title), ())
    return is_shown and (title not in resources or resources[title].status == Status.UNKNOWN)


def editors_agree(
    entity: Named,
    reading: Reading,
    meant: Counter[str],
    usages: Mapping[str, Usage],
    resources: Mapping[str, Resource],
) -> Iterator[Proposal]:
    """Editors leave well-known names unlinked. Elsewhere they nearly always link them one way.

    A well-known person is nearly always linked, so an unlinked one is likelier a namesake.
    """
    for name in () if is_person(entity.type) else entity.full_names:
        if not (usage := usages.get(spelling(name))):
            continue
        counts = meant if name == entity.main else senses(name, entity.type, usages, resources)
        if not counts:
            continue
        if counts[titles.clean(name)] < max(counts.values()):
            counts = telling(name, counts, resources)
        [(title, pages)] = counts.most_common(1)
        target = target_for(title, usage, resources)
        enough = pages >= max(_MAJORITY * counts.total(), 1 if " " in name else _ONE_WORD_PAGES)
        if target and enough and not _is_short_form(name, title, reading):
            stray = stray_pages(pages) if pages >= _ESTABLISHED else 0
            score = round(pages / sum(count for count in counts.values() if count > stray), 4)
            rivals = _rivals(name, title, counts, reading, usages, resources)
            other = _suggests_another(name, entity, reading, title, rivals)
            doubt = "other-sense" if other else None
            link = Wikilink(name, target)
            yield Proposal(Rule.EDITORS_AGREE, name, link, score, doubt=doubt, pages=pages)


def linked_senses(
    entity: Named,
    reading: Reading,
    meant: Counter[str],
    usages: Mapping[str, Usage],
    resources: Mapping[str, Resource],
) -> Iterator[Proposal]:
    """Of all that editors use this name for, this page links one thing, and it is a usual one.

    Their piped links show what `BBC1` or `Mediterranean` names, as a redirect would.
    """
    name = entity.main
    linked = [title for title in meant if title in reading.targets]
    if len(linked) != 1 or (title := linked[0]) == reading.page.title:
        return
    counts = meant if title == titles.clean(name) else telling(name, meant, resources)
    pages = counts[title]
    if is_person(entity.type):
        fits = title.endswith(f" {name}") and is_full_name(title)
    else:
        fits = pages > 1 and pages >= counts.total() / 2
    if fits and (links := reading.links_titled(title)):
        rivals = _rivals(name, title, counts, reading, usages, resources)
        doubt = "other-sense" if _suggests_another(name, entity, reading, title, rivals) else None
        score = round(pages / counts.total(), 4)
        yield Proposal(Rule.LINKED_SENSE, name, links[0], score, doubt=doubt, pages=pages)


def _is_short_form(name: str, title: str, reading: Reading) -> bool:
    """`Congress` is short for `United States Congress` only in a text about that country."""
    in_full = set(words(title))
    return set(words(name)) < in_full and not (title in reading.targets or in_full <= reading.words)


def is_unseen(name: str, resources: Mapping[str, Resource]) -> bool:
    """Where the sources lack the page `U.S.`, `[[U.S.]]` does not say what the name means."""
    return resources[titles.clean(name)].status == Status.UNKNOWN


def telling(name: str, meant: Counter[str], resources: Mapping[str, Resource]) -> Counter[str]:
    """The senses, less the name's own title if that is unseen."""
    if (own := titles.clean(name)) in meant and is_unseen(name, resources):
        meant = meant.copy()
        del meant[own]
    return meant


def is_quoted(entity: Named, reading: Reading) -> bool:
    """Songs and episodes borrow well-known names."""
    before = {reading.document.sents[at][start - 1] for at, start, _ in entity.spans if start}
    return not is_place(entity.type) and not before.isdisjoint(('"', "“"))


def _rivals(
    name: str,
    title: str,
    counts: Counter[str],
    reading: Reading,
    usages: Mapping[str, Usage],
    resources: Mapping[str, Resource],
) -> Usage:
    return {
        rival: counts[rival]
        for rival in (*counts, *(each for each in reading.targets if each.startswith(name)))
        if rival != title and not _is_alias(rival, title, usages, resources)
    }


def _suggests_another(
    name: str, entity: Named, reading: Reading, title: str, rivals: Usage
) -> bool:
    place, linked, own = is_place(entity.type), reading.targets, set(words(name))
    if is_quoted(entity, reading):
        return True
    for rival, pages in rivals.items():
        if rival.startswith((f"{name}, ", f"{name} (")):
            qualifier = set(words(rival)) - own
            if qualifier and (rival in linked or qualifier <= reading.words):
                return True
        elif not place and rival in linked and title not in linked and pages > 1:
            return True
    return False
