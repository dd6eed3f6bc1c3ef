"""A damaged or shared cache costs time, and never changes the result."""

import random
import shutil

import pytest

from linkeddocred import Project, cache, temporary
from tests.faults.running import at_change, contents, copy, run, start, succeed


@pytest.fixture(scope="module")
def built(campaign, tmp_path_factory):
    folder = copy(campaign, tmp_path_factory.mktemp("built") / "p")
    succeed(folder, "build")
    return folder


def cut_off(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def overwritten(path):
    data, half = path.read_bytes(), path.stat().st_size // 2
    path.write_bytes(data[:half] + random.Random(0).randbytes(16) + data[half + 16 :])


def misspelt(path):
    """Damage that leaves the file well formed."""
    path.write_bytes(path.read_bytes().replace(b"Town1", b"Tawn1"))


def made_a_folder(path):
    path.unlink()
    (path / "inside").mkdir(parents=True)


@pytest.mark.parametrize("damage", [cut_off, overwritten, misspelt, made_a_folder, cache.remove])
@pytest.mark.parametrize("kind", ["*.sqlite", "index-*/[!.]*", "findings/*/*"])
def test_a_damaged_entry_is_made_again(built, tmp_path, kind, damage):
    folder = copy(built, tmp_path / "p")
    shutil.rmtree(folder / "out")
    if not kind.startswith("findings"):
        shutil.rmtree(folder / "cache" / "findings")
    paths = list((folder / "cache").glob(kind))
    assert paths
    for path in paths:
        damage(path)
    succeed(folder, "build")
    assert contents(folder) == contents(built)


@pytest.mark.parametrize("damage", [cut_off, overwritten, cache.remove])
@pytest.mark.parametrize("name", ["manifest.json", "train.json", "report.html"])
def test_damaged_output_is_not_current(built, tmp_path, name, damage):
    project = Project(copy(built, tmp_path / "p"))
    damage(project.folder / "out" / name)
    assert project.status().next_command == "build"
    project.build()
    assert contents(project.folder) == contents(built)


@pytest.mark.parametrize("moment", range(4, 40, 5))
def test_a_cache_deleted_during_a_build(campaign, built, tmp_path, moment):
    folder = copy(campaign, tmp_path / "p")
    ended = run(
        folder, "build --workers 2", at_change(moment, lambda: cache.remove(folder / "cache"))
    )
    if ended.code:
        assert ended.is_one_message and "cache" in ended.said, ended
        succeed(folder, "build")
    assert contents(folder) == contents(built)


def test_projects_that_fill_one_cache_at_once(campaign, built, tmp_path):
    folders = [copy(campaign, tmp_path / name) for name in "abc"]
    for folder in folders:
        settings = folder / "ldr.toml"
        settings.write_text(settings.read_text().replace('"cache"', '"../shared"'))
    assert [wait() for wait in [start(folder, "build") for folder in folders]] == [(0, "")] * 3
    assert all(contents(it / "out") == contents(built / "out") for it in folders)


def test_only_what_nobody_holds_is_swept(tmp_path):
    (tmp_path / ".ldr-dead.tmp").touch()
    (tmp_path / ".ldr-dead.d.tmp" / "inside").mkdir(parents=True)
    (tmp_path / ".notes.tmp").touch()
    with temporary.folder(tmp_path) as first, temporary.file(tmp_path):
        assert first.is_dir()
    assert [path.name for path in tmp_path.iterdir()] == [".notes.tmp"]
