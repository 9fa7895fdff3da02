"""Regions: a grid and an ordered run of its cells.

A verb needs only `values()` and `write()`, which is why every verb works on every region. The
three classes differ in how they get there: a `Region` goes cell by cell, while `Lanes` and `Box`
know that their cells lie in straight runs and move them as slices.
"""

from __future__ import annotations

from itertools import compress, product

from gridlang.runtime.faults import Fault
from gridlang.runtime.values import Cell, Position, counted, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from gridlang.runtime.formula import Formula
    from gridlang.runtime.grid import Grid


class Region:
    """Some cells of a grid, in order.

    `kind` is "rectangle", "row", "col", "line", "ring", "tour" or "cells" (anything else).
    """

    __slots__ = ("_indices", "_members", "grid", "kind", "layout")
    repeats = False  # whether a cell may come more than once

    def __init__(self, grid: Grid, indices: Sequence[int], kind: str = "cells") -> None:
        self.grid = grid
        self.layout = grid.layout
        self.kind = kind
        self._indices = indices

    def check_fresh(self) -> None:
        if self.layout is not self.grid.layout:
            raise Fault(
                "this region was made before its grid changed shape",
                "make the region again after the change",
            )

    def indices(self) -> Sequence[int]:
        if self.layout is not self.grid.layout:
            self.check_fresh()
        return self._indices

    def __len__(self) -> int:
        return len(self.indices())

    def positions(self) -> list[Position]:
        """The `(row, col)` of each cell, in order."""
        return list(self.walk())

    def walk(self) -> Iterable[Position]:
        top, left, _, width = self.grid.frame
        return ((index // width + top, index % width + left) for index in self.indices())

    def values(self) -> list[Cell]:
        """What the cells hold now, in order, as a new list."""
        cells, indices = self.grid.cells, self.indices()
        if type(indices) is range and indices:
            return cells[as_slice(indices)]
        return [cells[index] for index in indices]

    def total(self) -> int:
        return sum(self.values())

    def count(self, value: Cell) -> int:
        return self.values().count(value)

    def fill(self, value: Cell) -> None:
        indices, grid = self.indices(), self.grid
        if grid.begin_write(indices, [value] * len(indices)):
            cells = grid.cells
            for index in indices:
                cells[index] = value

    def write(self, values: Sequence[Cell]) -> None:
        """Put one value in each cell, in order."""
        indices = self.indices()
        if len(values) != len(indices):
            raise length_mismatch(values, self)
        if self.grid.begin_write(indices, values):
            cells = self.grid.cells
            for index, value in zip(indices, values):
                cells[index] = value

    def region(self, positions: Iterable[Position]) -> Region:
        """The region of these positions in the same grid."""
        return region_at(self.grid, positions)

    def part(self, indices: Sequence[int]) -> Region:
        """A region of some of this one's cells."""
        return (RepeatingRegion if self.repeats else Region)(self.grid, indices)

    def where(self, condition: Formula) -> Region:
        return self.part(list(compress(self.indices(), condition.over(self))))

    def without(self, other: Region) -> Region:
        if other.grid is not self.grid:
            return self.dropping(other.walk())
        dropped = set(other.indices())
        return self.part([index for index in self.indices() if index not in dropped])

    def dropping(self, positions: Iterable[Position]) -> Region:
        """This region without these positions, which need not be in it or even in the grid."""
        dropped = set(map(self.grid.locate, positions))
        return self.part([index for index in self.indices() if index not in dropped])

    def mask(self) -> list[bool]:
        """For each cell of the grid, whether it is in this region; as a new list."""
        mask = [False] * len(self.grid.cells)
        for index in self.indices():
            mask[index] = True
        return mask

    def holds(self, position: Position) -> bool:
        indices = self.indices()
        if not hasattr(self, "_members"):
            self._members = frozenset(indices)
        return self.grid.locate(position) in self._members

    def nth(self, number: int) -> Position:
        indices = self.indices()
        if not -len(indices) <= number < len(indices):
            size = counted(len(indices), "cell")
            raise Fault(f"index {quote(number)} is outside the region, which has {size}")
        return self.grid.position(indices[number])

    def is_clockwise(self) -> bool:
        return not getattr(self, "winds_back", False)

    def as_box(self) -> Box:
        raise Fault(
            "this needs a rectangle, and the region here is not one",
            "rectangles are grids, boxes, blocks, rows and cols",
        )


class RepeatingRegion(Region):
    """A region that may name a cell twice, as `around p` does on a very small torus."""

    __slots__ = ()
    repeats = True

    def write(self, values: Sequence[Cell]) -> None:
        written: dict[int, Cell] = {}
        for index, value in zip(self.indices(), values):
            if written.setdefault(index, value) != value:
                raise Fault(
                    f"the cell {quote(self.grid.position(index))} comes twice in this region and "
                    f"would get both {quote(written[index])} and {quote(value)}",
                    "name each cell once",
                )
        super().write(values)


class Selection(Region):
    """Cells picked from a whole grid, kept as a flag for each until their indices are needed."""

    __slots__ = ("flags",)

    def __init__(self, grid: Grid, flags: list[bool]) -> None:
        self.grid = grid
        self.layout = grid.layout
        self.kind = "cells"
        self.flags = flags

    def indices(self) -> Sequence[int]:
        self.check_fresh()
        if not hasattr(self, "_indices"):
            self._indices = list(compress(range(len(self.flags)), self.flags))
        return self._indices

    def mask(self) -> list[bool]:
        self.check_fresh()
        return self.flags[:]


class Lanes(Region):
    """A region made of straight runs of cells, each a `range` of indices."""

    __slots__ = ("_lanes", "winds_back")

    def __init__(self, grid: Grid, lanes: list[range], kind: str, clockwise: bool = True) -> None:
        self.grid = grid
        self.layout = grid.layout
        self.kind = kind
        self.winds_back = not clockwise
        self._lanes = [lane for lane in lanes if lane]

    def lanes(self) -> list[range]:
        self.check_fresh()
        return self._lanes

    def indices(self) -> Sequence[int]:
        lanes = self.lanes()
        if len(lanes) == 1:
            return lanes[0]
        if not hasattr(self, "_indices"):
            self._indices = [index for lane in lanes for index in lane]
        return self._indices

    def __len__(self) -> int:
        return sum(map(len, self.lanes()))

    def values(self) -> list[Cell]:
        cells, lanes = self.grid.cells, self.lanes()
        if len(lanes) == 1:
            return cells[as_slice(lanes[0])]
        values: list[Cell] = []
        for lane in lanes:
            values += cells[as_slice(lane)]
        return values

    def fill(self, value: Cell) -> None:
        self.write([value] * len(self))

    def write(self, values: Sequence[Cell]) -> None:
        if len(values) != len(self):
            raise length_mismatch(values, self)
        grid = self.grid
        world = grid.world
        watched = world.batch is not None or world.journal is not None or world.audit is not None
        if watched and not grid.begin_write(self.indices(), values):
            return
        cells, start, lanes = grid.cells, 0, self.lanes()
        if len(lanes) == 1:
            cells[as_slice(lanes[0])] = values
            return
        for lane in lanes:
            stop = start + len(lane)
            cells[as_slice(lane)] = values[start:stop]
            start = stop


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

    def as_box(self) -> Box:
        self.check_fresh()
        return self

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

    def mask(self) -> list[bool]:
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

    def holds(self, position: Position) -> bool:
        self.check_fresh()
        index = self.grid.locate(position)
        if index is None:
            return False
        row, col = self.grid.position(index)
        return 0 <= row - self.top < self.height and 0 <= col - self.left < self.width

    def run(self) -> slice | None:
        """Where its cells are in the grid's list, if they lie at even steps there."""
        grid = self.grid
        if self.layout is not grid.layout:
            self.check_fresh()
        start = self.top * grid.width + self.left - grid.base
        if self.height == 1 or self.width == grid.width:
            return slice(start, start + self.height * self.width)
        if self.width == 1:
            return slice(start, start + self.height * grid.width, grid.width)
        return None

    def values(self) -> list[Cell]:
        run = self.run()
        return flattened(self.each_row()) if run is None else self.grid.cells[run]

    def write(self, values: Sequence[Cell]) -> None:
        run, world = self.run(), self.grid.world
        is_plain = world.batch is None and world.journal is None and world.audit is None
        if run is None or not is_plain or not 0 < len(values) == self.height * self.width:
            super().write(values)
        else:
            self.grid.cells[run] = values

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
        self.check_fresh()
        cells, start, stride = self.grid.cells, self.corner(), self.grid.width
        stop = start + self.height * stride
        return [cells[first:stop:stride] for first in range(start, start + self.width)]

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


def whole(grid: Grid) -> Box:
    """All the cells of a grid."""
    return Box(grid, grid.top, grid.left, grid.height, grid.width)


def select(grid: Grid, condition: Formula) -> Region:
    """The cells of a whole grid that meet a condition, which must have no effects."""
    if condition.uses == "it":
        return Selection(grid, condition.function(grid.cells))
    return Selection(grid, condition.over(whole(grid)))


def region_at(grid: Grid, positions: Iterable[Position]) -> Region:
    return region_of(grid, [grid.index(position) for position in positions])


def region_of(grid: Grid, indices: list[int]) -> Region:
    distinct = len(indices) < 2 or len(set(indices)) == len(indices)
    return (Region if distinct else RepeatingRegion)(grid, indices)


def as_slice(lane: range) -> slice:
    # A backward lane that ends at index 0 has a negative stop, which a slice counts from the end.
    return slice(lane.start, lane.stop if lane.stop >= 0 else None, lane.step)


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


def length_mismatch(values: Sequence[Cell], region: Region) -> Fault:
    return Fault(f"{counted(len(values), 'value')} cannot fill {counted(len(region), 'cell')}")
