"""Bounds-check elimination: reads a cell by index where its position is known to be valid.

After `p = position of i`, `grid[p]` is the cell at index `i`: it came from the grid, so it is
inside. And after `q in grid` has been found true, `grid[q]` cannot fail.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

from gridlang.ir import nodes as ir
from gridlang.ir.effects import SHAPE
from gridlang.ir.types import INT
from gridlang.optimize.flow import Flow
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import everything, form_of, is_atom, prim

# For each way to a cell by position: where its grid is among the arguments, and the way by index.
BY_INDEX = {
    "grid.[]": (0, "grid.slot"),
    "grid.[]=": (1, "grid.slot="),
    "grid.[]+=": (0, "grid.slot+="),
    "grid.index": (0, ""),
    "grid.locate": (0, ""),
}


class Origin(NamedTuple):
    grid: ir.Variable
    slot: ir.Variable  # which holds the index


def run(unit: Unit) -> None:
    if any(ir.is_prim(node, *BY_INDEX) for node in everything(unit.program)):
        Indexer(unit).run()


class Origins(Flow[Origin]):
    """A data-flow pass that tracks which positions were made from an index."""

    def assigned(self, assignment: ir.Assign) -> None:
        if isinstance(assignment.target, ir.Variable) and (found := self.origin(assignment.value)):
            self.learn(assignment.target, found, [assignment.target, *found, *SHAPE])

    def origin(self, position: ir.Expression) -> Origin | None:
        match position:
            case ir.Prim(name="grid.position", arguments=[ir.Read() as grid, ir.Read() as index]):
                return Origin(grid.variable, index.variable)
            case ir.Read(variable=variable):
                return self.recall(variable)
        return None


class Indexer(Origins):
    def assume(self, condition: ir.Expression, truth: bool) -> None:
        if self.analysis.of(condition).changes_nothing:
            for test in implied(condition, truth):
                match test:
                    case ir.Prim(name="grid.has", arguments=[place, ir.Read(variable=grid)]):
                        grounds = self.analysis.of(test).grounds()
                        self.learn(inside(place, grid), Origin(grid, grid), grounds)

    def change(self, node: Any) -> Any:
        if isinstance(node, ir.Prim) and node.name in BY_INDEX:
            number, name = BY_INDEX[node.name]
            grid, place = node.arguments[number : number + 2]
            if is_atom(grid) and (index := self.index_of(node, grid, place)):
                return by_index(node, name, number, index)
        return node

    def index_of(self, node: ir.Prim, grid: Any, place: ir.Expression) -> ir.Expression | None:
        span, origin = node.span, self.origin(place)
        if origin and origin.grid is grid.variable:
            return ir.read(span, origin.slot)
        if self.recall(inside(place, grid.variable)):
            return prim(span, INT, "grid.locate", grid, place)
        return None


def by_index(node: ir.Prim, name: str, number: int, index: ir.Expression) -> ir.Expression:
    arguments = [*node.arguments[: number + 1], index, *node.arguments[number + 2 :]]
    return ir.Prim(node.span, node.type, name, arguments) if name else index


def inside(place: ir.Expression, grid: ir.Variable) -> Hashable:
    return form_of(place), grid


def implied(condition: ir.Expression, truth: bool) -> list[ir.Expression]:
    """The parts of a condition that must be true, if it has this truth."""
    if isinstance(condition, ir.Logic) and (condition.operator == "and") == truth:
        return [test for operand in condition.operands for test in implied(operand, truth)]
    if isinstance(condition, ir.Prim) and condition.name == "not":
        return implied(condition.arguments[0], not truth)
    return [condition] * truth
