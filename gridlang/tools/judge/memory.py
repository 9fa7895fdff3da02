"""A process's peak memory, in bytes, where the platform can tell.

On Linux a child's `ru_maxrss` starts from the size of the parent that it was forked from, so the
figure comes from /proc, which starts afresh with each program. That is gone once the process has
ended, so the process takes the last reading itself. On macOS `ru_maxrss` is sound, and in bytes
where other systems give kilobytes. Elsewhere memory is not measured.
"""

from __future__ import annotations

import sys


def peak_so_far(process: int | str = "self") -> int | None:
    """The peak of a process that is still running, or of a child such as its native code."""
    try:
        with open(f"/proc/{process}/status", "rb") as status:
            peaks = [int(line.split()[1]) * 1024 for line in status if line.startswith(b"VmHWM:")]
    except OSError:
        return None
    return max([*peaks, *filter(None, map(peak_so_far, children_of(process)))], default=None)


def children_of(process: int | str) -> list[str]:
    try:
        with open(f"/proc/{process}/task/{process}/children") as children:
            return children.read().split()
    except OSError:
        return []


def peak_at_end(ru_maxrss: int) -> int | None:
    """The peak of a process that has ended, from what `wait4` says."""
    return ru_maxrss if sys.platform == "darwin" else None


def is_measurable() -> bool:
    return sys.platform == "darwin" or peak_so_far() is not None
