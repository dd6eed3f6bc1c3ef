import json

import pytest
from pytest import approx

from linkeddocred import LdrError, score
from linkeddocred.metrics.counts import figures, total
from tests.kit import ldr
from tests.metrics.cases import RELATIONS, document, documents, entity, prf, saved, scored

GOLD = document(
    entity([0, 1], link="X", method="manual", confidence="A"),
    entity([2], "LOC", "Y", evidence={"rule": "surname"}, confidence="B"),
    entity([3], "ORG", "#DocRED-1#"),
    relations=[("p", 0, 1, [0, 1]), ("q", 0, 2, [0]), ("r", 1, 2, [2])],
)
TRAIN = document(entity([1]), entity([2]), entity([3]), relations=[("p", 0, 1), ("q", 1, 2)])


def row(r, h, t, evidence=None, title="A"):
    return {"title": title, "h_idx": h, "t_idx": t, "r": r, "evidence": evidence}


def test_docreds_figures_worked_by_hand(tmp_path):
    rows = [row("p", 0, 1, [0, 2]), row("p", 0, 1, [0]), row("q", 0, 2, [0])]
    rows += [row("q", 1, 2, [1, 2]), row("p", 1, 0)]
    path = saved(tmp_path / "any-name.txt", rows)
    result = score(documents(GOLD), path, train=documents(TRAIN)).as_dict()
    assert prf(result["docred"]) == approx((2 / 4, 2 / 3, 4 / 7))
    # The wrong "q" is in training too, and still counts against precision.
    assert prf(result["docred_ign"]) == approx((1 / 3, 2 / 3, 4 / 9))
    assert prf(result["docred_evidence"]) == approx((2 / 5, 2 / 4, 4 / 9))
    assert result["mention"]["f1"] is None
    same = scored(GOLD, GOLD, train=documents(TRAIN))
    assert (same["docred_ign"]["f1"], same["docred_ign"]["predicted"]) == (1, 2)


@pytest.mark.parametrize(
    ("gold", "rows", "message"),
    [
        (GOLD, [row("p", 0, 3)], "row 0: it refers to entity 3"),
        (GOLD, [row("p", -1, 0)], "entity -1"),
        (GOLD, [row("p", 0, 1), {"title": "A"}], "row 1: .*h_idx"),
        (GOLD, [row("p", 0, 1, title="Z")], 'not in the gold: "Z"'),
        ([GOLD, document() | {"sents": []}], [row("p", 0, 1)], "several documents"),
        (document(relations=None), [row("p", 0, 1)], "no gold relations"),
    ],
)
def test_a_faulty_result_file_is_refused(tmp_path, gold, rows, message):
    with pytest.raises(LdrError, match=message):
        score(documents(gold), saved(tmp_path / "result.json", rows))


def test_a_faulty_document_gets_the_corpus_readers_message(tmp_path):
    path = saved(tmp_path / "bad.json", [GOLD | {"sents": [["a"], ["."], ["."]]}])
    with pytest.raises(LdrError, match=r'document 0 \("A"\), entity 0, mention 1: it ends at'):
        score(path, path)


def test_statistics_add_up_and_intervals_are_binomial():
    gold = documents([document(entity([0]), title=str(n)) for n in range(100)])
    result = score(gold, gold[:50], intervals=True)
    sums = total(each for _, each in result.statistics)
    assert figures(sums)["mention"]["recall"] == result.scores["mention"]["recall"] == 0.5
    assert result.intervals["mention"]["recall"] == approx([0.4, 0.6], abs=0.015)
    assert score(gold, gold[:50], intervals=True) == result
    few = [score(gold, gold[:50], intervals=True, resamples=9, seed=seed) for seed in (0, 1)]
    assert few[0].intervals != few[1].intervals


def test_a_comparison_is_paired():
    gold = documents([document(entity([0]), title=str(n)) for n in range(100)])
    # The two systems' own intervals overlap, but one is never worse than the other.
    better = score(gold, gold[:60], against=gold[:50]).comparison["mention"]["recall"]
    assert better["difference"] == approx(0.1)
    assert better["interval"] == approx([0.05, 0.16], abs=0.015)
    assert better["p"] < 0.01
    same = score(gold, gold[:50], against=gold[:50]).comparison["mention"]["recall"]
    assert (same["interval"], same["p"]) == ([0, 0], 1)


def test_breakdowns_and_error_classes():
    predicted = document(
        entity([0], ranking=["X"]),
        entity([2], "LOC", ranking=["Z", "Y"]),
        entity([3], "ORG", ranking=["Z"]),
        entity([1, 9], ranking=["X"]),
        relations=[("r", 2, 1)],
    )
    result = scored(GOLD, predicted, details=True)
    by = result["breakdowns"]
    assert [it["entity_hard"]["f1"] for it in by["type"].values()] == [1, 1, 0]
    assert [it["relation_hard"]["predicted"] for it in by["relation"].values()] == [0, 0, 1]
    assert [by["rule"][it]["linking"]["mean_rank"] for it in ("manual", "surname")] == [1, 2]
    assert by["confidence"]["B"]["linking"]["hit_at_1"] == 0
    assert {name: it["count"] for name, it in result["errors"].items()} == {
        "entity_split": 1,
        "link_for_new_entity": 1,
        "link_ranked_low": 1,
        "mention_spurious": 1,
        "relation_entity_wrong": 2,
        "relation_reversed": 1,
    }
    example = {"document": "A", "text": '"w2" is Y, predicted Z'}
    assert result["errors"]["link_ranked_low"]["examples"] == [example]


def test_the_command_needs_no_project_and_keeps_text_as_text(tmp_path):
    gold = saved(tmp_path / "gold.json", [GOLD])
    odd = saved(tmp_path / "odd.json", [document(entity([0, 1], "<script>\x1b[2J"))])
    result = json.loads(ldr("score", gold, gold, "--json", cwd=tmp_path).stdout)
    assert result == score(gold, str(gold)).as_dict()
    assert [result[name]["f1"] for name in RELATIONS] == [1, 1]
    shown = ldr("score", gold, odd, "--against", gold, "--html", tmp_path / "s.html").stdout
    assert "Gold \\ predicted" in shown
    assert "\x1b" not in shown
    page = (tmp_path / "s.html").read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    assert "would overwrite" in ldr("score", gold, odd, "--html", gold, ok=False).stderr
