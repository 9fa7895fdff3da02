"""Running a program on the back end that suits it.

Python defines the language, and native code is a quicker way to the same result. A binary that
cannot go on, as at an error or a large integer, *hands back*: Python runs the program, and what was
shown already is not shown again. In the other direction, a long run on Python has a binary built
beside it, and *hands over* when that is ready. Python is then paused, in case it must go on.

A run that starts on a draft, and is long, starts again on optimized Python while it waits for that.
"""

from __future__ import annotations

import os
import time

from gridlang.backends.python.compiled import Compiled, check_unread_input
from gridlang.driver import forking
from gridlang.driver.alarm import Alarm
from gridlang.driver.build_inputs import BuildInputs
from gridlang.driver.relay import Relay
from gridlang.runtime.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from gridlang.diagnostics import Diagnostic
    from gridlang.driver.compiler import Compilation
    from gridlang.driver.launch import Launch
    from gridlang.driver.native.background import Builder
    from gridlang.driver.native.binaries import Binary
    from gridlang.driver.native.session import Ending, Rows

BACKENDS = ("auto", "python", "native")
# Seconds of CPU time after which a run is worth a compiler's, which takes about one.
PATIENCE = 0.3
# The same for the `gridlang run` command, where a person waits for this one program and a build is
# cheap to start. It is also all the time that a draft gets, a fraction of what the passes take.
SHORT_RUN = 0.03
# This holds on to a paused Python run, whose objects are slow to free, until the command exits.
ABANDONED: list[BaseException] = []


def default_backend() -> str:
    chosen = os.environ.get("GRIDLANG_BACKEND") or "auto"
    if chosen not in BACKENDS:
        from gridlang.diagnostics import error

        raise error(f"GRIDLANG_BACKEND is `{chosen}`, but must be `auto`, `python` or `native`")
    return chosen


def may_hand_back() -> bool:
    """Tests turn this off, or it would hide every fault of the native back end."""
    return os.environ.get("GRIDLANG_HAND_BACK") != "0"


class NativeFinished(BaseException):
    """Ends the Python run when the binary has finished."""


class DraftOutgrown(BaseException):
    """Ends the run of a draft that has turned out to be long."""


