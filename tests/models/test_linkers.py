import json

import pytest
from msgspec.structs import replace

from linkeddocred import LdrError, corpus, score
from linkeddocred.model import Linking, Source
from linkeddocred.models.linkers import FIELD, rank
from tests import kit

ADA = kit.doc(
    "Ada Lovelace",
    "{Ada Lovelace|PER} was a scholar who left {London|LOC} in {1840|TIME} for {Zzyzzx|LOC} .",
)
PAGES = {
    "Ada Lovelace": "'''Ada Lovelace''' was a scholar who left [[London, Ontario|London]] in"
    " 1840 for Zzyzzx.",
    "London": "'''London''' is a city.",
    "London, Ontario": "'''London''' is a city in Canada.",
}


@pytest.fixture
def options(tmp_path):
    return {"wiki": kit.write_wiki(tmp_path / "wiki.xml", PAGES), "cache": tmp_path / "cache"}


def with_links(*pages):
    document = kit.parsed(ADA)
    entities = tuple(
        replace(entity, linking=Linking(page), extra={FIELD: [page]})
        for entity, page in zip(document.entities, pages, strict=True)
    )
    return replace(document, entities=entities, source=Source(pages[0], 1, 1.0))


@pytest.mark.parametrize("linker", ["wikipedia", "candidates"])
def test_gold_links_neither_steer_the_ranking_nor_reach_the_output(options, linker):
    [plain] = rank([kit.parsed(ADA)], linker, **options)
    [linked] = rank([with_links("Secret", "London", "Secret", "Secret")], linker, **options)
    assert linked == plain
    assert b"Secret" not in corpus.encode(linked)
    assert {entity.linking for entity in linked.entities} == {None}
    assert linked.entities[0].extra[FIELD][0] == "Ada_Lovelace"
    assert linked.entities[2].extra[FIELD] == []


def test_only_candidates_reads_the_own_article_and_says_so(options):
    [ours] = rank([kit.parsed(ADA)], "candidates", **options)
    [searched] = rank([kit.parsed(ADA)], "wikipedia", **options)
    assert (ours.source.title, searched.source) == ("Ada Lovelace", None)
    assert ours.entities[1].extra[FIELD][:2] == ["London,_Ontario", "London"]
    assert searched.entities[1].extra[FIELD][:2] == ["London", "London,_Ontario"]


def test_the_command_ranks_a_draft_for_score(options, tmp_path):
    draft = ADA | {"draft": True, "labelled_by": "model"}
    empty = {"title": "Empty", "sents": [], "vertexSet": [], "labels": []}
    (tmp_path / "draft.json").write_text(json.dumps([empty, draft]))
    command = ("rank", "draft.json", "--linker", "candidates", "--wiki", "wiki.xml", "--cache", "c")
    done = kit.ldr(*command, "--out", "ranked.json", cwd=tmp_path)
    assert "For 1 documents the linker read their own article" in done.stdout
    assert list(corpus.read(tmp_path / "ranked.json"))[1].extra["draft"] is True
    gold = [empty, with_links("Ada Lovelace", "London", "#ignored#", "Zzyzzx Road")]
    found = score(gold, tmp_path / "ranked.json").as_dict()["linking"]
    assert (found["hit_at_1"], found["hit_at_5"]) == pytest.approx((1 / 3, 2 / 3))
    assert "an input" in kit.ldr(*command, "--out", "draft.json", cwd=tmp_path, ok=False).stderr


@pytest.mark.parametrize(
    ("linker", "wiki", "message"),
    [
        ("bm25", (), "choose from wikipedia, wikidata, candidates"),
        ("candidates", (), "reads files"),
        ("wikidata", "wiki.xml", "asks one server"),
        ("candidates", "absent.xml", "no such file"),
    ],
)
def test_a_linker_without_its_source_is_refused_at_once(tmp_path, linker, wiki, message):
    with pytest.raises(LdrError, match=message):
        rank([], linker, wiki=wiki, cache=tmp_path)
