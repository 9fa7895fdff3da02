"""What the page asks of gridlang. This runs in a worker, and page/worker.js calls it.

Requests and answers are JSON. A place is an offset in a `Source`; page/positions.js converts it.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from gridlang.backends.python.compiled import check_unread_input
from gridlang.backends.python.failures import input_diagnostic
from gridlang.diagnostics import Diagnostic, GridlangError, Source, error
from gridlang.driver.compiler import Compilation
from gridlang.driver.language import plain_language
from gridlang.runtime.blocks.journal import current
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.world import World
from gridlang.syntax.loader import source_from
from gridlang.tools.editor.analysis import Analysis
from gridlang.tools.editor.completion import complete
from gridlang.tools.editor.hover import hover
from gridlang.tools.editor.semantic_tokens import colours
from gridlang.tools.formatter import formatted
from gridlang.tools.pictures.notebook import MOST_CELLS_IN_SVG
from gridlang.tools.pictures.picture import Picture
from gridlang.tools.pictures.svg import svg_of
from gridlang.tools.playground import tracebacks
from gridlang.tools.playground.wording import reworded

PROGRAM, INPUT = "program", "input"  # as the page calls its editors
# Characters of output that the page is sent. It stays quick with this many, however they come.
MOST_OUTPUT = 100_000

Answer = dict[str, Any]
Send = Callable[[str, str], object]  # takes "output", "shown" or "cut", and a text
Tick = Callable[[bool], object]  # starts or stops a steady stream of SIGINTs


def start() -> None:
    tracebacks.start_holding()


def answer(request: str, send: Send, tick: Tick = bool) -> str:
    """Every answer has `problems`. After an error in the program or its input, that may be all."""
    arguments = json.loads(request)
    action, program = arguments.pop("action"), arguments.pop("program")
    if action in ("run", "steps"):
        arguments["send"] = send
    if action == "steps":
        arguments["tick"] = tick
    try:
        found = {"problems": [], **ACTIONS[action](source_from(program, PROGRAM), **arguments)}
    except GridlangError as problem:
        found = {"problems": [*map(described, problem.diagnostics)]}
    except MemoryError:
        found = {"problems": [described(error("out of memory").diagnostic)]}
    tracebacks.release()
    return json.dumps(found)


def described(found: Diagnostic) -> Answer:
    """`text` is the whole message. The rest is for marking the place."""
    found, span = reworded(found), found.span
    return {
        "text": str(found),
        "message": f"{found.message}\nhint: {found.hint}" if found.hint else found.message,
        "severity": found.severity,
        "file": span and span.source.name,
        "span": span and [span.start, span.end],
        "line": span and span.line,
    }


def check(source: Source) -> Answer:
    analysis = Analysis(plain_language(), source)
    return {
        "problems": [*map(described, analysis.errors)],
        "colours": [(span.start, span.end, kind) for span, kind in colours(analysis)],
    }


def completions(source: Source, offset: int) -> Answer:
    return {"completions": [*map(vars, complete(plain_language(), source.text, offset))]}


def explain(source: Source, offset: int) -> Answer:
    found = hover(Analysis(plain_language(), source), offset)
    return {"span": [found[0].start, found[0].end], "markdown": found[1]} if found else {}


def run(source: Source, input: str, send: Send) -> Answer:
    compilation, screen = Compilation(source), Screen(send)
    world = World(Reader(["", input].pop), screen.writer("output"), screen.writer("shown"))
    compilation.built(compilation.checked(optimized=True)).run(world, INPUT)
    check_unread_input(world.reader, INPUT)
    warnings = [
        input_diagnostic(fault, world.reader, INPUT, severity="warning")
        for fault in world.reader.leftovers()
    ]
    grid = current(world.current_grid)
    picture = None if grid is None else Picture.view_of(grid).trimmed()
    is_drawn = picture is not None and 0 < len(picture.cells) <= MOST_CELLS_IN_SVG
    return {
        "problems": [*map(described, warnings)],
        "grid": {"size": picture.size, "svg": svg_of(picture)} if picture and is_drawn else None,
    }


class Screen:
    """Sends each piece at once, since a program may be stopped before it prints another."""

    def __init__(self, send: Send) -> None:
        self.send, self.room = send, MOST_OUTPUT

    def writer(self, kind: str) -> Callable[[str], None]:
        def write(text: str) -> None:
            if self.room >= 0:
                self.send(kind, text[: self.room])
                self.room -= len(text)
                if self.room < 0:
                    self.send("cut", f"\nOnly the first {MOST_OUTPUT:,} characters are shown.\n")

        return write


def steps(source: Source, input: str, seconds: float, send: Send, tick: Tick) -> Answer:
    from gridlang.tools.playground.stepping import interrupted_after, traced  # slow to load

    screen, reader = Screen(send), Reader(["", input].pop)
    write, report = screen.writer("output"), screen.writer("shown")
    with interrupted_after(seconds, tick):
        html, ending = traced(source, reader, INPUT, write, report)
    errors = ending.problem.diagnostics if isinstance(ending.problem, GridlangError) else ()
    return {
        "problems": [*map(described, errors)],
        "html": html,
        "isCutShort": isinstance(ending.problem, KeyboardInterrupt),
    }


def export(source: Source, language: str) -> Answer:
    from gridlang.driver.exporting import exported  # the same goes for the C++ back end

    return {"code": exported(source, [], language)}


ACTIONS: dict[str, Callable[..., Answer]] = {
    "check": check,
    "complete": completions,
    "explain": explain,
    "format": lambda source: {"program": formatted(plain_language(), source)},
    "run": run,
    "steps": steps,
    "export": export,
}
