"""What every search engine must do. A new one adds its opener to `engine`."""

import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

from linkeddocred.parallel import Inline
from linkeddocred.search import elastic, embedded
from linkeddocred.wiki.local import open_abstracts
from tests.wiki.exports import triples

LEADS = {
    "Boston Marathon": "The Boston Marathon is a race in Boston, run from near Boston to Boston.",
    "Boston (band)": "An American rock group, known for the guitar playing of Tom Scholz.",
    "Boston": "The capital of Massachusetts is the largest city in the region of New England.",
    "Łódź": "A city in central Poland, once a centre of the textile industry.",
    "Mercury": "Mercury may refer to:",
    **{f"Twin {letter}": "An identical village." for letter in "zyxwvutsrqponmlkjihg"},
}


@pytest.fixture(params=["embedded", "server"])
def engine(request, tmp_path):
    url = request.param == "server" and request.getfixturevalue("opensearch")

    def open_search(*collections):
        sources = []
        for leads in collections:
            (tmp_path / "abstracts").write_bytes(triples(leads))
            sources.append(open_abstracts(tmp_path / "abstracts", tmp_path, executor=Inline()))
        return elastic.open_index(url, sources) if url else embedded.open_index(sources, tmp_path)

    return open_search


def test_a_document_finds_its_article(engine):
    text = "It is the largest city in New England , " + " ".join(f"new{n}" for n in range(99))
    assert engine(LEADS).search([text, "textile industry"], 1) == [["Boston"], ["Łódź"]]


def test_a_name_favours_titles(engine):
    assert engine(LEADS).search(["boston"], 5) == [["Boston", "Boston (band)", "Boston Marathon"]]


@pytest.mark.parametrize("name", ["Łódź", "LODZ", "Ło\u0301dz\u0301"])
def test_case_and_accents_do_not_matter(engine, name):
    assert engine(LEADS).search([name], 5) == [["Łódź"]]


@pytest.mark.parametrize(
    "text", ['-textile "', "title:(textile^", "textile\ud800*\0", "NOT textile"]
)
def test_text_is_never_syntax(engine, text):
    assert engine(LEADS).search([text], 1) == [["Łódź"]]


def test_nothing_to_find(engine):
    search = engine(LEADS)
    assert search.search(["", "*", "unheard", "Mercury"], 5) == [[], [], [], []]
    assert search.search(["Boston"], 0) == [[]]
    assert search.search([], 5) == []
    assert engine().search(["Boston"], 5) == [[]]


def test_ties_come_in_the_order_of_the_sources(engine):
    assert engine(LEADS).search(["village"], 3) == [["Twin z", "Twin y", "Twin x"]]


def test_a_title_is_indexed_once_from_the_first_source(engine):
    search = engine({"Oslo": "A port."}, {"Oslo": "A capital.", "Rome": "A capital."})
    assert search.search(["Oslo", "capital"], 5) == [["Oslo"], ["Rome"]]


def test_the_fingerprint_follows_the_sources(engine):
    assert engine(LEADS).fingerprint == engine(LEADS).fingerprint != engine({"A": "B"}).fingerprint


def test_a_worker_searches(engine):
    search = engine(LEADS)
    assert len(pickle.dumps(search)) < 500
    expected = search.search(["Boston"], 3)
    with ProcessPoolExecutor(1) as executor:
        assert executor.submit(search.search, ["Boston"], 3).result() == expected
