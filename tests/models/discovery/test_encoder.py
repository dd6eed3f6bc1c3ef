"""The prompt encoder against the library's own forward pass, and its cache."""

import sqlite3

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="the models extra is not installed")

import transformers  # noqa: E402

from linkeddocred import LdrError  # noqa: E402
from linkeddocred.models.discovery import recipes  # noqa: E402
from linkeddocred.models.discovery.embeddings import Embeddings  # noqa: E402
from linkeddocred.models.discovery.encoder import Encoder  # noqa: E402
from linkeddocred.models.discovery.queries import Query  # noqa: E402
from linkeddocred.progress import silent  # noqa: E402
from tests.models.discovery import tiny  # noqa: E402

TEXT = ("Ada", "met", "Acme", "near", "Lyon", ".")
PAIRS = [
    Query(TEXT, ((0, 1), (2, 3))),
    Query(TEXT, ((4, 5), (2, 4))),
    Query(("Paris", "saw", "Ada"), ((0, 1), (2, 3))),
]
THESIS = recipes.recipe("relations", thesis=True).reading
DEFAULT = recipes.recipe("relations").reading


def vectors(embedded):
    return np.stack([each.vectors for each in embedded], dtype=np.float32)


@pytest.mark.parametrize("family", ["bert", "roberta", "distilbert", "albert"])
def test_each_prompt_gives_what_the_library_gives(tmp_path, family):
    folder, words = tiny.encoder(tmp_path, family), tiny.tokenizer()
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder)
    templates = recipes.PROMPTS["relations"]
    reading = recipes.recipe("relations", list(templates), thesis=True).reading
    for query, found in zip(PAIRS, Encoder(folder, True).embed(PAIRS, reading), strict=True):
        head, tail = query.names()
        for template, vector in zip(templates.values(), found.vectors, strict=True):
            prompt = template.format(text=" ".join(query.words), head=head, tail=tail)
            ids = words(prompt, return_tensors="pt")["input_ids"]
            at = ids[0].tolist().index(words.mask_token_id)
            with torch.no_grad():
                assert np.allclose(vector, model.base_model(ids)[0][0, at], atol=3e-3)
        chances = model(ids).logits[0, at].softmax(0).tolist()
        assert found.words
        for word, chance in found.words.items():
            assert chance == pytest.approx(chances[words.convert_tokens_to_ids(word)], abs=2e-4)


def test_a_shared_text_gives_each_prompt_what_it_would_get_alone(tiny_bert):
    encoder = Encoder(tiny_bert, float32=True)
    many = PAIRS + [Query(TEXT, ((a, a + 1), (b, 6))) for a in range(5) for b in range(5)]
    alone = vectors(encoder.embed([query], DEFAULT)[0] for query in many)
    assert np.allclose(vectors(encoder.embed(many, DEFAULT)), alone, atol=3e-3)
    assert not np.allclose(alone[0, 0], alone[1, 0], atol=3e-2)


def test_a_mentions_vector_is_its_mean_in_the_text_alone(tiny_bert):
    ids = tiny.tokenizer()(" ".join(TEXT), return_tensors="pt")["input_ids"]
    states = transformers.AutoModel.from_pretrained(tiny_bert)(ids)[0][0].detach()
    found = Encoder(tiny_bert, float32=True).embed(PAIRS, DEFAULT)[1].vectors
    assert np.allclose(found[2], states[5:9].mean(0), atol=3e-3)  # l ##y ##o ##n
    assert np.allclose(found[3], states[3:5].mean(0), atol=3e-3)


def test_eight_bits_stay_close(tiny_bert):
    exact, small = (vectors(Encoder(tiny_bert, it).embed(PAIRS, DEFAULT)) for it in (True, False))
    assert np.linalg.norm(exact - small) < 0.03 * np.linalg.norm(exact)


