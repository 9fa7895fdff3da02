"""The waves and the answers of a search, the markers of variables, and the steps of `--line`."""

import random

import pytest
from support.tracing import FORK, FORK_CELLS, FORK_ROUTE, MAZE, MAZE_ROUTE, Traced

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
    ("question", "note", "on_routes"),
    [
        ("print maze.cost(end)", "the route: 4 moves, at cost 4", set()),
        ("way = maze.route([end, (9, 9)])", "the route: 4 moves, at cost 4", set()),
        ("print len(maze.routes(end))", "2 best routes through 8 cells, at cost 4", FORK_CELLS),
        ("if maze.on_routes(end): print 1", "8 states in 8 cells, at cost 4", FORK_CELLS),
        ("def ask(m): return m.cost(end)\nprint ask(maze)", "4 moves, at cost 4", set()),
        ("x = maze.on_routes(end), maze.cost(end)", "4 moves, at cost 4", FORK_CELLS),
        ("x = maze.on_routes((0, 3)), maze.cost(end)", "4 moves, at cost 4", set()),
    ],
)
def test_a_question_to_a_search_is_a_step_that_draws_the_answer(question, note, on_routes):
    traced = Traced(f"{FORK}{question}\n")
    step, ending = traced.steps[-1], traced.ending.moment
    assert (step.site.lines[0], step.route, step.on_routes) == (5, FORK_ROUTE, on_routes)
    assert step.note.endswith(note)
    assert (ending.spread.route(), ending.shows_costs) == (FORK_ROUTE, True)
    assert Traced(f"{FORK}{question}\n", room=1).ending.steps == step.number


def test_an_answer_is_drawn_on_the_search_that_was_asked():
    second = "search from end as p into back:\n    if p != (2, 0): go p + left\n"
    questions = "print maze.cost(end), back.cost((2, 0)), back.route((0, 0))\n"
    steps = Traced(FORK + second + questions).steps[-3:]
    assert [step.route for step in steps] == [FORK_ROUTE, [(2, 2), (2, 1), (2, 0)], []]
    assert steps[-1].note == "no route: the search did not get there"


def test_a_formula_that_asks_for_each_cell_is_one_step():
    steps = Traced(FORK + 'fill cells where it == "." with str(maze.cost(here))\n').steps
    assert [step.picture.cells for step in steps if step.site.lines[0] == 5] == [[*"S1231#3#23E#"]]


def test_a_cell_shows_the_cost_of_the_state_that_it_is_marked_for():
    source = """\
new grid 1 by 3 filled 0
search from (0, 0), 0 as p, key:
    if (p, key) == ((0, 2), 1): break
    if p + right in grid: go p + right, key
    if p == (0, 0): go p, 1 costing 10
"""
    steps = Traced(source).steps
    assert (steps[2].frontier, steps[2].costs) == ({(0, 0), (0, 1)}, {(0, 0): 10, (0, 1): 1})
    assert steps[-1].costs == {(0, 0): 0, (0, 1): 11, (0, 2): 12}


@pytest.mark.parametrize(
    ("maker", "start", "options"),
    [
        ("5 by 6 filled 0", "(2, 2)", ""),
        ("5 by 6 filled 0 wrapping", "(0, 0)", "diagonally"),
        ("5 by 6 filled 0", "(2, 2)", "costing it"),
        ("5 by 6 filled 0 hexagonal", "(2, 2)", "costing it"),
        ("3 by 3 by 3 filled 0", "(1, 1, 1)", ""),
    ],
)
def test_distances_have_a_best_route_to_every_cell(maker, start, options):
    near = "around" if options == "diagonally" else "neighbors"
    traced = Traced(
        f"new grid {maker}\nfill cells with (here[0] * 7 + here[1] ** 2) % 5\n"
        f"far = distances from {start} through cells where it < 4 {options} unreached -1\n"
        f"for p in cells:\n    for q in {near} p: print p, q, grid[q]\n"
    )
    prices = {
        (*n[:-1],): n[-1] for n in ([*map(int, s.split())] for s in traced.output.splitlines())
    }
    source, *others = states = traced.ending.moment.spread.best
    assert (str(source.place), source.parent, len(others) > 10) == (start, -1, True)
    for offer in others:
        assert 0 <= offer.parent < offer.state
        price = prices[states[offer.parent].place + offer.place]
        assert offer.cost - states[offer.parent].cost == (price if "costing" in options else 1)


