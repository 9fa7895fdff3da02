"""Which states a search has seen, for searches whose states are cells of a grid."""

from __future__ import annotations

from gridlang.runtime.values import Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridlang.runtime.grid import Grid

# A state with few cells to each label would waste most of an array, so only this much goes to them.
DENSE_BYTES = 64_000_000


class Marks(dict):  # type: ignore[type-arg]
    """For each label (the rest of a state), a mark for each cell.

    A cell has been seen if its mark is the current `stamp`. The next search takes the next stamp
    and the same arrays, so a small search in a large grid does not pay for clearing them.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.stamp = 0

    def __missing__(self, label: Value) -> Value:
        is_dense = (len(self) + 1) * self.size <= DENSE_BYTES
        marks = self[label] = bytearray(self.size) if is_dense else SparseMarks()
        return marks


class SparseMarks(dict):  # type: ignore[type-arg]
    def __missing__(self, index: int) -> int:
        return 0


def fresh_marks(grid: Grid, site: int) -> tuple[Marks, int]:
    marks: Marks | None = grid.layout.get(("marks", site))
    if marks is None or marks.stamp == 255 or len(marks) * marks.size > DENSE_BYTES:
        marks = grid.layout["marks", site] = Marks(len(grid.cells))
    marks.stamp += 1
    return marks, marks.stamp


def all_inside(grid: Grid, states: list[Value], place: int) -> bool:
    """Whether each state's position, which is its part `place` or all of it, needs no wrapping."""
    for state in states:
        row, col = state if place < 0 else state[place]
        if not (grid.top <= row < grid.bottom and grid.left <= col < grid.right):
            return False
    return True
