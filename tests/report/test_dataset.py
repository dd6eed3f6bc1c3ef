"""The build's report: its bytes, its figures, and the page in Chromium."""

import shutil
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from linkeddocred import LdrError, Project, build
from linkeddocred.decision import Choice
from linkeddocred.errors import Unreachable
from linkeddocred.report import dataset
from linkeddocred.sources import Searcher
from linkeddocred.wiki.wiki import Wiki
from tests import kit
from tests.calibration.judging import judge, valleys
from tests.review.test_campaign_browser import browser  # noqa: F401

MARKUP = "</script><b>😀<img/src=x>"
ADA = kit.doc(
    "Ada",
    """
    😀 {Ada|PER|0} was a gifted mathematician who was born in {London|LOC|1} in {1815|TIME|2} .
    She wrote notes on an engine for {Babbage|PER|3} , and {Ada|PER|0} saw {Zürich|LOC|4} .
    """,
    [("P19", 0, 1, [0]), (MARKUP, 0, 3, [1])],
)
ODD = kit.doc(MARKUP, f"Nobody wrote of {{{MARKUP}|<i>}} or {{King 's Cross|LOC}} .")
PAGES = {
    "Ada": "😀 '''Ada''' was a mathematician who was born in [[London]] in 1815. She wrote notes"
    " on an engine for [[Charles Babbage|Babbage]] &lt;b&gt;again, and Ada saw Zürich.",
}


@pytest.fixture
def project(tmp_path):
    return kit.project(tmp_path / "project", [ADA, ODD], PAGES)


def report(project, **options):
    project.build(**options)
    return (project.folder / "out" / "report.html").read_bytes()


def words(project, selector):
    return [it.text for it in BeautifulSoup(report(project), "lxml").select(selector)]


@pytest.fixture
def opened(browser):  # noqa: F811
    """Opens a project's report, and afterwards requires that it made no request and no error."""
    events = []

    def open_report(project, width=1280):
        project.build()
        address = (project.folder / "out" / "report.html").as_uri()
        page = browser.new_page(viewport={"width": width, "height": 800})
        page.on("request", lambda it: it.url == address or events.append(it.url))
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(str(error)))
        page.goto(address)
        listed(page)
        return page

    yield open_report
    assert events == []


def listed(page):
    page.locator("#count", has_text="document").wait_for()
    return page.eval_on_selector_all("#results button", "all => all.map(it => it.firstChild.data)")


def test_statistics_are_those_counted_by_hand(project):
    kit.decide(project, kit.about(ADA, 4), Choice.ABSENT)
    kit.decide(project, kit.about(ADA, 3), "Ada")
    headings, cells = (words(project, f"#statistics {it}") for it in ("thead th", "td"))
    assert dict(zip(headings[1:], cells, strict=True)) == {
        "Documents": "2",
        "Tokens": "37",
        "Entities": "6",
        "Entity types": "4",
        "Coreferences": "2",
        "Linked": "2 (33%)",
        "New": "1 (17%)",
        "Literals": "1 (17%)",
        "Open": "2 (33%)",
        "Relations": "2",
        "Relation types": "2",
    }


def test_the_bytes_depend_on_no_folder_cache_or_number_of_workers(tmp_path):
    first, second = (valleys(tmp_path / name, 230) for name in ("first", "second"))
    whole = report(first, workers=1)
    assert report(second, workers=2) == whole
    shutil.rmtree(second.folder / "out")
    assert report(second) == whole


def test_a_deleted_report_is_rebuilt_without_reading_a_page(project, monkeypatch):
    assert "report.html" in kit.ldr("-C", project.folder, "build").stdout
    whole = report(project)
    (project.folder / "out" / "report.html").unlink()
    assert project.status().changed == ("out",)
    monkeypatch.delattr(Wiki, "pages")
    assert report(project) == whole


def test_a_failed_build_leaves_the_report_whole(project):
    whole = report(project)
    (project.folder / "train.json").write_text('[{"title": 1}]')
    with pytest.raises(LdrError):
        project.build()
    assert (project.folder / "out" / "report.html").read_bytes() == whole


def test_a_build_with_nothing_to_measure_loads_no_statistics(project):
    kit.decide(project, kit.about(ADA, 4), "Zürich", "one")
    kit.decide(project, kit.about(ADA, 3), "Ada", "other")
    code = "import sys, linkeddocred as l; l.Project(sys.argv[1]).build(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, project.folder], text=True)
    assert not {"pandas", "statsmodels", "scipy"} & set(loaded.split())


def test_agreement_appears_with_overlapping_answers(project):
    for annotator, last in (("one", "Ada"), (MARKUP, "London")):
        kit.decide(project, kit.about(ADA, 4), "Zürich", annotator)
        kit.decide(project, kit.about(ADA, 3), last, annotator)
    assert words(project, "#agreement ~ table td")[:2] == ["2", "50.0%"]
    assert MARKUP in words(project, "#agreement ~ table th")


