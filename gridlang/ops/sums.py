"""Sums of many boxes."""

from __future__ import annotations

from itertools import accumulate
from operator import add
from struct import Struct
from struct import error as StructError

from gridlang.extend import Grid, IntBox, IntGrid, maker
from gridlang.runtime.boxes import SummedCells


@maker()
def prefix_sums(region: IntBox) -> IntGrid:
    """A read-only copy of a rectangle, in which `sum` of any box takes constant time.

    Example:
        table = prefix sums of grid
        print sum(box (0, 0) to (1, 2) of table)
    """
    cells = SummedCells()
    totals = [0] * (region.width + 1)
    cells.sums, layout = [totals], Struct(f"{len(totals)}q")
    for row in region.each_row():
        cells += row
        totals = list(map(add, totals, accumulate(row, initial=0)))
        try:  # machine words take a fifth of the memory, and so are quicker to look up
            cells.sums.append(memoryview(layout.pack(*totals)).cast("q"))
        except StructError:
            cells.sums.append(totals)
    return Grid(region.height, region.width, cells, (region.top, region.left))
