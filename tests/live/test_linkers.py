"""EL-Wikipedia asks the real MediaWiki. It has no Wikibase, so those replies are made up."""

import json
import os

import pytest

from linkeddocred import LdrError, corpus
from linkeddocred.models.linkers import FIELD, rank
from tests import kit
from tests.live import proxy as fault
from tests.live.pages import CONTACT

pytestmark = pytest.mark.usefixtures("waits")
WALK = kit.doc(
    "Walk",
    "From {Vellmark Abbey|LOC|0} in {1990|TIME|1} to {Quillon Bridge|LOC|2} and {Zzyzzx|LOC|3} .\n"
    "Back at {Vellmark Abbey|LOC|0} .",
)
ADA = kit.doc("Ada", "{Ada|PER|0} , or {A & B=C|PER|0} , or {Ada|PER|0}")


def rankings(documents):
    return [entity.extra[FIELD] for document in documents for entity in document.entities]


def wikibase(items):
    """Replies as `wbsearchentities` documents them."""

    def rule(form):
        hits = [
            {"id": id, "title": id, "label": form["search"], "match": {"type": "label"}}
            for id in items.get(form["search"], ())
        ]
        return fault.reply({"searchinfo": {"search": form["search"]}, "search": hits, "success": 1})

    return rule


def test_wikipedia_is_asked_politely_and_only_once(proxy, tmp_path):
    (tmp_path / "walk.json").write_text(json.dumps([WALK]))
    command = ("rank", "walk.json", "--linker", "wikipedia", "--wiki", proxy.api, "--cache", "c")
    options = {"cwd": tmp_path, "env": os.environ | {"LDR_CONTACT": ""}}
    assert "--contact" in kit.ldr(*command, "--out", "a.json", ok=False, **options).stderr
    assert not proxy.seen
    assert not (tmp_path / "a.json").exists()

    kit.ldr(*command, "--out", "a.json", "--contact", CONTACT, **options)
    found = rankings(corpus.read(tmp_path / "a.json"))
    assert found == [["Vellmark_Abbey"], [], ["Quillon_Bridge"], []]
    assert all(CONTACT in each.headers["User-Agent"] for each in proxy.seen)
    asked = [each.form["gsrsearch"] for each in proxy.seen]
    assert asked == ["vellmark abbey", "quillon bridge", "zzyzzx", "zzyzzx"]

    done = kit.ldr(*command, "--out", "b.json", "--json", **options)
    assert json.loads(done.stdout)["ranked"] == 2
    assert len(proxy.seen) == len(asked)
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


@pytest.mark.parametrize(
    ("linker", "rule", "first"),
    [
        ("wikipedia", lambda form: None, "Vellmark_Abbey"),
        ("wikidata", wikibase({"Vellmark Abbey": ["Q11"]}), "Q11"),
    ],
)
def test_a_failure_is_never_an_empty_ranking(proxy, tmp_path, linker, rule, first):
    options = {"wiki": proxy.api, "contact": CONTACT, "cache": tmp_path}
    proxy.rule = lambda form: fault.status(429)
    with pytest.raises(LdrError, match="HTTP 429"):
        list(rank([kit.parsed(WALK)], linker, **options))
    proxy.rule = rule
    assert rankings(rank([kit.parsed(WALK)], linker, **options))[0] == [first]


def test_wikidata_sums_ranks_over_every_mention(proxy, tmp_path):
    proxy.rule = wikibase({"Ada": ["Q1", "Q2", "Q3"], "A & B=C": ["Q4", "Q3", "Q5", "Q6", "Q2"]})
    options = {"wiki": proxy.api, "contact": CONTACT, "cache": tmp_path, "language": "fr"}
    # Q1: 0+0+6, Q2: 1+1+4, Q3: 2+2+1, Q4: 4+4+0, Q5: 4+4+2, Q6: 4+4+3.
    for _ in range(2):
        found = rankings(rank([kit.parsed(ADA)], "wikidata", **options))
        assert found == [["Q3", "Q1", "Q2", "Q4", "Q5", "Q6"]]
    asked = [[each.form[key] for key in ("action", "search", "language")] for each in proxy.seen]
    assert asked == [["wbsearchentities", name, "fr"] for name in ("Ada", "A & B=C")]


def test_a_wiki_that_is_no_wikibase_is_named_as_such(proxy, tmp_path):
    with pytest.raises(LdrError, match=r"wbsearchentities.*of a Wikibase"):
        list(rank([kit.parsed(ADA)], "wikidata", wiki=proxy.api, contact=CONTACT, cache=tmp_path))
