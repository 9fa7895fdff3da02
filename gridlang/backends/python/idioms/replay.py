"""Memoizes the permutation that a cell-moving verb makes on a plural of fixed geometry.

`turn blocks 2 clockwise` makes a region of each block and turns it. But with the same shape and the
same numbers it always moves the same cells to the same places, so the runtime can learn that once::

    for _ in replay(grid, (SITE, size)):    # no passes at all once it has been learnt
        for each in blocks(whole(grid), size): turn(each, "clockwise")
"""

from __future__ import annotations

from itertools import count

from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, Type
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.rewriting import INTEGERS, everything, prim, rewrite
from gridlang.optimize.usage import Usage


def run(unit: Unit) -> None:
    if not any(isinstance(n, ir.Apply) and n.phrase.moves for n in everything(unit.program)):
        return
    analysis, usage, sites = unit.analysis, Usage(unit), count()

    def change(node: ir.Node) -> ir.Node:
        match node:
            case ir.For(source=plural, body=[ir.Do(value=ir.Apply() as verb)]) if only_moves(
                node, verb
            ) and (own := usage.own_variables(node)):
                effects = analysis.of(plural, *verb.children())
                inputs = [v for v in analysis.of(node).used if v not in own]
                grids = [variable for variable in inputs if not variable.type.is_immutable]
                is_geometric = effects.changes_nothing and not effects.has("reads", "inspects")
                if is_geometric and len(grids) == 1 and grids[0].type.name == "grid":
                    numbers = [variable for variable in inputs if variable is not grids[0]]
                    key = prim(
                        node.span,
                        Type("tuple", INT, *(number.type for number in numbers)),
                        "tuple",
                        ir.const(node.span, next(sites)),
                        *numbers,
                    )
                    passes = prim(node.span, INTEGERS, "grid.replay", grids[0], key)
                    return ir.For(node.span, ir.temporary("_", INT), passes, [node])
        return node

    rewrite(unit.program, change)


def only_moves(loop: ir.For, verb: ir.Apply) -> bool:
    """Whether the loop is a plural's, and gives its verb nothing but plain values, none a cell."""
    phrase = verb.phrase
    if not (phrase.moves and loop.source.type.is_plural):
        return False
    others = list(zip(phrase.parameters, verb.arguments, strict=True))[1:]
    is_plain = all(
        argument is None or (isinstance(argument, ir.Const | ir.Read) and "Cell" not in wanted.role)
        for wanted, argument in others
    )
    return is_plain and all(map(is_predictable, ir.walk(loop)))


def is_predictable(node: ir.Node) -> bool:
    """A region that names a cell twice fails or not by what the cells hold."""
    if isinstance(node, ir.Read):
        return not node.doubtful  # the key reads every variable, though the statement might not
    if isinstance(node, ir.Apply):
        return not (node.phrase.is_plugin or node.phrase.offsets)
    return not (isinstance(node, ir.Call) or ir.is_prim(node, "grid.cells"))
