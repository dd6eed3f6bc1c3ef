"""A corpus with an entity of every status, and text that each format could misread."""

from tests import kit

ANNOTATOR = "someone@example.org"
ADA = kit.doc(
    "Ada Lovelace",
    "{Ada Lovelace|PER} was a mathematician who was born in {London|LOC} in {1815|TIME} .\n"
    "The {Countess|PER} wrote to {Mr Nobody|PER} and {Mrs Unsettled|PER} about the engine .",
    [
        ("P19", 0, 1, [0]),
        ("P569", 0, 2, [0]),
        ("P460", 0, 3, [1]),
        ("wrote to>", 3, 4, [1]),
        ("P1327", 0, 5, []),
        ("P276", 2, 1, []),
    ],
)
PAGES = {
    "Ada Lovelace": "'''Ada Lovelace''' was a mathematician who was born in [[London]] in 1815."
    " The Countess wrote to Mr Nobody and Mrs Unsettled about the engine.",
    "London": "'''London''' is a city.",
}
ODD_PAGE = 'AC/DC? 100% "é" \\ +'
ODD_ADDRESS = "https://en.wikipedia.org/wiki/AC/DC%3F_100%25_%22%C3%A9%22_%5C_%2B"
ODD_NAMES = ["=1+1", '<b>"x"\\n\\', "a\r\nb\u2028c\x01", "@SUM(A1)", "-2", "'+1", "NA", "😀"]
ODD = {
    "title": '=HYPERLINK("a/b?c%")',
    "sents": [["😀", *ODD_NAMES]],
    "vertexSet": [
        [{"name": name, "sent_id": 0, "pos": [at, at + 1], "type": "<odd type>"}]
        for at, name in enumerate(ODD_NAMES, 1)
    ],
    "labels": [],
}
HIDDEN = kit.doc("Hidden", "{It|MISC} is {London|LOC} , the {Smoke|LOC} , not {Ys|LOC} .", None)
BARE = kit.doc("1984", "{null|MISC}", [])
