"""Encoders with random weights, which tell words apart and know nothing else."""

import json
import string

from linkeddocred import corpus
from tests.kit import doc

NAMES = {"PER": "Ada", "LOC": "Paris", "ORG": "Acme"}
WORDS = "ada paris acme met near saw today the is a of such as we deduce that . , [ ]"


def tokenizer():
    import transformers

    letters = [mark + letter for letter in string.ascii_lowercase for mark in ("", "##")]
    pieces = dict.fromkeys(["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", *WORDS.split(), *letters])
    return transformers.BertTokenizer({piece: at for at, piece in enumerate(pieces)})


def encoder(folder, family="bert", head=True, seed=0):
    import torch
    import transformers

    words = tokenizer()
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(words),
        max_position_embeddings=64,
        pad_token_id=1,
        initializer_range=0.1,
        **{"hidden_dim" if family == "distilbert" else "intermediate_size": 64},
        **sizes,
    )
    torch.manual_seed(seed)
    kind = transformers.AutoModelForMaskedLM if head else transformers.AutoModel
    kind.from_config(config).save_pretrained(folder)
    words.save_pretrained(folder)
    return str(folder)


def raw(count=12):
    """Each type has one name, and each relation one pair of types."""
    text = "{Ada|PER} met {Acme|ORG} near {Paris|LOC} %s ."
    labels = [("works for", 0, 1, [0]), ("based in", 1, 2, [0])]
    return [doc(f"d{n}", text % string.ascii_lowercase[n], labels) for n in range(count)]


def write(path, documents):
    path.write_text(json.dumps(documents))
    return path


def parsed(*documents):
    records = (corpus.Record("x", n, json.dumps(each).encode()) for n, each in enumerate(documents))
    return list(map(corpus.parse, records))
