import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from linkeddocred import LdrError, extract, read, score, train
from tests.kit import doc, parsed
from tests.models.extraction import toy

FEW = [parsed(each) for each in toy.documents(8)]

KILLED = """
import contextlib, itertools, signal, sys
from linkeddocred import train
from linkeddocred.models.extraction import fitting

@contextlib.contextmanager
def progress(step, total):
    steps = itertools.count(1)
    yield lambda _: step == "Training" and next(steps) == 4 and signal.raise_signal(signal.SIGKILL)

fitting.SAVE_EVERY_SECONDS = 0
train(sys.argv[1], sys.argv[2], encoder=sys.argv[3], epochs=3, progress=progress)
"""


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


def test_a_killed_run_resumes_to_the_same_weights(encoder, tmp_path):
    corpus, steps = toy.write(tmp_path / "c.json", toy.documents(8)), []
    killed = subprocess.run([sys.executable, "-c", KILLED, corpus, tmp_path / "a", encoder])
    assert killed.returncode == -signal.SIGKILL
    with pytest.raises(LdrError, match="did not end"):
        extract(FEW, tmp_path / "a")
    with pytest.raises(LdrError, match="other documents or options"):
        train(corpus, tmp_path / "a", encoder=encoder, epochs=4)

    @contextmanager
    def progress(step, total):
        steps.append(step)
        yield lambda done: None

    train(corpus, tmp_path / "a", encoder=encoder, epochs=3, progress=progress)
    assert "Training, from step 3 of 6" in steps
    train(corpus, tmp_path / "b", encoder=encoder, epochs=3)
    train(corpus, tmp_path / "c", encoder=encoder, epochs=3, seed=1)
    assert weights(tmp_path / "a") == weights(tmp_path / "b") != weights(tmp_path / "c")
    assert not (tmp_path / "a" / "checkpoint.safetensors").exists()


def test_a_model_is_replaced_only_on_request_and_other_folders_never(encoder, tmp_path):
    folder = tmp_path / "model"
    card = train(FEW, folder, encoder=encoder, epochs=1)
    first = (folder / "weights.safetensors").stat().st_mtime_ns
    assert train(FEW, folder, encoder=encoder, epochs=1) == card
    with pytest.raises(LdrError, match="--overwrite"):
        train(FEW[1:], folder, encoder=encoder, epochs=1)
    assert (folder / "weights.safetensors").stat().st_mtime_ns == first
    assert train(FEW[1:], folder, encoder=encoder, epochs=1, overwrite=True).documents == 7
    for other in (tmp_path, folder / "model.json"):
        with pytest.raises(LdrError, match="is not a model"):
            train(FEW, other, encoder=encoder, overwrite=True)


def test_two_runs_do_not_share_a_folder(encoder, tmp_path):
    @contextmanager
    def progress(step, total):
        if step == "Training":
            with pytest.raises(LdrError, match="another `ldr train`"):
                train(FEW, tmp_path, encoder=encoder, epochs=1)
        yield lambda done: None

    assert train(FEW, tmp_path, encoder=encoder, epochs=1, progress=progress).finished


def test_without_leaves_out_titles_and_texts(encoder, tmp_path):
    first, second, *_ = toy.documents(8)
    dev = toy.write(tmp_path / "dev.json", [first | {"title": "X"}, doc(second["title"], "Other")])
    assert train(FEW, tmp_path / "m", encoder=encoder, epochs=1, without=dev).documents == 6


@pytest.mark.parametrize("family", ["roberta", "electra", "deberta-v2", "mpnet", "distilbert"])
def test_other_encoders_train_and_load(encoder, tmp_path, family):
    other = toy.encoder(tmp_path / family, family)
    long = parsed(doc("Long", "{Ada|PER} was born in {Ulm|LOC} " * 30, []))
    train([*FEW, long], tmp_path / "m", encoder=other, epochs=1)
    assert [each.title for each in extract([long], tmp_path / "m")] == ["Long"]


def test_a_corpus_without_relations_gives_a_model_of_entities(encoder, tmp_path):
    plain = [replace(each, relations=None) for each in FEW]
    train(plain, tmp_path, encoder=encoder, epochs=1)
    assert extract(FEW, tmp_path)[0].relations is None
    with pytest.raises(LdrError, match="had no relations"):
        extract(FEW, tmp_path, gold_entities=True)


def test_silver_focal_and_descriptors_each_change_the_model(encoder, tmp_path):
    (tmp_path / "types.json").write_text(json.dumps({"PER": "a person", "LOC": "a place"}))
    silver = [parsed(doc("S", "{Dov Toll|UNK} met Cora in {Zug|UNK} .", None))]
    ways = [{}, {"silver": silver}, {"focal": 1.6}, {"descriptors": tmp_path / "types.json"}]
    for number, way in enumerate(ways):
        card = train(FEW, tmp_path / str(number), encoder=encoder, epochs=1, **way)
        assert card.schema.types == ("LOC", "PER")
        assert len(extract(FEW, tmp_path / str(number))) == len(FEW)
    assert len({weights(tmp_path / str(number)) for number in range(4)}) == 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"corpus": [parsed(doc("T", "No names ."))]}, "no mention to learn from"),
        ({"rate": float("nan")}, "above 0"),
        ({"seed": 2**70}, "a seed from"),
        ({"rate": 1e30, "epochs": 3}, "diverged"),
        ({"encoder": "./nowhere/at/all"}, "cannot be loaded"),
        ({"descriptors": b'{"PER": "a person"}'}, "does not describe LOC"),
        ({"descriptors": b"[1]"}, "Give a JSON object"),
        ({"descriptors": "é".encode("latin-1")}, "not UTF-8"),
    ],
)
def test_bad_arguments_are_named(encoder, tmp_path, options, message):
    if content := options.get("descriptors"):
        (tmp_path / "d.json").write_bytes(content)
        options = {"descriptors": tmp_path / "d.json"}
    with pytest.raises(LdrError, match=message):
        train(**{"corpus": FEW, "out": tmp_path / "m", "encoder": encoder} | options)


def test_the_default_encoder_finds_real_mentions_after_a_short_run(encoder, data, tmp_path):
    documents = list(read(data / "docred" / "train_annotated.json.gz"))[:60]
    try:
        train(documents[:50], tmp_path, epochs=1, batch=1)
    except LdrError as error:
        if "CI" in os.environ or "cannot be loaded" not in str(error):
            raise
        pytest.skip("the default encoder cannot be downloaded")
    scores = score(documents[50:], extract(documents[50:], tmp_path)).scores
    assert scores["mention"]["f1"] > 0.4