@pytest.mark.parametrize("later", ["print 1 // 0", "other = new grid 1 by 1 filled 0"])
@pytest.mark.parametrize(
    "search",
    [MAZE, "new grid 2 by 2 filled 7\nprint distances from (0, 0) through cells unreached -1\n"],
)
def test_a_finished_search_does_not_cover_what_comes_later(search, later):
    assert Traced(search).ending.moment.shows_costs
    moment = Traced(f"{search}{later}\n").ending.moment
    assert (moment.searched, moment.shows_costs) == ("grid", False)


def test_a_search_does_not_cover_its_own_writes():
    steps = Traced(MAZE + '    grid[p] = "o"\n').steps[1:]
    assert {(s.site.lines[0], s.after.shows_costs) for s in steps} == {(2, True), (8, False)}


RING, ARROW = ("p", "position"), ("d", "arrow")


@pytest.mark.parametrize(
    ("lines", "markers"),
    [
        ("p = find(0)\nd = up", {RING, ARROW}),
        ("p, d = (1, 1), (0, 1)\np += d\nx = grid[p]", {RING, ARROW}),
        ("p, d = (1, 1), (0, 1)\nx = grid[d + p], p in grid", {RING, ARROW}),
        ("p, d = (1, 1), right\nx = grid[p]", {RING, ARROW}),
        ("p = (0, 1)\nr, c = p\nx = grid[r, c]", {RING, ("r, c", "position")}),
        ("def at(q): return grid[q]\np = (0, 1)\nx = at(p)", {RING}),
        (
            "record Ant(at, way)\nant = Ant((1, 1), left)\nx = grid[ant.at]",
            {("ant", "position"), ("ant", "arrow")},
        ),
        (
            "body = [(0, 0), (0, 1)]\nseen = set(body)\nx = grid[body[0]]",
            {("body", "path"), ("seen", "dots")},
        ),
        ("for p in cells: x = grid[p]", set()),
        ("for p in cells: x = grid[p]\nprint p", {RING}),
        ("search from find(0) as p into found: x = 1", set()),
        # None of these is a position, though each has the type of one.
        ("ways = [right, down]", set()),
        ("p = find(0)\nfor d in up.left, up.right: x = 1\nprint d", {RING, ARROW}),
        (
            "p, e = find(0), (0, 1)\nfor d in e.left, e.right: print d\ne = (0, 0)\nprint d",
            {RING, ARROW},
        ),
        ('p = find(0)\nd = {"^": up}["^"]', {RING, ARROW}),
        ("p = find(0)\ncame = {p: up}\nd = came[p]", {RING, ARROW}),
        ("p = find(0)\nd = (0, 1)\nx = count(ray p toward d)", {RING, ARROW}),
        ("p = find(0)\nsize, best = (2, 2), divmod(3, 2)\nprint p, size, p < best", {RING}),
        ("p = find(0)\ngap = find(0) - p", {RING}),
        ("pairs = new grid 2 by 2 filled (0, 0)\nboth = pairs[1, 1]", set()),
    ],
)
def test_which_variables_are_markers(lines, markers):
    step = Traced(f"new grid 3 by 3 filled 0\n{lines}\ngrid[0, 0] = 1\n").steps[-1]
    assert {(marker.name, marker.kind) for marker in step.after.markers} == markers


def test_a_position_is_marked_only_on_the_grids_that_it_is_used_in():
    source = """\
new grid 3 by 3 filled 0
saved, floors = copy(grid), [copy(grid), copy(grid)]
p, q, both = (0, 1), (1, 1), (2, 2)
grid[p] = saved[q] + saved[both] + floors[0][both] + 1
"""
    assert {marker.name: marker.grids for marker in Traced(source).steps[-1].after.markers} == {
        "p": ("grid",),
        "q": ("saved",),
        "both": ("saved", "floors[0]", "floors[1]"),
    }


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
