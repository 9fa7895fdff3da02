"""Making grids: from the input, from a value, or from rows."""

from __future__ import annotations

from gridlang.extend import Box, Cell, Grid, IntGrid, Item, ItemGrid, TextGrid, World, maker
from gridlang.runtime.grid import check_size
from gridlang.runtime.io.number_input import digit_cells, integer_cells
from gridlang.runtime.io.text_input import character_cells, raw_cells, word_cells


def finished(
    height: int, width: int, cells: list[Cell], first: int, outside: Cell, wrapping: str
) -> Grid:
    grid = Grid(height, width, cells, (first, first))
    grid.outside = outside
    grid.wraps_rows = wrapping in ("wrapping", "wrapping top-bottom")
    grid.wraps_cols = wrapping in ("wrapping", "wrapping left-right")
    return grid


@maker(effects="input")
def read_grid(
    world: World,
    h: int | None,
    w: int | None,
    k: int = 0,
    value: int | None = None,
    wrapping: str = "",
) -> IntGrid:
    """Read a grid of integers, one row to a line; without a size, up to a blank line or the end.

    The cells have spaces, commas or semicolons between them.

    `numbered from k` makes k the number of the first row and column. `outside` says what reading
    past an edge gives, and `wrapping` joins opposite edges.

    Input:
        7 8 9
        4 5 6
    Example:
        read grid 2 by 3 numbered from 1
    """
    return finished(*integer_cells(world.reader, h, w), k, value, wrapping)


@maker(effects="input")
def read_digits(
    world: World,
    h: int | None,
    w: int | None,
    k: int = 0,
    value: int | None = None,
    wrapping: str = "",
) -> IntGrid:
    """Read a grid of integers written as single digits with no spaces.

    Input:
        0110
        1001
    Example:
        read grid of digits
    """
    return finished(*digit_cells(world.reader, h, w), k, value, wrapping)


@maker(effects="input")
def read_chars(
    world: World,
    h: int | None,
    w: int | None,
    k: int = 0,
    value: str | None = None,
    wrapping: str = "",
) -> TextGrid:
    """Read a grid with one character to a cell.

    Input:
        #..#
        .##.
    Example:
        read grid 2 by 4 of chars outside "#"
    """
    return finished(*character_cells(world.reader, h, w), k, value, wrapping)


@maker(effects="input")
def read_words(
    world: World,
    h: int | None,
    w: int | None,
    k: int = 0,
    value: str | None = None,
    wrapping: str = "",
) -> TextGrid:
    """Read a grid of texts that are separated by spaces. It is printed with spaces too.

    Input:
        wK . .
        . . bQ
    Example:
        read grid of words
    """
    grid = finished(*word_cells(world.reader, h, w), k, value, wrapping)
    grid.spaced = True
    return grid


@maker(effects="input")
def read_raw_chars(
    world: World,
    h: int | None,
    w: int | None,
    k: int = 0,
    value: str | None = None,
    wrapping: str = "",
) -> TextGrid:
    """Read a picture as it is drawn: every space is a cell, and short rows are padded with spaces.

    With a size it takes the next h lines, even empty ones; without, it ends at an empty line.

    Input:
        #
        ###
    Example:
        read grid of raw chars
        print count(grid, " ")
    """
    return finished(*raw_cells(world.reader, h, w), k, value, wrapping)


@maker(effects="input")
def read_raw_lines(
    world: World, h: int, k: int = 0, value: str | None = None, wrapping: str = ""
) -> TextGrid:
    """Read the next h lines as a picture, which is as wide as the longest of them.

    Input:
        #
        ###
    Example:
        read grid 2 lines of raw chars
        print height, width
    """
    return finished(*raw_cells(world.reader, h, None), k, value, wrapping)


@maker(effects="")
def new_grid(
    h: int, w: int, value: Cell, k: int = 0, beyond: Cell | None = None, wrapping: str = ""
) -> Grid:
    """A grid with the same value in every cell.

    Example:
        new grid 2 by 5 filled "." wrapping left-right
    """
    check_size(h, w)
    grid = finished(h, w, [value] * (h * w), k, beyond, wrapping)
    grid.sample = value
    return grid


@maker(effects="")
def new_grid_from(
    rows: list[list[Cell]], k: int = 0, value: Cell | None = None, wrapping: str = ""
) -> Grid:
    """A grid with these rows: a list of lists, of texts or of regions, or a rectangle.

    Example:
        new grid from ["#.", ".#"]
    """
    grid = Grid.from_rows(rows)
    return finished(grid.height, grid.width, grid.cells, k, value, wrapping)


@maker(effects="")
def new_grid_like(other: Box, value: Item, beyond: Item | None = None) -> ItemGrid:
    """A grid with another's size, numbering and wrapping, and the same value in every cell.

    Example:
        seen = new grid like grid filled False
        print seen
    """
    cells = [value] * len(other)
    whole = other.is_whole()
    grid = (
        other.grid.like(cells)
        if whole
        else Grid(other.height, other.width, cells, (other.top, other.left))
    )
    grid.outside = beyond
    return grid
