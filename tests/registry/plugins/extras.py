"""A region and a verb."""

from itertools import accumulate

from gridlang.extend import Area, IntRegion, Position, Region, region, verb

JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]


@region('"knights" operand', effects="reads")
def knights(area: Area, p: Position) -> Region:
    """The cells that a knight at p attacks, in reading order.

    Example:
        show knights (0, 1)
    """
    rows, cols = range(area.top, area.top + area.height), range(area.left, area.left + area.width)
    targets = [(p[0] + down, p[1] + across) for down, across in JUMPS]
    return area.region([(row, col) for row, col in targets if row in rows and col in cols])


@verb('"accumulate" region ["from" value]', effects="reads writes")
def running_sums(region: IntRegion, start: int = 0) -> None:
    """Give each cell the sum of the cells up to it.

    Example:
        accumulate rows from 100
    """
    region.write([start + total for total in accumulate(region.values())])
