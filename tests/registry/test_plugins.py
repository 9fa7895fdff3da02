"""Plugins that work: the manual's example, installed, and the ways of writing and loading one."""

import os
import shutil
import subprocess
import sys
from itertools import accumulate

import pytest
from support import environment
from support import gridlang as command
from support.extending import documented_file, install, write

import gridlang
from gridlang import GridlangError

EXTRAS = documented_file("extras.py")
BOARD = [[(7 * r + 3 * c) % 5 for c in range(4)] for r in range(4)]
KNIGHTS = "[(0, 3), (2, 3), (3, 0), (3, 2)]"  # what a knight at (1, 1) attacks on the board
GUARDED = "new grid 1 by 3 filled 1\naccumulate grid\nprint grid, count(knights (0, 0))\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return install(tmp_path_factory.mktemp("site"), "extras", EXTRAS).parent


@pytest.fixture
def run(site, monkeypatch):
    """Runs a program on the board, with the example installed."""
    monkeypatch.syspath_prepend(site)
    return lambda source: gridlang.compile(source).run(grid=BOARD)


def test_the_example_fits_on_a_screen():
    assert len(EXTRAS.splitlines()) <= 30


@pytest.mark.parametrize(
    "line",
    [
        "shift {} forward by 3",
        "shift {} left",
        "rotate {}",
        "reverse {}",
        "sort {} by -it",
        "fill {} with it + here.row",
        "pour 1..4 into {}",
        "swap {} with row 1",
        "slide {} forward through 3 merging",
        "show {}",
        "accumulate {}",
        "fill {} where it > 1 with 9",
        "fill ring except {} with 9",
        "print [count(part) for part in components of {}]",
        "distances from {} through cells unreached -1",
    ],
)
def test_the_new_region_works_with_every_verb(line, run):
    result = run(line.format("knights (1, 1)"))
    assert result == run(line.format(f"({KNIGHTS} where True)"))
    assert result != run("pass")


@pytest.mark.parametrize(
    "region",
    [
        *["grid", "row 1", "col 2", "diagonal", "antidiagonal", "ray (0, 0) toward down", "ring"],
        *["spiral outward", "zigzag", "box (1, 1) to (2, 3)", "neighbors (1, 1)", "around (2, 2)"],
        *["cells where it > 1", "ring except row 0", "flood from (0, 0) through col 0", KNIGHTS],
        "ring of box (0, 0) to (2, 2)",
    ],
)
def test_the_new_verb_works_on_every_region(region, run):
    lines = run(f"for p in {region}: print p").output.splitlines()
    places = [tuple(map(int, line.split())) for line in lines]
    expected = [row[:] for row in BOARD]
    for (r, c), total in zip(places, accumulate(BOARD[r][c] for r, c in places), strict=True):
        expected[r][c] = 10 + total
    assert run(f"accumulate {region} from 10").grid == expected


@pytest.mark.parametrize("plural", ["rows", "cols", "rings", "blocks 2", "runs of row 0"])
def test_the_new_verb_works_on_plurals(plural, run):
    result = run(f"accumulate {plural} from 1")
    assert result == run(f"for one in {plural}: accumulate one from 1") != run("pass")


def test_the_new_region_lies_where_of_says(run):
    other = "other = new grid 3 by 3 filled 7 numbered from 1\n"
    assert run(f"{other}print knights (1, 1) of other").output == "7 7\n"
    assert run("print count(knights (1, 1) of box (0, 0) to (2, 3))").output == "2\n"


def test_at_once_and_trial_stay_right(run):
    held_back = run("at once:\n    accumulate row 0\n    pour values(row 0) into row 1")
    assert held_back.grid == [[*accumulate(BOARD[0])], BOARD[0], *BOARD[2:]]
    with pytest.raises(GridlangError, match="is given both"):
        run("at once:\n    accumulate row 0\n    accumulate row 0 from 1")
    tried = run("trial:\n    accumulate grid\n    fill knights (1, 1) with 0\n    print grid[3, 3]")
    assert (tried.output, tried.grid) == (f"{sum(map(sum, BOARD))}\n", BOARD)


