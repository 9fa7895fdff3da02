"""Which variables are drawn on the grid.

A position and a direction have the same type, so they are told apart by their use in the program:
a direction is what is added to a pair, is turned, or is given a value like `left`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from itertools import pairwise

from gridlang.diagnostics import Source
from gridlang.ir import nodes as ir
from gridlang.ir.types import Type
from gridlang.runtime.values import Value
from gridlang.tools.pictures.picture import Place
from gridlang.tools.trace.steps import Marker

# A longer collection of positions is not drawn: every step would have to store it anew.
MOST_PLACES = 1000
TURNS = ("pair.turn_left", "pair.turn_right")
DIRECTION_WORDS = {"up", "right", "down", "left", "sides", "compass"}
COLLECTIONS = ("list", "seq", "queue", "set")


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
    def __init__(self, program: ir.Program, main: Source) -> None:
        self.directions: set[ir.Variable] = set()  # and the collections of them
        self.positions: set[ir.Variable] = set()
        self.anchors: dict[ir.Variable, ir.Variable] = {}  # to what each direction is added
        self.coordinates: dict[tuple[ir.Variable, ...], None] = {}  # as in `grid[r, c]`
        bodies = [program.body, *(f.body for f in program.functions if not f.is_built_in)]
        nodes = [node for body in bodies for node in ir.walk(*body)]
        for node in nodes:
            self.learn_from_use(node)
        for node in nodes:
            if isinstance(node, ir.Assign):
                self.learn_from_value(node.target, node.value)
            elif isinstance(node, ir.For):
                self.learn_from_value(node.target, node.source)
                if node.target in self.directions and isinstance(node.source, ir.Read):
                    self.directions.add(node.source.variable)
        self.directions -= self.positions
        self.lives = lives_of_loop_variables(nodes, main)

    def learn_from_use(self, node: ir.Node) -> None:
        if not isinstance(node, ir.Prim):
            return
        if node.name in TURNS:
            self.directions.update(variables_read(node.arguments[0]))
        elif node.name in ("pair.+", "pair.-"):
            start, step = map(variables_read, node.arguments)
            self.directions.update(step)
            if start and step:
                self.anchors.setdefault(step[0], start[0])
        elif node.name.startswith("grid."):
            for argument in node.arguments:
                if isinstance(argument, ir.Read) and is_place(argument.type):
                    self.positions.add(argument.variable)
                elif isinstance(argument, ir.Prim) and argument.name == "tuple":
                    parts = [a.variable for a in argument.arguments if isinstance(a, ir.Read)]
                    if len(set(parts)) == len(argument.arguments):
                        self.coordinates[tuple(parts)] = None

    def learn_from_value(self, target: ir.Pattern, value: ir.Expression) -> None:
        if isinstance(target, ir.Variable):
            if self.is_direction(value):
                self.directions.add(target)
        elif isinstance(value, ir.Prim) and value.name == "tuple":
            for part, item in zip(target, value.arguments, strict=False):
                self.learn_from_value(part, item)

    def is_direction(self, value: ir.Expression) -> bool:
        if isinstance(value, ir.Read):
            return value.variable in self.directions
        if isinstance(value, ir.Prim) and value.name in ("list", "list.[]", "pair.negate"):
            return any(map(self.is_direction, value.arguments))
        return value.span.text in DIRECTION_WORDS or ir.is_prim(value, *TURNS, "call.direction")

    def among(
        self, values: Mapping[ir.Variable, Value], lines: Set[int], ranks: Set[int]
    ) -> list[Marker]:
        """The markers for the variables that have values while these lines are running.

        `ranks` has how many axes each grid has.
        """
        values = {
            variable: value
            for variable, value in values.items()
            if variable not in self.lives or not self.lives[variable].isdisjoint(lines)
        }
        found = [
            marker
            for variable, value in values.items()
            if variable not in self.directions
            for marker in markers_of(variable.name, value, variable.type, ranks)
        ]
        for parts in self.coordinates:
            if all(part in values for part in parts):
                name = ", ".join(part.name for part in parts)
                found.append(Marker(name, "position", (tuple(values[part] for part in parts),)))
        spots = [marker.places[0] for marker in found if marker.kind == "position"]
        for variable, value in values.items():
            if variable in self.directions and is_place(variable.type) and any(value):
                anchor = self.anchors.get(variable)
                starts = [values[anchor]] if anchor and anchor in values else spots
                if len(starts) == 1:
                    found.append(Marker(variable.name, "arrow", (starts[0], value)))
        return found


def lives_of_loop_variables(nodes: list[ir.Node], main: Source) -> dict[ir.Variable, set[int]]:
    """For a variable that is used only in its loops, their lines. Elsewhere it is a leftover."""
    lives: dict[ir.Variable, set[int]] = {}
    own = [node for node in nodes if node.span.source is main]
    for node in own:
        if isinstance(node, ir.For | ir.Search):
            inside = [node] if isinstance(node, ir.Search) else node.body
            for variable in node.binds():
                if not variable.temporary:
                    lives.setdefault(variable, set()).update(n.span.line for n in ir.walk(*inside))
    for node in own:
        if isinstance(node, ir.Read) and node.variable in lives:
            if node.span.line not in lives[node.variable]:
                del lives[node.variable]
    return lives


def variables_read(value: ir.Expression) -> list[ir.Variable]:
    """The pair variable in `d`, `d * k` or `d.left`."""
    if isinstance(value, ir.Prim) and value.name in ("pair.*", "pair.negate", *TURNS):
        return variables_read(value.arguments[0])
    return [value.variable] if isinstance(value, ir.Read) and is_place(value.type) else []


def markers_of(name: str, value: Value, type: Type, ranks: Set[int]) -> Iterator[Marker]:
    if (way := way_to_place(type, ranks)) is not None:
        place = place_in(value, way)
        yield Marker(name, "position", (place,))
        if len(way) == 1:  # a unit step after the position is taken for its heading
            for item, part in list(zip(value, type.parts, strict=True))[way[0] + 1 :]:
                if is_place(part) and max(map(abs, item)) == 1:
                    yield Marker(name, "arrow", (place, item))
                    break
    elif type.name in COLLECTIONS and 0 < len(value) <= MOST_PLACES:
        if (way := way_to_place(type.parts[0], ranks)) is not None:
            places = tuple(place_in(item, way) for item in value)
            is_path = type.name != "set" and all(map(touch, pairwise(places)))
            yield Marker(name, "path" if is_path and len(places) > 1 else "dots", places)


def touch(places: tuple[Place, Place]) -> bool:
    return all(abs(a - b) <= 1 for a, b in zip(*places, strict=True))
