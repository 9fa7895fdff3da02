"""Shrinking a failing input."""

from pathlib import Path

import pytest
from support import sampled
from support.judging import write

from gridlang.tools.judge.processes import Supervisor
from gridlang.tools.judge.shrinking.shrinker import Shrinker
from gridlang.tools.judge.verdicts import Rules, Submission


def lines(text):
    return text.replace(" / ", "\n") + "\n"


# What the program reads, an input, and the smallest one with a 7 or an X that it can read.
FORMS = {
    "width first": (
        "read t, w, h\nread grid h by w",
        "3 3 3 / 1 1 1 / 1 7 1 / 1 1 1",
        "1 1 1 / 7",
    ),
    "square": ("read n\nread grid n by n of chars", "4 / .... / ...X / .#.. / ....", "1 / X"),
    "power of two": (
        "read n\nread grid 2**n by 2**n of digits",
        "2 / 0000 / 0000 / 0007 / 0000",
        "1 / 07 / 00",
    ),
    "no size": ("read grid of chars", "#.# / #X# / ###", "X"),
    "fixed size": ("read grid 2 by 2", "5 6 / 7 8", "1 1 / 7 1"),
    "twice as many": ("read n\nprint read 2 * n ints", "3 / 1 1 1 1 7 1", "1 / 7 1"),
    "rows as words": ("read h, w\nrepeat h: read word", "3 4 / .... / ..X. / ....", "1 1 / X"),
    "cell by cell": (
        "read h, w\nrepeat h * w: read int",
        "2 3 / 1 1 1 / 1 7 1",
        "1 1 / 7",
    ),
    "records": (
        'repeat read int:\n    if read word == "add": read a, b',
        "4 / add 1 2 / pop / add 7 9 / pop",
        "1 / add 1 7",
    ),
    "several tests": (
        "repeat read int:\n    read n\n    read grid n by n",
        "3 / 1 / 1 / 2 / 1 1 / 7 1 / 2 / 1 1 / 1 1",
        "1 / 1 / 7",
    ),
    "until 0": (
        "read n\nwhile n:\n    read grid n by n\n    read n",
        "1 / 1 / 2 / 1 7 / 1 1 / 1 / 1 / 0",
        "1 / 7 / 0",
    ),
    "until the end": ("while not eof: read a, b", "1 2 / 3 4 / 1 7 / 5 6", "1 7"),
    "through a function": (
        "def next():\n    return read int\nn = next()\nrepeat n: k = next()",
        "3 / 1 / 7 / 1",
        "1 / 7",
    ),
    "sentences": ("while not eof: read line", "rect 3x4 / move y=7 by 20", "move y=1 by 7"),
    "up to a crash": (
        "repeat read int:\n    read a, b\n    assert b != 7",
        "5 / 1 2 / 1 7 / 3 4 / 3 4 / 3 4",
        "1 / 1 7",
    ),
}


def shrunk(folder, source, text, fails, is_cautious=False):
    write(folder, {"p.grid": source})
    program = Submission(folder / "p.grid", optimized=False)
    with Supervisor() as supervisor:
        shrinker = Shrinker(supervisor, program, Rules(), fails, lambda: None, is_cautious)
        shrinker.run(text)
    return shrinker.shape.text


@pytest.mark.parametrize("form", sampled(FORMS, 5))
@pytest.mark.slow
def test_sizes_stay_consistent(tmp_path, form):
    source, given, smallest = FORMS[form]
    found = shrunk(tmp_path, source, lines(given), lambda text: "7" in text or "X" in text)
    assert found == lines(smallest)


def test_coordinates_follow_their_cells(tmp_path):
    def points_at_x(text):
        _, place, *rows = text.split("\n")
        row, column = map(int, place.split())
        return row > 0 and column > 0 and "".join(rows[row - 1 : row])[column - 1 : column] == "X"

    source = "read h, w\nstart = read position\nread grid h by w of chars"
    given = lines("4 5 / 4 3 / ..... / ..... / ..... / ..X..")
    assert shrunk(tmp_path, source, given, points_at_x) == lines("1 1 / 1 1 / X")


@pytest.mark.slow
def test_without_a_validator_a_wall_stays(tmp_path):
    given = lines("##### / #...# / #.X.# / #...# / #####")
    found = shrunk(tmp_path, "read grid of chars", given, lambda text: "X" in text, True)
    assert found == lines("### / #X# / ###")


# The program is wrong when the largest value is not in the first row.
FILES = {
    "p.grid": "read h, w\nread grid h by w\nprint max(row 0)",
    "r.grid": "read h, w\nread grid h by w\nprint max(grid)",
    "g.grid": "print 4, 3\nnew grid 4 by 3 filled 0\npour 11..22 into grid\nprint grid",
}
STRESS = "stress", "p.grid", "--generator", "g.grid", "--reference", "r.grid", "--count", 1


def saved():
    return {path.name: path.read_text() for path in Path("cases/p").iterdir()}


def test_the_original_is_kept_beside_the_shrunk_case(here):
    here.write(FILES)
    assert "it shrinks to:" not in here(*STRESS, "--no-shrink").stdout
    original = saved()
    assert "stopped after 0.001 s" in here(*STRESS, "--shrink-time", 0.001).stdout
    assert saved() == original and len(original) == 2
    done = here(*STRESS, "--shrink-time", 300)
    assert done.returncode == 1 and "WA on the shrunk input" in done.stdout
    assert saved().items() > original.items() and saved()["stress-1-shrunk.out"] == "2\n"
    assert sorted(saved()["stress-1-shrunk.in"].split()) == [*"111222"]


@pytest.mark.slow
def test_a_validator_keeps_it_within_the_constraints(here):
    here.write({**FILES, "v.grid": "read h, w\nassert h >= 3"})
    here(*STRESS, "--validator", "v.grid", "--shrink-time", 300)
    assert saved()["stress-1-shrunk.in"].startswith("3 1\n")
    here.write({"v.grid": "assert False"})
    done = here(*STRESS, "--validator", "v.grid")
    assert done.returncode == 2 and "rejected every input" in done.stderr


@pytest.mark.slow
def test_the_reference_must_succeed_and_the_error_stay_the_same(here):
    program = "read n\nxs = read n ints\nassert n != 3\nassert n < 4"
    here.write({"p.grid": program, "g.grid": "print 6\nprint [1] * 6"})
    here.write({"r.grid": "read n\nassert n != 4"})
    here(*STRESS, "--shrink-time", 300)
    assert saved()["stress-1-shrunk.in"] == "5\n1 1 1 1 1\n"
