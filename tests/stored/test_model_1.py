"""A model's folder, a corrected draft and edited clusters, in format 1."""

import json
import random
import shutil
from pathlib import Path

import pytest

from linkeddocred import apply_clusters, drafts, extract, read

HERE = Path(__file__).parent


def with_weights(folder):
    """No weights are stored, so each is drawn from its name."""
    torch = pytest.importorskip("torch", reason="the models extra is not installed")
    from safetensors.torch import save_file

    weights = {}
    for name, shape in json.loads((folder / "shapes.json").read_bytes()).items():
        bits = random.Random(name).randbytes(torch.Size(shape).numel())
        drawn = torch.frombuffer(bytearray(bits), dtype=torch.int8).view(shape) / 64
        weights[name] = drawn / shape[-1] ** 0.5 if len(shape) > 1 else drawn
    weights["coreference.classify.3.bias"].fill_(0.6)  # So that some mentions corefer.
    save_file(weights, folder / "weights.safetensors")
    return folder


def said(document):
    entities = [[each.type, *map(list, each.spans)] for each in document.entities]
    relations = [[each.label, each.head, each.tail, *each.evidence] for each in document.relations]
    return {"entities": entities, "relations": relations}


def test_a_model_says_what_it_said(tmp_path):
    folder = with_weights(shutil.copytree(HERE / "model-1", tmp_path / "model"))
    expected = json.loads((folder / "expected.json").read_bytes())
    (found,) = extract(folder / "text.txt", folder)
    assert [each.extra["score"] for each in found.relations] == pytest.approx(
        expected.pop("scores"), abs=0.002
    )
    assert said(found) == expected


def test_a_corrected_draft_becomes_the_same_corpus(tmp_path):
    drafts.import_corrections(HERE / "draft-1" / "export.json", tmp_path / "corpus.json")
    assert list(read(tmp_path / "corpus.json")) == list(read(HERE / "draft-1" / "corpus.json"))


def test_edited_clusters_give_the_same_corpus():
    assert apply_clusters(HERE / "clusters-1") == list(read(HERE / "clusters-1" / "typed.json"))
