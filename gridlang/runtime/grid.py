"""The grid model.

A grid keeps its cells in one flat list, row after row. A *position* is a `(row, col)` pair in the
grid's own numbering; an *index* is a place in the flat list. Positions come from programs and are
checked on the way in. Indices come from regions and are trusted.

Every change goes through `put`, `add`, `begin_write` or `reshape`, which is how `at once`, `trial`
and `repeat until stable` come to know of it.
"""

from __future__ import annotations

from gridlang.runtime.axes import AXES, BACKGROUND, contents
from gridlang.runtime.faults import Fault
from gridlang.runtime.values import Cell, Position, counted, quote
from gridlang.runtime.world import ACTIVE_WORLD, check_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any


class Grid:
    """A rectangle of cells, with its numbering and what lies past its edges."""

    __slots__ = (
        "base", "born", "bottom", "cells", "frame", "height", "layout", "left", "outside", "right",
        "sample", "spaced", "top", "width", "world", "wraps_cols", "wraps_rows",
    )  # fmt: skip
    cells: list[Cell]

    def __init__(self, height: int, width: int, cells: list[Cell], first: Position = (0, 0)):
        self.world = world = ACTIVE_WORLD.get()
        self.born = world.grids_made
        world.grids_made += 1
        self.top, self.left = first
        self.outside: Cell = None
        self.sample: Cell = None  # a value of the cells' type, for when there are no cells
        self.wraps_rows = self.wraps_cols = False
        self.spaced = False  # whether single characters are printed with spaces between them
        self.restore((height, width, cells, {}))

    @staticmethod
    def from_rows(rows: Iterable[Iterable[Cell]], first: Position = (0, 0)) -> Grid:
        """A new grid with these rows, whose top left cell is numbered `first`."""
        lines = [list(row) for row in rows]
        width = len(lines[0]) if lines else 0
        check_size(len(lines), width)
        cells: list[Cell] = []
        for number, line in enumerate(lines, first[0]):
            if len(line) != width:
                raise Fault(
                    f"row {number} has {counted(len(line), 'cell')}, but the first has {width}",
                    "every row of a grid has the same length",
                )
            cells += line
        return Grid(len(lines), width, cells, first)

    def like(self, cells: list[Cell]) -> Grid:
        """A new grid of these cells with this one's size, numbering and wrapping."""
        other = Grid(self.height, self.width, cells, (self.top, self.left))
        other.wraps_rows, other.wraps_cols = self.wraps_rows, self.wraps_cols
        other.layout = self.layout
        return other

    def copy(self) -> Grid:
        other = self.like(self.cells[:])
        other.outside, other.spaced, other.sample = self.outside, self.spaced, self.sample
        return other

    def rows(self) -> list[list[Cell]]:
        """The cells, as a new list of rows."""
        width = self.width
        return [self.cells[r * width : (r + 1) * width] for r in range(self.height)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self.held() == other.held()

    def held(self) -> Any:
        """All that counts when grids are compared."""
        return contents(self.height, self.width, self.cells, self.layout)

    # Positions and indices

    def position(self, index: int) -> Position:
        return index // self.width + self.top, index % self.width + self.left

    def locate(self, position: Position) -> int | None:
        """The index of the cell that `position` names, wrapping if the grid does; else None."""
        row, col = position[0] - self.top, position[1] - self.left
        if self.wraps_rows and self.height:
            row %= self.height
        if self.wraps_cols and self.width:
            col %= self.width
        if 0 <= row < self.height and 0 <= col < self.width:
            return row * self.width + col
        return None

    def index(self, position: Position) -> int:
        """Like `locate`, but a position outside the grid is a fault."""
        index = self.locate(position)
        if index is None:
            raise self.out_of_bounds(position)
        return index

    def out_of_bounds(self, position: Position) -> Fault:
        row, col = position
        if not self.cells:
            return Fault(f"{quote(position)} is outside the grid, which has no cells")
        if self.wraps_rows or self.top <= row < self.bottom:
            what = f"col {quote(col)} is outside the grid (cols {self.left} to {self.right - 1})"
        else:
            what = f"row {quote(row)} is outside the grid (rows {self.top} to {self.bottom - 1})"
        if self.outside is None:
            advice = "test `p in grid` first, or make the grid with `outside V` or `wrapping`"
        else:
            advice = "`outside` says only what reading a single cell gives"
        return Fault(what, f"the position is {quote(position)}; {advice}", self)

    def wrap(self, position: Position) -> Position:
        """`position` brought inside. A grid that does not wrap at all counts as a torus."""
        if not self.cells:
            raise self.out_of_bounds(position)
        row, col = position
        if self.wraps_rows or not self.wraps_cols:
            row = (row - self.top) % self.height + self.top
        if self.wraps_cols or not self.wraps_rows:
            col = (col - self.left) % self.width + self.left
        return row, col

    def at(self, position: Position) -> Cell:
        """What `grid[position]` reads."""
        index = self.locate(position)
        if index is not None:
            return self.cells[index]
        if self.outside is None:
            raise self.out_of_bounds(position)
        return self.outside

    # Changes

    def put(self, index: int, value: Cell) -> None:
        world = self.world
        if world.batch is not None and self.born < world.batch.horizon:
            world.batch.put(self, index, value)
            return
        if world.journal is not None and self.born not in world.journal.copies:
            world.journal.note_cell(self, index)
        self.cells[index] = value

    def add(self, index: int, amount: Cell) -> None:
        """`+=` on a cell, which accumulates under `at once`."""
        batch = self.world.batch
        if batch is not None and self.born < batch.horizon:
            batch.add(self, index, amount)
        else:
            self.put(index, plus(self.cells[index], amount))

    def begin_write(self, indices: Sequence[int], values: Sequence[Cell]) -> bool:
        """Announce a write. False means that `at once` has taken it, to land later."""
        world = self.world
        if world.write_guard is not None:
            world.write_guard(self, values)
        if world.batch is not None and self.born < world.batch.horizon:
            for index, value in zip(indices, values):
                world.batch.put(self, index, value)
            return False
        if world.journal is not None and self.born not in world.journal.copies:
            world.journal.note(self, indices)
        return True

    def replace(self, cells: list[Cell]) -> None:
        """Write every cell. The grid keeps the list."""
        if type(self.cells) is not list:
            self.cells[:] = cells  # a read-only grid refuses in its own words
        world = self.world
        if world.journal is not None and world.batch is None and world.write_guard is None:
            world.journal.note_all(self, (self.height, self.width, self.cells, self.layout))
            self.cells = cells  # the journal has the old list, and so needs no copy
        elif self.begin_write(range(len(cells)), cells):
            self.cells = cells

    def land(self, cells: list[Cell]) -> None:
        """Take a copy of the cells in which some may have been written."""
        if type(self.cells) is list or cells != self.cells:
            self.replace(cells)

    def reshape(self, height: int, width: int, cells: list[Cell]) -> None:
        """Take these cells and this size. The numbering and the edges stay."""
        if (height, width) == (self.height, self.width) or type(self.cells) is not list:
            self.replace(cells)
            return
        if AXES in self.layout:
            raise Fault("this would change the shape of a grid that keeps its shape")
        world = self.world
        if world.batch is not None and self.born < world.batch.horizon:
            raise Fault(
                "a grid cannot change shape inside `at once`", "do this before or after the block"
            )
        if world.journal is not None:
            world.journal.note_all(self)
        if self.cells:
            self.sample = self.cells[0]
        self.restore((height, width, cells, {}))

    def snapshot(self) -> tuple[int, int, list[Cell], dict[Any, Any]]:
        cells = self.cells[:] if type(self.cells) is list else self.cells
        return self.height, self.width, cells, self.layout

    def restore(self, snapshot: tuple[int, int, list[Cell], dict[Any, Any]]) -> None:
        # A layout is all that follows from one shape of grid: its axes, and tables of its indices.
        # A region keeps the layout that its own indices belong to, and so knows when it is stale.
        self.height, self.width, self.cells, self.layout = snapshot
        if AXES in self.layout:  # an endless grid's first cell and its background may change too
            axes, self.outside = self.layout[AXES], self.layout[BACKGROUND]
            self.top, self.left = axes[: len(axes) // 2][-2:]
        self.bottom = self.top + self.height
        self.right = self.left + self.width
        self.base = self.top * self.width + self.left  # index = row * width + col - base
        self.frame = (self.top, self.left, self.height, self.width)


def assign_cell(value: Cell, grid: Grid, position: Position) -> None:
    grid.put(grid.index(position), value)


def check_size(height: int, width: int) -> None:
    """Refuse a size that no grid can have."""
    if height < 0 or width < 0:
        raise Fault(f"a grid cannot be {quote(height)} by {quote(width)}", "a size is 0 or more")
    room = max(height, 1) * max(width, 1)
    if room > ACTIVE_WORLD.get().max_cells:  # the words cost more than a small grid does
        check_room(room, f"a grid of {quote(height)} by {quote(width)}", "cells")


def plus(value: Cell, amount: Cell) -> Cell:
    """The sum of two integers, texts or positions."""
    if type(value) is tuple:
        return value[0] + amount[0], value[1] + amount[1]
    return value + amount


def empty_cell(grid: Grid, clause: str) -> Cell:
    """What counts as an empty cell in this grid. `clause` is how a program says otherwise."""
    sample = grid.cells[0] if grid.cells else grid.sample
    if sample is None:
        raise Fault("this grid has no cells to show what an empty one is", f"say it: `{clause}`")
    if isinstance(sample, bool):
        return False
    if isinstance(sample, (int, float)):
        return type(sample)()
    if isinstance(sample, str):
        return "."
    hint = f"name one: `{clause}`" if clause else ""
    raise Fault(f"cells like {quote(sample)} have no usual empty value", hint)
