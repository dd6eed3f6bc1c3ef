import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from linkeddocred import read, sample
from linkeddocred.layout import Layout
from linkeddocred.linking.align import Alignment
from linkeddocred.text import squeeze
from tests.textbook import needleman_wunsch

DOCUMENTS = list(read(sample.FOLDER / "sample.json"))


def placed(document, article, word, occurrence=0):
    start = -1
    for _ in range(occurrence + 1):
        start = document.index(word, start + 1)
    return list(Alignment(document, article).counterparts(start, start + len(word)))


@given(st.text("abc", max_size=12), st.text("abc", max_size=12))
def test_the_oracle_finds_the_edit_distance(first, second):
    assert needleman_wunsch(first, second)[0] == Levenshtein.distance(first, second)


@given(st.text("ab İ", max_size=120), st.text("ab İ", max_size=120))
def test_matches_are_equal_text_in_the_documents_order(document, article):
    done = 0
    for (start, end), (there, there_end) in Alignment(document, article).matches():
        assert done <= start < end
        assert squeeze(document[start:end]) == squeeze(article[there:there_end])
        done = end


def test_words_land_where_needleman_wunsch_puts_them():
    chance, same, compared = random.Random(1), 0, 0
    for document in DOCUMENTS[:12]:
        words = Layout.spaced(document).text.split()[:70]
        edited = [
            chance.choice(["", f"{word} xq", f"{word}s"]) if chance.random() < 0.12 else word
            for word in words
        ]
        first, second = " ".join(words), " ".join(filter(None, edited))
        table, alignment, start = needleman_wunsch(first, second)[1], Alignment(first, second), 0
        for word, after in zip(words, edited, strict=True):
            end = start + len(word)
            if word == after and len(word) > 3 and start in table:
                compared += 1
                same += list(alignment.counterparts(start, end))[:1] == [
                    (table[start], table[start] + len(word))
                ]
            start = end + 1
    assert compared > 300
    assert same / compared > 0.99


@pytest.mark.parametrize("edit", ["insert", "delete", "move", "extend"])
def test_mentions_survive(edit):
    exact = []
    for document, other in zip(DOCUMENTS, DOCUMENTS[7:] + DOCUMENTS[:7], strict=True):
        order = list(range(len(document.sents)))
        order = {
            "insert": [0, None, *order[1:]],
            "delete": [0, *order[2:]],
            "move": order[::-1],
            "extend": [None, *order, None, None],
        }[edit]
        article, starts = "", {}
        for index in order:
            starts[index] = len(article)
            article += " ".join(other.sents[0] if index is None else document.sents[index]) + " "
        layout = Layout.spaced(document)
        alignment = Alignment(layout.text, article)
        for span in (s for entity in document.entities for s in entity.spans if s[0] in starts):
            start, end = layout.offsets(span)
            shift = starts[span[0]] - layout.offsets((span[0], 0, 1))[0]
            found = list(alignment.counterparts(start, end))
            exact.append(found == [(start + shift, end + shift)])
    # Where two moved sentences end in the same word, either copy is as good a match.
    assert sum(exact) / len(exact) >= (0.99 if edit == "move" else 1)


def test_a_gap_left_by_a_template():
    assert placed("At , Alabama has", "At 1,300 miles (2,100 km), Alabama has", "Alabama") == [
        (27, 34)
    ]


def test_a_repeated_name_keeps_its_place():
    document = "Boston is a rock band from Boston , Massachusetts ."
    article = "Boston are an American rock band formed in Boston, Massachusetts."
    assert placed(document, article, "Boston") == [(0, 6)]
    assert placed(document, article, "Boston", 1) == [(43, 49)]


def test_fifty_thousand_tokens():
    chance = random.Random(2)
    words = [f"w{chance.randrange(3000)}" for _ in range(50_000)]
    document = " ".join([*words, "Zanzibar", *words[:9]])
    article = " ".join(
        [*(word for word in words if chance.random() > 0.02), "Zanzibar", *words[:9]]
    )
    assert placed(document, article, "Zanzibar")[0][0] == article.index("Zanzibar")
