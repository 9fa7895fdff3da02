"""Reading a part of a value: `xs[i]`, `xs[a:b]`, `p.row`."""

from __future__ import annotations

from gridlang.check.coercion import exactly, fit, is_uniform, origin, prim
from gridlang.check.context import Context, GiveUp, brief, checks
from gridlang.check.names import hiding_hint
from gridlang.diagnostics import Span, either, nearest
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import members
from gridlang.ir.types import INT, TEXT, Type, region_type
from gridlang.syntax import nodes


@checks(nodes.Index)
def check_index(cx: Context, node: nodes.Index) -> ir.Expression:
    subject, index = cx.values([node.subject, node.index])
    return item_of(cx, node.span, subject, index)


def item_of(cx: Context, span: Span, subject: ir.Expression, index: ir.Expression) -> ir.Prim:
    type = cx.settled(subject).type
    if type.name == "grid":
        if index.type.is_number:
            hint = "a cell is `grid[r, c]` or `grid[p]`, and a whole row is `values(row r)`"
            raise cx.refuse("a grid is indexed by a position, not by one number", span, hint)
        return prim(cx, span, "grid.[]", subject, index)
    if type.name == "region":
        if index.type.is_pair:
            hint = "`R[i]` is a region's i-th position; for what a cell holds, index its grid"
            raise cx.refuse("a region is indexed by a number, not by a position", span, hint)
        return prim(cx, span, "region.[]", subject, index)
    if type.name == "map":
        return ir.Prim(
            span,
            type.parts[1],
            "lookup",
            [subject, exactly(cx, index, type.parts[0], *origin(subject))],
        )
    if type.name in ("tuple", "record"):
        if isinstance(index, ir.Const) and index.type.is_number:
            if not -len(type.parts) <= index.value < len(type.parts):
                raise cx.refuse(
                    f"index {index.value} is outside {type}",
                    span,
                    f"it has {len(type.parts)} items, counted from 0",
                )
            return field_of(span, subject, index.value % len(type.parts))
        if not is_uniform(type):
            raise cx.refuse(
                f"the items of {type} differ in type, so its index must be a fixed number", span
            )
    elif type.name not in ("list", "seq", "queue", "range", "text"):
        raise cannot_index(cx, span, subject)
    return ir.Prim(
        span, TEXT if type.name == "text" else type.parts[0], "item", [subject, fit(cx, index, INT)]
    )


def field_of(span: Span, subject: ir.Expression, number: int) -> ir.Prim:
    return ir.Prim(span, subject.type.parts[number], "field", [subject, ir.const(span, number)])


def cannot_index(cx: Context, span: Span, subject: ir.Expression) -> GiveUp:
    hints = {
        "heap": "its smallest item is `.peek()`",
        "set": "`list(...)` has its items in order",
        "queue": "`list(...)` has its items in order",
        "grid": "a part of a grid is `box p to q`",
    }
    hint = hiding_hint(cx, subject.variable.name) if isinstance(subject, ir.Read) else ""
    message = f"`{brief(subject.span)}` is {subject.type}, which cannot be indexed like this"
    return cx.refuse(message, span, hint or hints.get(subject.type.name, ""), *origin(subject))


def slice_bounds(cx: Context, node: nodes.Slice) -> list[ir.Expression]:
    absent = ir.Prim(node.span, INT, "none", [])
    return [absent if bound is None else fit(cx, cx.value(bound), INT) for bound in node.bounds]


@checks(nodes.Slice)
def check_slice(cx: Context, node: nodes.Slice) -> ir.Expression:
    subject = cx.known(node.subject)
    type, arguments = subject.type, [subject, *slice_bounds(cx, node)]
    if type.name == "region":
        return ir.Prim(node.span, region_type(type.parts[0], "cells"), "region.slice", arguments)
    if type.name in ("list", "seq", "text", "range"):
        return ir.Prim(node.span, type, "slice", arguments)
    if type.name == "tuple" and is_uniform(type):
        return ir.Prim(node.span, Type("seq", type.parts[0]), "slice", arguments)
    raise cannot_index(cx, node.span, subject)


@checks(nodes.Attribute)
def check_attribute(cx: Context, node: nodes.Attribute) -> ir.Expression:
    subject, name = cx.known(node.subject), node.name.name
    type = subject.type
    for part in type.parts if type.name == "tuple" else ():
        cx.settled(subject, part)
    if name not in attributes(type):
        raise no_member(cx, subject, node.name)
    if type.name in ("grid", "region"):
        return prim(cx, node.span, f"{type.name}.{name}", subject)
    if type.is_pair and name in ("left", "right"):
        return prim(cx, node.span, f"pair.turn_{name}", subject)
    return field_of(node.span, subject, attributes(type).index(name))


def attributes(type: Type) -> tuple[str, ...]:
    if type.record:
        return type.record[1]
    if type.is_pair:
        return ("row", "col", "left", "right")
    return ("height", "width") if type.name in ("grid", "region") else ()


def methods(type: Type) -> list[str]:
    if type.name in ("grid", "region"):
        return []
    return members(type.name) + ["sort"] * (type.name == "list")


def no_member(cx: Context, subject: ir.Expression, name: nodes.Name) -> GiveUp:
    type = subject.type
    known = [*attributes(type), *methods(type)]
    if name.name in methods(type):
        hint = f"it is a method: `.{name.name}(...)`"
    elif name.name in attributes(type):
        hint = "it is a field, so leave out the brackets"
    elif meant := nearest(name.name, known):
        hint = f"did you mean `{meant}`?"
    else:
        hint = (
            "it has " + either(f"`{word}`" for word in known).replace(" or ", " and ")
            if known
            else ""
        )
    return cx.refuse(
        f"{type} has no `.{name.name}` to use like this"
        if name.name in known
        else f"{type} has no `.{name.name}`",
        name.span,
        hint,
        *origin(subject),
    )
