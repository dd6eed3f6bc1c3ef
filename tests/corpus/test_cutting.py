import gzip
import json
import pickle
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkeddocred.corpus import cutting, limits, read, records, split_name
from linkeddocred.errors import LdrError
from tests.corpus.samples import docred, parsed

ONE = json.dumps(docred())
TWO = [docred(), docred(title='Σκάι }, {"title": "😀\\')]


@pytest.mark.parametrize(
    ("file", "split"),
    [
        ("train_annotated.json.gz", "train_annotated"),
        ("a.b/dev.jsonl", "dev"),
        ("v1.2_dev.json", "v1.2_dev"),
        ("v1.2_dev", "v1.2_dev"),
        ("dev_v1.2.gz", "dev_v1.2"),
        ("docred.dev.json", "docred.dev"),
        ("DEV.JSON.GZ", "DEV"),
        ("dev.json.txt", "dev"),
        ("dev.ndjson.zst", "dev"),
        (".json", ".json"),
    ],
)
def test_a_split_is_named_after_its_file(file, split):
    assert split_name(Path(file)) == split


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(TWO),
        json.dumps(TWO, separators=(",", ":"), ensure_ascii=False),
        json.dumps(TWO, indent="\t").replace("\n", "\r\n"),
        "\ufeff\n" + json.dumps(TWO) + "\n\n",
        "\n".join(map(json.dumps, TWO)),
        "\ufeff" + "\r\n\r\n".join(map(json.dumps, TWO)) + "\r\n",
        "".join(json.dumps(document, indent=2) for document in TWO),
    ],
    ids=["list", "compact", "pretty", "bom", "lines", "windows-lines", "jq"],
)
def test_the_layout_follows_from_the_content(tmp_path, text, pack):
    path = tmp_path / "corpus.dat"
    path.write_bytes(pack(text.encode()))
    assert list(read(path)) == [parsed(document) for document in TWO]


@pytest.mark.parametrize(("text", "count"), [(ONE, 1), (ONE + "\n", 1), ("[ ]", 0)])
def test_one_document_or_none(tmp_path, text, count):
    path = tmp_path / "dev.json"
    path.write_text(text)
    assert list(read(path)) == [parsed(docred())] * count


def test_records_survive_pickling(tmp_path):
    path = tmp_path / "dev.json"
    path.write_text(f"[{ONE} , {ONE}]")
    assert pickle.loads(pickle.dumps(list(records(path)))) == [
        cutting.Record(str(path), index, ONE.encode()) for index in (0, 1)
    ]


texts = st.text('{}[],:"\\ \né😀a', max_size=8)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)


@given(st.lists(st.dictionaries(texts, values, max_size=4), max_size=4), st.booleans())
def test_cuts_are_exact_wherever_a_read_ends(tmp_path_factory, objects, escaped):
    path = tmp_path_factory.mktemp("cuts") / "dev.json"
    pieces = [json.dumps(each, ensure_ascii=escaped).encode() for each in objects]
    path.write_bytes(b"[" + b", ".join(pieces) + b"]")
    with pytest.MonkeyPatch.context() as patch:
        for size in range(1, 40):
            patch.setattr(cutting, "_CHUNK", size)
            assert [record.data for record in records(path)] == pieces


def test_a_list_that_is_cut_off_anywhere_is_refused(tmp_path):
    path = tmp_path / "dev.json"
    whole = json.dumps([{"a": [-1.5e-7, True, None, "😀é"]}, {}]).encode()
    for length in range(1, len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(LdrError, match="cut off"):
            list(records(path))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b"\xef\xbb\xbf \n", "the file is empty"),
        (b"title,text\n", "document 0, line 1: expected a document.*'title,text"),
        (b"[1, 2]", "document 0, line 1: expected a document"),
        (f"[{ONE},\n]".encode(), "document 1, line 2: expected a document"),
        (f"[{ONE}\n{ONE}]".encode(), "document 1, line 2: expected a comma"),
        (f"{ONE}}}".encode(), "document 1, line 1: expected a document"),
        (f"[{ONE}]\n[{ONE}]".encode(), "line 2: expected nothing after the list"),
        (f"{ONE}\n{ONE[:50]}".encode(), "document 1, line 2: .*cut off"),
        (f'{ONE}\n{{\n"title": NaN}}\n{ONE}'.encode(), "document 1, line 3: not valid JSON.*NaN"),
        (ONE.encode("utf-16"), "UTF-8"),
        (ONE.replace("Greek", "Grèk").encode("latin-1"), "document 0: not UTF-8"),
        (gzip.compress(ONE.encode())[:-20], "cut off"),
        (b'{"a":' + b"[" * 100_000, "nested more than 100 deep"),
        (b'{"P17": "country"}', "not a corpus document; its keys are 'P17'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_error(tmp_path, content, message):
    path = tmp_path / "dev.json"
    path.write_bytes(content)
    with pytest.raises(LdrError, match=rf"dev\.json.*{message}"):
        list(read(path))


@pytest.mark.parametrize("ending", ['"}]', ""])
def test_a_document_past_the_size_limit_is_refused(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    path = tmp_path / "dev.json"
    path.write_text('[{"title": "' + "x" * 2**20 + ending)
    with pytest.raises(LdrError, match="larger than the limit of 1 MB"):
        list(records(path))


def test_memory_does_not_grow_with_the_file(tmp_path):
    path = tmp_path / "distant.json"
    path.write_text(json.dumps([docred(padding="x" * 4000)] * 4000))
    tracemalloc.start()
    try:
        assert sum(1 for _ in records(path)) == 4000
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 8
    finally:
        tracemalloc.stop()
