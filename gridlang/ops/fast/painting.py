"""Pasting a stamp, and whether it fits."""

from __future__ import annotations

from gridlang.runtime.boxes import Box, as_box, whole
from gridlang.runtime.faults import Fault
from gridlang.runtime.grid import Grid, empty_cell
from gridlang.runtime.regions import Region, region_at
from gridlang.runtime.values import Cell, Position, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def footprint(grid: Grid, stamp: Box, p: Position) -> Region | None:
    """The cells that the stamp covers with its top left at p, or None if some are past an edge."""
    top, left = p
    if (
        grid.top <= top <= grid.bottom - stamp.height
        and grid.left <= left <= grid.right - stamp.width
    ):
        return Box(grid, top, left, stamp.height, stamp.width)
    if not (grid.wraps_rows or grid.wraps_cols):
        return None
    covered = [(top + r, left + c) for r in range(stamp.height) for c in range(stamp.width)]
    return None if None in map(grid.locate, covered) else region_at(grid, covered)


def paste(
    grid: Grid, stamp: Region, p: Position, value: Cell = None, is_clipped: bool = False
) -> None:
    if value is None and type(stamp) is Box and copy_rows(grid, stamp, p):
        return
    target = footprint(grid, as_box(stamp), p) if isinstance(stamp, Box) else None
    if not isinstance(stamp, Box) or (target is None and is_clipped):
        paste_cells(grid, stamp, p, value, is_clipped)
        return
    if target is None:
        raise Fault(
            f"{stamp.height} by {stamp.width} cells at {quote(p)} would reach outside the grid "
            f"(rows {grid.top} to {grid.bottom - 1}, cols {grid.left} to {grid.right - 1})",
            "test first with `G fits at p`",
            grid,
        )
    values = stamp.values()
    if value is not None:
        target = target.part([i for i, cell in zip(target.indices(), values) if cell != value])
        values = [cell for cell in values if cell != value]
    target.write(values)


def copy_rows(grid: Grid, stamp: Box, p: Position) -> bool:
    """Paste with no region made, if it is another grid's box that fits and no block is watching."""
    (top, left), source, width, world = p, stamp.grid, stamp.width, grid.world
    cells, copied = grid.cells, source.cells
    if not (
        world.batch is world.journal is world.write_guard is None
        and grid.top <= top <= grid.bottom - stamp.height
        and grid.left <= left <= grid.right - width
        and stamp.layout is source.layout
        and cells is not copied
        and width
    ):
        return False
    to = top * grid.width + left - grid.base
    start = stamp.top * source.width + stamp.left - source.base
    for _ in range(stamp.height):
        cells[to : to + width] = copied[start : start + width]
        to += grid.width
        start += source.width
    return True


def paste_cells(grid: Grid, stamp: Region, p: Position, skipped: Cell, is_clipped: bool) -> None:
    places = stamp.positions()
    down = p[0] - min((row for row, _ in places), default=0)
    across = p[1] - min((col for _, col in places), default=0)
    moved = [(row + down, col + across) for row, col in places]
    kept = [
        (q, cell)
        for q, cell in zip(moved, stamp.values())
        if cell != skipped and not (is_clipped and grid.locate(q) is None)
    ]
    region_at(grid, [q for q, _ in kept]).write([cell for _, cell in kept])


def fits(grid: Grid, stamp: Grid, p: Position) -> bool:
    row, col = p
    width, below = stamp.width, grid.cells
    if not (
        grid.top <= row <= grid.bottom - stamp.height and grid.left <= col <= grid.right - width
    ):
        return fits_across_an_edge(grid, stamp, p)
    if not stamp.cells:
        return True
    empty = "." if type(below[0]) is str else empty_cell(grid, "")
    corner, gap = row * grid.width + col - grid.base, grid.width - width
    for index, cell in enumerate(stamp.cells):
        if cell != empty and below[corner + index + index // width * gap] != empty:
            return False
    return True


def fits_across_an_edge(grid: Grid, stamp: Grid, p: Position) -> bool:
    target = footprint(grid, whole(stamp), p) if grid.wraps_rows or grid.wraps_cols else None
    if target is None or not stamp.cells:
        return target is not None
    empty = empty_cell(grid, "")
    return all(empty in pair for pair in zip(target.values(), stamp.cells))


def fits_staged(grid: Grid, stamp: Grid) -> Callable[[Position], bool]:
    below, width, base = grid.cells, grid.width, grid.base
    if grid.wraps_rows or grid.wraps_cols or not below or isinstance(below[0], tuple):
        return lambda p: fits(grid, stamp, p)
    empty = empty_cell(grid, "")
    filled = [
        index // stamp.width * width + index % stamp.width - base
        for index, cell in enumerate(stamp.cells)
        if cell != empty
    ]
    top, bottom = grid.top, grid.bottom - stamp.height
    left, right = grid.left, grid.right - stamp.width

    def fits_at(p: Position) -> bool:
        row, col = p
        if not (top <= row <= bottom and left <= col <= right):
            return False
        corner = row * width + col
        for offset in filled:  # noqa: SIM110  (a generator would double the time)
            if below[corner + offset] != empty:
                return False
        return True

    return fits_at


TWINS: dict[object, dict[str, object]] = {
    paste: {},
    fits: {"staged": fits_staged},
}
