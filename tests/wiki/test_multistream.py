import bz2

import pytest

from linkeddocred import cache
from linkeddocred.errors import LdrError
from linkeddocred.page import Resource, Status
from linkeddocred.wiki import local
from tests.wiki.exports import in_streams, page, revision, wiki_of

PAGES = [
    page("AT&T: A story", revision("In [[Dallas]].[[Datei:X.jpg|x]]", 9)),
    page("Diskussion:Bell", revision("Talk."), head="<ns>1</ns>"),
    *(page(f"Filler {n}", revision("Text.")) for n in range(4)),
    page("Bell", revision("#REDIRECT [[AT&T: A story#Early]]")),
]
DUMP, INDEX = in_streams(*PAGES)


@pytest.mark.parametrize(
    ("dump", "index", "given"),
    [
        ("w-multistream.xml.bz2", "w-multistream-index.txt.bz2", ["w-multistream.xml.bz2"]),
        ("w/m1.xml-p1p9.bz2", "w/m-index1.txt-p1p9.bz2", ["w"]),
        ("a", "b", ["b", "a"]),
    ],
)
def test_only_the_streams_needed_are_read(tmp_path, monkeypatch, dump, index, given):
    hashed, hash_file = [], cache._hash_file
    monkeypatch.setattr(cache, "_hash_file", lambda path: hashed.append(path) or hash_file(path))
    at = int(INDEX.splitlines()[4].split(b":")[0]) + 30
    files = {dump: DUMP[:at] + b"damage" + DUMP[at + 6 :], index: bz2.compress(INDEX)}
    wiki = wiki_of(tmp_path, files, given=given)
    assert wiki.lookup(["Bell", "Diskussion:Bell"]) == {
        "Bell": Resource("AT&T: A story", Status.ARTICLE, None, "Early"),
        "Diskussion:Bell": Resource("Diskussion:Bell", Status.UNKNOWN),
    }
    [found] = wiki.pages("AT&T: A story")
    assert (found.revision, found.text) == (9, "In Dallas.")
    assert wiki.leads(["AT&T: A story", "Bell"]) == {"AT&T: A story": "In Dallas."}
    assert [list(source.abstracts()) for source in wiki.sources] == [[]]
    local.identities([tmp_path / name for name in given], tmp_path / "cache")
    assert {path for path in hashed if path.suffix != ".sqlite"} == {tmp_path / index}
    with pytest.raises(LdrError, match="damaged"):
        wiki.lookup(["Filler 2"])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"index": INDEX}, "Also give the multistream"),
        ({"dump": in_streams(*PAGES[2:])[0], "index": INDEX}, "same date"),
        ({"dump": DUMP[:-100], "index": INDEX}, "cut off"),
        ({"dump": DUMP, "index": INDEX + b"12:\n"}, "line 8: not offset:id:title"),
    ],
)
def test_files_that_do_not_go_together(tmp_path, files, message):
    with pytest.raises(LdrError, match=message):
        wiki_of(tmp_path, files)


def test_the_real_index_gives_what_a_whole_read_does(data, tmp_path):
    [path] = (data / "dumps").glob("*multistream.xml.bz2")
    indexed = wiki_of(tmp_path, {}, given=[path])
    whole = wiki_of(tmp_path, {"alone": path.read_bytes()})
    titles = [abstract.title for abstract in whole.sources[0].abstracts()]
    assert (len(titles) > 100, len(indexed.sources[0])) == (True, 0)
    assert indexed.leads(titles) == whole.leads(titles)
    assert list(indexed.pages("Dictionary")) == list(whole.pages("Dictionary")) != []
