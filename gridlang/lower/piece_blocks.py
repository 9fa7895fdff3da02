"""The rules of blocks and loops for pieces. They need effects, so they run on the finished IR."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy

from gridlang.check.changes import Changes
from gridlang.check.context import Round
from gridlang.check.hints import inside
from gridlang.diagnostics import Diagnostic, Span
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Analysis
from gridlang.ir.types import BOOL, INT, PAIR, Type
from gridlang.optimize.jumps import jumps_in
from gridlang.optimize.rewriting import replace_statements


def apply_piece_rules(program: ir.Program, found: Round) -> Iterator[Diagnostic]:
    if not program.kinds:
        return
    analysis, changes = Analysis(program), Changes(program)
    own = [program.body, *(f.body for f in program.functions if not f.is_built_in)]
    removable: dict[ir.Node, list[tuple[ir.Variable, ir.Variable]]] = {}
    for body in own:
        for node in ir.walk(*body):
            if not isinstance(node, ir.Loop | ir.Trial | ir.AtOnce):
                continue
            tables = [
                t for k in program.kinds for t in k.tables if changes.containers(t, node.body)
            ]
            match node:
                case ir.Trial():
                    node.restoring = (*node.restoring, *tables)
                    for table in tables:
                        table.volatile |= body is not program.body
                case ir.AtOnce() if tables:
                    yield rule_at_once(node, tables, changes)
                case ir.SkipCycles():
                    yield from rule_skip_cycles(node, program.kinds, analysis)
                case ir.UntilStable() if tables:
                    state = [t for k in program.kinds for t in (k.playing, *k.fields.values())]
                    found.watched_tables[node] = [table for table in state if table in tables]
                    yield from rule_until_stable(node, found.watched_tables[node])
                case ir.For():
                    removable[node] = [
                        (variable, kind.gone)
                        for variable in node.binds()
                        for kind in program.kinds
                        if variable.type.root is kind.type and not variable.temporary
                        if kind.gone in tables
                    ]

    def lowered(node: ir.Statement) -> ir.Body | None:
        if not isinstance(node, ir.Loop):
            return None
        node.body = replace_statements(node.body, lowered)
        if isinstance(node, ir.UntilStable) and node in found.watched_tables:
            return until_pieces_rest(node, found.watched_tables[node])
        return [*(skip_removed(node, *pair) for pair in removable.get(node, ())), node]

    for body in own:
        body[:] = replace_statements(body, lowered)


def rule_at_once(block: ir.AtOnce, tables: list[ir.Variable], changes: Changes) -> Diagnostic:
    culprits = [
        node
        for node in ir.walk(*block.body)
        if isinstance(node, ir.Statement) and any(changes.containers(t, [node]) for t in tables)
    ]
    hint = "to move them together, first make a list of where each goes, and then assign those"
    return inside(block, "a piece cannot change inside `at once`", culprits[-1].span, hint)


def rule_skip_cycles(
    loop: ir.SkipCycles, kinds: list[ir.PieceKind], analysis: Analysis
) -> Iterator[Diagnostic]:
    assigned = analysis.of(*loop.body).assigned
    for place in [assigned[kind.made] for kind in kinds if kind.made in assigned]:
        message = "each new piece differs from all before it, so the state would never repeat"
        yield inside(loop, message, place, "move the old pieces instead, or use a plain `repeat`")


def rule_until_stable(loop: ir.UntilStable, tables: list[ir.Variable]) -> Iterator[Diagnostic]:
    for table in tables:
        field = table.type.parts[-1]
        if field.name != "region" and field.contains("region", "heap"):
            message = f"`{table.name}` is {field}, so this loop could not tell whether it changed"
            yield Diagnostic(message, loop.span, "write `repeat until CONDITION:`")


def skip_removed(loop: ir.Loop, piece: ir.Variable, gone: ir.Variable) -> ir.Statement:
    """Have a loop skip a piece that is removed before its turn. The result goes before the loop::

    earlier = len(gone)
    for piece in ...:
        if gone.get(piece, -1) >= earlier: continue
    """
    span, earlier = loop.span, ir.temporary("earlier", INT)
    operands: list[ir.Expression] = [ir.read(span, gone), ir.read(span, piece), ir.const(span, -1)]
    order = ir.Prim(span, INT, "map.get", operands)
    is_removed = ir.Compare(span, BOOL, [">="], [order, ir.read(span, earlier)])
    loop.body.insert(0, ir.when(is_removed, [ir.Jump(span, "continue")]))
    return ir.Assign(span, earlier, ir.Prim(span, INT, "len", [ir.read(span, gone)]))


def until_pieces_rest(loop: ir.UntilStable, tables: list[ir.Variable]) -> ir.Body:
    """The loop watches only grids, so it is begun again if its last pass changed a piece::

    passes, changed = 0, True
    while changed:
        repeat until stable:
            counter = passes; passes += 1; changed = False; before = SNAPSHOT
            BODY
            changed = SNAPSHOT != before        # also before each `continue`
    """
    span, passes, changed = loop.span, ir.temporary("passes", INT), ir.temporary("changed", BOOL)
    before = ir.read(span, ir.temporary("before", snapshot(span, tables).type))

    def compare() -> ir.Statement:
        differs = ir.Compare(span, BOOL, ["!="], [snapshot(span, tables), copy(before)])
        return ir.Assign(span, changed, differs)

    own = jumps_in(loop.body, "continue")
    following = ir.Prim(span, INT, "int.+", [ir.read(span, passes), ir.const(span, 1)])
    loop.body = [
        *([ir.Assign(span, loop.counter, ir.read(span, passes))] if loop.counter else []),
        ir.Assign(span, passes, following),
        ir.Assign(span, changed, ir.const(span, False)),
        ir.Assign(span, before.variable, snapshot(span, tables)),
        *replace_statements(loop.body, lambda part: [compare(), part] if part in own else None),
        compare(),
    ]
    loop.counter = None
    return [
        ir.Assign(span, passes, ir.const(span, 0)),
        ir.Assign(span, changed, ir.const(span, True)),
        ir.While(span, ir.read(span, changed), [loop]),
    ]


def snapshot(span: Span, tables: list[ir.Variable]) -> ir.Expression:
    parts = [contents(span, table) for table in tables]
    return ir.Prim(span, Type("tuple", *(part.type for part in parts)), "tuple", parts)


def contents(span: Span, table: ir.Variable) -> ir.Expression:
    """A copy that can be compared. Regions cannot, so their positions stand for them."""
    if (field := table.type.parts[-1]).name != "region":
        return ir.Prim(span, table.type, "copy", [ir.read(span, table)])
    region, places = ir.temporary("region", field), Type("list", PAIR)
    regions = ir.Prim(span, Type("list", field), "map.values", [ir.read(span, table)])
    positions = ir.Prim(span, places, "region.positions", [ir.read(span, region)])
    loop = ir.For(span, region, regions, [ir.Yield(span, positions)])
    return ir.Fold(span, Type("list", places), "list", [loop])
