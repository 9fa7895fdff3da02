"""Rearranging the cells of a region."""

from __future__ import annotations

from gridlang.ops.fast.directions import lines_toward, runs_that_way
from gridlang.runtime.boxes import Box, flattened
from gridlang.runtime.faults import Fault
from gridlang.runtime.grid import Grid, empty_cell
from gridlang.runtime.regions import Region, write_at
from gridlang.runtime.values import Cell, Direction, Position, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def moved(values: list[Cell], by: int, filling: Cell = None) -> list[Cell]:
    """The values moved toward the end of the list: cyclically, or with `filling` coming in."""
    size = len(values)
    if filling is None:
        cut = -by % size if size else 0
        return values[cut:] + values[:cut]
    gap = [filling] * min(abs(by), size)
    return gap + values[: size - len(gap)] if by > 0 else values[len(gap) :] + gap


def lies_along(box: Box, direction: Position) -> bool:
    """Whether the box is a single line that runs this way."""
    return (box.height == 1 and not direction[0]) or (box.width == 1 and not direction[1])


def shift(region: Region, direction: Direction, k: int = 1, value: Cell | None = None) -> None:
    runs_that_way(region.kind, direction)
    if isinstance(direction, str):
        region.write(moved(region.values(), k if direction == "forward" else -k, value))
    elif isinstance(region, Box) and lies_along(region, direction):
        region.write(moved(region.values(), k * (direction[0] + direction[1]), value))
    elif isinstance(region, Box) and not direction[1]:  # whole rows move together
        region.write(moved(region.values(), k * direction[0] * region.width, value))
    elif isinstance(region, Box):
        down, across = direction[0] * k, direction[1] * k
        rows = moved(region.rows(), down, None if value is None else [value] * region.width)
        region.write_rows([moved(row, across, value) for row in rows] if across else rows)
    else:
        values = region.values()
        for line in lines_toward(region, direction):
            for number, cell in zip(line, moved([values[n] for n in line], k, value)):
                values[number] = cell
        region.write(values)


def goes_straight(kind: str, direction: Direction | None) -> None:
    if isinstance(direction, str):
        hint = f"`shift R {direction}` moves the cells along a region"
        raise Fault("`move` goes left, right, up, down or `toward d`", hint)


def move(region: Region, direction: Direction, k: int = 1, value: Cell | None = None) -> None:
    goes_straight(region.kind, direction)
    if isinstance(direction, str) or not len(region):
        return
    grid, down, across = region.grid, direction[0] * k, direction[1] * k
    indices, values = region.indices(), region.values()
    changes = dict.fromkeys(indices, empty_cell(grid, "leaving V") if value is None else value)
    changes.update(zip(indices_after(grid, indices, down, across), values))
    write_at(grid, list(changes), list(changes.values()))


def indices_after(grid: Grid, indices: Sequence[int], down: int, across: int) -> list[int]:
    """Where each cell comes to after this step. Only one that crosses an edge takes long."""

    def beyond(index: int) -> int:
        row, col = grid.position(index)
        return grid.index((row + down, col + across))

    size, width, step = len(grid.cells), grid.width, down * grid.width + across
    return [
        index + step
        if 0 <= index % width + across < width and 0 <= index + step < size
        else beyond(index)
        for index in indices
    ]


def lay_across(box: Box, rows: list[list[Cell]]) -> None:
    """Write rows that were the box's columns, so that its height and width change places."""
    if box.height == box.width:
        box.write_rows(rows)
    elif box.is_whole():
        box.grid.reshape(box.width, box.height, flattened(rows))
    else:
        raise Fault(
            f"this box is {box.height} by {box.width}, so it would not fit back into its place",
            "only a square or a whole grid can be turned or transposed",
        )


def turn(region: Box, turning: str, k: int = 1) -> None:
    quarters = (k if turning == "clockwise" else -k) % 4
    if quarters == 1:
        lay_across(region, [col[::-1] for col in region.cols()])
    elif quarters == 2:
        region.write(region.values()[::-1])
    elif quarters == 3:
        lay_across(region, region.cols()[::-1])


def flip(region: Box, axis: str) -> None:
    rows = region.rows()
    region.write_rows([row[::-1] for row in rows] if axis == "left-right" else rows[::-1])


def transpose(region: Box) -> None:
    lay_across(region, region.cols())


def swap(region: Region, other: Region) -> None:
    if type(region) is type(other) is Region:
        ones, others = region.indices(), other.indices()
        if len(ones) == len(others) == 1 and (
            ones[0] != others[0] or region.grid is not other.grid
        ):
            value = region.grid.cells[ones[0]]
            region.grid.put(ones[0], other.grid.cells[others[0]])
            other.grid.put(others[0], value)
            return
    if len(region) != len(other):
        raise Fault(
            f"cannot swap {counted(len(region), 'cell')} with {len(other)}", "the sizes must agree"
        )
    if (
        isinstance(region, Box)
        and isinstance(other, Box)
        and "rectangle" in (region.kind, other.kind)
    ):
        if region.height != other.height and len(region):
            sizes = f"{region.height} by {region.width} cells with {other.height} by {other.width}"
            raise Fault(f"cannot swap {sizes}", "the shapes must agree")
    if region.grid is other.grid and overlap(region, other):
        if list(region.indices()) == list(other.indices()):
            return
        raise Fault("these regions overlap, so they cannot be swapped", "", region.grid)
    values = region.values()
    region.write(other.values())
    other.write(values)


def overlap(a: Region, b: Region) -> bool:
    if isinstance(a, Box) and isinstance(b, Box):
        return -a.height < a.top - b.top < b.height and -a.width < a.left - b.left < b.width
    return not set(a.indices()).isdisjoint(b.indices())


TWINS: dict[object, dict[str, object]] = {
    shift: {},
    move: {},
    turn: {},
    flip: {},
    transpose: {},
    swap: {},
}
