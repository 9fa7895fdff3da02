"""The state of one run. Nothing that a program can change lives anywhere else."""

from __future__ import annotations

from contextvars import ContextVar

from gridlang.runtime.faults import Fault
from gridlang.runtime.limits import MAX_CELLS
from gridlang.runtime.values import Cell, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from gridlang.runtime.batch import Batch
    from gridlang.runtime.grid import Grid
    from gridlang.runtime.journal import Journal
    from gridlang.runtime.reader import Reader
    from gridlang.runtime.search import Search


class World:
    """A run's input and output, and the blocks that it is inside just now."""

    def __init__(
        self,
        reader: Reader,
        write: Callable[[str], object],
        report: Callable[[str], object],
        max_cells: int = MAX_CELLS,
    ) -> None:
        self.reader = reader
        self.write = write  # to standard output
        self.report = report  # to standard error
        self.max_cells = max_cells
        self.given_grid: Callable[[], Grid] | None = None  # makes the grid that a caller supplies
        self.current_grid: Callable[[], Grid | None] = lambda: None  # the program replaces this
        self.grids_made = 0
        self.batch: Batch | None = None
        self.journal: Journal | None = None
        self.audit: Callable[[Grid, Sequence[Cell]], None] | None = None  # of a plugin's writes
        self.searches: list[Search] = []


ACTIVE_WORLD: ContextVar[World] = ContextVar("world")


def check_room(amount: int, what: str, unit: str = "items") -> None:
    """Refuse to build something too large, before its memory is taken."""
    limit = ACTIVE_WORLD.get().max_cells
    if amount > limit:
        raise Fault(
            f"{what} would have {quote(amount)} {unit}, and the limit is {limit}",
            "if you mean it, raise the limit with --max-cells",
        )
