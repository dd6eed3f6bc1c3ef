"""The sample's files agree with each other, checked without the package's own readers."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

SAMPLE = Path(__file__).resolve().parents[1] / "linkeddocred" / "sample"
WRONG_CLUSTER = {"Vostok 5", "Vostok 6"}


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def read_rows(path):
    return [tuple(line.split("\t")) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="module")
def documents():
    return read_json(SAMPLE / "sample.json")


@pytest.fixture(scope="module")
def answers():
    return read_json(SAMPLE / "answers.json")


@pytest.fixture(scope="module")
def pages():
    """Each title's wikitext, in its first revision."""
    root = ElementTree.parse(SAMPLE / "wiki.xml").getroot()
    return {
        page.findtext("{*}title"): page.findtext("{*}revision/{*}text")
        for page in root.iterfind("{*}page")
    }


def test_spans_match_names(documents):
    for document in documents:
        for entity in document["vertexSet"]:
            for mention in entity:
                tokens = document["sents"][mention["sent_id"]][slice(*mention["pos"])]
                assert "".join(tokens) == mention["name"].replace(" ", "")


def test_relations_point_inside_their_document(documents):
    for document in documents:
        for label in document["labels"]:
            assert label["h"] != label["t"]
            assert {label["h"], label["t"]} <= set(range(len(document["vertexSet"])))
            assert label["evidence"]
            assert set(label["evidence"]) <= set(range(len(document["sents"])))


def test_relations_are_docreds(documents, data):
    used = {label["r"] for document in documents for label in document["labels"]}
    assert used <= set(read_json(data / "docred" / "rel_info.json"))


def test_answers_cover_the_linkable_entities(documents, answers):
    assert list(answers) == [document["title"] for document in documents]
    for document in documents:
        linkable = [
            str(index)
            for index, entity in enumerate(document["vertexSet"])
            if entity[0]["type"] not in {"NUM", "TIME"}
            and {mention["name"] for mention in entity} != WRONG_CLUSTER
        ]
        assert list(answers[document["title"]]["entities"]) == linkable


def test_only_two_documents_lack_an_article(answers, pages):
    absent = [title for title, answer in answers.items() if answer["article"] not in pages]
    assert absent == ["Olav Bjaaland", "Viking 2"]
    assert [answers[title]["article"] for title in absent] == [None, None]


def test_no_answer_is_a_redirect_or_a_disambiguation_page(answers, pages):
    for answer in answers.values():
        for title in pages.keys() & {answer["article"], *answer["entities"].values()}:
            assert not pages[title].startswith("#REDIRECT")
            assert "{{disambiguation}}" not in pages[title]


def test_every_id_is_in_the_outside_table(data):
    header, *rows = read_rows(SAMPLE / "wikidata-ids.tsv")
    assert header == ("title", "id")
    assert rows
    assert set(rows) <= set(read_rows(data / "abstracts" / "wikidata-ids.tsv"))
