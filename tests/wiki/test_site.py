import pytest

from linkeddocred.wiki.site import ENGLISH, Kind, Site


@pytest.mark.parametrize(
    ("kind", "destinations"),
    [
        (Kind.ARTICLE, ["Star Wars: Episode IV", "CSI: Miami", "Ys: Origin", ":Help", "File"]),
        (Kind.FILE, ["File:X.jpg", " image : X.jpg"]),
        (Kind.HIDDEN, ["Category:X", "fr:X", "zh-min-nan:X"]),
        (Kind.OTHER, [":de:X", "wikt:x", "s:X", "commons:X", ":File:X", "WP:X", "user_talk:X"]),
    ],
)
def test_kind(kind, destinations):
    assert {ENGLISH.kind(destination) for destination in destinations} == {kind}


def test_article_is_a_clean_legal_title():
    assert ENGLISH.article(":new_york#Early_days") == ("New york", "Early days")
    assert [ENGLISH.article(written) for written in ("#Life", "a<b", "Talk:X")] == [None] * 3


def test_a_sites_own_names_join_the_english_ones():
    site = Site.with_namespaces({"": 0, "Stampa": 6, "Kategorija": 14, "Utent": 2})
    written = ["stampa:X", "File:X", "Kategorija:X", "Utent:X", ":X"]
    kinds = [Kind.FILE, Kind.FILE, Kind.HIDDEN, Kind.OTHER, Kind.ARTICLE]
    assert [site.kind(destination) for destination in written] == kinds
