"""Counts each variable's reads and assignments, and finds lists that do not escape."""

from __future__ import annotations

from collections import Counter
from typing import cast

from gridlang.ir import nodes as ir
from gridlang.ir.liveness import live_on_entry
from gridlang.ir.types import CONTAINERS
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import variable_of, variables_named

# For the primitives that only look into a list and keep no hold of it: which argument that is.
LOOKS_INTO = {"item": 0, "contains": 1, "len": 0}
# A loop sees a change to `xs` through `zip(xs, ys)`, and none through a variable that was given
# that. So these, which are lists in their own right, are the ones that may be moved about.
BUILDS = frozenset(["list", "list.+", "as.list", "as.set", "set", "sorted", "call.values", "slice"])
PLAIN_STATEMENTS = (ir.Assign, ir.Do, ir.If, ir.For, ir.Yield, ir.Jump, ir.Return)


class Usage:
    """The number of reads and assignments of each variable.

    A variable is `pinned` if those are not the whole story: it is shared with a function or a
    block, or might be read before it has a value. Passes keep such a variable, and every assignment
    to it.
    """

    def __init__(self, unit: Unit, bodies: list[ir.Body] | None = None) -> None:
        """With `bodies` only those are counted, and `is_whole` says whether that is all."""
        self.is_whole = bodies is None or len(bodies) == len(unit.program.bodies())
        self.nodes = [node for body in bodies or unit.program.bodies() for node in ir.walk(*body)]
        reads = [node for node in self.nodes if isinstance(node, ir.Read)]
        self.reads = Counter(read.variable for read in reads)
        self.assignments = Counter(
            v for function in unit.program.functions for v in function.parameters
        )
        self.pinned = {unit.program.grid, *(read.variable for read in reads if read.doubtful)}
        for node in self.nodes:
            if isinstance(node, ir.Assign | ir.Loop | ir.Formula):
                self.assignments.update(node.binds())
            if isinstance(node, ir.Statement) and not isinstance(node, PLAIN_STATEMENTS):
                self.pinned.update(set(variables_named(node)).difference(node.binds()))
        self.pinned.update(v for v in (*self.reads, *self.assignments) if v.volatile)
        for effects in unit.analysis.summaries.values():
            self.pinned.update(effects.used, effects.assigned)

    def is_used_once(self, variable: ir.Variable) -> bool:
        return (
            self.reads[variable] == self.assignments[variable] == 1 and variable not in self.pinned
        )

    def own_variables(
        self, loop: ir.Node, but: ir.Variable | None = None
    ) -> set[ir.Variable] | None:
        """What a loop assigns, if none of that comes into a pass of it or goes out of it."""
        nodes = list(ir.walk(loop))
        own = {variable for node in nodes for variable in node.binds() if variable is not but}
        reads = Counter(map(variable_of, nodes))
        if any(
            variable in self.pinned or reads[variable] != self.reads[variable] for variable in own
        ):
            return None
        return own if own.isdisjoint(live_in(loop)) else None


def live_in(node: ir.Node) -> set[ir.Variable]:
    """The variables whose values from before the node it may read."""
    statement = ir.Do(node.span, node) if isinstance(node, ir.Expression) else node
    formulas = [part for part in ir.walk(node) if isinstance(part, ir.Formula)]
    pronouns = [pronoun for formula in formulas for pronoun in formula.target]
    return live_on_entry([cast(ir.Statement, statement)]).difference(pronouns)


def looked_into(node: ir.Node) -> ir.Expression | None:
    """The operand, if any, of which the node only takes the items."""
    if isinstance(node, ir.Prim) and node.name in LOOKS_INTO:
        return node.arguments[LOOKS_INTO[node.name]]
    return node.source if isinstance(node, ir.For) else None


def is_movable(value: ir.Expression) -> bool:
    """Whether the value is the same thing wherever it is worked out, given the same state.

    A live view of a list is not, nor is a new grid: blocks treat grids by when they were made.
    """
    if value.type.contains("grid", "region") and any(map(may_make_grid, ir.walk(value))):
        return False
    while isinstance(value, ir.Let):
        value = value.result
    is_view = value.type.name in CONTAINERS and isinstance(value, ir.Prim)
    return not is_view or ir.is_prim(value, *BUILDS)


def may_make_grid(node: ir.Node) -> bool:
    if isinstance(node, ir.Prim | ir.Apply) and not ir.is_prim(node, "item", "core.grid"):
        return node.type.contains("grid")
    return isinstance(node, ir.Call) and node.type.contains("grid", "region")
