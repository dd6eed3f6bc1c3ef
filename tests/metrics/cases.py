"""Documents in a line each. A mention is a token's number, in a text of one sentence."""

import json

from linkeddocred.metrics import score
from tests.kit import parsed

TOKENS = [f"w{number}" for number in range(20)]
EXTRACTION = ["mention", "coreference", "entity_hard", "entity_soft"]
RELATIONS = ["relation_hard", "relation_soft"]


def entity(tokens, kind="PER", link=None, ranking=None, **linking):
    mentions = [{"name": TOKENS[at], "sent_id": 0, "pos": [at, at + 1]} for at in tokens]
    found = {"type": kind, "mentions": mentions}
    found["entity_linking"] = {"wikipedia_resource": link, **linking}
    return found if ranking is None else found | {"predicted_entity_linking": ranking}


def document(*entities, relations=(), title="A"):
    """Relations are (r, h, t), or with evidence as a fourth; None leaves the key out."""
    found = {"title": title, "sents": [TOKENS, ["."], ["."]], "entities": list(entities)}
    if relations is not None:
        keys = ("r", "h", "t", "evidence")
        found["relations"] = [dict(zip(keys, each, strict=False)) for each in relations]
    return found


def documents(given):
    return list(map(parsed, given if isinstance(given, list) else [given]))


def scored(gold, predicted, **options):
    return score(documents(gold), documents(predicted), **options).as_dict()


def saved(path, value):
    path.write_text(json.dumps(value), "utf-8")
    return path


def prf(figures):
    return figures["precision"], figures["recall"], figures["f1"]


def ranks(result):
    return [result["linking"][key] for key in ("hit_at_1", "hit_at_5", "not_found", "mean_rank")]
