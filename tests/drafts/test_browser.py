"""A draft's whole way: a real Label Studio, Chromium and the command line."""

import json
import os
import re

from linkeddocred import corpus
from tests import kit
from tests.drafts import forms
from tests.review.test_campaign_browser import _PLACE, browser, signed_in  # noqa: F401


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def correct(page):
    def mention(words):
        return page.locator(".htx-highlight", has_text=words).first

    def choose(label):
        page.locator(".lsf-label", has=page.locator(f'[title="{label}"]')).click()

    def relabel(words, label):
        mention(words).click()
        choose(label)
        page.keyboard.press("u")

    assert page.inner_text(".ldr-title") == "A$AP <i>Rocky</i>"
    assert page.inner_text(".ldr-text").startswith("😀 <b> A$AP Rocky was born")
    assert "ORG <i>a $company</i>" in page.inner_text(".ldr-entities")
    shown = page.locator(".htx-highlight").all_inner_texts()
    assert shown == ["A$AP Rocky", "Harlem", "Flacko", "Columbia", "Rocky", "Harlem"]

    relabel("Flacko", "PER 1")
    relabel("Columbia", "ORG")
    mention("Columbia").click()
    handle = page.locator("area.__resize_left").bounding_box()
    drag(page, (handle["x"] + 2, handle["y"] + 8), page.evaluate(_PLACE, ["with", 0]))
    page.keyboard.press("u")
    choose("LOC")
    drag(page, page.evaluate(_PLACE, ["Hudson", 0]), page.evaluate(_PLACE, ["Hudson", 3]))
    choose("LOC 2")
    drag(page, page.evaluate(_PLACE, ["New", 0]), page.evaluate(_PLACE, ["York", 4]))

    mention("Harlem").click()
    page.keyboard.press("Alt+r")
    mention("Hud").click()
    page.locator("#Relations-draggable").click()
    rows = page.locator(".lsf-relations__item")
    for _ in range(2):  # It turns from right to both ways, and then to left.
        rows.nth(1).locator(".lsf-relations__icon").click()
    rows.nth(2).hover()
    page.get_by_label("Show Relation Labels").click()
    page.locator(".lsf-relation-meta button").first.click()
    for value in ("country [P17]", "#1"):
        page.get_by_test_id(f"select-option-{value}").click()
    page.keyboard.press("Escape")


def test_a_draft_is_corrected_by_mouse(browser, studio, tmp_path):  # noqa: F811
    documents = [forms.drafted(), *map(forms.drafted, ("Skipped", "Copied", "Untouched"))]
    documents.append(forms.drafted("Blank", " ", None))
    for name, content in (("draft", documents), ("types", forms.TYPES), ("rel", forms.RELATIONS)):
        (tmp_path / f"{name}.json").write_text(json.dumps(content))

    def ldr(*arguments):
        done = kit.ldr(
            "draft", *arguments, "--json", cwd=tmp_path, env=os.environ | studio.environment
        )
        return json.loads(done.stdout)

    push = ("push", "draft.json", "--types", "types.json", "--relations", "rel.json")
    offer = ldr(*push)
    assert ldr(*push) == offer | {"tasks": 0}
    project = re.search(r"/projects/(\d+)", offer["place"])[1]

    page = signed_in(browser, studio.sign_up("corrector"))
    page.goto(f"{offer['place']}?labeling=1")
    page.wait_for_selector(".htx-highlight")
    page.wait_for_timeout(300)  # Keys are bound a moment after a task appears.
    correct(page)
    for button, following in (("Submit", "Skipped"), ("Skip", "Copied")):
        page.locator("button", has_text=re.compile(f"^{button}$")).click()
        page.locator(".ldr-title", has_text=following).wait_for()
    page.close()

    owner = studio.owner
    everything = owner.call("GET", f"/api/projects/{project}/export?download_all_tasks=true")
    [copied] = [task["id"] for task in everything if task["data"]["title"] == "Copied"]
    chosen = {"selectedItems": {"all": False, "included": [copied]}, "model_version": "ldr"}
    action = f"/api/dm/actions?id=predictions_to_annotations&project={project}"
    owner.call("POST", action, json=chosen)
    export = owner.call("GET", f"/api/projects/{project}/export")
    assert {task["data"]["title"] for task in export} == {
        documents[0]["title"],
        "Skipped",
        "Copied",
    }
    (tmp_path / "export.json").write_text(json.dumps(export))

    for command in (("pull", "draft.json"), ("import", "export.json")):
        summary = ldr(*command, "--out", f"{command[0]}.json")
        assert summary["left_out"] == {"disputed": 0, "skipped": 1, "unsent": 0, "untouched": 3}
        assert [note["text"] for note in summary["notes"]] == [
            '"Hud" cuts a token, and is widened to "Hudson"',
            '"New. York" crosses sentences, and is now the mentions "New." and "York"',
        ]
        [document] = corpus.read(tmp_path / f"{command[0]}.json")
        assert forms.entities(document) == [
            ("PER", "A$AP Rocky", "Flacko", "Rocky"),
            ("LOC", "Harlem", "Harlem"),
            ("LOC", "Hudson"),
            ("ORG", "with Columbia"),
            ("LOC", "New .", "York"),
        ]
        assert forms.relations(document) == {
            ("A$AP Rocky", "P19", "Harlem", 0),
            ("A$AP Rocky", "P551", "Harlem", 2),
            ("A$AP Rocky", "P264", "with Columbia", 1),
            ("Harlem", "P17", "Hudson", 0),
        }
