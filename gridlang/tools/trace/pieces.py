"""Follows the pieces of a traced run: which have moved, appeared or left, and where all stand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from gridlang.ir import nodes as ir
from gridlang.ir.types import Type
from gridlang.runtime.values import Value, quote
from gridlang.tools.pictures.picture import Place
from gridlang.tools.trace.markers import MOST_PLACES
from gridlang.tools.trace.steps import Marker, Shown
from gridlang.tools.trace.variables import LONGEST_VALUE, Scope, spell

# The functions of ops/pieces.grid through which every such change goes. Each takes the piece first.
EVENTS = ("piece_enter", "piece_move", "piece_leave")
# A step's note tells of this many pieces, and counts the rest.
MOST_TOLD = 4

Piece = tuple[ir.PieceKind, int]


def is_event(node: ir.Node) -> bool:
    return isinstance(node, ir.Call) and node.function.is_built_in and node.function.name in EVENTS


class Pieces:
    """Reads the tables of lower/pieces.py, which are variables of the top level."""

    def __init__(self, kinds: Sequence[ir.PieceKind]) -> None:
        self.kinds = {kind.name: kind for kind in kinds}
        self.hidden = {variable for kind in kinds for variable in (*kind.tables, kind.made)}
        self.known: dict[Piece, tuple[Place, ...]] = {}  # of those in play, as of the last step
        self.touched: dict[Piece, None] = {}

    def touch(self, kind: str, number: int) -> int:
        self.touched[self.kinds[kind], number] = None
        return number

    def touch_all(self, top: Scope) -> None:
        """For the end of a `trial`, which puts the tables back with no event."""
        self.touched |= dict.fromkeys([*self.known, *self.in_play(top)])

    def in_play(self, top: Scope) -> Iterator[Piece]:
        for kind in self.kinds.values():
            yield from ((kind, number) for number in top.value(kind.playing) or ())

    def news(self, top: Scope) -> str:
        """What has become of the touched pieces since this was last asked, if anything."""
        told = []
        for piece in self.touched:
            (kind, number), old = piece, self.known.pop(piece, None)
            new = places_of(top, piece) if number in (top.value(kind.playing) or ()) else None
            if new is not None:
                self.known[piece] = new
            if new != old:
                verb = "leaves" if new is None else "appears at" if old is None else "moves to"
                told.append(" ".join([kind.name, str(number), verb, *map(quote, (new or ())[:1])]))
        self.touched = {}
        more = [f"and {len(told) - MOST_TOLD} more"] * (len(told) > MOST_TOLD)
        return ", ".join(told[:MOST_TOLD] + more)

    def markers(self, top: Scope, grid: Shown | None) -> Iterator[Marker]:
        for piece in islice(self.in_play(top), MOST_PLACES):
            (kind, number), places = piece, places_of(top, piece)
            if grid is None or not places or len(places[0]) != len(grid.picture.axes):
                continue
            name, on = f"{kind.name} {number}", (grid.name,)
            yield Marker(name, "position" if len(places) == 1 else "dots", places, on, kind.name)
            table = kind.fields.get("heading")
            if table and table.type.parts[1].name == "tuple":
                heading = field_of(top, table, number)
                if table.type.parts[1].rank == len(places[0]) and any(heading):
                    yield Marker(name, "arrow", (places[0], heading), on, kind.name)

    def fields(self, top: Scope) -> Iterator[tuple[str, str]]:
        """Each field but `at`, which is drawn, as the list that `Kind.field` would give."""
        for kind in self.kinds.values():
            numbers = list(islice(top.value(kind.playing) or (), LONGEST_VALUE))
            for name, table in kind.fields.items():
                if name != "at" and numbers:
                    values = [field_of(top, table, number) for number in numbers]
                    yield table.name, spell(values, Type("list", table.type.parts[1]))


def field_of(top: Scope, table: ir.Variable, number: int) -> Value:
    values: Value = top.value(table)
    return values[number]


def places_of(top: Scope, piece: Piece) -> tuple[Place, ...]:
    """A region whose grid has changed its shape has no places any more."""
    at = field_of(top, piece[0].fields["at"], piece[1])
    if isinstance(at, tuple):
        return (at,)
    return tuple(at.positions()) if at.layout is at.grid.layout else ()
