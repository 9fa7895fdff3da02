"""Work in the background, in a copy of this process, which has the program parsed already."""

from __future__ import annotations

import os

from gridlang.registry import plugins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

LOW_PRIORITY = 10  # as `nice` gives; any lower, and a busy machine would never finish the work
MAX_DESCRIPTORS = 1024  # a command is handed none with a higher number

owns_the_process = False  # `gridlang run` does; a caller of the API has a use for its own


def is_safe() -> bool:
    """Code that is not ours may have threads and locks, which a copy could not use."""
    return owns_the_process and hasattr(os, "fork") and not plugins.any_loaded


def fork(job: Callable[[], object], stdin: int | None = None) -> int:
    """The id of a process that does the job and ends. Nobody hears it, even if it fails.

    It holds none of our streams open, and has a group of its own that Ctrl-C does not reach.
    """
    parent = os.getpid()
    try:
        if process := os.fork():
            return process
        os.setpgid(0, 0)
        nothing = os.open(os.devnull, os.O_RDWR)
        for stream, source in enumerate([nothing if stdin is None else stdin, nothing, nothing]):
            os.dup2(source, stream)
        os.closerange(3, MAX_DESCRIPTORS)
        job()
        return 0
    finally:
        if os.getpid() != parent:
            os._exit(0)


def when_idle(job: Callable[[], object]) -> None:
    """Have a job done that nobody waits for, if a process can be had."""

    def humbly() -> None:
        os.nice(LOW_PRIORITY)
        job()

    try:  # noqa: SIM105  (contextlib is slow to import)
        fork(humbly)
    except OSError:
        return
