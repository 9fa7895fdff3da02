"""A program on its way through the passes, with what one pass can leave for the next."""

from __future__ import annotations

from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis


class Unit(ir.Program):
    """It shares its lists with the program, so that the passes change both.

    A pass seldom gives a function a new effect, so one `Analysis` serves until one says so.
    """

    def __init__(self, program: ir.Program) -> None:
        vars(self).update(vars(program))
        self.analysis: Analysis | None = None
        self.settled: set[tuple[ir.Node, ...]] = set()  # the nodes of bodies that are simplified


def analysis_of(program: ir.Program) -> Analysis:
    if not isinstance(program, Unit):
        return Analysis(program)
    program.analysis = program.analysis or Analysis(program)
    return program.analysis


def forget_effects(program: ir.Program) -> None:
    if isinstance(program, Unit):
        program.analysis = None


def unsettled(program: ir.Program) -> list[ir.Body]:
    """The bodies that have changed since they were last `settled`."""
    known = program.settled if isinstance(program, Unit) else set()
    return [body for body in program.bodies() if tuple(ir.walk(*body)) not in known]


def settled(program: ir.Program, bodies: list[ir.Body]) -> None:
    if isinstance(program, Unit):
        program.settled.update(tuple(ir.walk(*body)) for body in bodies)
