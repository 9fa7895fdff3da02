"""The data types of a trace: its steps, the displays that show them, and the user's selection."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Protocol

from gridlang.diagnostics import GridlangError, Source, Span
from gridlang.runtime.values import Cell
from gridlang.tools.pictures.picture import Picture, Place
from gridlang.tools.trace.search_history import Spread

Moves = Sequence[tuple[int, int]]  # from an index before to an index after
Tracks = Sequence[Sequence[int]]  # the rings and tours that cells went along, in order


@dataclass(frozen=True, eq=False)
class Site:
    """The place of a step in the source: a statement, or the first line of a block."""

    source: Source
    lines: range
    text: str
    main_lines: frozenset[int]  # the same lines, or none if they are in a file that is `use`d

    @staticmethod
    def of(span: Span, main: Source) -> Site:
        lines = range(span.line, span.line + span.text.count("\n") + 1)
        return Site(span.source, lines, span.text, frozenset(lines if span.source is main else ()))

    @staticmethod
    def line_of(span: Span, main: Source) -> Site:
        text = span.source.text[span.start - span.column + 1 :].partition("\n")[0].strip()
        lines = range(span.line, span.line + 1)
        return Site(span.source, lines, text, frozenset(lines if span.source is main else ()))


@dataclass(frozen=True)
class Shown:
    """A grid under a name that the program has for it."""

    name: str
    picture: Picture
    version: int  # one for each state of each grid
    aliases: Sequence[str] = ()  # its other names


@dataclass(frozen=True)
class Marker:
    """A variable or a piece that is drawn on grids: a position, a direction, or many places."""

    name: str
    kind: str  # "position", "arrow", "path" or "dots"
    places: tuple[Place, ...]  # of an arrow: where it stands, and its direction
    grids: tuple[str, ...]  # the names of those that it is drawn on
    piece: str = ""  # its kind, if it is a piece


@dataclass(frozen=True)
class Moment:
    """The state of a run at one step: its grids, variables, markers and search."""

    grids: Sequence[Shown] = ()
    subject: Shown | None = None  # the one of them that matters now
    variables: Mapping[str, str] = field(default_factory=dict)
    function: str = ""  # the one that is running, or "" at the top level
    markers: Sequence[Marker] = ()
    spread: Spread | None = None
    searched: str = ""  # the name of the grid that the spread is on
    measured: str = ""  # the name of the grid that `distances` made of it
    shows_costs: bool = False  # in place of the values of the cells that it has reached

    def named(self, name: str) -> Shown | None:
        return next((grid for grid in self.grids if name in (grid.name, *grid.aliases)), None)


@dataclass(frozen=True)
class Difference:
    """How a grid differs from what it was: in some cells, or as a whole."""

    changed: Sequence[int] = ()  # indices into the grid as it is now
    old: Sequence[Cell] = ()  # what these held, unless there is an `earlier` picture
    earlier: Picture | None = None
    version: int | None = None  # of the grid as it was, or None if it is new


@dataclass(frozen=True, eq=False)
class Outcome:
    """What a statement did to a grid, besides changing it. Many steps may share one."""

    region: Sequence[int] = ()  # the cells that were acted on, in order
    moves: Moves = ()  # of the cells that went to another row or column
    tracks: Tracks = ()
    matches: Sequence[Sequence[int]] = ()  # the cells of each that a rewrite took


@dataclass(frozen=True)
class Step:
    """One change to a grid or to pieces, or a wave or answer of a search. They count from 1.

    Its pictures and its spread go on changing with the run, so a display copies what it keeps.
    """

    number: int
    site: Site
    lines: Set[int]  # of the main file, that have a hand in it: by a call, or a write held back
    note: str  # why a line that writes nothing itself is a step
    after: Moment
    difference: Difference | None  # None for a search's step
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Ending:
    """How a run ended: its last state, its error if any, and its counts of steps."""

    steps: int  # in the whole run, shown or not
    counts: Mapping[tuple[Source, int], int]  # how many of them each line has a hand in
    moment: Moment
    problem: GridlangError | KeyboardInterrupt | None


class Display(Protocol):
    """Receives the steps of a run and shows them: a terminal, a page or a GIF."""

    shows_moves: bool
    is_full: bool

    def show(self, step: Step) -> None: ...

    def write(self, text: str) -> None:
        """Take note of what the program prints."""


class Displays:
    """Several displays of one run, with its output going to `write` as well."""

    def __init__(self, displays: Sequence[Display], write: Callable[[str], object]) -> None:
        self.displays = displays
        self.echo = write
        self.shows_moves = any(display.shows_moves for display in displays)
        self.is_full = False

    def show(self, step: Step) -> None:
        for display in self.displays:
            if not display.is_full:
                display.show(step)
        self.is_full = all(display.is_full for display in self.displays)

    def write(self, text: str) -> None:
        self.echo(text)
        for display in self.displays:
            display.write(text)


@dataclass
class Selection:
    """Filters steps: of those with these lines and numbers, every nth. An empty list allows any.

    With `at_line`, the steps are not the changes but the times that this line has run.
    """

    lines: list[range] = field(default_factory=list)
    numbers: list[range] = field(default_factory=list)
    every: int = 1
    at_line: int | None = None
    matched: int = 0

    @property
    def taken(self) -> int:
        return self.matched // self.every

    def matches(self, number: int, lines: Set[int]) -> bool:
        return (not self.numbers or any(number in wanted for wanted in self.numbers)) and (
            not self.lines or any(line in wanted for wanted in self.lines for line in lines)
        )

    def would_take(self, number: int, lines: Set[int]) -> bool:
        return (self.matched + 1) % self.every == 0 and self.matches(number, lines)
