"""Counts a plural, or makes one of its regions, without making the others.

::

    [row(i) for i in 0..<height][n]         row((0..<height)[n])
"""

from __future__ import annotations

from functools import reduce
from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.types import INT, Type
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import named, prim, reads_of, rewrite, ungrouped


def run(unit: Unit) -> None:
    analysis = unit.analysis

    def change(node: Any) -> Any:
        if ir.is_prim(node, "item", "len") and node.arguments[0].type.is_plural:
            return analysis.of(node).changes_nothing and without_list(node, analysis) or node
        return node

    rewrite(unit.program, change)
    unit.forget_effects()


def without_list(node: ir.Prim, analysis: Analysis) -> ir.Expression | None:
    span, before, plural = node.span, ir.Body(), node.arguments[0]
    while isinstance(plural, ir.Let):
        before, plural = before + plural.body, plural.result
    if not (isinstance(plural, ir.Fold) and plural.kind == "list"):
        return None
    loops, body = loops_over_ranges(plural.body)
    if not (loops and body and isinstance(last := body[-1], ir.Yield)):
        return None
    is_plain = all(isinstance(step, ir.Assign) for step in body[:-1])
    if not (is_plain and analysis.of(*loops[0].body).is_harmless):
        return None
    ranges = [named(loop.source, before, "numbers") for loop in loops]
    sizes = [prim(span, INT, "len", numbers) for numbers in ranges]
    size = reduce(lambda a, b: prim(span, INT, "int.*", a, b), sizes)
    if node.name == "len":
        return ir.after(before, size)
    everyone = prim(span, Type("range", INT), "call.range/1", size)
    number = named(prim(span, INT, "item", everyone, node.arguments[1]), before, "number")
    for loop, numbers in reversed([*zip(loops, ranges, strict=True)]):
        place = prim(span, INT, "int.%", number, prim(span, INT, "len", numbers))
        before.append(ir.Assign(span, loop.target, prim(span, INT, "item", numbers, place)))
        rest = prim(span, INT, "int.//", number, prim(span, INT, "len", numbers))
        number = named(rest, before, "number")
    return ir.after(before + body[:-1], last.value)


def loops_over_ranges(body: ir.Body) -> tuple[list[ir.For], ir.Body]:
    """Loops that are all of one another's bodies, with ranges of their own; and the last's body."""
    loops: list[ir.For] = []
    while True:
        match body := ungrouped(body):
            case [ir.For(source=source) as loop] if source.type.name == "range" and not any(
                reads_of(variable, source) for outer in loops for variable in outer.binds()
            ):
                loops.append(loop)
                body = loop.body
            case _:
                return loops, body
