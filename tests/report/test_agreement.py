import pytest
from lxml import html

from linkeddocred.decision import Choice
from linkeddocred.report import agreement as report
from tests.review.votes import measured, question, vote, votes

MARKUP = "A$AP <b>Rocky</b> &amp; {{ 1 }} 😀"


def test_what_people_wrote_stays_text_in_a_page_that_needs_nothing_else():
    asked = question(0, name=MARKUP, title=MARKUP, type=MARKUP, context=MARKUP)
    made = [vote(MARKUP, asked, MARKUP), vote("b", asked, Choice.ABSENT)]
    page = html.fromstring(report.html(measured(made)))
    assert not page.xpath("//b | //script | //*[@src or @href]")
    assert page.xpath("//h3/text()") == [f'{MARKUP} ({MARKUP}) in "{MARKUP}"']
    assert page.xpath("//li/text()") == [f"{MARKUP}: {MARKUP}", "b: (not in Wikipedia)"]
    assert MARKUP in page.xpath("//th/text()")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ({}, "there are no answers"),
        ({"a": "AA", "b": "AA"}, "the same single answer"),
        ({"a": "AB..", "b": "ABCD", "c": "..CD"}, "no question in common: a and c"),
    ],
)
def test_the_page_says_why_a_figure_is_undefined(rows, words):
    assert words in report.html(measured(votes(**rows)))
