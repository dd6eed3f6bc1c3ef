"""What an entity's type and a page's title tell of each other. Other types get no such check."""

import re
from functools import lru_cache

from linkeddocred import titles
from linkeddocred.text import words

_DEMONYM = re.compile(r"([A-Z].{2,}?)(?:i?an|ish|ese|i)")


@lru_cache(1 << 8)
def is_person(entity_type: str) -> bool:
    return entity_type.upper() in ("PER", "PERSON")


@lru_cache(1 << 8)
def is_place(entity_type: str) -> bool:
    return entity_type.upper() in ("LOC", "LOCATION", "GPE")


@lru_cache(1 << 14)
def is_topic(name: str, entity_type: str, title: str) -> bool:
    """Whether the page is on something that only has to do with a place or a person.

    Titles are in sentence case, so `German language`, `Sunnyside railway station` and
    `France national football team` end in a common noun that the name lacks. `Germans` is a
    people, where the type says a country.
    """
    own, bare = set(words(name)), titles.without_qualifier(title).partition(",")[0].split()
    if bare[:2] in (["List", "of"], ["Lists", "of"]):
        return "list" not in own
    if is_place(entity_type) and title == f"{name}s" and name.endswith("an"):
        return True
    if not (is_place(entity_type) or is_person(entity_type)) or len(bare) < 2:
        return False
    return bare[-1].islower() and own.isdisjoint(words(bare[-1]))


def stem(adjective: str) -> str:
    match = _DEMONYM.fullmatch(adjective)
    return match[1] if match else adjective


def places_spelt_by(adjective: str) -> list[str]:
    """The names that it may be the adjective of, by its spelling alone."""
    if (root := stem(adjective)) == adjective:
        return []
    names = (root + ending for ending in ("", "a", "e", "ia", "y", "ey", "any"))
    return [name for name in names if name != adjective]


def letters(name: str) -> str | None:
    """Those of an acronym, with or without its stops."""
    bare = name.replace(".", "") if name.isupper() else ""
    return bare if len(bare) > 1 and bare.isalpha() else None


def capitals(name: str) -> str:
    """The acronym that a name or a title would have."""
    return "".join(word[0] for word in titles.without_qualifier(name).split() if word[0].isupper())


def is_full_name(text: str) -> bool:
    """Whether it is written as a person's name is: two to four capitalised words."""
    parts = [part for part in text.split() if not part.islower() or len(part) > 3 or part == "of"]
    is_word = (part.strip("\"'(")[:1].isupper() and not _is_acronym(part) for part in parts)
    return 2 <= len(parts) <= 4 and all(is_word) and "," not in text


def _is_acronym(part: str) -> bool:
    return len(part) > 1 and part.isalpha() and part.isupper() and bool(set(part) - set("IVX"))
