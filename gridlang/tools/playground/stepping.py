"""The step viewer's page for a run that may never end.

A worker that is busy hears no message, and ending it would lose the steps. So the run is ended from
within, as Ctrl-C would end it. page/worker.js keeps sending SIGINT meanwhile, like a clock's tick.
"""

from __future__ import annotations

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gridlang.diagnostics import GridlangError, Source
from gridlang.driver.compiler import Compilation
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.world import ACTIVE_WORLD
from gridlang.tools.playground.wording import reworded
from gridlang.tools.trace.page import Page
from gridlang.tools.trace.steps import Displays, Ending, Selection
from gridlang.tools.trace.tracing import trace

Write = Callable[[str], None]


def traced(
    source: Source, reader: Reader, input_name: str, write: Write, report: Write
) -> tuple[str, Ending]:
    compilation, selection = Compilation(source), Selection()
    page = Page(compilation)
    ending = trace(compilation, reader, input_name, selection, Displays([page], write), report)
    if isinstance(ending.problem, GridlangError):
        ending.problem.diagnostics = tuple(map(reworded, ending.problem.diagnostics))
    return page.html(ending, selection), ending


@contextmanager
def interrupted_after(seconds: float, tick: Callable[[bool], object]) -> Iterator[None]:
    """Only the program's own run is timed and interrupted, and only once."""
    deadline = None

    def on_tick(*_: object) -> None:
        nonlocal deadline
        if ACTIVE_WORLD.get(None) is not None:
            deadline = deadline or time.monotonic() + seconds
            if time.monotonic() >= deadline:
                deadline = float("inf")
                raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, on_tick)
    try:
        tick(True)
        yield
    finally:
        tick(False)
        signal.signal(signal.SIGINT, usual)
