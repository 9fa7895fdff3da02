"""Which variables `repeat until stable` watches.

The runtime sees every write to a grid that is older than the loop. A pass can also change things by
giving a name another grid, so the loop compares the grids that its *state* reaches: the variables
that bring grids into a pass. A variable that each pass assigns before it reads it is scratch. That
is decided from the program, so it does not matter what the name happens to hold.
"""

from __future__ import annotations

from collections.abc import Iterator

from gridlang.check.changes import Changes
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Effects, own_effects, reach
from gridlang.ir.liveness import live_on_entry
from gridlang.ir.ownership import sole_owners


def watched_by(loop: ir.UntilStable, effects: Effects, changes: Changes) -> tuple[ir.Variable, ...]:
    program, inside = changes.program, list(reach(*loop.body))
    changing = [
        variable
        for variable in {**effects.assigned, **effects.used}
        if variable.type.contains("grid") and not variable.temporary
        if variable in effects.assigned
        or any(found.type.contains("grid") for found in changes.containers(variable, loop.body))
    ]
    older = {program.grid, *given_values_outside(loop, program)}
    carried = {program.grid, *live_on_entry(loop.body)}
    looked_at = {node.variable for node in inside if isinstance(node, ir.Read) and not node.tally}
    looked_at.update(effects.assigned)  # a list that is only added to is a log
    candidates = [variable for variable in changing if variable in older and variable in looked_at]
    state = [variable for variable in candidates if variable in carried]
    scratch = (set(changing) | sole_owners(inside)) - carried
    if state or any(home not in scratch for node in inside for home in grids_written_by(node)):
        return tuple(state)
    return tuple(candidates)  # they are all that this loop can be about


def given_values_outside(loop: ir.Loop, program: ir.Program) -> Iterator[ir.Variable]:
    waiting: list[ir.Node] = list(program.body)
    called = set()
    while waiting:
        node = waiting.pop()
        yield from node.binds()
        if isinstance(node, ir.Call) and node.function not in called:
            called.add(node.function)
            yield from node.function.parameters
            waiting += node.function.body
        waiting += node.children() if node is not loop else []


def grids_written_by(node: ir.Node) -> list[ir.Variable | None]:
    """The variables that hold them, with None where that is not plain to see."""
    if "writes" not in own_effects(node) or isinstance(node, ir.Trial):
        return []
    operands = [child for child in node.children() if isinstance(child, ir.Expression)]
    return [ir.home_of(place) for place in operands if place.type.contains("grid", "region")]
