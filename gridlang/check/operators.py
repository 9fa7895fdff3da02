"""Arithmetic and comparison. An operator is looked up among the primitives of its left side."""

from __future__ import annotations

from copy import copy

from gridlang.check.algebra import combined
from gridlang.check.coercion import (
    as_float,
    each,
    exactly,
    is_position,
    prim,
    require_ordered,
)
from gridlang.check.context import Context, GiveUp, checks, stand_in
from gridlang.check.expressions import condition
from gridlang.check.hints import (
    cell_hint,
    meeting_hint,
    origin,
    variable_behind,
)
from gridlang.check.lookalikes import refuse_comparing_positions
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.types import BOOL, FLOAT, INT, Type, position_type, unify
from gridlang.lower.frozen import as_key, is_frozen, like, thawed
from gridlang.lower.pieces import uncopied
from gridlang.syntax import nodes


def family(type: Type) -> str:
    return "pair" if type.is_pair else "int" if type.is_number else type.name


@checks(nodes.Unary)
def check_unary(cx: Context, node: nodes.Unary) -> ir.Expression:
    if node.operator == "not":
        return ir.Prim(node.span, BOOL, "not", [condition(cx, node.operand)])
    operand = cx.known(node.operand)
    if operand.type.name == "float" and node.operator != "~":
        return operand if node.operator == "+" else prim(cx, node.span, "float.negate", operand)
    if node.operator == "-" and operand.type.rank > 2 and operand.type.name == "tuple":
        return binary(cx, node.span, "*", operand, ir.const(node.span, -1))
    if node.operator == "+":
        return prim(cx, node.span, "int.+", ir.const(node.span, 0), operand)
    if node.operator == "-" and operand.type.is_pair:
        return prim(cx, node.span, "pair.negate", operand)
    return prim(cx, node.span, "int.negate" if node.operator == "-" else "int.invert", operand)


@checks(nodes.Binary)
def check_binary(cx: Context, node: nodes.Binary) -> ir.Expression:
    return binary(cx, node.span, node.operator, cx.attempt(node.left), cx.attempt(node.right))


def binary(
    cx: Context, span: Span, operator: str, left: ir.Expression, right: ir.Expression
) -> ir.Expression:
    for unknown, other in (left, right), (right, left):
        if unknown.type.name == "?":
            return guess(cx, span, operator, unknown, other)
    for side in left, right:
        for part in side.type.parts if side.type.name == "tuple" else ():
            cx.require_known(side, part)
    left, right = thawed(left), thawed(right)
    if is_real(left.type) and is_real(right.type):
        if operator == "/" and left.type.is_number and right.type.is_number:
            return prim(cx, span, "int./", left, right)
        if "float" in (left.type.name, right.type.name):
            left, right = as_float(left), as_float(right)
    if left.type.name == "tuple" and left.type.rank > 2 and operator in ("+", "-", "*"):
        if right.type.is_number if operator == "*" else unify(left.type, right.type):
            return part_by_part(cx, span, operator, left, right)
    if operator == "*" and left.type.is_number and not right.type.is_number:
        body: ir.Body = []
        count = ir.bind_temporary(left, body)
        return ir.after(body, binary(cx, span, "*", right, count))
    if found := moved(cx, span, operator, left, right) or combined(cx, span, operator, left, right):
        return found
    owner = owner_of(operator, left.type, right.type)
    if owner is None:
        raise no_operator(cx, span, operator, left, right)
    if operator == "*" and owner == "list" and not left.type.parts[0].is_immutable:
        hint = "make each anew, as in `[[0] * w for _ in 1..h]`, or use `new grid h by w filled 0`"
        raise cx.refuse("this would repeat one shared item, not copy it", span, hint)
    if owner == "seq" and left.type.name == "tuple":
        left = exactly(cx, left, right.type)
    return prim(cx, span, f"{owner}.{operator}", left, right)


def moved(
    cx: Context, span: Span, operator: str, left: ir.Expression, step: ir.Expression
) -> ir.Expression | None:
    """`R + d` or `R - d`, if this is one."""
    is_step = left.type.name == "region" and is_position(step.type, left.type.rank)
    if not is_step or operator not in ("+", "-"):
        return None
    step = binary(cx, step.span, "*", step, ir.const(span, -1)) if operator == "-" else step
    return cx.built_in(span, "region_moved", left, step)


def is_real(type: Type) -> bool:
    return type.is_number or type.name == "float"


def part_by_part(
    cx: Context, span: Span, operator: str, left: ir.Expression, right: ir.Expression
) -> ir.Expression:
    """Arithmetic on a position of three or more axes."""
    body: ir.Body = []
    sides = [ir.bind_temporary(left, body), ir.bind_temporary(right, body)]
    parts: list[ir.Expression] = []
    for number in range(left.type.rank):
        own = [ir.field_of(span, copy(s), number) if s.type.parts else copy(s) for s in sides]
        parts.append(prim(cx, span, f"int.{operator}", *own))
    return ir.after(body, ir.Prim(span, left.type, "tuple", parts))


def owner_of(operator: str, left: Type, right: Type) -> str | None:
    """The family of primitives that has this operator for these sides."""
    if left.name == right.name == "bool" and f"bool.{operator}" in PRIMITIVES:
        return "bool"
    owner, partner = family(left), family(right)
    if {owner, partner} == {"seq", "tuple"}:  # not a pair, of which `+` could mean two things
        owner = partner = "seq"
    fits = partner == ("int" if operator == "*" and owner != "float" else owner)
    return owner if fits and f"{owner}.{operator}" in PRIMITIVES else None


