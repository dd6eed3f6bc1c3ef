import json

import pytest

from linkeddocred import LdrError, Project, corpus, downloads
from linkeddocred.decision import Answer, Choice, Correction, Kind, Question
from linkeddocred.review import decisions
from tests.kit import about, built, decide, doc, ldr, links, parsed, project, write_wiki
from tests.mirror import documents, mirroring

TEXT = """{Ada Lovelace|PER|0} was a mathematician who was born in {London|LOC|1} in {1815|TIME|2} .
She is chiefly known for her work with {Babbage|PER|3} on a mechanical general purpose computer .
Later in her life {Lovelace|PER|4} wrote what many regard as the first published program ."""
OLD = doc("Ada", TEXT)
JOINED = doc("Ada", TEXT.replace("PER|4", "PER|0"))
SHIFTED = doc("Ada", "Lady " + TEXT.replace("general purpose", "general - purpose"))
PAGES = {"Other": "Nothing to do with it."}
OPEN = "(no-article)"


def editions(tmp_path, old, new, pages=PAGES):
    return project(tmp_path / "old", [old], pages), project(tmp_path / "new", [new], pages)


def spans(document, entity):
    return parsed(document).entities[entity].spans


def files_of(folder):
    paths = [*folder.glob("decisions/*"), *folder.glob("out/*")]
    return {path: path.read_bytes() for path in paths}


def test_decisions_keep_their_ids_where_the_entity_is_the_same(tmp_path):
    shuffled = {**OLD, "vertexSet": OLD["vertexSet"][::-1]}
    old, new = editions(tmp_path, OLD, shuffled)
    decide(old, about(OLD, 3), "Charles Babbage")
    decide(old, about(OLD, 3), "Charles Babbage", "second")
    decide(old, Question(Kind.NAME, name="London", type="LOC", examples=("elsewhere",)), "London")
    decide(old, Question(Kind.FOREIGN), "Paris")
    carried = new.carry(old.folder)
    assert (carried.new, carried.restated, carried.reasons) == (3, 0, {"foreign": 1})
    assert links(new) == [OPEN, "Charles_Babbage", "#ignored#", "London", OPEN]
    assert built(new)[0]["entities"][1]["entity_linking"]["evidence"]["carried_from"] == ["old"]
    before, after = (
        [(it.id, it.time, it.annotator, it.question) for it in decisions.load(each.folder)]
        for each in (old, new)
    )
    assert after == before[:3]
    assert new.kappa().overall.questions == 1
    stored = files_of(new.folder)
    assert (new.carry(old.folder).known, files_of(new.folder)) == (3, stored)


def test_a_whole_history_follows_other_tokens(tmp_path):
    pages = {"Countess": "[[Ada King|Ada Lovelace]] was a mathematician who was born in London."}
    old, new = editions(tmp_path, OLD, SHIFTED, pages)
    decide(old, about(OLD), "Countess")
    ids = tuple(decide(old, about(OLD, 1), page, page).id for page in ("London", "London, Ohio"))
    decide(old, about(OLD, 1, settles=ids), "London", "judge")
    decide(old, about(OLD, 4), Answer(Choice.SAME, same_as=spans(OLD, 0)))
    wider = Correction("ORG", ((1, 7, 9),))
    decide(old, about(OLD, 3), Answer(Choice.PAGE, "Babbage's", correction=wider))
    carried = new.carry(old.folder)
    assert (carried.new, carried.restated, carried.not_carried) == (6, 6, [])
    assert links(new) == links(old) == ["Ada_King", "London", "#ignored#", "Babbage's", "Ada_King"]
    babbage = built(new)[0]["entities"][3]
    assert (babbage["type"], babbage["mentions"][0]["name"]) == ("ORG", "with Babbage")
    assert new.kappa().left_out.carried == 6
    assert new.carry(old.folder).new == 0


@pytest.mark.parametrize(
    ("second", "link", "reasons"),
    [
        ("Ada Lovelace", "Ada_Lovelace", {}),
        (Answer(Choice.SAME, same_as=spans(OLD, 0)), "Ada_Lovelace", {}),
        ("Linda Lovelace", OPEN, {"joined": 2}),
        (Choice.UNSURE, OPEN, {"undecided": 2}),
        (None, OPEN, {"joined": 1}),
    ],
)
def test_joined_entities_must_agree(tmp_path, second, link, reasons):
    old, new = editions(tmp_path, OLD, JOINED)
    decide(old, about(OLD, 0), "Ada Lovelace")
    if second:
        decide(old, about(OLD, 4), second)
    assert new.carry(old.folder).reasons == reasons
    assert links(new)[0] == link


