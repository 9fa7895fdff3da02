"""Lets a phrase that promises `"probe"` test only the cells that it asks about.

::

    flood from p through cells where it > 0         the body of `flood`, on all the cells, with
                                                    `cell i > 0` for `core.holds(region, i)`

The condition must be harmless, since most cells never meet it.
"""

from __future__ import annotations

from typing import Any

from gridlang.ir import nodes as ir
from gridlang.optimize.cells import at_cell, meaning_of
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.passes.inlining import in_place
from gridlang.optimize.rewriting import bottom_up, cloned, named, rewrite


def may_probe(node: ir.Node) -> bool:
    return isinstance(node, ir.Apply) and meaning_of(node) == "probe" and bool(node.function)


def run(unit: Unit) -> None:
    analysis = unit.analysis

    def change(node: Any) -> Any:
        match node.arguments[1] if may_probe(node) else None:
            case ir.Prim(
                name="region.where",
                arguments=[ir.Prim(name="grid.whole") as whole, ir.Formula() as condition],
            ) if analysis.of(condition).is_harmless and analysis.of(node).changes_nothing:
                node.arguments[1] = whole
                body = in_place(node.function, node, analysis)
                assert isinstance(body, ir.Let)
                return asking(body, whole.arguments[0], condition)
        return node

    rewrite(unit.program, change)
    unit.forget_effects()


def asking(body: ir.Let, grid: ir.Expression, condition: ir.Formula) -> ir.Expression:
    def change(node: Any) -> Any:
        if not ir.is_prim(node, "core.holds"):
            return node
        before: ir.Body = []
        home, index = named(cloned(grid), before, "home"), named(node.arguments[1], before, "i")
        return ir.after(before, at_cell(cloned(condition), home, index))

    return bottom_up(body, change)
