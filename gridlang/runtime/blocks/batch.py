"""The write buffer of `at once`, which lets reads go on seeing the state on entry."""

from __future__ import annotations

from gridlang.runtime.faults import Fault, Stop
from gridlang.runtime.grid import Grid, plus
from gridlang.runtime.values import Cell, quote
from gridlang.runtime.world import World


class Batch:
    """The writes of one `at once` block to the grids that were there before it.

    A cell ends up with its plain write (or its old value) plus everything added to it, so the
    order of the writes does not matter. A block inside another joins the outer one.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self.horizon = world.grids_made
        self.outer: Batch | None = None
        self.pending: dict[int, tuple[Grid, dict[int, Cell], dict[int, Cell]]] = {}

    def __enter__(self) -> None:
        self.outer = self.world.batch
        if self.outer is not None:
            self.pending = self.outer.pending
        self.world.batch = self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.world.batch = self.outer
        if error is not None and kind is not Stop:
            return  # the message shows the grid as the block saw it
        outer_horizon = self.outer.horizon if self.outer else 0
        for born in [born for born in self.pending if born >= outer_horizon]:
            grid, written, added = self.pending.pop(born)
            cells = grid.cells
            for index, amount in added.items():
                written[index] = plus(written.get(index, cells[index]), amount)
            grid.begin_write(list(written), ())
            for index, value in written.items():
                cells[index] = value

    def _writes(self, grid: Grid) -> tuple[Grid, dict[int, Cell], dict[int, Cell]]:
        writes = self.pending.get(grid.born)
        if writes is None:
            writes = self.pending[grid.born] = (grid, {}, {})
        return writes

    def put(self, grid: Grid, index: int, value: Cell) -> None:
        earlier = self._writes(grid)[1].setdefault(index, value)
        if earlier != value:
            raise Fault(
                f"the cell {quote(grid.position(index))} is given both {quote(earlier)} and "
                f"{quote(value)} at once",
                "write each cell once, or use `+=`, which accumulates",
                grid,
            )

    def add(self, grid: Grid, index: int, amount: Cell) -> None:
        added = self._writes(grid)[2]
        added[index] = plus(added[index], amount) if index in added else amount
