import base64
import logging
import multiprocessing
import pickle
import socket
import ssl
import subprocess
import sys
import threading
import time
import traceback
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests
import trustme
import yaml
from msgspec.structs import replace

from benchmarks.gold import linked_documents
from linkeddocred import Project, corpus, read, titles
from linkeddocred.errors import LdrError
from linkeddocred.parallel import Inline
from linkeddocred.search import connection
from linkeddocred.search.elastic import address, is_indexed, open_index
from linkeddocred.wiki.local import open_abstracts
from tests.search.relay import first, relay
from tests.wiki.exports import triples

SECRET = "s3cr3t-value"
TEXTS, FOUND = ["port", "capital"], [["Oslo"], ["Rome"]]


@pytest.fixture(autouse=True)
def quick_and_anonymous(monkeypatch):
    monkeypatch.setattr(connection, "BACKOFF_SECONDS", 0.001)
    for name in (connection.API_KEY, connection.USERNAME, connection.PASSWORD, connection.CA_CERTS):
        monkeypatch.delenv(name, raising=False)
    connection._client.cache_clear()


@pytest.fixture
def sources(tmp_path):
    """Different for each test, so that each has its own index on the one server."""
    leads = {"Oslo": "A port.", "Rome": "A capital.", "Other": uuid.uuid4().hex}
    (tmp_path / "abstracts").write_bytes(triples(leads))
    return [open_abstracts(tmp_path / "abstracts", tmp_path, executor=Inline())]


def indexes(url, search):
    return list(requests.get(f"{url}/{search.index}-*").json())


def pausing(pause):
    """A progress that calls `pause` while the index is being filled."""

    @contextmanager
    def progress(step, total):
        yield lambda done: pause()

    return progress


def test_the_same_articles_as_the_embedded_index(opensearch, data, tmp_path):
    documents = list(read(data / "pairs" / "pairs.json"))
    with corpus.writing(path := tmp_path / "corpus.json") as append:
        for number, document in enumerate(documents):
            append(corpus.encode(replace(document, title=f"Document {number}")))

    def picked(name, **options):
        folder, wiki = tmp_path / name, data / "pairs" / "wiki.xml"
        project = Project.create(folder, corpus=path, wiki=wiki, cache=folder / "c", **options)
        articles = (each.findings.article for each in linked_documents(project))
        return [article and article.title for article in articles]

    found = picked("server", search=opensearch)
    assert not list(tmp_path.rglob("index-*"))
    assert found == picked("embedded")
    assert sum(titles.clean(it.title) in found for it in documents) > len(documents) / 2


def test_an_index_is_built_once(opensearch, sources):
    assert not is_indexed(opensearch, sources)
    open_index(opensearch, sources)
    assert is_indexed(opensearch, sources)
    assert open_index(opensearch, sources, progress=None).search(TEXTS, 5) == FOUND


def index_until_killed(url, sources, started):
    open_index(url, sources, progress=pausing(lambda: (started.set(), time.sleep(600))))


def test_a_killed_indexing_is_redone_and_cleared_away(opensearch, sources):
    context = multiprocessing.get_context("fork")
    started = context.Event()
    process = context.Process(target=index_until_killed, args=(opensearch, sources, started))
    process.start()
    try:
        assert started.wait(60)
    finally:
        process.kill()
        process.join()
    assert not is_indexed(opensearch, sources)
    search = open_index(opensearch, sources)
    assert search.search(TEXTS, 5) == FOUND
    assert len(indexes(opensearch, search)) == 1


def test_two_indexings_at_once_leave_one_index(opensearch, sources):
    progress = pausing(threading.Barrier(2, timeout=60).wait)
    with ThreadPoolExecutor(2) as threads:
        runs = [threads.submit(open_index, opensearch, sources, progress=progress) for _ in "ab"]
    assert [run.result().search(TEXTS, 5) for run in runs] == [FOUND, FOUND]
    assert len(indexes(opensearch, runs[0].result())) == 1


