"""Prints the steps of a trace as text. Brackets mark the changed cells; colour is an extra."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence, Set

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from gridlang.diagnostics import Source, printable
from gridlang.tools.pictures.picture import Picture, Place, label, visible
from gridlang.tools.trace.search_history import Spread
from gridlang.tools.trace.steps import Marker, Step

Piece = tuple[str, str]  # some text and its style
ARROWS = ("↖^↗", "< >", "↙v↘")  # by the signs of a heading


class Terminal:
    """A display that prints each step at once, among the program's own output."""

    shows_moves = False
    is_full = False

    def __init__(self, main: Source, write: Callable[[str], object]) -> None:
        self.main = main
        self.write_plain = write
        self.console = Console(soft_wrap=True, highlight=False)
        self.is_coloured = self.console.color_system is not None and not os.environ.get("NO_COLOR")
        self.variables: dict[str, str] = {}

    def write(self, text: str) -> None:
        self.write_plain(text)

    def show(self, step: Step) -> None:
        subject, spread = step.after.subject, step.after.spread
        assert subject is not None
        signs = piece_signs(step.after.markers, subject.name)
        if step.difference is None and spread is not None:
            picture, places = with_costs(subject.picture, spread)
        else:
            changed = step.difference.changed if step.difference else ()
            places = list(map(subject.picture.position, changed))
            picture = subject.picture.trimmed([*places, *signs])
        marked = set(map(picture.locate, places))
        cells = drawing(picture, marked, {picture.locate(p): sign for p, sign in signs.items()})
        pieces = [*self.heading(step, subject.name, picture), *cells, ("\n", "")]
        if self.is_coloured:
            self.console.print(Text.assemble(*pieces), end="")
        else:
            self.write_plain("".join(text for text, _ in pieces))

    def heading(self, step: Step, subject: str, picture: Picture) -> Iterator[Piece]:
        site, variables = step.site, step.after.variables
        file = "" if site.source is self.main else f" of {printable(site.source.name)}"
        yield f"step {step.number}, line {site.lines[0]}{file}: ", "bold"
        yield (
            "\n    ".join(visible(line.strip().expandtabs(4)) for line in site.text.split("\n")),
            "cyan",
        )
        yield "\n", ""
        remarks = [step.note] if step.note else []
        if subject != "grid":
            remarks.append(subject)
        earlier = step.difference and step.difference.earlier
        if earlier and earlier.size != picture.size and picture.background is None:
            remarks.append(f"was {earlier.size}")
        remarks += [
            f"{name} = {value}"
            for name, value in variables.items()
            if self.variables.get(name) != value and name != subject
        ]
        self.variables = dict(variables)
        if remarks:
            yield f"  ({visible('; '.join(remarks))})\n", "dim"


def with_costs(picture: Picture, spread: Spread) -> tuple[Picture, list[Place]]:
    """The picture with a search's costs in its cells, and its answer or else its frontier."""
    costs = spread.costs()
    picture = picture.trimmed(costs).copy()
    for place, cost in costs.items():
        if (index := picture.locate(place)) is not None:
            picture.cells[index] = label(cost)
    return picture, list(spread.cells_on_routes() or spread.route() or spread.frontier())


def piece_signs(markers: Sequence[Marker], grid: str) -> dict[Place, str]:
    """For each place with pieces: the initial and heading of the oldest, and `+` if it has more."""
    own = [marker for marker in markers if marker.piece and grid in marker.grids]
    headings = {m.name: m.places[1][-2:] for m in own if m.kind == "arrow"}
    signs: dict[Place, str] = {}
    for marker in own:
        down, across = ((n > 0) - (n < 0) for n in headings.get(marker.name, (0, 0)))
        sign = marker.piece[0] + ARROWS[down + 1][across + 1].strip()
        for place in marker.places if marker.kind != "arrow" else ():
            signs[place] = signs[place].removesuffix("+") + "+" if place in signs else sign
    return signs


def drawing(
    picture: Picture, marked: Set[int | None], signs: Mapping[int | None, str] | None = None
) -> Iterator[Piece]:
    if picture.background is not None:
        yield f"  all round is {label(picture.background)}\n", "dim"
    if not picture.cells:
        yield f"  no cells: {picture.size}\n", ""
        return
    labels = {cell: label(cell) for cell in set(picture.cells)}
    signed = {
        i: sign + labels[picture.cells[i]] for i, sign in (signs or {}).items() if i is not None
    }
    rows, cols = ([str(number) for number in axis] for axis in picture.axes[-2:])
    size = max(map(cell_len, [*labels.values(), *signed.values(), *cols]))
    size += picture.is_hexagonal and size % 2  # so that half a cell is whole columns
    padded = {cell: " " * (size - cell_len(text)) + text for cell, text in labels.items()}
    signed = {index: " " * (size - cell_len(text)) + text for index, text in signed.items()}
    margin, slant = 2 + max(map(len, rows)), " " * (size // 2 + 1) * picture.is_hexagonal
    for layer, start in picture.planes():
        if layer:
            yield f"  layer {', '.join(map(str, layer))}\n", "dim"
        yield " " * (margin + 3) + "  ".join(col.rjust(size) for col in cols) + "\n", "dim"
        for number, row in enumerate(rows):
            yield f"{row:>{margin}} |{slant * number}", "dim"
            indices = range(start + number * picture.width, start + (number + 1) * picture.width)
            for index in indices:
                text = signed.get(index) or padded[picture.cells[index]]
                if index in marked:
                    yield f"[{text}]", "bold black on yellow"
                else:
                    yield f" {text}" + " " * (index < indices[-1]), "bold" * (index in signed)
            yield "\n", ""
