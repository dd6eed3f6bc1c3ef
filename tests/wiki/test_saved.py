import gzip

import pytest

from linkeddocred.errors import LdrError
from linkeddocred.page import Entry
from linkeddocred.parallel import Inline
from linkeddocred.wiki.local import open_pages
from tests.wiki.exports import desktop


@pytest.fixture
def folder(tmp_path):
    def open_folder(contents):
        for name, content in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        return open_pages(tmp_path, tmp_path / "cache", as_of=None, executor=Inline())

    return open_folder


def test_pages_are_found_at_any_depth_and_strays_are_skipped(folder):
    source = folder(
        {
            "AC_DC - Wikipedia.html": desktop("AC/DC", "<p>A band.</p>", wgRedirectedFrom="ACDC"),
            "AC_DC - Wikipedia_files/frame.html": desktop("Frame", "<p>A frame.</p>"),
            "deep/er/page": gzip.compress(desktop("Oslo", "<p>A city.</p>")),
            "index.html": b"<html><head><title>My pages</title></head><body>Hello</body></html>",
            ".DS_Store": b"\0\0\0\1Bud1",
            "notes.txt": b"To read",
        }
    )
    assert [abstract.title for abstract in source.abstracts()] == ["AC/DC", "Oslo"]
    assert source.entries(["ACDC"]) == {"ACDC": Entry("AC/DC")}
    assert folder({}).fingerprint == source.fingerprint


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_two_saves_of_a_page_come_newest_first_and_share_an_id(folder, names):
    old = desktop("Oslo", "<p>Old.</p>", wgRevisionId=1, wgWikibaseItemId="Q585")
    new = desktop("Oslo", "<p>New.</p>", wgRevisionId=2)
    source = folder(dict(zip(names, (old, new), strict=True)))
    assert [page.text for page in source.pages("Oslo")] == ["New.", "Old."]
    assert source.leads(["Oslo"]) == {"Oslo": "New."}
    assert source.entries(["Oslo"]) == {"Oslo": Entry(wikidata="Q585")}


def test_a_saved_page_outranks_a_redirect_seen_in_passing(folder):
    source = folder(
        {"1": desktop("B", "<p>B.</p>", wgRedirectedFrom="A"), "2": desktop("A", "<p>A.</p>")}
    )
    assert source.entries(["A"]) == {"A": Entry()}


def test_a_fragment_is_named_after_its_file(tmp_path):
    for name, title in (("AC%2FDC.html", "AC/DC"), ("St._Louis", "St. Louis")):
        (tmp_path / name).write_text('<p>In <a href="/wiki/Europe">Europe</a>.</p>')
        source = open_pages(tmp_path / name, tmp_path / "cache", as_of=None, executor=Inline())
        assert source.leads([title]) == {title: "In Europe."}


def test_the_only_page_is_named_if_it_cannot_be_read(folder):
    with pytest.raises(LdrError, match=r"bad\.html.*UTF-8"):
        folder({"bad.html": desktop("A", "<p>X</p>").replace(b"X", b"\xe9")})


def test_a_folder_without_pages(folder):
    with pytest.raises(LdrError, match="no MediaWiki page"):
        folder({"notes.txt": b"To read"})


def test_real_pages(data, tmp_path):
    source = open_pages(data / "pages", tmp_path, as_of=None, executor=Inline())
    assert source.entries(["Hutchinson Commons"])["Hutchinson Commons"].wikidata == "Q5950673"
    assert list(source.leads(["HTML", "Squirrel"])) == ["HTML", "Squirrel"]
    lead, whole = (next(source.pages("Destroyer escort", whole=w)) for w in (False, True))
    assert whole.text.startswith(lead.text)
    assert len(whole.text) > len(lead.text) > 0
