"""From a corpus to clusters, to a user's edits, to a typed corpus."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

pytest.importorskip("torch", reason="the models extra is not installed")

from linkeddocred import LdrError, corpus, metrics
from linkeddocred.models.discovery import api
from tests.kit import doc, ldr
from tests.models.discovery import tiny
from tests.review.test_campaign_browser import browser  # noqa: F401
from tests.stored.test_model_1 import HERE as STORED
from tests.stored.test_model_1 import with_weights

SCORES = ("b3", "v_measure", "ari", "ami")


@pytest.fixture
def source(tmp_path):
    return tiny.write(tmp_path / "corpus.json", tiny.raw())


def rename(folder, found, names):
    """`names` has a new name for the cluster of each example."""
    text = (folder / "clusters.toml").read_text()
    for cluster in found.clusters:
        line = f'{cluster.id} = "{names[cluster.shown()[0]]}"'
        text = re.sub(rf"(?m)^{cluster.id} = .*", line, text)
    (folder / "clusters.toml").write_text(text)


def test_the_commands_lead_from_conll_to_a_typed_corpus(tmp_path, tiny_bert):
    rows = "Ada\tB-PER\nmet\tO\nAcme\tB-ORG\nnear\tO\nParis\tB-LOC\n%s\tO\n\n"
    (tmp_path / "in.txt").write_text("".join(rows % word for word in "abcdef"))
    command = "discover", "types", "in.txt", "--encoder", tiny_bert, "--cache", "c", "--k"
    shown = json.loads(ldr(*command, 3, "--json", "--html", "p.html", cwd=tmp_path).stdout)
    assert [shown[name] for name in SCORES] == [1, 1, 1, 1]
    assert (shown["k"], shown["gold"]["k"], shown["labels"][:3]) == (3, 3, ["c1", "c2", "c3"])
    assert "Confusion matrix" in (tmp_path / "p.html").read_text()

    again = [sys.executable, "-X", "importtime", "-m", "linkeddocred", *command, "2", "--out", "o"]
    done = subprocess.run(again, capture_output=True, text=True, cwd=tmp_path, check=True)
    assert "2 clusters of 18 mentions" in done.stdout
    assert not re.search(r"\| +(torch|transformers)\n", done.stderr)
    assert "model-labelled" in ldr("discover", "apply", "o", "--out", "t.json", cwd=tmp_path).stdout
    typed = list(corpus.read(tmp_path / "t.json"))
    assert len({entity.type for document in typed for entity in document.entities}) == 2


@pytest.mark.parametrize("kind", ["types", "relations"])
def test_labels_score_the_clusters_and_never_shape_them(discover, source, tmp_path, kind):
    found = discover(kind, source, tmp_path / "out", k=4)
    scored = metrics.score(source, api.apply_clusters(tmp_path / "out"), open_world=True).open_world
    own = scored["entity_types" if kind == "types" else "relation_types"]
    assert [own[name] for name in SCORES] == pytest.approx([found.scores[it] for it in SCORES])
    source.write_text(re.sub("PER|LOC|ORG|works for|based in", "X", source.read_text()))
    blind = discover(kind, source, k=4)
    assert blind.labels == found.labels
    assert not blind.as_dict().keys() & set(SCORES)


def test_types_are_renamed_merged_and_dropped(discover, source, tmp_path):
    found = discover("types", source, tmp_path / "out", k=3)
    rename(tmp_path / "out", found, {"Ada": "", "Acme": "café ", "Paris": "café"})
    api.apply_clusters(tmp_path / "out", tmp_path / "typed.json")
    first, *others = corpus.read(tmp_path / "typed.json")
    assert len(others) == 11
    named = [(first.main_name(entity), entity.type) for entity in first.entities]
    assert named == [("Acme", "café"), ("Paris", "café")]
    assert [(it.label, it.head, it.tail) for it in first.relations] == [("based in", 0, 1)]
    assert first.extra == {"labelled_by": "model", "draft": True}


def test_relations_are_renamed_and_dropped(discover, source, tmp_path):
    found = discover("relations", source, tmp_path / "out", k=2)
    rename(tmp_path / "out", found, {"Ada → Acme": "employer", "Acme → Paris": ""})
    for document in api.apply_clusters(tmp_path / "out"):
        assert [(it.label, it.head, it.tail) for it in document.relations] == [("employer", 0, 1)]
        assert [entity.type for entity in document.entities] == ["PER", "ORG", "LOC"]


def test_edits_are_never_overwritten_or_applied_to_another_run(discover, source, tmp_path):
    out, names = tmp_path / "out", tmp_path / "out" / "clusters.toml"
    discover("types", source, out, k=2)
    earlier = names.read_text()
    discover("types", source, out, k=3)
    text = names.read_text()
    names.write_bytes(("\ufeff" + text + "# mine\n").replace("\n", "\r\n").encode())
    with pytest.raises(LdrError, match="has been edited"):
        discover("types", source, out, k=2)
    assert len(api.apply_clusters(out)) == 12
    with pytest.raises(LdrError, match="would be overwritten"):
        api.apply_clusters(out, names)
    for edited, message in [
        (earlier, "another run"),
        (text.replace("c3 =", "c4 ="), "there is no cluster c4"),
        (text.replace("c3 =", "# "), "c3 has no name"),
        (text + "c1 = 'twice'", r"line \d+|end of document"),
        (text.replace('c3 = "', "c3 = 1 # "), "Expected `str`"),
        (text.replace("format = 1", "format = 2"), "from a later ldr"),
    ]:
        names.write_text(edited)
        with pytest.raises(LdrError, match=message):
            api.apply_clusters(out, tmp_path / "typed.json")
    assert not (tmp_path / "typed.json").exists()


@pytest.mark.parametrize("rule", ["bic", "elbow", "optics"])
@pytest.mark.parametrize("count", [1, 2, 8])
def test_few_or_identical_items_make_one_cluster(discover, tmp_path, rule, count):
    documents = tiny.parsed(*[doc("x", "{Ada|PER} .")] * count)
    found = discover("types", documents, tmp_path / "out", rule=rule)
    assert [cluster.size for cluster in found.clusters] == [count]


def test_refinement_and_the_thesiss_setting_run(discover, source):
    assert discover("types", source, k=3, refine=source).scores["ami"] == 1
    found = discover("relations", source, thesis=True)
    assert (found.rule, found.points.shape) == ("elbow", (24, 32))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 37}, "36 mentions cannot fill 37"),
        ({"k": 2, "rule": "bic"}, "Give one of them"),
        ({"rule": "best"}, "not a rule"),
        ({"seed": 2**32}, "Give a seed"),
        ({"refine": tiny.parsed(doc("x", "{Ada|PER} {Bob|PER}"))}, "too few types"),
        ({"model": "."}, "not a model"),
        ({"encoder": os.devnull + "/no/such"}, "cannot be loaded"),
    ],
)
def test_bad_options_are_explained(discover, source, options, message):
    with pytest.raises(LdrError, match=message):
        discover("types", source, **options)


def test_too_many_items_are_refused_before_any_is_encoded(discover, source, monkeypatch):
    monkeypatch.setattr(api, "MAX_ITEMS", 35)
    with pytest.raises(LdrError, match="more than the limit of 35 mentions"):
        discover("types", source, encoder=os.devnull + "/never/loaded")


def test_plain_text_needs_a_detector_whose_mentions_are_cached(discover, tmp_path, monkeypatch):
    from linkeddocred.models.extraction.extractor import Extractor

    model = with_weights(shutil.copytree(STORED / "model-1", tmp_path / "model"))
    text = model / "text.txt"
    with pytest.raises(LdrError, match=r"no mentions are marked. Give --model"):
        discover("types", text)
    found = discover("types", text, k=2, model=model)
    assert found.scores is None
    assert len(found.items) > 2
    monkeypatch.delattr(Extractor, "load")
    assert discover("types", text, k=2, model=model).items == found.items


def test_the_page_shows_every_cluster_and_text_stays_text(discover, tmp_path, browser):  # noqa: F811
    evil = '</title><img/src=x>"\x1b'
    raw = [*tiny.raw(), doc("e", f"{{{evil}|<i>}} met {{Ada|PER}}", [("<b>", 0, 1, [])])]
    found = discover("relations", tiny.parsed(*raw), tmp_path / "out", k=3)
    assert len(api.apply_clusters(tmp_path / "out")) == 13
    page = browser.new_page(viewport={"width": 380, "height": 800})
    page.goto((tmp_path / "out" / "clusters.html").as_uri())
    assert page.locator("img, i, b").count() == 0
    assert page.locator(".map circle").count() == len(found.items) == 25
    assert page.locator("article").count() == 3
    assert evil in page.locator("mark.head").all_text_contents()
    assert "<b>" in page.locator(".matrix tbody th").all_text_contents()
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    page.locator(".map a").last.focus()
    page.keyboard.press("Enter")
    page.wait_for_url("**#c3")
