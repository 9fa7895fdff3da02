"""Running a program, in a worker process, and logging the position in the input at each read."""

from __future__ import annotations

import marshal
import signal
import sys
import time
from functools import cache
from itertools import islice
from types import CodeType, FrameType

from gridlang.backends.python.compiled import Compiled
from gridlang.diagnostics import GridlangError
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.world import World

# How a run ends: it has read all, it has left some, it could not read on, or none can be told.
WHOLE, UNREAD, MISFIT, UNKNOWN = "whole", "unread", "misfit", "unknown"
# The reader of `read a, b`, which is no phrase.
STATEMENT = "read"
NAME = "<input>"
# Seconds of CPU time between two looks at whether all has been read, after which the rest is idle.
TICK = 0.1
# So many frames tell one place in the program from another, as when a function does its reading.
SITE_DEPTH = 8

# A place in the program, the phrase there, and the reader's `number` and count of `words`.
Mark = tuple[int, str, int, int]


class Enough(BaseException):
    """Raised to stop the run once the whole input has been read, or time is up."""


class WatchedWorld(World):
    """A `World` that logs each read: where it is in the program, and how far the input has got.

    Every read starts by asking the world for its reader, and ends before the next one does.
    """

    def __init__(self, reader: Reader, program: CodeType, max_cells: int) -> None:
        super().__init__(reader, len, len, max_cells)
        self.filename = program.co_filename
        self.marks: list[Mark] = []

    @property
    def reader(self) -> Reader:
        frame = sys._getframe(1)
        is_own = frame.f_code.co_filename == self.filename
        self.mark(site_of(frame), STATEMENT if is_own else frame.f_code.co_name)
        return self.watched

    @reader.setter
    def reader(self, reader: Reader) -> None:
        self.watched = reader

    def mark(self, site: int, phrase: str) -> None:
        self.marks.append((site, phrase, self.watched.number, len(self.watched.words)))


def site_of(frame: FrameType | None) -> int:
    places: list[tuple[int, ...]] = []
    while frame and len(places) < SITE_DEPTH:
        places.append(place_in(frame.f_code, frame.f_lasti))
        frame = frame.f_back
    return hash(tuple(places))


@cache
def place_in(code: CodeType, offset: int) -> tuple[int, ...]:
    """The offset itself will not do: it changes when Python specialises a call."""
    return tuple(part or 0 for part in next(islice(code.co_positions(), offset // 2, None)))


def log_reads(compiled: Compiled, folder: str, seconds: float, max_cells: int) -> int:
    """Write the marks and the ending to the file `log-reads`."""
    reader = Reader(["", sys.stdin.buffer.read().decode()].pop)
    world = WatchedWorld(reader, compiled.code, max_cells)

    def tick(number: int, frame: object) -> None:
        if time.process_time() > seconds or reader.lines and reader.at_end():
            raise Enough

    try:
        if sys.platform != "win32":
            signal.signal(signal.SIGVTALRM, tick)
            signal.setitimer(signal.ITIMER_VIRTUAL, TICK, TICK)
        try:
            compiled.run(world, NAME)
        finally:
            if sys.platform != "win32":
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        ending = WHOLE if reader.at_end() else UNREAD
    except GridlangError as problem:
        span = problem.diagnostic.span
        ending = MISFIT if span and span.source.name == NAME else UNKNOWN
    except Enough:
        ending = UNKNOWN
    world.mark(0, "")
    with open(f"{folder}/log-reads", "wb") as file:
        marshal.dump((world.marks, ending), file)
    return 0
