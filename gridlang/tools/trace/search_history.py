"""How a search, or `distances`, spreads over a grid."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import Region
from gridlang.runtime.values import Value, counted
from gridlang.tools.pictures.picture import Picture, Place, label

NOBODY = -1


class Offer(NamedTuple):
    """A way to a state that is better than any before it. States are numbered from 0."""

    state: int
    cost: int
    parent: int  # the state that it was offered from
    place: Place


@dataclass(eq=False)
class Spread:
    """The history of one search so far. Its lists only grow."""

    grid: Grid
    offers: list[Offer] = field(default_factory=list)
    visits: list[int] = field(default_factory=list)
    goal: int = NOBODY  # the state at which the program left the search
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

    def reach(self, place: Place, cost: int) -> None:
        """For `distances`, which has only one state for a cell, and does not tell the way."""
        self.best.append(offer := Offer(len(self.best), cost, NOBODY, place))
        self.offers.append(offer)

    def visit(self, state: Value) -> None:
        self.visits.append(self.numbers[state])

    def costs(self) -> dict[Place, int]:
        """The least cost known for each cell."""
        return {o.place: o.cost for o in sorted(self.best, key=lambda o: o.cost, reverse=True)}

    def frontier(self) -> set[Place]:
        visited = set(self.visits)
        return {offer.place for offer in self.best if offer.state not in visited}

    def route(self) -> list[Place]:
        """From a start to the goal."""
        places, state = [], self.goal
        while state != NOBODY:
            places.append(self.best[state].place)
            state = self.best[state].parent
        return places[::-1]

    def progress(self, cost: int) -> str:
        waiting = len(self.best) - len(self.visits)
        return f"at cost {label(cost)}: {len(self.visits)} visited, {waiting} in the frontier"

    def outcome(self) -> str:
        if self.goal == NOBODY:
            return f"all that can be reached: {len(self.visits)} visited"
        moves = counted(len(self.route()) - 1, "move")
        return f"the route: {moves}, at cost {label(self.best[self.goal].cost)}"


def waves(sources: Region, unreached: Value, result: Picture) -> Iterator[tuple[int, list[int]]]:
    """Each distance in a result of `distances`, from the least, with the indices that have it."""
    starts: set[int | None] = set()
    if unreached == 0 and sources.layout is sources.grid.layout:
        starts = set(
            map(result.locate, map(Picture.view_of(sources.grid).position, sources.indices()))
        )
    found: dict[int, list[int]] = {}
    for index, distance in enumerate(result.cells):
        if distance != unreached or index in starts:
            found.setdefault(distance, []).append(index)
    return iter(sorted(found.items()))
