import bz2
import gzip
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from linkeddocred import LdrError, corpus, downloads, transfer
from tests.kit import doc, ldr, write_wiki
from tests.mirror import documents, mirroring

DEV = downloads.named("docred")[1]
BODY = documents(998)


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(transfer.time, "sleep", waited.append)
    return waited


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    monkeypatch.setattr(transfer, "_CHUNK_BYTES", 500)
    with mirroring(monkeypatch, tmp_path / "downloads") as server:
        server.publish(DEV, BODY)
        yield server


def cut(handler):
    handler.serve(cut=1000)


def status(code, **headers):
    return lambda handler: handler.reply(code, b"Sorry.", headers)


def encoded(cut=None):
    headers = {"Content-Encoding": "gzip", "ETag": '"z"'}
    return lambda handler: handler.reply(200, gzip.compress(BODY), headers, cut)


def test_names_give_splits_in_order(monkeypatch):
    monkeypatch.delenv("LDR_MIRROR", raising=False)
    splits = [corpus.split_name(each.path) for each in downloads.named("docred")]
    assert splits == ["train_annotated", "dev", "test"]
    assert DEV.url == "https://huggingface.co/datasets/thunlp/docred/resolve/main/data/dev.json.gz"
    assert downloads.named("dev.json") == ()
    paths = [each.path for name in downloads.NAMES for each in downloads.named(name)]
    assert len(set(paths)) == len(paths) == 11


@pytest.mark.parametrize("count", [998, 1000])
def test_a_file_is_fetched_once_whoever_asks(mirror, count):
    mirror.publish(DEV, body := gzip.compress(documents(count)))
    with ThreadPoolExecutor(4) as pool:
        assert {path.read_bytes() for path in pool.map(downloads.ensure, [DEV] * 8)} == {body}
    assert len(mirror.requests) == 1


FAULTS = {
    "cut off": ([cut, cut], [None, "bytes=1000-", "bytes=2000-"]),
    "cut off often": ([cut] * 7, [None, *(f"bytes={n}000-" for n in range(1, 8))]),
    "no ranges": ([cut, lambda it: it.serve(ranges=False)], [None, "bytes=1000-"]),
    "416": ([cut, status(416)], [None, "bytes=1000-", None]),
    "wrong range": (
        [cut, status(206, **{"Content-Range": "bytes 5-10/11"})],
        [None, "bytes=1000-", None],
    ),
    "no version": ([lambda it: it.reply(200, BODY, cut=1000)], [None, None]),
    "redirect": (
        [cut, lambda it: it.reply(302, b"", {"Location": it.path})],
        [None, "bytes=1000-", "bytes=1000-"],
    ),
    "encoded": ([encoded()], [None]),
    "encoded and cut off": ([encoded(1000)], [None, None]),
    "busy": ([status(429), status(503, **{"Retry-After": "soon"})], [None] * 3),
}


@pytest.mark.parametrize(("faults", "ranges"), FAULTS.values(), ids=FAULTS)
def test_faults_end_in_the_whole_file(mirror, waits, faults, ranges):
    mirror.faults += faults
    assert downloads.ensure(DEV).read_bytes() == BODY
    assert [headers["Range"] for _, headers in mirror.requests] == ranges


@pytest.mark.parametrize("if_range", [True, False])
def test_a_file_that_changed_is_not_joined_to_the_old_start(mirror, waits, if_range):
    newer = b" " + documents(1000)

    def change(handler):
        mirror.publish(DEV, newer)
        handler.serve(if_range=if_range)

    mirror.faults += [cut, change]
    assert downloads.ensure(DEV).read_bytes() == newer


def test_retries_are_bounded_and_the_next_run_resumes(mirror, waits):
    mirror.faults += [cut] + [status(503, **{"Retry-After": "9"})] * transfer.TRIES
    with pytest.raises(LdrError, match="answered 503"):
        downloads.ensure(DEV)
    assert waits[1:] == [9] * (transfer.TRIES - 1)
    assert not DEV.path.exists()
    assert downloads.ensure(DEV).read_bytes() == BODY
    assert mirror.requests[-1][1]["Range"] == "bytes=1000-"


