"""Lines, rectangles, and the cells around a cell."""

from __future__ import annotations

from gridlang.runtime.boxes import Box, SummedCells, values_in
from gridlang.runtime.faults import Fault
from gridlang.runtime.grid import Grid
from gridlang.runtime.lazy import Mapped
from gridlang.runtime.regions import Region, values_at
from gridlang.runtime.stencils import wrapped_ray
from gridlang.runtime.values import Cell, Position, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def all_rows(area: Box) -> list[Box]:
    return list(each_row(area))


def each_row(area: Box) -> Mapped:
    rows = range(area.top, area.top + area.height)
    return Mapped(lambda row: Box(area.grid, row, area.left, 1, area.width, "row"), rows)


def all_cols(area: Box) -> list[Box]:
    return list(each_col(area))


def each_col(area: Box) -> Mapped:
    cols = range(area.left, area.left + area.width)
    return Mapped(lambda col: Box(area.grid, area.top, col, area.height, 1, "col"), cols)


def ray(grid: Grid, p: Position, d: Position) -> Region:
    return Region(grid, ray_indices(grid, p, d), "line")


def ray_indices(grid: Grid, p: Position, d: Position) -> Sequence[int]:
    row, col, (down, across) = p[0] - grid.top, p[1] - grid.left, d
    height, width = grid.height, grid.width
    if (
        grid.wraps_rows
        or grid.wraps_cols
        or not (0 <= row < height and 0 <= col < width and (down or across))
    ):
        return wrapped_ray(grid, p, d)
    length = height + width  # then cut to the steps that stay inside, each way
    if down:
        length = (height - 1 - row) // down if down > 0 else row // -down
    if across:
        room = (width - 1 - col) // across if across > 0 else col // -across
        length = room if room < length else length
    step = down * width + across if length else 1
    first = row * width + col + step
    return range(first, first + length * step, step)


def ray_start(grid: Grid, p: Position, d: Position, k: int) -> list[Cell]:
    (row, col), (down, across) = p, d
    top, bottom, left, right = grid.top, grid.bottom, grid.left, grid.right
    if top <= row < bottom and top <= row + down * k < bottom and k > 0:
        if left <= col < right and left <= col + across * k < right:
            start, step = row * grid.width + col - grid.base, down * grid.width + across
            if step and start + step * (k + 1) >= 0 and not (grid.wraps_rows or grid.wraps_cols):
                return grid.cells[start + step : start + step * (k + 1) : step]
    return values_at(grid, ray_indices(grid, p, d)[:k])


def box(grid: Grid, p: Position, q: Position) -> Box:
    (top, left), (bottom, right) = p, q
    if top > bottom:
        top, bottom = bottom, top
    if left > right:
        left, right = right, left
    if top < grid.top or bottom >= grid.bottom or left < grid.left or right >= grid.right:
        grid.index(p)
        grid.index(q)
        message = f"the box from {quote(p)} to {quote(q)} crosses an edge of the grid"
        raise Fault(message, "a box does not wrap; use a list of its positions", grid)
    return Box(grid, top, left, bottom - top + 1, right - left + 1)


def box_values(grid: Grid, p: Position, q: Position) -> list[Cell]:
    (top, left), (bottom, right) = p, q
    if top > bottom:
        top, bottom = bottom, top
    if left > right:
        left, right = right, left
    if top < grid.top or bottom >= grid.bottom or left < grid.left or right >= grid.right:
        return box(grid, p, q).values()
    corner = top * grid.width + left - grid.base
    if top == bottom:
        return grid.cells[corner : corner + right - left + 1]
    return values_in(grid, corner, bottom - top + 1, right - left + 1)


def box_total(grid: Grid, p: Position, q: Position) -> int:
    (top, left), (bottom, right), cells = p, q, grid.cells
    if type(cells) is SummedCells and grid.top <= top <= bottom < grid.bottom:
        if grid.left <= left <= right < grid.right:
            above, below = cells.sums[top - grid.top], cells.sums[bottom - grid.top + 1]
            left, right = left - grid.left, right - grid.left + 1
            return below[right] - below[left] - above[right] + above[left]
    return box(grid, p, q).total() if type(cells) is SummedCells else sum(box_values(grid, p, q))


def blocks(area: Box, size: Position) -> list[Box]:
    return list(each_block(area, size))


def each_block(area: Box, size: Position) -> Mapped:
    height, width = size
    if height < 1 or width < 1 or area.height % height or area.width % width:
        raise Fault(
            f"blocks of {quote(height)} by {quote(width)} do not tile "
            f"{area.height} by {area.width} cells",
            "each side of a block must divide that side of the grid",
        )
    grid, top, left, across = area.grid, area.top, area.left, area.width // width
    return Mapped(
        lambda n: Box(grid, top + n // across * height, left + n % across * width, height, width),
        range(area.height // height * across),
    )


TWINS: dict[object, dict[str, object]] = {
    all_rows: {"items": each_row},
    all_cols: {"items": each_col},
    ray: {"indices": ray_indices, "first values": ray_start},
    box: {"values": box_values, "sum": box_total},
    blocks: {"items": each_block},
}
