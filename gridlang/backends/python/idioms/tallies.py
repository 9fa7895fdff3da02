"""Counts the neighbours of all cells in one step, before the loop that needs the counts.

In a loop over a whole grid that sees the same cells throughout, a sum over a cell's neighbours is
read from a *tally* that the runtime makes beforehand, from whole rows at a time::

    counts = tally(grid, COMPASS, it == "#")
    for i in indices: ... counts[i] ...
"""

from __future__ import annotations

from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Effects
from gridlang.ir.types import INT
from gridlang.optimize.jumps import may_leave
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.passes.batches import whole_grid
from gridlang.optimize.passes.fusion import STOP_EARLY
from gridlang.optimize.rewriting import (
    INDICES,
    bottom_up,
    cell_type,
    cloned,
    everything,
    is_cell,
    named,
    prim,
    reads_of,
    rewrite,
    statements_in,
)
from gridlang.optimize.usage import live_in


def run(unit: Unit) -> None:
    if any(ir.is_prim(node, "grid.near") for node in everything(unit.program)):
        rewrite(unit.program, Tallies(unit).change)


class Tallies:
    def __init__(self, unit: Unit) -> None:
        self.analysis, self.grid, nodes = (
            unit.analysis,
            unit.program.grid,
            list(everything(unit.program)),
        )
        self.held = set(ir.walk(*(node for node in nodes if isinstance(node, ir.AtOnce))))
        folds = [node for node in nodes if isinstance(node, ir.Fold) and node.kind in STOP_EARLY]
        self.partial = {statement for fold in folds for statement in statements_in(fold.body)}

    def change(self, loop: Any) -> Any:
        grid = whole_grid(loop)
        if grid is None or loop in self.partial or may_leave(loop.body):
            return loop
        effects = self.analysis.of(loop)
        if effects.moves(grid) or (
            effects.has("writes") and not (loop in self.held and grid is self.grid)
        ):
            return loop
        tables: ir.Body = []

        def change(node: ir.Node) -> ir.Node:
            tally = self.tally_for(node, grid, loop.target, effects)
            if tally is None:
                return node
            return prim(node.span, INT, "table.[]", named(tally, tables, "counts"), loop.target)

        loop.body = [bottom_up(statement, change) for statement in loop.body]
        return ir.Group(loop.span, [*tables, loop]) if tables else loop

    def tally_for(
        self, node: ir.Node, grid: ir.Variable, index: ir.Variable, loop: Effects
    ) -> ir.Prim | None:
        match node:
            case ir.Fold(
                kind="sum",
                body=[ir.For(source=ir.Prim(name="grid.near", arguments=[*_, offsets])) as near],
                type=type,
            ) if type.name == "int" and is_cell(near.source, "grid.near", grid, index):
                weight = weight_of(near, grid)
                if weight and is_adjacent(offsets) and self.is_steady(weight, loop):
                    return prim(node.span, INDICES, "grid.tally", grid, offsets, weight)
        return None

    def is_steady(self, weight: ir.Formula, loop: Effects) -> bool:
        """Whether a cell's weight depends on its value alone, throughout the loop."""
        effects = self.analysis.of(weight.result)
        effects.used = dict.fromkeys(live_in(weight), weight.span)
        return effects.is_harmless and not effects.has("reads") and not loop.disturbs(effects)


def is_adjacent(offsets: Any) -> bool:
    return all(abs(step) <= 1 for offset in offsets.value for step in offset)


def weight_of(near: Any, grid: ir.Variable) -> ir.Formula | None:
    """What one cell adds to the sum, if that does not depend on where the cell is."""
    it = ir.temporary("it", cell_type(grid))

    def change(node: ir.Node) -> ir.Node:
        return ir.read(node.span, it) if is_cell(node, "grid.slot", grid, near.target) else node

    body = [bottom_up(cloned(statement), change) for statement in near.body]
    if reads_of(near.target, *body) or any(isinstance(s, ir.Jump) for s in statements_in(body)):
        return None
    return ir.Formula(near.span, INT, (it,), ir.Fold(near.span, INT, "sum", body))
