import json
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime

import pytest

from linkeddocred.errors import LdrError
from linkeddocred.page import Entry, Resource, Status
from linkeddocred.search.live import LiveSearch
from linkeddocred.wiki.live import endpoint, history, is_wikipedia
from linkeddocred.wiki.wiki import Wiki
from tests.live.mediawiki import MediaWiki
from tests.live.pages import CONTACT, opened

ENGLISH, FRENCH = (f"https://{edition}.wikipedia.org/w/api.php" for edition in ("en", "fr"))


@pytest.fixture
def source(mediawiki, tmp_path):
    source = opened(mediawiki.api, tmp_path)
    assert source.site.startswith(f"{mediawiki.server}/index.php")
    return source


def texts(source, title):
    return [page.text for page in source.pages(title)]


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("wikipedia", ENGLISH),
        ("Wikipedia:FR", FRENCH),
        ("https://www.wikipedia.org/", ENGLISH),
        ("http://fr.m.wikipedia.org/wiki/Paris#Histoire", FRENCH),
        (FRENCH, FRENCH),
        ("http://Wiki.example:8080/api.php?action=help", "http://wiki.example:8080/api.php"),
        ("https://en.wikipedia.org.example/api.php", "https://en.wikipedia.org.example/api.php"),
        ("wikipedia.xml", None),
        ("./wikipedia", None),
    ],
)
def test_names_of_wikis(name, address):
    assert endpoint(name) == address
    assert bool(address and is_wikipedia(address)) == (address in (ENGLISH, FRENCH))


@pytest.mark.parametrize("name", ["http://", "http://[::1/", "http://a:b/", "http://me:secret@a/"])
def test_a_bad_address_is_refused_without_being_repeated(name):
    with pytest.raises(LdrError, match="address") as raised:
        endpoint(name)
    assert "secret" not in str(raised.value)


def test_opening_asks_and_writes_nothing(proxy, tmp_path):
    source = opened(proxy.api, tmp_path)
    assert source.fingerprint == opened(proxy.api, tmp_path / "other", contact=None).fingerprint
    assert source.fingerprint != opened(proxy.api, tmp_path, as_of=datetime(2020, 1, 1)).fingerprint
    assert (len(source), list(source.abstracts())) == (0, [])
    assert source.anchors(["Vellmark"]) == {}
    assert source.entries([]) == source.leads([]) == source.titles_by_revision([]) == {}
    assert not proxy.seen and not list(tmp_path.iterdir())


def test_other_revisions_cost_only_when_read(source):
    pages = source.pages("Vellmark Abbey")
    assert next(pages).text == "Vellmark Abbey is an abbey."
    assert source.requests == 2
    whens = ["just before", "just after", "months after", "months before", "years before"]
    assert [page.text for page in pages] == [f"An abbey, {when}." for when in whens]
    assert "It is old." in next(source.pages("Vellmark Abbey", whole=True)).text
    assert source.requests == 4


@pytest.mark.parametrize(
    ("title", "openings", "requests"),
    [
        ("Tarnby (surname)", ["Tarnby is a surname."], 1),
        ("Newcomer Hall", ["A new hall.", "A finished hall."], 4),
        ("Libelled Lane", ["A quiet lane."], 3),
        ("Orsk Mill", ["Orsk Mill is a water"], 3),
        ("Quillon Bridge", ["The Quillon Crossing"], 3),
        ("Quillon Crossing", [], 2),
        ("Old Vellmark", [], 1),
        ("No such page", [], 1),
        ("Special:Version", [], 1),
        ("wikipedia:Paris", [], 1),
        ("Vellmark Abbey|Orsk Mill", [], 0),
    ],
)
def test_histories(source, title, openings, requests):
    for _ in range(2):
        assert [text[:20] for text in texts(source, title)] == openings
        assert source.requests == 1 + requests


def test_later_edits_do_not_crowd_out_earlier_ones(source, monkeypatch):
    monkeypatch.setattr(history, "LISTED", 3)
    whens = ["just before", "just after", "months after", "months before"]
    assert texts(source, "Vellmark Abbey")[1:] == [f"An abbey, {when}." for when in whens]


