import hashlib
import os

import pytest

from linkeddocred import cache
from linkeddocred.errors import LdrError


def test_a_large_file_is_hashed_once_until_it_changes(tmp_path, monkeypatch):
    path, folder = tmp_path / "dump", tmp_path / "cache"
    for size in (2 << 20, 3 << 20):
        path.write_bytes(bytes(size))
        expected = hashlib.sha256(bytes(size)).hexdigest()
        assert cache.content_hash(path, folder) == expected
        with monkeypatch.context() as patch:
            patch.delattr(hashlib, "file_digest")
            assert cache.content_hash(path, folder) == expected
    for note in folder.glob("hashes/*"):
        note.write_text("damaged")
    assert cache.content_hash(path, folder) == expected


def test_a_folder_is_its_names_and_contents(tmp_path):
    def digest():
        return cache.content_hash(tmp_path, tmp_path / "cache")

    (tmp_path / "a").write_text("one")
    first = digest()
    (tmp_path / ".DS_Store").write_text("hidden")
    assert digest() == first
    (tmp_path / "a").write_text("two")
    second = digest()
    (tmp_path / "a").rename(tmp_path / "b")
    assert len({first, second, digest()}) == 3


def test_a_pipe_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(LdrError, match="a pipe"):
        cache.content_hash(tmp_path / "pipe", tmp_path)


@pytest.mark.parametrize(("edited", "matters"), [("a", True), ("c", True), ("other", False)])
def test_code_is_followed_through_its_imports(tmp_path, monkeypatch, edited, matters):
    sources = {
        "__init__": "raise SystemExit",
        "a": "def f():\n    from probe import (\n b,\n)",
        "b": "from probe.c import x",
        "c": "import probe.a",
        "other": "",
    }
    fingerprints = set()
    for version in ("1", "2"):
        (tmp_path / version / "probe").mkdir(parents=True)
        for name, source in sources.items():
            edit = f"\n# {version}" if name == edited else ""
            (tmp_path / version / "probe" / f"{name}.py").write_text(source + edit)
        monkeypatch.syspath_prepend(tmp_path / version)
        cache.code_fingerprint.cache_clear()
        cache._modules.cache_clear()
        fingerprints.add(cache.code_fingerprint("probe.a"))
    assert (len(fingerprints) == 2) is matters


def test_two_builders_of_one_folder(tmp_path):
    with cache.building(tmp_path / "index") as slow, cache.building(tmp_path / "index") as quick:
        for folder in (slow, quick):
            folder.mkdir()
            (folder / "part").touch()
    assert cache.is_intact(tmp_path / "index")
    assert not list(tmp_path.glob("*.tmp"))
