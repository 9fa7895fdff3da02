"""A process's peak memory, in bytes, where the platform can tell.

On Linux a child's `ru_maxrss` starts from the size of the parent that it was forked from, so the
figure comes from /proc, which starts afresh with each program. That is gone once the process has
ended, so the process takes the last reading itself. On macOS `ru_maxrss` is sound, and in bytes
where other systems give kilobytes. Elsewhere memory is not measured.
"""

from __future__ import annotations

import sys


def peak_so_far(process: int | str = "self") -> int | None:
    """The peak of a process that is still running."""
    try:
        with open(f"/proc/{process}/status", "rb") as status:
            peaks = [line.split()[1] for line in status if line.startswith(b"VmHWM:")]
    except OSError:
        return None
    return int(peaks[0]) * 1024 if peaks else None


def peak_at_end(ru_maxrss: int) -> int | None:
    """The peak of a process that has ended, from what `wait4` says."""
    return ru_maxrss if sys.platform == "darwin" else None


def is_measurable() -> bool:
    return sys.platform == "darwin" or peak_so_far() is not None
