"""Draws a picture with Pillow, with whatever a trace has marked on it."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from PIL import Image, ImageDraw, ImageFont

from gridlang.runtime.values import Cell
from gridlang.tools.pictures.colours import SCHEMES, Colour, along, ink_on, rgb, searched
from gridlang.tools.pictures.layout import Layout, Point
from gridlang.tools.pictures.picture import Picture, Place, label

SCHEME = SCHEMES["light"]
# All in pixels. A picture is about as large as the first, unless its cells would be too large.
USUAL_SIDE = 600
LARGEST_SIDE = 4096
LARGEST_CELL = 40
SMALLEST_GAPPED = 6
SMALLEST_LABELLED = 14
SMALLEST_FONT = 8


@dataclass
class Sketch:
    """A picture, and what is drawn over it."""

    picture: Picture
    costs: Mapping[Place, int] = field(default_factory=dict)
    highest: int = 0  # the cost that gets the deepest shade, if that is none of these
    frontier: Set[Place] = frozenset()
    on_routes: Set[Place] = frozenset()
    route: Sequence[Place] = ()
    rings: Sequence[Place] = ()
    arrows: Sequence[tuple[Place, ...]] = ()  # each a place and a direction
    initials: Mapping[Place, str] = field(default_factory=dict)  # of the kinds of pieces


class Canvas:
    """Draws pictures that fit these axes, all at one size."""

    def __init__(self, axes: Sequence[range], is_hexagonal: bool, scale: int | None = None) -> None:
        layout = Layout(axes, is_hexagonal)
        side = max(layout.width, layout.height, 1)
        wanted = scale or max(1, min(LARGEST_CELL, int(USUAL_SIDE // side)))
        self.scale = max(1, min(wanted, int(LARGEST_SIDE // side)))
        self.gap = self.scale // 16 + (self.scale >= SMALLEST_GAPPED)
        width, height = (
            max(1, math.ceil(units * self.scale) + self.gap)
            for units in (layout.width, layout.height)
        )
        self.size = width, height

    def draw(
        self, sketch: Sketch, axes: Sequence[range], colours: Mapping[Cell, Colour]
    ) -> Image.Image:
        picture = sketch.picture
        if picture.background is not None:
            picture = picture.within(axes)
        self.layout = Layout(axes, picture.is_hexagonal)
        self.image = Image.new("RGB", self.size, rgb(SCHEME.ground))
        self.pen = ImageDraw.Draw(self.image)
        fills, texts = list(map(colours.__getitem__, picture.cells)), list(picture.cells)
        add_search(sketch, picture, fills, texts)
        for place, initial in sketch.initials.items():
            if (index := picture.locate(place)) is not None:
                texts[index] = initial
        if picture.is_hexagonal and self.scale >= SMALLEST_GAPPED:
            self.hexagons(picture, fills)
        elif picture.cells:
            self.squares(picture, fills)
        self.route([place for place in sketch.route if picture.locate(place) is not None])
        if self.scale >= SMALLEST_LABELLED:
            for place, cell, fill in zip(product(*picture.axes), texts, fills, strict=True):
                self.text(place, label(cell), ink_on(fill, SCHEME))
        self.markers(sketch, picture)
        if max(self.size) > LARGEST_SIDE:
            self.image.thumbnail((LARGEST_SIDE, LARGEST_SIDE), Image.Resampling.NEAREST)
        return self.image

    def centre(self, place: Place) -> Point:
        x, y = self.layout.centre(place)
        return x * self.scale + (self.gap - 1) / 2, y * self.scale + (self.gap - 1) / 2

    def squares(self, picture: Picture, fills: list[Colour]) -> None:
        """A pixel for each cell, enlarged, and then ruled. Tiny hexagons go a row at a time."""
        height = 1 if picture.is_hexagonal else picture.height
        size, scale = height * picture.width, self.scale
        for start in range(0, len(fills), size):
            block = Image.new("RGB", (picture.width, height))
            block.putdata(fills[start : start + size])
            block = block.resize((picture.width * scale, height * scale), Image.Resampling.NEAREST)
            for x in range(0, block.width, scale) if self.gap else ():
                block.paste(rgb(SCHEME.ground), (x, 0, x + self.gap, block.height))
            for y in range(0, block.height, scale) if self.gap else ():
                block.paste(rgb(SCHEME.ground), (0, y, block.width, y + self.gap))
            across, down = self.layout.centre(picture.position(start))
            self.image.paste(block, (round((across - 0.5) * scale), round((down - 0.5) * scale)))

    def hexagons(self, picture: Picture, fills: list[Colour]) -> None:
        for place, fill in zip(product(*picture.axes), fills, strict=True):
            self.pen.polygon(
                self.layout.hexagon(self.centre(place), self.scale - self.gap - 1), fill
            )

    def text(self, place: Place, text: str, ink: Colour) -> None:
        if mask := lettering(text, self.scale):
            x, y = self.centre(place)
            self.image.paste(ink, (round(x - self.scale / 2), round(y - self.scale / 2)), mask)

    def route(self, places: Sequence[Place]) -> None:
        """A line, which breaks where the route jumps."""
        width = max(1, self.scale // 7)
        for one, other in zip(places, places[1:], strict=False):
            if (
                all(abs(a - b) <= 1 for a, b in zip(one, other, strict=True))
                and one[:-2] == other[:-2]
            ):
                (x, y), (far_x, far_y) = self.centre(one), self.centre(other)
                clear = 0.3 * (self.scale >= SMALLEST_LABELLED)  # of the costs
                across, down = (far_x - x) * clear, (far_y - y) * clear
                ends = [(x + across, y + down), (far_x - across, far_y - down)]
                self.pen.line(ends, rgb(SCHEME.route), width)

    def markers(self, sketch: Sketch, picture: Picture) -> None:
        colour, radius = rgb(SCHEME.marker), max(3, self.scale * 0.5)
        for place in sketch.rings:
            if picture.locate(place) is not None:
                x, y = self.centre(place)
                box = x - radius, y - radius, x + radius, y + radius
                self.pen.rounded_rectangle(box, radius / 2, None, colour, max(1, self.scale // 14))
        for place, direction in sketch.arrows:
            dx, dy = self.layout.step(tuple((n > 0) - (n < 0) for n in direction))
            if picture.locate(place) is not None and (length := math.hypot(dx, dy)):
                (x, y), dx, dy = self.centre(place), dx * radius / length, dy * radius / length
                corners = [(1.45, 0), (0.95, 0.45), (0.95, -0.45)]
                self.pen.polygon(
                    [(x + a * dx - b * dy, y + a * dy + b * dx) for a, b in corners], colour
                )


def add_search(sketch: Sketch, picture: Picture, fills: list[Colour], texts: list[Cell]) -> None:
    highest = max([sketch.highest, *sketch.costs.values()]) or 1
    for place, cost in sketch.costs.items():
        if (index := picture.locate(place)) is not None:
            mark = SCHEME.frontier if place in sketch.frontier else ""
            mark = SCHEME.on_routes if place in sketch.on_routes else mark
            colour = rgb(mark) if mark else along(SCHEME.visited, cost / highest)
            fills[index] = searched(fills[index], colour, SCHEME, is_visited=not mark)
            texts[index] = cost


@lru_cache(maxsize=4096)
def lettering(text: str, scale: int) -> Image.Image | None:
    """None if the text would not fit, or has letters that Pillow's own font lacks."""
    size = min(0.5 * scale, 1.35 * scale / max(len(text), 1))
    if size < SMALLEST_FONT or not text.isascii() or text in ("", " ", ".", "#"):
        return None
    mask = Image.new("L", (scale, scale))
    font = ImageFont.load_default(round(size))
    ImageDraw.Draw(mask).text((scale / 2, scale / 2), text, 255, font, anchor="mm")
    return mask.point(lambda level: round(level / 85) * 85)  # few shades, for a GIF's few colours