def test_one_reply_gives_every_hop(source):
    asked = ["Old Vellmark", "Quillon Crossing", "Tarnby Fen", "Tarnby (surname)", "Round one"]
    absent = ["No such page", "Talk:Main Page", "Special:Version", "Wikipedia:Paris", "A%20b", ".."]
    found = Wiki((source,), complete=True).lookup(asked + absent)
    assert [found[title] for title in asked] == [
        Resource("Vellmark Abbey", Status.ARTICLE, "Q11", "Priory"),
        Resource("Quillon Bridge", Status.ARTICLE, "Q12"),
        Resource("Tarnby Fen", Status.DISAMBIGUATION),
        Resource("Tarnby (surname)", Status.DISAMBIGUATION),
        Resource("Round one", Status.MISSING),
    ]
    assert {found[title].status for title in absent} == {Status.MISSING}
    assert source.entries(["Old Vellmark"]) == {"Old Vellmark": Entry("Vellmark Priory")}
    assert texts(source, "No such page") == []
    assert source.titles_by_id(["Q11", "Q13"]) == {"Q11": "Vellmark Abbey"}
    assert source.requests == 2


def test_titles_go_fifty_at_a_time_and_are_kept_one_by_one(proxy, real, tmp_path):
    titles = sorted(real.ids, key=len)[-120:]
    source = opened(proxy.api, tmp_path)
    found = source.entries(titles)
    assert {title: entry.wikidata for title, entry in found.items()} == {
        title: real.ids[title] for title in titles
    }
    assert [len(each.form["titles"].split("|")) for each in proxy.seen[1:]] == [50, 50, 20]
    assert len(opened(proxy.api, tmp_path, contact=None).entries(titles[::7])) == len(titles[::7])
    assert source.entries([f"{'Ж' * 100} {number}" for number in range(50)]) == {}
    assert (proxy.seen[0].method, proxy.seen[-1].method) == ("GET", "POST")


def test_leads_and_revisions(source):
    leads = source.leads(["Vellmark Abbey", "Newcomer Hall", "Orsk Mill", "No such page"])
    assert leads == {
        "Vellmark Abbey": "Vellmark Abbey is a ruin.",
        "Newcomer Hall": "A finished hall.",
    }
    assert source.requests == 2
    revision = str(next(source.pages("Quillon Bridge")).revision)
    assert source.titles_by_revision([revision, "99999999", "1|2"]) == {revision: "Quillon Bridge"}


def test_search_brings_leads_and_entries_along(source):
    document = (
        "The Quillon Crossing is a stone bridge of seven arches that carries the road to "
        "Vellmark over the marshes ."
    )
    search = LiveSearch(source)
    assert search.search([document], 5) == [["Quillon Bridge"]]
    assert source.leads(["Quillon Bridge"])["Quillon Bridge"].startswith("The Quillon Crossing")
    assert source.entries(["Quillon Bridge"])["Quillon Bridge"].wikidata == "Q12"
    assert source.requests == 2
    reworded = document.replace("Vellmark", "Nowhereton")
    assert search.search([reworded], 5) == [["Quillon Bridge"]]
    names = ["Newcomer", "-Newcomer* (hall)?", "seven arches", "Tarnby", "!?", "Zzyzzx"]
    hall = ["Newcomer Hall"]
    assert search.search(names, 1) == [hall, hall, ["Quillon Bridge"], ["Quillon Bridge"], [], []]


def test_a_query_is_a_few_plain_words(proxy, tmp_path):
    given = ['insource:/a.*/ OR "b" NOT c~', "x" * 400, " ".join(["y" * 90] * 9), "हिन्दी भाषा"]
    assert LiveSearch(opened(proxy.api, tmp_path)).search(given, 5) == [[]] * 4
    queries = list(dict.fromkeys(each.form["gsrsearch"] for each in proxy.seen))
    assert queries == ["insource a or b not c", "x" * 300, " ".join(["y" * 90] * 3), "हिन्दी भाषा"]


def test_another_language_with_titles_in_lower_case(tmp_path):
    wiki = MediaWiki(tmp_path, "de", "$wgCapitalLinks = false;")
    wiki.add(
        {
            "iPod": {"2017-01-01": "[[Datei:A.png|mini|Bild]]Ein [[Gerät]].[[Kategorie:Musik]]"},
            "IPod": {"2017-01-01": "#WEITERLEITUNG [[iPod]]"},
            "Spieler": {"2016-01-01": "Ein Spieler.", "2017-01-01": "#weiterleitung [[iPod]]"},
        }
    )
    with wiki.serving():
        source = opened(wiki.api, tmp_path)
        assert source.entries(["Spieler", "IPod"]) == {"Spieler": Entry("IPod"), "IPod": Entry()}
        [page] = source.pages("IPod")
        assert (page.text, [link.target for link in page.links]) == ("Ein Gerät.", ["Gerät"])
        assert texts(source, "Spieler") == ["Ein Spieler."]
        assert source.leads(["Spieler", "IPod"]) == {"IPod": "Ein Gerät."}


