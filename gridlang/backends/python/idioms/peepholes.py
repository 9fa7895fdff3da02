"""Peephole optimizations: quicker forms of single primitives, for certain operands."""

from __future__ import annotations

from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.types import INT, NOTHING, Type
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import cell_type, is_atom, prim, rewrite, variable_of

# For each primitive that goes through a list and keeps nothing of it: which argument that is.
SCANS = {"least": 0, "greatest": 0, "any": 0, "all": 0, "contains": 1, "as.seq": 0, "as.set": 0}
IN_PLACE = {"set.^": "set.toggle=", "set.-": "set.drop="}


def run(unit: Unit) -> None:
    analysis = unit.analysis

    def change(node: Any) -> Any:
        if isinstance(node, ir.Prim):
            ways = (way(node, analysis) for way in (on_values, on_whole_grid, on_region))
            return next(filter(None, ways), node)
        if isinstance(node, ir.Apply) and node.phrase.meaning == "probe":
            probe(node, analysis)
        return node

    rewrite(unit.program, change)


def on_values(node: ir.Prim, analysis: Analysis) -> ir.Expression | None:
    span = node.span
    match node.name, node.arguments:
        case "int.**", [base, ir.Const(value=2)]:
            return prim(span, INT, "int.square", base)
        case "min" | "max", [a, b] if a.type.name == b.type.name == "int":
            return prim(span, INT, f"int.{node.name}", a, b)
        case "default", [found, ir.Const() | ir.Read(doubtful=False) as otherwise, _]:
            return prim(span, node.type, "optional.or", found, otherwise)
        case "as.int", [truth] if truth.type.name == "bool":
            return ir.Choice(span, INT, truth, ir.const(span, 1), ir.const(span, 0))
        case "as.text", [ir.Choice(then=ir.Const(value=a), otherwise=ir.Const(value=b)) as choice]:
            texts = (ir.const(span, str(value)) for value in (a, b))
            return ir.Choice(span, node.type, choice.condition, *texts)
        case "refill", [ir.Read(variable=old), ir.Prim(name=name, arguments=[items, others])]:
            if (
                name in IN_PLACE
                and variable_of(items) is old
                and analysis.of(others).changes_nothing
            ):
                return prim(span, NOTHING, IN_PLACE[name], items, others)
    return None


def on_whole_grid(node: ir.Prim, analysis: Analysis) -> ir.Expression | None:
    """Look at a grid's cells where they lie, without making a region and a copy of them."""
    match node.name, node.arguments:
        case "region.where", [ir.Prim(name="grid.whole", arguments=[grid]), condition]:
            if analysis.of(condition).changes_nothing:
                return prim(node.span, node.type, "grid.where", grid, condition)
        case "region.count", [ir.Prim(name="grid.whole", arguments=[grid]), value]:
            if analysis.of(value).changes_nothing:
                return prim(node.span, INT, "list.count", contents_of(grid), value)
        case name, arguments if name in SCANS:
            match arguments[SCANS[name]]:
                case ir.Prim(
                    name="call.values", arguments=[ir.Prim(name="grid.whole", arguments=[grid])]
                ) if analysis.of(*arguments).changes_nothing:
                    arguments[SCANS[name]] = contents_of(grid)
    return None


def on_region(node: ir.Prim, analysis: Analysis) -> ir.Expression | None:
    span = node.span
    match node.name, node.arguments:
        case "first", [ir.Prim(name="region.positions", arguments=[region]) as positions]:
            return prim(positions.span, node.type, "region.first", region)
        case "region.box", [ir.Prim(name="grid.whole" | "core.box" | "region.box") as box]:
            return box
        case "region.height" | "region.width", [ir.Prim(name="grid.whole", arguments=[grid])]:
            return prim(span, INT, node.name.replace("region", "grid"), grid)
        case "core.origin", [ir.Prim(name="grid.whole", arguments=[grid])] if is_atom(grid):
            corner = (prim(span, INT, name, grid) for name in ("grid.top", "grid.left"))
            return prim(span, node.type, "tuple", *corner)
    return None


def contents_of(grid: ir.Expression) -> ir.Prim:
    return prim(grid.span, Type("list", cell_type(grid)), "grid.contents", grid)


def probe(phrase: ir.Apply, analysis: Analysis) -> None:
    """A flood need not test the cells that it never comes to."""
    match phrase.arguments[1]:
        case ir.Prim(name="grid.where", arguments=[_, condition]) as region:
            if analysis.of(condition).is_harmless and analysis.of(phrase).changes_nothing:
                region.name = "grid.probe"