def test_a_run_stopped_during_the_check_fetches_nothing_again(mirror):
    def interrupt(step, total):
        if step.startswith("Checking"):
            raise KeyboardInterrupt
        return downloads.silent(step, total)

    with pytest.raises(KeyboardInterrupt):
        downloads.ensure(DEV, interrupt)
    assert downloads.ensure(DEV).read_bytes() == BODY
    assert [headers["Range"] for _, headers in mirror.requests] == [None, f"bytes={len(BODY)}-"]


WRONG = {
    "web page": b"\n<!DOCTYPE html><title>Sign in</title>",
    "Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n",
    "cut off": gzip.compress(BODY)[:-4],
    "damaged": BODY[:-1],
    "not the data": b'{"error": "no"}',
    "3 documents, not 998 or 1,000": documents(3),
    "refused": b"",
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_file_is_refused_and_forgotten(mirror, cause):
    mirror.publish(DEV, WRONG[cause])
    with pytest.raises(LdrError, match=cause):
        downloads.ensure(DEV)
    assert all(path.suffix == ".lock" for path in DEV.path.parent.iterdir())


def test_abstracts_must_decompress_to_the_end(mirror):
    (abstracts,) = downloads.named("dbpedia")
    line = b'<http://dbpedia.org/resource/A> <http://dbpedia.org/ontology/abstract> "A"@en .\n'
    whole = bz2.compress(line * 30_000, 1)
    mirror.publish(abstracts, whole[:-9])
    with pytest.raises(LdrError, match=r"cut off.*--abstracts FILE"):
        downloads.ensure(abstracts)
    mirror.publish(abstracts, whole)
    assert downloads.ensure(abstracts).read_bytes() == whole


def test_offline_says_at_once_what_to_do(mirror, waits, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("LDR_MIRROR", f"http://me:secret@127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(LdrError, match=r"dev.json.gz: 127.0.0.1 cannot be reached") as caught:
            downloads.ensure(DEV)
        assert "--corpus FILE" in str(caught.value) and str(DEV.path) in str(caught.value)
        assert "secret" not in str(caught.value) and not waits
        DEV.path.write_bytes(BODY)
        assert downloads.ensure(DEV) == DEV.path


def test_bad_settings_are_named(mirror, monkeypatch, tmp_path):
    monkeypatch.setenv("LDR_MIRROR", os.environ["LDR_MIRROR"].removeprefix("http://"))
    with pytest.raises(LdrError, match="LDR_MIRROR"):
        downloads.ensure(DEV)
    (tmp_path / "file").touch()
    monkeypatch.setenv("LDR_DOWNLOADS", str(tmp_path / "file"))
    with pytest.raises(LdrError, match="LDR_DOWNLOADS"):
        downloads.ensure(DEV)


def test_commands_fetch_only_what_they_need_and_projects_share_it(mirror, tmp_path):
    train, _, test = downloads.named("docred")
    ada = doc("Ada", "{Ada|PER} was born in {London|LOC} and wrote the first program .")
    mirror.publish(train, gzip.compress(documents(3053, ada)))
    mirror.publish(test, documents(1000))
    pages = {"Ada": "'''Ada''' was born in [[London]] and wrote the first program."}
    wiki = write_wiki(tmp_path / "wiki.xml", pages)
    for name in "ab":
        ldr("init", tmp_path / name, "--corpus", "docred", "--wiki", wiki)
    assert not mirror.requests
    aligned = json.loads(ldr("-C", tmp_path / "a", "align", "--doc", 0, "--json").stdout)
    assert aligned["entities"][1]["entity_linking"]["wikipedia_resource"] == "London"
    assert len(mirror.requests) == 1
    ldr("-C", tmp_path / "b", "build")
    fetched = [path.rpartition("/")[2] for path, _ in mirror.requests]
    assert fetched == ["train_annotated.json.gz", "dev.json.gz", "test.json.gz"]
    assert len(json.loads((tmp_path / "b/out/dev.json").read_text())) == 998
