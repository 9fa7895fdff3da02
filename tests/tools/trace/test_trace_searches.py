"""The waves of a search, the markers of variables, and the steps of `--line`."""

import random

import pytest
from support.tracing import MAZE, MAZE_ROUTE, Traced

import gridlang


def test_a_search_has_a_step_for_each_cost_and_then_its_route():
    _, *waves, last = Traced(MAZE).steps
    assert [step.after.variables["steps"] for step in waves] == list("0123456")
    assert [sorted(step.frontier) for step in waves[:2]] == [[(0, 0)], [(0, 1), (1, 0)]]
    assert (last.route, last.note) == (MAZE_ROUTE, "the route: 6 moves, at cost 6")


@pytest.mark.parametrize("leaving", ["break", "return", "stop"])
def test_the_route_is_shown_however_the_search_is_left(leaving):
    first, *rest = MAZE.replace("break", leaving).splitlines()
    traced = Traced("\n    ".join([f"{first}\ndef solve():", *rest]) + "\nsolve()\n")
    assert traced.steps[-1].route == traced.ending.moment.spread.route() == MAZE_ROUTE


@pytest.mark.parametrize(
    ("start", "go"),
    [
        ("(0, 0) as p", "q"),
        ("(0, 0) as p into found", "q"),
        ("False, (0, 0) as _, p", "True, q"),
        ("0, 0, 7 as r, c, _:\n    p = (r, c)\n    #", "q.row, q.col, 7"),
    ],
)
def test_a_search_and_distances_agree_on_every_cell(start, go):
    chance = random.Random(start)
    rows = [chance.choices(range(6), k=5) for _ in range(4)]
    source = (
        f"new grid from {rows} wrapping\n"
        "far = distances from (0, 0) through cells where it < 5 costing it unreached -1\n"
        f"search from {start}:\n    for q in neighbors p where it < 5: go {go} costing grid[q]\n"
    )
    steps = Traced(source).steps
    measured = [step for step in steps if step.site.lines[0] == 2]
    expected = {divmod(i, 5): far for i, far in enumerate(measured[-1].picture.cells) if far >= 0}
    assert len(expected) > 5
    assert measured[-2].costs == steps[-1].costs == expected
    assert (steps[-1].route, steps[-1].frontier) == ([], set())


def test_a_search_is_drawn_on_the_grid_that_it_reads():
    source = "new grid 9 by 9 filled 0\nmaze = new grid 1 by 2 filled 0\n"
    steps = Traced(
        source + "search from (0, 0) as p:\n    if p + right in maze: go p + right\n"
    ).steps
    assert [step.name for step in steps[2:]] == ["maze"] * 3


def test_a_search_that_is_not_on_a_grid_has_no_steps_and_disturbs_none():
    inner = "    search from 1 as n:\n        if n < 3: go n + 1\n"
    assert Traced(MAZE + inner).steps[-1].route == MAZE_ROUTE
    assert Traced("search from (0, 0) as a, b:\n    if a < 3: go a + 1, b\n").steps == []


def test_sources_are_reached_even_if_unreached_is_zero():
    source = (
        "new grid from [[1, 1, 0, 1]]\ndistances from (0, 0) through cells where it unreached 0\n"
    )
    assert Traced(source.replace("where it", "where it == 1")).steps[-2].costs == {
        (0, 0): 0,
        (0, 1): 1,
    }


@pytest.mark.parametrize(
    ("lines", "markers"),
    [
        ("p = (1, 1)\nd = up", {("p", "position"), ("d", "arrow")}),
        ("p, d = (1, 1), (0, 1)\np += d", {("p", "position"), ("d", "arrow")}),
        ("p = (0, 1)\nx = grid[p]", {("p", "position")}),
        ("r, c = 1, 2\nx = grid[r, c]", {("r, c", "position")}),
        ("record Ant(at, way)\nant = Ant((1, 1), left)", {("ant", "position"), ("ant", "arrow")}),
        ("body = [(0, 0), (0, 1)]\nseen = {(0, 0), (0, 1)}", {("body", "path"), ("seen", "dots")}),
        ("ways = [right, down]", set()),
        ("for p in cells: x = grid[p]", set()),
        ("for p in cells: x = grid[p]\nprint p", {("p", "position")}),
    ],
)
def test_which_variables_are_markers(lines, markers):
    step = Traced(f"new grid 3 by 3 filled 0\n{lines}\ngrid[0, 0] = 1\n").steps[-1]
    assert {(marker.name, marker.kind) for marker in step.after.markers} == markers


def test_grids_in_records_and_maps_have_names_and_one_grid_is_shown_once():
    source = (
        "record Game(board, score)\nnew grid 1 by 1 filled 1\nsame = grid\n"
        'games = {"a": Game(copy(grid), 0)}\ngames["a"].board[0, 0] = 2\n'
    )
    step = Traced(source).steps[-1]
    assert step.grids == {"grid": [1], 'games["a"].board': [2]}
    assert step.after.named("same").name == "grid"


COUNTING = """\
new grid 1 by 2 filled 0
for n in 1..2:
    grid[0, 0] = n
    grid[0, 1] = n
    print n
"""


@pytest.mark.parametrize(
    ("line", "frames"),
    [(2, [[0, 0], [1, 1], [2, 2]]), (3, [[1, 0], [2, 1]]), (5, [[1, 1], [2, 2]])],
)
def test_a_step_each_time_that_one_line_has_run(line, frames):
    traced = Traced(COUNTING, at_line=line)
    assert traced.story == [(line, frame) for frame in frames]
    assert traced.steps[1].before.cells == frames[0]


def test_a_line_that_cannot_run_is_refused():
    with pytest.raises(gridlang.GridlangError, match="line 6 of <source> is never run"):
        Traced(COUNTING, at_line=6)
