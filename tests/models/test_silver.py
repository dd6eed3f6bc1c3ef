import json

import pytest

from linkeddocred import LdrError, corpus
from linkeddocred.models import silver
from tests import kit


@pytest.fixture
def made(tmp_path):
    def made(pages, count=10, seed=0, **options):
        wiki = kit.write_wiki(tmp_path / "wiki.xml", pages)
        return list(silver.documents([wiki], count, seed, cache=tmp_path / "cache", **options))

    return made


def clusters(document):
    return [list(map(document.surface, entity.spans)) for entity in document.entities]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "'''Ada Lovelace''' saw [[Paris]]. Ada Lovelace liked Paris.",
            [["Ada Lovelace", "Ada Lovelace"], ["Paris", "Paris"]],
        ),
        ("She saw the [[U.S.]] and [[United States|America]].", [["U.S.", "America"]]),
        ("She heard [[The Beatles|the Beatles]] on an [[iPod]].", [["Beatles"], ["iPod"]]),
        ("A [[poet]] on [[May 5]], [[1990]] played [[American football]] in [[Rome]].", [["Rome"]]),
        ("[[Farming]] is old in [[Rome]]. Farming pays.", [["Rome"]]),
        ("[[Rome]] is old, so she left Rome.", [["Rome", "Rome"]]),
        ("She left [[York]] for New York and [[York ham]].", [["York"]]),
        ("In [[Ur]] and [[Ur (band)|Ur]] we hear Ur.", [["Ur"], ["Ur"]]),
        ("In [[Rome]] is [[Rome#Forum|The Forum]].", [["Rome"], ["The Forum"]]),
        ("😀 in [[Rome]].\n\n== In [[Ur]] ==\n* [[Ur]]\n* 1990 – In [[Ur]].", [["Rome"]]),
    ],
)
def test_mentions_are_links_on_names_bold_names_and_repeats(made, text, expected):
    [document] = made({"Ada Lovelace": text, "U.S.": "#REDIRECT [[United States]]"})
    assert clusters(document) == expected
    assert {entity.type for entity in document.entities} == {"UNK"}
    assert document.relations is None


def paragraph(links, sentences=12):
    linked = [f"She then went to [[Town{n}]] for a while to rest." for n in range(links)]
    return " ".join(
        linked + ["She then went to Nowhere for a while to rest."] * (sentences - links)
    )


def test_dense_passages_come_first_and_each_article_has_a_turn(made):
    pages = {"Sparse": paragraph(2), "Dense": f"{paragraph(5)}\n\n{paragraph(12)}"}
    found = [(each.title, len(each.entities)) for each in made(pages)]
    assert found == [("Dense", 12), ("Sparse", 2), ("Dense", 5)]


def test_a_long_paragraph_is_cut_between_sentences(made):
    found = made({"Long": paragraph(100, 100)})
    assert max(sum(map(len, each.sents)) for each in found) <= silver.LONGEST
    assert sum(len(each.entities) for each in found) == 100


def test_the_seed_chooses_the_articles(made):
    pages = {f"Page {n}": paragraph(3) for n in range(40)}
    assert made(pages, 3, 1) == made(pages, 3, 1) != made(pages, 3, 2)


def test_barred_articles_stay_out_under_any_of_their_names(made):
    pages = dict.fromkeys(("AT&T", "New name", "Ur (band)", "Kept"), paragraph(3))
    pages |= {"Old name": "#REDIRECT [[New name]]", "Moved": f"'''Ada''' left. {paragraph(3)}"}
    found = made(pages, without={"AT&amp;T", "Old_name", "ur", "Ada"})
    assert [each.title for each in found] == ["Kept"]


def test_a_wiki_without_linked_names_is_refused(made):
    with pytest.raises(LdrError, match=r"wiki\.xml: no article"):
        made({"Farming": "Farming needs [[water]]."})


def test_saved_pages_serve_as_well(data, tmp_path):
    found = list(silver.documents([data / "pages" / "docred"], 4, cache=tmp_path))
    assert len(found) == 4
    assert all(len(each.entities) >= 3 for each in found)


def test_the_command_writes_a_corpus_and_never_over_an_input(tmp_path):
    wiki = kit.write_wiki(tmp_path / "wiki.xml", dict.fromkeys("ABC", paragraph(3)))
    for title in "AB":
        (tmp_path / f"{title}.json").write_text(json.dumps([kit.doc(title, "{Ur|LOC} .")]))
    options = ("silver", "--wiki", wiki, "--cache", "cache", "--without", "A.json", "B.json")
    done = kit.ldr(*options, "--out", "silver.json", "--json", cwd=tmp_path)
    assert json.loads(done.stdout) == {"file": "silver.json", "documents": 1, "mentions": 3}
    assert [each.title for each in corpus.read(tmp_path / "silver.json")] == ["C"]
    assert "an input" in kit.ldr(*options, "--out", "A.json", cwd=tmp_path, ok=False).stderr
