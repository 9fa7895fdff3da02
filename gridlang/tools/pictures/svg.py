"""Draws a picture of square cells as SVG, which needs no library."""

from __future__ import annotations

from html import escape
from itertools import product

from gridlang.diagnostics import display_width
from gridlang.tools.pictures.colours import SCHEMES, Colour, colours_of, ink_on
from gridlang.tools.pictures.layout import Layout
from gridlang.tools.pictures.picture import Picture, label

SCHEME = SCHEMES["light"]
# All in pixels.
USUAL_SIDE = 600
LARGEST_CELL = 36
SMALLEST_LABELLED = 14


def svg_of(picture: Picture) -> str:
    layout, colours = (
        Layout(picture.axes),
        colours_of(set(picture.cells), SCHEME),
    )
    scale = min(LARGEST_CELL, USUAL_SIDE / max(layout.width, layout.height))
    size = 0.92 if scale >= SMALLEST_LABELLED / 2 else 1
    paths: dict[Colour, list[str]] = {}
    texts = []
    for place, cell in zip(product(*picture.axes), picture.cells, strict=True):
        x, y = layout.centre(place)
        outline = f"M{x - size / 2:g} {y - size / 2:g}h{size}v{size}h-{size}"
        paths.setdefault(colours[cell], []).append(outline + "z")
        if scale >= SMALLEST_LABELLED:
            texts.append(text_at(x, y, label(cell), ink_on(colours[cell], SCHEME)))
    shapes = [f'<path fill="rgb{fill}" d="{"".join(parts)}"/>' for fill, parts in paths.items()]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {layout.width:g} {layout.height:g}" '
        f'width="{layout.width * scale:.0f}" height="{layout.height * scale:.0f}" role="img" '
        f'font-family="monospace" text-anchor="middle"><title>a grid of {picture.size}</title>'
        f"{''.join(shapes)}{''.join(texts)}</svg>"
    )


def text_at(x: float, y: float, text: str, ink: Colour) -> str:
    """Set large and scaled down, since browsers round tiny sizes of font."""
    size = min(45, 135 / max(display_width(text), 1))
    return (
        f'<text transform="translate({x:.2f} {y:.2f}) scale(.01)" dy=".35em" '
        f'font-size="{size:.0f}" fill="rgb{ink}">{escape(text)}</text>'
    )
