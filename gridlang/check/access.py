"""Reading a part of a value: `xs[i]`, `xs[a:b]`, `p.row`."""

from __future__ import annotations

import re
from copy import copy

from gridlang.check.algebra import LANDMARKS, SIZES, measure
from gridlang.check.coercion import exactly, fit, fitted_prim, is_position, is_uniform, prim, within
from gridlang.check.context import Context, GiveUp, brief, checks
from gridlang.check.hints import hidden_phrase, origin
from gridlang.check.names import FUNCTIONS
from gridlang.diagnostics import Span, either, nearest
from gridlang.ir import nodes as ir
from gridlang.ir.primitives import members
from gridlang.ir.types import INT, TEXT, Type
from gridlang.lower.frozen import with_grids
from gridlang.lower.pieces import COLLECTIONS, kind_of, piece_field
from gridlang.lower.spaces import all_current, current, may_outgrow, part_of, stand_in_for
from gridlang.registry.standard import StandardLibrary
from gridlang.runtime.values import counted, quote
from gridlang.syntax import nodes


@checks(nodes.Index)
def check_index(cx: Context, node: nodes.Index) -> ir.Expression:
    subject, index = cx.values([node.subject, node.index])
    item = item_of(cx, node.span, subject, index)
    return item if cx.uses_core else with_grids(cx, item)


def item_of(cx: Context, span: Span, subject: ir.Expression, index: ir.Expression) -> ir.Expression:
    type = cx.require_known(subject).type
    if type.name in ("grid", "region"):
        return item_of_place(cx, span, subject, index)
    if type.name == "map":
        key = within(cx, index, type.parts[0], subject)
        return ir.Prim(span, type.parts[1], "lookup", [subject, key])
    if type.name in ("tuple", "record"):
        if isinstance(index, ir.Const) and index.type.is_number:
            return numbered_field(cx, span, subject, index.value)
        if not is_uniform(type):
            message = f"the items of {type} differ in type, so its index must be a fixed number"
            raise cx.refuse(message, span)
    elif type.name not in ("list", "seq", "queue", "range", "text"):
        raise cannot_index(cx, span, subject)
    if index.type.is_pair:
        hint = "write `xs[r][c]` for a list of lists; `new grid from xs` makes a grid of it"
        message = f"`{brief(subject.span)}` is {type}, which is indexed by one number"
        raise cx.refuse(message, span, hint, *origin(cx, subject))
    item = TEXT if type.name == "text" else type.parts[0]
    return ir.Prim(span, item, "item", [subject, fit(cx, index, INT)])


def item_of_place(
    cx: Context, span: Span, place: ir.Expression, index: ir.Expression
) -> ir.Expression:
    if place.type.name == "grid" and index.type.is_number:
        hint = "a cell is `grid[r, c]` or `grid[p]`, and a whole row is `values(row r)`"
        raise cx.refuse("a grid is indexed by a position, not by one number", span, hint)
    if place.type.name == "region" and index.type.name == "tuple":
        hint = "`R[i]` is a region's i-th position; for what a cell holds, index its grid"
        raise cx.refuse("a region is indexed by a number, not by a position", span, hint)
    if place.type.name == "region":
        return prim(cx, span, "region.[]", place, index)
    return located(cx, fitted_prim(cx, span, "grid.[]", place, index), "place_to_read")


def located(cx: Context, cell: ir.Prim, way: str) -> ir.Prim:
    """A cell of a grid in any space, by its position in the flat grid."""
    grid, position = cell.arguments
    if not (definition := stand_in_for(cx, way, grid.type)):
        return cell
    body: ir.Body = []
    held = ir.bind_temporary(grid, body, "grid")
    flat = cx.built_in(cell.span, definition, copy(held), position)
    return ir.Prim(cell.span, cell.type, cell.name, [ir.after(body, held), flat])


def place_to_write(
    cx: Context, span: Span, subject: ir.Expression, index: ir.Expression
) -> ir.Expression:
    """Like `item_of`, for what is about to be assigned to. An endless grid grows to hold it."""
    place = item_of(cx, span, subject, index)
    if subject.type.name != "grid":
        return place
    return located(cx, fitted_prim(cx, span, "grid.[]", subject, index), "place_to_write")


