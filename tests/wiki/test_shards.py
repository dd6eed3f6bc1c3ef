import bz2
import signal
import sqlite3
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from linkeddocred.errors import LdrError
from linkeddocred.parallel import Inline
from linkeddocred.wiki import dump, streams
from linkeddocred.wiki.local import open_sources
from tests.wiki.exports import export, in_streams, page, revision, wiki_of

PAGES = [
    page(f"P{n}", *(revision(f"[[Oslo]] [[Datei:X|x]] {n} {'word ' * 300}", r) for r in range(5)))
    for n in range(60)
]
LAYOUTS = {
    "one": {"w/dump": bz2.compress(export(*PAGES))},
    "multistream": {"w/dump": in_streams(*PAGES)[0]},
    "shards": {f"w/{n}": export(*PAGES[n * 20 : n * 20 + 20]) for n in range(3)},
}
KILLED = """
import os, signal, sys
from pathlib import Path
from linkeddocred import workers
from linkeddocred.wiki import dump, local, store
dump.BATCH_BYTES = dump._HEADER_BYTES = 3000
store.COMMIT_SECONDS, add = 0, store._add
def add_or_die(connection, version):
    add(connection, version)
    if version.title == "P45":
        os.kill(os.getpid(), signal.SIGKILL)
store._add = add_or_die
with workers.pool(2) as pool:
    local.open_sources([Path(sys.argv[1])], Path(sys.argv[2]), as_of=None, executor=pool)
"""


def contents(wiki):
    with closing(sqlite3.connect(wiki.sources[0].path)) as connection:
        tables = ("entries", "texts", "anchors", "facts")
        return [connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_after_a_kill_nothing_is_parsed_again(tmp_path, monkeypatch, layout):
    monkeypatch.setattr(dump, "BATCH_BYTES", 3000)
    monkeypatch.setattr(dump, "_HEADER_BYTES", 3000)
    whole = wiki_of(tmp_path, LAYOUTS[layout], given=["w"])
    assert whole.sources[0].anchors(["Oslo"]) == {"Oslo": {"Oslo": 60}}
    expected = contents(whole)
    whole.sources[0].path.unlink()
    killed = subprocess.run([sys.executable, "-c", KILLED, tmp_path / "w", tmp_path / "cache"])
    assert killed.returncode == -signal.SIGKILL

    parsed, unpacked, versions, unpack = [], [], dump.versions, streams.unpack
    monkeypatch.setattr(dump, "versions", lambda *a: parsed.append(a[0].xml) or versions(*a))
    monkeypatch.setattr(streams, "unpack", lambda *a: unpacked.append(a[1]) or unpack(*a))
    assert contents(wiki_of(tmp_path, {}, given=["w"])) == expected
    assert b"<title>P45<" in b"".join(parsed)
    assert not any(b"<title>P%d<" % n in xml for xml in parsed for n in range(44))
    # The first two show the layout, then come those from page 44 on and the closing tag.
    assert len(unpacked) == (2 + 8 + 1 if layout == "multistream" else 0)
    assert list((tmp_path / "cache").glob(".*")) == []


def test_two_runs_at_once_share_one_read(tmp_path):
    (tmp_path / "dump").write_bytes(export(*PAGES))
    with ThreadPoolExecutor(3) as threads:
        wikis = list(threads.map(lambda _: wiki_of(tmp_path, {}, given=["dump"]), range(3)))
    assert [len(wiki.sources[0]) for wiki in wikis] == [60] * 3


def test_hundreds_of_shards_are_one_source(tmp_path):
    files = {f"w/part{n}.xml": export(page(f"P{n}", revision("Text."))) for n in range(200)}
    assert [len(source) for source in wiki_of(tmp_path, files).sources] == [200]
    strays = {"w/md5sums.txt": b"0cc175b9  part0.xml", "w/index.html": b"<html>Index of /"}
    assert [len(source) for source in wiki_of(tmp_path, strays, given=["w"]).sources] == [200]


def test_named_files_answer_in_order_and_a_folder_by_date(tmp_path):
    files = {
        f"w/{year}.xml": export(page("A", revision(f"Of {year}.", year, f"{year}-01-01")))
        for year in (2016, 2018)
    }
    named = wiki_of(tmp_path, files)
    assert named.leads(["A"]) == {"A": "Of 2016."}
    assert [found.revision for found in named.pages("A")] == [2016, 2018]
    assert wiki_of(tmp_path, files, given=["w"]).leads(["A"]) == {"A": "Of 2018."}


def test_a_multistream_file_cut_off_or_damaged_anywhere(tmp_path):
    content, index = in_streams(*PAGES[:8])
    starts = {int(line.split(b":")[0]) for line in index.splitlines()}
    for at in {*starts, *range(1, len(content), 37)}:
        for broken in (content[:at], content[:at] + b"\xff\0\xff" + content[at + 3 :]):
            with pytest.raises(LdrError, match="dump"):
                wiki_of(tmp_path, {"dump": broken})


@pytest.mark.parametrize("shape", ["pages", "history"])
def test_memory_stays_flat(tmp_path, monkeypatch, shape):
    monkeypatch.setattr(dump, "BATCH_BYTES", 1 << 15)
    peaks = []
    # The first run fills the bounded caches of titles, which would otherwise look like growth.
    for count in (1501, 150, 1500):
        revisions = [revision(f"[[Place {n}]]\n==More==\n{'word ' * 400}", n) for n in range(count)]
        pages = [page(f"P{n}", each) for n, each in enumerate(revisions)]
        path = tmp_path / "dump"
        path.write_bytes(export(*pages) if shape == "pages" else export(page("A", *revisions)))
        monkeypatch.setattr(streams, "_PROBE_BYTES", 1 << 15)
        tracemalloc.start()
        open_sources([path], tmp_path / "cache", as_of=None, executor=Inline())
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1]