def test_cut_replies_and_titles_in_the_wikis_own_unicode_form(tmp_path):
    wiki = MediaWiki(tmp_path, "ml", "$wgAPIMaxResultSize = 30000;")
    leads = {title: title * 12_000 for title in "ABCDE"}
    # A Malayalam wiki writes these three code points as one, which NFC does not.
    typed, stored = "\u0d28\u0d4d\u200d", "\u0d7b"
    wiki.add({title: {"2017-01-01": text} for title, text in (leads | {stored: "N."}).items()})
    with wiki.serving():
        source = opened(wiki.api, tmp_path)
        assert source.leads([*leads, typed]) == leads
        assert source.requests == 1 + 3
        assert source.entries([typed, stored]) == {typed: Entry(stored), stored: Entry()}


def test_commands_share_the_evidence_and_it_holds_no_contact(mediawiki, tmp_path):
    def read(_):
        return texts(opened(mediawiki.api, tmp_path), "Vellmark Abbey")

    with ThreadPoolExecutor(4) as threads:
        first, *others = threads.map(read, range(4))
    assert len(first) == 6 and others == [first] * 3
    with closing(sqlite3.connect(tmp_path / "evidence.sqlite")) as sql:
        rows = sql.execute("SELECT wiki, question, answer FROM answers")
        assert CONTACT not in str([(*row, zlib.decompress(answer)) for *row, answer in rows])


def test_evidence_of_format_1_replays(tmp_path):
    api = "http://127.0.0.1/api.php"
    edit = {"id": 7, "time": "2018-01-01T00:00:00Z", "size": 9}
    site = {"site": "s/", "id": "w", "case_sensitive": False, "namespaces": {}}
    answers = {
        ("site", ""): site | {"redirect_words": []},
        ("title", "A"): {"redirect": None, "disambiguation": False, "wikidata": "Q1"},
        ("title", "B"): {"redirect": "A", "fragment": "F"},
        ("title", "C"): None,
        ("revision-at", "A|2018-05-24T00:00:00Z"): {"edit": edit, "is_first": True, "latest": 8},
        ("history", "A|2018-05-24T00:00:00Z"): [edit],
        ("text", "7"): "Then.",
        ("text", "8"): "Now.",
        ("lead", "A"): "Now.",
        ("search", "a|5|title"): ["A"],
        ("wikidata-id", "Q1"): "A",
        ("revision-title", "7"): "A",
    }
    with closing(sqlite3.connect(tmp_path / "evidence.sqlite")) as sql, sql:
        sql.executescript(
            "PRAGMA application_id = 0x6c647245; PRAGMA user_version = 1;"
            "CREATE TABLE answers (wiki, kind, question, fetched, answer)"
        )
        for key, answer in answers.items():
            packed = zlib.compress(json.dumps(answer).encode())
            sql.execute("INSERT INTO answers VALUES (?, ?, ?, '', ?)", (api, *key, packed))
    source = opened(api, tmp_path, contact=None)
    assert source.entries(["A", "B", "C"]) == {"A": Entry(wikidata="Q1"), "B": Entry("A", "F")}
    assert (texts(source, "A"), source.leads(["A"])) == (["Then.", "Now."], {"A": "Now."})
    assert LiveSearch(source).search(["A"], 5) == [["A"]]
    assert source.titles_by_id(["Q1"]) | source.titles_by_revision(["7"]) == {"Q1": "A", "7": "A"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 2", "Upgrade"),
        ("PRAGMA application_id = 1", "no evidence file"),
        ("UPDATE answers SET answer = x'00'", "damaged"),
    ],
)
def test_evidence_that_cannot_be_read_is_left_alone(source, tmp_path, change, message):
    path = tmp_path / "evidence.sqlite"
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript(change)
    before = path.read_bytes()
    with pytest.raises(LdrError, match=message):
        opened(source.endpoint, tmp_path).entries(["Orsk Mill"])
    assert path.read_bytes() == before
