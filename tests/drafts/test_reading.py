import json
from itertools import islice
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkeddocred import corpus, score
from linkeddocred.drafts import form, labels, reading, sheet
from linkeddocred.layout import Layout
from linkeddocred.model import Document, Entity, Mention, Relation
from tests.drafts.forms import Form, drafted, entities, imported, relations, tasks

ROCKY, HARLEM = ("PER", "A$AP Rocky", "Rocky"), ("LOC", "Harlem", "Harlem")
FLACKO, COLUMBIA = ("PER", "Flacko"), ("PER", "Columbia")
BORN, LIVED = ("A$AP Rocky", "P19", "Harlem", 0), ("A$AP Rocky", "P551", "Harlem", 2)
SIGNED = ("Columbia", "P264", "Flacko", 1)


@pytest.fixture
def sent(tmp_path):
    return Form(*tasks(tmp_path))


@pytest.fixture
def read(tmp_path):
    def read(sent, *notes):
        [document], summary = imported(tmp_path, [sent.by()])
        assert [note.text for note in summary.notes] == list(notes)
        assert document.extra["correction"].get("notes", []) == list(notes)
        return document

    return read


def test_a_draft_that_is_submitted_as_it_is_comes_back_whole(sent, read):
    document = read(sent)
    assert entities(document) == [ROCKY, HARLEM, FLACKO, COLUMBIA]
    assert relations(document) == {BORN, LIVED, SIGNED}
    assert document.extra["correction"]["changed"] is False


def test_real_documents_come_back_whole(data, tmp_path):
    gold = list(islice(corpus.read(data / "redocred" / "dev_revised.json.gz"), 40))
    made = tasks(tmp_path, [json.loads(corpus.encode(each)) for each in gold])
    found, summary = imported(tmp_path, [Form(task).by() for task in reversed(made)])
    assert (summary.unchanged, summary.notes) == (40, [])
    assert [each.sents for each in found] == [each.sents for each in gold]
    scores = score(gold, found).as_dict()
    assert [scores[name]["f1"] for name in ("entity_hard", "relation_hard")] == [1, 1]


TOKENS = st.text(" \n\r\xa0\u2028\x00a\"'-.$<&\\n😀\u0301", max_size=3)
LABELS = st.sampled_from(["PER", "a b", "A 1", "", "$x", "#1", "= same entity", "x [y]", "%20<"])


@given(st.lists(st.lists(TOKENS, max_size=4), max_size=4), LABELS, LABELS, LABELS, LABELS)
def test_any_tokens_and_labels_come_back(sents, first, second, label, name):
    sents = (*(tuple(each) for each in sents), ("<b>", "😀"), ("x",))
    spans = [(s, t, t + 1) for s, it in enumerate(sents[:-2]) for t, word in enumerate(it) if word]
    halves = ((first, [*spans, (len(sents) - 2, 1, 2)]), (second, [(len(sents) - 1, 0, 1)]))
    own = tuple(Entity(tuple(Mention("", span, kind) for span in it)) for kind, it in halves)
    draft = sheet.as_shown(Document("", sents, own, (Relation(label, 0, 1, (0,)),)))
    offered = labels.offered([draft], None, {label: name})
    [task] = form.tasks([draft], offered)
    text, starts = sheet.lines(draft)
    assert sheet.fits(draft, text, starts)
    assert text.count("\n") == len(sents) - 1
    result = task["predictions"][0]["result"]
    back = reading.read(draft, Layout(draft, text, starts), result)
    assert (back.document, back.notes) == (draft, [])
    config = ElementTree.fromstring(form.config([draft], offered))
    assert set(result[-1]["labels"]) <= {each.get("value") for each in config.iter("Relation")}


def test_labels_set_the_type_and_the_cluster(sent, read):
    sent.label("Flacko", "PER 1").label("Columbia", "ORG").label("Rocky", "PER")
    document = read(sent.draw("Hudson", "LOC 3").draw("New", "LOC 3").draw("loves", "LOC"))
    assert entities(document) == [
        ("PER", "A$AP Rocky", "Flacko"),
        HARLEM,
        ("LOC", "Hudson", "New"),
        ("ORG", "Columbia"),
        ("LOC", "loves"),
        ("PER", "Rocky"),
    ]
    assert ("Columbia", "P264", "A$AP Rocky", 1) in relations(document)
    assert document.extra["correction"]["changed"] is True


def test_a_span_that_cuts_a_token_is_widened(sent, read):
    document = read(
        sent.draw("the Hud", "LOC"), '"the Hud" cuts a token, and is widened to "the Hudson"'
    )
    assert ("LOC", "the Hudson") in entities(document)


