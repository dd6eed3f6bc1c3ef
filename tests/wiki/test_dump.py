import bz2
import gzip
from datetime import UTC, datetime

import pytest

from linkeddocred.errors import LdrError
from linkeddocred.page import Entry
from linkeddocred.parallel import Inline
from linkeddocred.wiki import dump
from linkeddocred.wiki.local import open_pages
from tests.wiki.exports import export, page, revision

HISTORY = page(
    "A", *(revision(f"Text of {year}.", year, f"{year}-01-01") for year in range(2005, 2025))
)


@pytest.fixture
def opened(tmp_path):
    def open_dump(content, year=None):
        (tmp_path / "dump").write_bytes(content)
        as_of = year and datetime(year, 6, 1, tzinfo=UTC)
        return open_pages(tmp_path / "dump", tmp_path / "cache", as_of=as_of, executor=Inline())

    return open_dump


def multistream(content):
    return bz2.compress(content[:300]) + bz2.compress(content[300:])


def from_windows(content):
    return b'\xef\xbb\xbf<?xml version="1.0"?>\r\n' + content.replace(b"\n", b"\r\n")


@pytest.mark.parametrize("save", [bytes, gzip.compress, bz2.compress, multistream, from_windows])
def test_articles_and_redirects(opened, save):
    content = export(
        page("AT&T", revision("'''AT&T''' is in [[Dallas]].[[Datei:X.jpg|a [[cat]]]]", 9)),
        page("Bell", revision("#redirect [[AT&T#Early_years]]")),
        page("Glocke", revision("#WEITERLEITUNG [[AT&T#X]]"), head="<ns>0</ns><redirect />"),
        page("Diskussion:AT&T", revision("Talk."), head="<ns>1</ns>"),
    )
    source = opened(save(content))
    assert source.entries(["AT&T", "Bell", "Glocke", "Diskussion:AT&T"]) == {
        "AT&T": Entry(),
        "Bell": Entry("AT&T", "Early years"),
        "Glocke": Entry("AT&T", "X"),
    }
    [found] = source.pages("AT&T")
    assert (found.revision, found.text) == (9, "AT&T is in Dallas.")
    assert [link.target for link in found.links] == ["Dallas"]
    assert list(source.pages("Bell")) == []


def test_an_old_export_shows_namespaces_only_in_titles(opened):
    titles = ["CSI: Miami", "Diskussion:X", "User talk:X"]
    source = opened(export(*(page(title, revision("Text."), head="") for title in titles)))
    assert list(source.entries(titles)) == ["CSI: Miami"]


@pytest.mark.parametrize("batch_bytes", [7, 400, 1 << 20])
@pytest.mark.parametrize(
    ("year", "revisions"),
    [(None, [2024, 2023, 2022]), (2018, [2018, 2017, 2016, 2019, 2020]), (2001, [2005, 2006])],
)
def test_history_wherever_it_is_cut(opened, monkeypatch, batch_bytes, year, revisions):
    monkeypatch.setattr(dump, "BATCH_BYTES", batch_bytes)
    padding = page("Padding", revision("word " * 14_000))
    source = opened(export(padding, HISTORY, page("B", revision("Last."))), year)
    assert [found.revision for found in source.pages("A")] == revisions
    assert source.leads(["A", "B"]) == {"A": f"Text of {revisions[0]}.", "B": "Last."}


def test_the_date_includes_its_own_second(opened, tmp_path):
    opened(export(HISTORY))
    as_of = datetime(2010, 1, 1, 12)
    source = open_pages(tmp_path / "dump", tmp_path / "cache", as_of=as_of, executor=Inline())
    assert next(source.pages("A")).revision == 2010


def test_a_hidden_revision_is_stepped_over(opened):
    source = opened(export(page("A", revision("Shown.", 1), revision(None, 2, "2018-02-02"))))
    assert [found.revision for found in source.pages("A")] == [1]


def test_a_page_that_became_a_redirect_is_an_article_before_then(opened):
    revisions = revision("Text.", 1, "2010-01-01"), revision("#REDIRECT [[B]]", 2, "2020-01-01")
    content = export(page("A", *revisions, head='<ns>0</ns><redirect title="B" />'))
    assert opened(content, 2015).entries(["A"]) == {"A": Entry()}
    assert opened(content, 2021).entries(["A"]) == {"A": Entry("B")}


def test_a_dump_cut_off_anywhere_is_an_error(opened, tmp_path):
    content = export(page("A", revision("One.")), page("B", revision("Two.")))
    for length in range(20, len(content) - 1, 5):
        with pytest.raises(LdrError, match=r"cut off|whole"):
            opened(content[:length])
    assert list((tmp_path / "cache").iterdir()) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (bz2.compress(export(HISTORY))[:-20], "cut off"),
        (b'<!DOCTYPE mediawiki [<!ENTITY a "b">]>' + export(HISTORY), "DOCTYPE"),
        (export(HISTORY).replace(b"Text of 2006", b"&a;"), "line 7: not valid XML"),
        (export(HISTORY).replace(b"Text of 2006", b"\xe9"), "line 7: not valid XML in UTF-8"),
        (export(page("A", revision(None))), "no article with text"),
        (export(), "no article with text"),
    ],
)
def test_bad_dumps(opened, content, message):
    with pytest.raises(LdrError, match=message):
        opened(content)


def test_real_dumps(data, tmp_path):
    def real(name, as_of=None):
        return open_pages(data / "dumps" / name, tmp_path, as_of=as_of, executor=Inline())

    sample = real("enwiki-2016-sample.xml.bz2")
    assert sample.entries(["AfghanistanHistory"])["AfghanistanHistory"] == Entry(
        "History of Afghanistan"
    )
    assert sample.leads(["Anarchism"])["Anarchism"].startswith("Anarchism is a political")
    history = real("history-sample.xml.gz", datetime(2005, 7, 29, 8, 46, tzinfo=UTC))
    assert history.entries(["Death In Brunswick"]) == {
        "Death In Brunswick": Entry("Death in Brunswick")
    }
