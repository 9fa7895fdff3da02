"""A set or a grid as a key or a state. It is *frozen* on the way in.

To a back end a frozen set is a sorted tuple. The operators of sets make a set of it again.

A frozen grid is a record of what `==` compares: the size and the cells. A program never holds one,
since whatever takes it out of a set, a map or a search *thaws* it into a new grid.
"""

from __future__ import annotations

from copy import copy

from gridlang.check.context import Context
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, Type, region_type, unify

FROZEN_GRID = "frozen grid", ("tall", "wide", "contents")


def is_frozen(type: Type) -> bool:
    return "frozen" in type.traits


def is_frozen_grid(type: Type) -> bool:
    return type.record == FROZEN_GRID


def as_key(cx: Context, value: ir.Expression, grids: bool = True) -> ir.Expression:
    """The value with each set and grid that it is, or has among the items of a tuple, frozen."""
    return like(value, key_type(cx, value.type, grids))


def as_keys(cx: Context, items: ir.Expression, item: Type, are_entries: bool) -> ir.Expression:
    """The items for a set, or the entries for a map, with their keys frozen."""
    one = ir.temporary("item", item)
    wanted = key_type(cx, item)
    if are_entries and item.name == "tuple" and item.parts:
        wanted = Type("tuple", key_type(cx, item.parts[0]), *item.parts[1:])
    value = ir.read(items.span, one)
    frozen = like(value, wanted)
    return items if frozen is value else listed(one, items, frozen)


def listed(one: ir.Variable, items: ir.Expression, result: ir.Expression) -> ir.Fold:
    loop = ir.For(items.span, one, items, [ir.Yield(items.span, result)])
    return ir.Fold(items.span, Type("list", result.type), "list", [loop])


def key_type(cx: Context, type: Type, grids: bool = True) -> Type:
    if type.name == "set":
        return Type("seq", *type.parts, flavor=cx.flavor("frozen"))
    if type.name == "grid" and grids and not type.traits:
        return Type("record", INT, INT, Type("seq", *type.parts), record=FROZEN_GRID)
    if type.name == "tuple" and type.contains("set", "grid"):
        return Type("tuple", *(key_type(cx, part, grids) for part in type.parts))
    return type


def thawed(value: ir.Expression) -> ir.Expression:
    return like(value, Type("set", *value.type.parts)) if is_frozen(value.type) else value


def like(value: ir.Expression, wanted: Type) -> ir.Expression:
    """The value with its sets and grids frozen just where those of `wanted` are."""
    span, type = value.span, value.type
    if freezes_into(type, wanted) and unify(type.parts[0], wanted.parts[2].parts[0]):
        return frozen_grid(value, wanted)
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
    """Whether one of these tuples has a set or a grid where the other has a frozen one."""
    return (
        a.name == b.name == "tuple"
        and len(a.parts) == len(b.parts)
        and any(
            ("set" in (x.name, y.name) and (is_frozen(x) or is_frozen(y)))
            or freezes_into(x, y)
            or differ_in_frost(x, y)
            for x, y in zip(a.parts, b.parts, strict=True)
        )
    )


def freezes_into(type: Type, wanted: Type) -> bool:
    """Where the keys are grids, a rectangle serves as one."""
    return is_frozen_grid(wanted) and type.name in ("grid", "region") and not type.traits


def frozen_grid(place: ir.Expression, wanted: Type) -> ir.Expression:
    span, cell, body = place.span, place.type.parts[0], ir.Body()
    way = "grid.whole" if place.type.name == "grid" else "region.box"
    box = ir.bind_temporary(ir.Prim(span, region_type(cell, "rectangle"), way, [place]), body)
    cells = ir.Prim(span, Type("list", cell), "call.values", [copy(box)])
    fields: list[ir.Expression] = [
        ir.Prim(span, INT, "region.height", [copy(box)]),
        ir.Prim(span, INT, "region.width", [copy(box)]),
        ir.Prim(span, wanted.parts[2], "as.seq", [cells]),
    ]
    return ir.after(body, ir.Prim(span, wanted, "tuple", fields))


def shows_frozen_grids(type: Type) -> bool:
    """Whether a value of this type has any that are not inside a set or a map."""
    is_open = type.name in ("tuple", "list")
    return is_frozen_grid(type) or (is_open and any(map(shows_frozen_grids, type.parts)))


def await_keys(cx: Context, holder: ir.Expression) -> None:
    """Before keys are taken out of a set or a map that may get its first one further down.

    If they turn out to be grids the checker starts again, and then waits here for their type.
    """
    key = holder.type.parts[0]
    if holder.span in cx.late_grids:
        cx.require_known(holder, key)
    elif key.name == "?":
        cx.open_keys.append((holder.span, key))


def late_grids(cx: Context) -> set[Span]:
    """Where keys that have turned out to be grids were taken out too early."""
    return cx.late_grids | {
        span
        for span, key in cx.open_keys
        if key.contains("grid") or any(map(is_frozen_grid, key.within()))
    }


def with_grids(
    cx: Context, value: ir.Expression, model: ir.Expression | None = None
) -> ir.Expression:
    """The value with those thawed. They get the numbering and edges of the `model`'s grids."""
    span, type, body = value.span, value.type, ir.Body()
    if not shows_frozen_grids(type):
        return value
    if is_frozen_grid(type):
        if model:
            return cx.built_in(span, "grid_thawed_like", value, model)
        return cx.built_in(span, "grid_thawed", value)
    if type.name == "list":
        return items_with_grids(cx, value)
    held = ir.bind_temporary(value, body)
    parts = [
        with_grids(
            cx, ir.field_of(span, copy(held), n), model and ir.field_of(span, copy(model), n)
        )
        for n in range(len(type.parts))
    ]
    return ir.after(body, ir.Prim(span, Type("tuple", *(p.type for p in parts)), "tuple", parts))


def items_with_grids(cx: Context, items: ir.Expression) -> ir.Expression:
    one = ir.temporary("key", items.type.parts[0])
    return listed(one, items, with_grids(cx, ir.read(items.span, one)))
