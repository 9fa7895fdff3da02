"""Phrases whose rules are in the file beside this one."""

from gridlang.extend import Area, IntGrid, IntRegion, Region, maker, region, verb


@verb()
def negate(region: IntRegion) -> None:
    """Change each cell's sign."""
    region.write([-value for value in region.values()])


@region()
def northwest(area: Area) -> Region:
    """The first cell."""
    return area.region([(area.top, area.left)])


@region()
def alternates(region: Region) -> Region:
    """Every other cell."""
    return region.region(region.positions()[::2])


@maker()
def unit_grid(n: int) -> IntGrid:
    """The identity matrix."""
    return IntGrid.from_rows([[int(r == c) for c in range(n)] for r in range(n)])
