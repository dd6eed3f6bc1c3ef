"""`ldr calibrate` and `ldr audit`, from the draw to the recommendation."""

import json

import pytest

from linkeddocred import LdrError
from linkeddocred.calibration import results, samples
from linkeddocred.calibration.samples import Subject
from linkeddocred.decision import Choice
from linkeddocred.sampling import rehearsal
from tests import kit
from tests.calibration.judging import check, judge, truthfully, valleys


def sizes(found):
    return {row.group.low: row.group.size for row in found.bins if row.group.size}


def stored(project, subject=Subject.ALIGNMENT):
    return samples.path_of(project.folder, subject).read_bytes()


def test_from_the_draw_to_the_settings(tmp_path):
    made = valleys(tmp_path, 30)

    def ldr(*arguments):
        return kit.ldr("-C", tmp_path, *arguments).stdout

    made.build()
    shown = ldr("calibrate", "alignment", "--write")
    assert "Too few judgments" in shown
    assert "stays 0.75" in shown
    assert json.loads(ldr("status", "--json"))["checks_left"] == 30
    assert "asked first: 30" in ldr("status")
    assert "30 check" in ldr("annotate", "export", tmp_path / "tasks.json")
    drawn = stored(made)

    judge(made, limit=29)
    assert made.calibrate("alignment").threshold is None
    judge(made)
    found = json.loads(ldr("calibrate", "alignment", "--json"))
    assert (found["threshold"], found["outside"], found["written"]) == (0.65, 30, False)
    assert found["effect"] == {
        "linked_before": 40,
        "linked_after": 50,
        "decisions_before": 20,
        "decisions_after": 10,
    }
    assert made.workspace.settings.thresholds.alignment == 0.75

    assert "10 saved" in ldr("calibrate", "alignment", "--write")
    assert made.workspace.settings.thresholds.alignment == 0.65
    assert made.build().total.linked == 50
    assert results.calibration(made.workspace, Subject.ALIGNMENT).threshold == 0.65
    assert stored(made) == drawn


def test_a_sample_follows_from_its_seed_and_only_grows(tmp_path):
    first, second = (valleys(tmp_path / name, 30) for name in "ab")
    for made in first, second:
        found = made.calibrate("alignment", per_bin=4, seed=7)
    assert sizes(found) == {0.25: 10, 0.65: 10, 0.75: 10}
    assert stored(first) == stored(second)
    few = {each.key for each in samples.waiting(first.folder)}

    first.calibrate("alignment", per_bin=6)
    assert few < {each.key for each in samples.waiting(first.folder)}
    assert second.calibrate("alignment", per_bin=4, seed=8).waiting == 12
    assert few != {each.key for each in samples.waiting(second.folder)}
    assert len(second.calibrate("alignment", bins=4).bins) == 4
    assert stored(second).startswith(stored(first).rpartition(b'{"line":"round"')[0])


def test_a_small_sample_recommends_nothing_and_unsure_counts_as_wrong(tmp_path):
    made = valleys(tmp_path, 30)
    made.calibrate("alignment", per_bin=3)
    judge(made)
    found = made.calibrate("alignment", write=True)
    assert (found.threshold, found.written) == (None, False)
    assert found.reason.startswith("Too few")

    made.calibrate("alignment", per_bin=4)
    judge(made, lambda _: "unsure")
    top = made.calibrate("alignment").bins[15]
    assert (top.judged, top.right, top.unsure, top.precision) == (4, 3, 1, 0.75)


def test_sequential_rounds_end_with_fewer_judgments(tmp_path):
    made = valleys(tmp_path, 450)
    found, counts = made.calibrate("alignment", sequential=True, target=0.9), []
    while found.waiting:
        assert made.calibrate("alignment").waiting == found.waiting
        counts.append(judge(made))
        found = made.calibrate("alignment")
    assert (found.threshold, found.target) == (0.65, 0.9)
    assert sum(counts) < 450


def test_only_what_the_threshold_decides_is_sampled(tmp_path):
    text = (
        "Ada Lovelace was born near {Laval|LOC|0} , Mayenne and spoke {German|LOC|1} fluently .\n"
        "She joined {Royal Society|ORG|2} clubs , and the {Royal Society|ORG|2} of old .\n"
        "She saw {Paris|LOC|3} , and then {Paris|LOC|3} town ."
    )
    page = (
        "Ada Lovelace was born near [[Laval, Mayenne]] and spoke [[German language|German"
        " fluently]]. She joined [[Royal Society|Royal Society clubs]], and the "
        "[[Royal Society|Royal Society of]] old. She saw [[Paris]], and then"
        " [[Paris, Texas|Paris town]]."
    )
    document = kit.doc("Ada Lovelace", text)
    made = kit.project(tmp_path, [document], {"Ada Lovelace": page}, rules_off=["linked-title"])
    kit.decide(made, kit.about(document, 2), "Another Society")
    found = made.calibrate("alignment")
    assert (sizes(found), found.outside) == ({0.85: 1}, 1)
    assert samples.waiting(made.folder)[0].key == check(document, 2, "Royal Society").key


