"""Runs passes in order, and caches the analyses that they share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.verify import verify_if_asked


class Unit:
    """The program that the passes change in place, and what they have learnt about it."""

    def __init__(self, program: ir.Program) -> None:
        self.program = program
        self.simplified: set[tuple[ir.Node, ...]] = set()  # the nodes of each simplified body

    @cached_property
    def analysis(self) -> Analysis:
        """The program's effects. A pass that gives a function a new one calls `forget_effects`."""
        return Analysis(self.program)

    def forget_effects(self) -> None:
        vars(self).pop("analysis", None)

    def changed_bodies(self) -> list[ir.Body]:
        """The bodies that have changed since `mark_simplified` last saw them."""
        bodies = self.program.bodies()
        return [body for body in bodies if tuple(ir.walk(*body)) not in self.simplified]

    def mark_simplified(self, bodies: list[ir.Body]) -> None:
        self.simplified.update(tuple(ir.walk(*body)) for body in bodies)


Pass = Callable[[Unit], None]


def run_passes(unit: Unit, passes: Iterable[Pass]) -> None:
    for step in passes:
        step(unit)
        if not step.__module__.endswith(".pipeline"):  # a group has been checked after each pass
            verify_if_asked(unit.program, step.__module__)
