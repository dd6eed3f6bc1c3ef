import json

from linkeddocred.corpus import Record, parse


def docred(**changes):
    return {
        "title": "Skai TV",
        "sents": [["Skai", "TV", "is", "in", "Piraeus", "."], ["Skai", "is", "Greek", "."]],
        "vertexSet": [
            [mention(0, 0, 2, name="Skai TV"), mention(1, 0, 1, name="Skai")],
            [mention(0, 4, 5, name="Piraeus", type="LOC")],
        ],
        "labels": [{"r": "P159", "h": 0, "t": 1, "evidence": [0]}],
    } | changes


def mention(sentence, start, end, **more):
    return {"sent_id": sentence, "pos": [start, end], "type": "ORG"} | more


def without(fields, *keys):
    return {key: value for key, value in fields.items() if key not in keys}


def parsed(fields):
    return parse(Record("dev.json", 12, json.dumps(fields).encode()))
