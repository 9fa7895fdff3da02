"""Loop unrolling: a short loop over a literal list becomes a copy of its body per item.

`for d in sides: ... grid[p + d]` then has four constant steps, and
`for q in [p + up, p + down]` builds no list. A fold that is left with no loop becomes a plain sum,
list or chain of conditions.
"""

from __future__ import annotations

from functools import reduce
from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.types import BOOL, INT
from gridlang.optimize.constants import items_of
from gridlang.optimize.jumps import jumps_in, with_exits
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import (
    cloned,
    height_of,
    named,
    prim,
    rewrite,
    size_of,
    statements_in,
    ungrouped,
)
from gridlang.optimize.usage import live_in

# The copies of one loop may have this many nodes in all, which is some thirty lines of program.
MOST_NODES = 480
# With a `break` each copy may come to lie inside the one before.
MOST_NESTED = 4


def run(unit: Unit) -> None:
    rewrite(unit.program, change)


def change(node: Any) -> Any:
    if can_unroll(node):
        return unrolled(node, items_of(node.source) or [])
    return without_loop(node) if isinstance(node, ir.Fold) else node


def can_unroll(node: ir.Node) -> bool:
    items = items_of(node.source) if isinstance(node, ir.For) else None
    return isinstance(node, ir.For) and items is not None and is_worth_it(node.body, len(items))


def is_worth_it(body: ir.Body, copies: int) -> bool:
    """Where a pass has a loop of its own, the cost of getting to it hardly counts."""
    if any(isinstance(node, ir.Loop | ir.Formula) for node in ir.walk(*body)):
        return False
    nests = jumps_in(body, "break") and (copies > MOST_NESTED or height_of(*body) > 12)
    return not nests and copies * (size_of(*body) + 1) <= MOST_NODES


def unrolled(loop: ir.For, items: list[ir.Expression]) -> ir.Statement:
    span, before, passes = loop.span, ir.Body(), ir.Body()
    for item in items:
        value = item if isinstance(item, ir.Const) else ir.read(span, named(item, before, "item"))
        body = ungrouped([cloned(statement) for statement in loop.body])
        passes += [
            ir.Assign(span, loop.target, value),
            *with_exits(body, jumps_in(body, "continue")),
        ]
    return ir.Group(span, before + with_exits(passes, jumps_in(passes, "break")))


def without_loop(fold: ir.Fold) -> ir.Expression:
    """A fold whose every `Yield` is sure to be reached, in turn, as a plain expression."""
    span, body, before, values = fold.span, ungrouped(fold.body), ir.Body(), []
    for statement in body:
        if isinstance(statement, ir.Yield):
            values.append(ir.after(before, statement.value))
            before = []
        elif any(isinstance(node, ir.Yield) for node in statements_in([statement])):
            return fold
        else:
            before.append(statement)
    if before or not values or not are_separate(values):
        return fold
    if fold.kind == "list":
        return prim(span, fold.type, "list", *values)
    if fold.kind == "sum":
        start: ir.Expression = ir.const(span, 0)
        return reduce(lambda total, value: prim(span, INT, "int.+", total, value), values, start)
    if fold.kind in ("any", "all"):
        tests = [v if v.type.name == "bool" else prim(span, BOOL, "truth", v) for v in values]
        return ir.Logic(span, BOOL, "or" if fold.kind == "any" else "and", tests)
    return fold


def are_separate(values: list[ir.Expression]) -> bool:
    """Whether none needs a variable from another, which would keep it from standing alone."""
    assigned: set[ir.Variable] = set()
    for value in values:
        if not assigned.isdisjoint(live_in(value)):
            return False
        assigned.update(variable for node in ir.walk(value) for variable in node.binds())
    return True
