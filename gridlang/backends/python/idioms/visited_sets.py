"""Chooses the visited set of a search that has been lowered to a plain loop.

| the states                                   | travel as     | are marked in                     |
|----------------------------------------------|---------------|-----------------------------------|
| have a position that came from a region      | an index      | a plane of cells for each *label* |
| have some other position                     | row and col   | the same, or a table for each row |
| have no position, or have a large part       | their parts   | one table                         |

The label is the rest of the state.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from gridlang.backends.python.idioms.bounds import index_at, inside
from gridlang.ir import nodes as ir
from gridlang.ir.effects import Effects
from gridlang.ir.types import BOOL, INT, PAIR, Type
from gridlang.optimize.pass_manager import Unit
from gridlang.optimize.passes.indices import Origin, Origins
from gridlang.optimize.rewriting import cloned, field, named, prim

PLANE = Type("map", INT, INT)
Parts = list[ir.Expression]


def offered_origins(unit: Unit) -> dict[ir.Node, Origin | None]:
    """For each `go`, where the position in its state came from."""
    found: dict[ir.Node, Origin | None] = {}

    class Finder(Origins):
        def change(self, node: Any) -> Any:
            if isinstance(node, ir.Go) and self.analysis.of(*node.children()).changes_nothing:
                state, place = node.state, position_in(node.state.type)
                if place is not None and isinstance(state, ir.Prim) and state.name == "tuple":
                    state = state.arguments[place]
                found[node] = self.origin(state)
            return node

    Finder(unit).run()
    return found


def position_in(state: Type) -> int | None:
    """Which part of a state is its first position, if it is not one itself."""
    places = [number for number, part in enumerate(state.parts) if part.is_pair]
    return places[0] if places and state.name in ("tuple", "record") else None


def marks_for(
    search: ir.Search, origins: dict[ir.Node, Origin | None], effects: Effects, site: int
) -> Marks:
    state = search.starts.type.parts[0]
    offers = [node for node in ir.walk(*search.body) if isinstance(node, ir.Go)]
    has_costs = any(offer.cost for offer in offers)
    is_small = all(part.is_pair or part.is_number for part in state.parts)
    if not state.is_pair and (position_in(state) is None or not is_small):
        return Marks(search, has_costs)
    sure = [
        node for node in ir.walk(*search.body) if isinstance(node, ir.Read) and not node.doubtful
    ]
    grids = [read.variable for read in sure if read.type.name == "grid"]
    grids = [grid for grid in grids if not effects.moves(grid)]
    homes = {origin and origin.grid for origin in map(origins.get, offers)}
    if len(homes) == 1 and (home := homes.pop()) and home in grids:
        return ByIndex(search, has_costs, home, site)
    return ByRowAndCol(search, has_costs, grids[0] if grids else None, site)


def leaves(type: Type) -> list[Type]:
    is_whole = type.name not in ("tuple", "record")
    return [type] if is_whole else [leaf for part in type.parts for leaf in leaves(part)]


def taken_apart(value: ir.Expression, body: ir.Body) -> Parts:
    whole = ir.read(value.span, named(value, body, "state"))
    if value.type.name not in ("tuple", "record"):
        return [whole]
    parts = tuple(ir.temporary("part", part) for part in value.type.parts)
    body.append(ir.Assign(value.span, parts, whole))
    return [leaf for part in parts for leaf in taken_apart(ir.read(value.span, part), body)]


def put_together(type: Type, parts: Iterator[ir.Expression]) -> ir.Expression:
    if type.name not in ("tuple", "record"):
        return next(parts)
    inner = [put_together(part, parts) for part in type.parts]
    return prim(inner[0].span, type, "tuple", *inner)


class Marks:
    """A visited set that is one hash table for all states."""

    def __init__(
        self, search: ir.Search, has_costs: bool, grid: ir.Variable | None = None, site: int = 0
    ) -> None:
        self.span, self.has_costs, self.state = search.span, has_costs, search.starts.type.parts[0]
        self.grid, self.site = grid, site
        self.before: ir.Body = []
        self.table = self.prepare()

    def prepare(self) -> Type:
        """Add the making of the tables to `before`, and give the type of one that holds marks."""
        table = Type("map", self.key_of(self.reads(self.travelling())).type, INT)
        self.seen = self.made("marks.table", table)
        return table

    def made(self, name: str, type: Type, *more: ir.Variable | int) -> ir.Variable:
        return named(prim(self.span, type, name, self.has_costs, *more), self.before, "seen")

    def reads(self, variables: Sequence[ir.Variable]) -> Parts:
        return [ir.read(self.span, variable) for variable in variables]

    def key_of(self, parts: Parts) -> ir.Expression:
        if len(parts) < 2:
            return cloned(parts[0]) if parts else ir.const(self.span, 0)
        return prim(self.span, Type("tuple", *(part.type for part in parts)), "tuple", *parts)

    def applies(self, starts: ir.Expression) -> ir.Expression | None:
        """The condition, if there is one, under which these starts can be marked this way."""
        return None

    def travelling(self) -> list[ir.Variable]:
        """New variables for what a waiting state is kept as."""
        return [ir.temporary("part", type) for type in leaves(self.state)]

    def parts_of(self, state: ir.Expression, body: ir.Body) -> Parts:
        return taken_apart(state, body)

    def state_of(self, parts: list[ir.Variable]) -> ir.Expression:
        return put_together(self.state, iter(self.reads(parts)))

    def place_of(self, parts: Parts, body: ir.Body) -> tuple[ir.Variable, ir.Variable]:
        """The table and the key of a state's mark."""
        return self.seen, named(self.key_of(parts), body, "key")