class Run:
    """One run. It starts on the `binary` if there is one, and may build one from `made_from`."""

    def __init__(self, compiled: Compiled, world: World, input_name: str) -> None:
        self.compiled = compiled
        self.world = world
        self.input_name = input_name
        self.binary: Binary | None = None
        self.made_from: BuildInputs | None = None
        self.compilation: Compilation | None = None  # of `made_from`, if this process has it
        self.draft: Launch | None = None  # what can optimize `compiled`, if that is a draft
        self.is_long = False
        self.builder: Builder | None = None
        self.failure: Ending | None = None  # of the binary
        self.on_hand_back: Callable[[Ending], object] | None = None
        self.notice: Callable[[str], object] | None = None  # tells a person who is waiting
        # The current grid at the start and at the end, for a caller that has or wants one.
        self.given: tuple[list[int], list[Any]] = [], []  # a caller's grid: its sizes and cells
        self.wants_grid = False
        self.rows: Rows | None = None
        self.ended_natively = False

    def choose(
        self, backend: str, made_from: BuildInputs, compilation: Compilation | None = None
    ) -> list[Diagnostic]:
        """Get ready to run on this back end. The result is the warnings about that."""
        if backend == "python" or (backend == "auto" and not hasattr(os, "posix_spawn")):
            return []
        if made_from.may_have_a_binary():
            from gridlang.driver.native.binaries import linked

            self.binary = linked(made_from)
        if self.binary is None and backend == "native":
            return self.build(made_from, compilation)
        self.made_from, self.compilation = None if self.binary else made_from, compilation
        return []

    def build(self, made_from: BuildInputs, compilation: Compilation | None) -> list[Diagnostic]:
        from gridlang.backends.cpp.unsupported import Unsupported
        from gridlang.diagnostics import Diagnostic, error
        from gridlang.driver.native.building import build_and_link

        try:
            self.binary = build_and_link(made_from, compilation)
        except Unsupported as problem:
            if not may_hand_back():
                raise error(f"this cannot run natively: {problem.reason}", problem.span) from None
            message = f"the program runs on Python, since {problem.reason}"
            return [Diagnostic(message, problem.span, severity="warning")]
        return []

    def finish(self) -> None:
        """Run to the end, or raise `GridlangError`. The world's reader then has the warnings."""
        self.run_to_the_end()
        check_unread_input(self.world.reader, self.input_name)

    def run_to_the_end(self) -> None:
        if self.binary is None and self.made_from is None and self.draft is None:
            return self.compiled.run(self.world, self.input_name)
        self.relay = Relay(self.world)
        try:
            if not (self.binary and self.run_natively(self.binary)) and not self.run_draft():
                self.run_until_native()
        finally:
            if self.builder:
                self.builder.stop_waiting()
        return None

    def run_draft(self) -> bool:
        """Whether there is a draft, and it ran to the end. If not, `compiled` is optimized."""

        def give_up() -> bool:
            raise DraftOutgrown

        if self.draft is None:
            return False
        try:
            with Alarm(SHORT_RUN, give_up) as is_set:
                if not is_set:
                    give_up()
                self.compiled.run(self.world, self.input_name)
            return True
        except DraftOutgrown:
            old = self.world
        self.world = World(old.reader, old.write, old.report, old.max_cells, old.seed)
        self.relay.attach(self.world)
        self.start_building()
        self.draft.optimize()
        self.draft.store()
        self.compiled = self.draft.compiled
        return False

    def run_until_native(self) -> None:
        started = time.process_time()
        patience = SHORT_RUN if forking.is_safe() and not self.failure else PATIENCE
        try:
            with Alarm(patience, self.ring):
                self.compiled.run(self.world, self.input_name)
        except NativeFinished as finished:
            if forking.owns_the_process:
                ABANDONED.append(finished)
            return
        if not self.is_long and time.process_time() - started > patience:
            self.start_building()  # the alarm could not ring, but the next run gains

    def ring(self) -> bool:
        """What a long run on Python does now and then. The result says whether there is more."""
        if self.failure is not None:
            self.tell_of(self.failure)
            return False
        if not self.is_long:
            self.start_building()
        if self.builder is None:
            return False
        may_come = self.builder.is_at_work()
        self.binary = self.builder.binary()
        if self.binary is not None and self.run_natively(self.binary):
            raise NativeFinished
        return may_come or self.failure is not None

    def start_building(self) -> None:
        self.is_long = True
        if self.made_from is not None:
            from gridlang.driver.native.background import Builder

            self.builder = Builder(self.made_from)
            self.builder.start(self.compilation)

    def run_natively(self, binary: Binary) -> bool:
        """Whether the binary ran to the end."""
        from gridlang.driver.native.session import NativeSession

        session = NativeSession(binary, self.relay, self.given)
        ending = session.run(self.world, self.wants_grid)
        if ending.reason == "done":
            self.world.reader, self.rows = session.reader(), session.rows
            self.ended_natively = True
        elif may_hand_back():
            self.failure = ending
            if self.on_hand_back:
                self.on_hand_back(ending)
        else:
            raise self.refusal(ending)
        return self.ended_natively

    def tell_of(self, failure: Ending) -> None:
        """Python may take long to get as far, so say what it is heading for."""
        notes = {
            "error": "the program fails here; running it on Python, which can say why",
            "overflow": "an integer passes 64 bits here, so the program runs on Python",
        }
        if self.notice and failure.reason in notes:
            self.notice(f"{failure.file}:{failure.line}: note: {notes[failure.reason]}")

    def refusal(self, ending: Ending) -> Exception:
        from gridlang.diagnostics import Source, error, span_at

        sources = [Source(*source) for source in self.compiled.sources if source[0] == ending.file]
        span = span_at(sources[0], ending.line, 1) if sources and ending.line else None
        hint = "GRIDLANG_HAND_BACK is 0, so Python does not go on"
        return error(f"native code stopped: {ending.reason}", span, hint)
