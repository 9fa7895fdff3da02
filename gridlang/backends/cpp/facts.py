"""Whole-program analysis for the C++ emitter: recursion, write policies and line numbers."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cache

from gridlang.backends.cpp.spelling import type_name
from gridlang.diagnostics import Source, Span
from gridlang.ir import nodes as ir
from gridlang.ir.effects import CHANGES, Analysis, reach, recursive_functions
from gridlang.ir.primitives import PRIMITIVES

LINES_PER_FILE = 10_000_000  # as in core/base.h
OVERFLOWING = ("int.+", "int.-", "int.*")


class Facts:
    def __init__(self, program: ir.Program) -> None:
        self.analysis = Analysis(program)
        self.nodes = nodes = list(reach(*program.body))
        self.recursive = recursive_functions(program)
        self.held = self.under(ir.AtOnce)
        self.noted = self.under(ir.Trial, ir.UntilStable)
        self.has_until_stable = any(isinstance(node, ir.UntilStable) for node in nodes)
        self.weighted = {
            type_name(node.state.type) for node in nodes if isinstance(node, ir.Go) and node.cost
        }
        self.doubted = {variable for node in nodes for variable in doubted_by(node)}
        own = set(ir.walk(*program.body))
        self.shared = {v for node in nodes if node not in own for v in named(node) if v.is_global}
        self.files: dict[Source, int] = {}
        self.line_starts = cache(line_starts)
        self.acting: dict[ir.Node, bool] = {}

    def under(self, *blocks: type[ir.Statement]) -> set[ir.Node]:
        """The nodes that may run inside a block of one of these kinds."""
        inside = set(reach(*(node for node in self.nodes if isinstance(node, blocks))))
        if any(ir.is_prim(node, "formula.call") for node in inside):
            own = [n for n in self.nodes if isinstance(n, blocks) and calls_a_formula(n)]
            formulas = [node for node in self.nodes if isinstance(node, ir.Formula)]
            inside.update(reach(*formulas) if own else ())
        return inside

    def policy(self, node: ir.Node) -> str:
        """The core's policy for a write that is made here."""
        noted = f"Noted<{str(self.has_until_stable).lower()}>"
        if node in self.held:
            return f"Held<{noted if self.noted else 'Direct'}>"
        return noted if node in self.noted else "Direct"

    def acts(self, node: ir.Node) -> bool:
        """Whether it matters that this runs before or after its neighbours in an expression.

        A failure does not count, since each would be told at the same line.
        """
        if node not in self.acting:
            self.acting[node] = acts_itself(node) or any(map(self.acts, node.children()))
        return self.acting[node]

    def site(self, span: Span) -> int:
        """The value of the core's `line` for a place, or 0 for one in the prelude."""
        if span.source.is_built_in:
            return 0
        number = self.files.setdefault(span.source, len(self.files))
        return number * LINES_PER_FILE + bisect_right(self.line_starts(span.source), span.start)


def calls_a_formula(block: ir.Node) -> bool:
    """Whether the block is in a phrase's function, and names a formula that was given to that."""
    return any(isinstance(n, ir.Read) and n.type.name == "formula" for n in ir.walk(block))


def line_starts(source: Source) -> list[int]:
    return [0, *(match.end() for match in re.finditer("\n", source.text))]


def may_fail(node: ir.Node) -> bool:
    """Whether the node itself may end the run, by an overflow too."""
    if isinstance(node, ir.Prim):
        return node.name in OVERFLOWING or "fails" in PRIMITIVES[node.name].effects
    return isinstance(node, ir.Apply) or (isinstance(node, ir.Read) and node.doubtful)


def acts_itself(node: ir.Node) -> bool:
    match node:
        case ir.Prim(name=name):
            return name == "stop" or not CHANGES.isdisjoint(PRIMITIVES[name].effects)
        case ir.Apply(phrase=phrase):
            return not CHANGES.isdisjoint(phrase.effects)
        case ir.Call() | ir.Go() | ir.While():
            return True
    return not all(variable.temporary for variable in node.binds())


def doubted_by(node: ir.Node) -> tuple[ir.Variable, ...]:
    """The variables of which the node asks whether they have a value."""
    match node:
        case ir.Read(variable=variable, doubtful=True):
            return (variable,)
        case ir.Trial(restoring=variables) | ir.UntilStable(watched=variables):
            return variables
    return ()


def named(node: ir.Node) -> list[ir.Variable]:
    """The variables that the node itself reads or assigns."""
    state = node.state if isinstance(node, ir.SkipCycles) else ()
    read = [node.variable] if isinstance(node, ir.Read) else []
    return [*read, *state, *doubted_by(node), *node.binds()]
