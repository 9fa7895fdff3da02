"""The Python API."""

import doctest
import gc
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
from support import environment
from support import gridlang as command
from support.extending import write

import gridlang
from gridlang import GridlangError, api


@pytest.mark.parametrize("module", [gridlang, api], ids=lambda module: module.__name__)
def test_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


@pytest.mark.parametrize("given", ["1 2\n3 4\n", b"\xef\xbb\xbf1 2\r\n3 4"])
def test_input_output_and_grid(given, capsys):
    result = gridlang.compile("read grid\nreverse grid\nprint sum(grid)\nshow row 0").run(given)
    assert (result.output, result.grid, result.warnings) == ("10\n", [[4, 3], [2, 1]], ())
    assert "0 | 0 1" in result.shown
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        ([[1, 2]], [[2, 1]]),
        (((True, False),), [[False, True]]),
        (["ab"], [["b", "a"]]),
        ([["ab", "c"]], [["c", "ab"]]),
        ([], []),
        ([[]], [[]]),
        (numpy.array([[1, 2]], dtype=numpy.uint8), [[2, 1]]),
        (numpy.array([[1], [2]]).T, [[2, 1]]),
        (numpy.array([[True, False]]), [[False, True]]),
        (numpy.array([["a", "b"]]), [["b", "a"]]),
        ([numpy.array([1, 2])], [[2, 1]]),
        ([[numpy.int64(1), 2]], [[2, 1]]),
    ],
)
def test_a_given_grid(grid, expected):
    assert repr(gridlang.compile("reverse grid").run(grid=grid).grid) == repr(expected)


def test_numpy_integers_do_not_overflow():
    given = numpy.array([[200]], dtype=numpy.uint8)
    assert gridlang.compile("fill grid with it ** 9").run(grid=given).grid == [[200**9]]


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ([1, 2], "a list of rows"),
        ("ab", "a list of rows"),
        ([[1, 2], [3]], "row 1 of the given grid has 1 cell"),
        ([[1, "a"]], r"\(0, 1\) of the given grid is of type str"),
        ([[1, True]], "of type bool"),
        (numpy.zeros((1, 1), dtype=complex), "of type complex"),
        (numpy.zeros((1,) * 5), "at most 4 axes"),
        ([[[1], [2]], [[3]]], "layer 1 of the given grid has 1 row"),
        ([[[1]], [["a"]]], r"\(1, 0, 0\) of the given grid is of type str"),
        ([[0] * 11], "more than 10 cells"),
        (None, "there is no grid"),
    ],
)
def test_a_bad_grid(grid, reason):
    program = gridlang.compile("reverse grid")
    with pytest.raises(GridlangError, match=reason):
        program.run(grid=grid, max_cells=10)


@pytest.mark.parametrize("backend", ["python", pytest.param("native", marks=pytest.mark.compiler)])
def test_arrays_of_floats_and_of_three_axes(backend):
    program = gridlang.compile("fill grid with it / 3 + here.layer", backend=backend)
    chance = numpy.random.default_rng(1)
    for _ in range(10):
        given = chance.normal(size=chance.integers(1, 4, 3)) * 10.0 ** chance.integers(-30, 30)
        given.flat[0] = numpy.inf
        wanted = given / 3 + numpy.arange(len(given))[:, None, None]
        assert program.run(grid=given).grid == wanted.tolist()


def test_integers_among_floats_and_four_axes():
    program = gridlang.compile("reverse grid\nprint sum(grid)")
    assert program.run(grid=[[1, 0.5]]).output == "1.5\n"
    given = numpy.arange(12).reshape(2, 1, 3, 2)
    assert program.run(grid=given).grid == numpy.flip(given).tolist()


@pytest.mark.parametrize(
    ("source", "grid", "after"),
    [
        ("spiral window", [[0, 0]], [[1, 2]]),
        ("grid = copy(row 0)", [[1], [2]], [[1]]),
        ("x = sum(grid)\nnew grid 1 by 1 filled x", [[1, 2]], [[3]]),
        ('fill grid with "#"', ["."], [["#"]]),
    ],
)
def test_a_program_may_start_from_a_given_grid_and_replace_it(source, grid, after):
    program = gridlang.compile(source)
    assert program.needs_grid
    assert program.run(grid=grid).grid == after


def test_the_type_of_a_given_grid_is_checked():
    with pytest.raises(GridlangError, match="expected text"):
        gridlang.compile("fill grid with 0").run(grid=["#"])


