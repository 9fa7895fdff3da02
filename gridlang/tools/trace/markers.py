"""Chooses the variables that are drawn on the grids of a step: as rings, arrows, lines or dots.

roles.py says which values are positions, in which grids, and which are directions.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from gridlang.diagnostics import Source
from gridlang.ir import nodes as ir
from gridlang.ir.types import Type
from gridlang.runtime.values import Value
from gridlang.tools.pictures.picture import Place
from gridlang.tools.trace.probe_parts import opening_length
from gridlang.tools.trace.roles import COLLECTIONS, Roles, Slot
from gridlang.tools.trace.steps import Marker, Shown

# A longer collection of positions is not drawn: every step would have to store it anew.
MOST_PLACES = 1000


def is_place(type: Type, ranks: Set[int] = frozenset([2])) -> bool:
    return type.name == "tuple" and type.rank in ranks


def way_to_place(type: Type, ranks: Set[int]) -> tuple[int, ...] | None:
    """The subscripts that lead to the first position of so many axes in a tuple or a record."""
    if is_place(type, ranks):
        return ()
    for number, part in enumerate(type.parts if type.name in ("tuple", "record") else ()):
        if (way := way_to_place(part, ranks)) is not None:
            return number, *way
    return None


def place_in(value: Value, way: tuple[int, ...]) -> Place:
    for number in way:
        value = value[number]
    return tuple(value)


class Markers:
    """Makes the markers of each step from the values that the variables have then."""

    def __init__(self, program: ir.Program, main: Source) -> None:
        bodies = [program.body, *(f.body for f in program.functions if not f.is_built_in)]
        self.roles = Roles(program)
        self.lives = lives_of_loop_variables([n for body in bodies for n in ir.walk(*body)], main)

    def among(
        self, values: Mapping[ir.Variable, Value], lines: Set[int], grids: Sequence[Shown]
    ) -> list[Marker]:
        """The markers for the variables that have values while these lines are running."""
        holders = {v.name: self.roles.grids_held_by(v) for v in values if v.type.contains("grid")}
        boards = [
            Board(grid.name, len(grid.picture.axes), slots_of(grid, holders)) for grid in grids
        ]
        values = {
            variable: value
            for variable, value in values.items()
            if variable not in self.lives or not self.lives[variable].isdisjoint(lines)
        }
        found: list[Marker] = []
        for variable, value in values.items():
            slot = self.roles.of(variable)
            found += markers_of(variable.name, value, variable.type, slot, boards)
        for parts, slot in self.roles.coordinates.items():
            if all(part in values for part in parts) and (
                names := slot_on(boards, slot, len(parts))
            ):
                name, place = ", ".join(p.name for p in parts), tuple(values[p] for p in parts)
                found.append(Marker(name, "position", (place,), names))
        return found + list(self.arrows(values, [m for m in found if m.kind == "position"]))

    def arrows(self, values: Mapping[ir.Variable, Value], rings: list[Marker]) -> Iterator[Marker]:
        """A direction stands on the position that it is added to, or on the only one there is."""
        for variable, value in values.items():
            if is_place(variable.type) and self.roles.of(variable).is_direction and any(value):
                anchor = self.roles.anchors.get(variable)
                starts = [ring for ring in rings if anchor and ring.name == anchor.name] or rings
                if len(starts) == 1 and len(starts[0].places[0]) == len(value):
                    yield Marker(
                        variable.name, "arrow", (*starts[0].places, value), starts[0].grids
                    )


class Board(NamedTuple):
    """A grid of a step, with the slots that its variables hold."""

    name: str
    rank: int
    slots: Set[Slot]


def slots_of(grid: Shown, holders: Mapping[str, Set[Slot]]) -> set[Slot]:
    """A grid's name begins with that of a variable, as in `floors[2]`."""
    variables = [re.split(r"[.\[ ]", name)[0] for name in (grid.name, *grid.aliases)]
    return {slot for variable in variables for slot in holders.get(variable, ())}


def slot_on(boards: Sequence[Board], slot: Slot, rank: int) -> tuple[str, ...]:
    """The names of the grids in which a slot's values are positions."""
    return tuple(b.name for b in boards if b.rank == rank and not slot.grids.isdisjoint(b.slots))


def lives_of_loop_variables(nodes: list[ir.Node], main: Source) -> dict[ir.Variable, set[int]]:
    """For a variable that is used only in its loops, their lines. Elsewhere it is a leftover."""
    lives: dict[ir.Variable, set[int]] = {}
    own = [node for node in nodes if node.span.source is main]
    for node in own:
        if isinstance(node, ir.For | ir.Search):
            inside = [node] if isinstance(node, ir.Search) else node.body
            lines = {n.span.line for n in ir.walk(*inside) if n.span.line >= node.span.line}
            # A search that keeps a result gives its variables their values in its body.
            opening = node.body[: opening_length(node)] if isinstance(node, ir.Search) else []
            for variable in (v for part in [node, *opening] for v in part.binds()):
                if not variable.temporary:
                    lives.setdefault(variable, set()).update(lines)
    for node in own:
        if isinstance(node, ir.Read) and node.variable in lives:
            if node.span.line not in lives[node.variable]:
                del lives[node.variable]
    return lives


def markers_of(
    name: str, value: Value, type: Type, slot: Slot, boards: Sequence[Board]
) -> Iterator[Marker]:
    """For the first position in a value, or in each item of a collection."""
    is_collection = type.name in COLLECTIONS
    if is_collection and not 0 < len(value) <= MOST_PLACES:
        return
    for way, rank, inner in tuples_in(type.parts[0] if is_collection else type, slot):
        if not (grids := slot_on(boards, inner, rank)):
            continue
        if is_collection:
            places = tuple(place_in(item, way) for item in value)
            is_path = type.name != "set" and len(places) > 1 and all(map(touch, pairwise(places)))
            yield Marker(name, "path" if is_path else "dots", places, grids)
            return
        place = place_in(value, way)
        yield Marker(name, "position", (place,), grids)
        headings = (place_in(value, way) for way, _, s in tuples_in(type, slot) if s.is_direction)
        if any(heading := next(headings, ())) and len(heading) == rank:
            yield Marker(name, "arrow", (place, heading), grids)
        return


def tuples_in(type: Type, slot: Slot) -> Iterator[tuple[tuple[int, ...], int, Slot]]:
    """Each tuple of integers within a type: the subscripts that lead to it, its length and slot."""
    if type.name == "tuple" and type.rank:
        yield (), type.rank, slot
    elif type.name in ("tuple", "record"):
        for number, part in enumerate(type.parts):
            for way, rank, inner in tuples_in(part, slot.part(number)):
                yield (number, *way), rank, inner


def touch(places: tuple[Place, Place]) -> bool:
    return all(abs(a - b) <= 1 for a, b in zip(*places, strict=True))
