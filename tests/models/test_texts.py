import gzip
import json
import subprocess
import sys
import textwrap
import unicodedata

import pytest

from linkeddocred import LdrError
from linkeddocred.models import texts
from tests.kit import doc

PARAGRAPH = (
    "Then I saw the old harbour of Málaga, which was rebuilt long after the Second World War by"
    " the city. A B-52 flew over O Grove."
)
TEXT = f"A heading\n{PARAGRAPH}\n"


def sents(path, content):
    path.write_bytes(content)
    return [[" ".join(each) for each in document.sents] for document in texts.documents(path)]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", "  \n\n").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        gzip.compress(TEXT.encode()),
        f"A heading\n{textwrap.fill(PARAGRAPH, 79)}".encode(),
    ],
)
def test_text_as_people_save_it(tmp_path, saved):
    assert sents(tmp_path / "a.txt", saved) == [
        [
            "A heading",
            "Then I saw the old harbour of Málaga , which was rebuilt long after the Second World"
            " War by the city .",
            "A B - 52 flew over O Grove .",
        ]
    ]


def test_one_line_of_prose_is_not_conll(tmp_path):
    assert sents(tmp_path / "a.txt", b"Then I left") == [["Then I left"]]


@pytest.mark.parametrize(
    "content", ["Ada\tB-PER\nleft\tO\n", json.dumps([doc("T", "{Ada|PER} left")])]
)
def test_a_corpus_named_txt_keeps_its_entities(tmp_path, content):
    (tmp_path / "a.txt").write_text(content)
    (document,) = texts.documents(tmp_path / "a.txt")
    assert document.names(document.entities[0]) == ("Ada",)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_named(tmp_path, encoding):
    with pytest.raises(LdrError, match="Save it as UTF-8"):
        sents(tmp_path / "a.txt", TEXT.encode(encoding))


def test_a_folder_gives_its_text_files_in_order(tmp_path):
    with pytest.raises(LdrError, match=r"has no \.txt file"):
        list(texts.documents(tmp_path))
    for name in ("b.TXT", "a.txt", "._a.txt", "draft.json"):
        (tmp_path / name).write_text("Words.")
    assert [document.title for document in texts.documents(tmp_path)] == ["a", "b"]


@pytest.mark.parametrize(
    "arguments",
    ["train c --out m", "extract c --model m --out o", "discover relations c", "discover types c"],
)
def test_without_the_extra_a_command_says_what_to_install(arguments):
    code = "import sys; sys.modules['torch'] = None; from linkeddocred.cli import main; main()"
    command = [sys.executable, "-c", code, *arguments.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("error: ") and "pip install '.[models]'" in done.stderr