def test_judged_samples_appear_and_a_later_round_is_noticed(tmp_path):
    made = valleys(tmp_path, 30)
    made.calibrate("alignment")
    made.audit(per_rule=3)
    assert words(made, ".whisker") == []
    judge(made)
    headings = ["The alignment threshold", "Precision by confidence", "Precision by rule"]
    assert words(made, "#calibration ~ h3") == headings
    assert words(made, "#calibration ~ table [data-label=Right]")[:3] == ["0", "10", "10"]
    made.audit(per_rule=30)
    assert made.status().changed == ("samples",)


def test_a_document_shows_its_evidence_alignment_and_graph(project, opened):
    page = opened(project)
    marks = page.locator("mark[data-entity]")
    assert marks.all_inner_texts() == ["Ada", "London", "1815", "Babbage", "Ada", "Zürich"]
    assert page.locator(".text del").all_inner_texts() == ["gifted"]
    assert page.locator(".text ins").all_inner_texts() == ["<b>again"]
    assert page.locator(".text u").all_inner_texts() == ["London", "Babbage"]
    marks.nth(3).click()
    assert "aligned-link" in page.inner_text("#chosen")
    assert "“Babbage” → Charles Babbage" in page.inner_text("#chosen")
    assert page.locator(".triples .chosen").all_inner_texts() == [f"Ada – {MARKUP} → Babbage"]
    assert page.locator("svg > path").count() == 2
    marks.nth(5).click()
    assert "no editor linked it" in page.inner_text("#chosen")
    assert set(page.eval_on_selector_all("#document a", "all => all.map(it => it.href)")) == {
        *(f"https://en.wikipedia.org/wiki/{it}" for it in ("Ada", "London", "Charles_Babbage")),
        "https://www.wikidata.org/wiki/Property:P19",
    }


def test_search_and_filters(project, opened):
    page = opened(project)
    for query, field, only, expected in [
        ("zurich", "all", "", ["Ada"]),
        ("King's cross", "entity", "", [MARKUP]),
        ("engine", "text", "", ["Ada"]),
        ("engine", "entity", "", []),
        ("charles_babbage", "link", "", ["Ada"]),
        ("london", "title", "", []),
        ("</script>", "title", "", [MARKUP]),
        ("", "all", "no-article", [MARKUP]),
        ("", "all", "rule:subject", ["Ada"]),
        ("", "all", "open:no-link", ["Ada"]),
        ("", "all", "open", ["Ada", MARKUP]),
        ("", "all", "complete", []),
    ]:
        page.fill("#query", query)
        page.select_option("#field", field)
        page.select_option("#filter", only)
        assert listed(page) == expected, (query, field, only)


def test_by_keyboard_on_a_narrow_screen_markup_stays_text(project, opened):
    page = opened(project, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for key in ("/", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.locator("#document:focus").wait_for()
    assert page.inner_text("#document h3") == MARKUP
    assert page.inner_text(".text") == f"Nobody wrote of {MARKUP} or King's Cross."
    for _ in range(page.locator("#document a").count() + 1):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert f"{MARKUP} <i> Open (no-article)" in page.inner_text("#chosen")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.press("Escape")
    assert page.inner_text(":focus").startswith(MARKUP)


def test_past_the_limit_the_browser_holds_the_first_documents(tmp_path, opened, monkeypatch):
    monkeypatch.setattr(dataset, "MAX_DOCUMENTS", 2 * build.BATCH)
    page = opened(valleys(tmp_path, 230))
    assert "the first 200 of 230 documents" in page.inner_text("#limit")
    assert page.inner_text("#statistics [data-label=Documents]") == "230"
    page.get_by_text("Show more").click()
    page.locator("#results :focus", has_text="Town100").wait_for()
    assert listed(page) == [f"Town{number}" for number in range(200)]


def test_every_document_of_the_sample_opens(tmp_path, opened):
    page = opened(Project.create_sample(tmp_path), width=360)
    for title, button in zip(listed(page), page.locator("#results button").all(), strict=True):
        button.click()
        page.locator("#document h3").get_by_text(title, exact=True).wait_for()
        assert "undefined" not in page.inner_text("#document")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_wiki_that_gives_no_address_only_costs_the_links(project, opened, monkeypatch):
    def down(_):
        raise Unreachable("down")

    monkeypatch.setattr(Searcher, "site", down)
    page = opened(project)
    assert "Charles Babbage" in page.inner_text(".entities")
    assert page.locator(".entities a").count() == 0


def test_an_empty_corpus_has_a_report(tmp_path, opened):
    page = opened(kit.project(tmp_path, [], PAGES))
    assert page.inner_text("#count") == "0 documents"
