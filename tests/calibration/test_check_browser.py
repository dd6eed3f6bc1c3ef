"""Checks on a real Label Studio screen, out by `push` and back by `pull`."""

import os
import re

from tests import kit
from tests.calibration.judging import valleys
from tests.review.test_campaign_browser import Screen, browser, signed_in  # noqa: F401


def test_checks_are_answered_by_key(browser, studio, tmp_path):  # noqa: F811
    project = valleys(tmp_path, 3)
    project.calibrate("alignment")
    account = studio.sign_up("judge")

    def ldr(*arguments):
        return kit.ldr("-C", tmp_path, *arguments, env=os.environ | studio.environment).stdout

    pushed = ldr("annotate", "push", "--annotator", account.email, "--limit", 3)
    page = signed_in(browser, account)
    page.goto(re.search(r"to answer at (\S+)", pushed)[1] + "?labeling=1")
    for number, words in enumerate(("No", "Unsure", "Yes")):
        page.locator(".ldr-subject", has_text=f"Town{number}").wait_for()
        page.locator(".lsf-hint").first.wait_for()
        page.wait_for_timeout(300)  # Keys are bound a moment after a task appears.
        assert page.locator(".ldr-answers input:checked").count() == 0
        assert page.locator(".htx-highlight").all_inner_texts() == ["Vale"]
        assert not page.locator(".ldr-labels").is_visible()
        Screen(page).choose(words)
        with page.expect_response(re.compile(r"/api/tasks/\d+/annotations")) as saved:
            page.keyboard.press("Space")
        assert saved.value.ok
    assert "Stored 3 new decisions" in ldr("annotate", "pull")

    bins = [row for row in project.calibrate("alignment").bins if row.asked]
    assert [(row.judged, row.right, row.unsure) for row in bins] == [
        (1, 1, 0),
        (1, 0, 1),
        (1, 0, 0),
    ]
    assert kit.links(project)[0] == "(withdrawn)"
