"""Rectangles, and the cells picked from a whole grid."""

from __future__ import annotations

from itertools import compress, product

from gridlang.runtime.fast.packing import BYTES_PAY, codes_in, decoded, encoded
from gridlang.runtime.faults import Fault
from gridlang.runtime.regions import Lanes, Region
from gridlang.runtime.values import Cell, Position, counted, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from gridlang.runtime.formula import Formula
    from gridlang.runtime.grid import Grid

# From this size it pays to test each different value once, rather than each cell.
MANY_CELLS = 4000
# Up to this size a grid keeps a list of its indices, which is quicker to pick from than a range.
KEEPS_INDICES = 100_000


class Box(Lanes):
    """A rectangle in reading order. `top` and `left` are in the grid's own numbering."""

    __slots__ = ("height", "left", "top", "width")

    def __init__(
        self, grid: Grid, top: int, left: int, height: int, width: int, kind: str = "rectangle"
    ) -> None:
        self.grid = grid
        self.layout = grid.layout
        self.kind = kind
        self.top = top
        self.left = left
        self.height = height
        self.width = width

    def walk(self) -> Iterable[Position]:
        self.check_fresh()
        return product(
            range(self.top, self.top + self.height), range(self.left, self.left + self.width)
        )

    def is_whole(self) -> bool:
        self.check_fresh()
        return self.height == self.grid.height and self.width == self.grid.width

    def where(self, condition: Formula) -> Region:
        if self.is_whole() and "effects" not in condition.uses:
            return select(self.grid, condition)
        return super().where(condition)

    def mask(self) -> list[int]:
        return [True] * len(self) if self.is_whole() else super().mask()

    def corner(self) -> int:
        """The index of the top left cell."""
        return self.top * self.grid.width + self.left - self.grid.base

    def lanes(self) -> list[range]:
        self.check_fresh()
        start, stride = self.corner(), self.grid.width
        stop = start + self.height * stride
        if not (self.height and self.width):
            return []
        if self.width == stride:
            return [range(start, stop)]
        if self.width == 1:
            return [range(start, stop, stride)]
        return [range(first, first + self.width) for first in range(start, stop, stride)]

    def __len__(self) -> int:
        self.check_fresh()
        return self.height * self.width

    def test(self) -> Callable[[int], object]:
        self.check_fresh()
        return self.has_index

    def has_index(self, index: int) -> bool:
        down, across = divmod(index - self.corner(), self.grid.width)
        return 0 <= down < self.height and across < self.width

    def index_of(self, number: int) -> int:
        return self.corner() + number // self.width * self.grid.width + number % self.width

    def first(self) -> Position | None:
        if self.layout is not self.grid.layout:
            self.check_fresh()
        return (self.top, self.left) if self.height and self.width else None

    def values(self) -> list[Cell]:
        grid = self.grid
        if self.layout is not grid.layout:
            self.check_fresh()
        corner = self.top * grid.width + self.left - grid.base
        return values_in(grid, corner, self.height, self.width)

    def write(self, values: Sequence[Cell]) -> None:
        grid, size, width = self.grid, len(values), self.width
        world, cells, stride = grid.world, grid.cells, grid.width
        is_plain = world.batch is None and world.journal is None and world.write_guard is None
        first = self.top * stride + self.left - grid.base
        if not (is_plain and self.layout is grid.layout and 0 < size == self.height * width):
            super().write(values)
        elif width in (size, stride):
            cells[first : first + size] = values
        elif width == 1:
            cells[first : first + size * stride : stride] = values
        else:
            for start in range(0, size, width):
                cells[first : first + width] = values[start : start + width]
                first += stride

    def total(self) -> int:
        grid = self.grid
        cells = grid.cells
        if type(cells) is SummedCells:
            top, left = self.top - grid.top, self.left - grid.left
            above, below = cells.sums[top], cells.sums[top + self.height]
            right = left + self.width
            return below[right] - below[left] - above[right] + above[left]
        return sum(self.values())

    def rows(self) -> list[list[Cell]]:
        """What the cells hold now, as a new list of rows."""
        return list(self.each_row())

    def each_row(self) -> Iterable[list[Cell]]:
        self.check_fresh()
        cells, start, stride, width = self.grid.cells, self.corner(), self.grid.width, self.width
        firsts = range(start, start + self.height * stride, stride) if stride else [0] * self.height
        return (cells[first : first + width] for first in firsts)

    def cols(self) -> list[list[Cell]]:
        """What the cells hold now, as a new list of columns."""
        return list(self.each_col())

    def each_col(self) -> Iterable[list[Cell]]:
        self.check_fresh()
        cells, start, stride = self.grid.cells, self.corner(), self.grid.width
        stop = start + self.height * stride
        return (cells[first:stop:stride] for first in range(start, start + self.width))

    def write_rows(self, rows: Iterable[Sequence[Cell]]) -> None:
        """Put these rows in the cells."""
        self.take(flattened(fitted(rows, self.height, self.width, "row")))

    def write_cols(self, cols: Iterable[Sequence[Cell]]) -> None:
        """Put these columns in the cells."""
        values: list[Cell] = [None] * len(self)
        for number, col in enumerate(fitted(cols, self.width, self.height, "col")):
            values[number :: self.width] = col
        self.take(values)

    def take(self, values: list[Cell]) -> None:
        """Like `write`, for a list that the caller is done with, so that the grid may keep it."""
        if self.is_whole() and len(values) == len(self):
            self.grid.replace(values)
        else:
            self.write(values)


