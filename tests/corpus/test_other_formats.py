import gzip
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkeddocred.corpus import Record, conll, cutting, encode, parse, read, records
from linkeddocred.corpus.tokens import Tokenised
from linkeddocred.errors import LdrError
from tests import kit
from tests.corpus.samples import parsed


def loaded(tmp_path, content):
    path = tmp_path / "dev.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read(path))


def entities(document):
    return [(e.type, *map(document.surface, e.spans)) for e in document.entities]


def triples(document):
    names = [document.main_name(entity) for entity in document.entities]
    return [(names[r.head], r.label, names[r.tail]) for r in document.relations]


WORDS = ["Ada", "Lovelace", "Byron", "left", "London"]
BIO = ["B-PER", "I-PER", "B-PER", "O", "B-LOC"]
FOUND = [("PER", "Ada Lovelace"), ("PER", "Byron"), ("LOC", "London")]


@pytest.mark.parametrize(
    "tags",
    [
        " ".join(BIO),
        "I-PER I-PER B-PER O I-LOC",
        "B-PER E-PER S-PER O S-LOC",
        "B-PER L-PER U-PER O U-LOC",
    ],
)
@pytest.mark.parametrize(
    "line",
    [
        "{w}\t{t}\n",
        "{w}  {t} \r\n",
        "{w} {t}\r",
        "{w} NNP B-NP {t}\n",
        "{n}\t{w}\t{t}\tO\n",
        "{t}\t{w}\n",
    ],
)
def test_conll_schemes_and_columns(tmp_path, tags, line):
    rows = enumerate(zip(WORDS, tags.split(), strict=True), 1)
    text = "\ufeff# sent_id = 1\n" + "".join(line.format(n=n, w=w, t=t) for n, (w, t) in rows)
    (document,) = loaded(tmp_path, gzip.compress(text.encode()))
    assert document.sents == (tuple(WORDS),)
    assert entities(document) == FOUND
    assert document.relations is None


@pytest.mark.parametrize("token", ["[", "{", "#", "#tag", '"', "O", "New York", "\xa0", "1"])
def test_any_token_may_open_a_conll_file(tmp_path, token):
    (document,) = loaded(tmp_path, f"{token}\tO\nAda\tB-PER\n")
    assert document.sents == ((token, "Ada"),)


def test_conll_documents_follow_the_marks(tmp_path):
    one, mark = "Ada N B-PER\nAda V B-ORG\n\n", "-DOCSTART- -X- O\n\n"
    assert [len(d.sents) for d in loaded(tmp_path, one * 3)] == [1, 1, 1]
    assert [len(d.sents) for d in loaded(tmp_path, one * 2 + mark + one + mark)] == [2, 1]
    first, second = loaded(tmp_path, mark + one * 2 + mark + one)
    assert entities(first) == [("PER", "Ada", "Ada"), ("ORG", "Ada", "Ada")]
    assert second.extra == {"columns": [[["N", "V"]]]}


def test_conll_is_streamed(tmp_path, monkeypatch):
    monkeypatch.setattr(conll, "_FIRST_MARK_WITHIN", 10)
    (path := tmp_path / "big").write_text(f"{'x' * 2000}\tO\n\n" * 4000)
    tracemalloc.start()
    try:
        assert sum(1 for _ in records(path)) == 4000
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 8
    finally:
        tracemalloc.stop()


SENTENCE = {
    "tokens": ["Ada", "met", "Charles", "Babbage", "and", "Ada", "left"],
    "h": ["ada", "Q7259", [[0], [5]]],
    "t": ["charles babbage", "Q46633", [[2, 3]]],
}


