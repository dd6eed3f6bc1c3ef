import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkeddocred.corpus import Record, encode, parse, read, writing
from linkeddocred.model import Document, Entity, Linking, Mention, Relation, Source
from tests.corpus.samples import docred, mention, parsed, without

texts = st.text(max_size=4)
extras = st.dictionaries(st.sampled_from(["index", "é"]), texts | st.lists(st.integers()))
linkings = st.builds(
    Linking,
    wikipedia_resource=st.none() | texts,
    wikipedia_not_resource=st.none() | st.tuples(texts),
    evidence=st.none() | extras,
)


@st.composite
def documents(draw):
    def tuples(items, least=0):
        return st.lists(items, min_size=least, max_size=3).map(tuple)

    sents = draw(tuples(tuples(texts, 1), 1))
    spans = [
        (number, start, end)
        for number, sentence in enumerate(sents)
        for start in range(len(sentence))
        for end in range(start + 1, len(sentence) + 1)
    ]
    types = st.sampled_from(["PER", "PRICE", ""])
    mentions = tuples(st.builds(Mention, texts, st.sampled_from(spans), types, extras), 1)
    entities = draw(tuples(st.builds(Entity, mentions, linkings, extras), 1))
    ends, evidence = st.integers(0, len(entities) - 1), tuples(st.integers(0, len(sents) - 1))
    relations = draw(st.none() | tuples(st.builds(Relation, texts, ends, ends, evidence, extras)))
    old = draw(tuples(mentions.map(Entity))) if relations is None else None
    source = draw(st.none() | st.builds(Source, texts, st.integers(), st.floats(0, 1)))
    return Document(draw(texts), sents, entities, relations, source, old, draw(extras))


@given(documents())
def test_what_is_written_reads_back_the_same(document):
    encoded = encode(document)
    assert b"\n" not in encoded
    assert parse(Record("out.json", 0, encoded)) == document


def test_the_published_format():
    cluster = [mention(0, 0, 1, index="0_0"), mention(1, 0, 1, type="LOC")]
    labels = [{"h": 0, "t": 0, "r": "P1", "keywords": []}]
    document = parsed(docred(sents=[["é"], ["b"]], vertexSet=[cluster], labels=labels, id=4))
    assert encode(document).decode() == (
        '{"title":"Skai TV","sents":[["é"],["b"]],"entities":[{"id":0,"type":"ORG","mentions":['
        '{"name":"é","sent_id":0,"pos":[0,1],"index":"0_0"},'
        '{"name":"b","sent_id":1,"pos":[0,1],"type":"LOC"}],'
        '"entity_linking":{"wikipedia_resource":null,"wikidata_resource":null,'
        '"wikipedia_not_resource":null,"method":null,"confidence":null,"evidence":null}}],'
        '"relations":[{"r":"P1","h":0,"t":0,"evidence":[],"keywords":[]}],"source":null,"id":4}'
    )


@pytest.mark.parametrize("count", [0, 1, 3])
def test_the_file_is_a_list_with_one_document_a_line(tmp_path, count):
    path = tmp_path / "out" / "dev.json"
    encoded = encode(parsed(docred()))
    with writing(path) as append:
        for _ in range(count):
            append(encoded)
    assert json.loads(path.read_bytes()) == [json.loads(encoded)] * count
    assert [line.rstrip(b",") for line in path.read_bytes().splitlines()[1:-1]] == [encoded] * count


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "dev.json"
    path.write_text("[]")
    with pytest.raises(KeyboardInterrupt), writing(path) as append:
        append(b"{}")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("dev.json", "[]")]


@pytest.mark.parametrize(
    "name",
    [
        "docred/train_annotated.json.gz",
        "docred/dev_699.json.gz",
        "docred/test.json.gz",
        "redocred/dev_revised.json.gz",
        "redocred/test_revised.json.gz",
        "docred-ie/dev.json.gz",
        "pairs/pairs.json",
    ],
)
def test_nothing_of_a_real_corpus_is_lost(data, name):
    content = (data / name).read_bytes()
    originals = json.loads(gzip.decompress(content) if name.endswith(".gz") else content)
    for original, document in zip(originals, read(data / name), strict=True):
        encoded = encode(document)
        written = json.loads(encoded)
        restored = without(written, "entities", "relations", "old-entities", "source")
        restored["vertexSet"] = [
            [{"type": entity["type"]} | each for each in entity["mentions"]]
            for entity in written["entities"]
        ]
        if "relations" in written:
            restored["labels"] = written["relations"]
        else:
            assert written["old-entities"] == original["vertexSet"]
        assert restored == original
        assert encode(parse(Record(name, 0, encoded))) == encoded
