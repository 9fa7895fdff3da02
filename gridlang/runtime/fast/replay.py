"""Records the permutation that a statement makes of the cells, and applies it in one step."""

from __future__ import annotations

from operator import itemgetter, ne

from gridlang.runtime.values import Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from gridlang.runtime.grid import Grid

# The plans for one shape of grid may name this many cells in all, which is some 40 MB.
PLANNED_CELLS = 1_000_000
# A plan touches every cell, so it is kept only if at least one in this many moves.
CELLS_PER_MOVE = 16
RUN_ONCE, NOT_WORTH_IT = "run once", "not worth it"


def replay(grid: Grid, key: object) -> Iterator[None]:
    """Yield if the statement must run. It moves cells the same way whenever `key` is the same.

    The first time it runs as usual, which shows that it does not fail or change the grid's shape.
    The second time it runs on a grid of indices, and where those end up is the plan.
    """
    layout, world = grid.layout, grid.world
    plans = layout.setdefault("plans", {})
    plan: Value = (
        plans.get(key) if world.batch is None and type(grid.cells) is list else NOT_WORTH_IT
    )
    if plan is RUN_ONCE:
        cells, journal = grid.cells, world.journal
        grid.cells, world.journal = list(range(len(cells))), None
        yield
        order, grid.cells, world.journal = grid.cells, cells, journal
        moves = sum(map(ne, order, range(len(order))))
        plan = itemgetter(*order)
        plans[key] = plan if moves * CELLS_PER_MOVE >= len(order) or not moves else NOT_WORTH_IT
    elif plan is None or plan is NOT_WORTH_IT:
        yield
        size = len(grid.cells)
        if plan is None and grid.layout is layout and 1 < size <= PLANNED_CELLS // (len(plans) + 1):
            plans[key] = RUN_ONCE
        return
    grid.replace(list(plan(grid.cells)))
