"""What an entity's type and a page's title tell of each other. Other types get no such check."""

from functools import lru_cache

from linkeddocred import titles
from linkeddocred.text import words


def is_person(entity_type: str) -> bool:
    return entity_type.upper() in ("PER", "PERSON")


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


def is_full_name(text: str) -> bool:
    """Whether it is written as a person's name is: two to four capitalised words."""
    parts = [part for part in text.split() if not part.islower() or len(part) > 3 or part == "of"]
    is_word = (part.strip("\"'(")[:1].isupper() and not _is_acronym(part) for part in parts)
    return 2 <= len(parts) <= 4 and all(is_word) and "," not in text


def _is_acronym(part: str) -> bool:
    return len(part) > 1 and part.isalpha() and part.isupper() and bool(set(part) - set("IVX"))
