"""Tracks the `at once`, `trial` and `search` blocks that a traced run is inside.

A block can be left by `break`, `return` or `stop`, so no probe is sure to stand at its end. Instead
each can ask the world whether it is still open.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from gridlang.ir import nodes as ir
from gridlang.runtime.blocks.batch import Batch
from gridlang.runtime.blocks.journal import Trial
from gridlang.runtime.blocks.search import Search
from gridlang.runtime.values import Value
from gridlang.runtime.world import World
from gridlang.tools.pictures.picture import Place
from gridlang.tools.trace.search_history import Spread
from gridlang.tools.trace.steps import Site
from gridlang.tools.trace.write_tracking import Places, Shadow, Watch, Writes


@dataclass
class Block:
    """A block that has been entered, and whose last step has not been made yet."""

    site: Site
    lines: frozenset[int]  # of the main file, that have a hand in its steps

    def is_open(self, world: World) -> bool:
        raise NotImplementedError


@dataclass
class AtOnceBlock(Block):
    """An `at once`, which is open as long as its batch holds writes back."""

    batch: Batch

    def is_open(self, world: World) -> bool:
        if world.batch is self.batch:
            return True
        for batch in [world.batch, *(trial.batch for trial in trials(world))]:  # some are set aside
            while batch is not None and batch is not self.batch:
                batch = batch.outer
            if batch is not None:
                return True
        return False


@dataclass
class TrialBlock(Block):
    """A `trial`, with the cells that will be restored when it is left."""

    trial: Trial
    restoring: Sequence[ir.Variable]
    written: dict[Shadow, set[int] | None] = field(default_factory=dict)

    def is_open(self, world: World) -> bool:
        return world.journal.journal is self.trial or self.trial in trials(world)

    def will_undo(self, shadow: Shadow, places: Places) -> None:
        if shadow.grid.born < self.trial.horizon:
            known = self.written.setdefault(shadow, set())
            if known is None or places is None:
                self.written[shadow] = None
            else:
                known.update(*places)

    def undone(self) -> Writes:
        return {shadow: found and [sorted(found)] or None for shadow, found in self.written.items()}


@dataclass
class SearchBlock(Block):
    """A `search` over a grid, with its history so far."""

    search: Search
    spread: Spread
    place_of: Callable[[Value], Place]  # of a state
    cost: int | None = None  # of the wave that is being visited

    def is_open(self, world: World) -> bool:
        return self.search in world.searches[-1:] or self.search in world.searches


def trials(world: World) -> Iterator[Trial]:
    watch: Watch | None = world.journal
    while watch is not None:
        if isinstance(watch.journal, Trial):
            yield watch.journal
        watch = watch.outer
