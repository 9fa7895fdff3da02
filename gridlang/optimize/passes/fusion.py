"""Loop fusion: joins a loop to the fold that builds its list, so no list is built.

::

    for y in [f(x) for x in xs if g(x)]:        for x in xs:
        BODY                                        if g(x):
                                                        y = f(x)
                                                        BODY

Regions are such folds by now, and `sum`, `any` and the like are such loops, so this one rule fuses
them all. It interleaves the *producer* with the *consumer*, which must not be able to tell.
"""

from __future__ import annotations

from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.effects import VISIBLE
from gridlang.ir.types import INT
from gridlang.optimize.jumps import jumps_in, may_leave, with_exits
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import (
    blocks_of,
    everything,
    height_of,
    named,
    prim,
    replace_statements,
    statements_in,
    ungrouped,
)

STOP_EARLY = ("any", "all", "first")
# A longer chain of folds is fused in stretches, so that blocks do not nest without end.
TALLEST = 40


def run(unit: Unit) -> None:
    fuser = Fuser(unit)
    for body in unit.program.bodies():
        body[:] = [fuser.visit(statement, False) for statement in body]


class Fuser:
    def __init__(self, unit: Unit) -> None:
        self.analysis, self.grid = unit.analysis, unit.program.grid
        blocks = [node for node in everything(unit.program) if isinstance(node, ir.AtOnce)]
        self.held = set(ir.walk(*blocks))  # where no write to the current grid is seen

    def visit(self, node: Any, stops_early: bool) -> Any:
        """`stops_early` says whether a `Yield` here may end its fold."""
        if isinstance(node, ir.Fold):
            stops_early = node.kind in STOP_EARLY
        node.map_children(lambda child: self.visit(child, stops_early))
        match node:
            case ir.For(source=ir.Fold(kind="list") as fold):
                return self.fused(node, fold, stops_early) or node
            case ir.For(source=ir.Prim(name="call.enumerate/1", arguments=[ir.Fold(kind="list")])):
                start, loop = counted(node)
                return ir.Group(node.span, [start, self.visit(loop, stops_early)])
        return node

    def fused(self, consumer: ir.For, fold: ir.Fold, stops_early: bool) -> ir.Statement | None:
        producer, body = ungrouped(fold.body), consumer.body
        yields = [node for node in statements_in(producer) if isinstance(node, ir.Yield)]
        loop = producer[-1] if producer else None
        if (
            len(yields) != 1
            or not isinstance(loop, ir.For)
            or yields[0] not in statements_in([loop])
        ):
            return None
        gives = stops_early and any(isinstance(node, ir.Yield) for node in statements_in(body))
        if not self.can_interleave(loop, consumer, gives or may_leave(body)):
            return None
        if jumps_in(body, "continue") and not ends_pass(loop.body, yields[0]):
            return None
        if height_of(loop) + height_of(*body) > TALLEST:
            return None
        is_innermost = yields[0] in statements_in(loop.body, into_loops=False)
        exits = [] if is_innermost else jumps_in(body, "break")
        given = [ir.Assign(consumer.span, consumer.target, yields[0].value), *body]
        joined = replace_statements(producer, lambda node: given if node is yields[0] else None)
        return ir.Group(consumer.span, with_exits(joined, exits))

    def can_interleave(self, producer: ir.For, consumer: ir.For, may_end_early: bool) -> bool:
        """What the producer does before its first pass comes first either way."""
        making = self.analysis.of(*producer.body).including(self.analysis.own(producer))
        using = self.analysis.of(*consumer.body).including(self.analysis.own(consumer))
        if not making.changes_nothing or making.disturbs(using):
            return False
        if making.has("fails") and (may_end_early or using.has(*VISIBLE)):
            return False
        if not has_fixed_items(producer.source) and using.disturbs(
            self.analysis.of(producer.source)
        ):
            return False
        grids = [variable for variable in making.used if variable.type.contains("grid", "region")]
        if consumer in self.held and grids == [self.grid]:
            using.places.pop("writes", None)
        return not using.disturbs(making)


def has_fixed_items(source: ir.Expression) -> bool:
    """Whether a loop's items are fixed once it starts."""
    return source.type.name in ("seq", "range", "text", "tuple") or isinstance(source, ir.Fold)


def ends_pass(body: ir.Body, statement: ir.Statement) -> bool:
    """Whether the statement is the last thing in the body, or in the blocks that end it."""
    last = body[-1:]
    blocks = [block for node in last for block in blocks_of(node)]
    return statement in last or any(ends_pass(block, statement) for block in blocks)


def counted(loop: ir.For) -> tuple[ir.Statement, ir.For]:
    """A loop over `enumerate(items)` as one over the items, and what goes before that."""
    span, before, [items] = loop.span, ir.Body(), loop.source.children()
    assert isinstance(items, ir.Expression)
    number = named(ir.const(span, -1), before, "number")
    item = ir.temporary("item", items.type.parts[0])
    step = ir.Assign(span, number, prim(span, INT, "int.+", number, 1))
    given = ir.Assign(
        span, loop.target, prim(span, loop.source.type.parts[0], "tuple", number, item)
    )
    return before[0], ir.For(span, item, items, [step, given, *loop.body])
