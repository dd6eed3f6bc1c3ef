"""Invented pages with the histories that real ones have."""

from datetime import UTC, datetime

from linkeddocred.wiki.live import open_live

AS_OF = datetime(2018, 5, 24, tzinfo=UTC)
CONTACT = "operator@example.org"
HIDDEN = "2018-05-13"
RENAMED = ("Quillon Crossing", "Quillon Bridge")

MILL = (
    "'''Orsk Mill''' is a watermill beside [[Vellmark Abbey]] that ground barley for the monks "
    "until a flood took its wheel. It stood empty for a century, and was then restored by "
    "volunteers, who open it to visitors on the first Sunday of every month in the summer."
)
PAGES = {
    "Vellmark Abbey": {
        "2016-01-01": "An abbey, years before.",
        "2018-01-01": "An abbey, months before.",
        "2018-05-01": "An abbey, just before.",
        "2018-05-20": "'''Vellmark Abbey''' is an abbey.\n== History ==\nIt is old.",
        "2018-06-01": "An abbey, just after.",
        "2018-08-01": "An abbey, in between.",
        "2018-12-01": "An abbey, months after.",
        "2022-01-01": "'''Vellmark Abbey''' is a ruin.\n== History ==\nIt fell.",
    },
    "Quillon Crossing": {
        "2017-01-01": "The '''Quillon Crossing''' is a stone bridge of seven arches that carries "
        "the road to [[Old Vellmark|Vellmark]] over the marshes of [[Tarnby Fen]]."
    },
    "Orsk Mill": {
        "2015-01-01": "A mill.",
        "2016-01-01": MILL,
        "2017-01-01": "#REDIRECT [[Vellmark Abbey#Mill]]",
        "2017-02-01": "#REDIRECT [[Vellmark Abbey#Mill]]\n[[Category:Mills]]",
    },
    "Old Vellmark": {"2012-01-01": "#REDIRECT [[Vellmark Priory]]"},
    "Vellmark Priory": {"2012-01-01": "#REDIRECT [[Vellmark Abbey#Priory]]"},
    "Round one": {"2012-01-01": "#REDIRECT [[Round two]]"},
    "Round two": {"2012-01-01": "#REDIRECT [[Round one]]"},
    "Tarnby Fen": {"2012-01-01": "'''Tarnby Fen''' may refer to:\n* [[Vellmark Abbey]]"},
    "Tarnby (surname)": {"2012-01-01": "'''Tarnby''' is a surname.\n{{surname}}"},
    "Newcomer Hall": {"2020-01-01": "A new hall.", "2020-02-01": "A finished hall."},
    "Libelled Lane": {
        "2018-04-01": "A quiet lane.",
        HIDDEN: "Something hidden.",
        "2018-06-01": "A quiet lane.",
    },
}


def opened(api, folder, contact=CONTACT, as_of=AS_OF):
    return open_live(api, folder / "evidence.sqlite", as_of=as_of, contact=contact)