def test_an_overtaken_indexing_uses_the_finished_index(opensearch, sources):
    search = open_index(
        opensearch, sources, progress=pausing(lambda: open_index(opensearch, sources))
    )
    assert search.search(TEXTS, 5) == FOUND
    assert len(indexes(opensearch, search)) == 1


def test_a_deleted_index_is_an_error_and_then_rebuilt(opensearch, sources):
    search = open_index(opensearch, sources)
    requests.delete(f"{opensearch}/{indexes(opensearch, search)[0]}").raise_for_status()
    with pytest.raises(LdrError, match="index_not_found"):
        search.search(TEXTS, 5)
    assert open_index(opensearch, sources).search(TEXTS, 5) == FOUND


def test_many_texts_and_a_long_one(opensearch, sources):
    long = " ".join(f"w{number}" for number in range(25_000)) + " port"
    found = open_index(opensearch, sources).search([*TEXTS * 120, long], 50_000)
    assert found == [*FOUND * 120, ["Oslo"]]


STEPS = ["linkeddocred-", "_bulk", "_alias", "_termvectors", "_msearch"]


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("reply", [(429, "Slow down"), (503, {"error": "busy"})])
def test_a_busy_server_is_asked_again(opensearch, sources, step, reply):
    with relay(opensearch, fault := first(2, step, lambda request: reply)) as url:
        assert open_index(url, sources).search(TEXTS, 5) == FOUND
    assert fault.left == 0


