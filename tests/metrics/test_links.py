import pytest
from pytest import approx

from tests.kit import write_wiki
from tests.metrics.cases import document, entity, prf, ranks, scored


def linked(link, ranking, **options):
    gold = document(entity([0], link=link, wikidata_resource="Q7"))
    return scored(gold, document(entity([0], ranking=ranking)), **options)


def test_ranks_worked_by_hand():
    gold = document(*(entity([n], link="G") for n in range(5)))
    lists = [["G"], ["A", "A", "G"], [*"ABCDE", "G"], ["A"]]
    predicted = document(*(entity([n], ranking=each) for n, each in enumerate(lists)))
    assert ranks(scored(gold, predicted)) == approx([1 / 5, 2 / 5, 2 / 5, (1 + 2 + 6) / 3])


def test_each_mention_votes_and_a_tie_takes_the_last_place():
    gold = document(entity([0, 1, 2], link="G"))
    # A scores 0 + 0 + 3, G scores 1 + 1 + 0, and B scores 3 + 3 + 1.
    split = document(entity([0, 1], ranking=["A", "G"]), entity([2], ranking=["G", "B"]))
    assert ranks(scored(gold, split)) == [1, 1, 0, 1]
    tied = document(entity([0], ranking=["G"]), entity([1], ranking=["Z"]))
    assert ranks(scored(gold, tied)) == [0, 1, 0, 2]


@pytest.mark.parametrize(
    "name",
    [
        "Café de Flore",
        "cafe\u0301_de_Flore",
        "https://en.m.wikipedia.org/wiki/Caf%C3%A9_de_Flore#History",
        "Q7",
        "http://www.wikidata.org/entity/Q7",
        {"wikipedia_resource": "Café_de_Flore", "score": 0.3},
        {"wikidata_resource": "Q7"},
    ],
)
def test_the_ways_to_name_a_page(name):
    assert ranks(linked("Café_de_Flore", [name])) == [1, 1, 0, 1]


def test_another_wikis_address_is_a_miss_with_a_note():
    address = "https://fr.wikipedia.org/wiki/Paris"
    result = linked("Paris", [address])
    assert ranks(result) == [0, 0, 1, None]
    assert address in result["notes"][0]
    assert ranks(linked("Paris", [address], site="https://fr.wikipedia.org/wiki/"))[0] == 1


def test_an_old_title_is_right_given_the_redirects(tmp_path):
    pages = {"Bombay": "#REDIRECT [[Mumbai]]", "Mumbai": "A city.", "Pune": "A city."}
    (tmp_path / "ids.tsv").write_text("Mumbai\tQ1156\n")
    options = {"wiki": write_wiki(tmp_path / "wiki.xml", pages), "cache": tmp_path / "cache"}
    address = "https://en.wikipedia.org/wiki/Mumbai"
    assert ranks(linked("Bombay", [address]))[0] == 0
    assert ranks(linked("Bombay", [address], **options))[0] == 1
    assert ranks(linked("Pune", ["Bombay", "Mumbai", "Pune"], **options))[3] == 2
    assert ranks(linked("Bombay", ["Q1156"], ids=tmp_path / "ids.tsv", **options))[0] == 1
    assert linked("#ignored#", ["NIL"], **options)["notes"] == ["There are no gold links to score."]


def test_made_up_titles_score_nothing_and_are_not_nil():
    gold = document(entity([0], link="G"), entity([1], link="#DocRED-3#"))
    result = scored(gold, document(entity([0], link="Made_up"), entity([1], link="Made_up")))
    assert ranks(result) == [0, 0, 1, None]
    assert prf(result["new_entities"]) == (0, 0, 0)


def test_new_entities_are_scored_apart():
    links = ["#DocRED-1#"] * 4 + ["G", None]
    lists = [["#DocRED-9#"], [None], [], ["A", "NIL"], ["NIL", "G"], ["NIL"]]
    gold = document(*(entity([n], link=each) for n, each in enumerate(links)))
    result = scored(gold, document(*(entity([n], ranking=each) for n, each in enumerate(lists))))
    assert prf(result["new_entities"])[:2] == approx((2 / 3, 2 / 4))
    assert ranks(result) == [0, 1, 0, 2]


def test_open_literal_and_borrowed_links_are_counted():
    gold = document(
        entity([0], link="G", evidence={"rule": "aligned-link"}),
        entity([1], link="G", evidence={"rule": "editors-agree"}),
        entity([2]),
        entity([3], "TIME", "#ignored#"),
    )
    predicted = document(*(entity([n], ranking=[page]) for n, page in enumerate("AGAA")))
    result = scored(gold, predicted)
    assert ranks(result)[0] == result["gold_links"]["from_other_pages_share"] == 0.5
    assert [result["gold_links"][key] for key in ("linked", "open", "literal")] == [2, 1, 1]
    without = scored(gold, predicted, other_pages=False)
    assert ranks(without)[0] == 0
    assert without["gold_links"] == result["gold_links"] | {"left_out": 1}
    assert without["signature"] != result["signature"]
