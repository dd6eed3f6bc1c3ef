"""The contract of `PageSource`, for every kind of file, and how the cache serves them."""

import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest

from linkeddocred.errors import LdrError
from linkeddocred.page import Abstract, Entry
from linkeddocred.parallel import Inline
from linkeddocred.wiki.local import open_abstracts, open_ids, open_pages
from tests.wiki.exports import desktop, export, page, revision, triples

LEADS = {"AC/DC": "AC/DC is a band.", "Łódź": "Łódź is a city.", "Mercury": "Mercury may refer to:"}
MARKS = {"Mercury": ("\n{{disambiguation}}", '<div id="disambigbox"></div>')}
pages = partial(open_pages, as_of=None, executor=Inline())
abstracts = partial(open_abstracts, executor=Inline())


@pytest.fixture(params=["dump", "saved", "abstracts"])
def opener(request, tmp_path):
    path = tmp_path / "source"
    if request.param == "abstracts":
        path.write_bytes(triples(LEADS))
        return partial(abstracts, path, tmp_path / "ca?che #1")
    marked = [(title, lead, *MARKS.get(title, ("", ""))) for title, lead in LEADS.items()]
    if request.param == "dump":
        path.write_bytes(export(*(page(t, revision(lead + mark)) for t, lead, mark, _ in marked)))
    else:
        path.mkdir()
        for number, (title, lead, _, mark) in enumerate(marked):
            (path / f"{number}.html").write_bytes(desktop(title, f"<p>{lead}</p>{mark}"))
    return partial(pages, path, tmp_path / "ca?che #1")


def test_answers(opener):
    source = opener()
    assert source.entries({"AC/DC", "Mercury", "Nowhere"}) == {
        "AC/DC": Entry(),
        "Mercury": Entry(disambiguation=True),
    }
    assert source.leads(["Łódź", "Nowhere"]) == {"Łódź": LEADS["Łódź"]}
    assert [found.text for found in source.pages("AC/DC")] == [LEADS["AC/DC"]]
    assert [found.text for found in source.pages("AC/DC", whole=True)] == [LEADS["AC/DC"]]
    assert list(source.pages("Nowhere")) == []
    assert list(source.abstracts()) == [Abstract(t, LEADS[t]) for t in ("AC/DC", "Łódź")]
    assert len(source) == 2


def test_any_number_of_titles(opener):
    assert list(opener().entries([*map(str, range(40_000)), "Łódź"])) == ["Łódź"]


def test_workers_ingest_and_read(opener):
    with ProcessPoolExecutor(1) as executor:
        source = opener(executor=executor)
        assert executor.submit(source.leads, ["Łódź"]).result() == {"Łódź": LEADS["Łódź"]}
    assert len(pickle.dumps(source)) < 500


def test_a_source_is_read_once_and_progress_adds_up(opener):
    steps = []

    @contextmanager
    def progress(step, total):
        done = []
        yield done.append
        steps.append((total, sum(done)))

    assert opener(progress=progress).fingerprint == opener(progress=progress).fingerprint
    [(total, done)] = steps
    assert total == done


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-100], lambda b: b"x" * len(b)])
def test_a_corrupt_cache_file_is_rebuilt(opener, damage):
    file = opener().path
    file.write_bytes(damage(file.read_bytes()))
    assert opener().leads(["Łódź"]) == {"Łódź": LEADS["Łódź"]}


def test_damage_that_shows_late_is_mended_by_the_next_run(opener):
    source = opener()
    with source.path.open("r+b") as file:
        file.seek(4096)
        file.write(b"x" * 4096)
    with pytest.raises(LdrError, match="Run again"):
        source.leads(["Łódź"])
    assert opener().leads(["Łódź"]) == {"Łódź": LEADS["Łódź"]}


def test_a_changed_file_is_read_again(tmp_path):
    for text in ("One.", "Two."):
        (tmp_path / "dump").write_bytes(export(page("A", revision(text))))
        assert pages(tmp_path / "dump", tmp_path / "cache").leads(["A"]) == {"A": text}


@pytest.mark.parametrize("open_file", [pages, abstracts, open_ids])
@pytest.mark.parametrize("content", [None, b"", b'[{"title": "A"}]', b"\x89PNG\r\n\xff", b"<rss/>"])
def test_a_wrong_file_leaves_no_database(tmp_path, open_file, content):
    if content is not None:
        (tmp_path / "input").write_bytes(content)
    with pytest.raises(LdrError, match="input"):
        open_file(tmp_path / "input", tmp_path / "cache")
    assert list(tmp_path.glob("cache/*")) == []


def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "input").write_bytes(triples(LEADS))
    with pytest.raises(LdrError, match="cannot write to the cache"):
        abstracts(tmp_path / "input", tmp_path / "input" / "cache")


def test_reopening_imports_no_heavy_library(opener):
    opener()
    script = f"""
import pickle, sys
from linkeddocred.search.embedded import open_index
source = pickle.loads({pickle.dumps(opener)!r})()
open_index([source], source.path.parent)
list(source.pages("AC/DC"))
print(sorted({{"bs4", "lxml", "tantivy"}} & set(sys.modules)))
"""
    run = partial(subprocess.check_output, [sys.executable, "-c", script], text=True)
    assert run() == "['tantivy']\n"
    assert run() == "[]\n"
