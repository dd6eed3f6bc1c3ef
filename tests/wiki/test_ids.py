import csv
import io

import pytest

from linkeddocred.errors import LdrError
from linkeddocred.wiki.local import open_ids

IDS = {
    "Q10": "Q7",
    '"Heroes"': "Q1",
    '"Weird Al" Yankovic': "Q2",
    "Paris, Texas": "Q3",
    "Ł;ź": "Q4",
}


@pytest.fixture
def opened(tmp_path):
    def open_text(text):
        (tmp_path / "ids").write_bytes(text.encode())
        return open_ids(tmp_path / "ids", tmp_path / "cache")

    return open_text


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("heading", [[], [("title", "id")]])
@pytest.mark.parametrize("order", [1, -1])
def test_as_spreadsheets_save_it(opened, separator, quoting, heading, order):
    text = io.StringIO()
    rows = [row[::order] for row in (*heading, *IDS.items(), ("", ""))]
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    assert opened("\ufeff" + text.getvalue()).ids([*IDS, "Title", "Nowhere"]) == IDS


def test_between_bare_tabs_quotes_belong_to_the_title(opened):
    ids = {'"Yes, Virginia"': "Q9", **IDS}
    text = "".join(f"{title.replace(' ', '_')}\t{id}\n" for title, id in ids.items())
    assert opened(text).ids([*ids, "Heroes", "Yes, Virginia"]) == ids


@pytest.mark.parametrize(
    "text",
    [
        '"Paris, Texas"\tQ3\n',
        'My ids\n\ntitle,id,\n"Paris, Texas",Q3,\nOslo,,\n',
        "page_id\tpage_title\tqid\n12\tparis,_Texas\t q3 \n",
        "http://www.wikidata.org/entity/Q3,https://en.wikipedia.org/wiki/Paris%2C_Texas",
        "Paris, Texas\tQ3\nParis,_Texas\tQ3\n",
    ],
)
def test_other_forms(opened, text):
    assert opened(text).ids(["Paris, Texas", "Oslo"]) == {"Paris, Texas": "Q3"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A b\tQ1\nC\tQ2\nA_b\tQ3\n", '"A b" has two ids, Q1 on line 1 and Q3 on line 3'),
        ("A\tQ1\nB\t12\n", "line 2: expected a title and a Wikidata id"),
        ("A,Q1\nB,Q2\nParis, Texas,Q3\n", "line 3: expected 2 columns"),
        ("1\tA\tQ1\n", "which column"),
        ("title\tid\n", "not a table"),
    ],
)
def test_bad_tables(opened, tmp_path, text, message):
    with pytest.raises(LdrError, match=message):
        opened(text)
    assert list(tmp_path.glob("cache/*")) == []


def test_the_real_table(data, tmp_path):
    path = data / "abstracts" / "wikidata-ids.tsv"
    expected = dict(line.split("\t") for line in path.read_text("utf-8").splitlines()[1:])
    assert open_ids(path, tmp_path).ids(expected) == expected
