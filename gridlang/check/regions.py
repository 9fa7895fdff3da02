"""The ways of making a region from another that belong to the core: `where`, `except` and `of`."""

from __future__ import annotations

from copy import copy
from functools import partial

from gridlang.check.algebra import placed_in
from gridlang.check.coercion import (
    as_bool,
    as_region,
    current_grid,
    each,
    fit,
    is_position,
    names_cells,
    prim,
    require_immutable,
    require_ordered,
    within,
)
from gridlang.check.context import Context, brief, checks
from gridlang.check.definitions import meaning_of
from gridlang.check.expressions import condition
from gridlang.check.hints import hidden_phrase, origin
from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, Type, position_type, unify
from gridlang.lower.frozen import as_key
from gridlang.lower.spaces import is_place, part_of, space_among
from gridlang.registry.annotations import FORMULAS
from gridlang.syntax import nodes


def formula(
    cx: Context,
    node: nodes.Expression,
    role: str,
    it: Type,
    holder: ir.Expression,
    has_here: bool = True,
) -> ir.Formula:
    """An expression over `it`, an item or a cell of `holder`. `role` is in `FORMULAS`."""
    pronouns = {"it": ir.temporary("it", it)}
    if role == "Link":
        pronouns["that"] = ir.temporary("that", it)
    cx.round.holders.update(dict.fromkeys(pronouns.values(), holder))
    if holder.type.name in ("grid", "region"):
        pronouns["here"] = ir.temporary("here", position_type(holder.type.rank))
    with cx.binding({name: v for name, v in pronouns.items() if has_here or name != "here"}):
        result = as_bool(condition(cx, node)) if role in ("Condition", "Link") else cx.value(node)
    if role == "CellFormula":
        result = within(cx, result, it, holder)
    elif role == "IntFormula":
        result = fit(cx, result, INT)
    elif role == "Key":
        require_ordered(cx, result.type, node.span)
    elif role == "Label":
        result = as_key(cx, result)
        require_immutable(cx, result.type, node.span, "a key")
    return ir.Formula(node.span, result.type, tuple(pronouns.values()), result)


@checks(nodes.Where)
def check_where(cx: Context, node: nodes.Where) -> ir.Expression:
    subject = cx.known(node.subject)
    if subject.type.name not in ("grid", "region"):
        item = each(cx, subject)[1]
        cx.require_known(subject, item)
        if not names_cells(subject.type):
            return filtered_list(cx, node, subject, item)
    region = as_region(cx, subject)
    cell = region.type.parts[0]
    test = formula(cx, node.condition, "Condition", cell, region)
    if needs_the_prelude(region, test):
        chosen = cx.built_in(node.span, "region_where__space", region, test)
        chosen.type = part_of(region)
        return chosen
    test.target[1].type = position_type(2)
    return ir.Prim(node.span, part_of(region), "region.where", [region, test])


def needs_the_prelude(region: ir.Expression, test: ir.Formula) -> bool:
    """Whether a condition needs a position that the flat grid has not, or may make that grow."""
    nodes = list(ir.walk(test))
    reads_here = any(isinstance(n, ir.Read) and n.variable is test.target[1] for n in nodes)
    may_grow = any(isinstance(node, ir.Call | ir.Apply) for node in nodes)
    return (region.type.rank > 2 and reads_here) or ("endless" in region.type.traits and may_grow)


def filtered_list(cx: Context, node: nodes.Where, items: ir.Expression, item: Type) -> ir.Fold:
    test = formula(cx, node.condition, "Condition", item, items)
    keep = ir.when(test.result, [ir.Yield(node.span, ir.read(node.span, test.target[0]))])
    loop = ir.For(node.span, test.target[0], items, [keep])
    return ir.Fold(node.span, Type("list", item), "list", [loop])


@checks(nodes.Except)
def check_except(cx: Context, node: nodes.Except) -> ir.Expression:
    subject, dropped = cx.values([node.subject, node.dropped])
    if subject.type.name in ("int", "bool", "text"):
        hint = "after a condition it needs brackets: `(cells where it > 0) except p`"
        raise cx.refuse(
            f"`except` follows a region, but this is {subject.type}", subject.span, hint
        )
    if subject.type.name == "list" and subject.type.parts[0].name == "piece":
        return cx.built_in(node.span, "pieces_except", subject, dropped)
    region = as_region(cx, subject)
    type, position = part_of(region), position_type(region.type.rank)
    if is_position(cx.require_known(dropped).type, region.type.rank):
        dropped = ir.Prim(dropped.span, Type("list", position), "list", [dropped])
    if dropped.type.is_plural:
        one = ir.temporary("part", dropped.type.parts[0])
        dropped = joined(one, dropped, each(cx, ir.read(dropped.span, one))[0])
    if is_place(dropped.type) and not space_among([region, dropped]):
        return ir.Prim(node.span, type, "region.except", [region, as_region(cx, dropped)])
    rest = prim(cx, node.span, "region.drop", region, dropped)
    rest.type = type
    return rest


