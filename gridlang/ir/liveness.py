"""Liveness analysis: which variables bring a value into a piece of program.

A variable is *live* on entry if the piece may read it before it has given it a value. When unsure,
this calls a variable live.
"""

from __future__ import annotations

from collections.abc import Sequence

from gridlang.ir import nodes as ir

Flow = tuple[set[ir.Variable], set[ir.Variable]]  # those live on entry; those sure to be assigned


def live_on_entry(body: ir.Body) -> set[ir.Variable]:
    return Liveness().of_all(body)[0]


class Liveness:
    def __init__(self) -> None:
        self.functions: dict[ir.Function, Flow] = {}

    def of_all(self, nodes: Sequence[ir.Node]) -> Flow:
        live: set[ir.Variable] = set()
        assigned: set[ir.Variable] = set()
        for node in nodes:
            reads, assigns = self.of(node)
            live |= reads - assigned
            assigned |= assigns
        return live, assigned

    def of(self, node: ir.Node) -> Flow:
        match node:
            case ir.Read(variable=variable):
                return {variable}, set()
            case ir.Prim(name=name, arguments=[ir.Read() as items]) if name.endswith(".clear"):
                return set(), {items.variable}
            case ir.If(branches=branches, otherwise=otherwise):
                ways = [self.of_all(otherwise), *(self.of_all(b.children()) for b in branches)]
                live, assigned = zip(*ways, strict=True)
                return set.union(*live), set.intersection(*assigned)
            case ir.Loop(body=body):
                head = [child for child in node.children() if isinstance(child, ir.Expression)]
                return self.of_all(head)[0] | (self.of_all(body)[0] - set(node.binds())), set()
            case ir.Call(function=function, arguments=arguments):
                reads, assigns = self.of_function(function)
                return self.of_all(arguments)[0] | reads, assigns
            case ir.Logic() | ir.Choice() | ir.Compare() | ir.Formula() | ir.Trial():
                return set().union(*(self.of_parts(node))), set()
        reads, assigns = self.of_all(node.children())
        return reads, assigns | set(node.binds())

    def of_parts(self, node: ir.Node) -> list[set[ir.Variable]]:
        """What is live in a node that may skip some of its parts, or take back what they did."""
        if isinstance(node, ir.Trial):
            return [self.of_all(node.body)[0]]
        return [self.of(child)[0] for child in node.children()]

    def of_function(self, function: ir.Function) -> Flow:
        if function not in self.functions:
            self.functions[function] = set(), set()  # a call of itself reads nothing new
            live, assigned = self.of_all(function.body)
            if any(isinstance(node, ir.Return) for node in ir.walk(*function.body[:-1])):
                assigned = set()
            self.functions[function] = (
                {variable for variable in live if variable.is_global},
                {variable for variable in assigned if variable.is_global},
            )
        return self.functions[function]
