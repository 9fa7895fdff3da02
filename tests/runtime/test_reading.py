"""What the readers make of inputs whose spaces and separators matter."""

import random

import pytest

import gridlang
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.like import Pattern


def rows_read(form, text):
    """The grid's rows, and the rest of the input."""
    source = f"read grid {form}\nwhile not eof: print read word"
    result = gridlang.compile(source).run(text)
    assert result.warnings == ()
    return result.grid, result.output.split()


@pytest.mark.parametrize("before, after", [("", ""), ("", "  "), ("  ", ""), ("", "\r")])
@pytest.mark.parametrize(
    "rows",
    [
        ["* *", "   ", "* *"],
        ["   ", " * ", "***"],
        ["***", "***", "   "],
        ["XO", "X "],
        ["#", " ", "#"],
    ],
)
def test_rows_of_the_stated_width_are_the_cells(rows, before, after):
    text = "".join(f"{before}{row}{after}\n" for row in rows) + "0 0\n"
    form = f"{len(rows)} by {len(rows[0])} of chars"
    assert rows_read(form, text) == (list(map(list, rows)), ["0", "0"])


def test_a_longer_line_of_spaces_is_only_a_blank_line():
    assert rows_read("1 by 2 of chars", "   \nab \n") == ([["a", "b"]], [])


def test_any_picture_is_read_back():
    chance = random.Random(1)
    program = gridlang.compile("repeat 2:\n read h, w\n read grid h by w of chars\n print grid")
    for _ in range(300):
        h, w = chance.randint(1, 4), chance.randint(1, 5)
        picture = "".join("".join(chance.choices("  #", k=w)) + "\n" for _ in range(h))
        result = program.run(f"{h} {w}\n{picture}" * 2)
        assert (result.output, result.warnings) == (picture * 2, ())


@pytest.mark.parametrize(
    "form, text, rows, rest",
    [
        ("of raw chars", "  a\n b\nccc d\n\nx", ["  a  ", " b   ", "ccc d"], ["x"]),
        ("of raw chars", "\n  a\r\n \r\n  b", ["  a", "   ", "  b"], []),
        ("3 by 2 of raw chars", "\n a  \nb\nx", ["  ", " a", "b "], ["x"]),
        ("3 lines of raw chars", " a\n\nb\nx", [" a", "  ", "b "], ["x"]),
        ("0 lines of raw chars", "x", [], ["x"]),
    ],
)
def test_a_raw_picture(form, text, rows, rest):
    assert rows_read(form, text) == (list(map(list, rows)), rest)


def test_a_raw_line():
    source = 'read n\nrepeat 4: print "[" + read raw line + "]"'
    assert gridlang.compile(source).run("1   a \n  b \n\n \n").output == "[  a ]\n[  b ]\n[]\n[ ]\n"


@pytest.mark.parametrize("size", ["", "2 by 3"])
@pytest.mark.parametrize(
    "text",
    [
        "1,-2,300\n40,5,6\n",
        "1, -2, 300\n40, 5, 6",
        "1;-2;300\r\n40;5;6\r\n",
        " 1 ; -2 ; 300\n40 ;  5 ;   6\n",
        "1,-2,300,\n40,5,6,,\n",
        '"1"\t"-2"\t"300"\n"40"\t"5"\t"6"\n',
        '"1","-2","300"\n"40","5","6"\n',
    ],
)
def test_a_grid_with_separators(size, text):
    assert rows_read(size, text) == ([[1, -2, 300], [40, 5, 6]], [])


def test_the_size_says_that_commas_are_between_cells():
    assert rows_read("2 by 2", "100,200\n3,400") == ([[100, 200], [3, 400]], [])


