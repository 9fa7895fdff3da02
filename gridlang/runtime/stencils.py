"""Neighbourhoods: which cells lie at fixed offsets from each cell, given the grid's edges."""

from __future__ import annotations

from gridlang.runtime.faults import Fault
from gridlang.runtime.lazy import Mapped
from gridlang.runtime.values import Position, Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gridlang.runtime.grid import Grid

# A ray that wraps is listed if it has no more cells than this, and else worked out as it is walked.
SHORT_RAY = 8


def steps_from(grid: Grid, index: int, offsets: tuple[Position, ...]) -> tuple[int, ...]:
    """What to add to `index` to reach each offset that names a cell."""
    row, col = grid.position(index)
    reached = [grid.locate((row + down, col + across)) for down, across in offsets]
    return tuple([other - index for other in reached if other is not None])


def step_table(grid: Grid, offsets: tuple[Position, ...]) -> list[tuple[int, ...]]:
    """`steps_from` for every index, so that a walk over neighbours needs no bounds checks.

    All cells away from the edges share one tuple, so the table is one reference a cell.
    """
    table: list[tuple[int, ...]] | None = grid.layout.get(offsets)
    if table is None:
        reach = max(max(abs(down), abs(across)) for down, across in offsets)
        table = []
        for row, height in bands(grid.height, reach):
            line: list[tuple[int, ...]] = []
            for col, width in bands(grid.width, reach):
                line += [steps_from(grid, row * grid.width + col, offsets)] * width
            for _ in range(height):
                table += line
        grid.layout[offsets] = table
    return table


def labelled_steps(grid: Grid, label: str, offsets: tuple[Position, ...]) -> list[tuple[int, ...]]:
    """The step table, kept under a text too, which compiled code can look up more quickly."""
    table = grid.layout[label] = step_table(grid, offsets)
    return table


def bands(size: int, reach: int) -> list[tuple[int, int]]:
    """Split `range(size)` into `(first, length)` runs that lie alike towards both ends."""
    if size <= 2 * reach:
        return [(first, 1) for first in range(size)]
    near = [(first, 1) for first in range(reach)]
    far = [(first, 1) for first in range(size - reach, size)]
    return [*near, (reach, size - 2 * reach), *far]


def wrapped_ray(grid: Grid, p: Position, d: Position) -> Sequence[int]:
    """It ends at an edge that does not wrap, or else when both axes have come round together."""
    from math import gcd

    height, width, (down, across) = grid.height, grid.width, d
    start = grid.index(p)
    row, col = divmod(start, width)
    if d == (0, 0):
        raise Fault("a ray cannot go toward (0, 0)", "give a direction that moves")
    rows, cols = height // gcd(height, down), width // gcd(width, across)
    axes = (row, down, height, grid.wraps_rows), (col, across, width, grid.wraps_cols)
    rooms = [
        (size - 1 - at) // step if step > 0 else at // -step
        for at, step, size, wraps in axes
        if step and not wraps
    ]
    length = min(rooms) if rooms else rows * cols // gcd(rows, cols) - 1
    return wrapping_indices(grid, start, d, length)


def wrapping_indices(grid: Grid, start: int, step: Position, length: int) -> Sequence[int]:
    height, width, (down, across) = grid.height, grid.width, step
    row, col = divmod(start, width)
    indices: Value = Mapped(
        lambda k: (row + down * k) % height * width + (col + across * k) % width,
        range(1, length + 1),
    )
    return list(indices) if length <= SHORT_RAY else indices
