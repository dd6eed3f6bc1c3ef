from linkeddocred.wiki import anchors
from tests.wiki.exports import desktop, export, page, revision, triples, wiki_of


def test_a_table_of_its_own(tmp_path):
    path = tmp_path / "anchors.sqlite"
    first = [("U.S.", "United States"), ("U. S.", "United States"), ("city", "City")]
    second = [("U.S.", "United States"), ("U.S.", "US Navy"), ("U.S.!", "Song"), ("U.S.A", "USA")]
    anchors.write(path, iter([first, second, []]))
    assert anchors.read(path, ["U . S .", "U.S.", "u.s.", "U", "city", ""]) == {
        "U.S.": {"US Navy": 1, "United States": 2}
    }


def test_a_dump_counts_each_article_once_as_it_now_is(tmp_path):
    old, new = revision("[[Paris, Texas|Paris]]"), revision("[[paris|Paris]] [[Paris]]", 2)
    content = export(
        page("A", old),
        page("B", revision("[[Paris]]ian <!-- [[Paris]] --> [[France#Paris|Paris]] [[Łódź]]")),
        page("A", new),
        page("Paris (x)", revision("[[Paris (band)|Paris]] {{disambiguation}}")),
        page("Lutetia", revision("#REDIRECT [[Paris]]")),
        page("C", revision("==Later==\n[[Lutetia|''Paris'']]")),
    )
    [source] = wiki_of(tmp_path, {"dump": content}).sources
    assert source.anchors(["Paris", "Parisian", "Łódź"]) == {
        "Paris": {"Paris": 1, "Lutetia": 1},
        "Parisian": {"Paris": 1},
        "Łódź": {"Łódź": 1},
    }


def test_saved_pages_know_and_abstracts_do_not(tmp_path):
    html = desktop("A", '<p>In <a href="/wiki/New_York_City">New York</a>.</p>')
    saved, abstracts = wiki_of(tmp_path, {"a": html, "b": triples({"B": "New York."})}).sources
    assert saved.anchors(["New York"]) == {"NewYork": {"New York City": 1}}
    assert abstracts.anchors(["New York"]) == {}
