"""The steps that a run is told as, and `gridlang trace` in the terminal."""

from contextlib import suppress

import pytest
from support import PROGRAMS, cases_in, sampled, sampled_programs
from support import gridlang as command
from support.generated import well_typed_program
from support.scripts import all_cases
from support.tracing import Traced

import gridlang

BELT, BELT_INPUT = PROGRAMS["belt"], "3 1\n1 2 3\n6 5 1\n"
COUNTING = "new grid 1 by 2 filled 0\nfor n in 1..6:\n    grid[0, 0] = n\n    grid[0, 1] = n\n"


def assert_runs_as_usual(source, input, path):
    traced, problem = Traced(source, input, path), None
    try:
        output = gridlang.compile(source, path=path, optimize=False).run(input).output
    except gridlang.GridlangError as failure:
        output, problem = failure.output, failure
    assert traced.output == output
    facts = lambda p: p and (p.diagnostic.message, p.diagnostic.span.start)  # noqa: E731
    assert facts(traced.ending.problem) == facts(problem)
    return traced


@pytest.mark.parametrize("name", sampled_programs(8))
def test_tracing_changes_nothing_that_a_program_prints(name):
    path = PROGRAMS[name]
    given = min((given for given, _ in cases_in(path.parent / "cases" / name)), key=str)
    assert_runs_as_usual(path.read_text(encoding="utf-8"), given.read_text(), path)


SCRIPTS = {}
for case in all_cases():
    if not case.notes("error") and "grid" in case.source:
        SCRIPTS.setdefault(str(case).partition(":")[0], []).append(case)


