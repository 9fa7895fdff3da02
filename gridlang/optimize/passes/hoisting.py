"""Loop-invariant code motion: computes once what is the same in every pass of a loop.

What is cheap and cannot fail is worked out before the loop. Anything dearer, such as a region or a
sum, is worked out where it stands the first time that it is needed, and kept::

    for p in cells:                     known = False
        if grid[p] == max(grid): ...    for p in cells:
                                            if not known: value = max(grid); known = True
                                            if grid[p] == value: ...

So a loop that never needs the value never pays for it, and an error comes just when it did before.
Where integers have 64 bits, arithmetic can fail, and so is never worked out before the loop.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.types import CONTAINERS
from gridlang.optimize.constants import values_of
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import form_of, head_of, is_atom, named, negation
from gridlang.optimize.usage import is_movable, live_in, looked_into

# These take one step, and are worked out even for a loop that might not need them.
ARITHMETIC = frozenset(["int.+", "int.-", "int.*", "int.negate", "call.abs"])
CHEAP = ARITHMETIC | {
    "field", "len", "grid.height", "grid.width", "grid.row", "grid.col", "grid.slot", "core.grid",
}  # fmt: skip
# These take no longer than it does to see whether a value is known.
TRIFLES = CHEAP | {
    "not", "truth", "none", "tuple", "item", "as.int", "int.//", "int.%", "int...", "int...<",
    "times", "naturals", "world", "grid.indices", "grid.near", "grid.whole", "sealed",
}  # fmt: skip


def run(unit: Unit, also_cheap: frozenset[str] = frozenset()) -> None:
    """A back end may name cheap primitives of its own."""
    hoist(unit, CHEAP | also_cheap)


def run_for_64_bits(unit: Unit) -> None:
    hoist(unit, CHEAP - ARITHMETIC)


def hoist(unit: Unit, cheap: frozenset[str]) -> None:
    hoister = Hoister(unit.analysis, cheap)
    for body in unit.program.bodies():
        body[:] = map(hoister.visit, body)


class Hoister:
    def __init__(self, analysis: Analysis, cheap: frozenset[str]) -> None:
        self.analysis, self.cheap = analysis, cheap
        self.kept: set[ir.Node] = set()  # the expressions that are worked out on first need

    def visit(self, node: Any) -> Any:
        """Outer loops first, so that a value goes as far out as it can."""
        repeats = isinstance(node, ir.Loop) or any(map(is_formula, node.children()))
        before = Invariants(self, node).taken_out() if repeats else []
        node.map_children(self.visit)
        if isinstance(node, ir.Expression):
            return ir.after(before, node)
        return ir.Group(node.span, [*before, node]) if before else node


def is_formula(node: ir.Node) -> bool:
    return isinstance(node, ir.Formula)


class Invariants:
    """The invariant expressions of one loop, or of the formulas given to one phrase."""

    def __init__(self, hoister: Hoister, loop: ir.Node) -> None:
        self.hoister, self.analysis, self.loop = hoister, hoister.analysis, loop
        self.effects = self.analysis.of(loop)
        self.before: ir.Body = []
        self.values: dict[Hashable, ir.Variable] = {}
        self.varying: set[ir.Node] = set()  # those that are plain to see vary
        self.varying_in(loop)

    def varying_in(self, node: ir.Node) -> set[ir.Variable]:
        """The variables that the loop assigns, and that the node reads but does not assign."""
        if isinstance(node, ir.Read):
            return {node.variable} if node.variable in self.effects.assigned else set()
        found = set[ir.Variable]().union(*map(self.varying_in, node.children()))
        if found and isinstance(node, ir.Let | ir.Fold | ir.Formula):
            found.difference_update(*(part.binds() for part in ir.walk(node)))
        self.varying.update([node] if found else ())
        return found

    def taken_out(self) -> ir.Body:
        head: list[Any] = head_of(self.loop)
        if not isinstance(self.loop, ir.Loop):
            head = [operand for operand in self.loop.children() if not is_formula(operand)]
        self.loop.map_children(lambda part: part if part in head else self.visit(part, False, True))
        return self.before

    def visit(self, node: Any, is_looked_into: bool, may_keep: bool) -> Any:
        if node in self.hoister.kept or is_atom(node):
            return node
        is_table = is_looked_into and ir.is_prim(node, "list") and values_of(node) is not None
        if is_table or (isinstance(node, ir.Prim) and self.is_cheap(node)):
            if form_of(node) not in self.values:
                name = node.name.rpartition(".")[2]
                self.values[form_of(node)] = named(node, self.before, name)
            return ir.read(node.span, self.values[form_of(node)])
        if may_keep and isinstance(node, ir.Expression) and self.can_keep(node, is_looked_into):
            return self.on_first_need(node)
        looks = node.operands if isinstance(node, ir.Compare) else [looked_into(node)]
        may_keep &= not isinstance(node, ir.Formula)  # which cannot assign what is outside it
        node.map_children(lambda child: self.visit(child, child in looks, may_keep))
        return node

    def is_cheap(self, node: ir.Node) -> bool:
        """Whether it is, and is invariant. An index that is read early is inside all the same."""
        if isinstance(node, ir.Read):
            return is_atom(node) and node.variable not in self.effects.assigned
        if not isinstance(node, ir.Prim) or node.name not in self.hoister.cheap:
            return isinstance(node, ir.Const)
        has_cheap_operands = all(map(self.is_cheap, node.arguments))
        return has_cheap_operands and not self.effects.disturbs(self.analysis.own(node))

    def can_keep(self, value: ir.Expression, is_looked_into: bool) -> bool:
        if isinstance(value, ir.Formula | ir.Read) or value.type.name == "nothing":
            return False
        if value.type.contains("grid") or (
            value.type.contains(*CONTAINERS)
            and not (is_looked_into and not any(p.contains(*CONTAINERS) for p in value.type.parts))
        ):
            return False
        if value in self.varying:
            return False
        nodes = list(ir.walk(value))
        if not any(map(self.is_dear, nodes)):
            return False
        effects = self.analysis.of(value)
        own = effects.assigned.keys() - live_in(value)
        effects.used = {v: span for v, span in effects.used.items() if v not in own}
        if (
            not effects.changes_nothing
            or self.effects.disturbs(effects)
            or effects.has("remembers")
        ):
            return False
        return is_movable(value)

    def is_dear(self, node: ir.Node) -> bool:
        if isinstance(node, ir.Prim):
            return node.name not in TRIFLES and node.name not in self.hoister.cheap
        return isinstance(node, ir.Apply | ir.Call | ir.Fold)

    def on_first_need(self, value: ir.Expression) -> ir.Expression:
        span, first_time = value.span, ir.Body()
        is_known = named(ir.const(span, False), self.before, "known")
        kept = named(value, first_time, "kept")
        first_time.append(ir.Assign(span, is_known, ir.const(span, True)))
        found = ir.after(
            [ir.when(negation(ir.read(span, is_known)), first_time)], ir.read(span, kept)
        )
        self.hoister.kept.add(found)
        return found
