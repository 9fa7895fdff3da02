"""Turns a `repeat` whose body starts with `read a, b` into a loop over lines parsed in bulk.

The runtime then parses many lines at a time. That reads ahead, so the loop must read nothing else,
and must not be able to end early other than by a fault.
"""

from __future__ import annotations

from gridlang.ir import nodes as ir
from gridlang.ir.effects import reach
from gridlang.ir.types import Type
from gridlang.optimize.jumps import may_leave
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import prim, rewrite


def run(unit: Unit) -> None:
    analysis = unit.analysis

    def change(node: ir.Node) -> ir.Node:
        match node:
            case ir.For(
                source=ir.Prim(name="times", arguments=[times]),
                body=[ir.Assign(target=target, value=ir.Prim(name="read") as read), *rest],
            ) if not analysis.of(*rest).has("input") and not may_leave(rest):
                if not any(ir.is_prim(part, "stop") for part in reach(*rest)):
                    lines = prim(
                        read.span, Type("list", read.type), "read.records", times, read.arguments[1]
                    )
                    return ir.For(read.span, target, lines, rest)
        return node

    rewrite(unit.program, change)
