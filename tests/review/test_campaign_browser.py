"""A whole campaign: a real Label Studio, Chromium, three accounts and the command line."""

import json
import os
import re
import shutil

import pytest

from linkeddocred.decision import Choice, Kind
from linkeddocred.review import decisions
from tests import kit

ROCKY = """
😀 \u00a0 <b> {A$AP Rocky|PER|0} is a rapper from {Harlem|LOC|1} in {America|LOC|2} .
Known as {Flacko|PER|3} , he joined {A$AP Mob|ORG|4} with Steven {Yams|PER|5} one {Spring|MISC|6} .
He signed with {Columbia|PER|7} and toured {Georgia|LOC|8} with {Testing|MISC|9} .
He lived in {The Bronx|LOC|10} .
He has also played in {Queens|LOC|10} .
"""
TOUR = "A tour went through {Georgia|LOC} and the rest of {America|LOC} , ending in {Miami|LOC} ."
DIARY = "My aunt left {Georgia|LOC} , by the Black Sea , for {America|LOC} ."
DOCUMENTS = [
    kit.doc("A$AP Rocky", ROCKY, [("P551", 0, 10, [3]), ("P937", 0, 10, [4])]),
    kit.doc("Tour <b>", TOUR),
    kit.doc("Diary 😀", DIARY),
]
PAGES = {
    "A$AP Rocky": "'''A$AP Rocky''' is a rapper from [[Harlem]] in America. Known as Flacko, he"
    " joined A$AP Mob with Steven Yams one Spring. He signed with Columbia and toured Georgia with"
    " Testing. He lived in the Bronx. He has also played in Queens.",
    "Injured Generation": "Concerts of 2019, ending in [[Miami]].",
    "A$AP Mob": "'''A$AP Mob''' is a collective that writes &lt;b&gt; and 😀 for $5.",
    "United States": "The '''United States''' of America is a country.",
    "Georgia (country)": "'''Georgia''' is a country by the Black Sea.",
    "Georgia (U.S. state)": "'''Georgia''' is a state.",
    "The Bronx": "'''The Bronx''' is a borough.",
    "Queens": "'''Queens''' is a borough.",
    "Testing (album)": "'''Testing''' is an album.",
    "Miami": "'''Miami''' is a city.",
}

_PLACE = """([words, from]) => {
    const walker = document.createTreeWalker(document.querySelector('.ldr-text'), 4);
    while (walker.nextNode()) {
        const at = walker.currentNode.data.indexOf(words), range = document.createRange();
        if (at < 0) continue;
        range.setStart(walker.currentNode, at + from);
        range.setEnd(walker.currentNode, at + from + 1);
        const box = range.getBoundingClientRect();
        return [box.left + 1, box.top + box.height / 2];
    }
}"""


class Screen:
    """What an annotator does. Only drawing over words takes the mouse."""

    def __init__(self, page):
        self.page = page

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choose(self, words, among=".ldr-answers"):
        """Press the key that the screen shows beside these words."""
        option = self.page.locator(f"{among} label").filter(
            has_text=re.compile(f"^{re.escape(words)}")
        )
        self.press(option.locator("sup").inner_text().strip("[]"))
        option.locator("input:checked").wait_for(state="attached")

    def same_as(self, name):
        self.choose("Same as another entity")
        self.choose(name, among=".ldr-same")

    def type_page(self, text):
        self.choose("Another page")
        self.page.wait_for_selector(".ldr-help")
        # Playwright's Alt+P leaves out the character, which a real keyboard sends.
        alt_p = {"type": "char", "modifiers": 1, "text": "p", "unmodifiedText": "p"}
        self.page.context.new_cdp_session(self.page).send("Input.dispatchKeyEvent", alt_p)
        self.press("Tab")
        self.page.keyboard.type(text)
        self.press("Enter")

    def pick_label(self, label):
        shown = self.page.locator(".lsf-label", has_text=label).locator(".lsf-label__hotkey")
        self.press(shown.inner_text().replace("shift+", "Shift+Digit"))

    def relabel(self, mention, label):
        self.press(*["Alt+."] * mention)
        self.pick_label(label)
        self.press("u")

    def draw(self, label, first, last):
        """From inside one word to inside another."""
        self.pick_label(label)
        self.page.mouse.move(*self.page.evaluate(_PLACE, [first, 2]))
        self.page.mouse.down()
        self.page.mouse.move(*self.page.evaluate(_PLACE, [last, 2]), steps=4)
        self.page.mouse.up()


