"""Each format, read back by what will read it."""

import json

import pandas
import pytest
import rdflib
from pynif import NIFCollection
from rdflib import RDFS, Literal, Namespace, URIRef

from linkeddocred import corpus
from linkeddocred.export import export
from tests import kit
from tests.export.awkward import ADA, BARE, HIDDEN, ODD, ODD_ADDRESS, ODD_NAMES, ODD_PAGE, PAGES

WD = Namespace("http://www.wikidata.org/entity/")
WDT = Namespace("http://www.wikidata.org/prop/direct/")
OWN = Namespace("urn:linkeddocred:")


def exported(project, format, **options):
    notes = []
    paths = export(project.workspace, format, tell=notes.append, **options)
    return {path.name: path for path in paths}, notes


def test_docred_has_links_on_mentions_and_no_self_relation(project):
    paths, notes = exported(project, "docred")
    ada, odd = json.loads(paths["train.json"].read_bytes())
    assert [[(m["name"], m["link_status"]) for m in each] for each in ada["vertexSet"]] == [
        [("Ada Lovelace", "linked"), ("Countess", "linked")],
        [("London", "linked")],
        [("1815", "literal")],
        [("Mr Nobody", "new")],
        [("Mrs Unsettled", "open")],
    ]
    assert ada["vertexSet"][1][0]["wikidata_resource"] == "Q84"
    assert [(each["r"], each["h"], each["t"]) for each in ada["labels"]] == [
        ("P19", 0, 1),
        ("P569", 0, 2),
        ("wrote to>", 0, 3),
        ("P1327", 0, 4),
        ("P276", 2, 1),
    ]
    assert "Relations of an entity to itself, left out: 1." in notes
    assert (odd["sents"], odd["labels"]) == (ODD["sents"], [])
    assert [each.title for each in corpus.read(paths["train.json"])] == [ADA["title"], ODD["title"]]
    assert json.loads(paths["empty.json"].read_bytes()) == []


def test_docred_keeps_the_positions_that_hidden_labels_refer_to(project):
    (hidden,) = json.loads(exported(project, "docred")[0]["my test.json"].read_bytes())
    assert "labels" not in hidden
    assert [
        (m["name"], m["link_status"], m["wikidata_resource"]) for (m,) in hidden["vertexSet"]
    ] == [
        ("It", "removed", None),
        ("London", "linked", "Q84"),
        ("Smoke", "linked", "Q84"),
        ("Ys", "open", None),
    ]