def test_loops_see_what_the_new_verb_does(run):
    step = "\n    accumulate ring\n    fill grid with it % 3"
    assert run(f"repeat 1000 skipping cycles:{step}") == run(f"repeat 1000:{step}")
    settles = "repeat until stable counting n: accumulate (0, 0) where it < 3 from 1\nprint n"
    assert run(settles).output == "3\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('accumulate ring from "x"', "expected an integer"),
        ('accumulate (new grid 1 by 1 filled "x")', "expected a region of integers"),
        ("print knights 3", "expected a position"),
        ("accumulate", r"accumulate REGION \[from START\]"),
    ],
)
def test_uses_are_checked_before_running(source, message, run):
    with pytest.raises(GridlangError, match=message):
        gridlang.compile(f"new grid 2 by 2 filled 0\n{source}")


def test_a_variable_runs_the_same_after_its_word_becomes_a_phrase(site, tmp_path):
    program = write(
        tmp_path / "old.grid",
        """\
        record Side(knights, accumulate)
        def accumulate(knights, by=1):
            return knights + by
        read knights
        new grid from [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
        print knights -1, knights, accumulate(knights), [knights for knights in 1..2]
        accumulate (knights)
        rotate ring knights - 2 by knights
        reverse row knights
        print f"{knights}", Side(knights=1, accumulate=2).knights, grid[knights, knights]
        """,
    )
    before = command("run", program, input="2")
    assert (before.stdout, before.stderr) == ("1 2 3 1 2\n2 1 9\n", "")
    after = command("run", program, input="2", env={"PYTHONPATH": str(site)})
    assert (after.stdout, after.stderr) == (before.stdout, "")
    assert "knights" in command("grammar", env={"PYTHONPATH": str(site)}).stdout


@pytest.mark.parametrize(("source", "loads_it"), [(GUARDED, True), ("print 1\n", False)])
def test_a_warm_start_imports_nothing_slow(source, loads_it, site, tmp_path):
    program = write(tmp_path / "a.grid", source)
    script = "import sys; from gridlang.cli import main; main(sys.argv[1:]); print(*sys.modules)"

    def imported():
        call = [sys.executable, "-c", script, "run", program]
        found = subprocess.check_output(call, env=environment(PYTHONPATH=str(site)), text=True)
        return set(found.splitlines()[-1].split())

    slow = {"gridlang.driver.compiler", "gridlang.registry.registry", "importlib.metadata"}
    assert slow <= imported()
    warm = imported()
    assert not warm & {*slow, "lark", "argparse", "inspect"}
    assert ("extras" in warm) == loads_it


def test_installing_and_removing_take_effect(tmp_path):
    program, site = write(tmp_path / "a.grid", GUARDED), tmp_path / "site"
    env = {"PYTHONPATH": str(site)}
    assert command("run", program, env=env).returncode == 1
    plugin = install(site, "extras", EXTRAS)
    assert command("run", program, env=env).stdout == "1 2 3 0\n"
    assert command("run", "--plugin", plugin, program, env=env).stdout == "1 2 3 0\n"  # twice
    shutil.rmtree(site / "extras-1.0.dist-info")
    assert command("run", program, env=env).returncode == 1


@pytest.mark.parametrize("way", ["file", "module", "installed"])
def test_editing_a_plugin_takes_effect_on_the_next_run(way, tmp_path):
    program, site = write(tmp_path / "a.grid", GUARDED), tmp_path / "site"
    plugin = install(site, "extras", "") if way == "installed" else site / "extras.py"
    option = {"file": ["--plugin", plugin], "module": ["--plugin", "extras"], "installed": []}[way]
    for source, expected in [
        (EXTRAS, "1 2 3 0\n"),
        (EXTRAS.replace("start + total", "start - total"), "-1 -2 -3 0\n"),
        (EXTRAS.replace("p: Position", "p: int     "), "expected an integer"),
    ]:
        os.utime(write(plugin, source), (1, 1))  # the size and the time are the same
        done = command("run", *option, program, env={"PYTHONPATH": str(site)})
        assert expected in done.stdout + done.stderr


def test_a_plugin_beside_a_program_is_not_loaded(tmp_path):
    write(tmp_path / "a.py", EXTRAS)
    assert command("run", write(tmp_path / "a.grid", GUARDED), cwd=tmp_path).returncode == 1


