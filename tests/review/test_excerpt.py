import json

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linkeddocred.decision import Choice, Correction
from linkeddocred.review import controls, excerpt, exports, form
from linkeddocred.review.neighbours import Neighbours
from linkeddocred.review.prompt import Neighbour, Prompt
from tests import kit
from tests.review import forms

LONG = kit.doc(
    "Long",
    "\n".join(
        f"😀 before{n} {{Ada|PER|0}} after{n} ." if n % 100 == 50 else f"Line {n} is filler ."
        for n in range(1000)
    ),
)
SPANS = tuple((n, 2, 3) for n in range(50, 1000, 100))


def task(entity=0):
    question = kit.about(LONG, entity)
    return form.task(Prompt(question, forms.SITE, (), kit.parsed(LONG)), question.key)


def answer(made, *marks):
    result = [forms.chosen(controls.VALUES[Choice.ABSENT]), *marks]
    exported = json.loads(json.dumps(made | {"annotations": [{"result": result}]}))
    [decision] = exports.decisions([exported]).decisions
    assert decision.question.spans == SPANS
    return decision.answer


@given(st.lists(st.sampled_from([0, 1, 7, 60, 1200]), max_size=60), st.data())
def test_an_excerpt_is_small_and_each_token_keeps_its_place(lengths, data):
    sents = tuple(tuple(f"{s}.{t}" for t in range(n)) for s, n in enumerate([*lengths, 1001]))
    spans = set()
    for _ in range(data.draw(st.integers(0, 8))):
        sentence = data.draw(st.sampled_from([s for s, own in enumerate(sents) if own]))
        start = data.draw(st.integers(0, len(sents[sentence]) - 1))
        spans.add((sentence, start, min(start + 3, len(sents[sentence]))))
    spans = sorted(spans)
    shown = excerpt.around(sents, spans)
    assert sum(map(len, shown.sents)) < 1100
    for number, tokens in enumerate(shown.sents):
        for at, token in enumerate(tokens):
            place = excerpt.in_document(shown.parts, (number, at, at + 1))
            assert token == (sents[place[0]][place[1]] if place else excerpt.GAP)
    for span, moved in zip(spans, shown.spans, strict=True):
        if moved or span in excerpt.anchors(spans):
            assert excerpt.in_document(shown.parts, moved) == span


def test_a_long_document_shows_a_few_mentions_and_says_so():
    made = task()
    text, marks = made["data"]["text"], forms.highlights(made)
    assert [text[each["value"]["start"] : each["value"]["end"]] for each in marks] == ["Ada"] * 4
    assert text.count(excerpt.GAP) == 5 and len(text) < 3000
    assert "left out: 6." in made["data"]["heading"]
    assert answer(made, *marks).correction is None


def test_an_article_is_asked_by_the_beginning():
    text = task(None)["data"]["text"]
    assert text.startswith("Line 0 is") and text.endswith(f"Line 199 is filler. {excerpt.GAP}")


def test_corrections_reach_the_right_tokens_and_keep_unseen_mentions():
    made = task()
    _deleted, split, *others = forms.highlights(made)
    split["value"]["labels"] = [controls.OTHER_ENTITY]
    wider = forms.drawn(made, "Ada after750", "PER")
    kept = sorted({*SPANS, (750, 2, 4)} - {(50, 2, 3), (250, 2, 3), (750, 2, 3)})
    corrected = answer(made, split, *others, wider).correction
    assert corrected == Correction("PER", tuple(kept), ((250, 2, 3),))


def test_a_highlight_on_a_gap_is_no_mention():
    made = task()
    marks = *forms.highlights(made), forms.drawn(made, excerpt.GAP, "PER")
    assert answer(made, *marks).choice == Choice.UNUSABLE


def test_among_many_entities_the_near_the_namesakes_and_the_answered_are_offered():
    many = [Neighbour(f"Mr N{n}", "PER", ((n, 0, 1),), None) for n in range(3000)]
    many[2900] = replace(many[2900], name="Lady N500")
    offered = Neighbours(many).of(many[500].spans, "Mr N500", [many[2000].spans, ()])
    assert {many[n] for n in (499, 501, 2000, 2900)} <= set(offered)
    assert many[500] not in offered and len(offered) <= 51
    assert Neighbours(many[:100]).of(many[0].spans, "Mr N0", []) == tuple(many[1:100])
