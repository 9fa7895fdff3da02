"""The loop: take an entry or a command, and show what came of it."""

from __future__ import annotations

import os
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path
from shutil import get_terminal_size
from typing import Protocol

from gridlang.checksums import checksum
from gridlang.diagnostics import GridlangError, display_width, either, error, printable
from gridlang.tools.pictures.picture import Picture
from gridlang.tools.repl.session import Session
from gridlang.tools.trace.terminal import Piece, drawing

HELP = """\
:undo        take back the last entry
:type EXPR   show the type of an expression, without running it
:doc WORD    explain a phrase or a function; alone, list them
:save FILE   write the entries as a program
:quit        leave, as Ctrl-D does
"""
# A larger grid is drawn from its corner. `print grid` gives all of it.
MOST_ROWS, MOST_LAYERS = 30, 3


class Console(Protocol):
    def entry(self, program: str) -> str | None:
        """The next entry, which would follow this program; None at the end."""

    def input_line(self) -> str:
        """A line for the program to read, or nothing at the end."""

    def draw(self, pieces: list[Piece]) -> None:
        """Show texts, each in the style that Rich would call so."""


class Shell:
    def __init__(self, session: Session, console: Console, explain: Callable[[str], str]) -> None:
        self.session, self.console, self.explain = session, console, explain
        self.saved: dict[str, str] = {}  # the checksum of each file that `:save` wrote
        self.has_failed = False
        self.commands: dict[str, Callable[[str], object]] = {
            ":undo": self.undo,
            ":type": lambda typed: session.write(session.type_of(typed) + "\n"),
            ":doc": lambda query: session.write(explain(query)),
            ":save": self.save,
            ":help": lambda _: session.write(HELP),
        }

    def loop(self) -> None:
        while (typed := self.console.entry(self.session.state.text)) is not None:
            if typed.strip() == ":quit":
                return
            try:
                self.take(textwrap.dedent(typed).strip("\n").rstrip())
            except GridlangError as problem:
                self.has_failed = True
                self.session.report(f"{problem}\n")
            except KeyboardInterrupt:
                if not sys.stdin.isatty():
                    raise
                self.session.report("\n(interrupted, so this entry is not kept)\n")

    def take(self, typed: str) -> None:
        before = self.session.state
        if typed.startswith(":"):
            name, *rest = typed.split(maxsplit=1)
            if name not in self.commands:
                known = either([*self.commands, ":quit"], "and")
                raise error(f"there is no command `{name}`", None, f"the commands are {known}")
            self.commands[name]("".join(rest))
        elif typed:
            self.session.enter(typed)
        after = self.session.state
        for warning in after.warnings:
            if str(warning) not in map(str, before.warnings):
                self.session.report(f"{warning}\n")
        if after.grid is not None and after.grid != before.grid:
            self.console.draw(change_drawn(before.grid, after.grid))

    def undo(self, rest: str) -> None:
        if rest:
            raise error("`:undo` takes back one entry, and nothing follows it")
        first, *others = self.session.undo().splitlines()
        self.session.write(f"(undone: {printable(first)}{' ...' * bool(others)})\n")

    def save(self, name: str) -> None:
        """Only a file that this session wrote, and nobody changed, is ever replaced."""
        if not name or "\0" in name:
            raise error("`:save` takes the name of a file, as in `:save first.grid`")
        path = os.path.expanduser(name)
        try:
            is_ours = os.path.isfile(path) and path in self.saved
            is_ours = is_ours and checksum(Path(path).read_bytes()) == self.saved[path]
            with open(path, "w" if is_ours else "x", encoding="utf-8") as file:
                file.write(self.session.state.text)
            self.saved[path] = checksum(Path(path).read_bytes())
        except FileExistsError:
            raise error(f"{name} exists already; choose another name") from None
        except OSError as problem:
            raise error(f"cannot write {name}: {problem.strerror}") from None
        self.session.write(f"(saved {printable(name)})\n")


def change_drawn(before: Picture | None, after: Picture) -> list[Piece]:
    """The grid, with brackets round the cells that changed if it has kept its shape."""
    whole = after.trimmed()
    corner = corner_of(whole)
    is_comparable = before and (before.frame == after.frame or after.background is not None)
    changed = corner.changes_since(before.within(corner.axes)) if before and is_comparable else []
    pieces = list(drawing(corner, set(changed)))
    if corner.size != whole.size:
        pieces.append((f"  (the first {corner.size} of {whole.size})\n", "dim"))
    return pieces


def corner_of(picture: Picture) -> Picture:
    """As much of a picture as fits the terminal."""
    room = get_terminal_size().columns
    *layers, rows, cols = picture.axes
    axes = [*(layer[:MOST_LAYERS] for layer in layers), rows[:MOST_ROWS]]
    corner = picture.within([*axes, cols[: room // 3 + 1]])  # a cell takes three columns or more
    while corner.width > 1 and width_of(corner) > room:
        corner = corner.within([*axes, cols[: corner.width - 1]])
    return corner


def width_of(picture: Picture) -> int:
    lines = "".join(text for text, _ in drawing(picture, set())).splitlines()
    return max(map(display_width, lines)) + 1  # for a bracket after the last cell
