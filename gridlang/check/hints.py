"""The notes and hints that many of the checker's errors share."""

from __future__ import annotations

import re

from gridlang.check.context import Context, Note
from gridlang.diagnostics import Diagnostic, Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import Type

CONVERSIONS = {
    ("bool", "int"): "`int(...)` turns a truth value into 1 or 0",
    ("int", "bool"): "write `True` or `False`, or compare: `... != 0`",
    ("text", "int"): "`int(...)` reads a number from text",
    ("int", "text"): 'text is written in quotes, as in "1"; `str(...)` turns a number into text',
    (
        "float",
        "int",
    ): "`round(...)` or `int(...)` makes an integer; to keep floats, start from `0.0`",
    ("region", "grid"): "`copy(...)` makes a grid of a rectangle",
}


def conversion_hint(found: Type, wanted: Type) -> str:
    """How to get from a value of one type to the other."""
    if (found.name, wanted.name) in CONVERSIONS:
        return CONVERSIONS[found.name, wanted.name]
    if found.is_pair and wanted.name in ("int", "text", "bool"):
        return "for what the cell there holds, write `grid[p]`; for a part, `p.row` or `p.col`"
    if {found.name, wanted.name} == {"region", "list"} and (
        found.parts[0].is_pair or wanted.parts[0].is_pair
    ):
        return "`list(R)` makes a region a list of its positions"
    if found.name == "region":
        return "`values(R)` lists a region's cells, `count(R)` counts them, `R[0]` is a position"
    if wanted.is_pair and found.name == "seq":
        return "this tuple may have any length; make a pair of it: `(d[0], d[1])`"
    if wanted.is_pair:
        return "a position or direction is a pair, as in `(2, 3)`"
    if found.name in ("range", "tuple", "seq", "set") and wanted.name == "list":
        return "`list(...)` makes a list of it"
    return ""


def meeting_hint(left: Type, right: Type) -> str:
    """For two values that should be of one type, where neither is the wanted one."""
    if left.is_pair or left.name == "region":
        return conversion_hint(left, right) or conversion_hint(right, left)
    return conversion_hint(right, left) or conversion_hint(left, right)


def cell_hint(holder: Type, found: Type) -> str:
    """For text that meets a grid of integers, which may have been meant to be of characters."""
    is_of_integers = holder.name in ("grid", "region") and holder.parts[0].name == "int"
    if is_of_integers and found.name == "text":
        return "a grid of characters is read `of chars`, or made `filled` with a text"
    return ""


def origin(cx: Context, *values: ir.Expression) -> list[Note]:
    """Notes on where these values got their types."""
    variables = dict.fromkeys(variable_behind(cx, value) for value in values)
    return [origin_of(cx, variable) for variable in variables if variable]


def variable_behind(cx: Context, value: ir.Expression) -> ir.Variable | None:
    """The variable that the value is, or is a cell or an item of."""
    while True:
        if isinstance(value, ir.Prim) and value.name in ("grid.[]", "item", "lookup"):
            value = value.arguments[0]
        elif isinstance(value, ir.Read) and value.variable in cx.round.holders:
            value = cx.round.holders[value.variable]
        else:
            return value.variable if isinstance(value, ir.Read) else ir.home_of(value)


def origin_of(cx: Context, variable: ir.Variable) -> Note:
    label = f"`{variable.name}` is {variable.type} because of this"
    if variable.name in cx.predefined and variable.name != "grid":
        label += f", and hides the built-in `{variable.name}`"
    filled = [cx.filled[part] for part in variable.type.parts if part in cx.filled]
    return label, filled[0] if filled else variable.span


def hidden_phrase(cx: Context, span: Span) -> str:
    """A hint for source that starts with a variable, and would be a phrase but for that."""
    word = re.match(r"\w*", span.text[:100])
    if not word or not isinstance(cx.lookup(word[0]), ir.Variable):
        return ""
    for rule in cx.rules:
        if rule.usage.split()[0] == word[0]:
            return f"your variable `{word[0]}` hides the phrase `{rule.usage}`; rename it"
    return ""


def inside(block: ir.Statement, message: str, place: Span, hint: str) -> Diagnostic:
    return Diagnostic(message, place, hint, (("the block starts here", block.span),))
