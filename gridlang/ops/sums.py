"""Sums of many boxes."""

from __future__ import annotations

from itertools import accumulate
from operator import add

from gridlang.extend import Grid, IntBox, IntGrid, maker
from gridlang.runtime.regions import SummedCells


@maker()
def prefix_sums(region: IntBox) -> IntGrid:
    """A read-only copy of a rectangle, in which `sum` of any box takes constant time.

    Example:
        table = prefix sums of grid
        print sum(box (0, 0) to (1, 2) of table)
    """
    cells = SummedCells()
    cells.sums = sums = [[0] * (region.width + 1)]
    for row in region.each_row():
        cells += row
        sums.append(list(map(add, sums[-1], accumulate(row, initial=0))))
    return Grid(region.height, region.width, cells, (region.top, region.left))
