import json
import shutil

import pytest

from linkeddocred import LdrError, Project, drafts, extract, read, score, train
from linkeddocred.model import Document
from tests.drafts.forms import Form, entities, imported, relations
from tests.kit import doc, ldr, parsed, write_wiki
from tests.models.extraction import toy

UNSEEN = [parsed(each) for each in toy.documents(20, seed=1)]


def f1(gold, predicted):
    return {name: own.get("f1") for name, own in score(gold, predicted).scores.items()}


def test_a_tiny_model_learns_and_reads_a_text_file(model, tmp_path):
    (tmp_path / "Roth.txt").write_text(toy.TEXT, "utf-8")
    text = "{Ada Roth|PER|0} was born in {Vigo|LOC|1} .\nIt rained all year .\n"
    text += "Later {Roth|PER|0} died in {Oslo|LOC|2} ."
    gold = doc("Roth", text, [("born", 0, 1, [0]), ("died", 0, 2, [2])])
    out = tmp_path / "draft.json"
    said = ldr("extract", tmp_path / "Roth.txt", "--model", model, "--out", out, "--json").stdout
    assert json.loads(said) == {"documents": 1, "mentions": 4, "entities": 3, "relations": 2}
    scores = json.loads(ldr("score", toy.write(tmp_path / "g.json", [gold]), out, "--json").stdout)
    assert [scores[name]["f1"] for name in ("mention", "coreference", "relation_hard")] == [1] * 3
    (draft,) = read(out)
    assert [relation.evidence for relation in draft.relations] == [(0,), (2,)]
    assert draft.extra == {"labelled_by": "model", "draft": True}


@pytest.mark.parametrize("way", [{}, {"fuse": True}, {"int8": True}, {"gold_entities": True}])
def test_each_way_finds_unseen_relations(model, way):
    assert f1(UNSEEN, extract(UNSEEN, model, **way))["relation_hard"] > 0.9


def test_fusion_changes_only_doubtful_margins(model):
    import torch

    from linkeddocred.models.extraction import relating
    from linkeddocred.models.extraction.extractor import Extractor

    extractor, document = Extractor.load(model), UNSEEN[0]
    with torch.inference_mode():
        first = relating.claims(extractor.network, document, extractor.encode(document), 0)
        doubted, sure = (
            relating.fused(extractor.network, extractor.cutter, document, first, ceiling)
            for ceiling in (99, 0)
        )
    assert sure == first and len(first) == 2
    assert all(0 < doubted[fact].margin != first[fact].margin for fact in first)


def test_annotations_of_the_input_are_not_read(model):
    bare = [Document(each.title, each.sents, (), None) for each in UNSEEN]
    assert extract(bare, model) == extract(UNSEEN, model)


def test_gold_entities_keep_their_order_and_unknown_types_but_not_their_links(model):
    given = doc("T", "{Ada Roth|HUMAN} was born in {Vigo|CITY} .", [("other", 1, 0, [])])
    linked = [
        {"mentions": mentions, "entity_linking": {"wikipedia_resource": "Gold"}}
        for mentions in given.pop("vertexSet")[::-1]
    ]
    (found,) = extract([parsed(given | {"entities": linked})], model, gold_entities=True)
    assert [(each.type, each.linking) for each in found.entities] == [
        ("CITY", None),
        ("HUMAN", None),
    ]
    assert [(each.label, each.head, each.tail) for each in found.relations] == [("born", 1, 0)]


def test_a_long_document_is_read_to_its_end_and_a_name_stays_one_entity(model):
    life = "{Ada Roth|PER|0} was born in {Vigo|LOC|1} .\n"
    gold = [parsed(doc("Long", (life + "It rained all year .\n" * 30) * 3 + life, []))]
    (found,) = extract(gold, model)
    assert f1(gold, [found])["entity_hard"] == 1


def test_odd_documents_give_a_prediction_each(model, tmp_path):
    sents = [[], [[]], [[" "]], [["[SEP]", "\u200b", "x" * 5000, "😀"]], [["Ada", ","] * 400]]
    given = [{"title": str(at), "sents": each, "vertexSet": []} for at, each in enumerate(sents)]
    extract(toy.write(tmp_path / "odd.json", given), model, tmp_path / "out.json")
    assert [json.loads(json.dumps(each.sents)) for each in read(tmp_path / "out.json")] == sents


def test_too_many_mentions_in_a_window_are_refused(model):
    spans = [[start, end] for start in range(40) for end in range(start + 1, 41)]
    mentions = [[{"name": "", "sent_id": 0, "pos": each, "type": "PER"}] for each in spans]
    crowded = parsed({"title": "T", "sents": [["Ada"] * 40], "vertexSet": mentions})
    with pytest.raises(LdrError, match="limit of 512 mentions"):
        extract([crowded], model, gold_entities=True)


def test_mistaken_arguments_lose_nothing(model, tmp_path):
    text = tmp_path / "a.txt"
    text.write_text(toy.TEXT, "utf-8")
    for source, out in ((text, text), (tmp_path, text), (text, model / "model.json")):
        with pytest.raises(LdrError, match="would be overwritten"):
            extract(source, model, out)
    with pytest.raises(LdrError, match="has no entities"):
        extract(text, model, gold_entities=True)
    with pytest.raises(LdrError, match="not a model"):
        extract(text, tmp_path)
    assert text.read_text("utf-8") == toy.TEXT


@pytest.mark.parametrize(
    "name", ["model.json", "weights.safetensors", "encoder/config.json", "encoder/tokenizer.json"]
)
@pytest.mark.parametrize("damage", ["cut", "removed"])
def test_a_damaged_model_is_named(model, tmp_path, name, damage):
    file = shutil.copytree(model, tmp_path / "copy") / name
    if damage == "cut":
        file.write_bytes(file.read_bytes()[:100])
    else:
        file.unlink()
    with pytest.raises(LdrError, match="copy"):
        extract(UNSEEN, tmp_path / "copy", tmp_path / "out.json")
    assert not (tmp_path / "out.json").exists()


def test_a_later_format_is_refused(tmp_path, encoder):
    (tmp_path / "model.json").write_text('{"format": 2}')
    with pytest.raises(LdrError, match="later ldr"):
        extract(UNSEEN, tmp_path)


def test_a_draft_enters_a_project_only_once_it_is_corrected(model, encoder, tmp_path):
    (draft,) = extract(
        [parsed(doc("T", toy.TEXT.replace(".", " .\n")))], model, tmp_path / "draft.json"
    )
    wiki = write_wiki(tmp_path / "wiki.xml", {"Other": "Words."})
    with pytest.raises(LdrError, match="ldr draft"):
        Project.create(tmp_path / "early", corpus=tmp_path / "draft.json", wiki=wiki)
    drafts.export_tasks(tmp_path / "draft.json", tmp_path, types=["ORG"])
    (task,) = json.loads((tmp_path / "tasks.json").read_bytes())
    (corrected,), _ = imported(tmp_path, [Form(task).draw("rained", "ORG").by()])
    assert set(entities(corrected)) == {*entities(draft), ("ORG", "rained")}
    assert relations(corrected) == relations(draft) != set()
    Project.create(tmp_path / "late", corpus=tmp_path / "corpus.json", wiki=wiki).build()
    card = train(tmp_path / "corpus.json", tmp_path / "again", encoder=encoder, epochs=1)
    assert card.schema.types == ("LOC", "ORG", "PER")
