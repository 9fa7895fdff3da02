"""Turning what went wrong in a run into a diagnostic about the program.

Generated code does not guard its operations: Python's own checks are free. When one trips, the
traceback says which instruction it was, the table of sites says which piece of source that is, and
the operands are looked up in the frame to say with what values.
"""

from __future__ import annotations

import marshal
import os
import re
import traceback
from dataclasses import dataclass
from itertools import islice
from types import FrameType, TracebackType
from typing import Any

from gridlang.diagnostics import Diagnostic, GridlangError, Source, Span, span_at
from gridlang.engine.cache import PACKAGE
from gridlang.engine.compiled import FILE_NAME, Compiled
from gridlang.runtime.faults import Fault, InputFault
from gridlang.runtime.grid import Grid
from gridlang.runtime.limits import MAX_CALL_DEPTH
from gridlang.runtime.printing import picture
from gridlang.runtime.reader import Reader
from gridlang.runtime.values import quote
from gridlang.runtime.world import World

MAX_CALLS_SHOWN = 4
PICTURE_ROWS, PICTURE_WIDTH = 14, 90  # a larger grid is not drawn


@dataclass
class Place:
    """A site at which one frame stood."""

    span: Span
    kind: str
    operands: tuple[str, ...]
    frame: FrameType

    def values(self) -> list[Any]:
        """The code is the compiler's own, and was chosen to have no effects."""
        names = {**self.frame.f_globals, **self.frame.f_locals}
        return [eval(code, names) for code in self.operands]


def explained(problem: Exception, program: Compiled, world: World, input_name: str) -> Exception:
    """A `GridlangError` for the program's own faults. Anything else is a bug of ours, and stays."""
    places, hidden = places_of(problem.__traceback__, program)
    if not places:
        return problem
    place, *callers = places
    notes = call_notes([caller for caller in callers if caller.kind == "call"], hidden)
    if isinstance(problem, InputFault):
        notes = (("the program was reading here", place.span), *notes)
        return GridlangError(input_diagnostic(problem, world.reader, input_name, notes))
    fault = problem if isinstance(problem, Fault) else translate(problem, place)
    if fault is None:
        return problem
    if isinstance(problem, RecursionError) and place.kind != "call":
        place, notes = next((caller for caller in callers if caller.kind == "call"), place), ()
    return GridlangError(
        Diagnostic(fault.message, place.span, fault.hint, notes, drawing(fault.grid))
    )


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


