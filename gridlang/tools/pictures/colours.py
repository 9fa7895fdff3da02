"""Chooses a colour for each value of a grid, for pictures and for the trace viewer.

Numbers are shaded by rank, so that one huge number does not wash out the rest, or else as a heat
map, in proportion. Other values get hues far apart. Orange and purple are left for the marks.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from gridlang.runtime.values import Cell
from gridlang.tools.pictures.picture import label

Colour = tuple[int, int, int]

EMPTY_LABELS = (".", " ", "", "_", "0")
LARGEST_AMOUNT = 10**300  # well inside a float
RAMP_STEPS = 120  # finer than the eye can tell
DARK_INK, LIGHT_INK = (20, 26, 36), (255, 255, 255)


@dataclass(frozen=True)
class Scheme:
    """The colours of a theme. A ramp is some colours in hexadecimal, the least amount's first."""

    ground: str
    empty: str
    faint: str
    wall: str
    positive: str
    negative: str
    heat: str
    visited: str
    hues: str
    frontier: str = "ffc933"
    route: str = "e0245e"
    on_routes: str = "ffb3c9"
    marker: str = "0a7d55"


SCHEMES = {
    "light": Scheme(
        ground="ffffff",
        empty="e9ecf1",
        faint="667085",
        wall="444e5e",
        positive="d0f7d6 7ed9c6 27aec8 0b85c6 2e5fb7",
        negative="fdd2db e68d9c c4415b",
        heat="fff6cf fdc86e f58540 d03f3f 78174f",
        visited="dcebff 9cc3f7",
        hues="7fcc8e f79aae 72bff9 dab15a 43cecd b9aaf9 aec26c e59cd5",
    ),
    "dark": Scheme(
        ground="101319",
        empty="212733",
        faint="8f9bb0",
        wall="ccd8ec",
        positive="283d63 1f6386 1c909d 3fbfae 79ebb4",
        negative="642e3c a44a5e e86a80",
        heat="2c1a4d 862a6b d8504c f89d3c fbf0a0",
        visited="1d3358 34619f",
        hues="5fac6f d67b8f 539fd8 ba9238 00aeae 9a8ad8 8fa34c c47db5",
        route="ff6b95",
        on_routes="86294a",
        marker="5ef0b4",
    ),
}


def amount_of(cell: Cell) -> float | None:
    if isinstance(cell, int) or (isinstance(cell, float) and not math.isnan(cell)):
        return float(max(-LARGEST_AMOUNT, min(cell, LARGEST_AMOUNT)))
    return None


def rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def along(ramp: str, share: float) -> Colour:
    return step_of(ramp, round(share * RAMP_STEPS))


@cache
def step_of(ramp: str, step: int) -> Colour:
    stops = ramp.split()
    place = step / RAMP_STEPS * (len(stops) - 1)
    below = min(int(place), len(stops) - 2)
    return mixed(rgb(stops[below]), rgb(stops[below + 1]), place - below)


def ink_on(fill: Colour, scheme: Scheme) -> Colour:
    if fill == rgb(scheme.empty):
        return rgb(scheme.faint)
    return DARK_INK if 0.299 * fill[0] + 0.587 * fill[1] + 0.114 * fill[2] > 130 else LIGHT_INK


def searched(fill: Colour, mark: Colour, scheme: Scheme, is_visited: bool) -> Colour:
    """The colour of a cell that a search has marked. Unless it is empty, its own shows through."""
    if fill == rgb(scheme.empty):
        return mark
    return mixed(fill, along(scheme.visited, 0.5), 0.25) if is_visited else mixed(fill, mark, 0.5)


def colours_of(
    cells: Iterable[Cell], scheme: Scheme, is_heat_map: bool = False
) -> dict[Cell, Colour]:
    colours: dict[Cell, Colour] = {}
    amounts: dict[Cell, float] = {}
    others = []
    for cell in cells:
        amount = amount_of(cell)
        if amount is not None and (amount or is_heat_map):
            amounts[cell] = amount
        elif amount == 0 or cell in EMPTY_LABELS or cell == "#":
            colours[cell] = rgb(scheme.wall if cell == "#" else scheme.empty)
        else:
            others.append(cell)
    if is_heat_map and amounts:
        least, span = min(amounts.values()), max(amounts.values()) - min(amounts.values())
        colours |= {c: along(scheme.heat, (a - least) / (span or 1)) for c, a in amounts.items()}
    else:
        ranked = sorted(amounts, key=lambda cell: abs(amounts[cell]))
        colours |= by_rank([cell for cell in ranked if amounts[cell] > 0], scheme.positive)
        colours |= by_rank([cell for cell in ranked if amounts[cell] < 0], scheme.negative)
    return colours | {cell: hue(n, scheme) for n, cell in enumerate(sorted(others, key=label))}


def by_rank(cells: Sequence[Cell], ramp: str) -> dict[Cell, Colour]:
    last = len(cells) - 1
    return {c: along(ramp, (rank / last) ** 0.7 if last else 0.85) for rank, c in enumerate(cells)}


def hue(number: int, scheme: Scheme) -> Colour:
    """When the hues run out they come again, paler and then deeper."""
    hues = scheme.hues.split()
    lap, place = divmod(number, len(hues))
    colour = mixed(rgb(hues[place]), rgb(hues[(place + 3) % len(hues)]), lap * 0.13 % 0.5)
    return mixed(
        colour, rgb(scheme.ground if lap % 3 == 1 else scheme.wall), (0, 0.4, 0.25)[lap % 3]
    )
