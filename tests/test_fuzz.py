"""Each parser of ours, on good input that is cut and spliced: a result or its own error."""

import io
import json
from contextlib import suppress
from pathlib import Path

import hypothesis
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkeddocred import LdrError, corpus, settings, titles
from linkeddocred.parallel import Inline
from linkeddocred.review import exports, references
from linkeddocred.wiki import html, local, sql, wikitext
from tests import kit
from tests.review import forms
from tests.wiki.exports import desktop, export, page, revision

SPLICES = [
    *(bytes([each]) for each in b"[]{}<>|'\"\\%#&:;,=-()\n\r\t \0\x01\xff\xc3"),
    *(b"[[", b"]]", b"{{", b"}}", b"''", b"<!--", b"</", b"null", b"-1", b"1e999", b"9" * 5000),
    *(b"\\ud800", b"&#xD800;", b"&#1;", b"%FF", b"%01", b"\\U0011FFFF", "²İ😀\u2028".encode()),
]
TEXT = (
    b"{{Infobox|a=[[B]]}}'''A''' ({{lang|fr|[[C#d|e]]}}) is<ref>[[F]]</ref> a [[g%20h]]s &amp; "
    b"[[File:I.png|[[J]]]] [http://k.example l] <b>m</b>\n{|\n|[[N]]\n|}\n== O ==\n{{USS|P|1}}"
)
HTML = desktop("A", '<p><b>A</b> is <a href="/wiki/B%20C#d" title="B">b</a>.</p><h2>E</h2>')
SQL = b"CREATE TABLE `t` (\n `a` int,\n `b` blob,\n KEY (a)\n);\nINSERT INTO `t` VALUES (1,'x\\'');"
TASK = forms.task()
RESULT = [forms.chosen("unsure"), forms.drawn(TASK, "York", "PER")]
ANSWER = {"completed_by": "1", "created_at": "2027-01-01T00:00:00Z", "result": RESULT}
CARRIED = {key: TASK["data"][key] for key in ("ldr", "text")}
DOCUMENT = kit.doc("A", "{Ada|PER} left {Oslo|LOC} .", [("P1", 0, 1, [0])])


def damaged(sample):
    def apply(edits):
        content = sample
        for at, length, splice in edits:
            content = content[:at] + splice + content[at + length :]
        return content

    edit = st.tuples(st.integers(0, len(sample)), st.integers(0, 6), st.sampled_from(SPLICES))
    return st.lists(edit, min_size=1, max_size=4).map(apply)


def as_text(sample):
    return damaged(sample).map(lambda content: content.decode(errors="replace"))


def check_page(parsed):
    for link in parsed.links:
        assert parsed.text[link.start : link.start + len(link.anchor)] == link.anchor
        assert titles.is_legal(link.target)


def read_corpus(path):
    for document in corpus.read(path):
        assert json.loads(corpus.encode(document))["sents"] == list(map(list, document.sents))


def read_wiki(path):
    source = local.open_pages(path, path.parent / "cache", as_of=None, executor=Inline())
    for abstract in source.abstracts():
        check_page(next(source.pages(abstract.title)))


def read_ids(path):
    found = local.open_ids(path, path.parent / "cache").ids(["Oslo"])
    assert all(each[1:].isdecimal() for each in found.values())


FILES = {
    "docred": (read_corpus, json.dumps([DOCUMENT, DOCUMENT]).encode()),
    "conll": (read_corpus, b"-DOCSTART- O\n\nAda B-PER\nLee I-PER\nleft O\n\nOslo S-LOC\n"),
    "spans": (read_corpus, b'{"text":"Ada ran.","spans":[[0,3,"P"]],"clusters":[[0,[4,7]]]}'),
    "fewrel": (read_corpus, b'{"P":[{"tokens":["a"],"h":["a","Q",[[0]]],"t":["a","Q",[[0]]]}]}'),
    "dump": (read_wiki, export(page("A", revision("In [[B]].")))),
    "triples": (
        read_wiki,
        b"<http://dbpedia.org/resource/A%20b> <http://dbpedia.org/ontology/abstract>"
        b' "A \\u00e9 \\"b\\""@en .\n',
    ),
    "ids": (read_ids, b'title,id\nOslo,Q585\n"A, B",Q2\n'),
    "export": (exports.read, json.dumps([{"data": CARRIED, "annotations": [ANSWER]}]).encode()),
    "settings": (
        lambda path: settings.load(path.parent),
        b'format = 1\ncorpus = ["a"]\ndate = 2019-01-02\n[thresholds]\narticle = 0.5\n',
    ),
}


@pytest.mark.parametrize("kind", FILES)
@hypothesis.settings(max_examples=25)
@given(data=st.data())
def test_a_damaged_file_is_read_or_named(tmp_path_factory, kind, data):
    read, sample = FILES[kind]
    path = tmp_path_factory.mktemp(kind) / settings.FILE
    path.write_bytes(data.draw(damaged(sample)))
    try:
        read(path)
    except LdrError as error:
        assert path.name in str(error)


@given(as_text(TEXT), st.booleans())
def test_any_wikitext_gives_a_page(text, whole):
    check_page(wikitext.parse("A", 1, text, whole=whole))


@given(damaged(HTML), st.booleans())
def test_any_html_gives_a_page_or_an_error(content, whole):
    with suppress(LdrError):
        check_page(html.read(content, whole=whole).page)


@given(damaged(SQL))
def test_any_sql_gives_whole_rows_or_an_error(content):
    with suppress(LdrError):
        for _, row in sql.rows(Path("t.sql"), io.BytesIO(content), {"t": ["a", "b"]}):
            assert row is None or len(list(map(sql.text, row))) == 2


@given(as_text(b"a_b &amp; c (d)#e"))
def test_a_title_is_trimmed_and_single_spaced(raw):
    title, _ = titles.split_fragment(raw)
    assert title == " ".join(title.split()) and "_" not in title and "#" not in title


@given(as_text(b"https://en.m.wikipedia.org/wiki/A_%C3%A9?oldid=12#b") | as_text(b"[[Q42]]"))
def test_anything_pasted_is_a_reference_or_unreadable(typed):
    with suppress(references.Unreadable):
        found = references.parse(typed, forms.SITE)
        assert titles.is_legal(found) or found.startswith(("#wikidata:Q", "#revision:"))
