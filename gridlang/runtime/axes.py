"""Where the cells of an endless, hexagonal or layered grid lie in its flat list.

Such a grid is a plain one with *axes*: a list of the first number on each axis, then the size of
each, then a number made of the flags below. All axes but the last are run together as its rows.
The axes are kept in the layout, so that a copy, a snapshot and an old region each have their own.
"""

from __future__ import annotations

from itertools import product

from gridlang.runtime.values import Cell, Value

ENDLESS, HEXAGONAL = 1, 2
AXES, BACKGROUND, NUMBERING = "axes", "background", "numbering"  # in a layout


def spans_of(axes: list[int]) -> list[range]:
    """The numbers on each axis."""
    rank = len(axes) // 2
    return [range(low, low + size) for low, size in zip(axes[:rank], axes[rank:])]


def nested(cells: list[Cell], sizes: list[int]) -> list[Value]:
    """Cells in reading order as lists within lists, with a level for each axis."""
    if len(sizes) == 1:
        return cells
    part = len(cells) // max(sizes[0], 1)
    return [nested(cells[n * part : (n + 1) * part], sizes[1:]) for n in range(sizes[0])]


def contents(height: int, width: int, cells: list[Cell], layout: dict[Value, Value]) -> Value:
    """What two grids are compared by. Where an endless one happens to be stored does not count."""
    axes = layout.get(AXES)
    if axes is None:
        return height, width, cells
    if not axes[-1] & ENDLESS:
        return axes[len(axes) // 2 : -1], width, cells
    background, positions = layout[BACKGROUND], product(*spans_of(axes))
    return background, None, [pair for pair in zip(positions, cells) if pair[1] != background]