def guess(
    cx: Context, span: Span, operator: str, unknown: ir.Expression, other: ir.Expression
) -> ir.Expression:
    """The likely type when one side's is not known yet, which is how `n * f(n - 1)` gets one."""
    if not ir.is_prim(unknown, "none"):
        cx.round.unknown.append(unknown)
    if operator == "/" or other.type.name == "float":
        return ir.Prim(span, FLOAT, "none", [other])
    if other.type.name == "?" or operator in ("*", "..", "..<"):
        raise GiveUp
    return ir.Prim(span, INT if other.type.is_number else other.type, "none", [other])


def no_operator(
    cx: Context, span: Span, operator: str, left: ir.Expression, right: ir.Expression
) -> GiveUp:
    hint = meeting_hint(left.type, right.type)
    sides = {family(left.type), family(right.type)}
    if operator in ("%", "+") and left.type.name == "text":
        hint = 'put values into text with an f-string, as in f"{n} cells"'
    elif operator == "%" and left.type.is_pair:
        hint = "`wrap(p)` brings a position back inside the grid"
    elif left.type.name in ("grid", "region") and right.type.name in ("grid", "region"):
        hint = "regions combine as `R | S`, `R & S` and `R except S`, and grids with `tiled`"
    elif left.type.name in ("grid", "region"):
        hint = "change cells with `fill R with it + 1`, and drop some with `R except X`"
    elif right.type.name == "region" and operator in ("&", "|"):
        hint = "give regions or positions, and a phrase in brackets: `(row 0) & R`"
    elif left.type.is_pair and right.type.name == "region":
        hint = "to move a region, put it first: `R + d`"
    elif sides == {"pair", "int"}:
        hint = "a step from a position is `p + right` or `p + (0, 1)`, and its cell is `grid[p]`"
    elif sides == {"pair", "seq"}:
        hint = "to add, make a pair of the tuple: `(d[0], d[1])`; to join, write `tuple(p)`"
    message = f"`{operator}` does not work on {left.type} and {right.type}"
    return cx.refuse(message, span, hint, *origin(cx, left, right))


@checks(nodes.Compare)
def check_compare(cx: Context, node: nodes.Compare) -> ir.Expression:
    operands = [cx.attempt(operand) for operand in node.operands]
    if any(ir.is_prim(operand, "none") for operand in operands):
        return ir.Prim(node.span, BOOL, "none", operands)
    if node.operators[0] in ("in", "not in"):
        found = membership(cx, node.span, *operands)
        return found if node.operators[0] == "in" else ir.Prim(node.span, BOOL, "not", [found])
    if is_test_of_bounds(node.operators, operands):
        message = "positions compare in reading order, so this does not test each axis"
        hint = "write `p in grid` or `p in box a to b`; for reading order, `a <= p and p < b`"
        cx.refuse(message, node.span, hint)
    if any(operand.type.name == "float" for operand in operands):
        operands = list(map(as_float, operands))
    operands = list(map(thawed, operands))
    operands = [operands[0], *(like(operand, operands[0].type) for operand in operands[1:])]
    for operator, left, right in zip(node.operators, operands, operands[1:], strict=False):
        check_comparable(cx, node.span, left, right)
        if operator in ("==", "!="):
            refuse_comparing_positions(cx, node.span, left, right)
        if left.type.name == "set" and operator in ("<=", ">=") and len(operands) == 2:
            is_within = ir.const(node.span, operator == "<=")
            return ir.Prim(node.span, BOOL, "subset", [left, right, is_within])
        if operator not in ("==", "!="):
            require_ordered(cx, left.type, node.span)
    return ir.Compare(node.span, BOOL, node.operators, operands)


def is_test_of_bounds(operators: list[str], operands: list[ir.Expression]) -> bool:
    """Whether this is like `(0, 0) <= p < (height, width)`."""
    match operands:
        case [ir.Const(value=(0, 0) | (1, 1) | (0, 0, 0) | (1, 1, 1)), _, _]:
            return operators in (["<=", "<"], ["<=", "<="])
    return False


def check_comparable(cx: Context, span: Span, left: ir.Expression, right: ir.Expression) -> None:
    a, b = left.type, right.type
    if {a.name, b.name} == {"seq", "tuple"}:
        left, right = (left, right) if a.name == "seq" else (right, left)
        exactly(cx, right, left.type)
    elif "?" in (a.name, b.name) and (a.is_number or b.is_number):
        cx.round.unknown.append(left if a.name == "?" else right)
    elif not (a.is_number and b.is_number) and not unify(a, b):
        holder = variable_behind(cx, left)
        hint = (holder and cell_hint(holder.type, b)) or meeting_hint(a, b)
        raise cx.refuse(f"this compares {a} with {b}", span, hint, *origin(cx, left, right))
    if a.contains("region", "heap"):
        hint = "compare what regions hold with `values(R)`, or where they are with `[p for p in R]`"
        raise cx.refuse("regions and heaps cannot be compared", span, hint)


def membership(cx: Context, span: Span, item: ir.Expression, items: ir.Expression) -> ir.Expression:
    name = cx.require_known(items).type.name
    if name in ("grid", "region"):
        if not unify(item.type, position_type(items.type.rank)):
            hint = "to look for a value among its cells, write `V in values(R)`"
            raise cx.refuse(f"a region holds positions, but this looks for {item.type}", span, hint)
        return prim(cx, span, f"{name}.has", item, items)
    if name in ("set", "map") or is_frozen(items.type):
        type = items.type.parts[0]
        item = like(as_key(cx, item), type)
    else:
        items, type = each(cx, uncopied(items))
        item = like(item, type)
    item = as_float(item) if type.name == "float" else item
    check_comparable(cx, span, item, stand_in(items.span, type))
    return ir.Prim(span, BOOL, "contains", [item, items])