@pytest.mark.parametrize(
    "source, text, output",
    [
        ("read x, y\nprint x, y", "3,4", "3 4"),
        ("read x, y\nprint x, y", "3, -4", "3 -4"),
        ("read x, y\nprint x, y", "3 ;4", "3 4"),
        ("read x, y\nprint x, y", "498,400", "498 400"),
        ("read a, b, c, d\nprint a, b, c, d", "1,2 3,4", "1 2 3 4"),
        ("read x, y\nprint x, y, read word", "3 4 ;", "3 4 ;"),
        ("print read word, read position, read word", "go 3,4 now", "go 3 4 now"),
        ("print read (read int) ints", "3,,\n7,8,9", "7 8 9"),
        ("while not eof: print read position", "1,2\n3 4\n5, 6", "1 2\n3 4\n5 6"),
        ("read h, w\nread grid h by w\nprint grid", "1,3,\n4,5,6", "4 5 6"),
    ],
)
def test_integers_with_separators(source, text, output):
    result = gridlang.compile(source).run(text)
    assert (result.output, result.warnings) == (output + "\n", ())


@pytest.mark.parametrize(
    "source, text",
    [
        ("read n", "1,000"),
        ("read n", "-12,345"),
        ("read a, b", "1,000"),
        ("read a, b", "1,234 5"),
        ("read a, b, c", "1,234 5"),
        ("print read position", "1,000 2"),
        ("read grid", "1,000"),
        ("read grid", "1,234\n12,345"),
        ("read grid", "1,234 5\n1 2"),
        ("read grid", "1,234;5\n1;2"),
        ("read grid 1 by 1", "1,234"),
        ("read grid 1 by 2", "1,000"),
        ("read grid 1 by 2", "1,234, 5"),
        ("read grid 3 by 2", "1,234 5\n1 2\n3 4"),
        ("read grid 1 by 2", '"1,234",5'),
    ],
)
def test_a_comma_between_thousands_is_named(source, text):
    with pytest.raises(gridlang.GridlangError, match="without commas"):
        gridlang.compile(source).run(text)


@pytest.mark.parametrize(
    "source, text", [("read n", "3,4"), ("read a, b", "1,2,3"), ("read a, b", "1,5;2,5")]
)
def test_separated_integers_are_taken_all_or_not_at_all(source, text):
    with pytest.raises(gridlang.GridlangError, match="expected an integer"):
        gridlang.compile(source).run(text)


@pytest.mark.parametrize(
    "form, text",
    [
        ("of words", "1,2 3,4\n5,6 7,8"),
        ("2 by 1 of words", "a,b\nc,d"),
        ("of words", "2 2\n1 3\n4 5"),
        ("of chars", "123\n456"),
        ("of chars", "1 2 3\n4 567"),
        ("of chars", ",,,\n.,."),
        ("of chars", "가나\n\U0001f600\u2764"),
        ("2 by 2 of chars", "##\n\n##"),
        ("", "1\t\t2\n3\t\t4"),
    ],
)
def test_a_plain_grid_gets_no_warning(form, text):
    assert gridlang.compile(f"read grid {form}").run(text).warnings == ()


def test_each_blank_line_is_looked_at_only_a_few_times():
    class Counting(Reader):
        looks = 0

        def has_line(self, number):
            self.looks += 1
            return super().has_line(number)

    reader, lines = Counting(["", "a\n" + "\n" * 2000 + "b\n"].pop), []
    while not reader.at_end():
        lines.append(reader.line())
    assert lines == ["a", *[""] * 2000, "b"]
    assert reader.looks < 5 * len(lines)


def test_like_matches_the_same_with_and_without_backtracking():
    chance, matches = random.Random(2), 0
    for _ in range(400):
        words = tuple(chance.random() < 0.6 for _ in range(chance.randint(1, 3)))
        inner = [chance.choice(["a", " ", "-", "1", "a ", " -"]) for _ in words[1:]]
        pieces = (chance.choice(["", "a", " "]), *inner, chance.choice(["", "1", " "]))
        pattern = Pattern(pieces, words)
        for _ in range(20):
            holes = ["".join(chance.choices("a-11 1", k=chance.randint(1, 3))) for _ in words]
            text = "".join(map(str.__add__, pieces, [*holes, ""]))
            match = pattern.whole.fullmatch(text)
            assert pattern.without_backtracking(text) == (match and list(match.groups()))
            matches += bool(match)
    assert matches > 1000
