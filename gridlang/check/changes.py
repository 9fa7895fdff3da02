"""Whether running a block may change what lies in a variable."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from gridlang.ir import nodes as ir
from gridlang.ir.points_to import Objects, PointsTo
from gridlang.ir.types import CONTAINERS


class Changes:
    """Most blocks use no container, so the points-to analysis is run only once one does."""

    def __init__(self, program: ir.Program) -> None:
        self.program = program
        self.by_block: dict[tuple[ir.Node, ...], Objects] = {}

    @cached_property
    def heap(self) -> PointsTo:
        return PointsTo(self.program)

    def containers(self, variable: ir.Variable, block: Sequence[ir.Node]) -> Objects:
        """The containers in the variable, to any depth, that the block may change."""
        if variable.temporary or not variable.type.contains(*CONTAINERS):
            return Objects()
        if tuple(block) not in self.by_block:
            self.by_block[tuple(block)] = self.heap.changed_by(*block)
        changed = self.by_block[tuple(block)] & self.heap.reached_from(variable)
        return Objects(found for found in changed if found.type.name in CONTAINERS)
