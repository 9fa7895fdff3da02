"""Dead code elimination: drops assignments whose values are never read."""

from __future__ import annotations

from collections import Counter
from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.optimize.passes import canonicalize
from gridlang.optimize.rewriting import blocks_of, variable_of


def run(bodies: list[ir.Body], analysis: Analysis, pinned: set[ir.Variable]) -> None:
    """What is left is laid out straight."""
    for body in bodies:
        body[:] = canonicalize.straight(Sweeper(body, analysis, pinned).block(body))


class Sweeper:
    """Removes dead code, last statement first, so that one sweep drops a whole chain."""

    def __init__(self, body: ir.Body, analysis: Analysis, pinned: set[ir.Variable]) -> None:
        self.analysis, self.pinned = analysis, pinned
        self.reads = Counter(map(variable_of, ir.walk(*body)))

    def block(self, body: ir.Body) -> ir.Body:
        kept = [self.statement(statement) for statement in reversed(body)]
        return [statement for statement in reversed(kept) if statement]

    def statement(self, node: ir.Statement) -> Any:
        if isinstance(node, ir.Assign) and isinstance(node.target, ir.Variable):
            if not self.reads[node.target] and node.target not in self.pinned:
                node = ir.Do(node.span, node.value)
        node = self.visit(node)
        is_idle = isinstance(node, ir.Do | ir.If | ir.Group) and not any(blocks_of(node))
        if is_idle and self.analysis.of(node).is_harmless:
            self.reads.subtract(map(variable_of, ir.walk(node)))
            return None
        return node

    def visit(self, node: Any) -> Any:
        for name in reversed(node.child_fields):
            part = getattr(node, name)
            if type(part) is not list:
                setattr(node, name, part and self.visit(part))
            elif part and isinstance(part[0], ir.Statement):
                part[:] = self.block(part)
            else:
                part[:] = [item and self.visit(item) for item in reversed(part)][::-1]
        return canonicalize.change(node)
