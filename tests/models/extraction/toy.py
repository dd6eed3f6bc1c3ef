"""A made-up world with a few kinds of sentence, and an untrained encoder that knows its words."""

import json
import random
import string

from tests.kit import doc

GIVEN = ["Ada", "Bela", "Cora", "Dov", "Edda", "Finn"]
FAMILY = ["Marsh", "Nolte", "Okoro", "Petit", "Quill", "Roth", "Sato", "Toll"]
TOWNS = ["Ulm", "Vigo", "Wels", "York", "Zug", "Pisa", "Oslo", "Graz"]
WORDS = "was born in died later met it rained all year ."
TEXT = "Ada Roth was born in Vigo. It rained all year. Later Roth died in Oslo.\n"


def documents(count, seed=0):
    draw, made = random.Random(seed), []
    for number in range(count):
        family, other = draw.sample(FAMILY, 2)
        cradle, grave = draw.sample(TOWNS, 2)
        rest = [
            f"Later {{{family}|PER|0}} died in {{{grave}|LOC|2}} .",
            "It rained all year .",
            f"{{{family}|PER|0}} met {{{draw.choice(GIVEN)} {other}|PER|3}} .",
        ]
        order = draw.sample(range(3), 3)
        order = order[: draw.randint(order.index(0) + 1, 3)]
        first = f"{{{draw.choice(GIVEN)} {family}|PER|0}} was born in {{{cradle}|LOC|1}} ."
        grave_at = 3 if 2 in order[: order.index(0)] else 2
        rains = draw.randrange(8)
        labels = [("born", 0, 1, [rains]), ("died", 0, grave_at, [rains + 1 + order.index(0)])]
        text = "\n".join([*[rest[1]] * rains, first, *(rest[each] for each in order)])
        made.append(doc(f"Life {seed}-{number}", text, labels))
    return made


def write(path, documents):
    path.write_text(json.dumps(documents), "utf-8")
    return path


def encoder(folder, family="bert", positions=64):
    import torch
    import transformers

    words = [word.lower() for word in (*GIVEN, *FAMILY, *TOWNS, *WORDS.split())]
    letters = [mark + letter for letter in string.ascii_lowercase for mark in ("", "##")]
    pieces = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", *words, *letters]
    tokenizer = transformers.BertTokenizer({piece: at for at, piece in enumerate(pieces)})
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=positions,
        pad_token_id=1,
    )
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)