@pytest.mark.parametrize(("head", "tail"), [(0, 299), (299, 0), (150, 151), (3, 200)])
@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_truncation_keeps_the_prompt_and_both_entities(tmp_path, family, head, tail):
    words = ["the"] * 300
    words[head], words[tail] = "Ada", "Lyon"
    query = Query(tuple(words), ((head, head + 1), (tail, tail + 1)))
    encoder, spell = Encoder(tiny.encoder(tmp_path, family)), tiny.tokenizer().decode
    plain, longest, *mentions = encoder.probes(query, DEFAULT)
    assert spell(plain.ending).replace(" .", ".") == "ada [MASK] lyon. [SEP]"
    assert len(longest.text + longest.ending) == {"bert": 64, "roberta": 62}[family]
    assert [spell([it.text[at] for at in it.places]) for it in mentions] == ["ada", "lyon"]
    assert np.isfinite(encoder.embed([query], DEFAULT)[0].vectors).all()


def test_a_mention_that_cannot_fit_is_refused(tiny_bert):
    with pytest.raises(LdrError, match="more than the 64 tokens"):
        Encoder(tiny_bert).embed([Query(("the",) * 50, ((0, 40), (45, 46)))], DEFAULT)


def test_special_tokens_and_slots_in_a_text_are_only_text(tiny_bert):
    query = Query(("[MASK]", "[SEP]", "{tail}", " "), ((0, 3), (3, 4)))
    encoder, words = Encoder(tiny_bert), tiny.tokenizer()
    (probe,) = encoder.probes(query, THESIS)
    ids = probe.text + probe.ending
    assert (ids.count(words.mask_token_id), ids.count(words.sep_token_id)) == (1, 1)
    assert ids[probe.places[0]] == words.mask_token_id
    assert np.isfinite(encoder.embed([query], DEFAULT)[0].vectors).all()


def test_an_encoder_without_a_head_predicts_no_words(tmp_path):
    assert not Encoder(tiny.encoder(tmp_path, head=False)).embed(PAIRS, DEFAULT)[0].words


@pytest.fixture
def encoded(monkeypatch):
    """The queries that reach the encoder."""
    seen, embed = [], Encoder.embed

    def spy(self, queries, reading):
        seen.extend(queries)
        return embed(self, queries, reading)

    monkeypatch.setattr(Encoder, "embed", spy)
    return seen


def test_only_what_is_new_is_encoded(tmp_path, encoded):
    def embed(queries, reading=DEFAULT):
        encoded.clear()
        return Embeddings(str(tmp_path / "m"), False, tmp_path / "c", silent).of(queries, reading)

    tiny.encoder(tmp_path / "m")
    first = embed(PAIRS[:2] * 2)
    assert len(encoded) == 2
    again = embed(PAIRS)
    assert encoded == PAIRS[2:]
    assert (vectors(first[:2]) == vectors(again[:2])).all()
    assert first[0].words == again[0].words
    embed(PAIRS, THESIS)
    assert len(encoded) == 3
    tiny.encoder(tmp_path / "m", seed=1)
    embed(PAIRS)
    assert len(encoded) == 3


@pytest.mark.parametrize("damage", ["garbage", "row", "unwritable"])
def test_a_damaged_cache_only_costs_time(tiny_bert, tmp_path, encoded, damage):
    def embed():
        return vectors(Embeddings(tiny_bert, False, tmp_path / "c", silent).of(PAIRS, DEFAULT))

    first = embed()
    (path,) = (tmp_path / "c").glob("*.sqlite")
    if damage == "garbage":
        path.write_bytes(b"x" * 5000)
    elif damage == "row":
        with sqlite3.connect(path) as database:
            database.execute("UPDATE embeddings SET content = zeroblob(length(content))")
    else:
        path.parent.rename(tmp_path / "gone")
        path.parent.touch()
    assert (embed() == first).all()
    embed()
    assert len(encoded) == (9 if damage == "unwritable" else 6)
