import json
import pickle

import pytest

from linkeddocred.corpus import encode, limits
from linkeddocred.errors import LdrError
from linkeddocred.model import Document, Entity, Linking, Mention, Relation, Source
from tests.corpus.samples import docred, mention, parsed, without

COLUMNS = {
    "head": [0],
    "tail": [1],
    "relation_id": ["P159"],
    "relation_text": ["headquarters location"],
    "evidence": [[0]],
}


def linked(ids=(7, 0), **changes):
    entities = [
        {"id": name, "type": cluster[0]["type"], "mentions": [without(m, "type") for m in cluster]}
        for name, cluster in zip(ids, docred()["vertexSet"], strict=True)
    ]
    relations = [{"r": "P159", "h": ids[0], "t": ids[1], "evidence": [0]}]
    text = without(docred(), "vertexSet", "labels")
    return text | {"entities": entities, "relations": relations} | changes


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    "fields",
    [docred(), docred(labels=COLUMNS), linked(), linked(("b", "a")), linked(labels=None)],
)
def test_every_layout_gives_the_same_document(fields):
    assert parsed(fields) == Document(
        "Skai TV",
        (("Skai", "TV", "is", "in", "Piraeus", "."), ("Skai", "is", "Greek", ".")),
        (
            Entity((Mention("Skai TV", (0, 0, 2), "ORG"), Mention("Skai", (1, 0, 1), "ORG"))),
            Entity((Mention("Piraeus", (0, 4, 5), "LOC"),)),
        ),
        (Relation("P159", 0, 1, (0,)),),
    )


def test_no_labels_differ_from_empty_labels():
    assert parsed(without(docred(), "labels")).relations is None
    assert parsed(docred(labels=None)).relations is None
    assert parsed(docred(labels=[])).relations == ()
    assert parsed(docred(labels={name: [] for name in COLUMNS})).relations == ()


def test_title_name_and_evidence_are_optional():
    fields = docred(vertexSet=[[mention(0, 0, 2)]], labels=[{"r": "P1", "h": 0, "t": 0}])
    document = parsed(without(fields, "title"))
    assert document.title == ""
    assert document.entities[0].mentions[0].name == "Skai TV"
    assert document.relations == (Relation("P1", 0, 0),)


def test_links_source_and_old_entities_are_read():
    source = {"title": "Skai TV", "revision": 5, "similarity": 0.9}
    fields = without(linked(source=source), "relations") | {"old-entities": [[mention(1, 2, 3)]]}
    fields["entities"][1]["entity_linking"] = {"wikipedia_resource": "Piraeus", "confidence": "A"}
    document = parsed(fields)
    assert document.source == Source("Skai TV", 5, 0.9)
    assert document.old_entities == (Entity((Mention("Greek", (1, 2, 3), "ORG"),)),)
    assert [e.linking for e in document.entities] == [None, Linking("Piraeus", confidence="A")]


def test_a_corpus_keeps_its_own_use_of_an_output_key():
    fields = docred(source="news", entities=2, relations=["x"]) | {"input-source": 1}
    assert parsed(fields).extra == {
        "input-source": 1,
        "input-input-source": "news",
        "input-entities": 2,
        "input-relations": ["x"],
    }


def one(*mentions):
    return docred(vertexSet=[[mention(0, 0, 1)], list(mentions)])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (one(mention(1, 0, 5)), ", entity 1, mention 0: it ends at token 5, but sentence 1 has 4."),
        (one(mention(0, 0, 1), mention(0, 2, 2)), ", entity 1, mention 1: [2, 2] holds no token"),
        (one(mention(0, -1, 2)), ", entity 1, mention 0: it starts at token -1"),
        (one(mention(2, 0, 1)), ", entity 1, mention 0: it is in sentence 2, but the document"),
        (one(mention(-1, 0, 1)), ", entity 1, mention 0: it is in sentence -1"),
        (one(mention("a", 0, 1)), ", entity 1, mention 0, sent_id: expected `int`, got `str`"),
        (one(mention(0, 0, 1, pos=[0])), ", entity 1, mention 0, pos: expected `array` of length"),
        (one(mention(0, 0, 1, type=None)), ", entity 1, mention 0: it has no `type`"),
        (one({"sent_id": 0}), ", entity 1, mention 0: object missing required field `pos`"),
        (one(), ", entity 1: it has no mention"),
        (docred(vertexSet=3), ", vertexSet: expected `array`, got `int`"),
        (docred(sents=["Skai TV"]), ", sentence 0: expected `array`, got `str`"),
        (docred(sents=[["a", 1]]), ", sentence 0, token 1: expected `str`, got `int`"),
        (docred(labels=[{"r": "P1", "h": 0, "t": 2}]), ", relation 0: it refers to entity 2,"),
        (docred(labels=[{"r": "P1", "h": -1, "t": 0}]), ", relation 0: it refers to entity -1,"),
        (docred(labels=[{"h": 0, "t": 1}]), ", relation 0: object missing required field `r`"),
        (docred(labels=COLUMNS | {"evidence": [[2]]}), ", relation 0: its evidence is sentence 2"),
        (docred(labels=COLUMNS | {"tail": []}), ", labels: the lists differ in length"),
        (linked(relations=docred()["labels"]), ", relation 0: it refers to entity 1,"),
        (linked((4, 4)), ", entity 1: entity 0 has the id 4 too"),
        (without(docred(), "vertexSet"), ": not a corpus document; its keys are 'title', 'sents'"),
        (docred(notes=nested(101)), ": lists and objects are nested more than 100 deep"),
        (one(mention(0, 0, 1, notes=nested(101))), ": lists and objects are nested"),
    ],
)
def test_an_error_names_file_document_place_and_cause(fields, message):
    with pytest.raises(LdrError) as caught:
        parsed(fields)
    assert str(caught.value).startswith(f'dev.json, document 12 ("Skai TV"){message}')


def test_a_document_at_the_limits_is_read_and_can_be_sent_and_written():
    fields = docred(
        sents=[["a"] * limits.MAX_TOKENS],
        vertexSet=[[mention(0, 0, limits.MAX_MENTION_TOKENS)]] * 2,
        notes=nested(limits.MAX_DEPTH),
    )
    document = pickle.loads(pickle.dumps(parsed(fields)))
    assert json.loads(encode(document))["notes"] == fields["notes"]


def test_a_document_past_a_limit_is_refused():
    with pytest.raises(LdrError, match="500,001 tokens, and the limit is 500,000"):
        parsed(docred(sents=[["a"] * 500_001]))
    with pytest.raises(LdrError, match="50,001 entities, and the limit is 50,000"):
        parsed(docred(vertexSet=[[]] * 50_001))
    with pytest.raises(LdrError, match="1,001 tokens, and the limit is 1,000"):
        parsed(docred(sents=[["a"] * 1001], vertexSet=[[mention(0, 0, 1001)]]))
