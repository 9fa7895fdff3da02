"""Grids that are endless, hexagonal, or have more than two axes. The bodies are in gridlang."""

from __future__ import annotations

from gridlang.extend import (
    Box,
    Cell,
    CurrentGrid,
    Grid,
    IntGrid,
    LocalFormula,
    Position,
    Region,
    TextGrid,
    maker,
    region,
    verb,
)

NINE = tuple((down, across) for down in (-1, 0, 1) for across in (-1, 0, 1))

# The phrases whose own bodies also serve for a grid with each trait. A body for the trait alone is
# a definition such as `box__endless`. Any other phrase is refused there. Any family may have this.
STRAIGHT = "shift slide slide_merging all_rows all_cols diagonal antidiagonal blocks zigzag"
ROUND = "ring rings spiral turn flip transpose"
SPACES = {
    "anywhere": """
        fill pour reverse rotate sort swap runs components flood distances until neighbors around
        endless hexagonal one_layer all_layers window bounds fill_everywhere one_row one_col
    """,
    "hexagonal": f"{STRAIGHT} move paste fits show",
    "endless": f"{STRAIGHT} {ROUND} show",
    "layered": "",
    "layer": f"{STRAIGHT} {ROUND} one_row one_col",  # on a rectangle within one layer
    "not hexagonal": "diagonally mirrored",  # these are words
}


@maker(effects="reads")
def endless(made: Grid, value: Cell) -> Grid:
    """The grid that a maker gives, in an endless background. Any position can be read and written.

    As a region, the grid is its bounds: the smallest box round all that is not background.

    Example:
        new grid from ["#"] endless "."
        grid[-1, 2] = "o"
    """


@maker(effects="reads")
def hexagonal(made: Grid) -> Grid:
    """The grid that a maker gives, with each row half a cell right of the one above.

    A cell has six neighbours, whose directions are `grid.sides`.

    Example:
        new grid 3 by 3 filled 0 hexagonal
        fill neighbors (1, 1) with 1
    """


@maker(effects="reads inspects")
def stacking(grids: list[Grid]) -> Grid:
    """A grid with one axis more, of which these are the layers. It is numbered as the first is.

    Example:
        both = new grid stacking [grid, grid]
        print both[1, 2, 3], count(both)
    """


@maker(effects="")
def new_layers(
    a: int,
    b: int,
    c: int,
    d: int | None,
    value: Cell,
    k: int = 0,
    beyond: Cell | None = None,
    wrapping: str = "",
) -> Grid:
    """A grid of three or four axes with the same value in every cell. The last two are a layer's.

    Example:
        new grid 2 by 2 by 3 filled 0
        grid[1, 0, 2] = 7
    """


@maker(effects="input")
def read_layers(
    a: int, b: int, c: int, d: int | None, k: int = 0, value: int | None = None, wrapping: str = ""
) -> IntGrid:
    """Read a grid of three or four axes, layer after layer. Blank lines may part the layers.

    Input:
        1 2 3
        4 5 6
    Example:
        read grid 2 by 1 by 3
    """


@maker(effects="input")
def read_digit_layers(
    a: int, b: int, c: int, d: int | None, k: int = 0, value: int | None = None, wrapping: str = ""
) -> IntGrid:
    """The same for digits with no spaces.

    Input:
        123
        456
    Example:
        read grid 2 by 1 by 3 of digits
    """


@maker(effects="input")
def read_char_layers(
    a: int, b: int, c: int, d: int | None, k: int = 0, value: str | None = None, wrapping: str = ""
) -> TextGrid:
    """The same with one character to a cell.

    Input:
        #..
        .#.
    Example:
        read grid 2 by 1 by 3 of chars
    """


@maker(effects="input")
def read_word_layers(
    a: int, b: int, c: int, d: int | None, k: int = 0, value: str | None = None, wrapping: str = ""
) -> TextGrid:
    """The same for texts that are separated by spaces.

    Input:
        a b c
        d e f
    Example:
        read grid 2 by 1 by 3 of words
    """


@region(effects="reads")
def one_layer(grid: CurrentGrid, i: int) -> Region:
    """The cells whose first number is i. In a grid of three axes they are a rectangle.

    Example:
        new grid 2 by 2 by 2 filled 0
        pour 1..4 into layer 1
    """


@region(effects="reads")
def all_layers(grid: CurrentGrid) -> list[Region]:
    """Every layer.

    Example:
        new grid 2 by 2 by 2 filled 0
        pour 1..4 into ring of layers
    """


@region(effects="", kind="cells", offsets=NINE)
def window(grid: CurrentGrid, p: Position) -> Region:
    """p and the cells around it, in reading order. Those past an edge are left out.

    Example:
        show window (1, 1)
    """


@region(effects="", kind="rectangle")
def bounds(region: Region, k: int = 0) -> Box:
    """The smallest box round the cells of a region; `padded`, with k more on each side.

    Padding stops at the edges of a grid that has them.

    Example:
        show bounds of cells where it in (2, 7)
    """


@verb(effects="reads reshapes")
def fill_everywhere(grid: CurrentGrid, value: LocalFormula, k: int = 1) -> None:
    """Give every cell of an endless grid a value at once, and its background too.

    The value may look at the cells up to k steps away, as `grid[here + d]`, or by counting, adding
    or listing `neighbors here`, `around here` or `window here`.

    Example:
        new grid from ["###"] endless "."
        fill everywhere with "#" if count(around here, "#") in (3, 3 - (it == "#")) else "."
    """
