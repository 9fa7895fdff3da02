"""Definite assignment analysis: marks the reads of variables that might have no value yet.

Any other read cannot fail, so the engine may do it earlier or later than the program says, or not
at all. A *doubtful* read stays where it is. When unsure, this calls a read doubtful.
"""

from __future__ import annotations

from collections.abc import Sequence

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis


def mark_doubtful_reads(program: ir.Program) -> None:
    summaries = Analysis(program).summaries
    late: set[ir.Variable] = set()  # the global variables that some call might come too soon for

    def after(nodes: Sequence[ir.Node], before: set[ir.Variable]) -> set[ir.Variable]:
        """The variables that are sure to have a value after these nodes."""
        ready = set(before)
        for node in nodes:
            visit(node, ready)
        return ready

    def visit(node: ir.Node, ready: set[ir.Variable]) -> None:
        match node:
            case ir.Read(variable=variable):
                node.doubtful = not (variable.temporary or variable in ready)
            case ir.Assign() | ir.Group():
                for child in node.children():
                    visit(child, ready)
                ready.update(node.binds())
            case ir.If(branches=branches, otherwise=otherwise):
                ways = [after(branch.children(), ready) for branch in branches]
                ready |= after(otherwise, ready).intersection(*ways)
            case ir.Loop(body=body):
                head = [child for child in node.children() if isinstance(child, ir.Expression)]
                after(head, ready)
                after(body, ready.union(node.binds()))
            case ir.AtOnce() | ir.Trial() | ir.Let() | ir.Fold():
                after(node.children(), ready)
            case _:
                for child in node.children():
                    visit(child, ready)
                if isinstance(node, ir.Call):
                    late.update(summaries[node.function].used.keys() - ready)

    after(program.body, {program.grid} if program.takes_grid else set())
    for function in program.functions:
        after(function.body, {*function.parameters, *(summaries[function].used.keys() - late)})
