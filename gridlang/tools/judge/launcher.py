"""Running a command under a limit on CPU time, and recording the time and memory that it used.

    python -I -S launcher.py FOLDER SECONDS COMMAND...

An export cannot measure itself, and on Linux a child's peak memory starts from the size of its
parent. So the judge starts this small script in between, which imports nothing of gridlang. It ends
as the command did, and leaves the figures in the file `usage` in FOLDER.
"""

from __future__ import annotations

import marshal
import os
import signal
import sys
import time

if sys.platform != "win32":
    import resource

# The timer counts in the system's ticks and can run fast, so it is set past the limit. The verdict
# comes from the exact time.
TIMER_FACTOR, TIMER_SPARE = 1.1, 0.2


def limit_cpu_time(limit: float) -> None:
    """Have the system end this process soon after the limit, even if the judge has been killed.

    A child inherits no timer, but it does inherit a resource limit, which is in whole seconds.
    """
    if sys.platform != "win32":
        seconds = limit * TIMER_FACTOR + TIMER_SPARE
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        for kind, wanted in (resource.RLIMIT_CPU, int(seconds) + 1), (resource.RLIMIT_CORE, 0):
            _, most = resource.getrlimit(kind)
            resource.setrlimit(
                kind, (wanted if most == resource.RLIM_INFINITY else min(wanted, most), most)
            )


def record_usage(folder: str, seconds: float, memory: int | None) -> None:
    with open(f"{folder}/usage", "wb") as usage:
        marshal.dump((seconds, memory), usage)


def main(folder: str, seconds: str, *command: str) -> int:
    if sys.platform == "win32":  # which gives no child's CPU time, so the clock stands for it
        import subprocess

        started = time.perf_counter()
        status = subprocess.call(command)
        record_usage(folder, time.perf_counter() - started, None)
        return status
    limit_cpu_time(float(seconds))
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if not (child := os.fork()):
        limit_cpu_time(float(seconds))  # the timer outlives `exec`
        os.execv(command[0], command)
    _, status, usage = os.wait4(child, 0)
    memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    record_usage(folder, usage.ru_utime + usage.ru_stime, memory)
    if os.WIFSIGNALED(status):
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.kill(os.getpid(), os.WTERMSIG(status))
    return os.waitstatus_to_exitcode(status)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