class SummedCells(list):  # type: ignore[type-arg]
    """Read-only cells, with `sums[r][c]` the total of those above row r and left of column c."""

    __slots__ = ("sums",)
    sums: list[Sequence[int]]

    def __setitem__(self, key: object, value: object) -> None:
        raise Fault(
            "a table of sums cannot be changed",
            "change the grid that it was made from, and make the table again",
        )


class Selection(Region):
    """Cells picked from a whole grid, kept as a flag for each until their indices are needed."""

    __slots__ = ("flags",)

    def __init__(self, grid: Grid, flags: Sequence[int]) -> None:
        self.grid = grid
        self.layout = grid.layout
        self.kind = "cells"
        self.flags = flags

    def indices(self) -> Sequence[int]:
        self.check_fresh()
        if not hasattr(self, "_indices"):
            numbers: Sequence[int] = range(len(self.flags))
            if len(numbers) <= KEEPS_INDICES:
                numbers = self.layout.get("all") or self.layout.setdefault("all", list(numbers))
            self._indices = list(compress(numbers, self.flags))
        return self._indices

    def mask(self) -> list[int]:
        self.check_fresh()
        return list(self.flags)

    def test(self) -> Callable[[int], object]:
        self.check_fresh()
        return self.flags.__getitem__


class Probe(Region):
    """The cells of a grid that meet a harmless condition, for a phrase that may ask about few.

    It has only `test` and `mask`, and is good only until the grid changes.
    """

    __slots__ = ("condition",)

    def __init__(self, grid: Grid, condition: Formula) -> None:
        self.grid = grid
        self.condition = condition

    def test(self) -> Callable[[int], object]:
        grid, condition = self.grid, self.condition
        return lambda index: condition.at(grid.cells[index], grid, index)

    def mask(self) -> list[int]:
        return select(self.grid, self.condition).mask()


def values_in(grid: Grid, corner: int, height: int, width: int) -> list[Cell]:
    """What a rectangle's cells hold, in reading order. `corner` is the index of the first."""
    cells, stride = grid.cells, grid.width
    if height == 1 or width == stride:
        return cells[corner : corner + height * width]
    if width == 1:
        return cells[corner : corner + height * stride : stride]
    values: list[Cell] = []
    for first in range(corner, corner + height * stride, stride):
        values += cells[first : first + width]
    return values


def as_box(region: Region) -> Box:
    if not isinstance(region, Box):
        raise Fault(
            "this needs a rectangle, and the region here is not one",
            "rectangles are grids, boxes, blocks, rows and cols",
        )
    region.check_fresh()
    return region


def whole(grid: Grid) -> Box:
    """All the cells of a grid."""
    return Box(grid, grid.top, grid.left, grid.height, grid.width)


def select(grid: Grid, condition: Formula) -> Region:
    """The cells of a whole grid that meet a condition, which must have no effects."""
    if condition.uses != "it":
        return Selection(grid, condition.over(whole(grid)))
    codes = encoded(grid.cells) if BYTES_PAY and len(grid.cells) >= MANY_CELLS else None
    if codes is None:
        return Selection(grid, condition.each(grid.cells))
    kinds = bytes(sorted(codes_in(codes), key=codes.index))  # in the order that a fault would come
    answers = bytes(condition.each(decoded(kinds, grid.cells[0])))
    return Selection(grid, codes.translate(bytes.maketrans(kinds, answers)))


def flattened(rows: Iterable[Iterable[Cell]]) -> list[Cell]:
    cells: list[Cell] = []
    for row in rows:
        cells += row
    return cells


def fitted(
    lines: Iterable[Sequence[Cell]], number: int, length: int, word: str
) -> list[Sequence[Cell]]:
    """The rows or cols for a box, if there are so many of this length."""
    listed = list(lines)
    if number * length and list(map(len, listed)) != [length] * number:
        raise Fault(
            f"this box takes {counted(number, word)} of {counted(length, 'value')}, "
            f"but is given {word}s of the lengths {quote(list(map(len, listed)))}"
        )
    return listed
