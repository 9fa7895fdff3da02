"""Applies a stencil rule to every cell, memoized on the values in the cell's window."""

from __future__ import annotations

from gridlang.runtime.lazy import Asked
from gridlang.runtime.values import Cell, Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridlang.runtime.formula import Formula
    from gridlang.runtime.grid import Grid

# Looking a window up and finding it new costs about as much again as the rule.
CELLS_PER_WINDOW = 2


def are_few(grid: Grid, size: int) -> bool:
    """Whether every window of this size can be read, and many are sure to be alike."""
    if grid.outside is None and not (grid.wraps_rows and grid.wraps_cols):
        return False
    kinds = {*grid.cells, grid.outside} - {None}
    if not all(isinstance(kind, (int, str)) for kind in kinds):
        return False  # 0.0 and -0.0 would count as one
    return bool(0 < len(kinds) ** size * CELLS_PER_WINDOW <= len(grid.cells))


def window_step(grid: Grid, offsets: tuple[Position, ...], rule: Formula) -> list[Cell]:
    """The rule's result for each cell. It meets the windows in reading order, and so may fail."""
    results = Asked(lambda window: rule.function((window,))[0])
    return list(map(results.__getitem__, zip(*[seen_from(grid, *offset) for offset in offsets])))


def seen_from(grid: Grid, down: int, across: int) -> list[Cell]:
    """What each cell has at this offset."""
    width = grid.width
    cells = slid(grid.cells, down * width, grid.wraps_rows, grid.outside)
    if not across:
        return cells
    seen: list[Cell] = []
    for start in range(0, len(cells), width):
        seen += slid(cells[start : start + width], across, grid.wraps_cols, grid.outside)
    return seen


def slid(values: list[Cell], by: int, wraps: bool, outside: Cell) -> list[Cell]:
    if wraps:
        return values[by % len(values) :] + values[: by % len(values)]
    gap = [outside] * min(abs(by), len(values))
    return values[len(gap) :] + gap if by > 0 else gap + values[: len(values) - len(gap)]