def numbered_field(cx: Context, span: Span, subject: ir.Expression, number: int) -> ir.Prim:
    size = len(subject.type.parts)
    if not -size <= number < size:
        hint = f"it has {counted(size, 'item')}, counted from 0"
        raise cx.refuse(f"index {quote(number)} is outside {subject.type}", span, hint)
    return ir.field_of(span, subject, number % size)


def cannot_index(cx: Context, span: Span, subject: ir.Expression) -> GiveUp:
    hints = {
        "heap": "its smallest item is `.peek()`",
        "set": "`list(...)` has its items in order",
        "queue": "`list(...)` has its items in order",
        "grid": "a part of a grid is `box p to q`",
    }
    hint = hidden_phrase(cx, span) or hints.get(subject.type.name, "")
    message = f"`{brief(subject.span)}` is {subject.type}, which cannot be indexed like this"
    return cx.refuse(message, span, hint, *origin(cx, subject))


def slice_bounds(cx: Context, node: nodes.Slice) -> list[ir.Expression]:
    absent = ir.Prim(node.span, INT, "none", [])
    return [absent if bound is None else fit(cx, cx.value(bound), INT) for bound in node.bounds]


@checks(nodes.Slice)
def check_slice(cx: Context, node: nodes.Slice) -> ir.Expression:
    subject = cx.known(node.subject)
    type, arguments = subject.type, [subject, *slice_bounds(cx, node)]
    if type.name == "region":
        arguments[0] = current(cx, subject)
        body: ir.Body = []
        if may_outgrow(bounded := [a for a in arguments if not ir.is_prim(a, "none")]):
            held = iter(all_current(cx, bounded, body))
            arguments = [a if ir.is_prim(a, "none") else next(held) for a in arguments]
        return ir.after(body, ir.Prim(node.span, part_of(subject), "region.slice", arguments))
    if type.name in ("list", "seq", "text", "range"):
        return ir.Prim(node.span, type, "slice", arguments)
    if type.name == "tuple" and is_uniform(type):
        return ir.Prim(node.span, Type("seq", type.parts[0]), "slice", arguments)
    raise cannot_index(cx, node.span, subject)


@checks(nodes.Attribute)
def check_attribute(cx: Context, node: nodes.Attribute) -> ir.Expression:
    subject = cx.known(node.subject)
    type = subject.type
    for part in type.parts if type.name == "tuple" else ():
        cx.require_known(subject, part)
    if type.name in COLLECTIONS:
        cx.require_known(subject, type.parts[0])
    if item_fields(type):
        item = ir.temporary("item", type.parts[0])
        field = named_field(cx, node, ir.read(node.span, item))
        loop = ir.For(node.span, item, subject, [ir.Yield(node.span, field)])
        return ir.Fold(node.span, Type("list", field.type), "list", [loop])
    return named_field(cx, node, subject)


def item_fields(type: Type) -> tuple[str, ...]:
    """Those of the items, if this is a collection of the program's own records or pieces."""
    item = type.parts[0] if type.name in COLLECTIONS else None
    return attributes(item) if item and item.record and not method_prefix(item) else ()


def named_field(cx: Context, node: nodes.Attribute, subject: ir.Expression) -> ir.Expression:
    type, name = subject.type, node.name.name
    if name not in attributes(type):
        raise no_member(cx, subject, node.name)
    if type.name == "piece":
        if name not in kind_of(cx, type).fields:
            return place_ahead(cx, node.span, subject)
        return piece_field(cx, node.span, subject, name)
    if name in ("sides", "background") and type.name == "grid":
        return cx.built_in(node.span, f"grid_{name}", subject)
    if type.name in ("grid", "region"):
        return measure(cx, node.span, subject, name)
    if type.is_pair and name in ("left", "right"):
        return prim(cx, node.span, f"pair.turn_{name}", subject)
    return ir.field_of(node.span, subject, attributes(type).index(name))


