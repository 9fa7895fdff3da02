"""A program that grows by one entry at a time.

Types, and the reading of words, depend on the whole program. So the accepted entries are all run
again with each new one, and only what is new is shown. Nothing else lasts from one entry to the
next, which is why a failed entry leaves no trace and why any number of them can be undone.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gridlang.backends.python.failures import input_diagnostic
from gridlang.diagnostics import Diagnostic, GridlangError, Source, Span, error
from gridlang.driver.compiler import Compilation
from gridlang.driver.language import language_with
from gridlang.runtime.blocks.journal import current
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.limits import MAX_CELLS
from gridlang.runtime.world import World
from gridlang.syntax import nodes
from gridlang.syntax.loader import source_from
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.pictures.picture import Picture
from gridlang.tools.repl.entry import Entry
from gridlang.tools.repl.history import Changed, Chunk, Replay, Write

NAME = "<repl>"
CHANGE_HINT = "a name has one type and one meaning in the whole program, so try a new name"


@dataclass(frozen=True)
class State:
    """The program so far, and what a run of it reads, prints and leaves."""

    text: str = ""
    input: tuple[Chunk, ...] = ()
    output: str = ""
    grid: Picture | None = None
    warnings: tuple[Diagnostic, ...] = ()


@dataclass
class Session:
    """`fetch` gives the input's chunk of this number. It is not asked for those read before."""

    fetch: Callable[[int], Chunk]
    input_name: str
    write: Write
    report: Write
    plugins: Sequence[str] = ()
    max_cells: int = MAX_CELLS
    seed: int = 0
    states: list[State] = field(default_factory=lambda: [State()])

    @property
    def state(self) -> State:
        return self.states[-1]

    def enter(self, typed: str) -> None:
        """Run an entry, and keep it if later ones could tell. If this raises, nothing is kept."""
        entry = Entry(Compilation(self.source_with(typed), self.plugins), len(self.state.text))
        replay = Replay(self.state.input, self.fetch, self.state.output, self.write, self.report)
        world = World(Reader(replay.fetch), replay.write, replay.report, self.max_cells, self.seed)
        try:
            entry.compiled(replay.mark).run(world, self.input_name)
        except Changed:
            message = "this entry would change what earlier ones printed"
            raise error(message, entry.span, CHANGE_HINT) from None
        if not replay.has_ended:
            self.report("(the program stopped, so this entry is not kept)\n")
        elif entry.lasts():
            grid = current(world.current_grid)
            picture = None if grid is None else Picture.of(grid)
            input, warnings = tuple(replay.chunks), self.warnings(world.reader)
            self.states.append(State(entry.kept(), input, replay.output(), picture, warnings))

    def source_with(self, typed: str) -> Source:
        return source_from(f"{self.state.text}{typed}\n", NAME)

    def warnings(self, reader: Reader) -> tuple[Diagnostic, ...]:
        """Input that is left over is no cause for one, as later entries may read it."""
        return tuple(
            input_diagnostic(fault, reader, self.input_name, severity="warning")
            for fault in reader.warnings
        )

    def undo(self) -> str:
        """Drop the last entry, and give its text."""
        if len(self.states) == 1:
            raise error("there is nothing to undo")
        return self.states.pop().text[len(self.state.text) :]

    def type_of(self, typed: str) -> str:
        """The type of an expression, which is not run."""
        source, start = self.source_with(typed), len(self.state.text)
        analysis = Analysis(language_with(self.plugins), source)
        if analysis.parsed.errors:
            raise GridlangError(*analysis.parsed.errors)
        new = [node for node in analysis.parsed.module.body if node.span.start >= start]
        if len(new) != 1 or not isinstance(new[0], nodes.Evaluate):
            place = Span(source, start, start + len(typed))
            raise error("`:type` takes an expression, as in `:type row 0`", place)
        if types := analysis.types_of(new[0].value):
            return str(types[-1])
        raise GridlangError(*analysis.errors) if analysis.errors else error("its type is not known")
