"""Literals, displays, comprehensions, choices and text."""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import copy
from itertools import pairwise

from gridlang.check import names
from gridlang.check.coercion import as_bool, as_int, as_test, common_type, fit, require_immutable
from gridlang.check.comptime import decided
from gridlang.check.context import Context, brief, checks
from gridlang.check.stars import has_star, spread_display
from gridlang.check.targets import bind_pattern, items_for
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import BOOL, FLOAT, INT, TEXT, Type, hole, unify
from gridlang.lower.frozen import as_key, key_type, like
from gridlang.lower.pieces import uncopied
from gridlang.lower.spaces import printables
from gridlang.syntax import nodes

FORMAT = re.compile(
    r"(?P<align>.?[<>^])?(?P<sign>[-+ ])?(?P<zero>0)?\d{0,4}"
    r"((?P<base>[dbxXo])|(?P<point>(\.\d\d?)?[fe]))?"
)


@checks(nodes.Literal)
def check_literal(cx: Context, node: nodes.Literal) -> ir.Expression:
    return ir.const(node.span, node.value)


@checks(nodes.Display)
def check_display(cx: Context, node: nodes.Display) -> ir.Expression:
    if has_star(node.items):
        whole, kind = spread_display(cx, node), node.kind.replace("tuple", "seq")
        if whole.type.name == node.kind:
            return whole
        return ir.Prim(
            node.span, container(cx, node, kind, *whole.type.parts), f"as.{kind}", [whole]
        )
    items = cx.values(node.items)
    if node.kind == "tuple":
        type = Type("tuple", *(item.type for item in items))
        fixed = tuple(item.value for item in items if isinstance(item, ir.Const))
        if len(fixed) == len(items):
            return ir.Const(node.span, type, fixed)
        return ir.Prim(node.span, type, "tuple", items)
    items = [keyed(cx, node.kind, item) for item in items]
    hint = f"the items of a {node.kind} have one type; those of a tuple or a record may differ"
    item = common_type(cx, items, "the first item", hint) if items else cx.hole_for(node)
    return ir.Prim(node.span, container(cx, node, node.kind, item), node.kind, items)


def keyed(cx: Context, kind: str, item: ir.Expression) -> ir.Expression:
    """An item for a list, set or map, with a set that is to be a key frozen."""
    if kind == "map" and item.type.name == "tuple" and len(item.type.parts) == 2:
        return like(item, Type("tuple", key_type(cx, item.type.parts[0]), item.type.parts[1]))
    return as_key(cx, item) if kind == "set" else item


def container(cx: Context, node: nodes.Node, kind: str, item: Type) -> Type:
    """The type of a list, set or map of these items. A map's item is a key with its value."""
    if kind == "map":
        unify(item, Type("tuple", cx.hole_for(node, 1), cx.hole_for(node, 2)))
        require_immutable(cx, item.parts[0], node.span, "a key")
        return Type("map", *item.parts)
    if kind == "set":
        require_immutable(cx, item, node.span, "an item of a set")
    return Type(kind, item)


@checks(nodes.Comprehension)
def check_comprehension(cx: Context, node: nodes.Comprehension) -> ir.Fold:
    body, item = comprehension_body(cx, node, lambda cx, item: keyed(cx, node.kind, cx.value(item)))
    return ir.Fold(node.span, container(cx, node, node.kind, item.type), node.kind, body)


def comprehension_body(
    cx: Context,
    node: nodes.Comprehension,
    check_item: Callable[[Context, nodes.Expression], ir.Expression] = Context.value,
) -> tuple[ir.Body, ir.Expression]:
    """The loops and tests of a comprehension around the `Yield` of its item, and that item."""
    outermost: ir.Body = []
    body = outermost
    own: dict[str, ir.Variable] = {}
    with cx.binding(own):
        for clause in node.clauses:
            inner: ir.Body = []
            if isinstance(clause, nodes.Each):
                source, type = items_for(cx, clause.target, cx.value(clause.source))
                pattern = bind_pattern(cx, clause.target, type, source.span, own)
                body.append(ir.For(clause.span, pattern, source, inner))
            else:
                body.append(ir.when(condition(cx, clause), inner))
            body = inner
        item = check_item(cx, node.item)
    body.append(ir.Yield(item.span, item))
    return outermost, item


def condition(cx: Context, node: nodes.Expression) -> ir.Expression:
    """An expression of which only the truth matters, so `and` and `or` may mix types."""
    if isinstance(node, nodes.Logic):
        refuse_bare_alternative(cx, node)
        parts = [cx.attempt(part, lambda part: condition(cx, part)) for part in chain(node)]
        return ir.Logic(node.span, BOOL, node.operator, [as_bool(part) for part in parts])
    return as_test(cx, uncopied(cx.value(node)))


def refuse_bare_alternative(cx: Context, node: nodes.Logic) -> None:
    """In `x == 1 or 2`, the 2 is a condition of its own."""
    for before, value in pairwise(chain(node)):
        if isinstance(value, nodes.Literal) and not isinstance(value.value, bool):
            if isinstance(before, nodes.Compare) and before.operators in (["=="], ["!="]):
                subject, first = (brief(operand.span) for operand in before.operands)
                last, word = brief(value.span), "in" if before.operators == ["=="] else "not in"
                message = f"`{last}` is a condition of its own here, and is compared with nothing"
                cx.refuse(message, value.span, f"write `{subject} {word} ({first}, {last})`")


