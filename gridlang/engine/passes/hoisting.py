"""Fetching a grid's table of neighbours once, before a loop in which the grid keeps its shape."""

from __future__ import annotations

from gridlang.engine.passes.rewriting import bottom_up, variable_of
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis


def run(program: ir.Program) -> None:
    analysis = Analysis(program)
    hoist(program.body, set(), analysis)
    for function in program.functions:
        hoist(function.body, set(function.parameters), analysis)


def hoist(body: ir.Body, ready: set[ir.Variable], analysis: Analysis) -> None:
    """`ready` holds the variables that are sure to have a value before these statements."""
    ready = set(ready)
    for number, statement in enumerate(body):
        head = getattr(statement, "source", None) or getattr(statement, "value", None)
        if isinstance(head, ir.Prim) and head.name.startswith(("grid.", "marks.")):
            ready.update(filter(None, map(variable_of, head.arguments)))
        if isinstance(statement, ir.Loop) and any(
            ir.is_prim(n, "grid.steps") for n in ir.walk(statement)
        ):
            effects = analysis.of(statement)
            tables = fetch_tables(statement, {grid for grid in ready if not effects.moves(grid)})
            body[number] = ir.Group(statement.span, [*tables, statement])
        for inner in blocks_of(statement):
            hoist(inner, ready, analysis)
        if isinstance(statement, ir.Assign):
            ready.update(statement.binds())


def blocks_of(statement: ir.Statement) -> list[ir.Body]:
    if isinstance(statement, ir.If):
        return [statement.otherwise, *(branch.body for branch in statement.branches)]
    return [getattr(statement, "body", [])]


def fetch_tables(loop: ir.Loop, steady: set[ir.Variable]) -> ir.Body:
    tables: dict[tuple[ir.Variable, object], ir.Assign] = {}

    def change(node: ir.Node) -> ir.Node:
        match node:
            case ir.Prim(
                name="grid.steps", arguments=[ir.Read(variable=grid), ir.Const(value=label), _]
            ) if grid in steady:
                fetch = tables.setdefault(
                    (grid, label), ir.Assign(loop.span, ir.temporary("steps", node.type), node)
                )
                return ir.read(node.span, fetch.binds()[0])
        return node

    loop.body = [bottom_up(statement, change) for statement in loop.body]
    return list(tables.values())
