"""A verb that only moves cells, on a plural that depends only on the grid's shape.

`turn blocks 2 clockwise` makes a region of each block and turns it. But with the same shape and the
same numbers it always moves the same cells to the same places, so the runtime can learn that once::

    for _ in rehearsal(grid, (SITE, size)):    # no passes at all once it has been learnt
        for each in blocks(whole(grid), size): turn(each, "clockwise")
"""

from __future__ import annotations

from itertools import count

from gridlang.engine.passes.rewriting import INTEGERS, prim, rewrite
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.types import INT, Type


def run(program: ir.Program) -> None:
    analysis, sites = Analysis(program), count()

    def change(node: ir.Node) -> ir.Node:
        match node:
            case ir.For(source=plural, body=[ir.Do(value=ir.Apply() as verb)]) if only_moves(
                node, verb
            ):
                effects = analysis.of(plural)
                inputs = [v for v in analysis.of(node).used if not binds(node, v)]
                grids = [variable for variable in inputs if not variable.type.is_immutable]
                is_geometric = effects.changes_nothing and not effects.has("reads", "inspects")
                if is_geometric and len(grids) == 1 and grids[0].type.name == "grid":
                    numbers = [variable for variable in inputs if variable is not grids[0]]
                    key = prim(
                        node.span,
                        Type("tuple"),
                        "tuple",
                        ir.const(node.span, next(sites)),
                        *numbers,
                    )
                    passes = prim(node.span, INTEGERS, "grid.rehearsal", grids[0], key)
                    return ir.For(node.span, ir.temporary("_", INT), passes, [node])
        return node

    rewrite(program, change)


def binds(loop: ir.For, variable: ir.Variable) -> bool:
    return variable.temporary and any(variable in node.binds() for node in ir.walk(loop))


def only_moves(loop: ir.For, verb: ir.Apply) -> bool:
    """Whether the loop is a plural's, and gives its verb nothing but plain values, none a cell."""
    given = zip(verb.phrase.parameters, verb.arguments, strict=True)
    return (
        verb.phrase.declaration.moves
        and not verb.phrase.family.is_plugin
        and loop.source.type.is_plural
        and all(variable.temporary for variable in loop.binds())
        and all(
            argument is None
            for parameter, argument in given
            if "Cell" in parameter.role and parameter is not verb.phrase.parameters[0]
        )
        and all(
            isinstance(part, ir.Const | ir.Read) or ir.is_prim(part, "region.box")
            for argument in verb.children()
            for part in ir.walk(argument)
        )
        and not any(
            isinstance(part, ir.Call) or isinstance(part, ir.Apply) and part.phrase.family.is_plugin
            for part in ir.walk(loop.source)
        )
    )
