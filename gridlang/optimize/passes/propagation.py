"""Constant and copy propagation, and forward substitution of values that are read once.

A read of a variable that holds a constant, or a copy of another variable, becomes that. A value
that is named once and read once moves to its reader, if nothing in between could tell::

    wet = neighbors p where it > 0          print count(neighbors p where it > 0)
    print count(wet)

So the other passes see the same tree, however many names the program gave to its parts. Constants
are folded on the way, and `dead_code` then drops the assignments that are left unread.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from gridlang.ir import nodes as ir
from gridlang.ir.effects import VISIBLE
from gridlang.optimize import constants
from gridlang.optimize.flow import JUMPS, Flow
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.passes import canonicalize, dead_code
from gridlang.optimize.rewriting import cloned, height_of, is_atom, variable_of
from gridlang.optimize.usage import Usage, is_movable

# A value that is nested deeper than this keeps its name, so that a long program stays flat.
TALLEST_MOVED = 24
# One round makes work for the next, as when a condition becomes constant. Few need a third.
MOST_ROUNDS = 3


def run(unit: Unit) -> None:
    bodies = unit.changed_bodies()
    if not bodies:
        return
    canonicalize.run(bodies)
    for _ in range(MOST_ROUNDS):
        propagation = Propagation(unit, bodies)
        propagation.run(bodies)
        dead_code.run(bodies, propagation.analysis, propagation.usage.pinned)
        if not propagation.has_opened_up:
            break
    unit.mark_simplified(bodies)


class Known(NamedTuple):
    assignment: ir.Assign
    loop: object = None  # for a value that may move: in which loop,
    branch: object = None  # and if it can fail, in which branch


class Propagation(Flow[Known]):
    def __init__(self, unit: Unit, bodies: list[ir.Body]) -> None:
        super().__init__(unit)
        self.usage = Usage(unit, bodies)
        self.only_values = constants.only_values(self.usage)
        self.constants = constants.named_constants(self.usage, self.only_values)
        self.was_held_up = False  # whether a value could not move past another
        self.has_opened_up = False  # whether another round may find more

    def assigned(self, assignment: ir.Assign) -> None:
        variable, value = assignment.target, assignment.value
        if not isinstance(variable, ir.Variable):
            return
        if is_atom(value):
            if variable not in self.usage.pinned or isinstance(value, ir.Const):
                self.learn(variable, Known(assignment), [variable, variable_of(value)])
        elif self.usage.is_used_once(variable) and is_movable(value):
            effects = self.analysis.of(value)
            if effects.changes_nothing and height_of(value) <= TALLEST_MOVED:
                may_fail = effects.has("fails")
                known = Known(assignment, self.loop, self.branch if may_fail else None)
                self.learn(variable, known, [*effects.grounds(), *[*VISIBLE, JUMPS] * may_fail])

    def change(self, node: Any) -> Any:
        if isinstance(node, ir.Read):
            return self.value_of(node)
        if ir.is_prim(node, "core.kind"):
            if kind := constants.known_kind(node.arguments[0], self.only_values):
                return ir.const(node.span, kind)
        changed = constants.folded(node)
        self.has_opened_up |= isinstance(node, ir.If) and changed is not node
        return changed

    def value_of(self, read: ir.Read) -> ir.Expression:
        if read.variable in self.constants and not read.doubtful:
            return self.copy_of(self.constants[read.variable], read)
        known = self.recall(read.variable)
        if known is None:
            self.was_held_up |= read.variable in self.facts and self.usage.is_used_once(
                read.variable
            )
            return read
        assignment = known.assignment
        if known.loop is None:
            return self.copy_of(assignment.value, read)
        if known.loop is not self.loop or known.branch not in (None, self.branch):
            return read
        value, assignment.value = assignment.value, ir.const(assignment.span, 0)
        effects = self.analysis.of(value)
        self.note_effects(effects)
        self.has_opened_up |= self.was_held_up and effects.has("fails")
        return value

    def copy_of(self, atom: ir.Expression, read: ir.Read) -> ir.Expression:
        copy = cloned(atom)
        copy.span = read.span
        if isinstance(copy, ir.Read):
            self.usage.reads[copy.variable] += 1
        return copy
