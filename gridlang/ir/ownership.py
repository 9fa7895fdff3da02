"""Finds the variables whose container or grid has no alias."""

from __future__ import annotations

from collections.abc import Iterable

from gridlang.ir import nodes as ir

# Primitives whose result nothing else refers to.
MAKERS = (
    "list", "set", "map", "list.*", "list.+", "copy", "region.copy",
    "as.list", "as.set", "as.queue", "as.heap",
)  # fmt: skip


def sole_owners(nodes: Iterable[ir.Node]) -> set[ir.Variable]:
    """The variables to which these nodes give only new values. No two of them hold the same."""
    fresh, other = set[ir.Variable](), set[ir.Variable]()
    for node in nodes:
        value = node.value if isinstance(node, ir.Assign) else None
        is_made = isinstance(value, ir.Apply) and not value.type.contains("region")
        is_new = is_made or isinstance(value, ir.Fold) or ir.is_prim(value, *MAKERS)
        is_whole = isinstance(getattr(node, "target", None), ir.Variable)
        (fresh if is_new and is_whole else other).update(node.binds())
        if isinstance(node, ir.Call):
            other.update(node.function.parameters)
    return fresh - other
