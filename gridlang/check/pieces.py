"""Making pieces, asking who stands somewhere, and `carrying`. lower/pieces.py has their tables."""

from __future__ import annotations

from copy import copy
from functools import partial
from typing import Any

from gridlang.check.access import field_value
from gridlang.check.coercion import as_list, each, is_position, names_cells
from gridlang.check.context import Context, Frame, brief, checks
from gridlang.check.functions import arguments_for, in_written_order
from gridlang.check.scopes import File, Scope
from gridlang.ir import nodes as ir
from gridlang.ir.types import ABSENT, NOTHING, Type, position_type, unify
from gridlang.lower.pieces import COLLECTIONS, kind_of, new_piece
from gridlang.lower.spaces import is_place
from gridlang.optimize.rewriting import bottom_up
from gridlang.syntax import nodes


def make_piece(cx: Context, node: nodes.Call, type: Type) -> ir.Expression:
    kind = kind_of(cx, type)
    declared = cx.declarations[kind]
    parameters = list(zip(kind.fields, declared.defaults, strict=True))
    written = arguments_for(cx, node, kind.name, parameters, declared.name.span)
    for default in declared.defaults:
        if default and default in written:
            cx.round.ready[default] = partial(default_value, cx, default, node)
    body, values = in_written_order(cx, node, written)
    for number, name in enumerate(kind.fields):
        if name == "at":
            check_place(cx, kind, values[number])
        values[number] = field_value(cx, kind, name, values[number])
    return ir.after(body, new_piece(cx, node.span, kind, values))


def default_value(cx: Context, default: nodes.Expression, call: nodes.Call) -> ir.Expression:
    """It sees no variables, so `up` is the direction wherever the piece is made."""
    with cx.inside(Frame(Scope(File(nodes.Module([], {}))))):
        value = cx.value(default)
    for part in ir.walk(value):
        part.span = call.span
    return value


def check_place(cx: Context, kind: ir.PieceKind, at: ir.Expression) -> None:
    type = cx.require_known(at).type
    for part in type.parts:
        cx.require_known(at, part)
    if not (type.name == "tuple" and type.rank or type.name == "region" and not type.traits):
        hint = "give a position, as in `(r, c)`; a large piece takes a region of a plain grid"
        raise cx.refuse(f"a piece cannot stand at {type}", at.span, hint)
    unify(kind.standing.type.parts[0], position_type(type.rank))


@checks(nodes.Standing)
def check_standing(cx: Context, node: nodes.Standing) -> ir.Expression:
    type = cx.lookup(node.kind.name)
    if not isinstance(type, Type) or type.name != "piece":
        message = f"`{node.kind.name}` is not a kind of piece here"
        raise cx.refuse(message, node.kind.span, "give the variable another name")
    where, standing = cx.known(node.place), ir.read(node.span, kind_of(cx, type).standing)
    rank = cx.require_known(standing, standing.type.parts[0]).type.parts[0].rank
    for part in where.type.parts:
        cx.require_known(where, part)
    if is_position(where.type, rank):
        return cx.built_in(node.span, "pieces_at", where, standing)
    if where.type.rank == rank if is_place(where.type) else names_cells(where.type, rank):
        return cx.built_in(node.span, "pieces_among", each(cx, where)[0], standing)
    message = f"expected a position or a region, but `{brief(where.span)}` is {where.type}"
    raise cx.refuse(message, where.span, "for the place of another piece, write `other.at`")


@checks(nodes.Carrying)
def check_carrying(cx: Context, node: nodes.Carrying) -> ir.Body:
    """The pieces are chosen first. Each moves just before the verb does, once for each region."""
    verb, body = cx.action(node.verb), ir.Body()
    lists = [ir.bind_temporary(pieces, body, "pieces") for pieces in carried(cx, node.pieces)]
    uses = [
        use for use in ir.walk(verb) if isinstance(use, ir.Apply) and use.type.name == "nothing"
    ]
    uses = [use for use in uses if use.span == node.verb.span and use.phrase.moves]
    if not uses or uses[0].phrase.is_plugin or moves_of(uses[0]) not in cx.registry.standard:
        hint = "`shift`, `rotate`, `reverse`, `turn`, `flip` and `transpose` can, on a plain grid"
        raise cx.refuse(f"`{brief(node.verb.span)}` cannot carry pieces", node.verb.span, hint)

    def with_pieces(use: Any) -> Any:
        if use is not uses[0]:
            return use
        before: ir.Body = []
        use.arguments = [a and ir.bind_temporary(a, before) for a in use.arguments]
        operands = [copy(a) or ir.Prim(use.span, ABSENT, "absent", []) for a in use.arguments]
        moves = ir.bind_temporary(cx.built_in(use.span, moves_of(use), *operands), before, "moves")
        for pieces in lists:
            standing = ir.read(use.span, kind_of(cx, pieces.type.parts[0]).standing)
            given = map(copy, (pieces, operands[0], moves, standing))
            carry = cx.built_in(use.span, "carry_pieces", *given)
            before.append(ir.Do(use.span, carry))
        return ir.Let(use.span, NOTHING, before, use)

    return [*body, ir.Do(node.span, bottom_up(verb, with_pieces))]


def moves_of(verb: ir.Apply) -> str:
    return f"{verb.phrase.name}__moves"


def carried(cx: Context, written: list[nodes.Expression]) -> list[ir.Expression]:
    """For each kind, the set of its pieces that are named, so that none moves twice."""
    by_kind: dict[ir.PieceKind, ir.Expression] = {}
    for value in map(cx.known, written):
        span, is_many = value.span, value.type.name in COLLECTIONS
        type = value.type.parts[0] if is_many else value.type
        if cx.require_known(value, type) and type.name != "piece":
            message = f"expected pieces to carry, but `{brief(span)}` is {value.type}"
            raise cx.refuse(message, span, "declare them with `piece NAME(at)`")
        kind, listed = kind_of(cx, type), Type("list", type)
        place = kind.fields["at"].type.parts[1]
        if cx.require_known(value, place) and not place.is_pair:
            raise cx.refuse(f"a piece that stands at {place} cannot be carried", span)
        pieces = as_list(cx, value) if is_many else ir.Prim(span, listed, "list", [value])
        earlier = by_kind.get(kind)
        by_kind[kind] = ir.Prim(span, listed, "list.+", [earlier, pieces]) if earlier else pieces
    return [ir.Prim(p.span, Type("set", *p.type.parts), "as.set", [p]) for p in by_kind.values()]
