"""Freeing a long traceback without recursion.

An error or a `stop` deep in a program's calls leaves a traceback with an entry for each. Python
frees such a chain recursively, and a browser's stack runs out before Python notices, which kills
the worker. So whatever ends a run is held on to, and afterwards taken apart from its far end.
"""

from __future__ import annotations

import sys
from types import CodeType

from gridlang.runtime.start import enter

TOOL = 3  # one of the numbers that `sys.monitoring` has not set aside
held: list[BaseException] = []


def start_holding() -> None:
    if sys.version_info >= (3, 12):  # as Pyodide's is
        monitoring, event = sys.monitoring, sys.monitoring.events.EXCEPTION_HANDLED
        monitoring.use_tool_id(TOOL, "gridlang")
        monitoring.register_callback(TOOL, event, hold)
        monitoring.set_events(TOOL, event)


def hold(code: CodeType, offset: int, problem: BaseException) -> None:
    if code is enter.__code__:
        held.append(problem)


def release() -> None:
    while held:
        entries, entry = [], held.pop().__traceback__
        while entry is not None:
            entries.append(entry)
            entry = entry.tb_next
        while entries:
            entries.pop().tb_next = None
