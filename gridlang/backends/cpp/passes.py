"""Rewriting the IR before it is written as C++."""

from __future__ import annotations

from functools import reduce

from gridlang.backends.cpp import messages, plurals, wide
from gridlang.ir import nodes as ir
from gridlang.ir.types import BOOL, INT, PAIR, Type
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.passes import batches, hoisting
from gridlang.optimize.pipeline import optimize
from gridlang.optimize.rewriting import replace_statements, rewrite
from gridlang.runtime.values import COMPASS, SIDES

MAX_CHEAP_NODES = 12


def prepare(program: ir.Program, optimized: bool) -> None:
    messages.drop(program)
    wide.seal(program)
    if optimized:
        optimize(program, hoist)
        wide.fold_constants(program)
        batches.run(Unit(program))
        rewrite(program, without_branches)
    rewrite(program, by_index)
    rewrite(program, with_offsets)


def hoist(unit: Unit) -> None:
    plurals.run(unit)
    hoisting.run_for_64_bits(unit)


def by_index(node: ir.Node) -> ir.Node:
    """A write to a cell finds its index first, since that is where it fails."""
    match node:
        case ir.Do(value=ir.Prim(name="grid.[]=", arguments=[value, grid, position]) as write):
            body: ir.Body = []
            value, grid = ir.bind_temporary(value, body), ir.bind_temporary(grid, body, "grid")
            index = ir.Prim(write.span, INT, "grid.index", [grid, position])
            write.name, write.arguments = "grid.slot=", [value, grid, index]
            node.value = ir.after(body, write)
        case ir.Prim(name="grid.[]+=", arguments=[grid, position, amount]):
            body = []
            grid = ir.bind_temporary(grid, body, "grid")
            index = ir.Prim(node.span, INT, "grid.index", [grid, position])
            node.name, node.arguments = "grid.slot+=", [grid, index, amount]
            return ir.after(body, node)
    return node


def with_offsets(node: ir.Node) -> ir.Node:
    """The prelude's loop over the cells near one, when it is known which those are."""
    match node:
        case ir.For(source=ir.Prim(name="core.near", arguments=[grid, index, ir.Const() as flag])):
            offsets = ir.Const(flag.span, Type("seq", PAIR), COMPASS if flag.value else SIDES)
            node.source = ir.Prim(node.span, Type("seq", INT), "grid.near", [grid, index, offsets])
    return node


def without_branches(node: ir.Node) -> ir.Node:
    """Tests of cells are hard to predict, so those that cost little are worked out in full."""
    match node:
        case ir.Fold(kind="sum", body=body):
            node.body = counted(body)
        case ir.Logic(operands=[first, *others]) if node.type.name == "bool" and all(
            map(is_cheap, others)
        ):
            name = "bool.&" if node.operator == "and" else "bool.|"
            is_worth_it = is_cheap(first) and any(
                ir.is_prim(part, "grid.slot") for part in ir.walk(node)
            )
            if is_worth_it:
                return reduce(lambda a, b: ir.Prim(node.span, BOOL, name, [a, b]), others, first)
    return node


def counted(body: ir.Body) -> ir.Body:
    """In a sum, `if test: yield 1` as `yield test`."""

    def change(node: ir.Statement) -> ir.Body | None:
        match node:
            case ir.If(
                branches=[ir.Branch(body=[ir.Yield(value=ir.Const(value=1))]) as only], otherwise=[]
            ):
                if only.condition.type.name == "bool":
                    return [ir.Yield(node.span, only.condition)]
        return None

    return replace_statements(body, change)


def is_cheap(value: ir.Expression) -> bool:
    """Whether this is a comparison or two of cells and numbers, which cannot fail."""
    parts = list(ir.walk(value))
    return len(parts) <= MAX_CHEAP_NODES and all(map(is_cheap_step, parts))


def is_cheap_step(node: ir.Node) -> bool:
    match node:
        case ir.Compare() | ir.Const():
            return node.type.name in ("int", "bool", "text")
        case ir.Read(doubtful=False):
            return node.type.name in ("int", "bool", "grid")
        case ir.Prim(name="grid.slot" | "not" | "bool.&" | "bool.|"):
            return not node.type.parts
    return False
