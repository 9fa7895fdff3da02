"""Turns what the probes report into steps, and passes the selected ones to a display.

The writes that write_tracking.py has noted become steps when their statement ends. Those that
`at once` holds back are noted when they land. What changed in a `trial` is compared once more.
Whatever follows a block begins with `catch_up`, which makes the steps of the blocks that were left.

A step that is not shown is only counted, which takes no longer than its writes did.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from gridlang.diagnostics import GridlangError, Source
from gridlang.ir import nodes as ir
from gridlang.runtime.blocks.journal import current
from gridlang.runtime.formula import Formula
from gridlang.runtime.grid import Grid
from gridlang.runtime.values import Value
from gridlang.tools.pictures.picture import Picture
from gridlang.tools.trace.blocks import AtOnceBlock, Block, SearchBlock, TrialBlock
from gridlang.tools.trace.markers import Markers
from gridlang.tools.trace.moves import Action, VerbUse
from gridlang.tools.trace.pieces import Pieces
from gridlang.tools.trace.search_history import NOBODY, Spread
from gridlang.tools.trace.state import Camera
from gridlang.tools.trace.steps import Difference, Display, Ending, Moment, Selection, Site, Step
from gridlang.tools.trace.variables import Scope
from gridlang.tools.trace.write_tracking import NO_HORIZON, Places, Shadow, WatchedWorld, Writes

Lines = frozenset[int]  # of the main file
UNDONE, LANDED = "the trial is undone", "the writes land"


@dataclass
class Call:
    """A frame of the call stack: the top level, or a call that has not returned."""

    scope: Scope
    site: Site | None  # from which it was called
    lines: Lines  # from which it and its callers were called
    paused: tuple[Writes, int]  # the caller's writes so far, and its horizon
    action: Action | None = None  # of the verbs in the running statement
    grids: dict[ir.Variable, Grid | None] = field(default_factory=dict)  # as last seen


class Recorder:
    """Receives the calls of the probes, and keeps the stacks of open calls and blocks."""

    def __init__(
        self,
        world: WatchedWorld,
        markers: Markers,
        pieces: Pieces,
        selection: Selection,
        display: Display,
    ) -> None:
        self.world = world
        self.shadows = world.shadows
        self.shadows.in_use = self.shadows_in_use
        self.camera = Camera(self.shadows, markers, pieces)
        self.pieces = pieces
        self.selection = selection
        self.display = display
        self.takes_changes = selection.at_line is None
        self.steps = 0
        self.counts: dict[tuple[Site, Lines], int] = defaultdict(int)
        self.calls = [Call(Scope("", {}), None, frozenset(), ({}, NO_HORIZON))]
        self.blocks: list[Block] = []
        self.last_grid: Grid | None = None
        self.spread: Spread | None = None  # the last one, until its grid changes
        self.search_was_last = False  # no grid has changed since its last step

    # What the probes call

    def begin_call(self, site: Site) -> None:
        self.catch_up()
        shadows = self.shadows
        paused = shadows.writes, shadows.horizon
        self.calls.append(Call(self.calls[-1].scope, site, self.lines_at(site), paused))
        shadows.writes, shadows.horizon = {}, NO_HORIZON

    def enter_scope(self, name: str, variables: Sequence[ir.Variable], *readers: Formula) -> None:
        self.calls[-1].scope = Scope(name, dict(zip(variables, readers, strict=True)))

    def end_call(self, _begun: None, result: Value) -> Value:
        call = self.calls[-1]
        if call.site and (self.blocks or self.shadows.writes):
            self.catch_up()
            self.record_writes(self.take_writes(), call.site, call.lines)
        writes, self.shadows.horizon = self.calls.pop().paused
        self.shadows.writes = dict.fromkeys(writes)  # the call may have given them another shape
        return result

    def begin_phrase(self) -> int:
        """The grids that a phrase makes and fills for itself are no steps."""
        outer, self.shadows.horizon = self.shadows.horizon, self.world.grids_made
        return outer

    def end_phrase(self, outer: int, result: Value) -> Value:
        self.shadows.horizon = outer
        return result

    def enter_at_once(self, site: Site) -> None:
        self.blocks.append(AtOnceBlock(site, self.lines_at(site), self.world.batch))

    def enter_trial(self, site: Site, restoring: Sequence[ir.Variable]) -> None:
        self.before_assignment(grids_among(restoring))
        trial = self.world.journal.journal
        self.blocks.append(TrialBlock(site, self.lines_at(site), trial, restoring))

    def before_verb(self, site: Site, use: VerbUse, *operands: Value) -> None:
        self.shadows.horizon = self.world.grids_made
        if self.display.is_full or self.world.batch is not None:
            return
        call = self.calls[-1]
        if call.action is None and self.would_show(self.lines_at(site)):
            call.action = Action(self.display.shows_moves)
        if call.action is not None:
            call.action.add(use, operands)

    def is_unseen(self) -> bool:
        return self.calls[-1].action is None

    def take_match(self, anchor: int, deltas: Sequence[int]) -> None:
        if action := self.calls[-1].action:
            action.matches.append(sorted(anchor + delta for delta in deltas))

    def end_statement(self, site: Site) -> None:
        shadows, call = self.shadows, self.calls[-1]
        lines = call.lines | site.main_lines if call.lines else site.main_lines
        writes, shadows.horizon = shadows.writes, NO_HORIZON
        steps = self.steps
        if writes:
            shadows.writes = {}
            self.record_writes(writes, site, lines, "", call.action)
        if self.world.batch is not None and self.steps == steps:
            for block in self.blocks:
                if isinstance(block, AtOnceBlock) and not lines <= block.lines:
                    block.lines |= lines
        call.action = None

    def after_pieces(self, site: Site) -> None:
        """A step for the pieces that have moved, appeared or left, if there is a grid to show."""
        news, grid = self.pieces.news(self.calls[0].scope), self.main_grid()
        if not news or grid is None:
            return
        self.search_was_last = False
        if self.takes_changes and self.count(site, lines := self.lines_at(site)):
            after = self.moment(lines, grid)
            unchanged = Difference(version=self.shadows.of(grid).version)
            self.display.show(Step(self.steps, site, lines, news, after, unchanged))

    def before_assignment(self, variables: Sequence[ir.Variable]) -> None:
        for variable in variables:
            call = self.calls[0 if variable.is_global else -1]
            call.grids[variable] = call.scope.value(variable)

    def after_assignment(
        self, site: Site, variables: Sequence[ir.Variable], note: str = ""
    ) -> None:
        """A variable that is given another grid changes as much as one whose grid is written."""
        for variable in variables:
            call = self.calls[0 if variable.is_global else -1]
            if variable not in call.grids:  # its function was cut short by `stop`
                continue
            old, new = call.grids[variable], call.scope.value(variable)
            call.grids[variable] = new
            if new is None or (
                old is not None and Picture.view_of(old).looks_like(Picture.view_of(new))
            ):
                continue
            self.last_grid, lines = new, self.lines_at(site)
            self.search_was_last = False
            if self.takes_changes and self.count(site, lines):
                difference = self.replacement(old, new)
                after = self.moment(lines, new, variable.name)
                self.display.show(Step(self.steps, site, lines, note, after, difference))

    def catch_up(self) -> None:
        """Make the steps of the blocks that have been left."""
        blocks = self.blocks
        while blocks and not blocks[-1].is_open(self.world):
            block = blocks.pop()
            if isinstance(block, TrialBlock):
                self.record_writes(block.undone(), block.site, block.lines, UNDONE)
                grids = grids_among(block.restoring)
                self.after_assignment(block.site, grids, UNDONE)
                if not self.pieces.hidden.isdisjoint(block.restoring):
                    self.pieces.touch_all(self.calls[0].scope)
                    self.after_pieces(block.site)
            elif isinstance(block, SearchBlock):
                self.leave_search(block)
            elif not any(type(b) is AtOnceBlock and not b.is_open(self.world) for b in blocks):
                self.record_writes(self.take_writes(), block.site, block.lines, LANDED)

    # Changes

    def lines_at(self, site: Site) -> Lines:
        return self.calls[-1].lines | site.main_lines

    def take_writes(self) -> Writes:
        writes, self.shadows.writes = self.shadows.writes, {}
        return writes

    def record_writes(
        self, writes: Writes, site: Site, lines: Lines, note: str = "", action: Action | None = None
    ) -> None:
        """Make a step for each grid that the writes changed, and bring its shadow up to date."""
        for shadow, places in writes.items():
            is_shown = not self.display.is_full and self.would_show(lines)
            difference = shadow.difference(places) if is_shown else None
            differs = shadow.follow(places)
            if self.blocks and (differs or places is None):
                self.tell_trial(shadow, places)
            if not differs:
                continue
            grid = self.last_grid = shadow.grid
            self.search_was_last = False
            if self.spread and (grid is self.spread.grid or grid is self.spread.result):
                self.spread = None
            if self.takes_changes and self.count(site, lines) and difference:
                outcome = (
                    None if note == UNDONE else (action or Action(False)).outcome(grid, places)
                )
                after = self.moment(self.lines_at(site), grid)
                self.display.show(Step(self.steps, site, lines, note, after, difference, outcome))

    def tell_trial(self, shadow: Shadow, places: Places) -> None:
        for block in reversed(self.blocks):
            if isinstance(block, TrialBlock):
                block.will_undo(shadow, places)
                break

    def replacement(self, old: Grid | None, new: Grid) -> Difference:
        if old is None:
            return Difference()
        earlier = self.shadows.of(old)
        changed = self.shadows.of(new).picture.changes_since(earlier.picture)
        return Difference(changed, (), earlier.picture, earlier.version)

    def shadows_in_use(self) -> Iterator[Shadow]:
        for call in self.calls:
            yield from call.paused[0]
        for block in self.blocks:
            yield from block.written if isinstance(block, TrialBlock) else ()

    # Steps

    def would_show(self, lines: Lines) -> bool:
        return self.takes_changes and self.selection.would_take(self.steps + 1, lines)

    def count(self, site: Site, lines: Lines) -> bool:
        """Count a step, and say whether it is to be shown."""
        self.steps += 1
        self.counts[site, lines] += 1
        selection = self.selection
        if (selection.lines or selection.numbers) and not selection.matches(self.steps, lines):
            return False
        selection.matched += 1
        return not self.display.is_full and selection.matched % selection.every == 0

    def search_step(
        self, spread: Spread, site: Site, lines: Lines, note: Callable[[], str]
    ) -> None:
        """A wave of a search, its end, or an answer that it gives."""
        self.last_grid, self.search_was_last = spread.grid, True
        self.spread = None if self.display.is_full else spread
        if self.takes_changes and self.count(site, lines):
            after = self.moment(lines, spread.grid)
            self.display.show(Step(self.steps, site, lines, note(), after, None))

    def leave_search(self, block: SearchBlock) -> None:
        spread = block.spread
        spread.end_at(spread.visits[-1] if block.search.waiting and spread.visits else NOBODY)
        self.search_step(spread, block.site, block.lines, spread.outcome)

    def moment(self, lines: Lines, subject: Grid | None, name: str = "") -> Moment:
        """A search's costs cover its grid in its own steps, and while it writes to other grids."""
        spread, shows_costs = self.spread, self.search_was_last
        running = [block.spread for block in self.blocks if isinstance(block, SearchBlock)]
        if running and not (spread and shows_costs):
            spread, shows_costs = running[-1], running[-1].grid is not self.last_grid
        top, own = self.calls[0].scope, self.calls[-1].scope
        spread = None if self.display.is_full else spread
        return self.camera.moment(top, own, lines, subject, name, spread, shows_costs)

    def main_grid(self) -> Grid | None:
        """The current grid, or else the one that changed last."""
        grid: Grid | None = current(self.world.current_grid)
        return grid or self.last_grid

    def ending(self, main: Source, problem: GridlangError | KeyboardInterrupt | None) -> Ending:
        """The state in which the run ended, however it did. An error has undone nothing."""
        if problem is None:
            self.catch_up()
        grid = self.main_grid()
        if isinstance(problem, GridlangError) and isinstance(problem.grid, Grid):
            grid = problem.grid
        for shadow in self.shadows.by_birth.values():  # a statement may have been cut short
            shadow.follow(None)
        counts: Counter[tuple[Source, int]] = Counter()
        for (site, lines), count in self.counts.items():
            for line in {(main, n) for n in lines} | {(site.source, n) for n in site.lines}:
                counts[line] += count
        span = problem.diagnostic.span if isinstance(problem, GridlangError) else None
        lines = self.lines_at(Site.of(span, main)) if span else frozenset()
        moment = self.moment(lines, grid)
        if isinstance(problem, GridlangError):  # which is about the values in the cells
            moment = replace(moment, shows_costs=False)
        return Ending(self.steps, counts, moment, problem)


def grids_among(variables: Sequence[ir.Variable]) -> list[ir.Variable]:
    return [v for v in variables if v.type.name == "grid" and not v.temporary and v.name != "_"]
