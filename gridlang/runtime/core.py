"""The prelude's primitives that take more than one expression; see ir/primitives/prelude.py."""

from __future__ import annotations

from gridlang.runtime.boxes import Box, SummedCells
from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import Lanes, Region
from gridlang.runtime.stencils import step_table, wrapping_indices
from gridlang.runtime.values import COMPASS, SIDES, Cell, Position, Value


class Path(Region):
    """Different cells, which may wind one way or the other."""

    __slots__ = ("winds_back",)
    winds_back: bool


def near(grid: Grid, index: int, diagonally: bool) -> list[int]:
    return [index + step for step in step_table(grid, COMPASS if diagonally else SIDES)[index]]


def new_grid(
    height: int, width: int, cells: list[Cell], first: Position, wraps: tuple[bool, bool]
) -> Grid:
    grid = Grid(height, width, cells, first)
    grid.wraps_rows, grid.wraps_cols = wraps
    return grid


def with_outside(grid: Grid, value: Cell) -> Grid:
    grid.outside = value
    return grid


def with_sample(grid: Grid, value: Cell) -> Grid:
    grid.sample = value
    return grid


def with_sums(grid: Grid, sums: list[int]) -> Grid:
    from array import array

    grid.cells = cells = SummedCells(grid.cells)
    stride = grid.width + 1
    try:  # machine words take a fifth of the memory, and so are quicker to look up
        table: Value = memoryview(array("q", sums))
    except OverflowError:
        table = sums
    cells.sums = [table[start : start + stride] for start in range(0, len(sums), stride)]
    return grid


def box(grid: Grid, top: int, left: int, height: int, width: int, kind: str) -> Box:
    return Box(grid, top, left, height, width, "rectangle" if kind == "box" else kind)


def line(grid: Grid, start: int, step: int, count: int) -> Region:
    return Lanes(grid, [range(start, start + count * step, step)], "line")


def wrapping_line(grid: Grid, start: int, step: Position, count: int) -> Region:
    return Region(grid, wrapping_indices(grid, start, step, count), "line")


def path(grid: Grid, indices: list[int], kind: str, clockwise: bool) -> Region:
    made = Path(grid, indices, kind)
    made.winds_back = not clockwise
    return made


def kind(region: Region) -> str:
    return "box" if region.kind == "rectangle" else region.kind
