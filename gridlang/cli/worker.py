"""A program as the judge starts it: to `run` a case, to `check` one, or to `log-reads` of an input.

All that this imports is charged to the case. It is handed the compiled program in a file, so it
never compiles, whatever state the cache is in.
"""

from __future__ import annotations

import marshal
import sys
import time

from gridlang.backends.python.compiled import Compiled
from gridlang.cli import report
from gridlang.cli.run import finish, on_our_streams
from gridlang.driver.native.binaries import Binary
from gridlang.registry import plugins
from gridlang.tools.judge.launcher import limit_cpu_time, record_usage
from gridlang.tools.judge.memory import peak_so_far

if sys.platform != "win32":
    import resource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridlang.driver.native.session import Ending


def main(job: str, folder: str, input_path: str, seconds: str, max_cells: str, seed: str) -> int:
    limit_cpu_time(float(seconds))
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
        run.on_hand_back = lambda ending: record_hand_back(folder, ending)
        return finish(run)
    except Exception as problem:
        return report(problem)
    finally:
        record_usage(folder, time.process_time(), peak_memory())


def record_hand_back(folder: str, ending: Ending) -> None:
    """This is written at once, since Python may then be stopped at a limit."""
    with open(f"{folder}/handed-back", "wb") as file:
        marshal.dump((ending.reason, ending.file, ending.line), file)


def peak_memory() -> int | None:
    """That of this process or of its native code, which has ended, whichever is more."""
    peak = peak_so_far()
    if peak and sys.platform == "linux":
        return max(peak, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
    return peak
