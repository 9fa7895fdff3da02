"""The library functions that take many values to one, and `sorted`.

Given a region, `sum`, `min`, `max`, `any` and `all` read its cells; the others see its positions.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy

from gridlang.check.arguments import Arguments
from gridlang.check.coercion import (
    as_bool,
    as_int,
    as_list,
    as_region,
    as_test,
    common_type,
    each,
    exactly,
    fit,
    in_full,
    names_cells,
    prim,
    require_ordered,
)
from gridlang.check.context import Context, brief, stand_in
from gridlang.check.expressions import comprehension_body, condition
from gridlang.check.hints import origin
from gridlang.check.keys import key_over_items
from gridlang.check.lookalikes import (
    refuse_count_of_value,
    refuse_size_of_set_of_region,
    refuse_sum_of_positions,
    refuse_truth_of_choice,
    refuse_truth_of_items,
)
from gridlang.check.regions import formula
from gridlang.ir import nodes as ir
from gridlang.ir.types import BOOL, INT, Type
from gridlang.lower.spaces import refreshed, traits_of


def is_place(cx: Context, value: ir.Expression) -> bool:
    return cx.require_known(value).type.name in ("grid", "region")


def contents(cx: Context, value: ir.Expression) -> tuple[ir.Expression, Type]:
    """A region's cells or anything else's items, and their type."""
    return each(cx, prim(cx, value.span, "call.values", value) if is_place(cx, value) else value)


def call_sum(call: Arguments) -> ir.Expression:
    cx = call.cx
    call.expect(1, 1)
    if comprehension := call.comprehension():
        body, item = comprehension_body(cx, comprehension)
        if cx.require_known(item).type.name == "float":
            floats = ir.Fold(call.span, Type("list", item.type), "list", body)
            return cx.built_in(call.span, "sum_of_floats", floats)
        refuse_sum_of_positions(call, item.type)
        fit(cx, item, INT)
        return ir.Fold(call.span, INT, "sum", body)
    [value] = call.take(1)
    items, type = contents(cx, value)
    cx.require_known(items, type)
    if not is_place(cx, value):
        refuse_sum_of_positions(call, type)
    if type.name == "float":
        return cx.built_in(call.span, "sum_of_floats", items)
    if not type.is_number:
        hint = 'count cells with `count(R, "#")`, and join texts with `"".join(...)`'
        if type.parts:
            hint = "for each one's own sum, write `[sum(part) for part in ...]`"
        message = f"`sum` adds numbers, but `{brief(value.span)}` is {value.type}"
        raise cx.refuse(message, value.span, hint, *origin(cx, value))
    if is_place(cx, value):
        return ir.Prim(call.span, INT, "region.total", [fit(cx, value, Type("region", type))])
    return ir.Prim(call.span, INT, "sum", [items])


def call_any(call: Arguments) -> ir.Expression:
    """`any` and `all`."""
    cx = call.cx
    call.expect(1, 1)
    if comprehension := call.comprehension():
        body, _ = comprehension_body(cx, comprehension, condition)
        return ir.Fold(call.span, BOOL, call.name, body)
    [value] = call.take(1)
    items, type = contents(cx, value)
    if is_place(cx, value) and type.name == "text":
        hint = "to ask whether a region has any cells, write `count(R) > 0`"
        raise cx.refuse(f"`{call.name}` would find every cell of text true", call.span, hint)
    refuse_truth_of_choice(call, value)
    refuse_truth_of_items(call, value, type)
    as_test(cx, stand_in(value.span, type))
    return ir.Prim(call.span, BOOL, call.name, [refreshed(cx, items)])


def call_count(call: Arguments) -> ir.Expression:
    cx, (items, *wanted) = call.cx, call.take(1, 2)
    if is_place(cx, items):
        return prim(cx, call.span, "region.count" if wanted else "region.size", items, *wanted)
    refuse_count_of_value(call, items, *wanted)
    if names_cells(items.type) and wanted and not cx.require_known(wanted[0]).type.is_pair:
        return prim(cx, call.span, "region.count", items, *wanted)
    if items.type.is_pair and not wanted:
        return prim(cx, call.span, "region.size", items)
    if not wanted:
        refuse_size_of_set_of_region(call, items)
    listed = as_list(cx, items)
    if wanted:
        return prim(cx, call.span, "list.count", listed, *wanted)
    if listed.type.parts[0].name == "bool":
        hint = "`sum(...)` counts the true ones, and `len(...)` all of them"
        raise cx.refuse("`count` would count the false values too", call.span, hint)
    return ir.Prim(call.span, INT, "len", [listed])


def call_extreme(call: Arguments) -> ir.Expression:
    """`min` and `max`."""
    cx, span, largest = call.cx, call.span, call.name == "max"
    values = call.take(1, None, "key", "default")
    if len(values) > 1:
        if any(value.type.name == "int" for value in values):
            values = [as_int(cx, value) if value.type.is_number else value for value in values]
        type = common_type(cx, values, "the first")
        if not call.keywords:
            require_ordered(cx, type, span)
            return ir.Prim(span, type, call.name, values)
        values = [ir.Prim(span, Type("list", type), "list", values)]
    if "key" in call.keywords:
        return extreme_by_key(call, values[0])
    items, type = contents(cx, values[0])
    require_ordered(cx, type, span)
    default = [exactly(cx, cx.value(call.keywords["default"]), type)] if call.keywords else []
    return ir.Prim(span, type, "greatest" if largest else "least", [items, *default])


def extreme_by_key(call: Arguments, source: ir.Expression) -> ir.Expression:
    cx, span = call.cx, call.span
    body: ir.Body = []
    if is_place(cx, source):  # the key sees each cell, and the answer is the best one's position
        region = ir.bind_temporary(as_region(cx, source), body, "region")
        key = formula(cx, call.keywords["key"], "Key", region.type.parts[0], region)
        items: ir.Expression = prim(cx, span, "region.positions", region)
        keys: ir.Expression = ir.Prim(
            span, Type("list", key.type), "region.map", [key, copy(region)]
        )
        if traits_of(region.type):
            items = ir.bind_temporary(items, body, "items")
            keys = cx.built_in(span, "results_over", copy(region), key)
    else:
        items = ir.bind_temporary(as_list(cx, source), body, "items")
        keys = keys_of(call, items, source)
    arguments = [items, keys, ir.const(span, call.name == "max")]
    return ir.after(
        body,
        or_default(call, ir.Prim(span, Type("optional", *items.type.parts), "best", arguments)),
    )


def keys_of(call: Arguments, items: ir.Expression, source: ir.Expression) -> ir.Expression:
    key = key_over_items(call.cx, call.keywords["key"], "Key", items, source)
    loop = ir.For(key.span, key.target[0], items, [ir.Yield(key.span, key.result)])
    return ir.Fold(key.span, Type("list", key.type), "list", [loop])


def or_default(call: Arguments, chosen: ir.Expression) -> ir.Expression:
    [type] = chosen.type.parts
    default: ir.Expression = ir.Prim(call.span, type, "none", [])
    if "default" in call.keywords:
        default = exactly(call.cx, call.cx.value(call.keywords["default"]), type)
    return ir.Prim(call.span, type, "default", [chosen, default, ir.const(call.span, call.name)])


def call_first(call: Arguments) -> ir.Expression:
    call.expect(1, 1, "default")
    if comprehension := call.comprehension():
        body, item = comprehension_body(call.cx, comprehension)
        return or_default(call, ir.Fold(call.span, Type("optional", item.type), "first", body))
    items, type = each(call.cx, call.cx.value(call.node.arguments[0]))
    return or_default(call, ir.Prim(call.span, Type("optional", type), "first", [items]))


def call_sorted(call: Arguments) -> ir.Expression:
    return sorted_list(call, *call.take(1, 1, "key", "reverse"))


def sorted_list(call: Arguments, source: ir.Expression) -> ir.Expression:
    cx, span = call.cx, call.span
    items, item = in_full(cx, source)
    backward: ir.Expression = ir.const(span, False)
    if "reverse" in call.keywords:
        backward = as_bool(condition(cx, call.keywords["reverse"]))
    if "key" not in call.keywords:
        require_ordered(cx, item, span)
        return ir.Prim(span, Type("list", item), "sorted", [items, backward])
    body: ir.Body = []
    items = ir.bind_temporary(as_list(cx, items), body, "items")
    backward, keys = ir.bind_temporary(backward, body), keys_of(call, items, source)
    return ir.after(body, ir.Prim(span, items.type, "sorted.by", [items, keys, backward]))


AGGREGATES: dict[str, Callable[[Arguments], ir.Expression]] = {
    "sum": call_sum,
    "any": call_any,
    "all": call_any,
    "count": call_count,
    "min": call_extreme,
    "max": call_extreme,
    "first": call_first,
    "sorted": call_sorted,
}
