"""Small pieces of IR that probes.py builds or looks for."""

from __future__ import annotations

from itertools import takewhile

from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.types import INT, NOTHING


def opening_length(loop: ir.Loop) -> int:
    """How many statements at the start of a body belong to the loop's first line."""
    return len(list(takewhile(lambda statement: statement.span == loop.span, loop.body)))


def reader(span: Span, variable: ir.Variable) -> ir.Formula:
    return ir.Formula(span, variable.type, (ir.temporary("it", INT),), ir.read(span, variable))


def bound_operands(node: ir.Apply | ir.Call, body: ir.Body) -> dict[str, ir.Expression]:
    """Have `body` work out the operands of a phrase, so that a probe can be given them too."""
    if isinstance(node, ir.Call):
        node.arguments = [ir.bind_temporary(argument, body) for argument in node.arguments]
        return {p.name: a for p, a in zip(node.function.parameters, node.arguments, strict=True)}
    node.arguments = [argument and ir.bind_temporary(argument, body) for argument in node.arguments]
    return {
        parameter.name: argument or ir.Prim(node.span, NOTHING, "none", [])
        for parameter, argument in zip(node.phrase.parameters, node.arguments, strict=True)
        if argument or not parameter.has_default
    }


def is_write(node: ir.Node) -> bool:
    if isinstance(node, ir.Prim):
        return node.name in PRIMITIVES and "writes" in PRIMITIVES[node.name].does
    return isinstance(node, ir.Apply) and "writes" in node.phrase.effects
