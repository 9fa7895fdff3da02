"""Lowers iteration over a region to iteration over a list of flat indices.

Every region is a grid and a run of indices into its cells. Whatever goes through a region is
given those, as `cells` works them out, so that no region is built on the way::

    for q in neighbors p where it > 0:      for i in [j for j in near(index of p) if cell j > 0]:
        BODY                                    q = position of i
                                                BODY

`fusion` then joins the loops, and `indices` does away with `q`.
"""

from __future__ import annotations

from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.types import INT, Type
from gridlang.optimize.cells import Opener, at_cell, meaning_of, operands_of
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import (
    cloned,
    do,
    named,
    prim,
    variable_of,
)

ITEMS = ("region.positions", "call.values")
SIDE_BY_SIDE = ("zip", "call.enumerate/1", "call.enumerate/2")


def run(unit: Unit) -> None:
    lowering = Lowering(unit.analysis)
    for body in unit.program.bodies():
        body[:] = map(lowering.visit, body)


def uses(formula: ir.Formula, pronoun: int) -> bool:
    return any(variable_of(node) is formula.target[pronoun] for node in ir.walk(formula))


def is_of_value(formula: ir.Formula) -> bool:
    """Whether it is plain work on `it`, with nothing for the other passes to improve."""
    parts = [node for node in ir.walk(formula) if isinstance(node, ir.Expression)]
    return not uses(formula, -1) and not any(
        isinstance(node, ir.Call | ir.Fold) or node.type.contains("grid", "region", "list")
        for node in parts
    )


class Lowering(Opener):
    def __init__(self, analysis: Analysis) -> None:
        super().__init__(analysis)
        self.probed: set[ir.Node] = set()  # regions of which only a few cells may be asked about

    def visit(self, node: Any) -> Any:
        """Outermost first, so that a region is taken apart by whatever is going to use it."""
        meaning = meaning_of(node)
        if isinstance(node, ir.For):
            node = self.loop(node)
        elif meaning in ITEMS and self.is_picked(node.arguments[0]):
            item = ir.temporary("item", node.type.parts[0])
            loop = ir.For(node.span, item, node, [ir.Yield(node.span, ir.read(node.span, item))])
            node = ir.Fold(node.span, node.type, "list", [self.loop(loop)])
        elif meaning == "region.indices" and self.can_open(node.arguments[0]):
            before: ir.Body = []  # a phrase's body has been inlined, and shows how it is made
            node = ir.after(before, self.cells(node.arguments[0], node.span, before).indices)
        elif meaning in ("region.where", "until") and self.is_worth_listing(node):
            node = self.listed(node)
        elif meaning == "fill" and self.is_worth_filling(*operands_of(node)):
            node = self.filling(node, *operands_of(node))
        elif meaning == "probe":
            self.probed.add(node.arguments[1])
        node.map_children(self.visit)
        return node

    def is_worth_listing(self, region: ir.Expression) -> bool:
        """A test of values alone, on all of a large region, is as well left to the back end."""
        base, condition = operands_of(region)
        is_plain = meaning_of(region) == "region.where" and (
            is_of_value(condition) or region in self.probed
        )
        return self.can_open(region) and (not is_plain or self.is_picked(base))

    def is_worth_filling(self, region: ir.Expression, value: ir.Formula) -> bool:
        varies = uses(value, 0) or uses(value, -1)
        is_plain = is_of_value(value) and not self.is_picked(region)
        return varies and not is_plain and self.analysis.of(region, value).changes_nothing

    def loop(self, loop: ir.For) -> ir.Statement:
        span, source = loop.span, loop.source
        if ir.is_prim(source, *SIDE_BY_SIDE):
            return self.side_by_side(loop)
        if not self.can_take_as_it_goes(source, loop):
            return loop
        before: ir.Body = []
        cells, index = (
            self.cells(operands_of(source)[0], source.span, before),
            ir.temporary("i", INT),
        )
        item = ir.Assign(span, loop.target, item_at(source, cells.grid, index))
        return ir.Group(span, [*before, ir.For(span, index, cells.indices, [item, *loop.body])])

    def can_take_as_it_goes(self, items: ir.Expression, loop: ir.For) -> bool:
        """A loop has a region's positions or values as they were when it started."""
        if not ir.is_prim(items, *ITEMS):
            return False
        region, effects = operands_of(items)[0], self.analysis.of(*loop.body)
        if meaning_of(items) == "call.values":
            if effects.has("writes") or not self.is_picked(region):
                return False
        homes = {ir.home_of(node) for node in ir.walk(region) if isinstance(node, ir.Read)}
        is_replaced = not homes.isdisjoint([*effects.assigned, *loop.binds()])
        return not (is_replaced or effects.has("reshapes", "may-reshape"))

    def side_by_side(self, loop: ir.For) -> ir.For:
        """`zip` and `enumerate` take a region's indices in place of its items."""
        source, span = loop.source, loop.span
        assert isinstance(source, ir.Prim)
        parts = [ir.temporary("part", type) for type in source.type.parts[0].parts]
        items: list[ir.Expression] = [ir.read(span, part) for part in parts]
        for number, argument in enumerate(source.arguments):
            if self.can_take_as_it_goes(argument, loop) and self.home_of(operands_of(argument)[0]):
                place, before = number + (source.name != "zip"), ir.Body()
                cells = self.cells(operands_of(argument)[0], argument.span, before)
                source.arguments[number] = ir.after(before, cells.indices)
                parts[place] = ir.temporary("i", INT)
                items[place] = item_at(argument, cells.grid, parts[place])
        if all(isinstance(item, ir.Read) for item in items):
            return loop
        whole = ir.Assign(span, loop.target, prim(span, source.type.parts[0], "tuple", *items))
        source.type = Type("list", Type("tuple", *(part.type for part in parts)))
        return ir.For(span, tuple(parts), source, [whole, *loop.body])

    def listed(self, region: ir.Expression) -> ir.Expression:
        before: ir.Body = []
        cells = self.cells(region, region.span, before)
        name = "core.region" if cells.may_repeat else "grid.pick"
        return ir.after(before, prim(region.span, region.type, name, cells.grid, cells.indices))

    def filling(self, node: ir.Apply, region: ir.Expression, value: ir.Formula) -> ir.Expression:
        span, before, index = node.span, ir.Body(), ir.temporary("i", INT)
        grid, indices, _ = self.cells(region, span, before)
        if not ir.is_prim(indices, "grid.indices"):
            indices = ir.read(span, named(indices, before, "indices"))
        given = ir.Yield(value.span, at_cell(value, grid, index))
        loop = ir.For(span, index, cloned(indices), [given])
        values = ir.Fold(span, Type("list", value.type), "list", [loop])
        return ir.after(before, do(span, "grid.write", grid, indices, values).value)


def item_at(items: ir.Expression, grid: ir.Variable, index: ir.Variable) -> ir.Prim:
    name = "grid.slot" if meaning_of(items) == "call.values" else "grid.position"
    return prim(items.span, items.type.parts[0], name, grid, index)
