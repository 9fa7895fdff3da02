"""C++ for iterables and regions that are consumed at once, and so need not be built.

A *source* is anything that the core has a cursor for. A *view* is a region as core/views.h has it.
"""

from __future__ import annotations

from abc import abstractmethod

from gridlang.backends.cpp.expressions import ExpressionWriter
from gridlang.backends.cpp.spelling import type_name
from gridlang.ir import nodes as ir
from gridlang.ir.types import PAIR

# The primitives whose C++ is a cursor, each with what makes a list of it.
CURSORS = {
    **dict.fromkeys(["call.enumerate/1", "call.enumerate/2", "zip"], "limited_list"),
    **dict.fromkeys(["call.permutations/1", "call.permutations/2"], "counted_list"),
    **dict.fromkeys(["call.combinations", "product", "product.repeat"], "counted_list"),
    **dict.fromkeys(["map.keys", "map.values", "map.items", "walk.checked"], "as_list"),
    "call.reversed": "as_list",
}
# The same, for those that give the same items whenever they are gone through.
STEADY_CURSORS = {
    "region.positions",
    "region.indices",
    "grid.indices",
    "grid.near",
    "core.indices",
    "core.near",
}
COUNTS = {
    "int...": "Count{{{0}, add({1}, 1)}}",
    "int...<": "Count{{{0}, {1}}}",
    "call.range/1": "Count{{0, {0}}}",
    "call.range/2": "Count{{{0}, {1}}}",
    "times": "Count{{0, {0}}}",
    "naturals": "Count{{0, INT64_MAX}}",
}
MAX_STENCIL = 32  # with more offsets than this, unrolled code would be too long


def stencil_of(node: ir.Expression) -> tuple[tuple[int, int], ...]:
    """The offsets of `neighbors p` and the like; none for any other region."""
    if isinstance(node, ir.Apply) and len(node.given) == 2 and not node.phrase.is_plugin:
        return node.phrase.offsets if len(node.phrase.offsets) <= MAX_STENCIL else ()
    return ()


def reach_of(offsets: tuple[tuple[int, int], ...]) -> int:
    return max(abs(part) for offset in offsets for part in offset)


class SourceWriter(ExpressionWriter):
    @abstractmethod
    def applied(self, node: ir.Prim, is_live: bool = False) -> str:
        """The primitive's own C++, which for some is a cursor."""

    def items(self, node: ir.Expression) -> str:
        """Something with the node's items. It is a container only if the node gives an old one."""
        if isinstance(node, ir.Let):
            self.body(node.body)
            return self.items(node.result)
        if isinstance(node, ir.Prim) and node.name in ("list", "tuple") and node.arguments:
            return self.display(node.arguments)
        if isinstance(node, ir.Const) and isinstance(node.value, tuple) and node.value:
            return self.fixed(node.value, node.type.parts[0])
        if node.type.name not in ("tuple", "record"):
            return self.value(node)
        whole, size = self.keep(self.value(node), type_name(node.type)), len(node.type.parts)
        fields = ", ".join(f"field<{number}>({whole})" for number in range(size))
        return f"Few<{type_name(node.type.parts[0])}, {size}>{{{{{fields}}}}}"

    def display(self, items: list[ir.Expression]) -> str:
        values = [item.value for item in items if isinstance(item, ir.Const)]
        if len(values) == len(items) and items[0].type.is_immutable:
            return self.fixed(values, items[0].type)
        codes = ", ".join(self.operands(items))
        return f"Few<{type_name(items[0].type)}, {len(items)}>{{{{{codes}}}}}"

    def source(self, node: ir.Expression) -> str:
        """Something to go through, which is as if it had been built first."""
        match node:
            case ir.Prim(name="region.positions", arguments=[region]):
                return self.positions(node, region)
            case ir.Prim(name=name) if name in STEADY_CURSORS:
                return self.applied(node)
            case ir.Prim(name=name, arguments=arguments) if name in COUNTS:
                return COUNTS[name].format(*self.operands(arguments))
        return self.items(node)

    def live_source(self, node: ir.Expression) -> str:
        """Something to go through, which may see what happens to its container meanwhile."""
        if isinstance(node, ir.Let):
            self.body(node.body)
            return self.live_source(node.result)
        if isinstance(node, ir.Prim) and node.name in CURSORS:
            return self.applied(node, is_live=True)
        return self.source(node)

    def positions(self, node: ir.Prim, region: ir.Expression) -> str:
        if isinstance(region, ir.Prim) and region.name == "grid.whole":
            return f"grid_positions({self.value(region.arguments[0])})"
        base = region
        while isinstance(base, ir.Prim) and self.is_filter(base):
            base = base.arguments[0]
        if stencil_of(base) and not self.facts.acts(region):
            return f"Gathered<{len(stencil_of(base))}>({self.view(region)})"
        return self.applied(node)

    def compare(self, node: ir.Compare) -> str:
        """The values of regions are compared where they lie."""
        sides = node.operands
        is_plain = node.operators in (["=="], ["!="]) and not self.facts.acts(node)
        if not (is_plain and any(ir.is_prim(side, "call.values") for side in sides)):
            return super().compare(node)
        ways = [self.cell_values if ir.is_prim(s, "call.values") else self.items for s in sides]
        return (
            f"{'!' * (node.operators == ['!='])}same_items({', '.join(self.operands(sides, ways))})"
        )

    def cell_values(self, node: ir.Expression) -> str:
        assert isinstance(node, ir.Prim)
        return f"cell_values({self.value(node.arguments[0])})"

    def is_filter(self, node: ir.Expression) -> bool:
        """Whether this is a `where` whose condition changes nothing."""
        if not (isinstance(node, ir.Prim) and node.name == "region.where"):
            return False
        return self.facts.analysis.of(node.arguments[1]).changes_nothing

    def view(self, node: ir.Expression) -> str:
        """It refers to temporaries, so it must be used up within its statement."""
        match node:
            case ir.Prim(name="grid.whole", arguments=[grid]):
                return f"all_cells({self.value(grid)})"
            case ir.Prim(arguments=[region, test]) if self.is_filter(node):
                return self.filtered(region, test)
            case ir.Apply(given=[grid, centre]) if offsets := stencil_of(node):
                table = self.table(offsets, PAIR)
                codes = ", ".join(self.operands([grid, centre]))
                return f"stencil({codes}, {table}, {reach_of(offsets)})"
        return self.value(node)

    def filtered(self, region: ir.Expression, test: ir.Expression) -> str:
        # Two conditions take turns on each cell, which only a call in both could give away.
        takes_turns = self.facts.acts(region) and self.facts.acts(test)
        inner = self.value(region) if takes_turns else self.view(region)
        return f"filtered({inner}, {self.value(test)})"
