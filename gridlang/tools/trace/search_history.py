"""Records the states that a search, or `distances`, reaches: their costs, cells and parents."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import Region
from gridlang.runtime.values import Value, counted
from gridlang.tools.pictures.picture import Picture, Place, label

NOBODY = -1


class Offer(NamedTuple):
    """A relaxed edge: a cheaper way to a state than any before it. States are numbered from 0."""

    state: int
    cost: int
    parent: int  # the state that it was offered from
    place: Place


@dataclass(eq=False)
class Spread:
    """The history of one search so far. `offers` and `visits` only grow."""

    grid: Grid
    result: Grid | None = None  # of `distances`
    offers: list[Offer] = field(default_factory=list)
    visits: list[int] = field(default_factory=list)
    goal: int = NOBODY  # the state at which the program left the search, or that it asked about
    on_routes: tuple[int, ...] = ()  # the states on the best routes, if the program asked for them
    best: list[Offer] = field(default_factory=list)  # for each state
    numbers: dict[Value, int] = field(default_factory=dict)

    def offer(self, state: Value, cost: int, position: Place) -> None:
        """From the state that was visited last."""
        number = self.numbers.setdefault(state, len(self.best))
        if number < len(self.best) and self.best[number].cost <= cost:
            return
        place = self.wrapped(position)
        offer = Offer(number, cost, self.visits[-1] if self.visits else NOBODY, place)
        self.best[number : number + 1] = [offer]
        self.offers.append(offer)

    def wrapped(self, position: Place) -> Place:
        grid = self.grid
        if not (grid.cells and (grid.wraps_rows or grid.wraps_cols)):
            return position
        axes = Picture.view_of(grid).axes
        wraps = [grid.wraps_rows] * (len(axes) - 1) + [grid.wraps_cols]
        return tuple(
            axis[(part - axis.start) % len(axis)] if is_joined else part
            for part, axis, is_joined in zip(position, axes, wraps, strict=False)
        )

    def reach(self, place: Place, cost: int, parent: int) -> int:
        """Add a state and give its number. For `distances`, which has one state for a cell."""
        self.best.append(offer := Offer(len(self.best), cost, parent, place))
        self.offers.append(offer)
        return offer.state

    def visit(self, state: Value) -> None:
        self.visits.append(self.numbers[state])

    def end_at(self, state: int) -> None:
        self.goal, self.on_routes = state, ()

    def costs(self) -> dict[Place, int]:
        """The cost that each cell shows. viewer/searches.js chooses in the same way.

        It is that of the cheapest state among those that the cell is marked for: the ones on the
        route, or else on the best routes, or else in the frontier, or else all. The goal wins.
        """
        costs: dict[Place, int] = {}
        route = self.route_offers()
        for offers in self.best, self.waiting(), [self.best[n] for n in self.on_routes], route:
            costs |= {o.place: o.cost for o in sorted(offers, key=lambda o: o.cost, reverse=True)}
        return costs | {offer.place: offer.cost for offer in route[-1:]}

    def waiting(self) -> list[Offer]:
        visited = set(self.visits)
        return [offer for offer in self.best if offer.state not in visited]

    def frontier(self) -> set[Place]:
        return {offer.place for offer in self.waiting()}

    def cells_on_routes(self) -> set[Place]:
        return {self.best[state].place for state in self.on_routes}

    def route_offers(self) -> list[Offer]:
        offers, state = [], self.goal
        while state != NOBODY:
            offers.append(self.best[state])
            state = offers[-1].parent
        return offers[::-1]

    def route(self) -> list[Place]:
        """From a start to the goal."""
        return [offer.place for offer in self.route_offers()]

    def progress(self, cost: int) -> str:
        waiting = len(self.best) - len(self.visits)
        return f"at cost {label(cost)}: {len(self.visits)} visited, {waiting} in the frontier"

    def outcome(self) -> str:
        if self.goal == NOBODY:
            return f"all that can be reached: {len(self.visits)} visited"
        moves = counted(len(self.route()) - 1, "move")
        return f"the route: {moves}, at cost {label(self.best[self.goal].cost)}"


def source_indices(sources: Region, result: Picture) -> set[int]:
    """Where the sources of `distances` are in its result. None, if their grid has grown since."""
    if sources.layout is not sources.grid.layout:
        return set()
    places = map(Picture.view_of(sources.grid).position, sources.indices())
    return {index for index in map(result.locate, places) if index is not None}


def waves(starts: Set[int], unreached: Value, result: Picture) -> Iterator[tuple[int, list[int]]]:
    """Each distance in a result of `distances`, from the least, with the indices that have it."""
    found: dict[int, list[int]] = {}
    for index, distance in enumerate(result.cells):
        if distance != unreached or index in starts:
            found.setdefault(distance, []).append(index)
    return iter(sorted(found.items()))
