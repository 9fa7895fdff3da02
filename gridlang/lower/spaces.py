"""Endless, hexagonal and layered grids.

To a back end each is a plain grid. Its space is the flavor of its type, and where that matters the
checker calls a definition of the prelude in place of a primitive: `grid.has` on a
layered grid is `grid_has__layered`. ops/library/space_primitives.grid has these.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from copy import copy

from gridlang.check.context import Context, GiveUp, brief
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import PLAIN, Type, hole, region_type
from gridlang.lower.frozen import is_frozen_grid
from gridlang.lower.pieces import as_records


def is_place(type: Type) -> bool:
    return type.name in ("grid", "region")


def traits_of(type: Type) -> list[str]:
    """The ways in which a grid or a region is not plain, the most particular first."""
    own = type.traits if is_place(type) else ()
    found = ["layered" if trait.endswith("-D") else trait for trait in own]
    return [*found, "space"] if found else []


def space_among(values: list[ir.Expression]) -> Type | None:
    return next((value.type for value in values if traits_of(value.type)), None)


def stand_in_for(cx: Context, name: str, space: Type | None) -> str | None:
    """The prelude's definition for a primitive in this space, if there is one."""
    traits = traits_of(space) if space else []
    if "endless" in traits and not cx.uses_core:
        traits.insert(0, "bounded")
    stem = stem_of(name)
    return next((f"{stem}__{t}" for t in traits if f"{stem}__{t}" in cx.registry.standard), None)


def stem_of(primitive: str) -> str:
    """How the names of its stand-ins start."""
    return re.sub(r"\W", "_", primitive.replace("[]", "item"))


def operand_of(value: ir.Expression, *names: str) -> ir.Expression | None:
    """The first argument, if the value calls a primitive or a prelude function with such a name.

    A primitive's stand-in in another space counts as the primitive.
    """
    match value:
        case ir.Let(result=result):
            return operand_of(result, *names)
        case ir.Prim(name=name, arguments=[first, *_]) if name in names:
            return first
        case ir.Call(function=function, arguments=[first, *_]) if function.is_built_in:
            return first if function.name.partition("__")[0] in map(stem_of, names) else None
    return None


def no_meaning(cx: Context, word: str, place: Type, span: Span, hint: str) -> GiveUp:
    grid = Type("grid", hole(), flavor=place.flavor)
    return cx.refuse(f"`{word}` has no meaning on {grid}", span, hint)


def cast(value: ir.Expression, flavor: Type | None) -> ir.Expression:
    """The same grid, region or plural, taken to be in another space."""
    other, type = copy(value), value.type
    flavor = flavor or PLAIN
    other.type = (
        Type("list", type.parts[0].flavored(flavor)) if type.is_plural else type.flavored(flavor)
    )
    return other


def part_of(region: ir.Expression) -> Type:
    """The type of some of a region's cells."""
    return region_type(region.type.parts[0], "cells", region.type.flavor)


def current(cx: Context, region: ir.Expression) -> ir.Expression:
    """A program's region, ready for use although its grid may have grown since it was made."""
    is_new = isinstance(region, ir.Apply) or (
        isinstance(region, ir.Call) and region.function.is_built_in
    )
    if is_new or cx.uses_core:
        return region
    return refreshed(cx, region)


def holds_endless(type: Type, *names: str) -> bool:
    """Whether a value is or holds an endless "grid" or "region", whichever are named."""
    return any(part.name in names and "endless" in part.traits for part in type.within())


def refreshed(cx: Context, value: ir.Expression) -> ir.Expression:
    """The value with each region of an endless grid in it made current. Containers are copied."""
    span, type, body = value.span, value.type, ir.Body()
    if not holds_endless(type, "region"):
        return value
    if type.name == "region":
        fresh = cx.built_in(span, "current", value)
        fresh.type = type
        return fresh
    if type.name in ("tuple", "record"):
        held = ir.bind_temporary(value, body)
        fields = [
            refreshed(cx, ir.field_of(span, copy(held), number))
            for number in range(len(type.parts))
        ]
        return ir.after(body, ir.Prim(span, type, "tuple", fields))
    if type.name == "map":
        entries = ir.Prim(span, Type("list", Type("tuple", *type.parts)), "map.items", [value])
        return ir.Prim(span, type, "as.map", [refreshed(cx, entries)])
    item = ir.temporary("item", type.parts[0])
    loop = ir.For(span, item, value, [ir.Yield(span, refreshed(cx, ir.read(span, item)))])
    return ir.Fold(span, Type("list", item.type), "list", [loop])


def may_outgrow(operands: Sequence[ir.Expression]) -> bool:
    """Whether working out an operand may make an endless grid grow under a region before it."""
    regions = [n for n, operand in enumerate(operands) if holds_endless(operand.type, "region")]
    later = operands[regions[0] + 1 :] if regions else []
    return any(
        holds_endless(operand.type, "region")
        or not isinstance(operand, ir.Const | ir.Read | ir.Formula)
        for operand in later
    )


def all_current(
    cx: Context, operands: Sequence[ir.Expression], body: ir.Body
) -> list[ir.Expression]:
    """Work out the operands in `body`, and give them with their regions current all at once."""
    held = [a if isinstance(a, ir.Formula) else ir.bind_temporary(a, body) for a in operands]
    regions = [a for a in held if holds_endless(a.type, "region")]
    body += [ir.Do(r.span, refreshed(cx, copy(r))) for r in regions[1:]]  # which stores their cells
    return [a if isinstance(a, ir.Formula) else refreshed(cx, a) for a in held]


def printables(cx: Context, values: list[ir.Expression], body: ir.Body) -> list[ir.Expression]:
    """Values that are printed together, once `body` has run."""
    places = [part for value in values for part in value.type.within() if traits_of(part)]
    if len(values) < 2 or not places:
        return [printable(cx, value) for value in values]
    held = [ir.bind_temporary(value, body) for value in values]
    return all_current(cx, [printable(cx, value) for value in held], body)


def printable(cx: Context, value: ir.Expression) -> ir.Expression:
    """The value as something that a back end can print without knowing of spaces."""
    if value.type.contains("piece"):
        value = as_records(cx, value)
    type, traits = value.type, traits_of(value.type)
    if type.name == "grid" and "layered" in traits:
        return cx.built_in(value.span, "layers_as_text", value)
    if type.name == "grid" and "endless" in traits:
        return cx.built_in(value.span, "grid_whole__bounded", value)
    for part in list(type.within())[1:]:
        is_deep = part.name == "grid" and {"endless", "layered"} & set(traits_of(part))
        if is_deep or is_frozen_grid(part):
            message = f"`{brief(value.span)}` holds {part}, which is printed only by itself"
            raise cx.refuse(message, value.span, "print each in a loop")
    if type.name != "region" and holds_endless(type, "region"):
        body: ir.Body = []
        held = ir.bind_temporary(value, body)
        body.append(ir.Do(value.span, refreshed(cx, copy(held))))  # which stores their cells
        return ir.after(body, refreshed(cx, held))
    return refreshed(cx, value)
