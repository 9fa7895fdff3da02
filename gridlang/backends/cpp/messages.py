"""Drops the code with which the standard library words its errors.

Under `run` Python gives the message, and an export says only as much as is known beforehand::

    place = "grid" if is_whole(area) else "box"
    fail(f"row {i} is outside the {place}", hint)        fail("row ... is outside the ...")
"""

from __future__ import annotations

from collections.abc import Mapping

from gridlang.ir import nodes as ir
from gridlang.ir.types import NOTHING
from gridlang.optimize.rewriting import blocks_of


def drop(program: ir.Program) -> None:
    for function in program.functions:
        if function.is_built_in and not is_fail(function):
            blocks = [block for node in ir.walk(*function.body) for block in blocks_of(node)]
            for block in [*blocks, function.body]:
                shorten(block)


def is_fail(function: ir.Function) -> bool:
    return function.is_built_in and function.name == "fail"


def shorten(block: ir.Body) -> None:
    """If the block ends by failing, drop what it works out just before."""
    match block[-1:]:
        case [ir.Do(value=ir.Call(function=called, arguments=[message, *_]))] if is_fail(called):
            pass
        case [ir.Do(value=ir.Prim(name="core.fail/2" | "core.fail/3", arguments=[message, *_]))]:
            pass
        case _:
            return
    if calls_the_program(block[-1]):
        return
    span, values = block.pop().span, dict[object, ir.Expression]()
    while block and isinstance(last := block[-1], ir.Assign) and not calls_the_program(last):
        if isinstance(last.target, ir.Variable):
            values.setdefault(last.target, last.value)
        block.pop()
    arguments: list[ir.Expression] = [ir.const(span, gist(message, values)), ir.const(span, "")]
    block.append(ir.Do(span, ir.Prim(span, NOTHING, "core.fail/2", arguments)))


def calls_the_program(node: ir.Node) -> bool:
    parts = (part for part in ir.walk(node) if isinstance(part, ir.Expression))
    return any(part.type.name == "formula" for part in parts)


def gist(message: ir.Expression, values: Mapping[object, ir.Expression] = {}) -> str:
    """As much of a message as is known before the run. `values` are those of some variables."""
    if isinstance(message, ir.Read):
        message = values.get(message.variable, message)
    if isinstance(message, ir.Const):
        return str(message.value)
    if isinstance(message, ir.Prim) and message.name in ("interpolate", "text.+"):
        return "".join(gist(p) if isinstance(p, ir.Const) else "..." for p in message.arguments)
    return "this cannot be done"
