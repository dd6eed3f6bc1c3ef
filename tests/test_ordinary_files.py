"""Files as people write them are read, or the message says what to change."""

import json

import pytest

from linkeddocred import LdrError, Project, check, diff, read, score
from tests import kit


def test_whole_numbers_may_be_written_as_a_table_writes_them(tmp_path):
    labelled = kit.doc("Ada", "{Ada|PER} left {London|LOC} .", [("P19", 0, 1, [0])])
    (gold := tmp_path / "gold.json").write_text(json.dumps([labelled]))
    (floats := tmp_path / "floats.json").write_text(
        json.dumps(json.loads(gold.read_text(), parse_int=float))
    )
    assert list(read(floats)) == list(read(gold))
    rows = [{"title": "Ada", "h_idx": 0.0, "t_idx": "1", "r": "P19", "evidence": [0.0]}]
    (result := tmp_path / "result.json").write_text(json.dumps(rows))
    assert json.loads(kit.ldr("score", gold, result, "--json").stdout)["docred"]["f1"] == 1


def test_a_predicted_type_that_the_gold_lacks_is_noted():
    gold, predicted = (kit.parsed(kit.doc("A", f"{{Ada|{kind}}} .")) for kind in ("PER", "per "))
    assert any('"per "' in note for note in score([gold], [predicted]).notes)


@pytest.mark.parametrize(
    ("lines", "remedy"),
    [
        ('rules = "ALL"', "Choose from all, paper"),
        ('wiki = "a.xml"', "Put it in brackets"),
        ('wikki = ["a.xml"]', "Did you mean `wiki`"),
        ('[thresholds]\nids = "a.tsv"', "Move its line above"),
        ("article = 0.5", "Move its line below"),
        ('format = "1"', "Expected `int`"),
        ("wiki = " + "[" * 5000, "nested too deep"),
    ],
    ids=lambda value: value[:14],
)
def test_a_wrong_setting_says_how_to_mend_it(tmp_path, lines, remedy):
    (tmp_path / "ldr.toml").write_text(f'corpus = ["a.json"]\n{lines}\n')
    with pytest.raises(LdrError, match=remedy):
        Project(tmp_path)


def test_paths_may_be_strings(tmp_path):
    project = kit.project(tmp_path, [kit.doc("Ada", "{Ada|PER} .")], {"Ada": "Ada."})
    project.build()
    path = project.folder / "out" / "train.json"
    assert list(read(str(path))) == list(read(path))
    assert check(str(path)) == check(path) and diff(str(path), str(path)) == diff(path, path)
    assert score(str(path), str(path)) == score(path, path)
