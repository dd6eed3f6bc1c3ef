import pytest

from linkeddocred.errors import LdrError
from linkeddocred.page import Abstract, Page
from linkeddocred.parallel import Inline
from linkeddocred.wiki import dbpedia
from linkeddocred.wiki.local import open_abstracts
from tests.wiki.exports import triples


def line(resource, literal, predicate="http://dbpedia.org/ontology/abstract"):
    return f"<http://dbpedia.org/resource/{resource}> <{predicate}> {literal} .\n"


@pytest.fixture
def opened(tmp_path):
    def open_text(text):
        (tmp_path / "a.ttl").write_bytes(text.encode())
        return open_abstracts(tmp_path / "a.ttl", tmp_path / "cache", executor=Inline())

    return open_text


@pytest.mark.parametrize(
    ("resource", "literal", "title", "text"),
    [
        ("%C5%81%C3%B3d%C5%BA", r'"\u0141\u00F3d\u017A"@en', "Łódź", "Łódź"),
        ("Łódź", '"Łódź\u2028\x85x"@en', "Łódź", "Łódź\u2028\x85x"),
        (r"\u0141ask", '"x"', "Łask", "x"),
        ("AC/DC", r'"\"a\"\nb\\n"@en', "AC/DC", '"a"\nb\\n'),
        ("100%25_C++", r'"\U0001F600\uD83D\uDE00\uD83D"@en', "100% C++", "😀😀\ufffd"),
        ("A", '"x"@en <http://en.wikipedia.org/wiki/A?oldid=1>', "A", "x"),
    ],
)
def test_forms(opened, resource, literal, title, text):
    source = opened(f"\ufeff# started\r\n\r\n{line(resource, literal)}")
    assert list(source.pages(title)) == [Page(title, None, text)]


def test_the_long_english_abstract_is_preferred(opened):
    short = line("A", '"Short."@en', "http://www.w3.org/2000/01/rdf-schema#comment")
    source = opened(line("A", '"Lang."@de') + short + line("A", '"Long."@en'))
    assert list(source.abstracts()) == [Abstract("A", "Long.")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mercury may refer to:", True),
        ("Mercury may refer to", True),
        ("St. Mary may refer to: A church. A school.", True),
        ("BCE or B.C.E. may stand for - Before Common Era. More.", True),
        ("A register is a list of things. Register may also refer to:", True),
        ("Cranberries are shrubs. In Britain, cranberry may refer to one species.", False),
        ("The term jazz guitar may refer to either a guitar or a style. It is old.", False),
    ],
)
def test_lists_of_meanings(opened, text, expected):
    assert opened(triples({"A": text}).decode()).entries(["A"])["A"].disambiguation is expected


def test_a_cut_off_line_is_named(opened, monkeypatch):
    monkeypatch.setattr(dbpedia, "BATCH_BYTES", 150)
    with pytest.raises(LdrError, match="line 9: not a triple"):
        opened((line("A", '"Text."@en') * 9)[:-9])


def test_real_files(data, tmp_path):
    folder = data / "abstracts"
    source = open_abstracts(folder / "dbpedia-2015-10-sample.ttl.bz2", tmp_path, executor=Inline())
    assert 'the word for "northman"' in source.leads(["Normandy"])["Normandy"]
    with pytest.raises(LdrError, match="no abstracts"):
        open_abstracts(folder / "dbpedia-redirects-sample.nt", tmp_path, executor=Inline())
