from itertools import permutations

import pytest

from linkeddocred.errors import LdrError
from linkeddocred.page import Resource, Status
from tests.wiki.exports import export, page, revision, sql_table, wiki_of

PAGES = [(0, "O'Hare_Airport", 1, 0), (1, "ORD", 2, 0), (0, "Mercury", 3, 0), (0, "Smith", 4, 0)]
FILES = {
    "page": sql_table(
        "page",
        ["page_is_redirect", "page_title", "page_id", "page_namespace"],
        [*PAGES, (1, "Abroad", 5, 0), (1, "Help", 6, 0), (0, "Talk", 7, 1)],
    ),
    "redirect": sql_table(
        "redirect",
        ["rd_from", "rd_namespace", "rd_title", "rd_interwiki", "rd_fragment"],
        [(2, 0, "O'Hare_Airport", "", "Code"), (5, 0, "Smith", "fr", ""), (6, 4, "Smith", "", "")],
        ",\n",
    ),
    "props": sql_table(
        "page_props",
        ["pp_page", "pp_propname", "pp_value", "pp_sortkey"],
        [
            (1, "page_image", "Q5", None),
            (1, "wikibase_item", "Q213717", None),
            (3, "disambiguation", "", None),
            (3, "wikibase_item", "Q48397", None),
            (4, "wikibase_item", "Q1158446", None),
        ],
    ),
    "dump": export(
        page("O'Hare Airport", revision("An airport.")),
        page("Mercury", revision("Several things.")),
        page("Smith", revision("People. {{surname}}")),
    ),
}


@pytest.mark.parametrize("order", list(permutations(FILES))[::5])
def test_tables_complete_a_dump_in_any_order(tmp_path, order):
    wiki = wiki_of(tmp_path, FILES, given=order)
    assert wiki.lookup(["ORD", "Mercury", "Smith", "Abroad", "Help", "Talk"]) == {
        "ORD": Resource("O'Hare Airport", Status.ARTICLE, "Q213717", "Code"),
        "Mercury": Resource("Mercury", Status.DISAMBIGUATION, "Q48397"),
        "Smith": Resource("Smith", Status.DISAMBIGUATION, "Q1158446"),
        **{title: Resource(title, Status.UNKNOWN) for title in ("Abroad", "Help", "Talk")},
    }
    assert wiki.leads(["O'Hare Airport"]) == {"O'Hare Airport": "An airport."}
    assert wiki.titles_by_id(["Q213717"]) == {"Q213717": "O'Hare Airport"}
    assert [len(source) for source in wiki.sources] == [0, 2]


def test_a_folder_of_downloads(tmp_path):
    strays = {"style.css": b"/* A */", "langlinks": sql_table("langlinks", ["ll_from"], [(1,)])}
    files = {f"w/{name}": content for name, content in (FILES | strays).items()}
    wiki = wiki_of(tmp_path, files, given=["w"])
    assert wiki.lookup(["ORD"])["ORD"].wikidata == "Q213717"
    assert [len(source) for source in wiki.sources] == [0, 2]


def test_a_redirect_without_its_target_is_no_article(tmp_path):
    found = wiki_of(tmp_path, FILES, given=["page"]).lookup(["ORD", "Smith"])
    assert (found["ORD"].status, found["Smith"].status) == (Status.UNKNOWN, Status.ARTICLE)


def test_the_first_given_says_whether_a_title_redirects(tmp_path):
    files = {**FILES, "dump": export(page("ORD", revision("A code.")))}
    for order, title in (("dump page redirect", "ORD"), ("page redirect dump", "O'Hare Airport")):
        assert wiki_of(tmp_path, files, given=order.split()).lookup(["ORD"])["ORD"].title == title


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FILES["redirect"], "`redirect`.*Also give the page.sql.gz"),
        (FILES["props"], "`page_props`.*Also give the page.sql.gz"),
        (sql_table("langlinks", ["ll_from"], [(1,)]), "none of the tables"),
        (sql_table("page", ["page_id"], [(1,)]), "no column page_is_redirect"),
        (FILES["page"].replace(b",3,0)", b",x,0)"), "bad number"),
    ],
)
def test_bad_tables(tmp_path, content, message):
    with pytest.raises(LdrError, match=message):
        wiki_of(tmp_path, {"table": content})


def test_real_tables_and_redirects(data, tmp_path):
    real = [*(data / "dumps").glob("*.sql.gz"), data / "abstracts" / "dbpedia-redirects-sample.nt"]
    wiki = wiki_of(tmp_path, {}, given=real)
    found = wiki.lookup(["Żurrieq", "Il-Paġna prinċipali", "Autistic disorder"])
    assert found["Żurrieq"] == Resource("Iż-Żurrieq", Status.ARTICLE)
    assert found["Il-Paġna prinċipali"].status is Status.ARTICLE
    assert found["Autistic disorder"].title == "Autism"
