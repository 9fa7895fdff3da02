"""Copies the cells of a grid of any space into a plain picture, and formats cells as labels."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import prod

from gridlang.runtime.axes import AXES, ENDLESS, HEXAGONAL, spans_of
from gridlang.runtime.grid import Grid
from gridlang.runtime.io.printing import render_cell
from gridlang.runtime.values import Cell, quote

Place = tuple[int, ...]  # a position, with as many parts as its grid has axes

# Slices are compared far faster than cells, so a search for changes skips this many at a time.
CELLS_PER_SLICE = 128
# The view of an endless grid widens for a marked place that is no more cells away than this.
NEAR = 200
# Room for any number that fits in 128 bits.
LONGEST_LABEL = 40
# What Python calls unprintable in an emoji: a joiner between two of its parts, the tags that follow
# the black flag, and any that is newer than Python's tables.
IN_AN_EMOJI = re.compile(
    "((?<=[^\0-\x7f])\u200d(?=[^\0-\x7f])|\U0001f3f4[\U000e0020-\U000e007f]+|[\U0001f000-\U0001faff])"
)


@dataclass(frozen=True)
class Picture:
    """Cells in reading order: one rectangle of them, or one for each layer."""

    top: int
    left: int
    height: int
    width: int
    cells: list[Cell]
    layers: tuple[range, ...] = ()  # the numbers along each axis in front of the rows
    is_hexagonal: bool = False  # each row sits half a cell right of the one above
    background: Cell = None  # of an endless grid: what lies all round

    @staticmethod
    def of(grid: Grid) -> Picture:
        return Picture.view_of(grid).copy()

    @staticmethod
    def view_of(grid: Grid) -> Picture:
        """It shares the grid's cells, so it is good only until the next write."""
        axes = grid.layout.get(AXES)
        if axes is None:
            return Picture(grid.top, grid.left, grid.height, grid.width, grid.cells)
        *layers, rows, cols = spans_of(axes)
        rectangle = rows.start, cols.start, len(rows), len(cols)
        background = grid.outside if axes[-1] & ENDLESS else None
        return Picture(
            *rectangle, grid.cells, tuple(layers), bool(axes[-1] & HEXAGONAL), background
        )

    def looks_like(self, other: Picture) -> bool:
        """Which part of an endless grid happens to be stored does not count."""
        if self.background is None or self.axes == other.axes:
            return self == other
        return self.trimmed() == other.trimmed()

    def copy(self) -> Picture:
        return replace(self, cells=list(self.cells))

    @property
    def frame(self) -> tuple[object, ...]:
        """All but the cells."""
        rectangle = self.top, self.left, self.height, self.width
        return *rectangle, self.layers, self.is_hexagonal, self.background

    @cached_property
    def axes(self) -> tuple[range, ...]:
        rows, cols = (
            range(self.top, self.top + self.height),
            range(self.left, self.left + self.width),
        )
        return *self.layers, rows, cols

    @property
    def size(self) -> str:
        return " by ".join(str(len(axis)) for axis in self.axes)

    def changes_since(self, before: Picture) -> list[int]:
        """The indices of the cells that held something else before, or were not there."""
        old, new = before.cells, self.cells
        if before.axes != self.axes:
            old = before.within(self.axes).cells
        return [
            index
            for start in range(0, len(new), CELLS_PER_SLICE)
            if old[start : start + CELLS_PER_SLICE] != new[start : start + CELLS_PER_SLICE]
            for index in range(start, min(start + CELLS_PER_SLICE, len(new)))
            if old[index] != new[index]
        ]

    def position(self, index: int) -> Place:
        parts = []
        for axis in reversed(self.axes):
            index, offset = divmod(index, len(axis))
            parts.append(axis[offset])
        return tuple(reversed(parts))

    def locate(self, position: Place) -> int | None:
        axes, index = self.axes, 0
        if len(position) != len(axes):
            return None
        for part, axis in zip(position, axes, strict=True):
            if part not in axis:
                return None
            index = index * len(axis) + part - axis.start
        return index

    def within(self, axes: Sequence[range]) -> Picture:
        """The same cells in another box, with the background (or None) where there are none."""
        *layers, rows, cols = axes
        first, last = max(cols.start, self.left), min(cols.stop, self.left + self.width)
        cells = [self.background] * prod(map(len, axes))
        for number, row in enumerate(product(*layers, rows) if first < last else ()):
            if (start := self.locate((*row, first))) is not None:
                at = number * len(cols) + first - cols.start
                cells[at : at + last - first] = self.cells[start : start + last - first]
        rectangle = rows.start, cols.start, len(rows), len(cols)
        return Picture(*rectangle, cells, tuple(layers), self.is_hexagonal, self.background)

    def trimmed(self, keeping: Iterable[Place] = ()) -> Picture:
        """Of an endless grid, the smallest box round these places and all but the background."""
        if self.background is None:
            return self
        corners = list(filter(self.is_near, keeping))
        for start in range(0, len(self.cells), self.width or 1):
            row = self.cells[start : start + self.width]
            if row.count(self.background) < len(row):
                found = [col for col, cell in enumerate(row) if cell != self.background]
                corners += [self.position(start + found[0]), self.position(start + found[-1])]
        spans = [range(min(parts), max(parts) + 1) for parts in zip(*corners, strict=True)]
        return self.within(spans or [range(0)] * len(self.axes))

    def is_near(self, place: Place) -> bool:
        return len(place) == len(self.axes) and all(
            axis.start - NEAR <= part < axis.stop + NEAR
            for part, axis in zip(place, self.axes, strict=True)
        )

    def planes(self) -> Iterator[tuple[Place, int]]:
        """Each layer's numbers, and the index of its first cell."""
        for number, layer in enumerate(product(*self.layers)):
            yield layer, number * self.height * self.width


def visible(text: str) -> str:
    """The text with each character that could not be seen spelt out."""
    if text.isprintable():
        return text
    pieces = IN_AN_EMOJI.split(text)
    pieces[::2] = [
        "".join(c if c.isprintable() else ascii(c)[1:-1] for c in piece) for piece in pieces[::2]
    ]
    return "".join(pieces)


def label(cell: Cell) -> str:
    """A cell as `print` writes it, but short and visible."""
    if isinstance(cell, tuple):
        text = ",".join(map(label, cell[:LONGEST_LABEL]))
    elif isinstance(cell, int) and abs(cell) >= 10**LONGEST_LABEL:
        text = quote(cell)
    else:
        text = visible(render_cell(cell, ",")[: LONGEST_LABEL + 1])
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 3] + "..."
