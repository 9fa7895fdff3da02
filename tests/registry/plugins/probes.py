"""Phrases that use each documented part of a rule, annotation and member."""

from gridlang.extend import (
    Area,
    Box,
    Cell,
    CellFormula,
    Condition,
    Direction,
    Fault,
    Grid,
    IntBox,
    IntGrid,
    IntRegion,
    Key,
    Position,
    Region,
    TextGrid,
    maker,
    region,
    verb,
)

calls = []


@maker('"probe-scalars" operand "," operand "," operand "," operand')
def scalars(n: int, flag: bool, text: str, p: Position) -> str:
    """The operands as Python sees them."""
    return repr((n, flag, text, p))


@maker('"probe-containers" operand "and then" operand "and then" operand')
def containers(xs: list[int], pair: tuple[int, str], table: dict[str, int]) -> tuple[int, str]:
    """A total and a text."""
    return sum(xs) + pair[0] + sum(table.values()), pair[1] + "".join(table)


@maker('''"probe-ways" direction turning axis [loudly] ["plus" operand]
          !loudly: "loudly"''')
def ways(d: Direction, turning: str, axis: str, loudly: bool = False, n: int | None = None) -> str:
    """The words as Python sees them."""
    return repr((d, turning, axis, loudly, n))


@maker('"probe-region" region', effects="reads")
def members(region: Region) -> str:
    """All that a region tells."""
    return repr((region.kind, len(region), region.positions(), region.values(), region.grid.rows()))


@maker('"probe-box" region', effects="reads")
def box_members(box: Box) -> str:
    """All that a rectangle tells."""
    return repr((box.top, box.left, box.height, box.width, box.rows(), box.cols()))


@maker('"probe-cell" operand "at" operand', effects="reads")
def cell_at(grid: IntGrid, p: Position) -> int:
    """One cell."""
    return grid.at(p)


@maker('"probe-upper" operand', effects="reads")
def upper(grid: TextGrid) -> TextGrid:
    """The grid in capitals."""
    return Grid.from_rows([[cell.upper() for cell in row] for row in grid.rows()])


@maker('"probe-height" operand', effects="reads")
def height_of(grid: Grid) -> int:
    """The number of rows."""
    return len(grid.rows())


@maker('"probe-count"')
def count_calls() -> int:
    """How often it has been called in this run."""
    calls.append(1)
    return len(calls)


@region('"probe-halves"', effects="reads")
def halves(area: Area) -> list[Region]:
    """The first half of the cells, and the second."""
    positions = area.positions()
    return [area.region(positions[: len(area) // 2]), area.region(positions[len(area) // 2 :])]


@verb('"probe-rows" region', effects="reads writes", moves=True)
def reverse_rows(box: Box) -> None:
    """Reverse the order of the rows.

    Input:
        1 2
        3 4

    Example:
        read grid
        probe-rows grid
    """
    box.write_rows(box.rows()[::-1])


@verb('"probe-cols" region', effects="reads writes")
def sort_cols(box: IntBox) -> None:
    """Put the columns in falling order of their sums."""
    box.write_cols(sorted(box.cols(), key=sum, reverse=True))


@verb('"probe-set" subject "to" condition "when" condition')
def set_when(region: Region, new: CellFormula, test: Condition) -> None:
    """Change the cells that pass."""
    cells = zip(region.values(), new.over(region), test.over(region), strict=True)
    region.write([after if passes else before for before, after, passes in cells])


@verb('"probe-best" region "by" condition "becomes" value')
def mark_best(region: Region, key: Key, mark: Cell) -> None:
    """Mark the cell with the greatest key."""
    _, best = max(zip(key.over(region), region.positions(), strict=True))
    region.region([best]).write([mark])


@verb('"probe-fault" region')
def refuse(region: IntRegion) -> None:
    """End the run."""
    raise Fault("the probe refuses", "do without it")
