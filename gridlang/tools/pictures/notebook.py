"""Shows a grid from the API in a notebook. IPython asks for each format; None declines it."""

from __future__ import annotations

from html import escape
from importlib.util import find_spec
from io import BytesIO
from typing import Any

from gridlang.tools.pictures.picture import Picture

# More cells than this would make a notebook heavy as SVG. With Pillow they are shown as a PNG.
MOST_CELLS_IN_SVG = 10_000


class Rows(list[Any]):
    """A grid as a list of rows or of layers, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str | None:
        from gridlang.tools.pictures.svg import svg_of

        picture = picture_of(self)
        return svg_of(picture) if picture and len(picture.cells) <= MOST_CELLS_IN_SVG else None

    def _repr_png_(self) -> bytes | None:
        picture = picture_of(self)
        if picture is None or find_spec("PIL") is None:
            return None
        from gridlang.tools.pictures.colours import colours_of
        from gridlang.tools.pictures.raster import SCHEME, Canvas, Sketch

        canvas, file = Canvas(picture.axes, picture.is_hexagonal), BytesIO()
        colours = colours_of(set(picture.cells), SCHEME)
        canvas.draw(Sketch(picture), picture.axes, colours).save(file, "PNG")
        return file.getvalue()


def result_html(output: str, grid: list[Any] | None) -> str | None:
    """The picture of a run's grid, and what it printed. None if there is no picture."""
    from base64 import b64encode

    if not isinstance(grid, Rows):
        return None
    svg = grid._repr_svg_()
    kind, image = ("svg+xml", svg.encode()) if svg else ("png", grid._repr_png_())
    if image is None:
        return None
    printed = f"<pre>{escape(output)}</pre>" if output else ""
    return (
        f'<img alt="the grid" src="data:image/{kind};base64,{b64encode(image).decode()}">{printed}'
    )


def picture_of(rows: Rows) -> Picture | None:
    """None if it has no cells, or has been changed into something that is no grid."""
    cells: list[Any] = [rows]
    sizes: list[int] = []
    while cells and all(isinstance(part, list) for part in cells):
        sizes.append(len(cells[0]))
        if any(len(part) != sizes[-1] for part in cells):
            return None
        cells = [item for part in cells for item in part]
    if len(sizes) < 2 or not cells or not all(map(is_cell, cells)):
        return None
    *layers, height, width = sizes
    return Picture(0, 0, height, width, cells, tuple(map(range, layers)))


def is_cell(value: object) -> bool:
    return (
        all(map(is_cell, value))
        if isinstance(value, tuple)
        else isinstance(value, int | float | str)
    )
