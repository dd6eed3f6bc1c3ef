import gzip
import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from linkeddocred.errors import LdrError, Unreachable
from linkeddocred.page import Entry
from linkeddocred.wiki.live import client
from linkeddocred.wiki.live import source as live
from tests.live import proxy as fault
from tests.live.mediawiki import free_port
from tests.live.pages import CONTACT, opened

pytestmark = pytest.mark.usefixtures("waits")
ABBEY = {"Vellmark Abbey": Entry(wikidata="Q11")}
TIMED_OUT = {"search": {"warnings": "The search timed out, only partial results are available."}}
PASSING = {
    "429": (fault.status(429, "17"), 17),
    "429 with no time": (fault.status(429), 5),
    "429 with a bad time": (fault.status(429, "soon"), 5),
    "maxlag": (fault.error("maxlag", "7"), 7),
    "readonly": (fault.error("readonly"), 5),
    "search is busy": (fault.error("cirrussearch-too-busy-error"), 5),
    "search timed out": (fault.reply({"batchcomplete": True, "warnings": TIMED_OUT}), 5),
    "500": (fault.status(500), 1),
    "503": (fault.status(503, "30"), 30),
    "cut off": (fault.cut_off, 1),
    "cut off unannounced": (fault.cut_off_unannounced, 1),
    "dropped": (fault.dropped, 1),
    "another page": (fault.status(200, body=b"<html>Back soon"), 1),
    "other JSON": (fault.reply({}), 1),
}


@pytest.fixture
def source(proxy, tmp_path):
    source = opened(proxy.api, tmp_path)
    assert source.site
    return source


def stops(action, message):
    with pytest.raises(LdrError, match=message) as raised:
        action()
    assert not isinstance(raised.value, Unreachable)


@pytest.mark.parametrize("name", PASSING)
def test_a_passing_fault_is_waited_out(source, proxy, waits, name):
    proxy.faults = [PASSING[name][0]]
    assert source.entries(ABBEY) == ABBEY
    assert (waits, source.requests) == ([PASSING[name][1]], 3)


def test_an_error_with_a_status_of_its_own_is_not_retried(source, proxy):
    proxy.faults = [fault.status(400, body=b'{"error": {"code": "badvalue", "info": "No good"}}')]
    with pytest.raises(Unreachable, match="No good"):
        source.entries(ABBEY)
    assert source.requests == 2


def test_a_timeout_is_retried(source, proxy, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", (4, 1))
    proxy.faults = [fault.silent]
    assert source.entries(ABBEY) == ABBEY
    assert source.requests >= 3


def test_retry_after_as_a_date(source, proxy, waits):
    when = format_datetime(datetime.now(UTC) + timedelta(seconds=300), usegmt=True)
    proxy.faults = [fault.status(429, when)]
    assert source.entries(ABBEY) == ABBEY
    assert waits == [pytest.approx(300, abs=30)]


@pytest.mark.parametrize(
    "lasting",
    [
        *(PASSING[name][0] for name in ("429", "maxlag", "500", "cut off")),
        fault.error("something-new"),
        fault.reply({"batchcomplete": True}),
    ],
)
def test_a_failure_is_never_kept_as_absence(source, proxy, tmp_path, lasting):
    proxy.rule = lambda form: lasting
    for ask in (source.entries, source.leads, lambda titles: next(source.pages(*titles))):
        with pytest.raises(Unreachable):
            ask(ABBEY)
    proxy.rule = lambda form: None
    again = opened(proxy.api, tmp_path)
    assert again.entries(ABBEY) == ABBEY
    assert again.leads(ABBEY) == {"Vellmark Abbey": "Vellmark Abbey is a ruin."}
    assert next(again.pages(*ABBEY)).text == "Vellmark Abbey is an abbey."


def test_a_wiki_that_keeps_failing_stops_the_run(source, proxy):
    proxy.rule = lambda form: fault.status(502)
    for _ in range(client.FAILURES_IN_A_ROW - 1):
        with pytest.raises(Unreachable):
            source.entries(ABBEY)
    stops(lambda: source.entries(ABBEY), "keeps failing.*is kept.*--wiki")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (fault.status(401), "refuses access"),
        (fault.status(403), "refuses access"),
        (fault.error("readapidenied"), "refuses access"),
        (fault.status(404), "not a MediaWiki API"),
        (fault.status(200, body=b"<html>\xff"), "not a MediaWiki API"),
        (fault.status(429, "7200"), "120 minutes"),
    ],
)
def test_what_will_not_get_better_stops_at_once(proxy, tmp_path, answer, message):
    proxy.faults = [answer]
    stops(lambda: opened(proxy.api, tmp_path).entries(ABBEY), message)
    assert len(proxy.seen) == 1


