import datetime
import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from msgspec.structs import replace

from linkeddocred.decision import FORMAT, Answer, Choice, Correction, Decision, Kind
from linkeddocred.review import controls, form
from linkeddocred.review.prompt import Neighbour
from tests.review import forms

KINDS = (Kind.ARTICLE, Kind.NAME, Kind.ENTITY)


def keys(options):
    return {each["hotkey"]: each["value"] for each in options}


def words(html):
    return BeautifulSoup(html, "lxml").get_text()


def test_the_config_in_annotation_is_the_packages():
    kept = Path(__file__).parents[2] / "annotation" / "config.xml"
    assert kept.read_text("utf-8") == form.config(["LOC", "MISC", "NUM", "ORG", "PER", "TIME"])


@given(st.lists(st.text() | st.sampled_from(["$text", "Other entity", "a%20b", "No type"])))
def test_any_types_make_distinct_labels_that_read_back(types):
    labels = etree.fromstring(form.config(types).encode()).findall(".//Label")
    *own, other = (each.get("value") for each in labels)
    assert list(map(controls.entity_type, own)) == list(dict.fromkeys(types))
    assert other == controls.OTHER_ENTITY and other not in own
    assert all(each.get("hotkey") and "$" not in "".join(each.values()) for each in labels)


@pytest.mark.parametrize("kind", KINDS)
def test_a_task_has_every_variable_of_the_config(kind):
    tags = etree.fromstring(form.config(["PER"])).iterfind(".//*[@value]")
    wanted = {tag.get("value")[1:] for tag in tags if tag.get("value").startswith("$")}
    task = json.loads(json.dumps(forms.task(kind)))
    assert wanted and wanted <= task["data"].keys()
    assert task["data"]["key"] == forms.prompt(kind).question.key
    assert {part["type"] for part in forms.highlights(task)} <= {"labels"}


@pytest.mark.parametrize("count", [0, 2, 5])
@pytest.mark.parametrize(
    ("kind", "fixed"),
    [
        (Kind.ARTICLE, {"0": "not-in-wikipedia"}),
        (Kind.NAME, {"8": "ambiguous"}),
        (Kind.ENTITY, {"7": "same-entity", "8": "not-an-entity", "0": "not-in-wikipedia"}),
    ],
)
def test_keys_do_not_shift(kind, fixed, count):
    options = forms.task(kind, titles=tuple("ABCDE"[:count]))["data"]["options"]
    candidates = {str(number): f"candidate-{number}" for number in range(1, count + 1)}
    assert keys(options) == candidates | {"6": "another-page", "9": "unsure"} | fixed


def test_no_neighbour_is_left_to_take_a_free_digit():
    crowd = tuple(Neighbour(f"N{n}", "PER", ((0, n, n + 1),), None) for n in range(60))
    entities = forms.task(neighbours=crowd)["data"]["entities"]
    assert len(entities) == 60
    assert all(each["hotkey"] and not each["hotkey"].isdigit() for each in entities)
    assert "7" not in keys(forms.task(neighbours=())["data"]["options"])


@pytest.mark.parametrize(
    ("kind", "expected"),
    [(Kind.ARTICLE, []), (Kind.NAME, ["Rocky"] * 2), (Kind.ENTITY, ["A$AP Rocky", *["Rocky"] * 2])],
)
def test_highlights_are_on_the_mentions(kind, expected):
    task = forms.task(kind)
    values = [part["value"] for part in forms.highlights(task)]
    assert [task["data"]["text"][each["start"] : each["end"]] for each in values] == expected
    assert all(each["labels"] == ["PER"] for each in values)


def test_text_stays_text():
    data = forms.task(note="1 < 2 & <i>")["data"]
    assert "“A$AP <b>”" in words(data["heading"]) and "1 < 2 & <i>" in words(data["heading"])
    assert "New York → New York City" in words(data["linked"]) and "Ferg" not in data["linked"]
    first, second = (BeautifulSoup(each["html"], "lxml") for each in data["options"][:2])
    assert first.a["href"] == f"{forms.SITE}A%24AP_Rocky" and first.a["target"] == "_blank"
    assert (second.b.text, second.small.text) == ("Rocky <b>& Co", "Rocky <b>& Co costs $5.")


def test_earlier_answers_are_shown_without_names():
    question = replace(forms.prompt().question, settles=("d",))
    said = {
        Answer(Choice.PAGE, "Rocky <b>"): "Rocky <b>",
        Answer(Choice.SAME, same_as=forms.NEIGHBOURS[1].spans): "Same as “Ferg”",
        Answer(Choice.UNUSABLE, fault="no page was given"): "Not usable: no page was given",
        Answer(Choice.ABSENT, correction=Correction("ORG", (forms.FIRST,), (forms.THIRD,))): (
            "Not in Wikipedia; type ORG; mentions “A$AP Rocky”; split off “Rocky”"
        ),
    }
    shared = {"format": FORMAT, "id": "d", "time": datetime.datetime.now(datetime.UTC)}
    earlier = [Decision(annotator="who@x.org", question=question, answer=a, **shared) for a in said]
    task = forms.task(question=question, earlier=tuple(earlier))
    shown = BeautifulSoup(task["data"]["heading"], "lxml")
    assert [item.text for item in shown("li")] == list(said.values())
    assert "who@" not in json.dumps(task)
