import bz2
import gzip
import lzma
from pathlib import Path

import pytest

from linkeddocred import files
from linkeddocred.errors import LdrError

CONTENT = b"".join(b"line %d\n" % number for number in range(5000))


def read(path):
    with files.reading(path) as stream:
        return stream.read()


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("name", ["file", "file.gz"])
def test_compression_follows_from_content(tmp_path, compress, name):
    (tmp_path / name).write_bytes(compress(CONTENT))
    assert read(tmp_path / name) == CONTENT


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("damage", [lambda b: b[:-30], lambda b: b[:99] + bytes(50) + b[149:]])
def test_damaged_data(tmp_path, compress, damage):
    (tmp_path / "file").write_bytes(damage(compress(CONTENT)))
    with pytest.raises(LdrError, match="file: cut off or damaged"):
        read(tmp_path / "file")


def test_wrong_paths(tmp_path):
    with pytest.raises(LdrError, match="no such file"):
        read(tmp_path / "nowhere")
    with pytest.raises(LdrError, match="a folder"):
        read(tmp_path)


def test_no_permission(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(LdrError, match="no permission"):
        read(tmp_path / "file")


def test_the_callers_own_failure_is_not_blamed_on_the_input(tmp_path):
    (tmp_path / "file").write_bytes(CONTENT)
    with pytest.raises(FileNotFoundError), files.reading(tmp_path / "file") as stream:
        (tmp_path / "nowhere" / "out").write_bytes(stream.read())


def test_a_failed_write_leaves_the_old_file(tmp_path):
    files.write(tmp_path / "file", b"old")
    with pytest.raises(KeyboardInterrupt), files.replacing(tmp_path / "file") as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
