"""Inlines the bounds check of a cell access, so that it needs no call.

In a loop or a function, the bounds are checked in line, against fields that `hoisting` can then
fetch once. Only a position past an edge goes to the runtime, which knows about `wrapping` and
`outside` and how to complain::

    grid[r, c]      cells[r * width + c - base] if top <= r < bottom and ... else grid.at((r, c))
    grid[p + up]    cells[i - width] if p_row >= top + 1 else ...      where p is at index i
    other[p]        other_cells[i] if aligned else ...
"""

from __future__ import annotations

from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.effects import reach
from gridlang.ir.types import BOOL, INT, PAIR, Type
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.passes.indices import Origin, Origins
from gridlang.optimize.passes.scalar_replacement import parts_of
from gridlang.optimize.rewriting import (
    cell_type,
    cloned,
    compare,
    everything,
    field,
    is_atom,
    named,
    negation,
    prim,
    rewrite,
    under,
)

GEOMETRY = ("top", "bottom", "left", "right", "base", "wraps", "is_torus", "aligned")
CHEAP = frozenset(
    [
        *(f"grid.{name}" for name in (*GEOMETRY, "storage", "steps")),
        "core.axes",
        "core.steps",
        "storage.slot",
        "index.row",
        "index.col",
    ]
)
BY_POSITION = ("grid.[]", "grid.index", "grid.locate", "grid.has", "grid.wrap")


def locate_writes(unit: Unit) -> None:
    """Finding a cell and writing it, as two steps."""

    def change(node: Any) -> Any:
        if not ir.is_prim(node, "grid.[]=", "grid.[]+="):
            return node
        number, before, arguments = node.name == "grid.[]=", ir.Body(), node.arguments
        if ir.bind_temporary(arguments[number], []) is not arguments[number]:
            arguments[: number + 1] = [
                ir.bind_temporary(a, before) for a in arguments[: number + 1]
            ]
        node.name = node.name.replace("[]", "slot")
        arguments[number + 1] = prim(node.span, INT, "grid.index", *arguments[number : number + 2])
        return ir.after(before, node)

    rewrite(unit.program, change)


def run(unit: Unit) -> None:
    if any(ir.is_prim(node, *BY_POSITION) for node in everything(unit.program)):
        Checker(unit).run()


def expand(unit: Unit) -> None:
    """The primitives on indices, in terms of a grid's fields."""
    watched = under(unit.program, ir.AtOnce, ir.Trial, ir.UntilStable)
    analysis = unit.analysis

    def change(node: Any) -> Any:
        if not isinstance(node, ir.Prim):
            return node
        span, arguments = node.span, node.arguments
        match node.name:
            case "grid.slot":
                return prim(span, node.type, "storage.slot", storage_of(arguments[0]), arguments[1])
            case "grid.row" | "grid.col" if is_atom(arguments[0]):
                return coordinate(node.name.removeprefix("grid."), *arguments)
            case "grid.position" if all(map(is_atom, arguments)):
                return prim(
                    span, PAIR, "tuple", *(coordinate(n, *arguments) for n in ("row", "col"))
                )
            case "grid.slot=" | "grid.slot+=" if node not in watched:
                # The list is fetched before the last argument is worked out, and must stay.
                number, is_sum = node.name == "grid.slot=", node.name == "grid.slot+="
                if analysis.of(*arguments[1:]).changes_nothing and not (
                    is_sum and arguments[2].type.is_pair
                ):
                    node.name = node.name.replace("grid.slot", "storage.[]")
                    arguments[number] = storage_of(arguments[number])
        return node

    rewrite(unit.program, change)


def measure(grid: ir.Expression, name: str, type: Type = INT) -> ir.Prim:
    return prim(grid.span, type, f"grid.{name}", grid)


def storage_of(grid: ir.Expression) -> ir.Prim:
    return measure(grid, "storage", Type("seq", cell_type(grid)))


def cell_at(grid: ir.Expression, index: ir.Expression) -> ir.Prim:
    return prim(grid.span, cell_type(grid), "storage.[]", storage_of(grid), index)


def coordinate(name: str, grid: ir.Expression, index: ir.Expression) -> ir.Prim:
    edge = measure(grid, "top" if name == "row" else "left")
    return prim(index.span, INT, f"index.{name}", index, measure(grid, "width"), edge)


def inside(grid: ir.Expression, row: ir.Expression, col: ir.Expression) -> ir.Expression:
    rows = compare(row.span, "<= <", measure(grid, "top"), cloned(row), measure(grid, "bottom"))
    cols = compare(col.span, "<= <", measure(grid, "left"), cloned(col), measure(grid, "right"))
    return ir.Logic(row.span, BOOL, "and", [rows, cols])


def index_at(grid: ir.Expression, row: ir.Expression, col: ir.Expression) -> ir.Expression:
    start = prim(row.span, INT, "int.*", cloned(row), measure(grid, "width"))
    place = prim(row.span, INT, "int.+", start, cloned(col))
    return prim(row.span, INT, "int.-", place, measure(grid, "base"))


