import json

import pytest

import linkeddocred
from linkeddocred.errors import LdrError
from tests import kit
from tests.corpus.samples import docred, mention


def write(path, *documents):
    path.write_text(json.dumps(documents))
    return path


def kinds(*paths):
    return {kind: count for kind, count in linkeddocred.check(paths).counts.items() if count}


def linked(title, *links):
    entities = [
        {
            "mentions": [mention(0, n, n + 1, type=kind)],
            "entity_linking": {"wikipedia_resource": resource, "wikidata_resource": item},
        }
        for n, (kind, resource, item) in enumerate(links)
    ]
    return {"title": title, "sents": [[title] * len(links)], "entities": entities}


ONE = mention(0, 0, 2)


@pytest.mark.parametrize(
    ("clusters", "labels", "expected"),
    [
        ([[mention(0, 0, 2, name="Skai\xa0 TV")], [mention(0, 0, 3, name="SkaiTV is")]], [], {}),
        ([[mention(0, 0, 2, name="Sky TV")]], [], {"stale-name": 1}),
        ([[ONE, ONE], [ONE]], [], {"duplicate-span": 1, "twin-entities": 1}),
        ([[ONE, mention(1, 0, 1, type="LOC")]], [], {"mixed-types": 1}),
        ([[ONE]], [(0, 0), (0, 0)], {"self-relation": 1, "duplicate-relation": 1}),
    ],
)
def test_faults_that_leave_a_file_usable(tmp_path, clusters, labels, expected):
    relations = [{"r": "P1", "h": head, "t": tail} for head, tail in labels]
    path = write(tmp_path / "dev.json", docred(vertexSet=clusters, labels=relations))
    assert kinds(path) == expected
    assert linkeddocred.check(path).usable


def test_it_goes_on_past_what_the_reader_refuses(tmp_path):
    clusters = [[mention(0, 0, 9), mention(5, 0, 1)], [ONE, ONE]]
    labels = [{"r": "P1", "h": 0, "t": 7}, {"r": "P1", "h": 0, "t": 1, "evidence": [9]}]
    text = {"text": "Ada", "spans": [[0, 9, "X"], [0, 3, "X"], [0, 3, "X"]]}
    path = write(tmp_path / "a.json", {"x": 1}, docred(vertexSet=clusters, labels=labels), text, {})
    path.write_text(path.read_text()[:-2])
    report = json.loads(kit.ldr("check", path, "--json", ok=False).stdout)
    assert [(it["kind"], it["document"], it["detail"].split(":")[0]) for it in report["faults"]][
        2:
    ] == [
        ("bad-span", 1, "entity 0, mention 0"),
        ("bad-span", 1, "entity 0, mention 1"),
        ("bad-span", 2, "spans, span 0"),
        ("dangling-relation", 1, "relation 0"),
        ("dangling-relation", 1, "relation 1"),
        ("duplicate-span", 1, "entity 1"),
        ("duplicate-span", 2, "entity 0"),
    ]
    assert (report["usable"], report["counts"]["unreadable"]) == (False, 2)
    assert "3  mentions that are not in the text" in kit.ldr("check", path, ok=False).stdout


def test_faults_between_documents(tmp_path):
    literals = ("NUM", "#ignored#", "#ignored#"), ("TIME", "#ignored#", "#ignored#")
    first = linked("A", ("LOC", "New_York", "Q60"), ("LOC", "Rome", "Q220"), *literals)
    second = linked("B", ("PER", "New York", "Q1"), ("MISC", "Rome", None), ("LOC", "Roma", "Q220"))
    train = write(tmp_path / "train.json", first, docred(), docred(), linked("", literals[0]))
    dev = write(tmp_path / "dev.json", second, docred(title="Other"), linked("A", literals[0]))
    expected = {"clashing-types": 1, "two-ids": 1, "two-resources": 1, "two-splits": 2}
    assert kinds(train, dev, dev) == expected


def test_a_project_stands_for_its_build_or_else_its_corpus(tmp_path):
    project = kit.project(tmp_path, [docred()], {"Skai TV": "Skai TV is in [[Piraeus]]."})
    assert list(linkeddocred.check(tmp_path).files) == [str(tmp_path / "train.json")]
    project.build()
    assert kit.ldr("-C", tmp_path, "check").stdout.startswith(str(tmp_path / "out" / "train.json"))
    with pytest.raises(LdrError, match="no such file"):
        linkeddocred.check(tmp_path / "typo.json")


def test_redocred(data):
    found = kinds(*(data / "redocred").glob("*.gz"))
    assert (found["duplicate-span"], found["twin-entities"], found["mixed-types"]) == (103, 2, 18)
