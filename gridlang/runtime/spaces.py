"""The primitives of endless, hexagonal and layered grids; the rest of them is in the prelude."""

from __future__ import annotations

from itertools import product

from gridlang.runtime.axes import (
    AXES,
    BACKGROUND,
    ENDLESS,
    HEXAGONAL,
    NUMBERING,
    contents,
    nested,
    spans_of,
)
from gridlang.runtime.boxes import Box
from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import Region
from gridlang.runtime.values import COMPASS, SIDES, Cell, Position, Value

HEXAGON = ((-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1))


def lay_out(grid: Grid, axes: list[int], cells: list[Cell]) -> Grid:
    """Give a grid these axes and cells, without telling anyone."""
    *outer, last = spans_of(axes)
    height = 1
    for span in outer:
        height *= len(span)
    layout = {AXES: axes, BACKGROUND: grid.outside, NUMBERING: grid.layout[NUMBERING]}
    grid.restore((height, len(last), cells, layout))
    return grid


def with_axes(grid: Grid, axes: list[int], numbering: Position) -> Grid:
    grid.layout = {NUMBERING: numbering}
    return lay_out(grid, axes, grid.cells)


def with_wraps(grid: Grid, rows: bool, cols: bool) -> Grid:
    grid.wraps_rows, grid.wraps_cols = rows, cols
    return grid


def reframe(grid: Grid, axes: list[int]) -> None:
    """Store another part of an endless grid. What is dropped is all background."""
    world, old = grid.world, spans_of(grid.layout[AXES])
    new = spans_of(axes)
    shared = [range(max(a.start, b.start), min(a.stop, b.stop)) for a, b in zip(old, new)]
    size = index_in(new, [span.stop - 1 for span in new]) + 1 if all(new) else 0
    cells, before, length = [grid.outside] * size, grid.cells, len(shared[-1])
    for first in product(*shared[:-1], shared[-1][:1]):
        source, target = index_in(old, first), index_in(new, first)
        cells[target : target + length] = before[source : source + length]
    if world.journal is not None:
        world.journal.note_all(grid)
    if world.batch is not None and grid.born in world.batch.pending:
        for writes in world.batch.pending[grid.born][1:]:
            moved = {index_in(new, position_in(old, i)): value for i, value in writes.items()}
            writes.clear()
            writes.update(moved)
    lay_out(grid, axes, cells)


def renew(grid: Grid, cells: list[Cell], background: Cell) -> None:
    """Write every cell of an endless grid, those that are not stored too."""
    if grid.world.journal is not None:
        grid.world.journal.note_all(grid)
    grid.outside = background
    lay_out(grid, grid.layout[AXES], cells)


def index_in(spans: list[range], position: Value) -> int:
    index = 0
    for span, number in zip(spans, position):
        index = index * len(span) + number - span.start
    return index


def position_in(spans: list[range], index: int) -> list[int]:
    numbers = []
    for span in reversed(spans):
        index, offset = divmod(index, len(span))
        numbers.append(span[offset])
    return numbers[::-1]


def old_indices(region: Region) -> list[int]:
    """A region's indices as they were when it was made."""
    axes = region.layout[AXES]
    if isinstance(region, Box):
        spans = spans_of(axes)
        first = (region.top - spans[-2].start) * len(spans[-1]) + region.left - spans[-1].start
        starts = range(first, first + region.height * len(spans[-1]), len(spans[-1]) or 1)
        return [start + col for start in starts for col in range(region.width)]
    grid = region.grid
    layout, grid.layout = grid.layout, region.layout
    indices = list(region.indices())
    grid.layout = layout
    return indices


def offsets_of(axes: list[int], by_corners: bool) -> list[Value]:
    """The steps to the cells that touch one: clockwise in the plane, or else in reading order."""
    rank = len(axes) // 2
    if rank == 2:
        return list(HEXAGON if axes[-1] & HEXAGONAL else COMPASS if by_corners else SIDES)
    every = [offset for offset in product((-1, 0, 1), repeat=rank) if any(offset)]
    return every if by_corners else [offset for offset in every if offset.count(0) == rank - 1]


def steps(grid: Grid, by_corners: bool) -> list[Value]:
    """For each index, what to add to it to reach the cells that touch it.

    Cells that lie alike towards every edge share one tuple.
    """
    table: list[Value] | None = grid.layout.get(("steps", by_corners))
    if table is None:
        spans, offsets = spans_of(grid.layout[AXES]), offsets_of(grid.layout[AXES], by_corners)
        wraps = [grid.wraps_rows] * (len(spans) - 1) + [grid.wraps_cols]

        def part(position: list[int]) -> list[Value]:
            if len(position) == len(spans):
                return [steps_at(spans, wraps, position, offsets)]
            span = spans[len(position)]
            if len(span) < 3:
                return [entry for number in span for entry in part([*position, number])]
            first, middle, last = [part([*position, span[n]]) for n in (0, 1, -1)]
            return first + middle * (len(span) - 2) + last

        table = grid.layout["steps", by_corners] = part([])
    return table


def steps_at(
    spans: list[range], wraps: list[bool], position: list[int], offsets: list[Value]
) -> tuple[int, ...]:
    found, index = [], index_in(spans, position)
    for offset in offsets:
        other = [
            span[(at + by - span.start) % len(span)] if joined else at + by
            for span, joined, at, by in zip(spans, wraps, position, offset)
        ]
        if all(map(range.__contains__, spans, other)):
            found.append(index_in(spans, other) - index)
    return tuple(found)


def weighed(weights: list[int], deltas: list[int], factors: list[int]) -> list[int]:
    """For each index, the sum of the weights at these distances from it, each times its factor.

    Where the sums fit two bytes, the list is read as one huge integer, which adds them all in C.
    """
    from array import array

    size, pad = len(weights), [0] * max(map(abs, deltas))
    if min(weights) < 0 or max(weights) * sum(factors) >> 16:
        padded, totals = pad + weights + pad, [0] * size
        for delta, factor in zip(deltas, factors):
            totals = [t + w * factor for t, w in zip(totals, padded[len(pad) + delta :])]
        return totals
    number = int.from_bytes(array("H", pad + weights), "little")
    total = sum([(number >> 16 * (len(pad) + d)) * f for d, f in zip(deltas, factors)])
    return array("H", total.to_bytes(2 * (size + 2 * len(pad)), "little")[: 2 * size]).tolist()


def as_lists(grid: Grid) -> list[Value]:
    """A grid, or an endless one's bounds, for a caller in Python: a level of lists to each axis."""
    axes = grid.layout.get(AXES)
    if axes is None:
        return grid.rows()
    if not axes[-1] & ENDLESS:
        return nested(grid.cells, list(map(len, spans_of(axes))))
    filled = dict(contents(grid.height, grid.width, grid.cells, grid.layout)[2])
    if not filled:
        return []
    spans = [range(min(numbers), max(numbers) + 1) for numbers in zip(*filled)]
    return nested([filled.get(p, grid.outside) for p in product(*spans)], list(map(len, spans)))
