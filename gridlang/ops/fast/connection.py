"""Runs, components, floods and distances. All but runs obey the grid's edges."""

from __future__ import annotations

from itertools import compress, count
from operator import and_, itemgetter, ne, or_

from gridlang.runtime.boxes import whole
from gridlang.runtime.faults import Fault
from gridlang.runtime.formula import Formula
from gridlang.runtime.grid import Grid
from gridlang.runtime.lazy import Asked
from gridlang.runtime.regions import Region, RepeatingRegion, region_at
from gridlang.runtime.stencils import step_table
from gridlang.runtime.values import COMPASS, SIDES, Cell, Position, Value, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

# A grid up to this size keeps its list of touching pairs, which takes some 150 bytes a cell.
KEEPS_PAIRS = 50_000
# Asking about one cell takes about as long as making a flag for this many.
CELLS_PER_PROBE = 64
# In a grid of up to this size, flags for all cost less than getting ready to ask about a few.
FEW_TO_PROBE = 1000


def runs(region: Region, k: int = 0) -> list[Region]:
    grid, indices, values = region.grid, region.indices(), region.values()
    cuts = [0, *compress(count(1), map(ne, values, values[1:])), len(values)]
    make, shortest = RepeatingRegion if region.repeats else Region, max(k, 0) + 1
    return [make(grid, indices[a:b]) for a, b in zip(cuts, cuts[1:]) if b - a >= shortest]


def flags_of(region: Region) -> Value:
    """Whether each index is in the region, at a cost that follows the region and not the grid."""
    if len(region) * CELLS_PER_PROBE < len(region.grid.cells) > FEW_TO_PROBE:
        return Asked(region.test())
    return region.mask()


def spread(reached: list[int], unseen: list[int], steps: list[tuple[int, ...]]) -> list[int]:
    """Add to `reached` all that it leads to, nearest first."""
    for index in reached:
        for step in steps[index]:
            if unseen[index + step]:
                unseen[index + step] = False
                reached.append(index + step)
    return reached


def components(
    region: Region, diagonally: bool = False, k: int = 0, condition: Formula | None = None
) -> list[Region]:
    grid, offsets = region.grid, COMPASS if diagonally else SIDES
    if condition is None:
        unseen, steps, groups = flags_of(region), step_table(grid, offsets), []
        for start in sorted(region.indices()):
            if unseen[start]:
                unseen[start] = False
                groups.append(spread([start], unseen, steps))
    else:
        groups = linked_groups(links(region, offsets, condition), region.indices() if k < 1 else ())
    return [Region(grid, group) for group in sorted([sorted(g) for g in groups if len(g) > k])]


def touching_pairs(region: Region, offsets: tuple[Position, ...]) -> tuple[list[int], list[int]]:
    """Each two cells of the region that touch, once, as two lists of indices."""
    grid, size = region.grid, len(region.grid.cells)
    if size > KEEPS_PAIRS or len(region) * 4 < size or region.repeats:
        return pairs_within(region, offsets)
    if ("pairs", offsets) not in grid.layout:
        grid.layout["pairs", offsets] = pairs_within(whole(grid), offsets)
    firsts, seconds = grid.layout["pairs", offsets]
    if len(region) == size:
        return firsts, seconds
    inside = region.mask()
    kept = list(map(and_, picked(inside, firsts), picked(inside, seconds)))
    return list(compress(firsts, kept)), list(compress(seconds, kept))


def pairs_within(region: Region, offsets: tuple[Position, ...]) -> tuple[list[int], list[int]]:
    inside, steps = flags_of(region), step_table(region.grid, offsets)
    firsts, seconds = [], []
    for index in sorted(region.indices()):
        for step in steps[index]:
            if step > 0 and inside[index + step]:
                firsts.append(index)
                seconds.append(index + step)
    return firsts, seconds


def picked(items: Sequence[Cell], indices: list[int]) -> Sequence[Cell]:
    return itemgetter(*indices)(items) if len(indices) > 1 else [items[i] for i in indices]


def links(
    region: Region, offsets: tuple[Position, ...], condition: Formula
) -> Iterable[tuple[int, int]]:
    grid = region.grid
    firsts, seconds = touching_pairs(region, offsets)
    if not firsts:
        return ()
    its, thats = picked(grid.cells, firsts), picked(grid.cells, seconds)
    holds = condition.between(its, thats, map(grid.position, firsts))
    if "symmetric" not in condition.uses:
        holds = list(map(or_, holds, condition.between(thats, its, map(grid.position, seconds))))
    return zip(compress(firsts, holds), compress(seconds, holds))