def chain(node: nodes.Logic) -> list[nodes.Expression]:
    operands = [node.right]
    while isinstance(node.left, nodes.Logic) and node.left.operator == node.operator:
        node = node.left
        operands.append(node.right)
    return [node.left, *reversed(operands)]


@checks(nodes.Logic)
def check_logic(cx: Context, node: nodes.Logic) -> ir.Expression:
    operands = [as_test(cx, cx.attempt(operand)) for operand in chain(node)]
    if operands[-1].type.name == "bool" and node.operator == "and":  # `xs and xs[0] > 1`
        operands = [as_bool(operand) for operand in operands]
    shared = hole()
    for operand in operands:
        if not unify(operand.type, shared):
            sides = f"{shared} and {operand.type}"
            message = f"`{node.operator}` gives one of its sides, but they are {sides}"
            hint = "make both truth values, or write `A if CONDITION else B`"
            raise cx.refuse(message, node.span, hint)
    return ir.Logic(node.span, shared, node.operator, operands)


@checks(nodes.Conditional)
def check_conditional(cx: Context, node: nodes.Conditional) -> ir.Expression:
    if (holds := decided(cx, node.condition)) is not None:
        return cx.value(node.then if holds else node.otherwise)
    test = cx.attempt(node.condition, lambda test: condition(cx, test))
    then, otherwise = cx.attempt(node.then), cx.attempt(node.otherwise)
    hint = "both choices have one type; to print either, turn a number into text with `str(...)`"
    choices = [then, otherwise]
    if {then.type.name, otherwise.type.name} == {"int", "bool"}:
        choices = [as_int(cx, choice) for choice in choices]
    type = common_type(cx, choices, "the other choice", hint)
    return ir.Choice(node.span, type, test, *choices)


@checks(nodes.Named)
def check_named(cx: Context, node: nodes.Named) -> ir.Expression:
    target, variable = node.target, names.variable_for(cx, node.target)
    if variable.temporary or variable is cx.grid:
        raise cx.refuse(f"`:=` cannot assign `{target.name}`", target.span, "choose another name")
    variable.volatile = True
    try:
        value = names.give(cx, variable, cx.value(node.value), target.span)
    finally:
        cx.round.assigned.add(variable)
    body: ir.Body = []
    held = ir.bind_temporary(value, body)
    return ir.Let(
        node.span, variable.type, [*body, ir.Assign(target.span, variable, held)], copy(held)
    )


@checks(nodes.FString)
def check_fstring(cx: Context, node: nodes.FString) -> ir.Expression:
    body: ir.Body = []
    values = printables(cx, cx.values(part for part, _ in node.parts), body)
    specs = [spec for _, spec in node.parts]
    parts = [formatted(cx, value, spec) for value, spec in zip(values, specs, strict=True)]
    return ir.after(body, interpolate(node.span, parts))


def formatted(cx: Context, value: ir.Expression, spec: str) -> ir.Expression:
    if not spec:
        return value
    match = FORMAT.fullmatch(spec)
    if match is None:
        hint = "formats are such as `:5`, `:<5`, `:^5`, `:05`, `:+`, `:b`, `:x` and `:.3f`"
        raise cx.refuse(f"`:{spec}` is not a format", value.span, hint)
    if match["point"] or (value.type.name == "float" and not match["base"]):
        value = fit(cx, value, FLOAT)
    elif match["sign"] or match["zero"] or match["base"]:
        value = fit(cx, value, INT)
    elif cx.require_known(value).type.name != "int":
        value = as_text(value)
    return ir.Prim(value.span, TEXT, "format", [value, ir.const(value.span, spec)])


def is_scalar(value: ir.Expression) -> bool:
    return value.type.name in ("int", "float", "bool", "text")


def as_text(value: ir.Expression) -> ir.Expression:
    """The text that `print` would give."""
    if value.type.name == "text":
        return value
    return ir.Prim(value.span, TEXT, "as.text" if is_scalar(value) else "render", [value])


def interpolate(span: Span, parts: list[ir.Expression]) -> ir.Expression:
    return ir.Prim(span, TEXT, "interpolate", [p if is_scalar(p) else as_text(p) for p in parts])


@checks(nodes.Like)
def check_like(cx: Context, node: nodes.Like) -> ir.Expression:
    # found = match(subject); if matched(found): a, b = found; result: matched(found)
    span, variables = node.span, []
    for name, is_word in node.holes:
        variable = names.variable_for(cx, name)
        variable.volatile = True
        names.give(cx, variable, ir.const(name.span, "" if is_word else 0), name.span)
        variables.append(variable)
    type = Type("tuple", *(variable.type for variable in variables))
    pieces = ir.Const(span, Type("seq", TEXT), tuple(node.pieces))
    words = ir.Const(span, Type("seq", BOOL), tuple(is_word for _, is_word in node.holes))
    subject = fit(cx, cx.value(node.subject), TEXT)
    body: ir.Body = []
    found = ir.bind_temporary(
        ir.Prim(span, Type("optional", type), "match", [subject, pieces, words]), body, "found"
    )
    if variables:
        binding = ir.Assign(span, tuple(variables), ir.Prim(span, type, "present", [found]))
        body.append(ir.when(ir.Prim(span, BOOL, "matched", [found]), [binding]))
    return ir.after(body, ir.Prim(span, BOOL, "matched", [found]))


@checks(nodes.Words)
def check_words(cx: Context, node: nodes.Words) -> ir.Expression:
    return ir.const(node.span, node.text)
