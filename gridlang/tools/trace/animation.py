"""Draws the steps of a trace as a GIF, and the end of a run as a PNG. Both need Pillow.

The size of a GIF and its colours depend on every frame. So the frames wait in a temporary file
until the run is over, and are then drawn one at a time.
"""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from tempfile import TemporaryFile
from typing import BinaryIO

from PIL import Image

from gridlang.runtime.values import Cell
from gridlang.tools.pictures.colours import Colour, colours_of
from gridlang.tools.pictures.gif import write_gif
from gridlang.tools.pictures.picture import Picture, label
from gridlang.tools.pictures.raster import SCHEME, Canvas, Sketch
from gridlang.tools.trace.steps import Moment, Shown, Step

# Over a quarter of an hour at the usual speed.
MAX_FRAMES = 10_000
MAX_WAITING_BYTES = 500_000_000
# With more values than this in a run, each frame is coloured by its own values alone.
MAX_VALUES = 100_000
# The view stands still if one that holds every frame is no more than this many times too large.
STILL_VIEW = 9
LAST_FRAME_MILLISECONDS = 1500

Axes = Sequence[range]


@dataclass(frozen=True)
class Style:
    """The options of the command line that say how pictures look."""

    grid: str | None = None  # the name of the one to draw
    colours: Mapping[str, Colour] = field(default_factory=dict)  # by label
    is_heat_map: bool = False
    scale: int | None = None
    frames_a_second: int = 10
    used: set[str] = field(default_factory=set)  # the labels in `colours` that have been drawn

    def colours_of(self, cells: Iterable[Cell]) -> dict[Cell, Colour]:
        colours = colours_of(cells, SCHEME, self.is_heat_map)
        for cell in colours if self.colours else ():
            if (text := label(cell)) in self.colours:
                colours[cell] = self.colours[text]
                self.used.add(text)
        return colours

    def chosen(self, moment: Moment) -> Shown | None:
        """The grid that was asked for. Or else `grid`, and without that the subject."""
        found = moment.named(self.grid or "grid")
        return found if found or self.grid else moment.subject


class Film:
    """A display that stores a frame for each step, and then writes them as a GIF."""

    shows_moves = False

    def __init__(self, style: Style, on_full: Callable[[], object] = tuple) -> None:
        self.style = style
        self.on_full = on_full
        self.is_full = False
        self.waiting = TemporaryFile()  # noqa: SIM115 (`save` closes it)
        self.lengths: list[int] = []  # of the frames in that file
        self.name = style.grid  # of the grid that is filmed
        self.last: Sketch | None = None
        self.values: set[Cell] = set()
        self.highest = 0  # of the costs of searches
        self.largest: list[int] = []  # the greatest length of each axis
        self.around: list[range] = []  # the axes that hold every frame

    def write(self, text: str) -> None:
        pass

    def show(self, step: Step) -> None:
        """A step of another grid is no frame, unless something on this one is different."""
        if len(self.lengths) >= MAX_FRAMES or self.waiting.tell() > MAX_WAITING_BYTES:
            self.is_full = True
            self.on_full()
        elif grid := self.grid_in(step.after):
            sketch = sketch_of(grid, step.after)
            if grid is step.after.subject or sketch != self.last:
                self.add(sketch)

    def grid_in(self, moment: Moment) -> Shown | None:
        """Without a name, the film is of `grid` once there is one, and until then of the first."""
        if self.style.grid is None and (grid := self.style.chosen(moment)):
            self.name = grid.name if self.name is None or moment.named("grid") else self.name
        return moment.named(self.name or "")

    def add(self, sketch: Sketch) -> None:
        picture = sketch.picture
        if len(picture.axes) != len(self.largest or picture.axes):
            return
        if len(self.values) <= MAX_VALUES:
            self.values.update(values_in(picture))
        if picture.cells:
            around = zip(picture.axes, self.around or picture.axes, strict=True)
            self.around = [range(min(a.start, b.start), max(a.stop, b.stop)) for a, b in around]
        self.highest = max([self.highest, *sketch.costs.values()])
        sizes = list(map(len, picture.axes))
        self.largest = list(map(max, sizes, self.largest or sizes))
        self.waiting.seek(0, 2)
        self.lengths.append(self.waiting.write(zlib.compress(pickle.dumps(sketch), 1)))
        self.last = sketch

    def finish(self, moment: Moment) -> None:
        """The last frame is how the run ended."""
        self.waiting.truncate(sum(self.lengths))  # Ctrl-C may have come in the middle of a frame
        if (grid := self.grid_in(moment)) and (sketch := sketch_of(grid, moment)) != self.last:
            self.add(sketch)

    def save(self, file: BinaryIO, progress: Callable[[list[int]], Iterable[int]] = iter) -> None:
        with self.waiting:
            self.waiting.seek(0)
            write_gif(file, self.frames(progress(self.lengths)))

    def frames(self, lengths: Iterable[int]) -> Iterator[tuple[Image.Image, int]]:
        assert self.last is not None
        style, view = self.style, View(self.around, self.largest)
        canvas = Canvas(view.axes, self.last.picture.is_hexagonal, style.scale)
        colours = style.colours_of(self.values) if len(self.values) <= MAX_VALUES else None
        for number, length in enumerate(lengths, 1):
            sketch: Sketch = pickle.loads(zlib.decompress(self.waiting.read(length)))
            picture, sketch.highest = sketch.picture, self.highest
            own = colours or style.colours_of(values_in(picture))
            image = canvas.draw(sketch, view.following(picture), own)
            duration = 10 * round(100 / style.frames_a_second)  # a GIF counts in hundredths
            yield image, duration if number < len(self.lengths) else LAST_FRAME_MILLISECONDS