def places_of(traceback: TracebackType | None, program: Compiled) -> tuple[list[Place], int]:
    """The program's different places on the stack, innermost first, and how many repeat them."""
    entries = []
    while traceback is not None:
        if traceback.tb_frame.f_code.co_filename == FILE_NAME:
            entries.append(traceback)
        traceback = traceback.tb_next
    distinct: dict[tuple[int, int], TracebackType] = {}
    for entry in reversed(entries):
        distinct.setdefault((id(entry.tb_frame.f_code), entry.tb_lasti), entry)
    sources = [Source(*source) for source in program.sources]
    table, places = marshal.loads(program.sites), []
    for entry in islice(distinct.values(), 4 * MAX_CALLS_SHOWN):
        positions = islice(entry.tb_frame.f_code.co_positions(), entry.tb_lasti // 2, None)
        line, end_line, start, end = next(positions)
        if start is None or end is None or end_line != line:
            start, end = -1, -1
        around = [site for site in table if site[0] == line and site[1] <= start and end <= site[2]]
        if around:
            *_, source, first, last, kind, operands = min(
                around, key=lambda site: site[2] - site[1]
            )
            places.append(Place(Span(sources[source], first, last), kind, operands, entry.tb_frame))
    return places, len(entries) - len(distinct)


def call_notes(callers: list[Place], repeated: int) -> tuple[tuple[str, Span], ...]:
    notes = [
        (f"in this call of `{caller.values()[0]}`", caller.span)
        for caller in callers[:MAX_CALLS_SHOWN]
    ]
    if notes and (repeated or callers[MAX_CALLS_SHOWN:]):
        notes[-1] = (notes[-1][0] + " (further calls are left out)", notes[-1][1])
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
        return Fault(
            f"the plugin behind this phrase failed: {type(problem).__name__}: {problem}",
            plugin_place(problem),
        )
    if isinstance(problem, NameError) and kind == "variable":
        [name] = place.values()
        if name == "grid":
            return Fault("there is no grid yet", "no line that makes one has run before this")
        return Fault(f"`{name}` has no value yet", "no line that assigns it has run before this")
    if isinstance(problem, OverflowError):
        return Fault("a number here is too large to be a size, a count or an index")
    if isinstance(problem, RuntimeError):
        hint = "loop over a copy, as in `for x in list(items):`"
        return Fault("what this loop goes through gained or lost items while it ran", hint)
    if kind == "unpack" and isinstance(problem, ValueError):
        wanted, *found = re.findall(r"\d+", str(problem))
        too_few = "not enough" in str(problem)
        return Fault(
            f"this unpacks {wanted} values, but there are "
            f"{f'only {found[0]}' if too_few else 'more'}"
        )
    if isinstance(problem, LookupError | ZeroDivisionError | ValueError | TypeError):
        return misuse(kind, place.values(), isinstance(problem, TypeError))
    return None


def plugin_place(problem: Exception) -> str:
    """The last line that ran outside gridlang, which the plugin may have called."""
    for frame in reversed(traceback.extract_tb(problem.__traceback__, limit=-100)):
        if frame.filename == FILE_NAME:
            break
        if not frame.filename.startswith(PACKAGE + os.sep):
            return f"it happened at {frame.filename}:{frame.lineno}"
    return ""


def misuse(kind: str, values: list[Any], is_type_error: bool) -> Fault | None:
    owner, _, action = kind.partition(".")
    if kind == "call.ord":
        return Fault(f"`ord` takes one character, but is given {quote(values[0])}")
    if action in ("ljust/3", "rjust/3"):
        return Fault("text is padded with a single character")
    if is_type_error:
        return None
    if kind in ("item", "item=") or kind == "list.pop/2":
        items, index = values[-2:]
        noun = "text" if isinstance(items, str) else "list"
        size = len(items) if not isinstance(items, range) else len(items[: 1 << 62])
        bounds = f"indices 0 to {size - 1}" if size else "it is empty"
        return Fault(f"index {quote(index)} is outside the {noun} ({bounds})")
    if kind in ("lookup", "map.pop/2"):
        return Fault(
            f"the map has no key {quote(values[1])}",
            f"test with `in`, or give a default: `.{'get' if kind == 'lookup' else 'pop'}(key, 0)`",
        )
    if action in ("remove", "index"):
        return Fault(
            f"{quote(values[1])} is not in the {'tuple' if owner == 'seq' else owner}",
            "test with `in` first",
        )
    if action.startswith(("pop", "peek")):
        return Fault(f"the {owner} is empty", "test it first, as in `if items:`")
    if kind in ("int.//", "int.%", "call.divmod"):
        return Fault(f"cannot divide {quote(values[0])} by 0")
    if kind in ("least", "greatest"):
        name = "min" if kind == "least" else "max"
        return Fault(
            f"`{name}` was given nothing to choose from",
            f"if that can happen, say what to give instead: `{name}(..., default=V)`",
        )
    if kind == "int.>>":
        return Fault(f"cannot shift by {quote(values[1])} places", "the count is 0 or more")
    if kind == "call.isqrt":
        return Fault(f"{quote(values[0])} has no square root")
    if kind == "call.pow/3":
        return Fault(
            f"{quote(values[0])} to the power {quote(values[1])} has no remainder "
            f"modulo {quote(values[2])}"
        )
    return Fault(GENERAL[kind]) if kind in GENERAL else None


GENERAL = {
    **dict.fromkeys(["slice", "region.slice", "call.range/3"], "a step cannot be 0"),
    "slice=": "a slice with a step takes as many items as it has, and its step cannot be 0",
    **dict.fromkeys(
        ["text.split/2", "text.split/3"],
        "text cannot be split at an empty separator; `list(text)` has its characters",
    ),
    **dict.fromkeys(
        ["call.permutations/2", "call.combinations", "product.repeat"],
        "cannot choose a negative number of items",
    ),
}
