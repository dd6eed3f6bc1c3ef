import pytest

from linkeddocred.errors import LdrError
from linkeddocred.parallel import Inline
from linkeddocred.search.embedded import is_indexed, open_index
from linkeddocred.wiki.local import open_abstracts
from tests.wiki.exports import triples


@pytest.fixture
def sources(tmp_path):
    (tmp_path / "abstracts").write_bytes(triples({"Oslo": "A port."}))
    return [open_abstracts(tmp_path / "abstracts", tmp_path, executor=Inline())]


def test_an_index_is_built_once(sources, tmp_path):
    assert not is_indexed(sources, tmp_path)
    open_index(sources, tmp_path).search(["port"], 1)
    assert is_indexed(sources, tmp_path)
    assert open_index(sources, tmp_path, progress=None).search(["port"], 1) == [["Oslo"]]


def test_a_cut_off_index_is_rebuilt(sources, tmp_path):
    next(open_index(sources, tmp_path).folder.glob("*.term")).write_bytes(b"")
    assert not is_indexed(sources, tmp_path)
    assert open_index(sources, tmp_path).search(["port"], 1) == [["Oslo"]]


def test_damage_that_shows_late_is_mended_by_the_next_run(sources, tmp_path):
    search = open_index(sources, tmp_path)
    part = next(search.folder.glob("*.term"))
    part.write_bytes(b"x" * part.stat().st_size)
    with pytest.raises(LdrError, match="Run again"):
        search.search(["port"], 1)
    assert open_index(sources, tmp_path).search(["port"], 1) == [["Oslo"]]