def test_compiling_reports_every_error_but_not_the_missing_grid():
    with pytest.raises(GridlangError) as caught:
        gridlang.compile("reverse grid\nprint a\nprint b", path="mine.grid")
    places = [str(found.span) for found in caught.value.diagnostics]
    assert places == ["mine.grid:2:7", "mine.grid:3:7"]
    assert str(caught.value).startswith("mine.grid:2:7: error: nothing is called `a`")


def test_the_parts_of_a_diagnostic():
    with pytest.raises(GridlangError) as caught:
        gridlang.compile("print 1\nprint grid[7, 0]").run(grid=[[1], [2]])
    [found] = caught.value.diagnostics
    assert isinstance(found, gridlang.Diagnostic) and found == caught.value.diagnostic
    assert (found.span.line, found.span.column, found.span.text) == (2, 7, "grid[7, 0]")
    assert (found.severity, found.span.source.name) == ("error", "<source>")
    assert "7" in found.message and isinstance(found.hint, str)


def test_an_error_in_the_input_notes_the_place_in_the_program():
    with pytest.raises(GridlangError) as caught:
        gridlang.compile("\nread a").run("x")
    label, span = caught.value.diagnostic.notes[0]
    assert isinstance(label, str) and span.line == 2


def test_a_failed_run_keeps_its_output_and_harms_no_later_run():
    program = gridlang.compile("read n\nprint n\nat once:\n    grid[0, 0] = 6 // n")
    limit = sys.getrecursionlimit()
    with pytest.raises(GridlangError) as caught:
        program.run("0", grid=[[1]])
    assert (caught.value.output, caught.value.diagnostic.span.text) == ("0\n", "6 // n")
    assert program.run("2", grid=[[1]]).grid == [[3]]
    assert sys.getrecursionlimit() == limit


def test_threads_disturb_neither_each_other_nor_their_host():
    def settings():
        return sys.getrecursionlimit(), gc.get_threshold(), sys.get_int_max_str_digits()

    def work(depth):
        source = "def f(n): return 1 + f(n - 1) if n else 0\nprint f(read int), len(str(10**5000))"
        return gridlang.compile(source).run(str(depth)).output

    before, depths = settings(), [40_000 * n for n in (1, 4, 2, 5, 3, 6)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(work, depths)) == [f"{depth} 5001\n" for depth in depths]
    assert settings() == before


def test_unread_input_is_a_warning_and_no_grid_is_none():
    result = gridlang.compile("read a\nprint a").run("1 2")
    assert [found.severity for found in result.warnings] == ["warning"]
    assert result.grid is None


def test_stop_keeps_the_grid():
    assert gridlang.compile("reverse grid\nstop\nreverse grid").run(grid=[[1, 2]]).grid == [[2, 1]]


def test_runs_share_nothing():
    program = gridlang.compile("seen = [0]\nseen.append(1)\ngrid[0, 0] += len(seen)")
    given = [[0]]
    first, second = program.run(grid=given), program.run(grid=given)
    first.grid[0][0] = 9
    assert (given, second.grid) == ([[0]], [[2]])


def test_use_is_beside_the_path_and_read_at_each_compile(tmp_path):
    programs = []
    for number in 1, 2:
        write(tmp_path / "lib.grid", f"n = {number}")
        programs.append(gridlang.compile('use "lib.grid"\nprint n', path=tmp_path / "a.grid"))
    assert [program.run().output for program in programs] == ["1\n", "2\n"]


def test_a_program_keeps_the_plugin_that_it_was_checked_with(tmp_path):
    programs = []
    for kind, value in ("int", "1"), ("str", "'x'"):
        text = f"""@maker('"mixture"')\ndef f() -> {kind}:\n    "Mix."\n    return {value}"""
        plugin = write(tmp_path / "mine.py", f"from gridlang.extend import maker\n{text}")
        programs.append(gridlang.compile("print mixture", plugins=plugin))
    assert [program.run().output for program in programs] == ["1\n", "x\n"]


def test_the_seed_reaches_the_run():
    draw = "print random(1..10**9)"
    seeded = [gridlang.compile(f"seed {seed}\n{draw}").run().output for seed in (0, 7)]
    assert seeded[0] != seeded[1]
    program = gridlang.compile(draw)
    assert [program.run().output, program.run(seed=7).output] == seeded
    assert command("run", "-e", draw, "--seed", 7).stdout == seeded[1]


def test_arguments_of_the_wrong_kind(tmp_path):
    with pytest.raises(TypeError, match="read_bytes"):
        gridlang.compile(tmp_path / "a.grid")
    with pytest.raises(TypeError, match="grid="):
        gridlang.compile("reverse grid").run([[1]])


def test_numpy_is_not_imported():
    script = (
        "import gridlang, sys; gridlang.compile('reverse grid').run(grid=[[1]]); "
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], env=environment()).returncode == 0