@pytest.mark.parametrize("file", sampled(SCRIPTS, 10))
def test_tracing_keeps_the_meaning_of_the_language(file):
    cases = SCRIPTS[file]
    for case in cases[:: len(cases) // 6 + 1]:  # a file's cases share most of their phrases
        assert_runs_as_usual(case.source, case.text("input"), case.path)


@pytest.mark.slow
def test_tracing_keeps_the_meaning_of_generated_programs():
    steps = 0
    for seed in range(40):
        with suppress(gridlang.GridlangError):  # the checker refuses a few
            steps += len(assert_runs_as_usual(well_typed_program(seed), "", None).steps)
    assert steps > 100


@pytest.mark.parametrize("name", ["dust", "tilt", "life", "rowsort", "twenty48", "puyo", "rings"])
def test_no_change_falls_between_two_steps(name):
    path = PROGRAMS[name]
    for given, _ in cases_in(path.parent / "cases" / name):
        traced = Traced(path.read_text(encoding="utf-8"), given.read_text())
        steps = [step for step in traced.steps if step.name == "grid" and step.difference]
        befores = [*(step.before for step in steps[1:]), traced.ending.moment.subject.picture]
        assert befores == [step.picture for step in steps]


def test_only_a_statement_that_changes_a_grid_is_a_step():
    source = "new grid from [[1, 1, 2]]\nx = 1\ngrid[0, 0] = 1\nsort row 0\ngrid[0, 1] += 5\n"
    assert Traced(source).story == [(1, [1, 1, 2]), (5, [1, 6, 2])]


def test_a_statement_is_one_step_however_many_writes_it_makes():
    source = (
        "new grid from [[1, 2], [3, 4]]\n"
        "reverse rows\n"
        "grid[0, 0], grid[1, 1] = grid[1, 1], grid[0, 0]\n"
    )
    assert Traced(source).story[1:] == [(2, [2, 1, 4, 3]), (3, [3, 1, 4, 2])]


def test_at_once_is_one_step_when_its_writes_land():
    source = "new grid from [[1, 2, 3]]\nfor p in cells where it > 1 at once:\n    grid[p] += 10\n"
    _, step = Traced(source).steps
    assert (step.site.text, step.lines) == ("for p in cells where it > 1 at once:", {2, 3})
    assert (step.picture.cells, step.outcome.region) == ([1, 12, 13], [1, 2])


@pytest.mark.parametrize("leaving", ["pass", "break", "continue", "return", "stop"])
def test_blocks_are_steps_however_they_are_left(leaving):
    def story(block):
        source = (
            "new grid from [[1, 2]]\n"
            "def f():\n"
            "    repeat 1:\n"
            f"        {block}:\n"
            "            grid[0, 0] = 7\n"
            f"            {leaving}\n"
            "f()\n"
        )
        return Traced(source).story[1:]

    assert story("at once") == [(4, [7, 2])]
    assert story("trial") == [(5, [7, 2]), (4, [1, 2])]


def test_nested_trials_put_back_cells_shapes_and_grids():
    source = (
        "new grid from [[1, 2]]\n"
        "trial:\n"
        "    trial:\n"
        "        crop to 1 by 1\n"
        "    new grid from [[9]]\n"
    )
    assert Traced(source).story[1:] == [(4, [1]), (3, [1, 2]), (5, [9]), (2, [1, 2])]


def test_a_trial_inside_at_once_changes_nothing():
    source = (
        "new grid from [[1, 2]]\n"
        "at once:\n"
        "    grid[0, 0] = 5\n"
        "    trial:\n"
        "        grid[0, 1] = 6\n"
        "        print 1\n"
    )
    assert Traced(source).story[1:] == [(2, [5, 2])]


def test_other_grids_are_shown_under_their_names():
    source = (
        "new grid from [[1, 2]]\n"
        "other = copy(grid)\n"
        "reverse other\n"
        "boards = [copy(grid)]\n"
        "boards[0][0, 0] = 5\n"
        "grid = other\n"
    )
    steps = Traced(source).steps
    assert [step.name for step in steps] == ["grid", "other", "other", "boards[0]", "grid"]
    assert (steps[-1].before.cells, steps[-1].picture.cells) == ([1, 2], [2, 1])


def test_steps_in_a_used_file_belong_to_the_calling_line_too(tmp_path):
    (tmp_path / "lib.grid").write_text("operation mark {p}:\n    old = grid[p]\n    grid[p] = 9\n")
    source = 'use "lib.grid"\nnew grid 1 by 2 filled 4\nmark (0, 0)\nmark (0, 1)\n'
    [step] = Traced(source, path=tmp_path / "main.grid", lines=[range(4, 5)]).steps
    assert (step.number, step.site.source.name, step.site.lines[0]) == (3, "lib.grid", 3)
    assert step.after.variables == {"p": "(0, 1)", "old": "4"}


def test_variables_are_spelt_as_in_a_program():
    source = (
        "record Ball(at, mass)\n"
        '공 = Ball((1, 2), 3)\nseen = {1, 2}\nnames = {"a": [True]}\nmany = list(1..10000)\n'
        "huge = 10**5000\nnew grid 2 by 2 filled 0\nedge = ring\ngrid[0, 0] = 1\nlater = 1\n"
    )
    variables = Traced(source).steps[-1].after.variables
    assert variables.pop("many").startswith("[1, 2, 3, ")
    assert variables == {
        "공": "Ball(at=(1, 2), mass=3)",
        "seen": "{1, 2}",
        "names": '{"a": [True]}',
        "huge": "a number of about 5001 digits",
        "edge": "a region of 4 cells",
    }


@pytest.mark.parametrize(
    ("rows", "statement", "moves"),
    [
        ("[[1, 1, 2]]", "shift row 0 right", [(2, 0), (0, 1), (1, 2)]),
        ("[[1, 2, 3]]", "shift row 0 right filling 0", [(0, 1), (1, 2)]),
        ('[".O#.O"]', 'slide grid left blocked by it == "#"', [(1, 0), (4, 3)]),
        ("[[0, 2, 2, 4]]", "slide grid left merging", [(1, 0), (2, 0), (3, 1)]),
        ("[[True, False]]", "reverse row 0", [(1, 0), (0, 1)]),
        ("[[(1, 2), (0, 0)]]", "sort row 0", [(1, 0), (0, 1)]),
        ("[[1, 2], [3, 4]]", "reverse rows", [(1, 0), (0, 1), (3, 2), (2, 3)]),
        ("[[1, 2]]", "transpose grid", [(1, 1)]),
        ("[[1, 2]]", "fill grid with 3 - it", []),
    ],
)
def test_moves(rows, statement, moves):
    _, step = Traced(f"new grid from {rows}\n{statement}\n").steps
    assert list(step.outcome.moves) == moves
    assert {type(cell) for cell in step.picture.cells} <= {int, bool, str, tuple}


@pytest.mark.parametrize(
    ("how", "track"),
    [("by 3", [0, 1, 3, 2]), ("by -1", [2, 3, 1, 0]), ("counterclockwise", [2, 3, 1, 0])],
)
def test_cells_go_round_a_ring_the_way_that_the_program_says(how, track):
    _, step = Traced(f"new grid from [[1, 2], [3, 4]]\nrotate ring {how}\n").steps
    assert [list(found) for found in step.outcome.tracks] == [track]


@pytest.mark.parametrize(
    ("how", "matches"),
    [
        ('"aa" to "bc"', [[0, 1], [2, 3]]),
        ('"aa" to "?b" at most 3', [[0, 1], [1, 2], [2, 3]]),
        ('"aaaaa" to "??b??" randomly', [[0, 1, 2, 3, 4]]),
    ],
)
def test_a_rewrite_is_one_step_with_the_matches_that_it_took(how, matches):
    _, step = Traced(f'new grid from ["aaaaa"]\nrewrite grid from {how}\n').steps
    assert step.outcome.matches == matches


@pytest.mark.slow
def test_a_plugin_that_promises_only_to_move_cells_slides_them(tmp_path):
    plugin = tmp_path / "cutting.py"
    plugin.write_text(
        "from gridlang.extend import Region, verb\n"
        "@verb('\"cut\" region', moves=True)\n"
        "def cut(region: Region) -> None:\n"
        '    """Move the first cell to the end."""\n'
        "    region.write(region.values()[1:] + region.values()[:1])\n"
    )
    _, step = Traced("new grid from [[1, 1, 2]]\ncut grid\n", plugins=[str(plugin)]).steps
    assert list(step.outcome.moves) == [(1, 0), (2, 1), (0, 2)]


@pytest.mark.slow
def test_nothing_with_an_effect_is_run_twice(tmp_path):
    plugin = tmp_path / "stamping.py"
    plugin.write_text(
        "from gridlang.extend import IntRegion, verb\n"
        "calls = []\n"
        "@verb('\"stamp\" region')\n"
        "def stamp(region: IntRegion) -> None:\n"
        '    """Number the calls."""\n'
        "    calls.append(1)\n"
        "    region.write([len(calls)] * len(region))\n"
    )
    source = (
        "new grid 1 by 2 filled 0\nstamp grid\n"
        "def loud(n):\n    print n\n    return n + read int\n"
        "fill grid with loud(it)\n"
    )
    traced = Traced(source, "10 20", plugins=[str(plugin)])
    assert (traced.story[1:], traced.output) == ([(2, [1, 1]), (6, [11, 21])], "1\n1\n")


def test_a_failing_run_ends_as_it_was_at_the_error():
    source = (
        "new grid from [[1, 2]]\n"
        "def f(col):\n"
        "    trial:\n"
        "        grid[0, 0] = 7\n"
        "        print grid[0, col]\n"
        "f(5)\n"
    )
    ending = Traced(source).ending
    assert "col 5 is outside the grid" in str(ending.problem)
    moment = ending.moment
    assert (moment.subject.picture.cells, moment.function, moment.variables) == (
        [7, 2],
        "f",
        {"col": "5"},
    )


def test_a_trial_left_by_continue_is_undone_before_an_error():
    source = (
        "new grid from [[1]]\nfor n in [1, 0]:\n    x = 1 // n\n"
        "    trial:\n        grid[0, 0] = 7\n        continue\n"
    )
    assert Traced(source).ending.moment.subject.picture.cells == [1]


# The command


def test_the_terminal_marks_changed_cells_without_colour():
    done = command("trace", BELT, "--steps", "3", input=BELT_INPUT)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == (
        "step 3, line 6: rotate ring by t\n"
        "  (n = 3; t = 1)\n"
        "      0  1  2\n"
        "  0 | 1 [1][2]\n"
        "  1 |[5][6][3]\n"
        "\n"
        "1 1 2\n3 6 5\n"
    )


@pytest.fixture
def run_trace(tmp_path):
    def run(source, *options, **settings):
        (tmp_path / "p.grid").write_text(source, encoding="utf-8")
        return command("trace", "p.grid", *options, cwd=tmp_path, **settings)

    return run


def test_colour_is_for_terminals_that_want_it(run_trace):
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    assert "43m[1]\x1b[0m" in run_trace(COUNTING, env=terminal).stdout
    assert "\x1b" not in run_trace(COUNTING, env={**terminal, "NO_COLOR": "1"}).stdout


def test_wide_and_invisible_characters_keep_the_columns(run_trace):
    done = run_trace('new grid from [["가", "\\x1b"], ["a", "b"]]  # \x1b[2J\n')
    assert done.stdout.splitlines()[1:4] == [
        "         0     1",
        "  0 |   가  \\x1b",
        "  1 |    a     b",
    ]
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ("--lines 1,4", [1, 3, 5, 7, 9, 11, 13]),
        ("--steps ..2,5-6 --steps 12..", [1, 2, 5, 6, 12, 13]),
        ("--every 5", [5, 10]),
        ("--lines 3 --steps 3.. --every 2", [6, 10]),
    ],
)
def test_options_pick_steps(run_trace, options, numbers):
    lines = run_trace(COUNTING, *options.split()).stdout.splitlines()
    assert [int(line[5:].split(",")[0]) for line in lines if line.startswith("step")] == numbers