def place_ahead(cx: Context, span: Span, piece: ir.Expression) -> ir.Expression:
    """`piece.ahead`, which is `piece.at + piece.heading`."""
    body: ir.Body = []
    held = ir.bind_temporary(piece, body, "piece")
    at, heading = (piece_field(cx, span, copy(held), name) for name in ("at", "heading"))
    for field in at, heading:
        for part in cx.require_known(field).type.parts:
            cx.require_known(field, part)
    if not is_position(heading.type, at.type.rank):
        message = f"`.ahead` is `.at + .heading`, but the heading is {heading.type}"
        raise cx.refuse(message, span, 'make it a direction, as `sides[n]` or `direction("^")` do')
    return ir.after(body, cx.built_in(span, "piece_ahead", at, heading))


def field_value(cx: Context, kind: ir.PieceKind, name: str, value: ir.Expression) -> ir.Expression:
    """The value as one that this field of a piece can take."""
    table = kind.fields[name].type
    type, hint = table.parts[1], "a field has one type in all pieces of its kind"
    note = f"`{name}` is {type} because of this", cx.filled.get(type)
    with cx.filling(table, value.span):
        return exactly(cx, value, type, note, hint=hint)


def attributes(type: Type) -> tuple[str, ...]:
    if type.record:
        fields = type.record[1]
        looks_ahead = type.name == "piece" and "heading" in fields and "ahead" not in fields
        return (*fields, "ahead") if looks_ahead else fields
    if type.is_pair:
        return ("row", "col", "left", "right")
    if type.name == "tuple" and type.rank:
        return (*[f"_{axis}" for axis in range(type.rank - 3)], "layer", "row", "col")
    if type.name == "grid":
        return (*SIZES, *LANDMARKS, "sides", "background")
    return (*SIZES, *LANDMARKS) if type.name == "region" else ()


def method_prefix(type: Type) -> str:
    """How the definitions start that are the methods of one of the prelude's own records."""
    is_own = type.record is not None and not type.record[0].isidentifier()
    return re.sub(r"\W", "_", type.record[0]) + "__" if is_own and type.record else ""


def methods(standard: StandardLibrary, type: Type) -> list[str]:
    if prefix := method_prefix(type):
        return [name.removeprefix(prefix) for name in standard.pickles if name.startswith(prefix)]
    if type.name in ("grid", "region", "float"):
        return []
    return members(type.name) + ["sort"] * (type.name == "list")


def no_member(cx: Context, subject: ir.Expression, name: nodes.Name) -> GiveUp:
    type, word = subject.type, name.name
    known = [
        member
        for member in (*attributes(type), *methods(cx.registry.standard, type))
        if member[0] != "_"
    ]
    message, hint = f"{type} has no `.{brief(name.span)}`", ""
    if word in methods(cx.registry.standard, type):
        message, hint = f"`.{word}` is a method", f"call it with brackets: `.{word}(...)`"
    elif word in attributes(type):
        message, hint = f"`.{word}` is not a method", "leave out the brackets"
    elif type.name == "piece" and word == "ahead":
        hint = "that is `.at + .heading`, for a piece with a field `heading`"
    elif meant := nearest(word, known, {"union": "unite", "merge": "unite"}):
        hint = f"did you mean `{meant}`?"
    elif word in FUNCTIONS | cx.registry.standard.public:
        hint = f"it is a function: `{word}({brief(subject.span)})`"
    elif type.name in ("grid", "region") and word in ("cells", "rows", "cols"):
        hint = f"write `{word} of {brief(subject.span)}`"
    elif type.name == "map" and word in members("set"):
        hint = "`{}` is an empty map; an empty set is `set()`"
    elif word in ("row", "col") and isinstance(subject, ir.Read) and subject.variable.name == "it":
        hint = f"on a region or a list of positions, `it` is what a cell holds; write `here.{word}`"
    elif known:
        hint = "it has " + either((f"`{member}`" for member in known), "and")
    return cx.refuse(message, name.span, hint, *origin(cx, subject))