@pytest.mark.parametrize("words", [" Hudson", "Hudson"])
@pytest.mark.parametrize("shift", [0, 1])
def test_spaces_and_offsets_in_utf_16_change_nothing(sent, read, words, shift):
    start = sent.text.index(words) + shift
    sent.draw(words, "LOC", start=start, end=start + len(words))
    assert ("LOC", "Hudson") in entities(read(sent))


def test_a_span_across_sentences_is_one_entity(sent, read):
    sent.draw("New.\nYork", "LOC", text="New.\\nYork")
    note = '"New. York" crosses sentences, and is now the mentions "New." and "York"'
    assert ("LOC", "New .", "York") in entities(read(sent, note))


@pytest.mark.parametrize(
    ("direction", "expected"),
    [
        ("right", {SIGNED}),
        ("left", {("Flacko", "P264", "Columbia", 1)}),
        ("bi", {SIGNED, ("Flacko", "P264", "Columbia", 1)}),
    ],
)
def test_an_arrow_is_read_as_it_points(sent, read, direction, expected):
    sent.result[-1]["direction"] = direction
    assert relations(read(sent)) == {BORN, LIVED, *expected}


def test_relations_and_evidence_are_the_annotators(sent, read):
    assert sent.result[-2]["labels"] == ["place of birth [P19]", "P551", "#1", "#3"]
    sent.result[-2]["labels"].remove("#3")
    sent.arrow("Flacko", "Harlem", "country [P17]", "added in the config")
    sent.arrow("Columbia", "Harlem", "#9", "country [P17]", "#2")
    note = (
        'the arrow between "Columbia" and "Harlem" loses its evidence #9: there is no such sentence'
    )
    assert relations(read(sent, note)) == {
        BORN,
        ("A$AP Rocky", "P551", "Harlem", 0),
        SIGNED,
        ("Flacko", "P17", "Harlem"),
        ("Flacko", "added in the config", "Harlem"),
        ("Columbia", "P17", "Harlem", 1),
    }


def test_an_arrow_joins_entities_and_mixed_types_are_kept(sent, read):
    sent.label("Flacko", "ORG").arrow("Flacko", "Rocky", labels.SAME).arrow(
        "Rocky", "Flacko", labels.SAME
    )
    document = read(sent, '"A$AP Rocky" has mentions of the types ORG, PER, and counts as PER')
    assert [each.type for each in document.entities[0].mentions] == ["PER", "ORG", "PER"]


@pytest.mark.parametrize(
    ("change", "note"),
    [
        (
            lambda sent: sent.arrow("Flacko", "Harlem"),
            'the arrow between "Flacko" and "Harlem" is left out: it has no relation',
        ),
        (
            lambda sent: sent.arrow("Flacko", "Harlem", "#1"),
            'the arrow between "Flacko" and "Harlem" is left out: it has no relation',
        ),
        (
            lambda sent: sent.arrow("Rocky", "A$AP Rocky", "P551"),
            'the arrow between "Rocky" and "A$AP Rocky" (P551) is left out: they are one entity',
        ),
        (
            lambda sent: sent.result.append({"type": "relation", "from_id": "x", "to_id": "y"}),
            "an arrow () is left out, with a mention that it joins",
        ),
        (lambda sent: sent.draw(" ", "PER"), 'the mention "" at 1 is left out: it holds no word'),
        (
            lambda sent: sent.draw("born", "PER", labels=[]),
            'the mention "born" at 21 is left out: it has no label',
        ),
        (
            lambda sent: sent.mention("Flacko").update(meta={"text": ["A nickname?"]}),
            '"Flacko" has a remark: A nickname?',
        ),
        (
            lambda sent: sent.mention("Flacko")["value"].update(text="Flaco"),
            '"Flaco" is not at its offsets, which are taken as they are: "Flacko"',
        ),
        (
            lambda sent: sent.result.append({"from_name": "own", "value": {"text": ["Hard"]}}),
            'left out, as no mention or arrow: {"from_name":"own","value":{"text":["Hard"]}}',
        ),
    ],
)
def test_what_cannot_be_taken_is_noted_and_the_rest_stands(sent, read, change, note):
    change(sent)
    document = read(sent, note)
    assert entities(document) == [ROCKY, HARLEM, FLACKO, COLUMBIA]
    assert relations(document) == {BORN, LIVED, SIGNED}


def test_an_emptied_form_is_noted(sent, read):
    sent.result.clear()
    assert not read(sent, "it has no mention left. Check that the predictions were shown").entities


@pytest.mark.parametrize(("given", "expected"), [(None, None), ([], ())])
def test_no_relations_stay_apart_from_none_found(tmp_path, read, given, expected):
    assert read(Form(*tasks(tmp_path, [drafted(labels=given)]))).relations == expected
