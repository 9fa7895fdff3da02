"""Computes where each cell of a picture goes, in units of one cell's width."""

from __future__ import annotations

import math
from collections.abc import Sequence

from gridlang.tools.pictures.picture import Place

Point = tuple[float, float]  # x and y

# A hexagon one unit wide is this tall, and its row overlaps the next by a quarter of that.
HEXAGON_HEIGHT = 2 / math.sqrt(3)
HEXAGON = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]  # in halves and quarters
BETWEEN_LAYERS = 1


class Layout:
    """Maps places to points.

    Layers stand side by side: in a row for each number on a fourth axis, or else near a square.
    """

    def __init__(self, axes: Sequence[range], is_hexagonal: bool = False) -> None:
        *self.layers, self.rows, self.cols = axes
        self.slant = 0.5 if is_hexagonal else 0.0
        self.pitch = 0.75 * HEXAGON_HEIGHT if is_hexagonal else 1.0
        self.tallness = HEXAGON_HEIGHT if is_hexagonal else 1
        below = max(len(self.rows) - 1, 0)
        self.across = len(self.cols) + self.slant * below + BETWEEN_LAYERS
        self.down = self.pitch * below + self.tallness + BETWEEN_LAYERS
        count = max(math.prod(map(len, self.layers)), 1)
        squarish = min(count, math.ceil(math.sqrt(2 * count * self.down / self.across)))
        self.in_a_row = max(len(self.layers[-1]), 1) if len(self.layers) > 1 else squarish
        self.width = self.in_a_row * self.across - BETWEEN_LAYERS
        self.height = math.ceil(count / self.in_a_row) * self.down - BETWEEN_LAYERS

    def centre(self, place: Place) -> Point:
        *layer, row, col = place
        number = 0
        for part, axis in zip(layer, self.layers, strict=True):
            number = number * len(axis) + part - axis.start
        down, across = divmod(number, self.in_a_row)
        x, y = self.step((row - self.rows.start, col - self.cols.start))
        return across * self.across + x + 0.5, down * self.down + y + self.tallness / 2

    def step(self, direction: Place) -> Point:
        *_, rows, cols = direction
        return cols + self.slant * rows, self.pitch * rows

    def hexagon(self, centre: Point, size: float) -> list[Point]:
        across, down = size / 2, size * HEXAGON_HEIGHT / 4
        return [(centre[0] + x * across, centre[1] + y * down) for x, y in HEXAGON]
