"""Calls of the library that read as one thing and would do another.

Each is refused with a hint that spells both meanings.
"""

from __future__ import annotations

from copy import copy
from functools import partial

from gridlang.check.arguments import Arguments
from gridlang.check.coercion import RECTANGLES, is_position, names_cells
from gridlang.check.context import Context, brief
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.signatures import same
from gridlang.ir.types import Type
from gridlang.lower.spaces import is_place, operand_of
from gridlang.syntax import nodes

# Operations that give the items of their first argument, or some of them.
KEEP_ITEMS = (
    "as.list", "as.seq", "as.set", "sorted", "call.reversed", "slice",
    "grid.whole", "region.positions", "region.slice", "current",
)  # fmt: skip


def are_positions(call: Arguments, item: Type) -> bool:
    return is_position(item) or is_position(item, call.cx.grid.type.rank or 2)


def argument_name(call: Arguments, otherwise: str) -> str:
    """How a hint writes the first argument."""
    first = call.node.arguments[0]
    return first.name if isinstance(first, nodes.Name) else otherwise


def refuse_sum_of_positions(call: Arguments, item: Type) -> None:
    if are_positions(call, item):
        ps = argument_name(call, "ps")
        hint = (
            f"write `sum(values({ps}))` for what the cells hold, or "
            f"`(sum(p.row for p in {ps}), sum(p.col for p in {ps}))` for the positions"
        )
        message = "`sum` could add these positions, or what their cells hold"
        raise call.cx.refuse(message, call.span, hint)


def refuse_text_of_positions(call: Arguments) -> None:
    """`text` and `bits` read the cells of a region, but the items of a list."""
    cx, arguments = call.cx, call.node.arguments
    if not arguments or call.cx.uses_core:
        return
    values = cx.values(arguments)
    type, name, ps = values[0].type, call.name, argument_name(call, "ps")
    looks_for_position = any(value.type.rank for value in values[1:])
    if names_cells(type, cx.grid.type.rank or 2) and not type.rank and not looks_for_position:
        rest = ", V" * (len(values) > 1)
        own = "str(p)" if name == "text" else "p == q"
        hint = (
            f"write `{name}(values({ps}){rest})` for what the cells hold, "
            f"or `{name}({own} for p in {ps})` for the positions"
        )
        message = f"`{name}` would read these positions, not what their cells hold"
        raise cx.refuse(message, call.span, hint)
    for argument, value in zip(arguments, values, strict=True):
        cx.round.ready[argument] = partial(copy, value)  # so that the call does not check it again


def refuse_truth_of_items(call: Arguments, source: ir.Expression, item: Type) -> None:
    """`any` and `all` of tuples, records or grids, none of which is true or false."""
    if item.name not in ("tuple", "record", "grid"):
        return
    name, xs = call.name, argument_name(call, "xs")
    hint = f"say what to test: `{name}(... for x in {xs})`"
    if is_place(source.type):
        hint = f"say what to test: `{name}(... for x in values({argument_name(call, 'R')}))`"
    elif are_positions(call, item):
        hint = f"write `{name}(values({xs}))` for what the cells hold, or `len({xs}) > 0`"
    message = f"`{brief(source.span)}` is {source.type}, and they are neither true nor false"
    raise call.cx.refuse(message, call.span, hint)


def refuse_truth_of_choice(call: Arguments, source: ir.Expression) -> None:
    """`any(xs where ...)` and `all(xs where ...)` test the chosen items, not the condition."""
    cx, name, [node] = call.cx, call.name, call.node.arguments
    is_difference = isinstance(node, nodes.Phrase) and node.rule.name == "differing"
    if not (isinstance(node, nodes.Where) or is_difference):
        return
    if is_place(source.type):
        message = f"`{name}` would test what these cells hold, not whether there are any"
        chosen = "R differing from X" if is_difference else "R where ..."
        hint = f"write `count({chosen}) > 0`, or `{name}(values({chosen}))` for what they hold"
        raise cx.refuse(message, call.span, hint)
    if name == "all" or not source.type.is_plural:  # a region with any cells is true
        message = f"`{name}` would test the items that pass, not the condition"
        hint = f"write `{name}(CONDITION for x in xs)`, or `{name}(x for x in xs if CONDITION)`"
        raise cx.refuse(message, call.span, hint)