def linked_groups(pairs: Iterable[tuple[int, int]], singles: Sequence[int]) -> list[list[int]]:
    """The groups that the pairs make, and one for each of `singles` that is in no pair."""
    owners: dict[int, list[int]] = {}
    groups = []
    for first, second in pairs:
        one, other = owners.get(first), owners.get(second)
        if one is None:
            if other is None:
                owners[first] = owners[second] = one = [first, second]
                groups.append(one)
            else:
                owners[first] = other
                other.append(first)
        elif other is None:
            owners[second] = one
            one.append(second)
        elif one is not other:
            if len(one) < len(other):
                one, other = other, one
            for index in other:
                owners[index] = one
            one += other
            other.clear()
    alone = [[index] for index in dict.fromkeys(singles) if index not in owners]
    return [group for group in groups if group] + alone


def starting_cells(sources: Region, grid: Grid, unseen: list[int]) -> list[int]:
    if sources.grid is not grid:
        sources = region_at(grid, sources.positions())
    starts = list(dict.fromkeys(sources.indices()) if sources.repeats else sources.indices())
    for index in starts:
        unseen[index] = False
    return starts


def flood(sources: Region, region: Region, diagonally: bool = False) -> Region:
    grid = region.grid
    steps = step_table(grid, COMPASS if diagonally else SIDES)
    reached = small_flood(sources, region, steps) if len(grid.cells) > FEW_TO_PROBE else None
    if reached is None:
        unseen = region.mask()
        reached = spread(starting_cells(sources, grid, unseen), unseen, steps)
    return Region(grid, reached)


def small_flood(sources: Region, region: Region, steps: list[tuple[int, ...]]) -> list[int] | None:
    """A flood that asks about each cell as it comes to it, or None once that no longer pays."""
    unseen: Value = Asked(region.test())
    most = len(steps) // CELLS_PER_PROBE
    reached = starting_cells(sources, region.grid, unseen)
    for index in reached:
        if len(unseen) > most:
            return None
        for step in steps[index]:
            if unseen[index + step]:
                unseen[index + step] = False
                reached.append(index + step)
    return reached


def distances(
    sources: Region, region: Region, diagonally: bool, cost: Formula | None, value: float
) -> Grid:
    grid, unseen = region.grid, region.mask()
    steps = step_table(grid, COMPASS if diagonally else SIDES)
    result: list[Value] = [value + 0] * len(unseen)  # a truth value counts as an integer
    frontier = starting_cells(sources, grid, unseen)
    if cost is None:
        measure_by_steps(frontier, unseen, steps, result)
    else:
        measure_by_costs(frontier, unseen, steps, result, costs_of(region, cost))
    return grid.like(list(map(float, result)) if type(value) is float else result)


def measure_by_steps(
    frontier: list[int], unseen: list[int], steps: list[tuple[int, ...]], result: list[int]
) -> None:
    distance = 0
    while frontier:
        following = []
        for index in frontier:
            result[index] = distance
            for step in steps[index]:
                if unseen[index + step]:
                    other = index + step
                    unseen[other] = False
                    following.append(other)
        frontier = following
        distance += 1


def costs_of(region: Region, cost: Formula) -> list[int]:
    """What entering each cell of the grid costs."""
    prices, indices = cost.over(region), region.indices()
    worst = min(prices, default=0)
    if type(worst) is float and not worst < 0:
        worst = next((price for price in prices if price != price), worst)  # not a number
    if not worst >= 0:
        place = quote(region.nth(prices.index(worst)))
        raise Fault(
            f"entering {place} would cost {quote(worst)}", "a cost is 0 or more", region.grid
        )
    if indices == range(len(region.grid.cells)):
        return prices
    costs = [0] * len(region.grid.cells)
    for index, price in zip(indices, prices):
        costs[index] = price
    return costs


def measure_by_costs(
    starts: list[int],
    unseen: list[int],
    steps: list[tuple[int, ...]],
    result: list[int],
    costs: list[int],
) -> None:
    """Dijkstra's algorithm. A cell costs the same from every side, so its first offer is best."""
    from heapq import heappop, heappush

    waiting, totals = {0: starts}, [0]
    while totals:
        distance = heappop(totals)
        for index in waiting[distance]:  # cells that cost 0 join this very list
            result[index] = distance
            for step in steps[index]:
                other = index + step
                if unseen[other]:
                    unseen[other] = False
                    total = distance + costs[other]
                    if total in waiting:
                        waiting[total].append(other)
                    else:
                        waiting[total] = [other]
                        heappush(totals, total)
        del waiting[distance]


TWINS: dict[object, dict[str, object]] = {
    runs: {},
    components: {},
    flood: {},
    distances: {},
}