@pytest.mark.parametrize(
    "option", ["--lines=0", "--steps=9..3", "--steps=..", "--lines=a", "--every=0"]
)
def test_bad_options_are_wrong_usage(run_trace, option):
    done = run_trace(COUNTING, option)
    assert done.returncode == 2
    assert f"error: argument {option.partition('=')[0]}" in done.stderr


def test_a_trace_draws_the_same_random_numbers_as_a_run(run_trace, tmp_path):
    source = "new grid from [[1, 2, 3, 4]]\nshuffle row 0\nsort row 0 by random(1..99)\n"
    source += "print grid, random(1..999)\n"
    last_line = run_trace(source, "--seed", "7", "--html", "p.html").stdout
    assert last_line == command("run", "p.grid", "--seed", "7", cwd=tmp_path).stdout != ""


def test_an_empty_trace_says_why(run_trace):
    assert "changed no grid" in run_trace("print 1\n").stderr
    assert "none of the run's 13 steps" in run_trace(COUNTING, "--lines", "2").stderr


def test_an_error_comes_after_the_steps_as_run_reports_it(run_trace, tmp_path):
    done = run_trace(COUNTING + "grid[1, 0] = 1\n")
    assert (done.returncode, done.stdout.count("step ")) == (1, 13)
    assert done.stderr == command("run", "p.grid", cwd=tmp_path).stderr