class Checker(Origins):
    def __init__(self, unit: Unit) -> None:
        super().__init__(unit)
        repeats = [
            node for node in everything(unit.program) if isinstance(node, ir.Loop | ir.Formula)
        ]
        self.repeated = set(reach(*repeats))
        self.repeated.update(*(ir.walk(*function.body) for function in unit.program.functions))

    def change(self, node: Any) -> Any:
        if not ir.is_prim(node, *BY_POSITION) or node not in self.repeated:
            return node
        before: ir.Body = []
        if node.name == "grid.has":
            place, grid = node.arguments
            row, col = (ir.bind_temporary(part, before) for part in parts_of(place, before))
            return ir.after(before, self.has(ir.bind_temporary(grid, before), row, col))
        grid, place = node.arguments
        if (
            node.name != "grid.wrap"
            and is_atom(grid)
            and (found := self.by_origin(node, grid, place))
        ):
            return found
        grid = ir.bind_temporary(grid, before, "grid")
        row, col = (ir.bind_temporary(part, before) for part in parts_of(place, before))
        node.arguments = [grid, prim(place.span, PAIR, "tuple", row, col)]
        if node.name == "grid.wrap":
            return ir.after(before, self.wrapped(node, grid, row, col))
        is_sure = node.name == "grid.locate"
        test = negation(measure(grid, "wraps", BOOL)) if is_sure else inside(grid, row, col)
        return ir.after(before, self.quickly(node, test, index_at(grid, row, col)))

    def quickly(self, node: ir.Prim, test: ir.Expression, index: ir.Expression) -> ir.Expression:
        """The node, but by this index where the test allows."""
        found = cell_at(node.arguments[0], index) if node.name == "grid.[]" else index
        return ir.Choice(node.span, node.type, test, found, node)

    def has(self, grid: ir.Expression, row: ir.Expression, col: ir.Expression) -> ir.Expression:
        span = row.span
        slowly = prim(span, BOOL, "grid.has", prim(span, PAIR, "tuple", row, col), grid)
        wrapped = ir.Logic(span, BOOL, "and", [measure(grid, "wraps", BOOL), slowly])
        return ir.Logic(span, BOOL, "or", [inside(grid, row, col), wrapped])

    def wrapped(
        self, node: ir.Prim, grid: ir.Expression, row: ir.Expression, col: ir.Expression
    ) -> ir.Expression:
        span, parts = node.span, []
        for part, edge, size in (row, "top", "height"), (col, "left", "width"):
            offset = prim(span, INT, "int.-", part, measure(grid, edge))
            offset = prim(span, INT, "int.%", offset, measure(grid, size))
            parts.append(prim(span, INT, "int.+", offset, measure(grid, edge)))
        test = measure(grid, "is_torus", BOOL)
        return ir.Choice(span, PAIR, test, prim(span, PAIR, "tuple", *parts), node)

    def by_origin(self, node: ir.Prim, grid: Any, place: ir.Expression) -> ir.Expression | None:
        span = node.span
        if origin := self.origin(place):
            node.arguments[1] = prim(span, PAIR, "grid.position", *origin)
            aligned = prim(span, BOOL, "grid.aligned", grid, origin.grid)
            return self.quickly(node, aligned, ir.read(span, origin.slot))
        match place:
            case ir.Prim(
                name="pair.+" | "pair.-", arguments=[start, ir.Const(value=(down, across))]
            ):
                origin, sign = self.origin(start), 1 if place.name == "pair.+" else -1
                if origin and origin.grid is grid.variable:
                    return self.stepped(node, start, origin, sign * down, sign * across)
            case ir.Prim(
                name="pair.+", arguments=[ir.Prim() as start, ir.Read(doubtful=False) as step]
            ):
                if (origin := self.origin(start)) and origin.grid is grid.variable:
                    return self.stepped_by(node, origin, step)
        return None

    def stepped_by(self, node: ir.Prim, origin: Origin, step: ir.Expression) -> ir.Expression:
        """If the column stays inside and so does the index, the row need not be worked out."""
        span, grid, before = node.span, node.arguments[0], ir.Body()
        width = measure(grid, "width")
        rows = prim(span, INT, "int.*", field(step, 0), width)
        offset = prim(span, INT, "int.+", rows, field(step, 1))
        index = named(prim(span, INT, "int.+", origin.slot, offset), before, "index")
        col = prim(span, INT, "index.col", origin.slot, cloned(width), field(step, 1))
        size = prim(span, INT, "int.*", measure(grid, "height"), cloned(width))
        tests = [
            compare(span, "<= <", 0, col, cloned(width)),
            compare(span, "<= <", 0, index, size),
        ]
        test = ir.Logic(span, BOOL, "and", [*tests])
        return ir.after(before, self.quickly(node, test, ir.read(span, index)))

    def stepped(
        self, node: ir.Prim, start: ir.Expression, origin: Origin, down: int, across: int
    ) -> ir.Expression:
        """A fixed step from a cell can cross only the edges that it goes toward."""
        span, grid, tests = node.span, node.arguments[0], list[ir.Expression]()
        for number, step, edges in (0, down, ("top", "bottom")), (1, across, ("left", "right")):
            if step:
                limit = prim(span, INT, "int.-", measure(grid, edges[step > 0]), step)
                tests.append(
                    compare(span, "<" if step > 0 else ">=", field(cloned(start), number), limit)
                )
        rows = prim(span, INT, "int.*", measure(grid, "width"), down) if down else 0
        index = prim(span, INT, "int.+", origin.slot, prim(span, INT, "int.+", rows, across))
        test = ir.Logic(span, BOOL, "and", tests) if tests else ir.const(span, True)
        return self.quickly(node, test, index)
