"""Writes a trace as one web page: the viewer's files, with the run in it as JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from string import Template
from typing import Any
from weakref import WeakKeyDictionary

from gridlang.check.names import FUNCTIONS, VARIABLES
from gridlang.diagnostics import GridlangError, Source
from gridlang.driver.compiler import Compilation
from gridlang.driver.public_names import PublicNames
from gridlang.highlight.rules import Highlighter
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.limits import MAX_CELLS
from gridlang.syntax import nodes
from gridlang.syntax.loader import source_from
from gridlang.tools.pictures.picture import label
from gridlang.tools.trace.palettes import palettes_of
from gridlang.tools.trace.search_history import Spread
from gridlang.tools.trace.sites import modules_in
from gridlang.tools.trace.steps import (
    Difference,
    Ending,
    Marker,
    Moment,
    Outcome,
    Selection,
    Site,
    Step,
)
from gridlang.tools.trace.tables import (
    EXACT_IN_JSON,
    Album,
    Table,
    TooLarge,
    encoded,
    exact,
    runs_in,
)
from gridlang.tools.trace.tracing import trace

VIEWER = Path(__file__).parent / "viewer"
SCRIPTS = (
    "run",
    "searches",
    "scenes",
    "palette",
    "painters",
    "marks",
    "sizes",
    "board",
    "legend",
    "stage",
    "panels",
    "player",
    "controls",
)
SIGNATURE = '<meta name="generator" content="gridlang trace">'

# A page stays under 20 MB, which a browser opens at once and a mail still carries. The steps stop
# early enough to leave room for the last grid, and that leaves room for the output and the viewer.
MAX_STEP_BYTES = 15_000_000
MAX_RUN_BYTES = 18_000_000
MAX_TEXT = 50_000  # characters of output, or of an error; JSON may take 12 bytes for one
MAX_SOURCE = 100_000  # characters of each file
MAX_STEPS = 20_000  # over five minutes at the viewer's top speed
BYTES_PER_OFFER = 12  # at the least

Row = dict[str, Any]
NOTHING: tuple[object, ...] = ([], "", None)  # a step leaves these out


def page_of(
    source: str | bytes, input: str | bytes = "", name: str = "<source>", max_cells: int = MAX_CELLS
) -> str:
    """The page of a run. It shows an error in the run; one in the program is raised.

    >>> page_of("read grid\\nrotate ring", "1 2\\n3 4\\n").startswith("<!doctype html>")
    True
    """
    compilation, selection = Compilation(source_from(source, name, None)), Selection()
    page, chunks = Page(compilation), iter([input])
    reader = Reader(lambda: next(chunks, ""))
    ending = trace(compilation, reader, "<input>", selection, page, len, max_cells)
    return page.html(ending, selection)


class Page:
    """A display that stores steps in JSON tables until they reach the limits of a page."""

    shows_moves = True

    def __init__(self, compilation: Compilation, on_full: Callable[[], object] = tuple) -> None:
        self.compilation = compilation
        self.names = PublicNames(compilation.source)
        self.on_full = on_full
        self.is_full = False
        self.album = Album(MAX_RUN_BYTES)
        self.sources, self.markers, self.waves = Table(), Table(), Table()
        self.outcomes, self.on_routes, self.steps = Table(), Table(), Table()
        self.tables = {
            "values": self.album.values,
            "pictures": self.album.pictures,
            "sources": self.sources,
            "markers": self.markers,
            "waves": self.waves,
            "onRoutes": self.on_routes,
            "outcomes": self.outcomes,
            "steps": self.steps,
        }
        self.told: dict[Spread, tuple[int, int, int]] = {}  # its last wave, offers and visits
        self.known: WeakKeyDictionary[Outcome, int] = WeakKeyDictionary()  # they may be large
        self.output = ""
        self.output_is_cut = False
        self.source_number(compilation.source)

    def write(self, text: str) -> None:
        if not self.output_is_cut:
            room = MAX_TEXT - len(self.output)
            self.output += text[:room]
            self.output_is_cut = len(text) > room

    def show(self, step: Step) -> None:
        has_room = len(self.steps.rows) < MAX_STEPS
        if not (has_room and self.add_within(MAX_STEP_BYTES, partial(self.step_row, step))):
            self.is_full = True
            self.on_full()

    def add_within(self, limit: int, make_row: Callable[[], Row]) -> bool:
        """Add a step with all that it refers to, or nothing if that would pass the limit."""
        tables = self.tables.values()
        lengths = [len(table.rows) for table in tables]
        with suppress(TooLarge):
            self.steps.add(
                {key: value for key, value in make_row().items() if value not in NOTHING}
            )
            if sum([table.size for table in tables]) <= limit:
                return True
        for table, length in zip(tables, lengths, strict=True):
            table.cut(length)
        self.forget()
        return False

    def forget(self) -> None:
        """Have what comes next stored afresh, when the last step may be half made."""
        self.album.forget()
        self.told.clear()

    def step_row(self, step: Step) -> Row:
        subject, difference = step.after.subject, step.difference
        assert subject is not None
        row = self.moment_fields(step.after, difference) | self.site_fields(step.site)
        return row | {
            "number": step.number,
            "note": step.note,
            "causes": sorted(step.lines),
            "before": difference and self.album.number_before(subject, difference),
            "outcome": step.outcome and self.outcome_number(step.outcome),
        }

    def site_fields(self, site: Site) -> Row:
        return {"source": self.source_number(site.source), "lines": [site.lines[0], site.lines[-1]]}

    def moment_fields(self, moment: Moment, difference: Difference | None = None) -> Row:
        """The subject, and the grid that a search is on, are named."""
        subject, spread = moment.subject, moment.spread
        row: Row = {
            "grids": [
                [
                    grid.name,
                    self.album.number(grid, difference if grid is subject else None),
                    *grid.aliases,
                ]
                for grid in moment.grids
            ],
            "subject": subject and subject.name,
            "variables": list(moment.variables.items()),
            "markers": list(map(self.marker_number, moment.markers)),
            "function": moment.function,
            "printed": len(self.output),
        }
        if spread is not None:
            row["search"] = {
                "grid": moment.searched,
                "result": moment.measured,
                "wave": self.wave_number(spread),
                "goal": spread.goal,
                "onRoutes": self.on_routes_number(spread.on_routes),
                "showsCosts": moment.shows_costs,
            }
        return row

    def on_routes_number(self, states: tuple[int, ...]) -> int:
        if states not in self.on_routes.numbers:
            self.on_routes.add(runs_in(states), states)
        return self.on_routes.numbers[states]

    def outcome_number(self, outcome: Outcome) -> int:
        if outcome not in self.known:
            tracks, matches = list(map(list, outcome.tracks)), list(map(runs_in, outcome.matches))
            row = [runs_in(outcome.region), runs_of_moves(outcome.moves), tracks, matches]
            self.known[outcome] = self.outcomes.add(row)
        return self.known[outcome]

    def marker_number(self, marker: Marker) -> int:
        if marker not in self.markers.numbers:
            places = list(map(exact, marker.places))
            self.markers.add([marker.name, marker.kind, places, marker.grids], marker)
        return self.markers.numbers[marker]

    def wave_number(self, spread: Spread) -> int:
        """A wave has what a search has offered and visited since the wave that it follows."""
        last, offers, visits = self.told.get(spread, (-1, 0, 0))
        if last >= 0 and (offers, visits) == (len(spread.offers), len(spread.visits)):
            return last
        if (len(spread.offers) - offers) * BYTES_PER_OFFER > MAX_RUN_BYTES:
            raise TooLarge
        offered = [
            [state, cost if abs(cost) < EXACT_IN_JSON else label(cost), parent, *exact(place)]
            for state, cost, parent, place in spread.offers[offers:]
        ]
        wave = self.waves.add([last, offered, runs_in(spread.visits[visits:])])
        self.told[spread] = wave, len(spread.offers), len(spread.visits)
        return wave

    def source_number(self, source: Source) -> int:
        if source not in self.sources.numbers:
            highlighter = Highlighter(self.compilation.language)
            shown = self.names.source(source)
            cut = "\n# (the page leaves out the rest)" * (len(shown.text) > MAX_SOURCE)
            tokens = highlighter.tokens(shown.text[:MAX_SOURCE] + cut, self.own_names(source))
            row = {"name": shown.name, "tokens": [token[1:] for token in tokens]}
            self.sources.add(row, source)
        return self.sources.numbers[source]

    def own_names(self, source: Source) -> set[int]:
        """Where a word is the program's own name, even if it is spelt like a keyword."""
        shifts = [
            (old.end, len(new) - len(old.text)) for old, new in self.names.private_uses(source)
        ]
        return {
            node.span.start + sum(shift for end, shift in shifts if end <= node.span.start)
            for module in modules_in(self.compilation.module)
            for node in nodes.walk(*module.body)
            if isinstance(node, nodes.Name) and node.span.source is source
            if node.name not in VARIABLES and node.name not in FUNCTIONS
        }

    def ending_row(self, ending: Ending, moment: Moment, files: Iterable[Source]) -> Row:
        row = self.moment_fields(moment)
        row["ending"] = "finished" if ending.problem is None else "interrupted"
        row["omitted"] = len(ending.moment.grids) - len(moment.grids)
        if isinstance(ending.problem, GridlangError):
            fault = replace(ending.problem.diagnostic, picture="")  # the page has a better one
            row |= {"ending": "failed", "error": str(self.names.diagnostic(fault))[:MAX_TEXT]}
            row["isAboutSubject"] = ending.problem.grid is not None
            named = {source.name: source for source in files}
            for span in [fault.span, *(span for _, span in fault.notes)]:
                if span and span.source.name in named:
                    site = replace(Site.of(span, span.source), source=named[span.source.name])
                    return row | self.site_fields(site)
        return row

    def add_ending(self, ending: Ending) -> None:
        """With all its grids, or only its subject, or none."""
        if isinstance(ending.problem, KeyboardInterrupt):
            self.forget()
        modules, moment = modules_in(self.compilation.module), ending.moment
        files = [module.body[0].span.source for module in modules if module.body]
        alone = replace(moment, grids=[moment.subject] if moment.subject else [], spread=None)
        for kept in (moment, alone):
            if self.add_within(MAX_RUN_BYTES, partial(self.ending_row, ending, kept, files)):
                return
        shown = [source for source in files if source in self.sources.numbers]
        self.steps.add(self.ending_row(ending, Moment(), shown))

    def html(self, ending: Ending, selection: Selection) -> str:
        """The finished page. Its last step is how the run ended."""
        self.add_ending(ending)
        sources, album = self.sources.numbers, self.album
        facts = {
            "total": ending.steps,
            "selected": selection.taken,
            "counts": [
                [sources[s], line, n] for (s, line), n in ending.counts.items() if s in sources
            ],
            "capped": self.is_full,
            "output": self.output,
            "outputIsCut": self.output_is_cut,
            "palettes": palettes_of(album.cells, {n: album.values_held(n) for n in album.named}),
        }
        tables = [f'"{name}":[{",".join(table.rows)}]' for name, table in self.tables.items()]
        return Template(asset("page.html")).substitute(
            signature=SIGNATURE,
            title=escape(self.names.name(self.compilation.source.name)),
            style=asset("viewer.css"),
            run=f'{{"facts":{encoded(facts)},{",".join(tables)}}}',
            script="\n".join(asset(f"{name}.js") for name in SCRIPTS),
        )


def asset(name: str) -> str:
    return (VIEWER / name).read_text(encoding="utf-8")


def runs_of_moves(moves: Iterable[tuple[int, int]]) -> list[int]:
    """Where from, where to and how many, for each run of cells that move side by side."""
    runs: list[int] = []
    expected = None
    for move in moves:
        if move != expected:
            runs += [*move, 0]
        runs[-1] += 1
        expected = move[0] + 1, move[1] + 1
    return runs
