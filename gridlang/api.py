"""The Python API, for notebooks and tests."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable
from contextlib import nullcontext
from copy import copy
from dataclasses import dataclass
from itertools import islice, product
from math import prod
from typing import Any

from gridlang.backends.python.compiled import Compiled
from gridlang.backends.python.failures import input_diagnostic
from gridlang.diagnostics import NO_GRID_CODE, Diagnostic, GridlangError, error
from gridlang.driver.build_inputs import BuildInputs
from gridlang.driver.compiler import Compilation
from gridlang.driver.running import BACKENDS, Run, default_backend
from gridlang.ir.types import Type, parse_type
from gridlang.registry import plugins as loader
from gridlang.runtime.blocks.journal import current
from gridlang.runtime.grid import Grid
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.limits import MAX_CELLS
from gridlang.runtime.spaces import as_lists, with_axes
from gridlang.runtime.start import TURN
from gridlang.runtime.values import counted
from gridlang.runtime.world import World
from gridlang.syntax.loader import source_from
from gridlang.tools.pictures.notebook import Rows, result_html

Name = str | os.PathLike[str]

INPUT_NAME = "<input>"
CELL_TYPES = {int: "int", str: "text", bool: "bool", float: "float"}
MAX_AXES = 4
USUAL_KINDS = 3  # of grid, which come first, and for which a program's errors are told


@dataclass(frozen=True)
class Result:
    """What a run left: its output, the current grid as rows, warnings, and what `show` drew."""

    output: str
    grid: list[list[Any]] | None
    warnings: tuple[Diagnostic, ...] = ()
    shown: str = ""

    def _repr_html_(self) -> str | None:
        return result_html(self.output, self.grid)


class Program:
    """A checked program, made by `compile`. It can be run many times; runs share nothing."""

    def __init__(
        self, compilation: Compilation, made_from: BuildInputs, backend: str | None
    ) -> None:
        self._compilation = compilation
        self._made_from = made_from
        self._backend = backend
        self._compiled: dict[str | None, Compiled] = {}
        self.needs_grid = False  # whether `run` must be given one
        try:
            self._for(None)
        except GridlangError as problem:
            self._check_with_a_grid(problem)
            self.needs_grid = True

    def _check_with_a_grid(self, without: GridlangError) -> None:
        """A program that makes no grid is right if it is for some grid that it may be given."""
        problems, lacks_one = [], any(found.code == NO_GRID_CODE for found in without.diagnostics)
        kinds = [
            item_type(cell, axes) for axes in range(2, MAX_AXES + 1) for cell in CELL_TYPES.values()
        ]
        for kind in kinds if lacks_one else kinds[:USUAL_KINDS]:
            try:
                self._for(kind)
                return
            except GridlangError as problem:
                problems.append(problem)
        if not lacks_one:
            raise without from None
        raise min(problems[:USUAL_KINDS], key=lambda problem: len(problem.diagnostics)) from None

    def _for(self, cell: str | None) -> Compiled:
        if cell not in self._compiled:
            given: Type | None = parse_type(cell, {}) if cell else None
            self._compiled[cell] = self._compilation.built(
                self._compilation.checked(given, self._made_from.optimized)
            )
        return self._compiled[cell]

    def run(
        self,
        input: str | bytes = "",
        *,
        grid: Any = None,
        max_cells: int = MAX_CELLS,
        seed: int = 0,
        backend: str | None = None,
    ) -> Result:
        """Run on this input. `grid` is the current grid to start with: a list of lists or of
        texts, a list of such layers, or anything with a `tolist`, such as a NumPy array. It is
        copied, never changed.
        """
        if not isinstance(input, str | bytes):
            raise TypeError("the input is a text or bytes; a grid is given as `grid=...`")
        backend = known_backend(backend) or self._backend or default_backend()
        sizes, cells = ([], []) if grid is None else flattened(grid, max_cells)
        made_from = copy(self._made_from)
        made_from.cell = item_type(cell_type(sizes, cells), len(sizes)) if sizes else None
        output, shown = list[str](), list[str]()
        reader = Reader(["", input].pop)
        world = World(reader, output.append, shown.append, max_cells, operator.index(seed))
        world.given_grid = lambda: given_grid(sizes, cells)
        run = Run(self._for(made_from.cell), world, INPUT_NAME)
        run.given, run.wants_grid = (sizes, cells), True
        warnings = run.choose(backend, made_from, self._compilation)
        try:
            self._finish(run)
        except GridlangError as problem:
            problem.output = "".join(output)
            raise
        for warning in world.reader.leftovers():
            warnings.append(input_diagnostic(warning, world.reader, INPUT_NAME, severity="warning"))
        return Result("".join(output), final_grid(run), tuple(warnings), "".join(shown))

    def _finish(self, run: Run) -> None:
        with TURN if run.compiled.plugins else nullcontext():  # their modules are the process's
            for plugin in run.compiled.plugins:
                loader.renew(self._compilation.language.plugins[plugin])
            run.finish()


def compile(
    source: str | bytes,
    *,
    path: Name | None = None,
    plugins: Name | Iterable[Name] = (),
    optimize: bool = True,
    backend: str | None = None,
) -> Program:
    """Check a program, or raise `GridlangError`.

    `path` names it in messages, and says beside what its `use`s are looked for. `backend` is
    "auto", "python" or "native", for the runs that do not choose one.

    >>> compile("rotate ring").run(grid=[[1, 2], [3, 4]]).grid
    [[3, 1], [4, 2]]
    """
    if not isinstance(source, str | bytes):
        raise TypeError("the source is a text or bytes, as in `compile(p.read_bytes(), path=p)`")
    if isinstance(plugins, str | os.PathLike):
        plugins = [plugins]
    name = "<source>" if path is None else os.fspath(path)
    made = source_from(source, name, None if path is None else os.path.abspath(name))
    wanted = [loader.canonical(os.fspath(plugin)) for plugin in plugins]
    with TURN:
        compilation = Compilation(made, wanted)
        made_from = BuildInputs(
            source, name, made.path, wanted, optimize, None, compilation.files()
        )
        return Program(compilation, made_from, known_backend(backend))


def known_backend(backend: str | None) -> str | None:
    if backend not in (*BACKENDS, None):
        raise ValueError(f'the back end is "auto", "python" or "native", not {backend!r}')
    return backend


def final_grid(run: Run) -> list[list[Any]] | None:
    if run.ended_natively:
        return None if run.rows is None else Rows(run.rows)
    grid: Grid | None = current(run.world.current_grid)
    return None if grid is None else Rows(as_lists(grid))


def plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def flattened(grid: Any, max_cells: int) -> tuple[list[int], list[Any]]:
    """The size of each axis, and the cells in reading order. A text is a row, or else a cell."""
    level, sizes = [plain(grid)], list[int]()
    while len(sizes) < 2 or (level and isinstance(level[0], list)):
        kinds = (list, tuple, str) if len(sizes) == 1 else (list, tuple)
        if len(sizes) == MAX_AXES or not all(isinstance(part, kinds) for part in level):
            hint = f"layers are a list of such grids; there are at most {MAX_AXES} axes"
            raise error("a grid is given as a list of rows, each a list or a text", None, hint)
        size = len(level[0]) if level else 0
        for number, part in enumerate(level):
            if len(part) != size:
                noun = "layer" if part and isinstance(plain(part[0]), list) else "row"
                found = counted(len(part), "cell" if noun == "row" else "row")
                raise error(
                    f"{noun} {number} of the given grid has {found}, but {noun} 0 has {size}"
                )
        if len(level) * max(size, 1) > max_cells:
            message = f"the given grid has more than {counted(max_cells, 'cell')}"
            raise error(message, None, "if you mean it, raise the limit with `max_cells`")
        sizes.append(size)
        level = [plain(item) for part in level for item in part]
    if float in map(type, level):  # an integer becomes a float wherever it meets one
        level = [
            float(cell) if type(cell) is int and abs(cell) < 2**1023 else cell for cell in level
        ]
    return sizes, level


def cell_type(sizes: list[int], cells: list[Any]) -> str:
    first = type(cells[0]) if cells else int
    for index, cell in enumerate(cells):
        if type(cell) is not first or first not in CELL_TYPES:
            place = next(islice(product(*map(range, sizes)), index, None))
            message = f"the cell {place} of the given grid is of type {type(cell).__name__}"
            raise error(
                message, None, "the cells must be all numbers, all truth values or all texts"
            )
    return CELL_TYPES[first]


def item_type(cell: str, axes: int) -> str:
    """The type of `grid[0][0]`, which tells the checker both the cells and the axes."""
    return "list[" * (axes - 2) + cell + "]" * (axes - 2)


def given_grid(sizes: list[int], cells: list[Any]) -> Grid:
    grid = Grid(prod(sizes[:-1]), sizes[-1], list(cells))
    return with_axes(grid, [0] * len(sizes) + sizes + [0], (0, 0)) if sizes[2:] else grid
