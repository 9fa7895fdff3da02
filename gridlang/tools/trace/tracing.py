"""Runs a program with probes in it, and sends its steps to a display."""

from __future__ import annotations

from collections.abc import Callable

from gridlang.backends.python.compiled import check_unread_input
from gridlang.diagnostics import GridlangError
from gridlang.driver.compiler import Compilation
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.limits import MAX_CELLS
from gridlang.tools.trace.markers import Markers
from gridlang.tools.trace.pieces import Pieces
from gridlang.tools.trace.probes import add_probes
from gridlang.tools.trace.recorder import Recorder
from gridlang.tools.trace.sites import Sites
from gridlang.tools.trace.steps import Display, Ending, Selection
from gridlang.tools.trace.write_tracking import WatchedWorld


def trace(
    compilation: Compilation,
    reader: Reader,
    input_name: str,
    selection: Selection,
    display: Display,
    report: Callable[[str], object],
    max_cells: int = MAX_CELLS,
    seed: int = 0,
) -> Ending:
    """Run the program, showing the selected steps. Only an error before the run is raised."""
    world = WatchedWorld(reader, display.write, report, max_cells, seed)
    program = compilation.checked()
    with compilation.room_to_recurse():
        markers, pieces = Markers(program, compilation.source), Pieces(program.kinds)
        recorder = Recorder(world, markers, pieces, selection, display)
        world.probes = add_probes(program, Sites(compilation.module, compilation.source), recorder)
    compiled = compilation.built(program)
    try:
        compiled.run(world, input_name)
        check_unread_input(reader, input_name)
    except (GridlangError, KeyboardInterrupt) as problem:
        return recorder.ending(compilation.source, problem)
    return recorder.ending(compilation.source, None)
