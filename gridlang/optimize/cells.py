"""Lowers a region expression to a grid and an expression for its flat indices.

`where`, `until`, `except` and a list of positions each become a list-making fold over the indices
of what they start from. A region that cannot be taken apart is built, and asked for its indices.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.types import BOOL, INT, PAIR, Type
from gridlang.optimize.rewriting import (
    INDICES,
    INTEGERS,
    cell_type,
    is_atom,
    named,
    negation,
    prim,
    reads_of,
)

IN_A_GRID = ("grid.whole", "grid.cell", "grid.cells", "near", "core.region")
NEVER_REPEAT = ("rectangle", "row", "col", "line")


class Cells(NamedTuple):
    grid: ir.Variable
    indices: ir.Expression
    may_repeat: bool


def meaning_of(node: ir.Node) -> str:
    """The name of a primitive, or what a phrase declares that it means."""
    if isinstance(node, ir.Apply):
        return "near" if node.phrase.offsets and len(node.arguments) == 2 else node.phrase.meaning
    return node.name if isinstance(node, ir.Prim) else ""


def operands_of(node: ir.Node) -> list[Any]:
    return node.children()


class Opener:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis

    def is_picked(self, region: ir.Expression) -> bool:
        """Whether the region's cells are chosen one by one, so that building it saves nothing."""
        return self.can_open(region) and meaning_of(region) != "grid.whole"

    def can_open(self, region: ir.Expression) -> bool:
        meaning = meaning_of(region)
        if meaning in IN_A_GRID:
            grid = operands_of(region)[0]
            return is_atom(grid) and self.analysis.of(region).changes_nothing
        if meaning in ("region.where", "until"):
            return self.analysis.of(region).changes_nothing
        if meaning == "region.except":
            homes = {self.home_of(side) for side in operands_of(region)}
            return len(homes) == 1 and self.home_of(region) is not None
        if meaning == "region.slice" and not self.is_picked(operands_of(region)[0]):
            return False  # the slice of a line is a line, and need not list the cells of either
        if meaning in ("region.drop", "region.slice"):  # a stale region is found after the rest
            others = self.analysis.of(*operands_of(region)[1:])
            return others.is_harmless or self.home_of(region) is not None
        return False

    def home_of(self, region: ir.Expression) -> ir.Variable | None:
        """The variable that is sure to hold the region's grid once the region is made."""
        grid = ir.home_of(region)
        for node in ir.walk(region) if grid else ():
            if isinstance(node, ir.Apply) and node.phrase.is_plugin:
                return None  # nothing says that its region lies in the grid that it was given
            if isinstance(node, ir.Read) and node.variable is grid and node.doubtful:
                return None
        return grid if grid and self.analysis.of(region).changes_nothing else None

    def cells(self, region: ir.Expression, span: Span, before: ir.Body) -> Cells:
        """What must run first is added to `before`. A stale region is blamed on `span`."""
        if not self.can_open(region):
            return self.cells_of_built(region, span, before)
        span, meaning, (first, *rest) = region.span, meaning_of(region), operands_of(region)
        if first.type.name == "grid":
            return cells_in_grid(region, first.variable, rest, before)
        cells = self.cells(first, span, before)
        if meaning in ("region.where", "until"):
            return cells._replace(indices=filtered(cells, rest[0], meaning == "until"))
        listed = ir.read(span, named(cells.indices, before, "indices"))
        if meaning == "region.slice":
            return cells._replace(indices=prim(span, listed.type, "slice", listed, *rest))
        dropped = self.dropped(cells.grid, rest[0], span, before)
        index = ir.temporary("i", INT)
        is_kept = negation(prim(span, BOOL, "contains", index, dropped))
        kept = ir.when(is_kept, [ir.Yield(span, ir.read(span, index))])
        return cells._replace(indices=gathered(index, listed, [kept]))

    def cells_of_built(self, region: ir.Expression, span: Span, before: ir.Body) -> Cells:
        may_repeat, grid = region.type.kind not in NEVER_REPEAT, self.home_of(region)
        if grid is None:
            region = ir.read(span, named(region, before, "region"))
            found = prim(span, Type("grid", cell_type(region)), "core.grid", region)
            grid = named(found, before, "home")
        return Cells(grid, prim(span, INDICES, "region.indices", region), may_repeat)

    def dropped(
        self, grid: ir.Variable, others: ir.Expression, span: Span, before: ir.Body
    ) -> ir.Variable:
        """The set of the indices that a region or some positions name in this grid."""
        if others.type.name == "region":
            indices = self.cells(others, span, before).indices
        else:
            place = ir.temporary("place", PAIR)
            located = ir.Yield(span, prim(span, INT, "grid.locate", grid, place))
            is_inside = prim(span, BOOL, "grid.has", place, grid)
            indices = gathered(place, others, [ir.when(is_inside, [located])])
        return named(prim(span, Type("set", INT), "as.set", indices), before, "dropped")


def cells_in_grid(
    region: ir.Expression, grid: ir.Variable, operands: list[ir.Expression], before: ir.Body
) -> Cells:
    span = region.span
    if not operands:
        return Cells(grid, prim(span, INDICES, "grid.indices", grid), False)
    if meaning_of(region) == "core.region":
        return Cells(grid, prim(span, INTEGERS, "as.list", operands[0]), True)
    if meaning_of(region) == "grid.cells":
        place = ir.temporary("place", PAIR)
        located = ir.Yield(span, prim(span, INT, "grid.index", grid, place))
        return Cells(grid, gathered(place, operands[0], [located]), True)
    centre = prim(span, INT, "grid.index", grid, operands[0])
    if not isinstance(region, ir.Apply):
        return Cells(grid, prim(span, INTEGERS, "list", centre), False)
    offsets = ir.Const(span, Type("seq", PAIR), region.phrase.offsets)
    near = prim(span, INDICES, "grid.near", grid, named(centre, before, "centre"), offsets)
    return Cells(grid, near, True)


def gathered(item: ir.Variable, items: ir.Expression, body: ir.Body) -> ir.Fold:
    return ir.Fold(items.span, INTEGERS, "list", [ir.For(items.span, item, items, body)])


def filtered(cells: Cells, condition: ir.Formula, stops: bool) -> ir.Fold:
    """The indices that meet a condition, or those before the first that does."""
    span, index = condition.span, ir.temporary("i", INT)
    kept: ir.Body = [ir.Yield(span, ir.read(span, index))]
    test = at_cell(condition, cells.grid, index)
    if stops:
        return gathered(index, cells.indices, [ir.when(test, [ir.Jump(span, "break")]), *kept])
    return gathered(index, cells.indices, [ir.when(test, kept)])


def at_cell(formula: ir.Formula, grid: ir.Variable, index: ir.Variable) -> ir.Expression:
    """The position is not made until some part of an `and` is reached that needs it."""
    span, (it, here), result = formula.span, formula.target, formula.result
    placed = ir.Assign(span, here, prim(span, PAIR, "grid.position", grid, index))
    if isinstance(result, ir.Logic) and not reads_of(here, result.operands[0]):
        rest = ir.Logic(span, result.type, result.operator, result.operands[1:])
        result.operands[1:] = [ir.after([placed], rest)]
    else:
        result = ir.after([placed], result)
    return ir.after([ir.Assign(span, it, prim(span, it.type, "grid.slot", grid, index))], result)
