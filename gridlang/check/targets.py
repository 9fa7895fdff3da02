"""What can be assigned to: names, items, cells, slices, and tuples of them."""

from __future__ import annotations

from gridlang.check import names
from gridlang.check.access import attributes, field_value, no_member, place_to_write, slice_bounds
from gridlang.check.coercion import as_list, each, exactly, within
from gridlang.check.context import Context, GiveUp, brief, nothing, stand_in
from gridlang.check.stars import gathered, has_star
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import Type, unify
from gridlang.lower.pieces import COLLECTIONS, kind_of, set_field
from gridlang.runtime.values import counted
from gridlang.syntax import nodes

LINES = {"row": "rows", "line": "rows", "col": "cols", "column": "cols"}


def is_pattern(target: nodes.Expression) -> bool:
    if isinstance(target, nodes.Display) and target.kind in ("tuple", "list") and target.items:
        return all(map(is_pattern, target.items))
    return isinstance(target, nodes.Name)


def items_for(
    cx: Context, target: nodes.Expression, source: ir.Expression
) -> tuple[ir.Expression, Type]:
    """What a `for` goes through. Python's `for row in grid` would give `row` each position."""
    if source.type.name == "grid" and isinstance(target, nodes.Name) and target.name in LINES:
        name, grid = target.name, brief(source.span)
        lines = LINES[name] + ("" if grid == "grid" else f" of {grid}")
        hint = f"write `for {name} in {lines}` for its lines, or `for p in {grid}` for positions"
        cx.refuse(f"`{name}` would be each position of the grid, not a line", target.span, hint)
    return each(cx, source)


def bind_pattern(
    cx: Context,
    target: nodes.Expression,
    type: Type,
    source: Span,
    own: dict[str, ir.Variable] | None = None,
) -> ir.Pattern:
    """Give names the parts of a value of this type. With `own`, they are new names kept there."""
    value = stand_in(source, type)
    if isinstance(target, nodes.Display):
        parts = unpacked_types(cx, value, target)
        return tuple(
            bind_pattern(cx, item, part, source, own)
            for item, part in zip(target.items, parts, strict=True)
        )
    assert isinstance(target, nodes.Name)
    if own is not None and target.name == "grid":
        hint = "choose another name here"
        raise cx.refuse("`grid` is always the current grid", target.span, hint)
    if own is not None:
        own[target.name] = ir.Variable(target.name, type, target.span, temporary=True)
        return own[target.name]
    variable = names.variable_for(cx, target)
    if target.name == "_" and not unify(variable.type, type):
        return ir.temporary("_", type)  # a value that is thrown away may be of any type
    if variable.type.name != "?" and not unify(variable.type, type):
        message = f"`{target.name}` is {variable.type}, but here it would be {type}"
        hint = "a variable has one type; choose another name for this one"
        raise cx.refuse(message, target.span, hint, ("it first gets a value here", variable.span))
    names.give(cx, variable, value, target.span)
    return variable


def unpacked_types(cx: Context, value: ir.Expression, target: nodes.Display) -> list[Type]:
    type, wanted = cx.require_known(value).type, len(target.items)
    if type.name in ("tuple", "record") and len(type.parts) == wanted:
        return list(type.parts)
    if type.name in ("tuple", "record", "int", "bool", "heap", "grid", "region"):
        hint = "write `list(R)` or `values(R)`" if type.name in ("grid", "region") else ""
        message = f"{type} cannot be unpacked into {counted(wanted, 'name')}"
        raise cx.refuse(message, target.span, hint, ("it comes from here", value.span))
    items, item = each(cx, value)
    if items is not value:  # its grids are frozen
        hint = "give it one name, and unpack that in a statement of its own"
        raise cx.refuse(f"{type} cannot be unpacked here", target.span, hint)
    return [item] * wanted