@pytest.mark.parametrize("style", [{}, {"indent": 2, "sort_keys": True}])
def test_fewrel(tmp_path, monkeypatch, style):
    monkeypatch.setattr(cutting, "_CHUNK", 3)
    content = json.dumps({"P0": [], "P1": [SENTENCE] * 2, 'é"': [SENTENCE]}, **style)
    first, _, last = loaded(tmp_path, content)
    assert entities(first) == [("MISC", "Ada", "Ada"), ("MISC", "Charles Babbage")]
    assert (triples(first), last.relations[0].label) == ([("Ada", "P1", "Charles Babbage")], 'é"')
    assert first.entities[0].mentions[0].extra == {"input-name": "ada", "entity_id": "Q7259"}
    assert [entity.linking for entity in first.entities] == [None, None]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tO\nb\tO\nc\tPER\n", "line 3: 'PER' in column 2 is not a tag"),
        ("a\tO\nb\tO\n\tO\n", "line 3: other lines have 2 columns"),
        ("a O\nb O\nNew York B-LOC\n", "line 3: other lines have 2 columns"),
        ("a\tO\nè\tO\n".encode("latin-1"), "not UTF-8"),
        ("a\tO\nb\tO\n" + "x" * 200_000, "line 3: longer than the limit"),
        (json.dumps({"P1": [SENTENCE]})[:-1], "cut off"),
        (json.dumps({"P1": [SENTENCE], "P2": 3}), "expected a relation and its list"),
        (json.dumps({"P1": [SENTENCE, {}]}), "document 1: not a corpus document"),
        (json.dumps(SENTENCE | {"t": ["x", "Q1", [[1, 3]]]}), r"t: \[1, 3\] is not a run"),
        (
            json.dumps(SENTENCE | {"t": ["x", "Q1", [[7]]]}),
            "entity 1, mention 0: it ends at token 8",
        ),
        ('{"text": "Ada", "spans": [[0, 4, "X"]]}', r"spans, span 0: \[0, 4\] is outside"),
        ('{"text": "A a", "label": [[1, 2, "X"]]}', "holds no word"),
        ('{"text": "Ada", "ents": [{"start": 0, "end": 2, "text": "Ada"}]}', "holds 'Ad', but"),
        ('{"text": "Ada", "ents": [{"from": 0}]}', "it has no offsets"),
        ('{"text": "Ada", "ents": [["a", 1]]}', "span 0: expected `int`"),
        ('{"text": "Ada", "clusters": [[3]]}', "cluster 0: it refers to span 3"),
        ('{"text": "Ada", "relations": [{"from_id": 1, "to_id": 2, "type": "r"}]}', "relation 0"),
        ('{"text": ["Ada"]}', "text: expected `str`"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_an_error_names_file_place_and_cause(tmp_path, content, message):
    with pytest.raises(LdrError, match=rf"dev\.txt.*{message}"):
        loaded(tmp_path, content)


TEXT = "😀 Ada left London. She missed London."
SPANS = [(2, 6, "PER"), (11, 17, "LOC"), (30, 36, "LOC")]
OBJECTS = [{"start": start, "end": end, "label": label} for start, end, label in SPANS]
DOCCANO = [
    {"id": 10 + n, "start_offset": start, "end_offset": end, "label": label}
    for n, (start, end, label) in enumerate(SPANS)
]


@pytest.mark.parametrize(
    "fields",
    [
        {"ents": OBJECTS, "spans": {"sc": OBJECTS}, "sents": [{"start": 0, "end": 37}]},
        {"spans": OBJECTS, "label": "HISTORY", "answer": "accept"},
        {"entities": DOCCANO, "labels": ["history"]},
        {"label": SPANS},
        {"labels": SPANS, "sents": None},
    ],
)
def test_character_spans(fields):
    document = parsed({"text": TEXT, **fields})
    assert entities(document) == [("PER", "Ada"), ("LOC", "London", "London")]
    assert [len(sentence) for sentence in document.sents] == [5, 4]
    assert document.extra["text"] == TEXT
    assert document.entities[0].mentions[0].extra["offsets"] == [2, 5]
    assert document.relations is None
    again = parse(Record("out", 0, encode(document)))
    assert (entities(again), again.extra) == (entities(document), document.extra)


@pytest.mark.parametrize(
    "fields",
    [
        {"entities": DOCCANO, "relations": [{"from_id": 10, "to_id": 11, "type": "left"}]},
        {"spans": OBJECTS, "relations": [{"head": 0, "tail": 1, "label": "left"}]},
        {
            "spans": OBJECTS,
            "relations": [
                {"head": 1, "child": 3, "label": "left"}
                | {"head_span": OBJECTS[0], "child_span": OBJECTS[1]}
            ],
        },
    ],
)
def test_relations_between_spans(fields):
    assert triples(parsed({"text": TEXT, **fields})) == [("Ada", "left", "London")]


@pytest.mark.parametrize(
    "fields",
    [{"clusters": [[0, [19, 22]]]}, {"spans": {"coref_clusters_1": [[2, 5], [19, 22]]}}],
)
def test_given_clusters_decide_what_is_one_entity(fields):
    document = parsed({"text": TEXT, "entities": OBJECTS, **fields})
    assert entities(document) == [("PER", "Ada", "She"), ("LOC", "London"), ("LOC", "London")]


@pytest.mark.parametrize("fields", [{}, {"spans": None}, {"spans": OBJECTS, "answer": "reject"}])
def test_text_without_accepted_spans_has_no_entities(fields):
    document = parsed({"text": TEXT, **fields})
    assert (document.entities, document.extra) == ((), {"text": TEXT, **fields})


def test_tokens_and_sentences_never_change():
    text = (
        'Dr. J. Smith\'s U.S. team won 1,000.5 pts (mid-May). "Why?" Rene\u0301e asked... '
        "It is approx. 3 km. 1990 was e.g. fine\nNew line at Yahoo! Japan in pre1990s 東京。大阪"
    )
    mentions = [
        (text.index(name), text.index(name) + len(name)) for name in ("Yahoo! Japan", "1990s")
    ]
    assert [" ".join(sentence) for sentence in Tokenised(text, mentions).sents] == [
        "Dr . J . Smith 's U.S. team won 1,000.5 pts ( mid - May ) .",
        '" Why ? "',
        "Rene\u0301e asked ...",
        "It is approx . 3 km .",
        "1990 was e.g. fine",
        "New line at Yahoo ! Japan in pre 1990s 東京 。",
        "大阪",
    ]


@given(st.text('aB. \n"😀1,\xa0', max_size=20), st.lists(st.tuples(*[st.integers(0, 20)] * 2)))
def test_every_span_is_whole_tokens_and_no_letter_is_lost(text, offsets):
    spans = [[a, b, "X"] for a, b in offsets if b <= len(text) and text[a:b].strip()]
    document = parsed({"text": text, "spans": spans})
    assert "".join(map("".join, document.sents)) == "".join(text.split())
    mentions = [mention for entity in document.entities for mention in entity.mentions]
    assert sorted(mention.name.replace(" ", "") for mention in mentions) == sorted(
        "".join(text[a:b].split()) for a, b, _ in spans
    )


def test_elevant_ids_cluster_mentions_but_never_link_them(tmp_path):
    text = "Ada\n\nAda Lovelace of Kent met Bo in 1833. She met him, him and Bo."
    labels = [
        ([5, 25], "Q7259", "Q215627", {"children": [1]}),
        ([21, 25], "Q23298", "Q43229|Q27096213", {"parent": 0}),
        ([30, 32], "<NIL>", "OTHER", {}),
        ([36, 40], "DATETIME", "DATETIME", {}),
        ([42, 45], "Q7259", "Q215627", {"coref": True}),
        ([50, 53], "<NIL>", "OTHER", {"coref": True}),
        ([55, 58], "<NIL>", "OTHER", {"coref": True}),
        ([63, 65], "<NIL>", "OTHER", {}),
    ]
    article = {"title": "Ada", "text": text, "evaluation_span": [5, 66]} | {
        "labels": [
            {"id": n, "span": span, "entity_id": own, "name": "Gold", "type": kind} | more
            for n, (span, own, kind, more) in enumerate(labels)
        ]
    }
    assert entities(parsed(article)) == [
        ("PER", "Ada Lovelace of Kent", "She"),
        ("LOC", "Kent"),
        ("MISC", "Bo", "Bo"),
        ("TIME", "1833"),
        ("MISC", "him"),
        ("MISC", "him"),
    ]
    page = text[5:].replace("Kent", "[[Kent]]")
    (built,) = kit.built(kit.project(tmp_path, [article], {"Ada": page}))
    kent = built["entities"][1]
    assert kent["entity_linking"]["wikipedia_resource"] == "Kent"
    assert {each["entity_linking"]["wikidata_resource"] for each in built["entities"]} == {None}
    kept = {"entity_id": "Q23298", "input-name": "Gold", "input-type": "Q43229|Q27096213"}
    assert kent["mentions"][0].items() >= kept.items()
    assert (built["text"], built["evaluation_span"]) == (text, [5, 66])


@pytest.mark.parametrize(
    ("file", "documents", "mentions"),
    [
        ("wnut17/train.conll", 3394, 1975),
        ("fewrel/val_pubmed.json.gz", 1000, 2000),
        ("wiki-fair/dev.jsonl", 80, 2006),
    ],
)
def test_real_corpora(data, file, documents, mentions):
    found = list(read(data / file))
    assert len(found) == documents
    assert sum(len(entity.mentions) for each in found for entity in each.entities) == mentions
