import pytest

from linkeddocred.linking.align import Alignment
from linkeddocred.linking.difference import difference
from linkeddocred.page import Page, Wikilink

START, END = "The old stone bridge crosses", "the river near the town hall."


@pytest.mark.parametrize(
    ("ours", "theirs", "only_ours", "only_theirs"),
    [
        (f"{START} {END[:-1]} .", f"{START} {END}", [], []),
        (f"{START} over {END}", f"{START} {END}", ["over"], []),
        (f"{START} colour {END}", f"{START} color {END}", ["colour"], ["color"]),
        (f"{START} {END}", f"{END}\n{START}", [], []),
        (START, f"{START} {'x' * 300}", [], [f"{'x' * 240}…"]),
        ("", "Other.", [], ["Other."]),
    ],
)
def test_only_whole_words_differ(ours, theirs, only_ours, only_theirs):
    links = (Wikilink("bridge", "Bridge", start=theirs.find("bridge")),) * ("bridge" in theirs)
    found = difference(ours, Page("A", 1, theirs, links), Alignment(ours, theirs))
    assert [found.text[start:end] for start, end in found.only_document] == only_ours
    assert [found.text[start:end] for start, end in found.only_article] == only_theirs
    assert [found.text[start:end] for start, end, _ in found.links] == [it.anchor for it in links]
