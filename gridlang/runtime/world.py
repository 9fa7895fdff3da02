"""The state of one run. Nothing that a program can change lives anywhere else."""

from __future__ import annotations

from contextvars import ContextVar

from gridlang.runtime.faults import Fault
from gridlang.runtime.limits import MAX_CELLS
from gridlang.runtime.values import Cell, Value, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from gridlang.runtime.io.reader import Reader


class World:
    """A run's input and output, and the blocks that it is inside just now.

    The grids and the blocks are built on this, so it does not name their classes.
    """

    def __init__(
        self,
        reader: Reader,
        write: Callable[[str], object],
        report: Callable[[str], object],
        max_cells: int = MAX_CELLS,
        seed: int = 0,
    ) -> None:
        self.reader = reader
        self.write = write  # to standard output
        self.report = report  # to standard error
        self.max_cells = max_cells
        self.seed = seed  # of the program's random numbers
        self.stream = seed  # the state that they have reached
        self.given_grid: Callable[[], Value] | None = None  # makes the grid that a caller supplies
        self.current_grid: Callable[[], Value] = lambda: None  # the program replaces this
        self.grids_made = 0
        self.scratch: dict[Value, Value] = {}  # what a verb or a search keeps for its next use
        self.batch: Value = None  # of the innermost `at once`
        self.journal: Value = None  # of the innermost `trial` or `repeat until stable`
        # Checks each write while a plugin's function runs.
        self.write_guard: Callable[[Value, Sequence[Cell]], None] | None = None
        self.searches: list[Value] = []


ACTIVE_WORLD: ContextVar[World] = ContextVar("world")


def check_room(amount: int, what: str, unit: str = "items") -> None:
    """Refuse to build something too large, before its memory is taken."""
    limit = ACTIVE_WORLD.get().max_cells
    if amount > limit:
        raise Fault(
            f"{what} would have {quote(amount)} {unit}, and the limit is {limit}",
            "if you mean it, raise the limit with --max-cells",
        )
