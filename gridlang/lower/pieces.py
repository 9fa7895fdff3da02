"""Pieces. To a back end a piece is an integer, and its kind is a few global tables::

    piece Ant(at, food)         Ant.at, Ant.food    a map from each piece to that field
                                playing             the set of those in play, oldest first
                                standing            a map from a position to the set of those there
                                gone                a map from a removed piece to its turn to go
                                made                how many were ever made

So whatever is known of containers holds for pieces: `cached` forgets when a table changes, and
`skipping cycles` takes the tables for state. piece_blocks.py has what the other blocks need.
A number is never used twice, not even after a `trial`. ops/pieces.grid keeps the tables in step.
"""

from __future__ import annotations

from copy import copy

from gridlang.check.context import Context, brief, nothing
from gridlang.diagnostics import Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import INT, Type, hole

COLLECTIONS = ("list", "seq", "set", "queue")


def new_kind(name: str, fields: tuple[str, ...], span: Span) -> ir.PieceKind:
    piece = Type("piece", record=(name, fields))

    def table(label: str, kind: str, *parts: Type) -> ir.Variable:
        return ir.Variable(f"{name}{label}", Type(kind, *parts), span, is_global=True)

    return ir.PieceKind(
        name,
        piece,
        {field: table(f".{field}", "map", piece, hole()) for field in fields},
        table(" in play", "set", piece),
        table(" standing", "map", hole(), Type("set", piece)),
        table(" gone", "map", piece, INT),
        ir.Variable(f"{name} made", INT, span, is_global=True, volatile=True),
    )


def empty_tables(kind: ir.PieceKind) -> ir.Body:
    """The statements with which a program starts."""
    span = kind.made.span
    assert span is not None
    tables = [ir.Assign(span, t, ir.Prim(span, t.type, t.type.name, [])) for t in kind.tables]
    return [*tables, ir.Assign(span, kind.made, ir.const(span, 0))]


def kind_of(cx: Context, piece: Type) -> ir.PieceKind:
    assert piece.record is not None
    return cx.kinds[piece.record[0]]


def in_play(span: Span, kind: ir.PieceKind) -> ir.Expression:
    """What the name of a kind stands for."""
    return ir.Prim(span, Type("list", kind.type), "as.list", [ir.read(span, kind.playing)])


def uncopied(pieces: ir.Expression) -> ir.Expression:
    """For `len`, `in` and a test, which need no list of a kind's pieces."""
    match pieces:
        case ir.Prim(name="as.list", arguments=[items]) if items.type.name == "set":
            return items if items.type.parts[0].name == "piece" else pieces
    return pieces


def piece_field(cx: Context, span: Span, piece: ir.Expression, name: str) -> ir.Prim:
    table = kind_of(cx, piece.type).fields[name]
    return ir.Prim(span, table.type.parts[1], "piece.field", [ir.read(span, table), piece])


def keep_in_step(
    cx: Context, span: Span, event: str, piece: ir.Expression, *more: ir.Expression
) -> ir.Statement:
    """A call of `piece_enter`, `piece_move` or `piece_leave`. `piece` is read more than once."""
    kind = kind_of(cx, piece.type)
    tables = ir.read(span, kind.playing), ir.read(span, kind.standing)
    at: ir.Expression = piece_field(cx, span, copy(piece), "at")
    if event == "leave":  # a piece that a `trial` has taken back has no place
        at = ir.read(span, kind.fields["at"])
    return ir.Do(span, cx.built_in(span, f"piece_{event}", copy(piece), at, *tables, *more))


def new_piece(
    cx: Context, span: Span, kind: ir.PieceKind, values: list[ir.Expression]
) -> ir.Expression:
    body: ir.Body = []
    held = [ir.bind_temporary(value, body) for value in values]
    piece = ir.read(span, ir.temporary("piece", kind.type))
    count = ir.Prim(span, INT, "int.+", [ir.read(span, kind.made), ir.const(span, 1)])
    body.append(ir.Assign(span, piece.variable, ir.read(span, kind.made)))
    body.append(ir.Assign(span, kind.made, count))
    for table, value in zip(kind.fields.values(), held, strict=True):
        body.append(nothing(span, "lookup=", value, ir.read(span, table), copy(piece)))
    return ir.after([*body, keep_in_step(cx, span, "enter", piece)], piece)


def set_field(
    cx: Context, span: Span, piece: ir.Expression, name: str, value: ir.Expression
) -> ir.Body:
    table, body = ir.read(span, kind_of(cx, piece.type).fields[name]), ir.Body()
    if name != "at":
        return [nothing(span, "lookup=", value, table, piece)]
    value, piece = ir.bind_temporary(value, body), ir.bind_temporary(piece, body, "piece")
    return [*body, keep_in_step(cx, span, "move", piece, value, table)]


def out_of_play(cx: Context, span: Span, piece: ir.Expression) -> ir.Expression:
    """The library's way to remove one piece, whose type says which tables to change."""
    if cx.require_known(piece).type.name != "piece":
        hint = "for a list or a set, write `xs.remove(x)`; for rows and columns, `delete R`"
        message = f"`remove` takes a piece or a list of pieces, but is given {piece.type}"
        raise cx.refuse(message, cx.phrase_place(span), hint)
    gone = ir.read(span, kind_of(cx, piece.type).gone)
    leave = keep_in_step(cx, span, "leave", piece, gone)
    assert isinstance(leave, ir.Do)
    return leave.value


def as_records(cx: Context, value: ir.Expression) -> ir.Expression:
    """A piece is printed as a record with its fields would be."""
    span, type, body = value.span, value.type, ir.Body()
    if type.name in COLLECTIONS:
        item = ir.temporary("item", type.parts[0])
        shown = as_records(cx, ir.read(span, item))
        loop = ir.For(span, item, value, [ir.Yield(span, shown)])
        return ir.Fold(span, Type("list", shown.type), "list", [loop])
    if type.name == "piece":
        piece, names = ir.bind_temporary(value, body), kind_of(cx, type).fields
        fields: list[ir.Expression] = [piece_field(cx, span, copy(piece), name) for name in names]
        record = ir.Prim(span, Type("tuple", *(field.type for field in fields)), "tuple", fields)
        if not record.type.contains("piece"):
            return ir.after(body, record)
    hint = "print fields of them instead, such as `.at`"
    raise cx.refuse(f"`{brief(span)}` holds pieces, so it cannot be printed", span, hint)
