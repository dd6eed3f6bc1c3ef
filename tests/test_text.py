import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkeddocred import titles
from linkeddocred.layout import Layout
from linkeddocred.text import Letters, fold, similarity
from tests.kit import doc, parsed


def test_folding_moves_no_offset():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    assert len(fold(everything)) == len(everything)
    assert fold("İzmir’s “Straße”\xa0–") == 'izmir\'s "straße" -'


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ('Obi - Wan " Ben " Kenobi', "Obi-Wan “Ben” Kenobi", 1),
        ("Padme\u0301", "Padmé", 1),
        ("kitten", "sitting", 4 / 7),
        ("the United States", "United States", 0.8),
        ("", "a", 0),
    ],
)
def test_similarity(first, second, expected):
    assert similarity(first, second) == pytest.approx(expected)


@given(st.text("ab \n\xa0İ😀"))
def test_letters_lead_back_to_their_offsets(text):
    letters = Letters(text)
    for offset, character in enumerate(text):
        if not character.isspace():
            letter = letters.letter(offset)
            assert letters.offsets(letter, letter + 1) == (offset, offset + 1)


@pytest.mark.parametrize(
    ("raw", "title"),
    [
        ("iPod_touch", "IPod touch"),
        ("AT&amp;T", "AT&T"),
        ("R&copy", "R&copy"),
        ("ß", "ß"),
        (" Cafe\u0301\u200e  noir ", "Café noir"),
        ("Star Wars: Episode IV", "Star Wars: Episode IV"),
    ],
)
def test_clean_title(raw, title):
    assert titles.clean(raw) == title


def test_readable_text_keeps_every_token_reachable():
    document = parsed(doc("", '😀 " {Obi - Wan|PER} " ( b. 1 ) \xa0 is n\'t {here|LOC} .\nNo .'))
    layout = Layout.readable(document)
    assert layout.text == '😀 "Obi-Wan" (b. 1)   isn\'t here. No.'
    for entity in document.entities:
        assert layout.span(*layout.offsets(entity.spans[0])) == entity.spans[0]
    assert layout.span(layout.text.index("here"), len(layout.text)) is None
