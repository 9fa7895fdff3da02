"""Steps as text. Brackets mark the changed cells, so colour is only an extra."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Set

from rich.console import Console
from rich.text import Text

from gridlang.diagnostics import Source, display_width, printable
from gridlang.trace.steps import Picture, Step, label

Piece = tuple[str, str]  # some text and its style


class Terminal:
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
        picture = step.after.picture
        assert picture is not None
        changed = set(picture.changes_since(step.before)) if step.before else set()
        pieces = [*self.heading(step, picture), *drawing(picture, changed), ("\n", "")]
        if self.is_coloured:
            self.console.print(Text.assemble(*pieces), end="")
        else:
            self.write_plain("".join(text for text, _ in pieces))

    def heading(self, step: Step, picture: Picture) -> Iterator[Piece]:
        site, variables = step.site, step.after.variables
        file = "" if site.source is self.main else f" of {printable(site.source.name)}"
        yield f"step {step.number}, line {site.lines[0]}{file}: ", "bold"
        yield "\n    ".join(printable(line.strip()) for line in site.text.split("\n")), "cyan"
        yield "\n", ""
        remarks = [step.note] if step.note else []
        if step.after.name != "grid":
            remarks.append(step.after.name)
        if step.before and step.before.frame[2:] != picture.frame[2:]:
            remarks.append(f"was {step.before.height} by {step.before.width}")
        remarks += [
            f"{name} = {value}"
            for name, value in variables.items()
            if self.variables.get(name) != value and name != step.after.name
        ]
        self.variables = variables
        if remarks:
            yield f"  ({printable('; '.join(remarks))})\n", "dim"


def drawing(picture: Picture, changed: Set[int]) -> Iterator[Piece]:
    if not picture.cells:
        yield f"  no cells: {picture.height} by {picture.width}\n", ""
        return
    labels = {cell: label(cell) for cell in set(picture.cells)}
    rows = [str(picture.top + number) for number in range(picture.height)]
    cols = [str(picture.left + number) for number in range(picture.width)]
    size = max(map(display_width, [*labels.values(), *cols]))
    padded = {cell: " " * (size - display_width(text)) + text for cell, text in labels.items()}
    margin = 2 + max(map(len, rows))
    yield " " * (margin + 3) + "  ".join(col.rjust(size) for col in cols) + "\n", "dim"
    for number, row in enumerate(rows):
        yield f"{row:>{margin}} |", "dim"
        last = (number + 1) * picture.width - 1
        for index in range(number * picture.width, last + 1):
            text = padded[picture.cells[index]]
            if index in changed:
                yield f"[{text}]", "bold black on yellow"
            else:
                yield f" {text}" + " " * (index < last), ""
        yield "\n", ""
