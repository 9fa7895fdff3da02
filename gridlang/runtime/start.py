"""Starting a compiled program."""

from __future__ import annotations

import gc
import sys
from _thread import RLock

from gridlang.runtime.faults import Fault, InputFault, Stop
from gridlang.runtime.io.streams import (
    PIPE_CLOSED,
    discard_output,
    is_closed_pipe,
    standard_input,
)
from gridlang.runtime.io.streams import standard_output as standard_output
from gridlang.runtime.limits import MAX_CALL_DEPTH
from gridlang.runtime.world import ACTIVE_WORLD, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Room for the runtime's own calls below the deepest call of the program.
SPARE_FRAMES = 100
# Enough for the longest chain of functions without recursion, and within any main stack.
SHALLOW_FRAMES = 5000
# No type can contain itself, so only a plugin can make cycles for the collector to find.
ALLOCATIONS_PER_COLLECTION = 1_000_000

# Python's limits belong to the whole process, so the threads that change them take turns.
TURN = RLock()


def execute(main: Callable[[World], None], world: World, frames_per_call: int) -> None:
    """Run `main` to its end or its `stop`. Python's own limits are lifted only meanwhile."""
    with TURN:
        digits = getattr(sys, "get_int_max_str_digits", int)()
        depth = sys.getrecursionlimit()
        thresholds = gc.get_threshold() if sys.implementation.name == "cpython" else None
        try:
            if thresholds:
                gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
            if digits:
                sys.set_int_max_str_digits(0)
            with_room_to_recurse(lambda frames: enter(main, world, frames), frames_per_call)
        finally:
            sys.setrecursionlimit(depth)
            if thresholds:
                gc.set_threshold(*thresholds)
            if digits:
                sys.set_int_max_str_digits(digits)


def with_room_to_recurse(work: Callable[[int], None], frames_per_call: int) -> None:
    wanted = MAX_CALL_DEPTH * max(frames_per_call, 1) + SPARE_FRAMES
    if sys.version_info >= (3, 11) and sys.implementation.name == "cpython":
        work(wanted)
    elif frames_per_call:
        from gridlang.runtime.stack import run_deep

        run_deep(lambda frames: work(min(frames, wanted)))
    else:
        work(SHALLOW_FRAMES)


def enter(main: Callable[[World], None], world: World, depth: int) -> None:
    token = ACTIVE_WORLD.set(world)
    sys.setrecursionlimit(depth)
    try:
        main(world)
    except Stop:
        pass
    finally:
        ACTIVE_WORLD.reset(token)


def run_standalone(main: Callable[[World], None], frames_per_call: int) -> None:
    """How an exported program starts. It has no source to point at, so its errors are short."""
    world = World(standard_input(), standard_output(), sys.stderr.write)
    try:
        execute(main, world, frames_per_call)
        sys.stdout.flush()
        world.reader.refuse_unread_rows()
    except InputFault as fault:
        sys.exit(f"input:{fault.line}:{fault.column}: error: {fault.message}")
    except Fault as fault:
        sys.exit(f"error: {fault.message}")
    except Exception as problem:
        if is_closed_pipe(problem):
            discard_output()
            sys.exit(PIPE_CLOSED)
        sys.exit("error: the program failed; `gridlang run` on this input says where and why")