def test_a_wikis_front_page_is_not_its_api(mediawiki, tmp_path):
    stops(lambda: opened(f"{mediawiki.server}/", tmp_path).entries(ABBEY), "not a MediaWiki API")


def test_offline_fails_in_seconds(tmp_path, waits):
    api = f"http://127.0.0.1:{free_port()}/api.php"
    stops(lambda: opened(api, tmp_path).entries(ABBEY), f"{api} could not be reached.*--wiki")
    assert waits == [1]


@pytest.mark.parametrize("contact", [None, "", " \n"])
def test_nothing_is_sent_without_a_contact(proxy, tmp_path, contact):
    stops(lambda: opened(proxy.api, tmp_path, contact).entries(ABBEY), "--contact")
    assert not proxy.seen


@pytest.mark.parametrize(
    ("contact", "sent"),
    [(CONTACT, CONTACT), ("é@b.org)\r\nX-Other: 1", "%C3%A9@b.org%29 X-Other: 1")],
)
def test_requests_are_signed(proxy, tmp_path, contact, sent):
    assert opened(proxy.api, tmp_path, contact).site
    [request] = proxy.seen
    assert f" ({sent}) python-requests/" in request.headers["User-Agent"]
    assert "X-Other" not in request.headers
    assert (request.headers["Accept-Encoding"], request.form["maxlag"]) == ("gzip", "5")


def test_only_another_machine_is_paced(source, proxy, waits, monkeypatch):
    def slow(request):
        waits.append(2)
        fault.passed_on(request)

    source.entries(["A"])
    assert waits == []
    monkeypatch.setattr(source._client, "_is_local", False)
    proxy.faults = [None, slow]
    for title in "BCD":
        source.entries([title])
    assert waits == pytest.approx([client.INTERVAL, 2, 5])
    assert 60 / client.INTERVAL < 200


def test_wikidata_is_asked_for_a_wikipedias_ids(source, proxy, monkeypatch):
    def wikidata(form):
        items = {"Q1": {"sitelinks": {"wiki": {"title": "Universe"}}}, "Q2": {"missing": ""}}
        ids = form["ids"].split("|")
        if "Q9" in ids:
            return fault.error("no-such-entity")
        return fault.reply({"entities": {id: items.get(id, {"sitelinks": []}) for id in ids}})

    monkeypatch.setattr(live, "is_wikipedia", lambda endpoint: True)
    monkeypatch.setattr(live, "WIKIDATA", proxy.api)
    proxy.rule = wikidata
    assert source.titles_by_id(["Q1", "Q2", "Q3", "Q9", "Q1|Q2"]) == {"Q1": "Universe"}
    sent = source.requests
    assert (source.titles_by_id(["Q2", "Q9"]), source.requests) == ({}, sent)


def test_replies_recorded_from_wikipedia_are_understood(source, proxy, data):
    with gzip.open(data / "api" / "wptools.jsonl.gz") as lines:
        recorded = {each["source"]: each["body"] for each in map(json.loads, lines)}
    entries = {}
    for name in ("disambiguation", "redirect", "query"):
        body = recorded[f"tests/{name}.py"]
        proxy.faults = [fault.reply(body)]
        [page] = body["query"]["pages"]
        entries[name] = source.entries([page["title"]])[page["title"]]
        assert entries[name].wikidata == page["pageprops"]["wikibase_item"]
    assert (entries["disambiguation"].disambiguation, entries["query"].disambiguation) == (1, 0)
