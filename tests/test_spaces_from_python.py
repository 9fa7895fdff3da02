"""What a caller in Python sees of grids in other spaces, on both back ends."""

import pytest

import gridlang

BACKENDS = ["python", pytest.param("native", marks=pytest.mark.compiler)]


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_result_has_a_level_of_lists_for_each_axis(backend):
    program = gridlang.compile("new grid 2 by 1 by 2 by 2 filled 0\npour 1..8 into cells")
    assert program.run(backend=backend).grid == [[[[1, 2], [3, 4]]], [[[5, 6], [7, 8]]]]


def test_endless_layers_give_their_bounds_and_a_picture():
    program = gridlang.compile("new grid 1 by 1 by 1 filled 1 endless 0\ngrid[-1, 0, 1] = 2")
    grid = program.run(backend="python").grid
    assert grid == [[[0, 2]], [[1, 0]]]
    assert "<svg" in grid._repr_svg_()


@pytest.mark.parametrize("backend", BACKENDS)
def test_room_to_grow_counts_towards_the_limit(backend):
    source = (
        "new grid from [[1]] endless 0\nread n\nfor i in 1..n: grid[i, i] = 1\nprint grid[n, n]"
    )
    program = gridlang.compile(source, backend=backend)
    assert program.run("95", max_cells=100 * 100).output == "1\n"
    with pytest.raises(gridlang.GridlangError, match="the limit is 10000"):
        program.run("100", max_cells=100 * 100)
