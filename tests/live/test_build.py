import json
import shutil
import subprocess
import threading
from collections import Counter

import pytest

from linkeddocred import Project
from tests import kit
from tests.live import proxy as fault
from tests.live.pages import CONTACT


def live_project(folder, corpus, proxy, **settings):
    return Project.create(folder, corpus=corpus, wiki=proxy.api, contact=CONTACT, **settings)


def output(project):
    [path] = (each for each in (project.folder / "out").glob("*.json") if each.stem != "manifest")
    return path.read_bytes()


def links(project):
    """Each entity's link, by document."""

    # An import renumbers revisions.
    # The dump also has pages that are no document's article, and counts their links too.
    def comparable(own):
        differing = ["revision", *(["pages", "score"] if "pages" in own else [])]
        return own | dict.fromkeys(differing) if "verified" in own else own

    documents = json.loads(output(project), object_hook=comparable)
    return {each["title"]: [e["entity_linking"] for e in each["entities"]] for each in documents}


@pytest.fixture(scope="module")
def from_dump(real, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dump")
    rows = "".join(f"{title}\t{id}\n" for title, id in real.ids.items())
    (folder / "ids.tsv").write_text(f"title\tid\n{rows}", "utf-8")
    # As in the live wiki, every link's target has a page.
    wiki = [real.dump, kit.write_wiki(folder / "stubs.xml", dict.fromkeys(real.ids, "A stub."))]
    project = Project.create(
        folder, corpus=real.corpus, wiki=wiki, ids=folder / "ids.tsv", rules_off=real.rules_off
    )
    project.build(workers=1)
    return links(project)


def test_same_links_as_the_dump_in_few_requests_and_again_offline(real, proxy, from_dump, tmp_path):
    project = live_project(tmp_path, real.corpus, proxy, rules_off=real.rules_off)
    total = project.build().total
    assert links(project) == from_dump
    assert any(link["wikidata_resource"] for own in from_dump.values() for link in own)
    assert len(proxy.seen) <= 3 * total.documents

    first = output(project)
    proxy.close()
    for disposable in ("cache", "out"):
        shutil.rmtree(tmp_path / disposable)
    settings = tmp_path / "ldr.toml"
    lines = settings.read_text("utf-8").splitlines(keepends=True)
    settings.write_text("".join(line for line in lines if CONTACT not in line), "utf-8")
    Project(tmp_path).build()
    assert output(project) == first


def test_documents_without_titles_find_their_articles(real, proxy, tmp_path):
    documents = json.loads(real.corpus.read_text("utf-8"))
    numbered = [document | {"title": str(index)} for index, document in enumerate(documents)]
    corpus = tmp_path / "train.json"
    corpus.write_text(json.dumps(numbered), "utf-8")
    dumped = kit.built(Project.create(tmp_path / "dump", corpus=corpus, wiki=real.dump))
    live = kit.built(live_project(tmp_path / "live", corpus, proxy))
    expected, found = (
        {each["title"]: each["source"]["title"] for each in built if each.get("source")}
        for built in (dumped, live)
    )
    # Search sees only today's text, which for one article in five is unlike that of the date.
    assert found.items() <= expected.items()
    assert found and {expected[key] for key in expected.keys() - found} <= real.edited_since


def test_a_limited_export_searches_only_for_its_own_tasks(real, proxy, tmp_path):
    corpus = tmp_path / "train.json"
    corpus.write_text(json.dumps(json.loads(real.corpus.read_text("utf-8"))[:8]), "utf-8")
    project = live_project(tmp_path, corpus, proxy)
    project.build()
    proxy.seen.clear()
    first, _ = project.export_tasks(tmp_path / "tasks.json", limit=2)
    # A task has up to two names.
    assert 0 < len({each.form.get("gsrsearch") for each in proxy.seen} - {None}) <= 4
    whole = project.agenda()
    assert len(whole.tasks) > 4 and first.tasks == whole.tasks[:2]
    assert first.held_back == len(whole.open_keys) - 2


def test_a_failed_search_costs_only_its_own_document(proxy, waits, tmp_path):
    texts = [
        "The {Quillon Crossing|LOC} is a stone bridge of seven arches that carries the road to "
        "{Vellmark|LOC} over the marshes of {Tarnby Fen|LOC} .",
        "{Zzyzzx|LOC} is a place of which the wiki has never heard , and has no page about .",
    ]
    documents = [kit.doc(str(index), text) for index, text in enumerate(texts)]
    (tmp_path / "train.json").write_text(json.dumps(documents), "utf-8")
    proxy.rule = lambda form: "zzyzzx" in form.get("gsrsearch", "") and fault.status(503)
    total = live_project(tmp_path, tmp_path / "train.json", proxy).build().total
    assert (total.with_article, total.unreachable) == (1, 1)


def test_a_killed_build_asks_nothing_twice(real, proxy, from_dump, tmp_path):
    project = live_project(tmp_path, real.corpus, proxy, rules_off=real.rules_off)
    reached = threading.Event()

    def hang(request):
        reached.set()
        fault.silent(request)

    proxy.faults = [None] * 6 + [hang]
    with subprocess.Popen([kit.LDR, "build"], cwd=tmp_path) as process:
        try:
            assert reached.wait(120)
        finally:
            process.kill()
    project.build()
    assert links(project) == from_dump
    asked = Counter(str(request.form) for request in proxy.seen)
    assert [form for form, times in asked.items() if times > 1] == [str(proxy.seen[6].form)]


@pytest.fixture
def moved(tmp_path, proxy):
    """Documents whose articles have been renamed and merged."""
    documents = [
        kit.doc(
            "Quillon Crossing",
            "The {Quillon Crossing|LOC} is a stone bridge of seven arches that carries the road "
            "to {Vellmark|LOC} over the marshes of {Tarnby Fen|LOC} .",
        ),
        kit.doc(
            "Orsk Mill",
            "Orsk Mill is a watermill beside {Vellmark Abbey|LOC} that ground barley for the "
            "monks until a flood took its wheel .",
        ),
    ]
    (tmp_path / "train.json").write_text(json.dumps(documents), "utf-8")
    return live_project(tmp_path, tmp_path / "train.json", proxy)


def test_renames_and_merges(moved):
    bridge, mill = kit.built(moved)
    assert [each["source"]["title"] for each in (bridge, mill)] == ["Quillon Bridge", "Orsk Mill"]
    itself, _, ambiguous = links(moved)["Quillon Crossing"]
    assert (itself["wikipedia_resource"], itself["wikidata_resource"]) == ("Quillon_Bridge", "Q12")
    assert not ambiguous["wikipedia_resource"]
    assert links(moved)["Orsk Mill"][0]["wikidata_resource"] == "Q11"


def test_a_failed_page_is_reported_and_asked_for_next_run(moved, proxy, waits):
    proxy.rule = lambda form: form.get("titles") == "Orsk Mill" and fault.status(503)
    first = moved.build()
    assert (first.total.with_article, first.total.unreachable) == (1, 1)
    assert "Orsk Mill" in first.failures[0] and "503" in first.failures[0]
    proxy.rule = lambda form: None
    second = Project(moved.folder).build()
    assert (second.total.with_article, second.total.unreachable, second.failures) == (2, 0, [])