def assign(cx: Context, target: nodes.Expression, value: ir.Expression) -> ir.Body:
    span = target.span
    if isinstance(target, nodes.Display) and has_star(target.items) and target.kind != "set":
        target, value = gathered(cx, target, value)
    if isinstance(target, nodes.Name) and target.name != "_":
        variable = names.variable_for(cx, target)
        return [ir.Assign(span, variable, names.give(cx, variable, value, span))]
    if isinstance(target, nodes.Display) and value.type.name in ("region", "set", "map", "seq"):
        value = each(cx, value)[0]  # positions, or keys with their grids thawed
    if is_pattern(target):
        return [ir.Assign(span, bind_pattern(cx, target, value.type, value.span), value)]
    if isinstance(target, nodes.Display) and target.kind in ("tuple", "list") and target.items:
        parts = tuple(ir.temporary("part", type) for type in unpacked_types(cx, value, target))
        body: ir.Body = [ir.Assign(span, parts, value)]
        for item, part in zip(target.items, parts, strict=True):
            body += assign(cx, item, ir.read(value.span, part))
        return body
    if isinstance(target, nodes.Index):
        subject, index = cx.values([target.subject, target.index])
        return [store(cx, subject, place_to_write(cx, span, subject, index), value)]
    if isinstance(target, nodes.Slice):
        subject = cx.known(target.subject)
        if subject.type.name == "list":
            value = exactly(cx, as_list(cx, value), subject.type)
            return [nothing(span, "slice=", value, subject, *slice_bounds(cx, target))]
    if isinstance(target, nodes.Attribute):
        return store_field(cx, target, piece_of(cx, target), value)
    raise cannot_assign(cx, target)


def piece_of(cx: Context, target: nodes.Attribute) -> ir.Expression:
    """The piece whose field is being assigned to."""
    piece = cx.known(target.subject)
    if piece.type.name in COLLECTIONS and piece.type.parts[0].name == "piece":
        hint = f"change each in a loop: `for p in {brief(piece.span)}: p.{target.name.name} = ...`"
        raise cx.refuse("a field is assigned to one piece at a time", target.span, hint)
    if piece.type.name != "piece":
        raise cannot_assign(cx, target)
    if target.name.name not in attributes(piece.type):
        raise no_member(cx, piece, target.name)
    if target.name.name not in kind_of(cx, piece.type).fields:
        message = "`.ahead` is worked out from `.at` and `.heading`"
        raise cx.refuse(message, target.span, "assign to one of those")
    return piece


def store_field(
    cx: Context, target: nodes.Attribute, piece: ir.Expression, value: ir.Expression
) -> ir.Body:
    kind, name = kind_of(cx, piece.type), target.name.name
    cx.require_known(piece, kind.fields[name].type.parts[1])  # it is learnt where one is made
    return set_field(cx, target.span, piece, name, field_value(cx, kind, name, value))


def cannot_assign(cx: Context, target: nodes.Expression) -> GiveUp:
    hint = "a name, an item or a cell can be; to compare, write `==`"
    if isinstance(target, nodes.Attribute):
        hint = "records and positions do not change; assign a new one. A `piece` has fields that do"
    elif isinstance(target, nodes.Phrase | nodes.Where | nodes.Of):
        hint = "write to a region with `fill R with V` or `pour LIST into R`"
    return cx.refuse(f"`{brief(target.span)}` cannot be assigned to", target.span, hint)


def store(
    cx: Context, subject: ir.Expression, place: ir.Expression, value: ir.Expression
) -> ir.Statement:
    """The statement that writes what `place` reads, which is a part of `subject`."""
    if subject.type.name not in ("grid", "list", "queue", "map"):
        hint = "make a list of it with `list(...)`, or build a new one"
        if subject.type.name == "region":
            hint = "write `grid[R[i]] = ...`"
        message = f"`{brief(subject.span)}` is {subject.type}, which cannot be changed"
        raise cx.refuse(message, place.span, hint)
    value = within(cx, value, place.type, subject)
    assert isinstance(place, ir.Prim)
    return nothing(place.span, place.name + "=", value, *place.arguments)


def assume_assigned(cx: Context, *targets: nodes.Expression | None) -> None:
    """Count these names as assigned although their statement failed, to spare further errors."""
    for target in targets:
        if isinstance(target, nodes.Display):
            assume_assigned(cx, *target.items)
        elif isinstance(target, nodes.Starred):
            assume_assigned(cx, target.value)
        elif isinstance(target, nodes.Name):
            meaning = cx.grid if target.name == "grid" else cx.lookup(target.name)
            if isinstance(meaning, ir.Variable):
                cx.round.assigned.add(meaning)