def answer(screen, who, subject, detail):
    """The two annotators differ once, and leave two other questions to the adjudicator."""
    judges = who == "third"
    match subject:
        case "Tour <b>":
            screen.type_page("Injured Generation")
        case "Diary 😀":
            screen.choose("None: not in Wikipedia")
        case "America":
            screen.choose("United States open")
        case "Georgia" if "open entities" in detail:
            screen.choose("Ambiguous")
        case "Georgia":
            errs = who == "second" and "A$AP Rocky" in detail
            if judges:
                earlier = screen.page.locator(".ldr-note li").all_inner_texts()
                assert sorted(earlier) == ["Georgia (U.S. state)", "Georgia (country)"]
            screen.choose("Georgia (country)" if errs or "😀" in detail else "Georgia (U.S.")
        case "Flacko":
            screen.same_as("A$AP Rocky")
        case "A$AP Mob":
            assert "writes <b> and 😀 for $5" in screen.page.inner_text(".ldr-answers")
            assert re.match(r"😀\s+<b> A\$AP Rocky is", screen.page.inner_text(".ldr-text"))
            assert screen.page.locator(".htx-highlight").all_inner_texts() == ["A$AP Mob"]
            screen.choose("A$AP Mob open")
        case "Yams":
            screen.draw("PER", "Steven", "Yams")
            screen.choose("Not in Wikipedia")
        case "Spring":
            screen.choose("Not an entity")
        case "Columbia":
            screen.relabel(1, "ORG")
            screen.type_page("https://en.m.wikipedia.org/wiki/Columbia_Records#History")
        case "Testing":
            screen.choose("Testing (album)" if judges else "Unsure")
        case "The Bronx":
            screen.relabel(2, "Other entity")
            screen.choose("The Bronx open")
        case "Queens" if not screen.page.locator(".ldr-note li").count():
            screen.type_page("https://example.org/Queens")
        case "Queens":
            assert "is not on en.wikipedia.org" in screen.page.inner_text(".ldr-note")
            screen.choose("Queens open")
        case "Miami":
            screen.choose("Miami open")
        case _:
            pytest.fail(f"{subject} ({detail}) should not be asked")


def work_through(page, who, url, count):
    page.goto(f"{url}?labeling=1")
    for _ in range(count):
        page.locator(".ldr-subject:not([data-done])").wait_for()
        page.locator(".lsf-hint").first.wait_for()
        page.wait_for_timeout(300)  # Keys are bound a moment after a task appears.
        assert page.locator(".ldr-answers input:checked").count() == 0
        shown = (page.inner_text(f".ldr-subject {part}") for part in ("b", "small"))
        answer(Screen(page), who, *shown)
        page.eval_on_selector(".ldr-subject", "it => it.dataset.done = 1")
        with page.expect_response(re.compile(r"/api/tasks/\d+/annotations")) as saved:
            page.keyboard.press("Space")
        assert saved.value.ok


@pytest.fixture
def browser():
    program = shutil.which("chromium")
    if "CI" not in os.environ:
        pytest.importorskip("playwright")
        if program is None:
            pytest.skip("chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def signed_in(browser, account):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.route(
        lambda url: not url.startswith(account.url) or "/heidi-tips" in url,
        lambda route: route.abort(),
    )
    account.log_in(page)
    return page


def test_three_accounts_leave_nothing_open(browser, studio, tmp_path):
    project = kit.project(tmp_path, DOCUMENTS, PAGES, thresholds={"common_knowledge": 2})
    accounts = {who: studio.sign_up(who) for who in ("first", "second", "third")}
    pages = {who: signed_in(browser, account) for who, account in accounts.items()}
    first, second, third = (account.email for account in accounts.values())

    def ldr(*arguments):
        return kit.ldr("-C", tmp_path, *arguments, env=os.environ | studio.environment).stdout

    team = ("--annotator", first, "--annotator", second, "--adjudicator", third, "--overlap", 1)
    for _ in range(6):
        pushed = ldr("annotate", "push", *team)
        shares = re.findall(r"^(\w+)-\S+: \d+ new, ([1-9]\d*) to answer at (\S+)", pushed, re.M)
        if not shares:
            break
        for who, count, url in shares:
            work_through(pages[who], who, url, int(count))
        ldr("annotate", "pull")
    assert "Stored 0 new decisions" in ldr("annotate", "pull")

    made = decisions.load(tmp_path)
    assert {each.annotator for each in made} == {first, second, third}
    assert {each.answer.choice for each in made} == set(Choice) - {Choice.RIGHT, Choice.WRONG}
    assert {each.question.kind for each in made} == set(Kind) - {Kind.FOREIGN, Kind.CHECK}
    assert [each.annotator for each in made if each.question.settles] == [third]
    assert all(each.seconds > 0 for each in made)

    agreement = json.loads(ldr("kappa", "--json"))
    assert [each["name"] for each in agreement["disagreements"]] == ["Georgia"]
    # Nine of ten agree. By chance, seven answers match once each and each Georgia twice.
    assert agreement["overall"]["kappa"]["value"] == pytest.approx((0.9 - 0.11) / (1 - 0.11))

    rocky, tour, diary = kit.built(project)
    assert project.status().manifest.total.open == 0
    assert (tour["source"]["title"], diary["source"]) == ("Injured Generation", None)
    assert kit.links(project, 1) == ["Georgia_(U.S._state)", "United_States", "Miami"]
    assert kit.links(project, 2) == ["Georgia_(country)", "United_States"]
    found = [
        (
            [mention["name"] for mention in entity["mentions"]],
            entity["type"],
            re.sub(r"\d+", "n", entity["entity_linking"]["wikipedia_resource"]),
        )
        for entity in rocky["entities"]
    ]
    assert sorted(found) == [
        (["A$AP Mob"], "ORG", "A$AP_Mob"),
        (["A$AP Rocky", "Flacko"], "PER", "A$AP_Rocky"),
        (["America"], "LOC", "United_States"),
        (["Columbia"], "ORG", "Columbia_Records"),
        (["Georgia"], "LOC", "Georgia_(U.S._state)"),
        (["Harlem"], "LOC", "Harlem"),
        (["Queens"], "LOC", "Queens"),
        (["Steven Yams"], "PER", "#DocRED-n#"),
        (["Testing"], "MISC", "Testing_(album)"),
        (["The Bronx"], "LOC", "The_Bronx"),
    ]
    tails = {each["r"]: found[each["t"]][2] for each in rocky["relations"]}
    assert tails == {"P551": "The_Bronx", "P937": "Queens"}
