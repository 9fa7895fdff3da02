"""Encodes the colours of a page's cells as JSON, so that viewer/palette.js only looks them up.

pictures/colours.py chooses every colour. A value that is no number has one colour in all grids.
Numbers are shaded among those that their grid ever holds, so each grid has a *scale*: the values at
which the colour changes, in rising order.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import groupby

from gridlang.runtime.values import Cell
from gridlang.tools.pictures.colours import (
    RAMP_STEPS,
    SCHEMES,
    Colour,
    Scheme,
    along,
    amount_of,
    colours_of,
    ink_on,
    mixed,
    rgb,
    searched,
)

# A scale takes up to 10 kB. Past this many stops in all, further grids share one scale.
MOST_STOPS = 40_000
COST_SHADES = 24
CHANGED = (255, 106, 19)  # the tint of a changed cell that is too small for a mark


class Palette:
    """The colours of one theme. Cells refer to the rows of `shades` by number."""

    def __init__(self, scheme: Scheme, values: Sequence[Cell]) -> None:
        self.scheme = scheme
        self.values = values
        self.shades: dict[Colour, int] = {}

    def shade(self, colour: Colour) -> int:
        return self.shades.setdefault(colour, len(self.shades))

    def scale(self, numbers: Sequence[int], is_heat_map: bool) -> list[tuple[int, int]]:
        """The first value of each run of one colour, with that colour. `numbers` rise in amount."""
        colours = colours_of([self.values[n] for n in numbers], self.scheme, is_heat_map)
        runs = groupby(numbers, lambda n: colours[self.values[n]])
        return [(next(run), self.shade(colour)) for colour, run in runs]

    def searched_shades(self, fill: Colour) -> list[int]:
        """For a cell of this colour: when it is visited, in the frontier, and on a best route."""
        scheme = self.scheme
        marks = along(scheme.visited, 0.5), rgb(scheme.frontier), rgb(scheme.on_routes)
        return [self.shade(searched(fill, mark, scheme, n == 0)) for n, mark in enumerate(marks)]

    def row(self, others: Iterable[int], scales: Iterable[Sequence[int]]) -> dict[str, object]:
        scheme, cells = self.scheme, [self.values[n] for n in others]
        colours = colours_of(cells, scheme)
        costs = [along(scheme.visited, n / COST_SHADES) for n in range(COST_SHADES + 1)]
        row: dict[str, object] = {
            "others": [self.shade(colours[cell]) for cell in cells],
            "scales": [
                {"rank": self.scale(numbers, False), "heat": self.scale(numbers, True)}
                for numbers in scales
            ],
            "empty": self.shade(rgb(scheme.empty)),
            "heat": scheme.heat.split(),
        }
        row["searched"] = list(map(self.searched_shades, list(self.shades)))
        row["visited"] = list(map(self.shade, costs))
        shades = [(fill, ink_on(fill, scheme), mixed(fill, CHANGED, 0.6)) for fill in self.shades]
        return row | {"shades": [[bytes(colour).hex() for colour in shade] for shade in shades]}


def palettes_of(values: Sequence[Cell], held: Mapping[str, Set[int]]) -> dict[str, object]:
    """`held` has, for the name of each grid, the numbers in `values` of all that it ever holds."""
    amounts = {
        n: amount for n, cell in enumerate(values) if (amount := amount_of(cell)) is not None
    }
    others = [n for n in range(len(values)) if n not in amounts]
    scales: dict[tuple[int, ...], int] = {}
    grids, stops, everything = {}, 0, None
    for name, own in held.items():
        if stops <= MOST_STOPS:
            numbers = tuple(sorted(own & amounts.keys(), key=amounts.__getitem__))
            stops += 0 if numbers in scales else 4 * min(len(numbers), 2 * RAMP_STEPS)
            grids[name] = scales.setdefault(numbers, len(scales))
            continue
        if everything is None:
            numbers = tuple(sorted(amounts, key=amounts.__getitem__))
            everything = scales.setdefault(numbers, len(scales))
        grids[name] = everything
    return {
        "scaleOfGrid": list(grids.items()),
        "ranges": [numbers and [numbers[0], numbers[-1]] or None for numbers in scales],
        "themes": {name: Palette(s, values).row(others, scales) for name, s in SCHEMES.items()},
    }
