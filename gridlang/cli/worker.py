"""A program as the judge starts it: to `run` a case, to `check` one, or to `log-reads` of an input.

All that this imports is charged to the case. It is handed the compiled program in a file, so it
never compiles, whatever state the cache is in.
"""

from __future__ import annotations

import marshal
import signal
import sys
import time

from gridlang.backends.python.compiled import Compiled
from gridlang.cli import report
from gridlang.cli.run import finish, on_our_streams
from gridlang.driver.native.binaries import Binary
from gridlang.phrases import plugins
from gridlang.tools.judge.memory import peak_so_far

if sys.platform != "win32":
    import resource

# The timer counts in the system's ticks and can run fast, so it is set past the limit. The verdict
# comes from the exact time.
TIMER_FACTOR, TIMER_SPARE = 1.1, 0.2


def main(job: str, folder: str, input_path: str, seconds: str, max_cells: str, seed: str) -> int:
    limit_cpu_time(float(seconds) * TIMER_FACTOR + TIMER_SPARE)
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", newline="\n")  # type: ignore[union-attr]
    try:
        with open(f"{folder}/code", "rb") as file:
            code, binary = marshal.load(file)
        compiled = Compiled(*code)
        for plugin in compiled.plugins:
            plugins.load(plugin)
        if job == "check":
            from gridlang.tools.judge.grid_checker import check

            return check(compiled, folder, int(max_cells))
        if job == "log-reads":
            from gridlang.tools.judge.shrinking.read_log import log_reads

            return log_reads(compiled, folder, float(seconds), int(max_cells))
        run = on_our_streams(compiled, input_path, int(max_cells), int(seed))
        run.binary = binary and Binary(*binary)
        try:
            return finish(run)
        finally:
            if run.failure:
                open(f"{folder}/handed-back", "wb").close()
    except Exception as problem:
        return report(problem)
    finally:
        with open(f"{folder}/usage", "wb") as usage:
            marshal.dump((time.process_time(), peak_memory()), usage)


def peak_memory() -> int | None:
    """That of this process or of its native code, which has ended, whichever is more."""
    peak = peak_so_far()
    if peak and sys.platform == "linux":
        return max(peak, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
    return peak


def limit_cpu_time(seconds: float) -> None:
    """Have the system end this process. That holds even if the judge itself has been killed.

    Native code inherits no timer, but it does inherit a limit, which is in whole seconds.
    """
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        for kind, wanted in (resource.RLIMIT_CPU, int(seconds) + 1), (resource.RLIMIT_CORE, 0):
            _, most = resource.getrlimit(kind)
            resource.setrlimit(
                kind, (wanted if most == resource.RLIM_INFINITY else min(wanted, most), most)
            )
