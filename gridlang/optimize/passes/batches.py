"""Lowers `at once` over a whole grid to direct writes into a copy of the cells.

The general `at once` keeps each write in a table, to find conflicts. None can arise if every write
is a `+=`, or if each pass writes only its own cell, once. And a loop over every cell costs as much
as the copy does anyway::

    new = copy of the cells
    for i in indices: ... new[j] += share ...
    the grid takes new

A back end runs this itself, once it has made every write to a cell one by index.
"""

from __future__ import annotations

from gridlang.ir import nodes as ir
from gridlang.ir.effects import own_effects, reach
from gridlang.ir.types import Type
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import (
    blocks_of,
    do,
    everything,
    prim,
    rewrite,
    under,
    ungrouped,
    variable_of,
)

WRITES = ("grid.slot=", "grid.slot+=")


def run(unit: Unit) -> None:
    if not any(isinstance(node, ir.AtOnce) for node in everything(unit.program)):
        return
    analysis, nested = unit.analysis, under(unit.program, ir.AtOnce)

    def change(block: ir.Node) -> ir.Node:
        if not isinstance(block, ir.AtOnce) or block in nested or not is_self_contained(block):
            return block
        loop = next(filter(whole_grid, ungrouped(block.body)), None)
        grid = whole_grid(loop)
        if not isinstance(loop, ir.For) or grid is None or analysis.of(block).moves(grid):
            return block
        writes = [
            node for node in ir.walk(block) if isinstance(node, ir.Prim) and node.name in WRITES
        ]
        if not writes or not cannot_conflict(writes, loop, grid):
            return block
        span, new = block.span, ir.temporary("new", Type("list", grid.type.parts[0]))
        for write in writes:
            write.arguments[write.name == "grid.slot="] = ir.read(span, new)
            write.name = "table.[]=" if write.name == "grid.slot=" else "table.[]+="
            if write.name == "table.[]+=" and isinstance(amount := write.arguments[2], ir.Prim):
                if amount.name == "int.negate":
                    write.name, write.arguments[2] = "table.[]-=", amount.arguments[0]
        copied = ir.Assign(span, new, prim(span, new.type, "grid.copy_cells", grid))
        return ir.Group(span, [copied, *block.body, do(span, "grid.land", grid, new)])

    rewrite(unit.program, change)
    unit.forget_effects()


def is_self_contained(block: ir.AtOnce) -> bool:
    """Whether the block is left only at its end, and writes only single cells, in its own lines."""
    own = set(ir.walk(*block.body))
    looped = set(ir.walk(*(node for node in own if isinstance(node, ir.Loop))))
    return not any(
        ir.is_prim(node, "stop")
        or isinstance(node, ir.AtOnce)
        or (
            node in own
            and (isinstance(node, ir.Return) or isinstance(node, ir.Jump) and node not in looped)
        )
        or ("writes" in own_effects(node) and not (node in own and ir.is_prim(node, *WRITES)))
        for node in reach(*block.body)
    )


def whole_grid(loop: ir.Node | None) -> ir.Variable | None:
    """The grid, if this is a loop over all of its indices."""
    if isinstance(loop, ir.For) and ir.is_prim(loop.source, "grid.indices"):
        return variable_of(loop.source.children()[0])
    return None


def most_writes(body: ir.Body) -> int:
    """How many cells one way through the statements may write; 2 stands for many."""
    total = 0
    for statement in body:
        if isinstance(statement, ir.If | ir.Group):
            total += max(map(most_writes, blocks_of(statement)))
            inner = [branch.condition for branch in vars(statement).get("branches", ())]
        else:
            inner = [statement]
        writes = [node for node in ir.walk(*inner) if ir.is_prim(node, *WRITES)]
        is_one = isinstance(statement, ir.Do) and writes == [statement.value]
        total += 1 if is_one else 2 * bool(writes)
    return total


def cannot_conflict(writes: list[ir.Prim], loop: ir.For, grid: ir.Variable) -> bool:
    cells = [write.arguments[write.name == "grid.slot=" :][:2] for write in writes]
    adds = [write for write in writes if write.name == "grid.slot+="]
    if any(variable_of(target) is not grid for target, _ in cells) or (
        adds and grid.type.parts[0].name != "int"
    ):
        return False
    is_own = all(variable_of(index) is loop.target for _, index in cells)
    return len(adds) == len(writes) or (is_own and most_writes(loop.body) <= 1)