class ByRowAndCol(Marks):
    """A visited set by row and column, sized by a grid. Positions outside it work too."""

    def prepare(self) -> Type:
        self.place = position_in(self.state)
        self.first = sum(len(leaves(part)) for part in self.state.parts[: self.place or 0])
        label = self.reads(Marks.travelling(self))
        del label[self.first : self.first + 2]
        rows = self.key_of([*label, ir.const(self.span, 0)]).type
        self.rows = self.made("marks.tables", Type("map", rows, PLANE))
        if self.grid:
            planes = Type("map", self.key_of(label).type, PLANE)
            self.seen = self.made("marks.planes", planes, self.grid, self.site)
            self.only = None if label else named(self.plane([]), self.before, "marks")
        return PLANE

    def plane(self, label: Parts) -> ir.Expression:
        return prim(self.span, PLANE, "table.[]", self.seen, self.key_of(label))

    def plane_for(self, label: Parts) -> ir.Expression:
        return ir.read(self.span, self.only) if self.only else self.plane(label)

    def place_of(self, parts: Parts, body: ir.Body) -> tuple[ir.Variable, ir.Variable]:
        span, label = self.span, parts[: self.first] + parts[self.first + 2 :]
        row, col = parts[self.first : self.first + 2]
        table, key = ir.temporary("marks", PLANE), ir.temporary("key", INT)
        of_row = prim(span, PLANE, "table.[]", self.rows, self.key_of([*label, row]))
        found: ir.Body = [ir.Assign(span, table, of_row), ir.Assign(span, key, cloned(col))]
        if self.grid:
            grid = ir.read(span, self.grid)
            within: ir.Body = [
                ir.Assign(span, table, self.plane_for(label)),
                ir.Assign(span, key, index_at(grid, row, col)),
            ]
            found = [ir.If(span, [ir.Branch(span, inside(grid, row, col), within)], found)]
        body += found
        return table, key


class ByIndex(ByRowAndCol):
    """A visited set by flat index, for a search whose starts and steps are inside the grid."""

    grid: ir.Variable

    def applies(self, starts: ir.Expression) -> ir.Expression:
        span, start = self.span, ir.temporary("start", self.state)
        position: ir.Expression = ir.read(span, start)
        position = position if self.place is None else field(position, self.place)
        test = inside(ir.read(span, self.grid), field(position, 0), field(cloned(position), 1))
        return ir.Fold(
            span, BOOL, "all", [ir.For(span, start, cloned(starts), [ir.Yield(span, test)])]
        )

    def travelling(self) -> list[ir.Variable]:
        parts = super().travelling()
        parts[self.first : self.first + 2] = [ir.temporary("i", INT)]
        return parts

    def parts_of(self, state: ir.Expression, body: ir.Body) -> Parts:
        span, parts = state.span, Parts()
        whole = [named(state, body, "state")]
        if self.place is not None:
            given, whole = whole[0], [ir.temporary("part", part) for part in self.state.parts]
            body.append(ir.Assign(span, tuple(whole), ir.read(span, given)))
        for number, part in enumerate(self.reads(whole)):
            if number == (self.place or 0):
                part = prim(span, INT, "grid.locate", self.grid, part)
            parts += taken_apart(part, body)
        return parts

    def state_of(self, parts: list[ir.Variable]) -> ir.Expression:
        span, given = self.span, iter(self.reads(parts))
        if self.place is None:
            return prim(span, PAIR, "grid.position", self.grid, next(given))
        inner = [
            prim(span, PAIR, "grid.position", self.grid, next(given))
            if number == self.place
            else put_together(part, given)
            for number, part in enumerate(self.state.parts)
        ]
        return prim(span, self.state, "tuple", *inner)

    def place_of(self, parts: Parts, body: ir.Body) -> tuple[ir.Variable, ir.Variable]:
        label = parts[: self.first] + parts[self.first + 1 :]
        return named(self.plane_for(label), body, "marks"), named(
            cloned(parts[self.first]), body, "key"
        )
