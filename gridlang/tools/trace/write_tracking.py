"""Finds which cells a statement changed, at a cost in proportion to what it wrote.

The runtime announces each write to `world.journal` just before it happens, for the sake of `trial`.
In a traced run a `Watch` always stands there, in front of any real journal. The cells that it hears
of are later compared with the grid's *shadow*, a copy of what the grid held at its last step.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count

from gridlang.runtime.blocks.journal import Journal, Trial
from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import as_slice
from gridlang.runtime.values import Value
from gridlang.runtime.world import World
from gridlang.tools.pictures.picture import Picture
from gridlang.tools.trace.steps import Difference

# Shadows keep their grids alive. Past this many cells (some 60 MB) the idle ones are dropped, and
# made again when they are next needed. Even a tiny grid weighs as much as a hundred cells.
SHADOWED_CELLS = 4_000_000
CELLS_PER_GRID = 100
# However large the grids, a program may take turns among this many without their being copied.
FEW_GRIDS = 8
NO_HORIZON = sys.maxsize

Places = list[Sequence[int]] | None  # the indices of each write, or None for anywhere


class Shadow:
    """A copy of a grid as it was at its last step, with a version number."""

    __slots__ = ("grid", "picture", "version", "versions")

    def __init__(self, grid: Grid, versions: Iterator[int]) -> None:
        self.grid = grid
        self.picture = Picture.of(grid)
        self.versions = versions  # of all the shadows of a run
        self.version = next(versions)

    def difference(self, places: Places) -> Difference:
        """How the grid now differs from the shadow."""
        old, new = self.picture.cells, self.grid.cells
        if places is None:
            now = Picture.view_of(self.grid)
            changed = now.changes_since(self.picture)
            if now.frame != self.picture.frame:
                return Difference(changed, (), self.picture, self.version)
        else:
            changed = [i for i in in_order(places) if old[i] != new[i]]
        return Difference(changed, [old[index] for index in changed], None, self.version)

    def follow(self, places: Places) -> bool:
        """Become like the grid, and say whether there was a difference to be seen."""
        old, new = self.picture.cells, self.grid.cells
        if places is None:
            before, now = self.picture, Picture.view_of(self.grid)
            if now == before:
                return False
            self.picture, self.version = now.copy(), next(self.versions)
            return not now.looks_like(before)
        differs = False
        for indices in places:
            if type(indices) is range and indices:
                values = new[run := as_slice(indices)]
                if old[run] != values:
                    old[run], differs = values, True
                continue
            for index in indices:
                if old[index] != new[index]:
                    old[index], differs = new[index], True
        if differs:
            self.version = next(self.versions)
        return differs


def in_order(places: list[Sequence[int]]) -> Sequence[int]:
    if len(places) == 1 and isinstance(places[0], range) and places[0].step > 0:
        return places[0]
    return sorted(set(chain(*places)))


Writes = dict[Shadow, Places]


class Shadows:
    """Holds the copy of each grid, and the writes that have not been applied to it yet."""

    def __init__(self) -> None:
        self.by_birth: dict[int, Shadow] = {}
        self.cells = 0
        self.versions = count()
        self.writes: Writes = {}
        self.horizon = NO_HORIZON  # the grids from here on are a phrase's own business
        self.in_use: Callable[[], Iterable[Shadow]] = tuple

    def of(self, grid: Grid) -> Shadow:
        shadow = self.by_birth.get(grid.born)
        if shadow is None:
            self.cells += len(grid.cells) + CELLS_PER_GRID
            if self.cells > SHADOWED_CELLS and len(self.by_birth) >= FEW_GRIDS:
                self.by_birth = {s.grid.born: s for s in chain(self.writes, self.in_use())}
                self.cells = 0
            shadow = self.by_birth[grid.born] = Shadow(grid, self.versions)
        return shadow


class Watch:
    """A proxy for the innermost journal, which notes each write and forwards it to the real ones.

    `repeat until stable` replays its writes to the journal outside it, which is a watch too. That
    one has seen them already. So `horizon` is 0, which has no cell replayed, and `note_all` does
    nothing unless the watch is the innermost.
    """

    horizon = 0
    copies = ()

    def __init__(
        self, world: World, shadows: Shadows, journal: Journal | None, outer: Watch | None
    ) -> None:
        self.world, self.shadows, self.journal, self.outer = world, shadows, journal, outer
        self.journals: list[Journal] = [journal] if journal else []
        if outer is not None and not isinstance(journal, Trial):
            self.journals += outer.journals

    def note(self, grid: Grid, indices: Sequence[int]) -> None:
        for journal in self.journals:
            journal.note(grid, indices)
        shadows = self.shadows
        if grid.born < shadows.horizon:
            shadow = shadows.by_birth.get(grid.born) or shadows.of(grid)
            places = shadows.writes.setdefault(shadow, [])
            if places is not None:
                places.append(indices)

    def note_cell(self, grid: Grid, index: int) -> None:
        self.note(grid, (index,))

    def note_all(self, grid: Grid, snapshot: Value = None) -> None:
        if self.world.journal is self:
            for journal in self.journals:
                journal.note_all(grid)  # each needs a snapshot of its own
            if grid.born < self.shadows.horizon:
                shadow = self.shadows.of(grid)
                self.shadows.writes[shadow] = None


class WatchedWorld(World):
    """A `World` that wraps each journal that it is given in a `Watch`."""

    shadows: Shadows
    probes: list[Callable[..., Value]]

    def __setattr__(self, name: str, value: Value) -> None:
        if name == "journal" and not isinstance(value, Watch):
            shadows = vars(self).setdefault("shadows", Shadows())
            value = Watch(self, shadows, value, vars(self).get("journal"))
        super().__setattr__(name, value)
