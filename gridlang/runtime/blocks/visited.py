"""The visited sets of searches.

A state's mark is 0 or 1; where steps have costs, it is the best distance so far, until the state is
visited. A *table* has a mark for any key, and a *plane* one for each cell of a grid.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import repeat

from gridlang.runtime.values import Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridlang.runtime.grid import Grid

UNSEEN = {False: 0, True: float("inf")}
# A state with few cells to each label would waste most of a list, so lists get only this many.
DENSE_MARKS = 8_000_000
# Making and counting this many marks in a list takes as long as one mark more in a table.
LISTED_PER_TABLED = 16


def table(has_costs: bool) -> dict[Value, Value]:
    return defaultdict(repeat(UNSEEN[has_costs]).__next__)


def tables(has_costs: bool) -> dict[Value, Value]:
    return defaultdict(lambda: table(has_costs))


def planes(has_costs: bool, grid: Grid, site: int) -> dict[Value, Value]:
    """A plane for each label.

    Lists are quicker than tables, but cost as much as the grid. So they are used only if the last
    search at this site filled enough of its planes to pay for them.
    """
    size, unseen = len(grid.cells), UNSEEN[has_costs]
    last = grid.world.scratch.get(("marks", site), {}).values()
    used = sum(
        [len(plane) - plane.count(unseen) if type(plane) is list else len(plane) for plane in last]
    )
    room = DENSE_MARKS if used * LISTED_PER_TABLED >= size * len(last) else 0

    def blank() -> Value:
        nonlocal room
        room -= size
        return [unseen] * size if room >= 0 else table(has_costs)

    fresh: dict[Value, Value] = defaultdict(blank)
    grid.world.scratch["marks", site] = fresh
    return fresh