def test_articles_found_by_search_are_sampled_and_title_matches_are_not(tmp_path):
    def texts(name, more):
        text = f"{name} is a village on the northern coast of the island , near {{Hill|LOC}} ."
        return text.replace(name, f"{{{name}|LOC}}") + more, text.replace("{Hill|LOC}", "[[Hill]]")

    longer = " Its harbour was rebuilt twice , and fishing is still the trade of most families ."
    parts = {"Alby": "", "Brix": "", "Cray": longer}
    documents = [
        kit.doc(name if name == "Alby" else str(number), texts(name, more)[0])
        for number, (name, more) in enumerate(parts.items())
    ]
    made = kit.project(tmp_path, documents, {name: texts(name, "")[1] for name in parts})
    kit.decide(made, kit.about(documents[1]), "Brix")
    found = made.calibrate("article")
    assert (sizes(found), found.outside) == ({0.4: 1, 0.95: 1}, 1)
    judge(made)
    found = made.calibrate("article", write=True)
    assert (found.threshold, found.effect.linked_after - found.effect.linked_before) == (0.4, 2)
    assert kit.built(made)[2]["source"]["title"] == "Cray"


def test_withdrawing_wrong_links_does_not_improve_the_audit(tmp_path):
    made = valleys(tmp_path, 30)
    made.audit(per_rule=20)

    def say(question):
        return "wrong" if question.page == "Hill" else truthfully(question)

    judge(made, say)
    found = made.audit()
    [row] = found.rules
    wrong = row.judged - row.right
    assert (row.group.size, row.judged) == (40, 20)
    assert made.build().total.open_reasons["withdrawn"] == wrong > 0
    assert found.classes[0].estimate.value == pytest.approx(row.right / 20)
    assert found.classes[0].share == pytest.approx(40 / 60)
    assert made.audit() == found == results.audit(made.workspace)

    made.audit(per_rule=1000)
    judge(made, say)
    assert made.audit().classes[0].estimate.value == pytest.approx(10 / 40)
    assert "Links judged wrong: 30" in kit.ldr("-C", tmp_path, "audit").stdout


def test_a_class_weighs_its_rules_by_size_and_c_has_no_estimate(tmp_path):
    text = "{Ada|PER} met {Bo|PER} , {Cy|PER} , {Di|PER} , {Ed|PER} and {Flo|PER} in {1840|TIME} ."
    document = kit.doc("Ada", text)
    page = "Ada met [[Bo]], [[Cy]], [[Di]], Ed and Flo in 1840."
    made = kit.project(tmp_path, [document], {"Ada": page})
    kit.decide(made, kit.about(document, 4), "Wrong Ed")
    kit.decide(made, kit.about(document, 5), Choice.ABSENT)
    assert made.audit(per_rule=1).waiting == 3
    judge(made)
    a, b, c = made.audit().classes
    assert (a.size, a.estimate.value) == (5, 0.75)
    assert (b.size, b.estimate.value) == (1, 1)
    assert (c.share, c.estimate) == (pytest.approx(1 / 7), None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("calibrate audit", "article or alignment"),
        ("calibrate article --bins 0", "from 1 to 100"),
        ("calibrate article --target 95", "give 0.95"),
        ("calibrate article --target nan", "give 0.95"),
        ("calibrate article --sequential --per-bin 5", "Leave out --per-bin"),
        ("audit --per-rule 0", "1 or more"),
        ("audit --seed -1", "0 or more"),
    ],
)
def test_bad_options_store_nothing(tmp_path, arguments, message):
    valleys(tmp_path, 1)
    assert message in kit.ldr("-C", tmp_path, *arguments.split(), ok=False).stderr
    assert not (tmp_path / samples.FOLDER).exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"format":1', b'"format":2', "later ldr"),
        (b'{"line":"round"', b'<<<<<<< HEAD\n{"line":"round"', "line 5: a git conflict"),
        (b'{"line":"round"', b'oops\n{"line":"round"', "line 5: not part of a sample"),
        (b'"group":5', b'"group":50', "does not fit"),
        (b'"asked":[0', b'"asked":[9', "does not fit"),
    ],
)
def test_a_damaged_sample_is_named(tmp_path, old, new, message):
    made = valleys(tmp_path, 3)
    made.calibrate("alignment")
    samples.path_of(tmp_path, Subject.ALIGNMENT).write_bytes(stored(made).replace(old, new))
    with pytest.raises(LdrError, match=message):
        made.calibrate("alignment")


def test_a_sample_survives_a_windows_editor(tmp_path):
    made = valleys(tmp_path, 6)
    found = made.calibrate("alignment", per_bin=1)
    saved = b"\xef\xbb\xbf" + stored(made).strip().replace(b"\n", b"\r\n")
    samples.path_of(tmp_path, Subject.ALIGNMENT).write_bytes(saved)
    assert made.calibrate("alignment") == found
    assert made.calibrate("alignment", per_bin=2).waiting == 6


def test_a_sample_whose_document_has_gone_is_drawn_again(tmp_path):
    valleys(tmp_path, 3).audit()
    corpus = tmp_path / "train.json"
    corpus.write_text(json.dumps(json.loads(corpus.read_text())[:2]))
    assert '"Town2" has changed' in kit.ldr("-C", tmp_path, "audit", ok=False).stderr
    assert (
        json.loads(kit.ldr("-C", tmp_path, "audit", "--seed", 1, "--json").stdout)["waiting"] == 3
    )


def test_the_samples_answers_never_judge_another_project(tmp_path):
    with pytest.raises(LdrError, match="not the sample"):
        rehearsal.judge(valleys(tmp_path, 1).workspace)
