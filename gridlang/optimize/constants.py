"""Constant folding. Only operations that cannot fail and give a small result are folded."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable
from itertools import product
from math import prod
from typing import Any

from gridlang.ir import nodes as ir
from gridlang.ir.types import Type
from gridlang.optimize.rewriting import is_atom, variable_of
from gridlang.optimize.usage import Usage, looked_into

SMALL_BITS = 256
# A longer sequence would swell the code at each place that uses it.
MOST_ITEMS = 32

ARITHMETIC: dict[str, Callable[..., Any]] = {
    "int.+": operator.add,
    "int.-": operator.sub,
    "int.*": operator.mul,
    "int.//": lambda a, b: a // b if b else None,
    "int.%": lambda a, b: a % b if b else None,
    "int.**": lambda a, b: a**b if 0 <= b <= SMALL_BITS else None,
    "int.<<": lambda a, b: a << b if 0 <= b <= SMALL_BITS else None,
    "int.negate": operator.neg,
    "call.abs": abs,
    "as.int": int,
    "not": operator.not_,
    "truth": bool,
    "len": len,
    "field": operator.getitem,
    "item": lambda items, i: items[i] if -len(items) <= i < len(items) else None,
    "tuple": lambda *parts: parts,
    "pair.+": lambda p, q: (p[0] + q[0], p[1] + q[1]),
    "pair.-": lambda p, q: (p[0] - q[0], p[1] - q[1]),
    "pair.*": lambda p, k: (p[0] * k, p[1] * k),
    "pair.negate": lambda p: (-p[0], -p[1]),
    "pair.turn_left": lambda p: (-p[1], p[0]),
    "pair.turn_right": lambda p: (p[1], -p[0]),
}
COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def folded(node: Any) -> Any:
    """The node, or something simpler that means the same. Its operands are folded already."""
    if isinstance(node, ir.Const):
        return node
    if (items := looked_into(node)) and not (isinstance(node, ir.Prim) and is_range(items)):
        node.map_children(lambda child: frozen(child) if child is items else child)
    match node:
        case ir.Prim():
            return folded_primitive(node)
        case ir.Compare(operators=[sign], operands=[ir.Const() as left, ir.Const() as right]):
            return ir.const(node.span, COMPARISONS[sign](left.value, right.value))
        case ir.Choice(condition=ir.Const(value=value)):
            return node.then if value else node.otherwise
        case ir.Logic():
            return folded_logic(node)
        case ir.If():
            return folded_if(node)
    return node


def folded_primitive(node: ir.Prim) -> ir.Expression:
    values = [argument.value for argument in node.arguments if isinstance(argument, ir.Const)]
    if node.name in ARITHMETIC and len(values) == len(node.arguments) and is_small(tuple(values)):
        value = ARITHMETIC[node.name](*values)
        if value is not None and is_small(value):
            return ir.Const(node.span, node.type, value)
    match node.name, node.arguments:
        case "int.+" | "int.-", [left, ir.Const(value=0)] if left.type.name == "int":
            return left
        case "field", [ir.Prim(name="tuple", arguments=parts), ir.Const(value=number)]:
            if all(is_atom(part) for other, part in enumerate(parts) if other != number):
                return parts[int(number)]
        case "core.kind", [ir.Prim(name="grid.whole", arguments=[grid])] if is_atom(grid):
            return ir.const(node.span, "box")
        case "list.+", [ir.Prim(name="list") as left, ir.Prim(name="list") as right]:
            return ir.Prim(node.span, node.type, "list", left.arguments + right.arguments)
        case "as.list", [ir.Fold(kind="list") as made]:
            return made
        case "as.list", [ir.Const() as whole] if len(whole.value) <= MOST_ITEMS:
            return ir.Prim(node.span, node.type, "list", items_of(whole) or [])
    return node


def is_small(value: object) -> bool:
    if isinstance(value, tuple):
        return len(value) <= MOST_ITEMS and all(map(is_small, value))
    return not isinstance(value, int) or value.bit_length() <= SMALL_BITS


def folded_logic(node: ir.Logic) -> ir.Expression:
    kept = []
    for operand in node.operands:
        decides = isinstance(operand, ir.Const) and bool(operand.value) == (node.operator == "or")
        if decides or operand is node.operands[-1] or not isinstance(operand, ir.Const):
            kept.append(operand)
        if decides:
            break
    node.operands = kept
    return node if len(kept) > 1 else kept[0]


def folded_if(node: ir.If) -> ir.Statement:
    kept = []
    for branch in node.branches:
        if not isinstance(branch.condition, ir.Const):
            kept.append(branch)
        elif branch.condition.value:
            node.otherwise = branch.body
            break
    node.branches = kept
    return node if kept else ir.Group(node.span, node.otherwise)


# Sequences


def is_range(items: ir.Expression) -> bool:
    return items.type.name == "range"


def frozen(items: ir.Expression) -> ir.Expression:
    """A short list or range of constants as one constant, so that it is not built each time."""
    values = None if isinstance(items, ir.Const) else values_of(items)
    return (
        items if values is None else ir.Const(items.span, Type("seq", items.type.parts[0]), values)
    )


def values_of(items: ir.Expression) -> tuple[Any, ...] | None:
    match items:
        case ir.Const(value=tuple() as values):
            return values
        case ir.Prim(name="bounded", arguments=[numbers]):
            return values_of(numbers)
        case ir.Prim(name="list", arguments=parts) if len(parts) <= MOST_ITEMS:
            fixed = tuple(part.value for part in parts if isinstance(part, ir.Const))
            return fixed if len(fixed) == len(parts) else None
        case ir.Prim(name="int..." | "int...<", arguments=[ir.Const(value=a), ir.Const(value=b)]):
            stop = b + (items.name == "int...")
            return tuple(range(a, stop)) if stop - a <= MOST_ITEMS else None
        case ir.Prim(name="call.range/1", arguments=[ir.Const(value=stop)]):
            return tuple(range(stop)) if stop <= MOST_ITEMS else None
        case ir.Prim(name="product", arguments=factors):
            return all_choices(factors)
        case ir.Prim(name="product.repeat", arguments=[factor, ir.Const(value=times)]):
            return all_choices([factor] * times) if 0 < times <= MOST_ITEMS else None
    return None


def all_choices(factors: list[ir.Expression]) -> tuple[Any, ...] | None:
    known = [values for values in map(values_of, factors) if values is not None]
    is_short = len(known) == len(factors) and prod(map(len, known)) <= MOST_ITEMS
    return tuple(product(*known)) if is_short else None


def items_of(whole: ir.Expression) -> list[ir.Expression] | None:
    """The items of a tuple, list or text that is written out."""
    if isinstance(whole, ir.Prim) and whole.name in ("tuple", "list"):
        return whole.arguments
    if not isinstance(whole, ir.Const) or not isinstance(whole.value, tuple | str):
        return None
    types = whole.type.parts or (whole.type,)
    return [
        ir.Const(whole.span, types[number % len(types)], value)
        for number, value in enumerate(whole.value)
    ]


def only_values(usage: Usage) -> dict[ir.Variable, ir.Expression]:
    """What each variable is given, if that happens in just one place."""
    return {
        variable: node.value
        for node in usage.nodes
        if isinstance(node, ir.Assign) and isinstance(variable := node.target, ir.Variable)
        if usage.assignments[variable] == 1 and (usage.is_whole or variable not in usage.pinned)
    }


def known_kind(region: ir.Expression, values: dict[ir.Variable, ir.Expression]) -> str | None:
    """The kind of a variable's region, if its making shows that. `values` are `only_values`."""
    match values.get(region.variable) if isinstance(region, ir.Read) and is_atom(region) else None:
        case ir.Prim(name="grid.whole"):
            return "box"
        case ir.Prim(name="grid.cell"):
            return "cells"
        case ir.Prim(name="core.box", arguments=[*_, ir.Const(value=kind)]):
            return str(kind)
    return None


def named_constants(
    usage: Usage, values: dict[ir.Variable, ir.Expression]
) -> dict[ir.Variable, ir.Expression]:
    """The variables with one value throughout. A list is one if it is only ever looked into."""
    found: dict[ir.Variable, ir.Expression] = {}
    for variable, given in values.items():
        value = frozen(given) if variable.type.name == "list" else given
        found.update({variable: value} if isinstance(value, ir.Const) else {})
    lists = [variable for variable in found if variable.type.name == "list"]
    looks = Counter(variable_of(looked_into(node)) for node in usage.nodes if lists)
    return {v: value for v, value in found.items() if v not in lists or looks[v] == usage.reads[v]}
