"""The shortest-path search behind `search from STATE`: each state once, nearest first."""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import chain

from gridlang.runtime.faults import Fault
from gridlang.runtime.values import Value, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import NoReturn

    from gridlang.runtime.world import World


class Frontier(dict):  # type: ignore[type-arg]
    """A bucket queue of the states that wait to be visited: a list for each distance."""

    def __init__(self) -> None:
        self.distances: list[int] = []

    def __missing__(self, distance: int) -> list[Value]:
        heappush(self.distances, distance)
        waiting: list[Value] = []
        self[distance] = waiting
        return waiting

    def nearest_first(self) -> Iterator[Value]:
        return chain.from_iterable(self._lists())

    def _lists(self) -> Iterator[list[Value]]:
        while self.distances:
            distance = heappop(self.distances)
            yield self[distance]  # steps that cost 0 add to this very list
            del self[distance]


def refuse(cost: int) -> NoReturn:
    raise Fault(f"a step cannot cost {quote(cost)}", "nearest first needs costs of 0 or more")


class Search:
    """Dijkstra's algorithm, with one list of states for each distance.

    States at one distance are visited in the order they were offered. With steps that all cost 1,
    that makes it a breadth-first search.
    """

    def __init__(self, world: World, starts: Iterable[Value], zero: Value = 0) -> None:
        self.world = world
        self.best: dict[Value, Value] = dict.fromkeys(starts, zero)
        self.waiting = {zero: list(self.best)}
        self.distances = [zero]
        self.distance = zero

    def __enter__(self) -> Iterator[tuple[Value, int]]:
        self.world.searches.append(self)
        return self._visits()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.world.searches.pop()

    def _visits(self) -> Iterator[tuple[Value, int]]:
        best = self.best
        while self.distances:
            self.distance = distance = heappop(self.distances)
            for state in self.waiting[distance]:  # steps that cost 0 add to this very list
                if best[state] == distance:
                    yield state, distance
            del self.waiting[distance]

    def go(self, state: Value, cost: int, is_total: bool = False) -> None:
        if cost < 0:
            refuse(cost)
        distance = cost if is_total else self.distance + cost
        known = self.best.get(state)
        if known is None or distance < known:
            self.best[state] = distance
            if distance in self.waiting:
                self.waiting[distance].append(state)
            else:
                self.waiting[distance] = [state]
                heappush(self.distances, distance)