def test_a_package_may_gather_its_phrases_and_a_file_may_import_its_neighbours(tmp_path):
    program = write(tmp_path / "a.grid", GUARDED)
    write(tmp_path / "site/extras/inner.py", EXTRAS)
    write(tmp_path / "site/extras/__init__.py", "from .inner import knights, running_sums")
    write(tmp_path / "loose/beside.py", EXTRAS)
    loose = write(tmp_path / "loose/extras.py", "from beside import knights, running_sums")
    for plugin in "extras", "extras", loose, loose:  # cold, then warm
        done = command("run", "--plugin", plugin, program, env={"PYTHONPATH": f"{tmp_path}/site"})
        assert (done.stdout, done.stderr) == ("1 2 3 0\n", "")


OPTIONS = '''\
import functools
import typing
from gridlang import extend
from gridlang.extend import *

def logged(function):
    @functools.wraps(function)
    def call(*arguments, **named):
        return function(*arguments, **named)
    return call

@verb("""
    "mark" region ["by" value ["then" value]] [order] [twice] ["at" operand "," operand]
    !order: "near" | "far away"
          | "mid-way"
    !twice: "twice"
""")
@logged
def Mark(r: extend.IntRegion, a: int = 1, b: typing.Optional[int] = None, order: str = "",
         twice: bool = False, x: int = 0, y: int = 0):
    """Write down the options."""
    r.write([a, -1 if b is None else b, len(order), int(twice), x + y])

@verb('"두배" region "if" condition')
def 두배(r: "IntRegion", test: Condition) -> None:
    """Double some cells."""
    r.write([v * 2 if wanted else v for v, wanted in zip(r.values(), test.over(r))])

@region()
def echoes(r: Region) -> list[Region]:
    """Each cell, twice over."""
    return [r.region([p, p]) for p in r.positions()]

@maker('"census" "of" subject "looking" direction')
def shift(r: Region, d: Direction) -> tuple[dict[Cell, int], str]:
    """How many cells hold each value."""
    return {v: r.values().count(v) for v in r.values()}, str(d)
'''
OTHER = '''\
from gridlang.extend import Box, IntGrid, Grid, maker

@maker(\'\'\'"corner" "of" subject order
          !order: "first" | "last"\'\'\')
def shift(box: Box, order: str) -> IntGrid:
    """A grid of the box's size."""
    return Grid.from_rows([[box.height, box.width][:: 1 if order == "first" else -1]])
'''


@pytest.fixture(params=["", "from __future__ import annotations\n"], ids=["evaluated", "quoted"])
def plugins(request, tmp_path):
    """Two plugins with one file name, whose functions and choices have the built-in ones' names."""
    rule = '// Regions\n%extend selection: "echoes" "of" subject -> echoes  // a plural\n'
    write(tmp_path / "a/mine.lark", rule)
    sources = {"a": OPTIONS, "b": OTHER}
    return [write(tmp_path / key / "mine.py", request.param + sources[key]) for key in sources]


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("mark grid", "1 -1 0 0 0"),
        ("mark grid by 2 far away", "2 -1 8 0 0"),
        ("mark grid by 2 then 3 mid-way twice at 4, 5", "2 3 7 1 9"),
        ("mark row 0 twice", "1 -1 0 1 0"),
        ("두배 grid if it > 1 and here.col < 4", "1 4 1 6 5"),
        ("fill echoes of grid with it + 1", "2 3 2 4 6"),
        ("counts, d = census of grid looking left\ngrid[0, 0] = counts[1] * len(d)", "14 2 1 3 5"),
        ("corner of grid last", "5 1"),
        ("rowsort descending\nshift grid left", "3 2 1 1 5"),
    ],
)
def test_options_choices_and_names(source, output, plugins):
    program = gridlang.compile(f"{source}\nprint grid", plugins=plugins)
    assert program.run(grid=[[1, 2, 1, 3, 5]]).output == output + "\n"


def test_a_repeated_cell_cannot_get_two_values(plugins):
    program = gridlang.compile("pour [1, 2] into echoes of grid", plugins=plugins)
    with pytest.raises(GridlangError, match="comes twice in this region"):
        program.run(grid=[[0]])


def test_editing_the_rules_beside_a_plugin_takes_effect(plugins):
    options = [word for plugin in plugins for word in ("--plugin", plugin)]
    arguments = ["run", *options, "-e", "print len(echoes of (new grid 1 by 2 filled 0))"]
    assert command(*arguments).stdout == "2\n"
    write(plugins[0].with_suffix(".lark"), "")
    assert "there is no rule" in command(*arguments).stderr
