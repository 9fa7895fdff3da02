"""The files that `gridlang trace` writes, and the options of its pictures."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from io import BytesIO
from typing import BinaryIO

from gridlang.cli.arguments import positive_integer
from gridlang.cli.run import report
from gridlang.cli.saving import check_replaceable, save
from gridlang.cli.usage import UsageError
from gridlang.diagnostics import printable
from gridlang.tools.pictures.colours import Colour
from gridlang.tools.pictures.picture import visible
from gridlang.tools.trace.steps import Ending

KINDS = ("html", "gif", "png")
PICTURE_OPTIONS = ("colour", "heat", "grid", "scale", "fps")
# Browsers slow down a GIF whose frames last under a fiftieth of a second.
MOST_FRAMES_A_SECOND = 50


def add_picture_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("pictures")
    group.add_argument(
        "--colour",
        "--color",
        metavar="VALUE=COLOUR",
        type=value_and_colour,
        action="append",
        help="the colour of the cells that hold a value: '#=black', '0=#ffeedd'; may be repeated",
    )
    group.add_argument("--heat", action="store_true", help="colour numbers as a heat map")
    group.add_argument("--grid", metavar="NAME", help="the grid to draw (default: grid)")
    group.add_argument("--scale", metavar="N", type=positive_integer, help="pixels for each cell")
    group.add_argument("--fps", metavar="N", type=speed, help="frames a second (default: 10)")


def picture_options_in(options: Namespace) -> list[str]:
    return [f"--{name}" for name in PICTURE_OPTIONS if getattr(options, name)]


def value_and_colour(text: str) -> tuple[str, str]:
    value, equals, colour = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError(f"expected a value and its colour, like '#=black', not {text!r}")
    return visible(value), colour


def speed(text: str) -> int:
    if positive_integer(text) > MOST_FRAMES_A_SECOND:
        raise ArgumentTypeError(f"a GIF plays at most {MOST_FRAMES_A_SECOND}; try --every as well")
    return int(text)


class Pictures:
    """What --gif and --png ask for. Only here is Pillow needed."""

    def __init__(self, options: Namespace) -> None:
        if find_spec("PIL") is None:
            raise UsageError(
                "--gif and --png need Pillow, which is the extra `pictures`: "
                "in gridlang's folder, run pip install '.[pictures]'"
            )
        from gridlang.tools.trace.animation import Film, Style

        colours = {value: colour_named(name) for value, name in options.colour or ()}
        fps = options.fps or Style.frames_a_second
        self.style = Style(options.grid, colours, options.heat, options.scale, fps)
        self.gif, self.png, self.force = options.gif, options.png, options.force
        self.film = Film(self.style, partial(report_full, "GIF")) if self.gif else None

    def save(self, ending: Ending) -> None:
        from gridlang.tools.trace.animation import save_png

        grid = self.style.chosen(ending.moment)
        if self.png and grid:
            with created(self.png, "png", self.force) as file:
                save_png(file, grid, ending.moment, self.style)
        if self.film:
            self.film.finish(ending.moment)
            if self.film.lengths:
                with created(self.gif, "gif", self.force) as file:
                    self.film.save(file, with_progress_bar)
        is_missing = (self.png and not grid) or (self.film and not self.film.lengths)
        if is_missing and ending.problem is None:
            raise UsageError(self.no_grid(ending))
        for value in () if is_missing else sorted(self.style.colours.keys() - self.style.used):
            report(f"note: no cell holds {value!r}, so its --colour is not used\n")

    def no_grid(self, ending: Ending) -> str:
        names = [name for grid in ending.moment.grids for name in (grid.name, *grid.aliases)]
        if not names:
            return "the run made no grid, so there is nothing to draw"
        return f"no grid is called {self.style.grid}; the run ends with {', '.join(names)}"


def colour_named(name: str) -> Colour:
    from PIL import ImageColor

    try:
        red, green, blue = ImageColor.getrgb(name.strip())[:3]
    except ValueError:
        raise UsageError(f"{name!r} is no colour; give a name like teal, or #ff8800") from None
    return min(red, 255), min(green, 255), min(blue, 255)


def with_progress_bar(frames: list[int]) -> Iterable[int]:
    if not sys.stderr.isatty():
        return frames
    from rich.console import Console
    from rich.progress import track

    sys.stdout.flush()
    return track(frames, "drawing frames", console=Console(stderr=True), transient=True)


def report_full(what: str) -> None:
    report(
        f"note: the {what} is full, so it leaves out the later steps; "
        "pick others with --steps, --lines or --every\n"
        f"note: the program runs on to its end; Ctrl-C stops it and still writes the {what}\n"
    )


def check_destination(kind: str, path: str, force: bool) -> None:
    """Before the run, which may be long."""
    if not path or os.path.isdir(path):
        raise UsageError(
            f"--{kind} takes the name of a file to write, not the folder {path or '.'}"
        )
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise UsageError(f"cannot write {path}: there is no folder {os.path.dirname(path)}")
    check_replaceable(path, kind, force)


@contextmanager
def created(path: str, kind: str, force: bool) -> Iterator[BinaryIO]:
    """An earlier file is touched only when the new one is complete."""
    draft = BytesIO()
    yield draft
    save(path, draft.getvalue(), kind, force)
    report(f"wrote {printable(path)}\n")
