"""Comparing outputs with answers, and drawing the difference."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlang.tools.judge.comparison import MODES, compare
from gridlang.tools.judge.side_by_side import side_by_side


@pytest.mark.parametrize(
    "answer, equal_in",
    [
        (b"1 2\n3\n", "exact lines tokens"),
        (b"1 2\n3", "lines tokens"),
        (b"\xef\xbb\xbf1 2\r\n3\r\n", "lines tokens"),
        ("1 2\r\n3\r\n".encode("utf-16"), "lines tokens"),
        ("1\xa02\n3\n".encode(), "lines tokens"),
        (b"1\t2\n3\n", "lines tokens"),
        (b"1 2  \n3\t\n\n \n", "lines tokens"),
        (b" 1 2\n3\n", "tokens"),
        (b"\n1 2\n3\n", "tokens"),
        (b"1  2\n3\n", "tokens"),
        (b"1 2\n\n3\n", "tokens"),
        (b"1 2 3\n", "tokens"),
        (b"12\n3\n", ""),
        (b"1 2\n03\n", ""),
        (b"1 2\n", ""),
        (b"1 2\n3\n4\n", ""),
        (b"", ""),
    ],
)
def test_what_each_mode_forgives(answer, equal_in):
    assert [mode for mode in MODES if not compare(answer, b"1 2\n3\n", mode)] == equal_in.split()


def test_a_tab_in_the_output_counts():
    assert compare(b"1 2", b"1\t2") and not compare(b"1\t2\r\n", b"1\t2\n")


def drawn(answer, output, mode="lines", width=80):
    rows = side_by_side(compare(answer.encode(), output.encode(), mode), width)
    return [row.plain for row in rows]


def test_the_first_differing_cell_is_marked():
    assert drawn("1 2\n10 25 3\n", "1 2\n10 26 4\n") == [
        "expected   | actual",
        "1: 1 2     | 1: 1 2",
        "2: 10 25 3 | 2: 10 26 4",
        "      ^^   |       ^^",
    ]


def test_a_cell_of_a_grid_of_characters_is_one_character():
    assert drawn("#.#\n.가.\n", "#.#\n.가#\n")[2:] == ["2: .가.  | 2: .가#", "      ^  |       ^"]


def test_what_is_invisible_is_shown():
    assert drawn(" 1  2\n", "1\t2\x1b[2J\n")[1] == "1: ·1··2 | 1: 1\\t2\\x1b[2J"
    assert drawn("\ufeff1 \r\n", "1\n", "exact")[1] == "1: \\ufeff1·\\r\\n | 1: 1\\n"
    assert drawn("\n1\n", "")[1] == "1: (blank line) | 1: (no more lines)"


def test_tokens_are_marked_where_each_side_has_them():
    difference = compare(b"1 2 3", b"1\n2\n4", "tokens")
    assert (difference.expected.line, difference.expected.cell) == (0, "3")
    assert (difference.actual.line, difference.actual.cell) == (2, "4")


def test_a_large_output_is_shown_around_its_difference():
    line = "1 " * 5000
    rows = drawn(f"{line}7 {line}\n" * 300, f"{line}7 {line}\n" * 200 + f"{line}8 {line}\n")
    assert len(rows) <= 10 and max(map(len, rows)) <= 80
    [(text, carets)] = [pair for pair in zip(rows, rows[1:], strict=False) if "^" in pair[1]]
    assert text.startswith("201: ...")
    assert [text[column] for column, sign in enumerate(carets) if sign == "^"] == ["7", "8"]


TEXTS = st.lists(st.sampled_from([*"12 \t\n\r가\x1b\u0301\ufeff", "x" * 50, "\t" * 30])).map(
    "".join
)


@given(TEXTS, TEXTS, st.sampled_from(MODES))
def test_any_difference_can_be_drawn(answer, output, mode):
    if difference := compare(answer.encode(), output.encode(), mode):
        rows = side_by_side(difference, 80)
        assert all(row.plain.isprintable() and row.cell_len <= 80 for row in rows)
        assert any("^" in row.plain for row in rows)
    else:
        assert mode != "exact" or answer == output
