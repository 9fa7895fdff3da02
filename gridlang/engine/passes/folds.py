"""`count` and `sum` of a few neighbours, or of a filtered region, as loops.

That saves building the region, and lets `loops` fuse the condition in::

    count(neighbors p where it > 0)   becomes   sum(1 for q in neighbors p where it > 0)
"""

from __future__ import annotations

from gridlang.engine.passes.rewriting import cell_type, prim, rewrite, source_of
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.types import BOOL, INT, PAIR, Type


def run(program: ir.Program) -> None:
    analysis = Analysis(program)

    def change(node: ir.Node) -> ir.Node:
        if not isinstance(node, ir.Prim) or node.name not in (
            "region.count",
            "region.size",
            "region.total",
        ):
            return node
        region, *wanted = node.arguments
        source = source_of(region)
        if source is None or not (source.offsets or source.condition):
            return node
        if (
            not all(analysis.of(value).is_harmless for value in wanted)
            or not analysis.of(region).changes_nothing
        ):
            return node
        span, position = node.span, ir.temporary("q", PAIR)
        cell = prim(span, cell_type(source.grid), "grid.[]", source.grid, position)
        before: ir.Body = []
        add: ir.Statement = ir.Yield(
            span, cell if node.name == "region.total" else ir.const(span, 1)
        )
        if wanted:
            add = ir.when(
                ir.Compare(span, BOOL, ["=="], [cell, ir.settle(wanted[0], before)]), [add]
            )
        loop = ir.For(
            span, position, prim(span, Type("list", PAIR), "region.positions", region), [add]
        )
        return ir.after(before, ir.Fold(span, INT, "sum", [loop]))

    rewrite(program, change)
