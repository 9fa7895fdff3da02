"""Each documented part of a Python plugin: its rules, annotations and members."""

from pathlib import Path

import pytest

import gridlang

FOLDER = Path(__file__).parent / "plugins"
PLUGINS = sorted(FOLDER.glob("*.py"))
START = "new grid from [[1, 2, 3], [4, 5, 6]] numbered from 1 outside 0\n"

USES = {
    "fill knights (1, 1) with 0\nprint grid": "1 2 3\n4 5 0",
    "accumulate rows from 10\nprint grid": "11 13 16\n14 19 25",
    "trial: accumulate grid\nat once: accumulate cells where it > 4\nprint grid": "1 2 3\n4 5 11",
    'print stripes 2 by 3 upright from ["#", "."]': "#.#\n#.#",
    "stripes 2 by 2 from [7, 8]\nprint grid": "7 7\n8 8",
    "negate northwest\nprint grid": "-1 2 3\n4 5 6",
    "print northwest of box (2, 2) to (2, 3)": "5",
    "print alternates of ring": "1 3 5",
    "unit-grid 2\nprint grid": "1 0\n0 1",
    'print probe-scalars 1 + 1, True, "a", (3, 4)': "(2, True, 'a', (3, 4))",
    'print probe-containers [1, 2] and then (3, "a") and then {"b": 4}': "10 ab",
    "print probe-ways left clockwise left-right": (
        "((0, -1), 'clockwise', 'left-right', False, None)"
    ),
    "print probe-ways forward counterclockwise top-bottom loudly plus 2": (
        "('forward', 'counterclockwise', 'top-bottom', True, 2)"
    ),
    "print probe-region col 2": "('col', 2, [(1, 2), (2, 2)], [2, 5], [[1, 2, 3], [4, 5, 6]])",
    "for r in [cells, row 1, diagonal, ring, zigzag, neighbors (1, 1)]:\n"
    """    print (probe-region r).split("'")[1]""": "rectangle\nrow\nline\nring\ntour\ncells",
    "print probe-box box (1, 2) to (2, 3)": "(1, 2, 2, 2, [[2, 3], [5, 6]], [[2, 5], [3, 6]])",
    "print (probe-cell grid at (2, 1)), (probe-cell grid at (0, 0))": "4 0",
    'g = new grid from ["ab"]\nprint probe-upper g\nprint probe-height g': "AB\n1",
    "repeat 2: print probe-count": "1\n2",
    "reverse probe-halves\nprint grid": "3 2 1\n6 5 4",
    "probe-rows grid\nprobe-cols grid\nprint grid": "6 5 4\n3 2 1",
    "repeat 10**9 + 1 skipping cycles: probe-rows grid\nprint grid": "4 5 6\n1 2 3",
    "probe-set grid to it * here.row when it % 2 == 0\nprint grid": "1 2 3\n8 5 12",
    "probe-best rows by -it becomes 9\nprint grid": "9 2 3\n9 5 6",
    "knights, accumulate = 2, 3\nprint knights + accumulate": "5",
}


@pytest.mark.parametrize("source", USES)
def test_use(source):
    program = gridlang.compile(START + source, plugins=PLUGINS)
    for _ in range(2):  # runs share no state
        assert program.run().output == USES[source] + "\n"


def test_a_fault_points_at_the_phrase():
    with pytest.raises(gridlang.GridlangError) as caught:
        gridlang.compile(START + "probe-fault grid", plugins=PLUGINS).run()
    found = caught.value.diagnostic
    assert (found.message, found.hint, found.span.line) == ("the probe refuses", "do without it", 2)


def test_one_plugin_needs_no_list():
    program = gridlang.compile("accumulate grid", plugins=str(FOLDER / "extras.py"))
    assert program.run(grid=[[1, 2]]).grid == [[1, 3]]
