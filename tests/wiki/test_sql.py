import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkeddocred.errors import LdrError
from linkeddocred.wiki import sql
from tests.wiki.exports import sql_table

AWKWARD = st.text("ab'\"\\(),;\n\r\0é ", max_size=12)
TABLE = sql_table("t", "abc", [(1, "x'),(", None), (-2.5e-07, "", "y")])


def read(content):
    found = sql.rows("t.sql", io.BytesIO(content), {"t": "ca"})
    return [tuple(map(sql.text, row)) for _, row in found if row]


@given(st.lists(st.tuples(AWKWARD, AWKWARD, AWKWARD), min_size=1), st.sampled_from([",", ",\r\n"]))
def test_any_text_comes_back(rows, between):
    assert read(sql_table("t", "abc", rows, between)) == [(c, a) for a, _, c in rows]


def test_other_spellings():
    content = b"INSERT IGNORE INTO t (`c`, a) VALUES ( _binary 'it''s', 0x4869 ), (NULL, 'NULL');"
    assert read(content) == [("it's", "Hi"), ("", "NULL")]


def test_rows_across_many_reads(monkeypatch):
    monkeypatch.setattr(sql, "MAX_ROW_BYTES", 70)
    rows = [(f"it's {n}", n, "x" * (n % 40)) for n in range(500)]
    other = sql_table("other", "a", [("INSERT",)] * 300)
    assert read(other + sql_table("t", "abc", rows)) == [(c, a) for a, _, c in rows]


def test_cut_off_anywhere_in_the_rows():
    for length in range(TABLE.index(b"INSERT"), TABLE.index(b"ENABLE")):
        with pytest.raises(LdrError, match=r"t\.sql, line \d+: .*cut off"):
            read(TABLE[:length])


@given(st.integers(0, len(TABLE)), st.integers(0, 9), AWKWARD.map(str.encode) | st.binary())
def test_damage_gives_rows_or_a_message(at, length, damage):
    with suppress(LdrError):
        assert all(len(row) == 2 for row in read(TABLE[:at] + damage + TABLE[at + length :]))


@pytest.mark.parametrize("filler", [b"'", b"\\", b"(", b" ", b"a", b"'',"])
def test_a_row_that_never_ends(filler):
    with pytest.raises(LdrError, match="line 1: a row is cut off"):
        read(b"INSERT INTO t (a,c) VALUES ('" + filler * 3 * sql.MAX_ROW_BYTES)
