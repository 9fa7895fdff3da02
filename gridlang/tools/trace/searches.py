"""Probes of `search` and `distances` that make a step of each wave: the states of one cost."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from operator import itemgetter

from gridlang.ir.types import Type
from gridlang.runtime import core, spaces
from gridlang.runtime.axes import AXES
from gridlang.runtime.formula import Formula
from gridlang.runtime.grid import Grid
from gridlang.runtime.regions import Region
from gridlang.runtime.values import Value
from gridlang.tools.pictures.picture import Picture, Place
from gridlang.tools.trace.answers import Answers
from gridlang.tools.trace.blocks import SearchBlock
from gridlang.tools.trace.markers import place_in, way_to_place
from gridlang.tools.trace.recorder import Recorder
from gridlang.tools.trace.search_history import NOBODY, Spread, source_indices, waves
from gridlang.tools.trace.steps import Site
from gridlang.tools.trace.variables import value_of


def visit(answers: Answers, site: Site, type: Type, state: Value, reader: Formula) -> None:
    """At the start of a search's body. `reader` gives its grid."""
    recorder = answers.recorder
    recorder.catch_up()
    search, block = recorder.world.searches[-1], innermost_search(recorder)
    if block is None:
        grid = value_of(reader)
        place_of = place_finder(type, len(Picture.view_of(grid).axes)) if grid else None
        if grid is None or place_of is None:
            answers.claim(None)
            return
        block = SearchBlock(site, recorder.lines_at(site), search, Spread(grid), place_of)
        recorder.blocks.append(block)
        answers.claim(block.spread)
        for start, cost in search.best.items():
            block.spread.offer(start, cost, place_of(start))
    if block.cost != search.distance:
        block.cost = search.distance
        block.spread.end_at(NOBODY)
        note = partial(block.spread.progress, block.cost)
        recorder.search_step(block.spread, site, block.lines, note)
    if not recorder.display.is_full:
        block.spread.visit(state)


def offered(recorder: Recorder, state: Value) -> None:
    """After a `go`."""
    if not recorder.display.is_full and (block := innermost_search(recorder)):
        block.spread.offer(state, block.search.best[state], block.place_of(state))


def innermost_search(recorder: Recorder) -> SearchBlock | None:
    """None if the running search is not one over a grid, or has not begun."""
    for block in reversed(recorder.blocks):
        if isinstance(block, SearchBlock):
            return block if block.search is recorder.world.searches[-1] else None
    return None


@lru_cache(maxsize=64)
def place_finder(type: Type, rank: int) -> Callable[[Value], Place] | None:
    """A state holds a position, or starts with the numbers of one, or is not drawn."""
    if (way := way_to_place(type, {rank})) is not None:
        return partial(place_in, way=way)
    starts_with_numbers = [part.name for part in type.parts[:rank]] == ["int"] * rank
    return itemgetter(slice(rank)) if starts_with_numbers else None


def measured(
    recorder: Recorder,
    site: Site,
    sources: Region,
    region: Region,
    unreached: int,
    diagonally: bool,
    result: Grid,
) -> Grid:
    """After `distances`. Its waves, and the way to each cell, are worked out from its result."""
    spread, lines = Spread(region.grid, result), recorder.lines_at(site)
    picture = Picture.view_of(result)
    starts = source_indices(sources, picture)
    parents = dict.fromkeys(starts, NOBODY)  # for a cell, the first of its neighbours to be reached
    for distance, indices in waves(starts, unreached, picture):
        waiting = {} if recorder.display.is_full else dict.fromkeys(indices)
        while waiting:
            # A cell that costs nothing to enter is reached from another of its own wave.
            queue = [index for index in waiting if index in parents] or [next(iter(waiting))]
            parents.setdefault(queue[0], NOBODY)
            for index in queue:
                del waiting[index]
                state = spread.reach(picture.position(index), distance, parents[index])
                for other in neighbours(region.grid, index, diagonally):
                    if other not in parents:
                        parents[other] = state
                        if other in waiting:
                            queue.append(other)
        recorder.search_step(spread, site, lines, partial(spread.progress, distance))
        spread.visits += range(len(spread.visits), len(spread.best))
    recorder.search_step(spread, site, lines, spread.outcome)
    return result


def neighbours(grid: Grid, index: int, diagonally: bool) -> list[int]:
    if AXES not in grid.layout:
        return core.near(grid, index, diagonally)
    return [index + step for step in spaces.steps(grid, diagonally)[index]]