def test_parts_of_an_entity_take_its_answer_but_a_new_mention_stops_it(tmp_path):
    grown = doc("Ada", TEXT.replace("She", "{She|PER|0}"))
    old, new = editions(tmp_path, JOINED, grown)
    decide(old, about(JOINED, 0), "Ada Lovelace")
    new.carry(old.folder)
    assert (links(new)[0], links(new)[4]) == (OPEN, "Ada_Lovelace")


def test_a_dispute_is_not_halved_into_a_link(tmp_path):
    old, new = editions(tmp_path, OLD, doc("Ada", TEXT.replace("{Lovelace|PER|4}", "Lovelace")))
    decide(old, about(OLD, 3), "Charles Babbage")
    decide(old, about(OLD, 3), Answer(Choice.SAME, same_as=spans(OLD, 4)), "second")
    assert new.carry(old.folder).reasons == {"same-as": 2}
    assert links(new)[3] == OPEN


def test_a_changed_name_and_another_text_are_not_carried(tmp_path):
    other = doc("Bob", "{Bob|PER} is a builder who can fix most things .")
    old = project(tmp_path / "old", [OLD, other], PAGES)
    rewritten = doc("Bob", "{Bob|PER} is a singer who was born in Duluth .")
    changed = doc("Ada", TEXT.replace("London", "Londres"))
    new = project(tmp_path / "new", [changed, rewritten], PAGES)
    decide(old, about(OLD, 1), "London")
    decide(old, about(other, 0), "Bob the Builder")
    result = json.loads(ldr("-C", new.folder, "carry", old.folder, "--json").stdout)
    assert (result["new"], result["reasons"]) == (0, {"other-mentions": 1, "no-document": 1})
    listed = (new.folder / "out/not-carried.jsonl").read_text().splitlines()
    assert [json.loads(line)["name"] for line in listed] == ["London", "Bob"]
    assert "1  its document is not in" in ldr("-C", new.folder, "carry", old.folder).stdout


def link(resource, method="manual", confidence="A", item=None, refused=None):
    keys = ("wikipedia_resource", "wikidata_resource", "wikipedia_not_resource")
    own = dict(zip(keys, (resource, item, refused), strict=True))
    return {**own, "method": method, "confidence": confidence}


LINKS = [
    link("Ada_Lovelace", "hyperlinks-alignment", item="Q7259"),
    link("London", "common-knowledge", "B", "Q84"),
    link("#ignored#", "num/time"),
    link("#DocRED-6032#", confidence="C", refused=["Babbage_(crater)"]),
]


def published(document=JOINED, linkings=LINKS, **others):
    entities = [
        {"id": number, "type": mentions[0]["type"], "mentions": mentions, "entity_linking": own}
        for number, (mentions, own) in enumerate(zip(document["vertexSet"], linkings, strict=True))
    ]
    return {"title": document["title"], "sents": document["sents"], "entities": entities, **others}


def publish(tmp_path, *given):
    (path := tmp_path / "dev.json").write_text(json.dumps(given or [published()]))
    return path


@pytest.mark.parametrize("edition", [OLD, JOINED, SHIFTED])
def test_published_links_keep_their_method_and_credit(tmp_path, edition):
    new = project(tmp_path / "new", [edition], PAGES)
    assert new.carry(publish(tmp_path)).not_carried == []
    ours = [entity["entity_linking"] for entity in built(new)[0]["entities"]]
    evidence = [each.pop("evidence") for each in ours]
    assert ours == LINKS
    for each in (*evidence[:2], evidence[3]):
        credit = (each["rule"], each["annotators"], each["carried_from"])
        assert credit == ("carried", ["Linked-DocRED (dev.json)"], ["dev.json"])
    stored = files_of(new.folder)
    assert (new.carry(tmp_path / "dev.json").new, files_of(new.folder)) == (0, stored)


def test_own_answers_outrank_a_dataset_and_kappa_ignores_it(tmp_path):
    new = project(tmp_path / "new", [OLD], PAGES)
    decide(new, about(OLD, 3), "Charles Babbage")
    decide(new, about(OLD, 0), Choice.UNSURE)
    decide(new, Question(Kind.NAME, name="London", type="LOC"), "Greater London")
    carried = new.carry(publish(tmp_path))
    assert links(new)[:4] == ["Ada_Lovelace", "Greater_London", "#ignored#", "Charles_Babbage"]
    assert carried.total.methods["manual"] == 1
    assert (new.kappa().overall.questions, new.kappa().left_out.carried) == (0, 4)