def refuse_count_of_value(call: Arguments, items: ir.Expression, *wanted: ir.Expression) -> None:
    """`find(V)` searches the grid and `find(V, R)` a region, but `count` takes the place first."""
    cx, type, shown = call.cx, items.type, brief(items.span)
    if call.cx.uses_core:
        return
    if wanted:
        refuse_count_in_text(call, items, wanted[0])
        return
    is_cell = cx.grid.type.name == "grid" and same(type, cx.grid.type.parts[0])
    if type.name in ("text", "int", "bool", "float") or (is_cell and type.is_immutable):
        hint = f"write `count(grid, {shown})` for the cells that hold it"
        if type.name == "text" or type.parts:
            hint += f", or `len({shown})` for its length"
        raise cx.refuse(f"`count` is not told where to look for `{shown}`", call.span, hint)


def refuse_count_in_text(call: Arguments, text: ir.Expression, wanted: ir.Expression) -> None:
    if text.type.name != "text":
        return
    whole, part = brief(text.span), brief(wanted.span)
    if isinstance(text, ir.Const) and len(text.value) == 1 and not isinstance(wanted, ir.Const):
        hint = f"write `count({part}, {whole})`, or `{part} == {whole}` to compare them"
        raise call.cx.refuse("`count` takes the place to look in first", call.span, hint)
    if isinstance(wanted, ir.Const) and wanted.type.name == "text" and len(wanted.value) != 1:
        message = f"`count` goes through single characters, so it would never find {part}"
        hint = f"write `{whole}.count({part})`, or `count({whole}.split(), {part})` for words"
        raise call.cx.refuse(message, call.span, hint)


def refuse_size_of_set_of_region(call: Arguments, value: ir.Expression) -> None:
    """`len(set(row 0))` reads as the number of different values."""
    items = operand_of(value, "as.set")
    if items and operand_of(items, "region.positions") and not call.cx.uses_core:
        hint = "write `len(set(values(R)))` for the different values, or `count(R)` for cells"
        message = "this would count different positions, not different values"
        raise call.cx.refuse(message, call.span, hint)


def refuse_tuple_of_region(call: Arguments, source: ir.Expression) -> None:
    """`tuple(row 0)` reads as a frozen copy, but is the same whatever the cells hold."""
    if call.name == "tuple" and has_fixed_positions(source) and not call.cx.uses_core:
        name = argument_name(call, "R")
        hint = (
            f"write `tuple(values({name}))` for what it holds, "
            f"or `tuple(p for p in {name})` for the positions"
        )
        message = "this would freeze positions, not what their cells hold"
        raise call.cx.refuse(message, call.span, hint)


def refuse_comparing_positions(cx: Context, span: Span, *sides: ir.Expression) -> None:
    """`sorted(row 0) == sorted(row 1)` reads as a test of what the rows hold."""
    are_listed = all(has_fixed_positions(side) and not is_place(side.type) for side in sides)
    if are_listed and not cx.uses_core:
        hint = "write `values(R)` for what a region holds, or `[p for p in R]` for its positions"
        cx.refuse("this would compare positions, not what their cells hold", span, hint)


def has_fixed_positions(value: ir.Expression) -> bool:
    """Whether this is a grid, a rectangle, a line, a ring or a tour, or the positions of one.

    Their positions do not depend on what cells hold, so a program seldom means to compare them.
    """
    while inner := operand_of(value, *KEEP_ITEMS):
        value = inner
    return value.type.name == "grid" or value.type.kind in (*RECTANGLES, "line", "ring", "tour")
