"""The Python API, for notebooks and tests."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from gridlang.check.checker import NO_GRID
from gridlang.compiler import Compilation
from gridlang.diagnostics import Diagnostic, GridlangError, error
from gridlang.engine.compiled import Compiled
from gridlang.engine.failures import input_diagnostic
from gridlang.ir.types import Type, parse_type
from gridlang.runtime.grid import Grid
from gridlang.runtime.journal import current
from gridlang.runtime.limits import MAX_CELLS
from gridlang.runtime.reader import Reader
from gridlang.runtime.values import counted
from gridlang.runtime.world import World
from gridlang.syntax.loader import source_from

INPUT_NAME = "<input>"


@dataclass(frozen=True)
class Result:
    """What a run left: its output, the current grid as rows, warnings, and what `show` drew."""

    output: str
    grid: list[list[Any]] | None
    warnings: tuple[Diagnostic, ...] = ()
    shown: str = ""


class Program:
    """A checked program, made by `compile`. It can be run many times; runs share nothing."""

    def __init__(self, compilation: Compilation, optimize: bool) -> None:
        self._compilation = compilation
        self._optimize = optimize
        self._compiled: dict[str | None, Compiled] = {}
        try:
            self._for(None)
        except GridlangError as problem:  # one that makes no grid is checked when it is given one
            if others := [found for found in problem.diagnostics if found.message != NO_GRID]:
                raise GridlangError(*others) from None

    def _for(self, cell: str | None) -> Compiled:
        if cell not in self._compiled:
            given: Type | None = parse_type(cell, {}) if cell else None
            self._compiled[cell] = self._compilation.built(
                self._compilation.checked(given, self._optimize)
            )
        return self._compiled[cell]

    def run(
        self, input: str | bytes = "", *, grid: Any = None, max_cells: int = MAX_CELLS
    ) -> Result:
        """Run on this input. `grid` is the current grid to start with: a list of lists or of
        texts, or anything with a `tolist`, such as a NumPy array. It is copied, never changed.
        """
        rows = None if grid is None else rows_of(grid)
        compiled = self._for(None if rows is None else cell_type(rows))
        chunks, output, shown = iter([input]), list[str](), list[str]()
        world = World(Reader(lambda: next(chunks, "")), output.append, shown.append, max_cells)
        world.given_grid = lambda: Grid.from_rows(rows or [])
        for plugin in self._compilation.language.plugins.values():
            sys.modules[plugin.__name__] = plugin  # as it was when the program was checked
        try:
            compiled.run(world, INPUT_NAME)
        except GridlangError as problem:
            problem.output = "".join(output)
            raise
        final = current(world.current_grid)
        warnings = [
            input_diagnostic(w, world.reader, INPUT_NAME, severity="warning")
            for w in world.reader.leftovers()
        ]
        return Result("".join(output), final and final.rows(), tuple(warnings), "".join(shown))


def compile(
    source: str | bytes,
    *,
    path: str | os.PathLike[str] | None = None,
    plugins: Iterable[str | os.PathLike[str]] = (),
    optimize: bool = True,
) -> Program:
    """Check a program, or raise `GridlangError`.

    `path` names it in messages, and says beside what its `use`s are looked for.

    >>> compile("rotate ring").run(grid=[[1, 2], [3, 4]]).grid
    [[3, 1], [4, 2]]
    """
    name = "<source>" if path is None else os.fspath(path)
    made = source_from(source, name, None if path is None else os.path.abspath(name))
    return Program(Compilation(made, [os.fspath(plugin) for plugin in plugins]), optimize)


def plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def rows_of(grid: Any) -> list[list[Any]]:
    grid = plain(grid)
    if not isinstance(grid, list | tuple) or not all(
        isinstance(plain(row), list | tuple | str) for row in grid
    ):
        raise error("a grid is given as a list of rows, each a list or a text")
    rows = [[plain(cell) for cell in plain(row)] for row in grid]
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise error(
                f"row {number} of the given grid has {counted(len(row), 'cell')}, but "
                f"row 0 has {len(rows[0])}"
            )
    return rows


def cell_type(rows: list[list[Any]]) -> str:
    names = {int: "int", bool: "bool", str: "text"}
    first = type(rows[0][0]) if rows and rows[0] else int
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if type(cell) is not first or first not in names:
                message = f"the cell ({r}, {c}) of the given grid is a {type(cell).__name__}"
                raise error(
                    message, None, "the cells must be all integers, all truth values or all texts"
                )
    return names[first]