CORRECTED = doc(
    "Ada",
    TEXT.replace("{London|LOC", "{London|NUM")
    .replace("1815|TIME", "1815|MISC")
    .replace("with {Babbage|PER", "{with Babbage|ORG"),
)
CORRECTED_LINKS = [LINKS[0], LINKS[2], link("1815"), link("Babbage"), LINKS[0]]


def test_published_corrections_apply(tmp_path):
    new = project(tmp_path / "new", [OLD], PAGES)
    new.carry(publish(tmp_path, published(CORRECTED, CORRECTED_LINKS)))
    assert [
        (it["mentions"][0]["name"], it["type"], it["entity_linking"]["wikipedia_resource"])
        for it in built(new)[0]["entities"][1:]
    ] == [
        ("London", "NUM", "#ignored#"),
        ("1815", "MISC", "1815"),
        ("with Babbage", "ORG", "Babbage"),
    ]


def test_old_entities_tell_the_new_editions_changes_from_corrections(tmp_path):
    new = project(tmp_path / "new", [OLD], PAGES)
    old = {"old-entities": CORRECTED["vertexSet"]}
    carried = new.carry(publish(tmp_path, published(CORRECTED, CORRECTED_LINKS, **old)))
    assert carried.reasons == {"no-link": 1, "other-mentions": 1}
    assert links(new)[1:4] == [OPEN, "#ignored#", OPEN]


def test_doubtful_published_links_are_reported(tmp_path):
    new = project(tmp_path / "new", [JOINED], PAGES)
    first = [LINKS[0], link("A|B"), LINKS[2], LINKS[3]]
    second = [link("Linda_Lovelace"), *first[1:]]
    gone = published(doc("Bob", "{Bob|PER} builds ."), [link("Bob")])
    carried = new.carry(
        publish(tmp_path, published(JOINED, first), published(JOINED, second), gone)
    )
    assert carried.reasons == {"two-links": 1, "bad-link": 1, "no-document": 1}
    assert links(new) == [OPEN, OPEN, "#ignored#", "#DocRED-6032#"]


def test_a_title_that_now_means_something_else_is_not_linked(tmp_path):
    (ids := tmp_path / "ids.tsv").write_text("London\tQ92561\n")
    new = project(tmp_path / "new", [JOINED], PAGES, ids=ids)
    (left,) = new.carry(publish(tmp_path)).not_carried
    assert (left.reason, links(new)[1]) == ("unusable", OPEN)
    assert "Q92561" in left.detail


def test_a_source_of_no_use_is_one_error(tmp_path):
    new = project(tmp_path / "new", [OLD], PAGES)
    unrelated = publish(tmp_path, published(doc("Bob", "{Bob|PER} builds ."), [link("Bob")]))
    for source, cause in {
        tmp_path / "absent": "no such file",
        tmp_path: "is not a project",
        new.folder / "train.json": "no entity has `entity_linking`",
        unrelated: "none of its documents",
    }.items():
        with pytest.raises(LdrError, match=cause):
            new.carry(source)
    assert decisions.load(new.folder) == []


def test_linked_docred_by_name(tmp_path, monkeypatch):
    new = project(tmp_path / "new", [OLD], PAGES)
    with mirroring(monkeypatch, tmp_path / "downloads") as mirror:
        for each in downloads.named("linked-docred"):
            own = [published()] * (each.path.name == "test.json")
            mirror.publish(each, documents(each.documents[0], *own))
        assert new.carry("linked-docred").new == 4
    assert {it.annotator for it in decisions.load(new.folder)} == {"Linked-DocRED (test.json)"}


def test_docred_to_redocred(tmp_path, data):
    """Each old entity gets a page of its own, so a link that lands elsewhere shows."""
    source = [json.loads(it.data) for it in corpus.records(data / "docred/dev_699.json.gz")]
    right = {}
    for number, document in enumerate(source):
        pages = [link(f"P{number}-{index}") for index in range(len(document["vertexSet"]))]
        for entity, page in zip(parsed(document).entities, pages, strict=True):
            for sentence, start, end in entity.spans:
                place = (document["title"], sentence, start, end)
                right.setdefault(place, set()).add(page["wikipedia_resource"])
        source[number] = published(document, pages)
    wiki = write_wiki(tmp_path / "wiki.xml", PAGES)
    new = Project.create(tmp_path / "new", corpus=data / "redocred/dev_revised.json.gz", wiki=wiki)
    carried = new.carry(publish(tmp_path, *source))
    assert carried.total.linked > 100 * carried.reasons.get("joined", 1)
    for document in built(new, "dev_revised"):
        for entity in document["entities"]:
            if (page := entity["entity_linking"]["wikipedia_resource"]) not in (None, "#ignored#"):
                for each in entity["mentions"]:
                    assert page in right[document["title"], each["sent_id"], *each["pos"]]
