from tests.kit import built, doc, project

TEXT = """{Ohio|LOC} is a state of the {U.S.|LOC} that was admitted in {1803|TIME} .
The {United States|LOC} had bought much land in {1803|TIME} ."""
PAGES = {
    "Ohio": "'''Ohio''' is a state of the [[U.S.]] that was admitted in 1803."
    " The [[United States]] had bought much land in 1803.",
    "U.S.": "#REDIRECT [[United States]]",
}


def test_entities_merge_and_relations_follow(tmp_path):
    labels = [("P17", 0, 1, [0]), ("P17", 0, 3, [1]), ("P571", 0, 4, [1]), ("P460", 1, 3, [0, 1])]
    made = project(tmp_path, [doc("Ohio", TEXT, labels)], PAGES)
    [document] = built(made)
    assert [
        (entity["id"], entity["entity_linking"]["wikipedia_resource"], len(entity["mentions"]))
        for entity in document["entities"]
    ] == [(0, "Ohio", 1), (1, "United_States", 2), (2, "#ignored#", 1), (3, "#ignored#", 1)]
    assert document["relations"] == [
        {"r": "P17", "h": 0, "t": 1, "evidence": [0, 1]},
        {"r": "P571", "h": 0, "t": 3, "evidence": [1]},
        {"r": "P460", "h": 1, "t": 1, "evidence": [0, 1]},
    ]
    manifest = made.status().manifest
    assert (manifest.total.merged, manifest.total.self_relations) == (1, 1)
    assert manifest.self_relations["train"][0].relation == "P460"


def test_no_labels_differs_from_none(tmp_path):
    documents = [doc("Ohio", TEXT, None), doc("Ohio", TEXT, [])]
    without, empty = built(project(tmp_path, documents, PAGES))
    assert without["old-entities"] == documents[0]["vertexSet"]
    assert "relations" not in without
    assert empty["relations"] == []
    assert "old-entities" not in empty
    assert without["entities"] == empty["entities"]