class View:
    """The part of the plane that a GIF shows. It moves only when a frame would leave it."""

    def __init__(self, around: Axes, largest: Sequence[int]) -> None:
        is_still = around and prod(a.stop - a.start for a in around) <= STILL_VIEW * prod(largest)
        self.axes = list(around) if is_still else [range(2 * size) for size in largest]

    def following(self, picture: Picture) -> Axes:
        for number, (view, axis) in enumerate(zip(self.axes, picture.axes, strict=True)):
            if axis and not view.start <= axis.start <= axis.stop <= view.stop:
                start = axis.start if axis.stop > view.stop else axis.stop - len(view)
                self.axes[number] = range(start, start + len(view))
        return self.axes


def save_png(file: BinaryIO, grid: Shown, moment: Moment, style: Style) -> None:
    sketch = sketch_of(grid, moment)
    picture = sketch.picture
    canvas = Canvas(picture.axes, picture.is_hexagonal, style.scale)
    canvas.draw(sketch, picture.axes, style.colours_of(values_in(picture))).save(file, "PNG")


def values_in(picture: Picture) -> set[Cell]:
    return {*picture.cells, picture.background} - {None}


def sketch_of(grid: Shown, moment: Moment) -> Sketch:
    """Of the markers, only pieces and those with a heading: a loop's leftover `p` would puzzle."""
    arrows = [
        marker.places
        for marker in moment.markers
        if marker.kind == "arrow" and grid.name in marker.grids
    ]
    initials = {
        place: marker.piece[0]
        for marker in reversed(moment.markers)
        if marker.piece and marker.kind != "arrow" and grid.name in marker.grids
        for place in marker.places
    }
    rings = [*(place for place, _ in arrows if place not in initials), *initials]
    sketch = Sketch(grid.picture, rings=rings, arrows=arrows, initials=initials)
    if moment.spread is not None and moment.searched == grid.name:
        spread = moment.spread
        sketch.route = spread.route()
        if moment.shows_costs:
            sketch.on_routes = spread.cells_on_routes().union(sketch.route)
            sketch.costs, sketch.frontier = spread.costs(), spread.frontier()
    sketch.picture = grid.picture.trimmed([*sketch.rings, *sketch.costs, *sketch.route]).copy()
    return sketch
