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
    from collections.abc import Iterable, Sequence


def line_offset(area: Box, word: str, number: int, first: int, size: int, wraps: bool) -> int:
    """For a row or column that is not among the area's `size`, which it numbers from `first`."""
    if size and wraps and area.is_whole():
        return (number - first) % size
    place = "grid" if area.is_whole() else "box"
    lines = f"{word}s {first} to {first + size - 1}" if size else f"it has no {word}s"
    hint = f"the last {word} is `{word} {'height' if word == 'row' else 'width'} - 1`"
    message = f"{word} {quote(number)} is outside the {place} ({lines})"
    raise Fault(message, hint if number < 0 == first else "", area.grid)


def one_row(area: Box, i: int) -> Box:
    grid = area.grid
    offset = i - grid.top
    if not 0 <= offset < area.height:
        offset = line_offset(area, "row", i, grid.top, area.height, grid.wraps_rows)
    return Box(grid, area.top + offset, area.left, 1, area.width, "row")


def row_values(area: Box, i: int) -> list[Cell]:
    grid = area.grid
    if not 0 <= i - grid.top < area.height:
        return one_row(area, i).values()
    start = (area.top + i - grid.top) * grid.width + area.left - grid.base
    return grid.cells[start : start + area.width]


def one_col(area: Box, j: int) -> Box:
    grid = area.grid
    offset = j - grid.left
    if not 0 <= offset < area.width:
        offset = line_offset(area, "col", j, grid.left, area.width, grid.wraps_cols)
    return Box(grid, area.top, area.left + offset, area.height, 1, "col")


def col_values(area: Box, j: int) -> list[Cell]:
    grid = area.grid
    offset, stride = j - grid.left, grid.width
    if not 0 <= offset < area.width:
        return one_col(area, j).values()
    start = area.top * stride + area.left + offset - grid.base
    return grid.cells[start : start + area.height * stride : stride]


def all_rows(area: Box) -> list[Box]:
    return list(each_row(area))


def each_row(area: Box) -> Mapped:
    rows = range(area.top, area.top + area.height)
    return Mapped(lambda row: Box(area.grid, row, area.left, 1, area.width, "row"), rows)


def rows_values(area: Box) -> Iterable[list[Cell]]:
    return area.each_row()


def all_cols(area: Box) -> list[Box]:
    return list(each_col(area))


def each_col(area: Box) -> Mapped:
    cols = range(area.left, area.left + area.width)
    return Mapped(lambda col: Box(area.grid, area.top, col, area.height, 1, "col"), cols)


def cols_values(area: Box) -> Iterable[list[Cell]]:
    return area.each_col()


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
    (height, width), grid = checked_block(area, size), area.grid
    lefts = range(area.left, area.left + area.width, width)
    tops = range(area.top, area.top + area.height, height)
    return [Box(grid, top, left, height, width) for top in tops for left in lefts]


def checked_block(area: Box, size: Position) -> Position:
    height, width = size
    if height < 1 or width < 1 or area.height % height or area.width % width:
        raise Fault(
            f"blocks of {quote(height)} by {quote(width)} do not tile "
            f"{area.height} by {area.width} cells",
            "each side of a block must divide that side of the grid",
        )
    return size


def each_block(area: Box, size: Position) -> Mapped:
    height, width = checked_block(area, size)
    grid, top, left, across = area.grid, area.top, area.left, area.width // width
    return Mapped(
        lambda n: Box(grid, top + n // across * height, left + n % across * width, height, width),
        range(area.height // height * across),
    )


TWINS: dict[object, dict[str, object]] = {
    one_row: {"values": row_values},
    one_col: {"values": col_values},
    all_rows: {"items": each_row, "each values": rows_values},
    all_cols: {"items": each_col, "each values": cols_values},
    ray: {"indices": ray_indices, "first values": ray_start},
    box: {"values": box_values, "sum": box_total},
    blocks: {"items": each_block},
}
