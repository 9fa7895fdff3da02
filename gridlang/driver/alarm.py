"""A CPU-time timer that interrupts a Python run, and costs it nothing until it fires."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` itself is slow to import

from gridlang.backends.python import FILE_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType

# Seconds of CPU time between two rings.
INTERVAL = 0.02
# These cannot be entered a second time while they are interrupted.
UNSAFE_MODULES = ("gridlang.driver.relay", "importlib._bootstrap", "_frozen_importlib")


class Alarm:
    """Calls `ring` after so much CPU time, and again and again for as long as that returns True.

    The program stands still meanwhile. A program that waits for input uses no CPU time, so it is
    not disturbed. Only the main thread gets signals; in another, the alarm never rings.
    """

    def __init__(self, seconds: float, ring: Callable[[], bool]) -> None:
        self.seconds = seconds
        self.ring = ring
        self.is_set = False

    def __enter__(self) -> bool:
        """Whether it can ring."""
        if (
            _signal.getsignal(_signal.SIGVTALRM) == _signal.SIG_DFL
        ):  # else our host has a use for it
            try:
                _signal.signal(_signal.SIGVTALRM, self.on_signal)
            except ValueError:
                return False
            self.is_set = True
            _signal.setitimer(_signal.ITIMER_VIRTUAL, self.seconds)
        return self.is_set

    def __exit__(self, *problem: object) -> None:
        if self.is_set:
            self.is_set = False
            _signal.setitimer(_signal.ITIMER_VIRTUAL, 0)
            _signal.signal(_signal.SIGVTALRM, _signal.SIG_DFL)

    def on_signal(self, number: int, frame: FrameType | None) -> None:
        if self.is_set and (not is_in_the_program(frame) or self.ring()):
            _signal.setitimer(_signal.ITIMER_VIRTUAL, INTERVAL)


def is_in_the_program(frame: FrameType | None) -> bool:
    while frame is not None and frame.f_globals.get("__name__") not in UNSAFE_MODULES:
        if frame.f_code.co_filename == FILE_NAME:
            return True
        frame = frame.f_back
    return False
