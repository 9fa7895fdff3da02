"""Turning what went wrong in a run into a diagnostic about the program.

Generated code does not guard its operations: Python's own checks are free. When one trips, the
traceback says which instruction it was, the table of sites says which piece of source that is, and
the operands are looked up in the frame to say with what values.
"""

from __future__ import annotations

import dis
import marshal
import os
import re
import traceback
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any

from gridlang.backends.python import FILE_NAME
from gridlang.diagnostics import Diagnostic, GridlangError, Source, Span, span_at
from gridlang.ir.primitives import PRIMITIVES
from gridlang.ir.primitives.record import BAD_INDEX
from gridlang.runtime.faults import Fault, InputFault
from gridlang.runtime.grid import Grid
from gridlang.runtime.io.printing import picture
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.limits import MAX_CALL_DEPTH
from gridlang.runtime.sizes import length
from gridlang.runtime.values import counted, quote
from gridlang.runtime.world import World

SiteRow = tuple[Any, ...]  # a row of the table that `build` makes
Sources = list[tuple[str, str, str | None]]  # the name, text and path of each file

PACKAGE = str(Path(__file__).parents[2])
USES_CORE = re.compile(r"""(?m)^use *["']core["']""")
MAX_CALLS_SHOWN = 4
PICTURE_ROWS, PICTURE_WIDTH = 14, 90  # a larger grid is not drawn

TAKE_A_CHARACTER = ("call.ord", "text.ljust/3", "text.rjust/3")  # to Python, a matter of type


@dataclass
class Place:
    """The site in the program that one frame of a traceback was running."""

    span: Span
    kind: str
    operands: tuple[str, ...]
    frame: FrameType
    times: int  # how many frames stood there, which is more than one in a recursion

    def values(self) -> list[Any]:
        """The code is the compiler's own, and was chosen to have no effects."""
        names = {**self.frame.f_globals, **self.frame.f_locals}
        return [eval(code, names) for code in self.operands]


def explained(
    problem: Exception, sources: Sources, sites: bytes, world: World, input_name: str
) -> Exception:
    """A `GridlangError` for the program's own faults. Anything else is a bug of ours, and stays."""
    places = places_of(problem, [Source(*source) for source in sources], sites)
    if not places:
        return problem
    place, callers = places[0], [place for place in places[1:] if place.kind == "call"]
    if isinstance(problem, InputFault):
        notes = (("the program was reading here", place.span), *call_notes(callers))
        return GridlangError(input_diagnostic(problem, world.reader, input_name, notes))
    fault = problem if isinstance(problem, Fault) else translate(problem, place)
    if fault is None and any(USES_CORE.search(text) for _, text, _ in sources):
        fault = Fault(f"a primitive of `core` was given what it cannot take: {problem}")
    if fault is None:
        return problem
    if isinstance(problem, RecursionError):  # where exactly the stack ran out is chance
        calls = [place for place in places if place.kind == "call"] or places
        place, callers = min(calls, key=lambda call: (call.times == 1, call.span.start)), []
    notes, drawn = call_notes(callers), drawing(fault.grid)
    failure = GridlangError(Diagnostic(fault.message, place.span, fault.hint, notes, drawn))
    failure.grid = fault.grid
    return failure


def input_diagnostic(
    fault: InputFault,
    reader: Reader,
    name: str,
    notes: tuple[tuple[str, Span], ...] = (),
    severity: str = "error",
) -> Diagnostic:
    lines = reader.lines[: fault.line] + [""] * (fault.line - len(reader.lines))
    span = span_at(Source(name, "\n".join(lines)), fault.line, fault.column, fault.length)
    return Diagnostic(fault.message, span, fault.hint, notes, severity=severity)


def places_of(problem: Exception, sources: list[Source], sites: bytes) -> list[Place]:
    """The program's different places on the stack, innermost first."""
    stands: dict[tuple[int, int], list[TracebackType]] = {}
    for found in reversed(list(own_entries(problem.__traceback__))):
        stands.setdefault((id(found.tb_frame.f_code), found.tb_lasti), []).append(found)
    table, places = marshal.loads(sites), []
    if type(problem) is RuntimeError:  # Pythons differ in which part of a loop they blame
        table = [site for site in table if site[-2] in ("statement", "call", "plugin")]
    for entries in islice(stands.values(), 4 * MAX_CALLS_SHOWN):
        if site := site_of(entries[0], offset_of(entries[0], problem), table):
            *_, (source, first, last), inlined_calls, kind, operands = site
            frame, span = entries[0].tb_frame, Span(sources[source], first, last)
            places.append(Place(span, kind, operands, frame, len(entries)))
            for name, (source, first, last) in inlined_calls:
                span = Span(sources[source], first, last)
                places.append(Place(span, "call", (ascii(name),), frame, len(entries)))
    return places


def own_entries(entry: TracebackType | None) -> Iterator[TracebackType]:
    """The entries of a traceback that are in generated code."""
    while entry is not None:
        if entry.tb_frame.f_code.co_filename == FILE_NAME:
            yield entry
        entry = entry.tb_next


