"""Regions: a grid and an ordered run of its cells.

A verb needs only `values()` and `write()`, which is why every verb works on every region. A plain
`Region` goes cell by cell. `Lanes`, and the `Box` of `boxes`, know that their cells lie in straight
runs and move them as slices.
"""

from __future__ import annotations

from itertools import compress

from gridlang.runtime.faults import Fault
from gridlang.runtime.values import Cell, Position, counted, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from gridlang.runtime.formula import Formula
    from gridlang.runtime.grid import Grid

# A region of up to this many cells keeps the list of its positions, for the next loop over it.
KEEPS_POSITIONS = 64
# Up to this many lanes are searched one by one; with more, a list of all the indices pays.
FEW_LANES = 8


class Region:
    """Some cells of a grid, in order.

    `kind` is "rectangle", "row", "col", "line", "ring", "tour" or "cells" (anything else).
    """

    __slots__ = ("_indices", "_members", "_positions", "grid", "kind", "layout")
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
        indices = self.indices()
        top, left, _, width = self.grid.frame
        if len(indices) > KEEPS_POSITIONS:
            return ((index // width + top, index % width + left) for index in indices)
        if not hasattr(self, "_positions"):
            self._positions = [(index // width + top, index % width + left) for index in indices]
        return self._positions

    def values(self) -> list[Cell]:
        """What the cells hold now, in order, as a new list."""
        return values_at(self.grid, self.indices())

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

    def mask(self) -> list[int]:
        """For each cell of the grid, whether it is in this region. The caller may change it."""
        mask: list[int] = [False] * len(self.grid.cells)
        for index in self.indices():
            mask[index] = True
        return mask

    def test(self) -> Callable[[int], object]:
        """Says whether an index is in this region, at a cost that does not grow with the grid."""
        indices = self.indices()
        if type(indices) is range:
            return indices.__contains__
        if not hasattr(self, "_members"):
            self._members = frozenset(indices)
        return self._members.__contains__

    def holds(self, position: Position) -> bool:
        index = self.grid.locate(position)
        if self.layout is self.grid.layout and hasattr(self, "_members"):
            return index in self._members
        test = self.test()
        return index is not None and bool(test(index))

    def nth(self, number: int) -> Position:
        grid = self.grid
        if type(self) is Region and self.layout is grid.layout:  # the same, without the calls
            indices = self._indices
            if -len(indices) <= number < len(indices):
                row, col = divmod(indices[number], grid.width)
                return row + grid.top, col + grid.left
        size = len(self)
        if not -size <= number < size:
            cells = counted(size, "cell")
            raise Fault(f"index {quote(number)} is outside the region, which has {cells}")
        return self.grid.position(self.index_of(number % size))

    def first(self) -> Position | None:
        if type(self) is Region and self._indices:  # the same, without the calls
            return self.nth(0)
        return self.grid.position(self.index_of(0)) if len(self) else None

    def index_of(self, number: int) -> int:
        return self.indices()[number]

    def is_clockwise(self) -> bool:
        return not getattr(self, "winds_back", False)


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


class Lanes(Region):
    """A region made of straight runs of cells, each a `range` of indices."""

    __slots__ = ("_is_asked", "_lanes", "winds_back")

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
        lanes = self.lanes()
        return len(self._indices) if hasattr(self, "_indices") else sum(map(len, lanes))

    def test(self) -> Callable[[int], object]:
        lanes = self.lanes()
        if len(lanes) > FEW_LANES or hasattr(self, "_is_asked"):
            return super().test()
        self._is_asked = True  # a region that is asked twice will be asked often
        return lambda index: any(index in lane for lane in lanes)

    def index_of(self, number: int) -> int:
        lanes = self.lanes()
        for lane in lanes if len(lanes) <= FEW_LANES else ():
            if number < len(lane):
                return lane[number]
            number -= len(lane)
        return self.indices()[number]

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
        watched = (
            world.batch is not None or world.journal is not None or world.write_guard is not None
        )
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


def border(grid: Grid, corner: int, height: int, width: int) -> Region:
    """The border of a rectangle. One that is a single cell wide does not come back along itself."""
    stride = grid.width
    down, across = (height - 1) * stride, width - 1
    last = corner + down + across
    lanes = [range(corner, corner + across), range(corner + across, last + 1, stride)]
    if down and across:
        lanes += [range(last - 1, corner + down, -1), range(corner + down, corner, -stride)]
    return Lanes(grid, lanes, "ring")


def values_at(grid: Grid, indices: Sequence[int]) -> list[Cell]:
    cells = grid.cells
    if type(indices) is range and indices:
        stop = indices.stop
        return cells[indices.start : stop if stop >= 0 else None : indices.step]
    return [cells[index] for index in indices]


def write_at(grid: Grid, indices: Sequence[int], values: list[Cell]) -> None:
    """The grid may keep the list of values."""
    if values and indices == range(len(grid.cells)):
        grid.replace(values)
    elif grid.begin_write(indices, values):
        cells = grid.cells
        for index, value in zip(indices, values):
            cells[index] = value


def region_at(grid: Grid, positions: Iterable[Position]) -> Region:
    return region_of(grid, [grid.index(position) for position in positions])


def region_of(grid: Grid, indices: list[int]) -> Region:
    distinct = len(indices) < 2 or len(set(indices)) == len(indices)
    return (Region if distinct else RepeatingRegion)(grid, indices)


def as_slice(lane: range) -> slice:
    # A backward lane that ends at index 0 has a negative stop, which a slice counts from the end.
    return slice(lane.start, lane.stop if lane.stop >= 0 else None, lane.step)


def length_mismatch(values: Sequence[Cell], region: Region) -> Fault:
    return Fault(f"{counted(len(values), 'value')} cannot fill {counted(len(region), 'cell')}")