@checks(nodes.Of)
def check_of(cx: Context, node: nodes.Of) -> ir.Expression:
    """`X of AREA`. The area is left in `areas` for the innermost subject of X to pick up."""
    area, first = cx.known(node.area), ir.Body()
    is_plain = isinstance(area, ir.Read) and area.is_steady and not area.type.is_plural
    if not is_plain and any(map(may_act, nodes.walk(node))):
        for operand in operands_of(cx, node.subject):  # written first, so worked out first
            cx.round.ready[operand] = partial(copy, ir.bind_temporary(cx.value(operand), first))
    if area.type.is_plural:
        one = ir.temporary("area", area.type.parts[0])
        return ir.after(first, joined(one, area, located(cx, node, ir.read(area.span, one))))
    if area.type.name not in ("grid", "region"):
        message = f"`of` takes a grid or a rectangle, but `{brief(area.span)}` is {area.type}"
        raise cx.refuse(message, area.span)
    return ir.after(first, located(cx, node, area))


def may_act(node: nodes.Node) -> bool:
    is_reading = isinstance(node, nodes.Phrase) and node.span.text.startswith("read")
    return is_reading or isinstance(node, nodes.Call | nodes.Like | nodes.Named)


def operands_of(cx: Context, subject: nodes.Expression) -> list[nodes.Expression]:
    """The values that the left side of `of` is given, as they are written."""
    match subject:
        case nodes.Where(subject=inner):
            return operands_of(cx, inner)
        case nodes.Except(subject=inner, dropped=last) | nodes.Index(subject=inner, index=last):
            return [*operands_of(cx, inner), last]
        case nodes.Slice(subject=inner, bounds=bounds):
            return [*operands_of(cx, inner), *filter(None, bounds)]
        case nodes.Phrase(operands=operands):
            roles = zip(meaning_of(cx, subject)[0].operands, operands, strict=True)
            return [given for wanted, given in roles if given and wanted.role not in FORMULAS]
    return [] if isinstance(subject, nodes.Name) else [subject]


def located(cx: Context, node: nodes.Of, area: ir.Expression) -> ir.Expression:
    root = node.subject
    while isinstance(root, nodes.Where | nodes.Except | nodes.Slice | nodes.Index):
        root = root.subject
    is_area = isinstance(root, nodes.Name) and root.name == "cells"
    if is_area or isinstance(root, nodes.Phrase):
        cx.round.areas[root] = area
    subject = cx.known(node.subject)
    if (is_area or isinstance(root, nodes.Phrase)) and cx.round.areas.pop(root, None) is None:
        return subject
    if names_cells(subject.type, area.type.rank) and area.type.name == "grid":
        return as_region(cx, subject, area)
    is_movable = subject.type.name == "region" and not isinstance(root, nodes.Phrase)
    if is_movable and area.type.name == "grid" and area.type.rank == subject.type.rank:
        return placed_in(cx, node.span, subject, area)
    hint = "`of` follows a region phrase, as in `row 0 of other` or `cells of other where it > 0`"
    if isinstance(root, nodes.Name) and root.name in ("height", "width"):
        hint = f"write `{brief(area.span)}.{root.name}`"
    if isinstance(root, nodes.Phrase) and root.rule in cx.homes and root.rule.slot == "place":
        hint = "give its function a first parameter `board: CurrentGrid`, for the grid to lie in"
    hint = hidden_phrase(cx, subject.span) or hint
    raise cx.refuse(f"`{brief(subject.span)}` cannot be placed with `of`", node.span, hint)


def joined(one: ir.Variable, plural: ir.Expression, result: ir.Expression) -> ir.Fold:
    """The list of `result` for each region of a plural; results that are lists are run together."""
    span = result.span
    if result.type.name != "list":
        loop = ir.For(span, one, plural, [ir.Yield(span, result)])
        return ir.Fold(span, Type("list", result.type), "list", [loop])
    item = ir.temporary("item", result.type.parts[0])
    inner = ir.For(span, item, result, [ir.Yield(span, ir.read(span, item))])
    return ir.Fold(span, result.type, "list", [ir.For(span, one, plural, [inner])])


def area_for(cx: Context, node: nodes.Phrase, role: str) -> ir.Expression:
    """What a phrase lies in: what `of` gave it, or else the current grid."""
    area = cx.round.areas.pop(node, None) or current_grid(cx, node.span)
    if role == "IntArea" and not unify(area.type.parts[0], INT):
        message = f"`{brief(node.span)}` works on integers, but this is {area.type}"
        raise cx.refuse(message, node.span, "", *origin(cx, area))
    if role != "CurrentGrid":
        return (
            prim(cx, area.span, "grid.whole", area)
            if area.type.name == "grid"
            else as_region(cx, area)
        )
    if area.type.name != "grid":
        hint = "to keep it inside a region, add `where here in R`"
        message = f"`{brief(node.span)}` lies in a whole grid, not in a region"
        raise cx.refuse(message, area.span, hint)
    return area
