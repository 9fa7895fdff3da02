"""The undo log of `trial` and `repeat until stable`: what the grids held when a block began.

A journal learns of each write just before it happens. It keeps the old value of each written cell,
and falls back on a copy of the whole grid once that is the cheaper of the two. So a block costs in
proportion to what it writes, and a grid that it leaves alone costs nothing.
"""

from __future__ import annotations

from gridlang.runtime.axes import contents
from gridlang.runtime.blocks.batch import Batch
from gridlang.runtime.faults import Stop
from gridlang.runtime.grid import Grid
from gridlang.runtime.values import Cell, Value, is_container
from gridlang.runtime.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

# Noting one cell takes about as long as copying this many.
COPIES_PER_NOTE = 32


class Journal:
    """The old contents of the grids that were made before `horizon`."""

    __slots__ = ("cells", "copies", "horizon", "outer", "world")

    def __init__(self, world: World) -> None:
        self.world = world
        self.horizon = world.grids_made
        self.outer = world.journal
        self.cells: dict[int, tuple[Grid, dict[int, Cell]]] = {}
        self.copies: dict[int, tuple[Grid, Value]] = {}

    def note(self, grid: Grid, indices: Sequence[int]) -> None:
        born = grid.born
        if born >= self.horizon or born in self.copies:
            return
        old = self.cells[born][1] if born in self.cells else {}
        cells = grid.cells
        if (len(old) + len(indices)) * COPIES_PER_NOTE > len(cells):
            self.note_all(grid)
            return
        self.cells[born] = (grid, old)
        for index in indices:
            if index not in old:
                old[index] = cells[index]

    def note_cell(self, grid: Grid, index: int) -> None:
        """For a grid that is not copied. Many a `trial` writes just one cell."""
        born = grid.born
        if born in self.cells:
            self.note(grid, (index,))
        elif born < self.horizon:
            self.cells[born] = (grid, {index: grid.cells[index]})

    def note_all(self, grid: Grid, snapshot: Value = None) -> None:
        born = grid.born
        if born < self.horizon and born not in self.copies:
            snapshot = snapshot or grid.snapshot()
            if born in self.cells:
                for index, value in self.cells.pop(born)[1].items():
                    snapshot[2][index] = value
            self.copies[born] = (grid, snapshot)


class Trial(Journal):
    """A block after which every grid is as it was. An error undoes nothing, for its message."""

    __slots__ = ("batch", "undone")

    def __enter__(self) -> None:
        world = self.world
        world.journal, self.undone = self, False
        self.batch = world.batch
        if self.batch is not None:  # writes held back by `at once` go to a batch that never lands
            world.batch = Batch(world)
            world.batch.horizon = self.batch.horizon

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.world.journal = self.outer
        self.world.batch = self.batch
        self.undone = error is None or kind is Stop
        if not self.undone:
            return
        for grid, snapshot in self.copies.values() if self.copies else ():
            grid.restore(snapshot)
        for grid, old in self.cells.values():
            cells = grid.cells
            for index, value in old.items():
                if cells[index] is not value:
                    cells[index] = value


class Stability(Journal):
    """Runs the passes of `repeat until stable`, until one changes nothing.

    `variables` read the loop's state. A pass that leaves one of them with another grid in the
    place of an old one is a change too, although no grid was written.
    """

    __slots__ = ("first_horizon", "variables")

    def __init__(self, world: World, *variables: Callable[[], Value]) -> None:
        super().__init__(world)
        self.first_horizon = self.horizon
        self.variables = [variable for variable in variables if current(variable) is not None]

    def __enter__(self) -> Iterator[int]:
        self.world.journal = self
        return self._passes()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._hand_on()
        self.world.journal = self.outer

    def _passes(self) -> Iterator[int]:
        """Before each pass, how many have changed something."""
        number = 0
        while True:
            before = [grids_in(variable()) for variable in self.variables]
            if before:  # the state's grids may be ones that an earlier pass made
                self.horizon = self.world.grids_made
            yield number
            if not self._changed() and not any(map(self._replaced, before, self.variables)):
                return
            self._hand_on()
            number += 1

    def _changed(self) -> bool:
        return any(
            born < self.first_horizon and grid.held() != contents(*snapshot)
            for born, (grid, snapshot) in self.copies.items()
        ) or any(
            grid.cells[index] != value
            for born, (grid, old) in self.cells.items()
            if born < self.first_horizon
            for index, value in old.items()
        )

    def _replaced(self, before: list[Grid], variable: Callable[[], Value]) -> bool:
        """Whether the grids differ by more than some that were only added or only dropped."""
        for grid in before:
            if grid.born in self.cells:
                self.note_all(grid)
        old = [
            contents(*self.copies[g.born][1]) if g.born in self.copies else g.held() for g in before
        ]
        fewer, more = sorted([old, list(map(Grid.held, grids_in(variable())))], key=len)
        rest = iter(more)
        return not all(held in rest for held in fewer)

    def _hand_on(self) -> None:
        """Tell the enclosing journal what it missed during this pass, and start afresh."""
        outer = self.outer
        if outer is not None:
            for grid, snapshot in self.copies.values():
                outer.note_all(grid, snapshot)
            for born, (grid, old) in self.cells.items():
                if born < outer.horizon and born not in outer.copies:
                    old.update(outer.cells.get(born, (grid, {}))[1])
                    outer.cells[born] = (grid, old)
        self.cells, self.copies = {}, {}


def grids_in(value: Value) -> list[Grid]:
    if isinstance(value, Grid):
        return [value]
    if not (type(value) is tuple or is_container(value)):
        return []
    items = value.values() if isinstance(value, dict) else value
    return [grid for item in items for grid in grids_in(item)]


def current(variable: Callable[[], Value]) -> Value:
    """A variable's value, or None if it has none yet."""
    try:
        return variable()
    except NameError:
        return None