def test_work_whose_reply_times_out_is_not_done_twice(opensearch, sources, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT_SECONDS", 1)
    delayed = set()

    def late(request):
        reply = request.forward()
        if request.command == "PUT" and request.path not in delayed:
            delayed.add(request.path)
            time.sleep(1.1)
        return reply

    with relay(opensearch, late) as url:
        assert open_index(url, sources).search(TEXTS, 5) == FOUND
    assert len(delayed) == 3  # The index, its articles and its alias.


def failed_items(status):
    item = {"create": {"status": status, "error": {"type": "some_exception", "reason": "why"}}}
    return lambda request: (200, {"items": [item] * (request.body.count(b"\n") // 2)})


def test_articles_that_were_turned_away_are_sent_again(opensearch, sources):
    with relay(opensearch, first(2, "_bulk", failed_items(429))) as url:
        assert open_index(url, sources).search(TEXTS, 5) == FOUND


@pytest.mark.parametrize(
    ("status", "message"), [(400, "some_exception: why"), (429, "429"), (201, "holds 0 of 3")]
)
def test_an_index_that_lacks_articles_is_never_used(opensearch, sources, status, message):
    before = requests.get(f"{opensearch}/_alias").json()
    fault = first(99, "_bulk", failed_items(status))
    with relay(opensearch, fault) as url, pytest.raises(LdrError, match=message):
        open_index(url, sources)
    assert requests.get(f"{opensearch}/_alias").json() == before


def spoiled(change):
    def fault(request):
        status, body = request.forward()
        body["responses"][-1] |= {"hits": {}, **change}
        return status, body

    return fault


PASSING = [{"status": 429, "error": {}}, {"timed_out": True}, {"_shards": {"failed": 1}}]


@pytest.mark.parametrize("change", PASSING)
def test_a_failed_query_is_asked_again(opensearch, sources, change):
    with relay(opensearch, first(2, "_msearch", spoiled(change))) as url:
        assert open_index(url, sources).search(TEXTS, 5) == FOUND


@pytest.mark.parametrize("change", [*PASSING, {"status": 400, "error": {"type": "bad"}}])
def test_a_failed_query_is_never_no_hits(opensearch, sources, change):
    with relay(opensearch, first(99, "_msearch", spoiled(change))) as url:
        search = open_index(url, sources)
        with pytest.raises(LdrError, match="search server"):
            search.search(TEXTS, 5)


@pytest.mark.parametrize(
    ("variables", "header"),
    [
        ({connection.API_KEY: SECRET + "\n"}, f"ApiKey {SECRET}"),
        (
            {connection.USERNAME: "me", connection.PASSWORD: SECRET},
            "Basic " + base64.b64encode(f"me:{SECRET}".encode()).decode(),
        ),
    ],
)
def test_credentials_are_sent_and_never_shown(
    opensearch, sources, monkeypatch, caplog, variables, header
):
    caplog.set_level(logging.INFO)
    accepted = [header]

    def guard(request):
        if (sent := request.headers["Authorization"]) in accepted:
            return request.forward()
        return 401, {"error": {"type": "security_exception", "reason": f"wrong: {sent}"}}

    with relay(opensearch, guard) as url:
        with pytest.raises(LdrError, match=connection.API_KEY):
            open_index(url, sources)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        search = open_index(url, sources)
        assert search.search(TEXTS, 5) == FOUND
        accepted.clear()
        with pytest.raises(LdrError, match="denies access") as denied:
            search.search(TEXTS, 5)
    shown = f"{pickle.dumps(search)} {caplog.text} {traceback.format_exception(denied.value)}"
    assert SECRET not in shown
    assert header not in shown


@pytest.fixture
def closed():
    """The address of a port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        (connection.API_KEY, f"{SECRET}\nX: y"),
        (connection.USERNAME, "me"),
        (connection.CA_CERTS, "no"),
    ],
)
def test_a_bad_setting_is_named(closed, sources, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(LdrError, match=name) as refused:
        open_index(closed.replace("http", "https"), sources)
    assert SECRET not in str(refused.value)


def test_tls_needs_the_authority(opensearch, sources, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with relay(opensearch, tls=context) as url:
        with pytest.raises(LdrError, match=connection.CA_CERTS):
            open_index(url, sources)
        monkeypatch.setenv(connection.CA_CERTS, str(tmp_path / "ca.pem"))
        assert open_index(url, sources).search(TEXTS, 5) == FOUND


def test_a_server_that_is_down(closed, sources):
    with pytest.raises(LdrError, match=f"{closed}: no answer"):
        open_index(closed, sources)


@pytest.mark.parametrize("reply", [(200, "<p>Hello"), (404, "Not found"), (200, {})])
def test_another_kind_of_server(sources, reply):
    with relay(None, lambda _: reply) as url, pytest.raises(LdrError, match="not Elasticsearch"):
        open_index(url, sources)


def test_the_missing_extra_is_named(closed, sources, monkeypatch):
    monkeypatch.setitem(sys.modules, "elasticsearch", None)
    with pytest.raises(LdrError, match=r"pip install '\.\[elasticsearch\]'"):
        open_index(closed, sources)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (" http://localhost:9200/ ", "http://localhost:9200"),
        ("HTTPS://Example.org/search/", "https://example.org:443/search"),
        ("http://[::1]:9200", "http://[::1]:9200"),
    ],
)
def test_addresses(url, expected):
    assert address(url) == expected


@pytest.mark.parametrize(
    "url", ["http://me:{}@host", "me:{}@host", "http://host?key={}", "http://me:{}", "{}:9200", ""]
)
def test_a_refused_address_is_not_quoted(url):
    with pytest.raises(LdrError, match="address") as refused:
        address(url.format(SECRET))
    assert SECRET not in str(refused.value)


def test_compose_has_a_local_server_with_no_default_password():
    compose = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())
    service = compose["services"]["elasticsearch"]
    assert service["image"].partition(":")[2].count(".") == 2
    assert all(port.startswith("127.0.0.1:") for port in service["ports"])
    assert service["environment"]["ELASTIC_PASSWORD"] == f"${{{connection.PASSWORD}:-}}"
    command = [part.replace("$$", "$") for part in service["command"]]
    start = subprocess.run(command, env={"ELASTIC_PASSWORD": ""}, capture_output=True, text=True)
    assert start.returncode
    assert connection.PASSWORD in start.stderr
