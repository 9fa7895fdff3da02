"""Picks the quickest `for` header for a loop over indices, given what its body needs.

::

    for j in near(i): ...                   for step in steps[i]: j = i + step; ...
    for i in indices: ... cell i ...        for i, value in enumerate(cells): ... value ...
    for i in indices: ... position of i     for position in product(rows, cols): ...
"""

from __future__ import annotations

from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, PAIR, Type
from gridlang.optimize.jumps import jumps_in
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.passes.batches import whole_grid
from gridlang.optimize.rewriting import (
    INDICES,
    bottom_up,
    cell_type,
    form_of,
    is_atom,
    is_cell,
    prim,
    reads_of,
    rewrite,
    variable_of,
)
from gridlang.optimize.usage import Usage

POSITIONS = Type("list", PAIR)


def run(unit: Unit) -> None:
    analysis, usage = unit.analysis, Usage(unit)

    def change(loop: Any) -> Any:
        if isinstance(loop, ir.Let) and analysis.of(loop).changes_nothing:
            over_values(loop)
        if not isinstance(loop, ir.For) or not isinstance(loop.target, ir.Variable):
            return loop
        if ir.is_prim(loop.source, "grid.near"):
            return by_steps(loop, *loop.source.children())
        if usage.assignments[loop.target] > 1:
            return loop
        if grid := whole_grid(loop):
            over_whole(loop, loop.target, grid, analysis.of(loop).has("writes"))
        elif ir.is_prim(loop.source, "region.indices"):
            over_region(loop, loop.target, *loop.source.children())
        return loop

    rewrite(unit.program, change)


def by_steps(loop: ir.For, *operands: Any) -> ir.Statement:
    (grid, centre, offsets), span, before = operands, loop.span, ir.Body()
    centre, step = ir.bind_temporary(centre, before, "centre"), ir.temporary("step", INT)
    label = ir.const(span, " ".join(f"{down},{across}" for down, across in offsets.value))
    table = prim(span, Type("seq", INDICES), "grid.steps", grid, label, offsets)
    reached = ir.Assign(span, loop.target, prim(span, INT, "int.+", centre, step))
    steps = prim(span, INDICES, "table.[]", table, centre)
    return ir.Group(span, [*before, ir.For(span, step, steps, [reached, *loop.body])])


def over_whole(loop: ir.For, index: ir.Variable, grid: ir.Variable, writes: bool) -> None:
    span, value = loop.span, ir.temporary("value", cell_type(grid))
    values = [node for node in ir.walk(loop) if is_cell(node, "grid.slot", grid, index)]
    places = [node for node in ir.walk(loop) if is_cell(node, "grid.position", grid, index)]
    always = [statement.value for statement in loop.body if isinstance(statement, ir.Assign)]
    reads = len(reads_of(index, loop))
    if places and (len(places) == reads or any(place in always for place in places)):
        whole = prim(span, Type("region", value.type), "grid.whole", grid)
        position = replaced(loop, places, ir.temporary("position", PAIR))
        loop.target, loop.source = position, prim(span, POSITIONS, "region.positions", whole)
        if len(places) < reads:
            entries = Type("list", Type("tuple", INT, PAIR))
            loop.target = index, position
            loop.source = prim(span, entries, "call.enumerate/1", loop.source)
    elif values and not writes:
        loop.target = replaced(loop, values, value)
        loop.source = prim(span, Type("list", value.type), "grid.contents", grid)
        if len(values) < reads:
            loop.target = index, value
            loop.source = prim(
                span, Type("list", Type("tuple", INT, value.type)), "grid.entries", grid
            )


def over_region(loop: ir.For, index: ir.Variable, region: Any) -> None:
    """A rectangle has its positions at hand, and so has a small region that is used again."""
    places = [
        node
        for node in ir.walk(loop)
        if ir.is_prim(node, "grid.position") and variable_of(node.children()[1]) is index
    ]
    if (is_atom(region) or region.type.kind == "rectangle") and places:
        if len(places) == len(reads_of(index, loop)):
            loop.target = replaced(loop, places, ir.temporary("position", PAIR))
            loop.source = prim(loop.source.span, POSITIONS, "region.positions", region)


def over_values(whole: ir.Let) -> None:
    """A list that is made from all of a region's values alone has no need of its indices."""
    match whole.body[-1:], whole.result:
        case (
            [ir.Assign(target=ir.Variable() as grid, value=ir.Prim(name="core.grid") as home)],
            ir.Fold(kind="list", body=[ir.For(source=ir.Prim(name="core.indices")) as loop]),
        ) if isinstance(index := loop.target, ir.Variable) and not jumps_in(loop.body, "break"):
            [region] = home.arguments
            cells = [node for node in ir.walk(loop) if is_cell(node, "core.get", grid, index)]
            is_same = form_of(region) == form_of(loop.source.children()[0]) and is_atom(region)
            if is_same and len(cells) == len(reads_of(index, loop)):
                loop.target = replaced(loop, cells, ir.temporary("value", cell_type(grid)))
                values = Type("list", cell_type(grid))
                loop.source = prim(loop.source.span, values, "call.values", region)


def replaced(loop: ir.For, nodes: list[ir.Node], variable: ir.Variable) -> ir.Variable:
    def change(node: ir.Node) -> ir.Node:
        return ir.read(node.span, variable) if node in nodes else node

    loop.body = [bottom_up(statement, change) for statement in loop.body]
    return variable