def offset_of(entry: TracebackType, problem: Exception) -> int:
    """Where a frame stood. In hot code Python 3.11 fuses a load with the instruction before it."""
    if isinstance(problem, UnboundLocalError) and entry.tb_next is None:
        for found in dis.get_instructions(entry.tb_frame.f_code):
            is_load = found.opname.startswith("LOAD_") and found.opname != "LOAD_CONST"
            if found.offset >= entry.tb_lasti and is_load and f"'{found.argval}'" in str(problem):
                return found.offset
    return entry.tb_lasti


def site_of(entry: TracebackType, offset: int, table: list[SiteRow]) -> SiteRow | None:
    """The narrowest site around the instruction at which a frame stood."""
    positions = islice(entry.tb_frame.f_code.co_positions(), offset // 2, None)
    line, end_line, start, end = next(positions)
    if start is None or end is None or end_line != line:
        start, end = -1, -1
    around = [site for site in table if site[0] == line and site[1] <= start and end <= site[2]]
    return min(around, key=lambda site: site[2] - site[1], default=None)


def call_notes(callers: list[Place]) -> tuple[tuple[str, Span], ...]:
    notes = []
    for number, caller in enumerate(callers[:MAX_CALLS_SHOWN], 1):
        label = f"in this call of `{caller.values()[0]}`"
        if caller.times > 1:
            label += f", {caller.times} deep"
        if number == MAX_CALLS_SHOWN < len(callers):
            label += " (the calls around it are left out)"
        notes.append((label, caller.span))
    return tuple(notes)


def drawing(grid: Grid | None) -> str:
    if grid is None or not grid.cells or grid.height > PICTURE_ROWS or grid.width > PICTURE_WIDTH:
        return ""
    drawn = picture(grid)
    return drawn if max(map(len, drawn.split("\n"))) <= PICTURE_WIDTH else ""


def translate(problem: Exception, place: Place) -> Fault | None:
    """What one of Python's own errors means at this site, or None if it is a bug of ours."""
    kind = place.kind
    if isinstance(problem, RecursionError):
        hint = "does the recursion have an end? A loop or a `search` needs no calls"
        return Fault(f"calls are nested too deeply here (the limit is {MAX_CALL_DEPTH})", hint)
    if isinstance(problem, MemoryError):
        return Fault("the program ran out of memory here")
    if kind == "plugin":
        message = f"the plugin behind this phrase failed: {type(problem).__name__}: {problem}"
        return Fault(message, plugin_place(problem))
    if isinstance(problem, NameError) and kind == "variable":
        [name] = place.values()
        if name == "grid":
            return Fault("there is no grid yet", "no line that makes one has run before this")
        return Fault(f"`{name}` has no value yet", "no line that assigns it has run before this")
    if isinstance(problem, OverflowError):
        if kind == "int./":
            return Fault("a number here is too large for a float")
        if "float" in kind:
            return misuse(place)
        return Fault("a number here is too large to be a size, a count or an index")
    if isinstance(problem, RuntimeError) and "during iteration" in str(problem):
        hint = "loop over a copy, as in `for x in list(items):`"
        return Fault("what this loop goes through gained or lost items while it ran", hint)
    if kind == "unpack" and isinstance(problem, ValueError):
        wanted, *found = re.findall(r"\d+", str(problem))
        there = f"only {found[0]}" if "not enough" in str(problem) else "more"
        return Fault(f"this takes {counted(int(wanted), 'value')}, but is given {there}")
    if isinstance(problem, LookupError | ZeroDivisionError | ValueError | TypeError):
        is_type_error = isinstance(problem, TypeError)
        return None if is_type_error and kind not in TAKE_A_CHARACTER else misuse(place)
    return None


def plugin_place(problem: Exception) -> str:
    """The last line that ran outside gridlang, which the plugin may have called."""
    for frame in reversed(traceback.extract_tb(problem.__traceback__, limit=-100)):
        if frame.filename == FILE_NAME:
            break
        if not frame.filename.startswith(PACKAGE + os.sep):
            return f"it happened at {frame.filename}:{frame.lineno}"
    return ""


def misuse(place: Place) -> Fault | None:
    """The fault of a primitive that Python refused."""
    failure = PRIMITIVES[place.kind].failure if place.kind in PRIMITIVES else None
    if failure is None:
        return None
    values = place.values()
    facts = index_facts(*values[-2:]) if failure is BAD_INDEX else {}
    return Fault(failure.message.format(*map(quote, values), **facts), failure.hint)


def index_facts(items: Any, index: int) -> dict[str, str]:
    """A tuple is called a list here, since an optimized program keeps fixed lists as tuples."""
    nouns: dict[type, str] = {str: "text", range: "range", deque: "queue"}
    size = length(items)
    bounds = f"indices 0 to {quote(size - 1)}" if size else "it is empty"
    return {"index": quote(index), "noun": nouns.get(type(items), "list"), "bounds": bounds}
