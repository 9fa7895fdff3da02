"""Replaces phrases by their declared `extend.shortcut`s, which build no region.

::

    count(box p to q, "#")              box_values(grid, p, q).count("#")

    for p in cells:                     test = fits_staged(grid, stamp)
        if stamp fits at p: ...         for p in cells:
                                            if test(p): ...

A phrase is staged only in a loop over a whole grid, which changes no grid.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.effects import SHAPE, Analysis
from gridlang.ir.phrases import Parameter
from gridlang.ir.types import INT, Type
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.passes.batches import whole_grid
from gridlang.optimize.rewriting import (
    INDICES,
    bottom_up,
    cell_type,
    everything,
    is_atom,
    named,
    prim,
    rewrite,
    variable_of,
)

LOOKS = ("call.values", "region.count", "region.total")


def run(unit: Unit) -> None:
    analysis = unit.analysis
    reads = Counter(map(variable_of, everything(unit.program)))

    def over_plural(node: Any) -> Any:
        if isinstance(node, ir.For) and isinstance(node.target, ir.Variable):
            if reads[node.target] == 1 and not analysis.of(node).has("writes", *SHAPE):
                over_values(node, node.target)
        return node

    def change(node: Any) -> Any:
        if isinstance(node, ir.Prim) and node.arguments and node.arguments[0].type.name == "region":
            if analysis.regions_go_stale and not is_made_here(node.arguments[0]):
                return node
            return analysis.of(node).changes_nothing and without_region(node) or node
        if ir.is_prim(node, "item", "len") and node.arguments[0].type.is_plural:
            plural = node.arguments[0]
            node.arguments[0] = shortcut(plural, "items", plural.type) or plural
        return staged(node, analysis) if whole_grid(node) else node

    rewrite(unit.program, over_plural)
    rewrite(unit.program, change)


def over_values(loop: ir.For, region: ir.Variable) -> None:
    """A loop that looks once at what each region of a plural holds is given just that."""
    values = ir.temporary("values", Type("list", cell_type(region))) if region.type.parts else None
    source = values and shortcut(loop.source, "each values", Type("list", values.type))
    nodes = list(ir.walk(*loop.body)) if source else []
    looks = [n for n in nodes if ir.is_prim(n, *LOOKS) and variable_of(n.children()[0]) is region]
    repeated = ir.walk(*(node for node in nodes if isinstance(node, ir.Loop | ir.Formula)))
    if not (values and source and looks) or any(region in node.binds() for node in nodes):
        return
    if ir.is_prim(looks[0], "call.values") and looks[0] in repeated:
        return  # each time it must give a new list

    def change(node: Any) -> Any:
        return looked_at(node, ir.read(node.span, values)) if node in looks else node

    loop.target, loop.source = values, source
    loop.body = [bottom_up(statement, change) for statement in loop.body]


def looked_at(node: ir.Prim, values: ir.Expression) -> ir.Expression:
    """One of `LOOKS`, given the list of its region's values."""
    if node.name == "call.values":
        return values
    rest = node.arguments[1:]
    return prim(node.span, INT, "list.count" if rest else "sum", values, *rest)


def is_made_here(region: ir.Expression) -> bool:
    """If it is not, it may be stale, which is found only after a slice's ends are worked out."""
    return not any(isinstance(n, ir.Read) and n.type.name == "region" for n in ir.walk(region))


def without_region(node: ir.Prim) -> ir.Expression | None:
    region = node.arguments[0]
    if node.name == "region.indices":
        return indices_of(region)
    if node.name == "region.size" and region.type.kind != "rectangle":
        indices = indices_of(region)
        return indices and prim(node.span, INT, "len", indices)
    if node.name == "region.total" and (total := shortcut(region, "sum", INT)):
        return total
    if node.name in LOOKS and (values := values_of(region)):
        return looked_at(node, values)
    return None


def indices_of(region: ir.Expression) -> ir.Expression | None:
    if isinstance(region, ir.Prim) and region.name == "region.slice":
        first = region.arguments[0]
        whole = (
            prim(region.span, INDICES, "region.indices", first)
            if is_atom(first)
            else indices_of(first)
        )
        return whole and prim(region.span, INDICES, "slice", whole, *region.arguments[1:])
    return shortcut(region, "indices", INDICES)


def values_of(region: ir.Expression) -> ir.Expression | None:
    type, grid = Type("list", cell_type(region)), grid_of(region)
    match region:
        case ir.Prim(
            name="region.slice", arguments=[whole, ir.Prim(name="none"), stop, ir.Prim(name="none")]
        ) if is_atom(stop) and (start := shortcut(whole, "first values", type)):
            parameters = (*start.phrase.parameters, Parameter("k", "int", False, False))
            return ir.Apply(
                start.span,
                type,
                replace(start.phrase, parameters=parameters),
                [*start.arguments, stop],
            )
    indices = indices_of(region)
    gathered = grid and indices and prim(region.span, type, "grid.gather", grid, indices)
    return shortcut(region, "values", type) or gathered


def grid_of(region: ir.Expression) -> ir.Expression | None:
    """An expression that cannot fail, for the grid in which a region lies."""
    if isinstance(region, ir.Prim) and region.name == "region.slice":
        return grid_of(region.arguments[0])
    if is_atom(region):
        return prim(region.span, Type("grid", cell_type(region)), "core.grid", region)
    grid = ir.home_of(region)
    reads = [node for node in ir.walk(region) if variable_of(node) is grid]
    return ir.read(region.span, grid) if grid and all(map(is_atom, reads)) else None


def shortcut(node: ir.Node, kind: str, type: Type, operands: int | None = None) -> ir.Apply | None:
    """The phrase with this shortcut as its function, if it has one."""
    if not isinstance(node, ir.Apply) or not (name := dict(node.phrase.shortcuts).get(kind)):
        return None
    parameters = node.phrase.parameters[:operands]
    effects = node.phrase.effects | (set() if kind in ("indices", "items") else {"reads"})
    phrase = replace(node.phrase, name=name, parameters=parameters, shortcuts=(), effects=effects)
    return ir.Apply(node.span, type, phrase, node.arguments[:operands])


def staged(loop: ir.For, analysis: Analysis) -> ir.Statement:
    effects, before = analysis.of(loop), ir.Body()

    def change(test: Any) -> Any:
        stage = shortcut(test, "staged", Type("function"), -1)
        if not stage or not all(map(is_atom, stage.children())):
            return test
        if not analysis.of(stage).is_harmless or effects.disturbs(analysis.of(stage)):
            return test
        return prim(
            test.span, test.type, "staged", named(stage, before, "test"), test.arguments[-1]
        )

    loop.body = [bottom_up(statement, change) for statement in loop.body]
    return ir.Group(loop.span, [*before, loop]) if before else loop
