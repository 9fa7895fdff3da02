"""A set as a key or a state. It is *frozen* on the way in: copied, with its items in order.

To a back end a frozen set is a sorted tuple. The operators of sets make a set of it again.
"""

from __future__ import annotations

from gridlang.check.context import Context
from gridlang.ir import nodes as ir
from gridlang.ir.types import Type, unify


def is_frozen(type: Type) -> bool:
    return "frozen" in type.traits


def as_key(cx: Context, value: ir.Expression) -> ir.Expression:
    """The value with each set that it is, or has among the items of a tuple, frozen."""
    return like(value, key_type(cx, value.type))


def key_type(cx: Context, type: Type) -> Type:
    if type.name == "set":
        return Type("seq", *type.parts, flavor=cx.flavor("frozen"))
    if type.name == "tuple" and type.contains("set"):
        return Type("tuple", *(key_type(cx, part) for part in type.parts))
    return type


def thawed(value: ir.Expression) -> ir.Expression:
    return like(value, Type("set", *value.type.parts)) if is_frozen(value.type) else value


def like(value: ir.Expression, wanted: Type) -> ir.Expression:
    """The value with its sets frozen just where those of `wanted` are."""
    span, type = value.span, value.type
    if type.name == "set" and is_frozen(wanted) and unify(type.parts[0], wanted.parts[0]):
        items = ir.Prim(span, Type("list", *type.parts), "sorted", [value, ir.const(span, False)])
        return ir.Prim(span, wanted, "as.seq", [items])
    if is_frozen(type) and wanted.name == "set":
        return ir.Prim(span, Type("set", *type.parts), "as.set", [value])
    if not differ_in_frost(type, wanted):
        return value
    body: ir.Body = []
    if isinstance(value, ir.Prim) and value.name == "tuple":
        parts = value.arguments
    else:
        names = tuple(ir.temporary("part", part) for part in type.parts)
        body, parts = [ir.Assign(span, names, value)], [ir.read(span, name) for name in names]
    parts = list(map(like, parts, wanted.parts))
    return ir.after(body, ir.Prim(span, Type("tuple", *(p.type for p in parts)), "tuple", parts))


def differ_in_frost(a: Type, b: Type) -> bool:
    """Whether one of these tuples has a set where the other has a frozen one."""
    return (
        a.name == b.name == "tuple"
        and len(a.parts) == len(b.parts)
        and any(
            ("set" in (x.name, y.name) and (is_frozen(x) or is_frozen(y))) or differ_in_frost(x, y)
            for x, y in zip(a.parts, b.parts, strict=True)
        )
    )
