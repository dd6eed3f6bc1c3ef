import json

import pytest

from benchmarks.gold import BACKGROUND, DOCRED, PAIRS, WIKI, coverage_and_precision, judged
from benchmarks.quality import ABSTRACTS, articles
from linkeddocred import Project, read
from tests.kit import ldr

pytestmark = pytest.mark.usefixtures("data")


@pytest.mark.parametrize(("wiki", "linked"), [([WIKI], 0.7), ([WIKI, BACKGROUND], 0.82)])
def test_links_on_the_pairs(tmp_path, wiki, linked):
    entities = list(judged(Project.create(tmp_path, corpus=PAIRS, wiki=wiki)))
    coverage, precision = coverage_and_precision(entities)
    assert coverage >= linked
    assert precision >= 0.975


def test_articles_are_found_without_titles(tmp_path):
    right, wrong = articles(tmp_path, list(read(PAIRS)), hide_titles=True, wiki=WIKI)
    assert right >= 0.7 * 62
    assert wrong == 0


@pytest.mark.parametrize("hide_titles", [False, True])
def test_look_alikes_are_refused(tmp_path, hide_titles):
    train = list(read(DOCRED[0]))
    documents = [train[index] for index in (141, 1563, 1631, 2086, 2638)]
    assert articles(tmp_path, documents, hide_titles, wiki=WIKI) == (0, 0)


def test_all_of_docred_against_real_abstracts(tmp_path):
    documents = [document for path in DOCRED for document in read(path)]
    right, wrong = articles(tmp_path, documents, hide_titles=False, abstracts=ABSTRACTS)
    assert right >= 95
    assert wrong == 0


def test_luke_skywalker(tmp_path):
    ldr("init", tmp_path, "--corpus", DOCRED[0], "--wiki", WIKI)
    entities = json.loads(ldr("-C", tmp_path, "align", "--doc", 2774, "--json").stdout)["entities"]
    assert [entities[index]["entity_linking"]["wikipedia_resource"] for index in (5, 24, 21)] == [
        "Galactic_Empire_(Star_Wars)",
        "Empire_(film_magazine)",
        "Jaina_Solo",
    ]
    assert entities[22]["open_reason"] == "conflict"
    assert not (tmp_path / "out").exists()


def test_saved_pages_give_links_and_the_subjects_id(tmp_path, data):
    Project.create(tmp_path, corpus=DOCRED, wiki=data / "pages" / "docred").build()
    found = [each for path in tmp_path.glob("out/[dt]*.json") for each in read(path) if each.source]
    assert len(found) == 4
    for document in found:
        linkings = [entity.linking for entity in document.entities]
        assert any(each.method == "hyperlinks-alignment" for each in linkings)
    assert any(entity.linking.wikidata_resource for each in found for entity in each.entities)
