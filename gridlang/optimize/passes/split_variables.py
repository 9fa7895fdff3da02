"""Live-range splitting: gives each independent use of a name a variable of its own.

A program uses `p` for loop after loop. An assignment and the reads that may see it belong together,
and each such *web* gets a variable, so that other passes can judge a variable by counting.

When unsure this joins webs: whatever a loop assigns may reach its start and its end.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterable
from dataclasses import replace

from gridlang.ir import nodes as ir
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import cloned, head_of, rename
from gridlang.optimize.usage import Usage


class Web:
    """An assignment, or a point where several meet. A read joins all that flow into its web."""

    def __init__(self, *sources: Web | None) -> None:
        self.sources = [source for source in sources if source]
        self.parent = self

    def root(self) -> Web:
        web = self
        while web.parent is not web:
            web.parent = web = web.parent.parent
        return web

    def join_sources(self) -> None:
        waiting = [self]
        while waiting:
            web = waiting.pop()
            web.root().parent = self.root()
            waiting += web.sources
            web.sources = []


def run(unit: Unit) -> None:
    pinned = Usage(unit).pinned
    for body in unit.program.bodies():
        body[:] = map(cloned, body)  # one node may stand in two places
    Renamer(pinned, []).rename(unit.program.body)
    for function in unit.program.functions:
        Renamer(pinned, function.parameters).rename(function.body)


class Renamer:
    def __init__(self, pinned: set[ir.Variable], parameters: list[ir.Variable]) -> None:
        self.pinned = pinned
        self.parameters = {variable: Web() for variable in parameters}
        self.reaching: ChainMap[ir.Variable, Web] = ChainMap(dict(self.parameters))
        self.uses: list[tuple[ir.Node, ir.Variable, Web]] = []

    def rename(self, body: ir.Body) -> None:
        self.visit_all(body)
        for node, _, web in self.uses:
            if isinstance(node, ir.Read):
                web.join_sources()
        renamed = {web.root(): variable for variable, web in self.parameters.items()}
        for node, variable, web in self.uses:
            if web.root() not in renamed:
                # No function sees it. But one that is temporary may be assigned in a formula.
                renamed[web.root()] = replace(
                    variable, is_global=variable.is_global and variable.temporary
                )
            rename(node, {variable: renamed[web.root()]})

    def visit_all(self, nodes: Iterable[ir.Node]) -> None:
        for node in nodes:
            self.visit(node)

    def visit(self, node: ir.Node) -> None:
        match node:
            case ir.Read(variable=variable) if variable not in self.pinned:
                self.uses.append((node, variable, self.reaching.get(variable) or Web()))
            case ir.If(branches=branches, otherwise=otherwise):
                self.visit(branches[0].condition)
                self.either([branch.condition for branch in branches[1:]], [])
                self.either(*(branch.body for branch in branches), otherwise)
            case ir.Loop() | ir.Formula():
                self.visit_loop(node)
            case ir.Assign() | ir.Group() | ir.Let() | ir.Prim():
                self.visit_all(node.children())
                self.bind(node)
            case _ if children := node.children():
                self.either(children, [])
                self.bind(node)

    def bind(self, node: ir.Node) -> None:
        for variable in dict.fromkeys(node.binds()):
            if variable not in self.pinned:
                self.reaching[variable] = Web()
                self.uses.append((node, variable, self.reaching[variable]))

    def either(self, *ways: Iterable[ir.Node]) -> None:
        before, ends = self.reaching, []
        for way in ways:
            self.reaching = before.new_child()
            self.visit_all(way)
            ends.append(self.reaching)
        self.reaching = before
        for variable in dict.fromkeys(variable for end in ends for variable in end.maps[0]):
            before[variable] = Web(*(end.get(variable) for end in ends))

    def visit_loop(self, loop: ir.Node) -> None:
        head = head_of(loop)
        self.visit_all(head)
        rest = [child for child in loop.children() if child not in head]
        assigned = {variable for node in (loop, *ir.walk(*rest)) for variable in node.binds()}
        starts = {variable: Web(self.reaching.get(variable)) for variable in assigned}
        self.reaching.update(starts)
        first = len(self.uses)
        self.bind(loop)
        self.visit_all(rest)
        for node, variable, web in self.uses[first:]:
            if not isinstance(node, ir.Read):
                starts[variable].sources.append(web)
        self.reaching.update(starts)