def test_datasets_loads_every_split_with_one_schema(project, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    import datasets

    paths, _ = exported(project, "huggingface")
    loaded = datasets.load_dataset(str(paths["README.md"].parent), cache_dir=str(tmp_path))
    assert list(loaded) == ["train", "my_test", "all_"]
    for name, split in loaded.items():
        assert split.features == loaded["train"].features
        lines = paths[f"{name}.jsonl"].read_bytes().splitlines()
        assert split.to_list() == list(map(json.loads, lines))
    odd = loaded["train"][1]
    mentions = [each["mentions"][0] for each in odd["entities"]]
    assert [odd["text"][m["start"] : m["end"]] for m in mentions] == ODD_NAMES
    assert (odd["relations"], loaded["my_test"][0]["relations"]) == ([], None)
    assert loaded["all_"][0]["title"] == BARE["title"]


def test_the_card_says_who_labelled_what_and_under_which_licence(project):
    paths, notes = exported(project, "huggingface")
    card = paths["README.md"].read_text("utf-8")
    assert "| Annotator 1 | 7 | entity 7 | 2027-01-01 | 2027-01-01 |" in card
    assert "| All | 4 | 1 | 19 | 8 | 5 | 9 |" in card
    for words in ("CC BY-SA", "2018-05-24", "| Wiki | wiki.xml |", "licence is not stated"):
        assert words in card
    assert 'license: "other"' in card
    assert any("--licence" in note for note in notes)
    paths, notes = exported(project, "huggingface", licence="<b>MIT")
    assert "own licence: &#60;b&#62;MIT" in paths["README.md"].read_text("utf-8")
    assert not any("--licence" in note for note in notes)


def test_pandas_reads_the_table_and_no_cell_is_a_formula(project):
    paths, notes = exported(project, "csv")
    table = pandas.read_csv(paths["links.csv"], keep_default_na=False, dtype=str)
    assert not any(cell.startswith(tuple("=+-@")) for cell in table.to_numpy().flat)
    odd = table[table.title == f"'{ODD['title']}"]
    assert list(odd["name"].str.removeprefix("'")) == ODD_NAMES
    assert list(odd.url[:2]) == [ODD_ADDRESS, ""]
    assert list(table.link_status[:5]) == ["linked", "linked", "literal", "new", "open"]
    assert list(table.split.unique()) == ["train", "my test", "all"]
    assert notes == ["Open entities, marked open: 9."]


def test_rdflib_reads_the_graph(project):
    graph = rdflib.Graph().parse(exported(project, "rdf")[0]["graph.ttl"])
    assert graph.value(WD.Q7259, WDT.P19) == WD.Q84
    assert graph.value(WD.Q7259, WDT.P569) == Literal("1815")
    assert graph.value(WD.Q7259, WDT.P460) is None
    for node, status, label in [
        (graph.value(WD.Q7259, OWN["relation:wrote%20to%3E"]), "new", "Mr Nobody"),
        (graph.value(WD.Q7259, WDT.P1327), "open", "Mrs Unsettled"),
        (graph.value(None, WDT.P276, WD.Q84), "literal", "1815"),
    ]:
        assert node.startswith(OWN[status])
        assert graph.value(node, OWN.status) == Literal(status)
        assert graph.value(node, RDFS.label) == Literal(label)
    assert graph.value(URIRef(ODD_ADDRESS), RDFS.label) == Literal(ODD_PAGE)
    assert {ODD["title"], *ODD_NAMES[1:]} <= set(map(str, graph.objects(None, RDFS.label)))


def nif_links(path):
    found = {}
    for context in NIFCollection.loads(path.read_bytes()).contexts:
        assert (context.beginIndex, context.endIndex) == (0, len(context.mention))
        for each in context.phrases:
            assert context.mention[each.beginIndex : each.endIndex] == each.mention
            assert str(each.original_uri) != context.original_uri
            found[each.mention] = each.taIdentRef.partition("DocRED-")[0]
    return found


def test_pynif_reads_links_and_nil_but_nothing_open(project):
    paths, notes = exported(project, "nif")
    assert nif_links(paths["train.ttl"]) == {
        "Ada Lovelace": "https://en.wikipedia.org/wiki/Ada_Lovelace",
        "Countess": "https://en.wikipedia.org/wiki/Ada_Lovelace",
        "London": "https://en.wikipedia.org/wiki/London",
        "Mr Nobody": "http://aksw.org/notInWiki/",
        ODD_NAMES[0]: ODD_ADDRESS,
        ODD_NAMES[1]: "http://aksw.org/notInWiki/",
    }
    assert "Mentions of open entities, left out: 9." in notes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{Ys|LOC}", {"Ys": "https://en.wikipedia.org/wiki/London"}),
        ("{Ys|LOC|0} or {Ker|LOC|1}", {"Ker": "https://en.wikipedia.org/wiki/Paris"}),
    ],
    ids=["a mention is the whole text", "two links dispute a span"],
)
def test_nif_gives_each_span_one_meaning(tmp_path, text, expected):
    document = kit.doc("Ys", text)
    for other in document["vertexSet"][1:]:
        other += document["vertexSet"][0]
    project = kit.project(tmp_path, [document], PAGES)
    for entity, page in enumerate(["London", "Paris"][: len(document["vertexSet"])]):
        kit.decide(project, kit.about(document, entity), page)
    assert nif_links(exported(project, "nif")[0]["train.ttl"]) == expected


def test_elevant_has_nil_only_where_a_person_said_so(project):
    paths, notes = exported(project, "elevant")
    ada, odd = map(json.loads, paths["train.jsonl"].read_text("ascii").splitlines())

    def labels(article):
        return [(article["text"][slice(*it["span"])], it["entity_id"]) for it in article["labels"]]

    assert labels(ada) == [
        ("Ada Lovelace", "Q7259"),
        ("London", "Q84"),
        ("1815", "DATETIME"),
        ("Countess", "Q7259"),
        ("Mr Nobody", "Unknown1"),
    ]
    assert labels(odd) == [(ODD_NAMES[1], "Unknown1")]
    assert odd["left_out"][0]["wikipedia_resource"] == ODD_PAGE.replace(" ", "_")
    assert odd["evaluation_span"] == [0, len(odd["text"])]
    assert [note.rpartition(" ")[2] for note in notes] == ["9.", "1."]
    assert json.loads(paths["my test.jsonl"].read_bytes())["title"] == HIDDEN["title"]


def test_an_elevant_export_is_read_back_as_a_corpus(project):
    ada, odd = corpus.read(exported(project, "elevant")[0]["train.jsonl"])
    assert [list(each) for each in ada.sents] == ADA["sents"]
    assert [(ada.names(each), each.mentions[0].extra["entity_id"]) for each in ada.entities] == [
        (("Ada Lovelace", "Countess"), "Q7259"),
        (("London",), "Q84"),
        (("1815",), "DATETIME"),
        (("Mr Nobody",), "Unknown1"),
    ]
    assert ada.entities[2].type == "TIME"
    assert odd.title == ODD["title"]
    assert [odd.main_name(each).replace(" ", "") for each in odd.entities] == [ODD_NAMES[1]]
