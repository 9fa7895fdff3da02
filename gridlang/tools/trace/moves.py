"""Finding out where a verb moves each cell, without knowing the verb.

The verb is rehearsed on a twin of the grid, whose cells are equal to the real ones but remember
where they started. The real grid never holds such a cell, so the run cannot be affected; and the
twin is believed only if it ends up equal to the real grid.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from operator import is_

from gridlang.runtime.boxes import whole
from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import Region
from gridlang.runtime.values import Cell, Value
from gridlang.runtime.world import World
from gridlang.tools.trace.steps import Moves, Outcome, Tracks
from gridlang.tools.trace.write_tracking import Places, in_order

Verb = Callable[..., None]

# A twin takes some 300 bytes for each cell, and in a larger grid no eye could follow one.
MAX_TWIN_CELLS = 250_000
# For each use of a verb, the ways of this many cells are kept for when its operands come again.
REMEMBERED_CELLS = 100_000


class Tagged:
    origins: tuple[tuple[int, int], ...]  # each is a grid's `born`, and an index into that grid


class TaggedInt(int, Tagged):
    def __add__(self, other: int) -> int:
        """Two tiles that merge have both moved there."""
        total = int(self) + int(other)
        if isinstance(other, Tagged) and len(self.origins) == len(other.origins) == 1:
            total = TaggedInt(total)
            total.origins = self.origins + other.origins
        return total


class TaggedText(str, Tagged):
    pass


class TaggedTuple(tuple[Cell, ...], Tagged):
    pass


class TaggedFloat(float, Tagged):
    pass


TAGGED: dict[type, Callable[[Cell], Tagged]] = {
    int: TaggedInt,
    bool: TaggedInt,
    float: TaggedFloat,
    str: TaggedText,
    tuple: TaggedTuple,
}


class Twin:
    """A copy of a grid, through the verbs of one statement."""

    def __init__(self, real: Grid) -> None:
        self.real = real
        self.old_width = real.width
        self.tracks: list[Sequence[int]] = []
        self.grid = real.copy()
        self.grid.world = World(real.world.reader, len, len)  # where nobody watches it

    def tag(self, indices: Iterable[int]) -> None:
        """Have these cells remember where they are, unless they remember an earlier place."""
        cells, born = self.grid.cells, self.real.born
        for index in indices:
            if kind := TAGGED.get(type(cells[index])):
                cell = cells[index] = kind(cells[index])
                cell.origins = ((born, index),)

    def motion(self, written: Sequence[int]) -> tuple[Moves, Tracks]:
        cells, real, width = self.grid.cells, self.real, self.real.width
        if self.grid.frame != real.frame or any(cells[i] != real.cells[i] for i in written):
            return (), ()
        moves = [
            (origin, index)
            for index in written
            for born, origin in getattr(cells[index], "origins", ())
            if born == real.born and divmod(origin, self.old_width) != divmod(index, width)
        ]
        return moves, self.tracks


@dataclass(eq=False)
class VerbUse:
    """A verb at one place in the program."""

    names: Sequence[str]  # of its operands
    verb: Verb | None  # if it does no harm to run it twice
    is_fixed: bool  # whether it moves cells in a way that does not depend on what they hold
    outcomes: dict[object, Outcome] = field(default_factory=dict)  # if so, by its operands


class Action:
    """What the verbs of one statement act on, and where they move it. Grids go by `born`."""

    def __init__(self, shows_moves: bool) -> None:
        self.shows_moves = shows_moves
        self.regions: dict[int, set[int]] = {}
        self.twins: dict[int, Twin] = {}
        self.matches: list[list[int]] = []
        self.only: tuple[VerbUse, object] | None = None  # a fixed verb, and the key of its operands

    def add(self, use: VerbUse, operands: Sequence[Value]) -> None:
        """A verb is about to run."""
        places = list(places_in(list(operands)))
        if use.is_fixed and len(places) == 1 and places[0] in operands and not self.regions:
            self.only = use, tuple(map(key_of, operands))
            if self.only[1] in use.outcomes:
                return
        for place in places:
            self.regions.setdefault(place.grid.born, set()).update(place.indices())
        is_small = all(len(place.grid.cells) <= MAX_TWIN_CELLS for place in places)
        if self.shows_moves and use.verb and is_small:
            for place in places:
                if place.grid.born not in self.twins:
                    self.twins[place.grid.born] = Twin(place.grid)
                self.twins[place.grid.born].tag(place.indices())
            rehearse(use.verb, dict(zip(use.names, operands, strict=True)), self.twins)

    def outcome(self, grid: Grid, places: Places) -> Outcome:
        """For one grid, which was written at these places."""
        if self.only and (known := self.only[0].outcomes.get(self.only[1])):
            return known
        written = range(len(grid.cells)) if places is None else in_order(places)
        region = self.regions.get(grid.born) or (() if places is None else written)
        twin = self.twins.get(grid.born)
        moves, tracks = twin.motion(written) if twin else ((), ())
        outcome = Outcome(sorted(region), moves, tracks, self.matches)
        if self.only and len(self.only[0].outcomes) * len(written) < REMEMBERED_CELLS:
            self.only[0].outcomes[self.only[1]] = outcome
        return outcome


def key_of(operand: Value) -> object:
    if not isinstance(operand, Region):
        return operand
    indices = operand.indices()
    shape = operand.kind, operand.is_clockwise(), getattr(operand, "width", 0), operand.grid.frame
    return shape, indices if isinstance(indices, range) else tuple(indices)


def places_in(value: Value) -> Iterator[Region]:
    """The regions that a phrase can get at through this operand."""
    if isinstance(value, Grid):
        yield whole(value)
    elif isinstance(value, Region) and value.layout is value.grid.layout:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from places_in(item)


def rehearse(verb: Verb, operands: Mapping[str, Value], twins: Mapping[int, Twin]) -> None:
    """Apply the verb to the twins of the grids in its operands. `twins` is keyed by `born`."""
    with suppress(Exception):  # if the fault is real, the verb is about to raise it again
        stand_ins = {name: stand_in(value, twins) for name, value in operands.items()}
        for name, value in operands.items():
            if isinstance(value, Region) and value.kind in ("ring", "tour") and len(value) > 2:
                if track := track_of(verb, stand_ins, stand_ins[name]):
                    twins[value.grid.born].tracks.append(track)
        verb(**stand_ins)


def stand_in(value: Value, twins: Mapping[int, Twin]) -> Value:
    if isinstance(value, Grid):
        return twins[value.born].grid
    if isinstance(value, Region):
        region = copy(value)
        region.grid = twins[value.grid.born].grid
        region.layout = region.grid.layout
        return region
    return [stand_in(item, twins) for item in value] if isinstance(value, list) else value


def track_of(verb: Verb, operands: Mapping[str, Value], region: Region) -> Sequence[int]:
    """The region's cells in the order of travel, if the verb moves them along it.

    Where they end up does not say which way round they went. So the verb is tried with each of
    its amounts made one, and then undone.
    """
    old = region.values()
    verb(**{name: max(-1, min(v, 1)) if type(v) is int else v for name, v in operands.items()})
    new = region.values()
    region.write(old)
    if all(map(is_, old, new[1:])):
        return region.indices()
    return region.indices()[::-1] if all(map(is_, old[1:], new)) else ()
