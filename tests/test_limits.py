"""What docs/limits.md says, through the real command and under a memory cap."""

import gzip
import json
import random
import resource

import pytest

from linkeddocred import LdrError, Project, read
from linkeddocred.corpus import batches, limits
from linkeddocred.wiki import dump, saved, soup
from tests import kit
from tests.wiki.exports import HEADER, desktop, export, page, revision

MEMORY = 1 << 30
DOCUMENT = kit.doc("Ada", "{Ada|PER} was born in {London|LOC} and wrote notes on an engine .")
ARTICLE = "'''Ada''' was born in [[London]] and wrote notes on an engine."


def capped(folder, *arguments, ok=True):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    return kit.ldr(*arguments, ok=ok, cwd=folder, preexec_fn=cap, timeout=300)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "ids.tsv").write_text("London\tQ84\n")
    return kit.project(tmp_path, [DOCUMENT], {"Ada": ARTICLE}, ids=tmp_path / "ids.tsv")


BUILD = ("build", "--workers", "1")
IMPORT = ("annotate", "import", "bomb")
SCORE = ("score", "train.json", "bomb")


@pytest.mark.parametrize(
    ("name", "start", "filler", "command", "cause"),
    [
        ("train.json", b'[{"title": "', b"a", BUILD, "limit of 64 MB"),
        ("train.json", b"[", b" ", BUILD, "unpacks to more"),
        ("train.json", b'{"a":', b"[", BUILD, "nested"),
        ("wiki.xml", f"{HEADER}<page>".encode(), b"\0", BUILD, "no revision ends"),
        ("wiki.xml", f"{HEADER}<page><revision><text>".encode(), b"a", BUILD, "unpacks to more"),
        ("ids.tsv", b"London\tQ84\n", b"a", BUILD, "not a table"),
        ("ldr.toml", b"#", b"a", BUILD, "limit of 1 MB"),
        ("decisions/a.jsonl", b"{", b"a", BUILD, "unpacks to more"),
        ("bomb", b'[{"data": "', b"a", IMPORT, "limit of 64 MB"),
        ("bomb", b'[{"title": "', b"a", SCORE, "limit of 64 MB"),
    ],
    ids=lambda value: value[:14] if isinstance(value, str) else "",
)
def test_a_bomb_is_refused(project, name, start, filler, command, cause):
    (path := project.folder / name).parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.compress(start) + gzip.compress(filler * 2**22) * 260)
    error = capped(project.folder, *command, ok=False).stderr
    assert name in error and cause in error


def test_large_documents_make_small_batches(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(f"{json.dumps({'text': 'a' * 2**21})}\n" * 5)
    assert [len(batch) for batch in batches(path, 100)] == [2, 2, 1]


def test_too_long_a_document_is_refused(tmp_path):
    document = {"sents": [["a"] * (limits.MAX_TOKENS + 1)], "vertexSet": []}
    (path := tmp_path / "a.json").write_text(json.dumps(document))
    with pytest.raises(LdrError, match=f"the limit is {limits.MAX_TOKENS:,}"):
        list(read(path))


def test_a_long_document_goes_through_every_step(tmp_path):
    chance = random.Random(0)

    def words(count):
        return " ".join("".join(chance.choices("abcdefghijklmnop", k=6)) for _ in range(count))

    lines = [(words(4), words(2).title(), words(3)) for _ in range(5000)]
    text = "\n".join(f"{a} {{{name}|PER}} {b} ." for a, name, b in lines)
    article = " ".join(
        f"{a} [[{name}]] {b}." if n % 10 else f"{a} {name} {b}."
        for n, (a, name, b) in enumerate(lines)
    )
    kit.project(tmp_path, [kit.doc("Long", text)], {"Long": article})
    capped(tmp_path, *BUILD)
    [built] = read(tmp_path / "out" / "train.json")
    assert sum(map(len, built.sents)) == 50_000
    assert [each.linking.wikipedia_resource for each in built.entities] == [
        name.replace(" ", "_") if n % 10 else None for n, (_, name, _) in enumerate(lines)
    ]
    assert lines[-1][1].split()[0] in capped(tmp_path, "align", "--doc", "0").stdout
    capped(tmp_path, "annotate", "export", "tasks.json")
    tasks = json.loads((tmp_path / "tasks.json").read_bytes())
    assert len(tasks) == 500 and max(len(json.dumps(task)) for task in tasks) < 20_000


def test_flawed_pages_of_a_dump_are_told_and_stop_nothing(project):
    pages = (
        page("Huge", revision("A big page.\n== More ==\n" + "é&\n" * (5 << 20))),
        page("Nested", revision("{{a|" * 50_000 + "[[b|" * 50_000 + "<div>" * 50_000)),
        page("T" * 300, revision("Text.")),
        page("Undated", revision("No date.", day="soon")),
        page("Ada", revision(ARTICLE, number="x1")),
    )
    (project.folder / "wiki.xml").write_bytes(export(*pages))
    assert '"Huge": only its first' in capped(project.folder, *BUILD).stdout
    told = project.status().manifest.flawed_pages
    assert [line[:4] for line in told] == ['"Hug', '"TTT', '"Und', '"Ada']
    assert kit.links(project) == ["Ada", "London"]


@pytest.mark.parametrize("shift", range(10))
def test_a_page_is_cut_between_characters(tmp_path, monkeypatch, shift):
    for name, value in (("BATCH_BYTES", 50), ("MAX_REVISION_BYTES", 900 + shift)):
        monkeypatch.setattr(dump, name, value)
    (path := tmp_path / "a.xml").write_bytes(
        export(page("A", revision("😀&😀😀😀" * 9000)), page("B", revision("Whole.")))
    )
    with path.open("rb") as stream:
        xml = b"".join(batch.xml for batch in dump.split(path, stream)[1])
    cut, whole = dump.ElementTree.fromstring(b"<a>%b</a>" % xml).iterfind(".//text")
    assert ("😀&😀😀😀" * 100).startswith(cut.text) and whole.text == "Whole."


def test_unreadable_saved_pages_are_told_and_stop_nothing(project):
    good = '<p><b>Ada</b> was born in <a href="/wiki/London">London</a> and wrote notes on an'
    contents = {
        "ada.html": desktop("Ada", f"{good} engine.</p>"),
        "cut.html.gz": gzip.compress(desktop("Cut", "<p>Text.</p>"))[:-20],
        "deep.html": desktop("Deep", "<div>" * 1000),
        "huge.html.gz": gzip.compress(desktop("Huge", "a" * saved.MAX_PAGE_BYTES), 1),
        "latin.html": desktop("Latin", "<p>X</p>").replace(b"X", b"\xe9"),
        "tags.html": desktop("Tags", "<br>" * soup.MAX_TAGS),
    }
    (pages := project.folder / "pages").mkdir()
    for name, content in contents.items():
        (pages / name).write_bytes(content)
    other = Project.create(project.folder / "p", corpus=project.folder / "train.json", wiki=pages)
    told = other.build(workers=1).flawed_pages
    assert [line.partition(":")[0] for line in told] == list(contents)[1:]
    assert kit.links(other) == ["Ada", "London"]
