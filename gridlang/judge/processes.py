"""Running a command under limits, and leaving nothing of it behind.

Each command leads a process group of its own, which is killed however the command ends. Commands
are started and watched only in the threads of a `Supervisor`. Python raises Ctrl-C in the main
thread alone, so it can never come between starting a process and taking charge of it.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Literal, TypeVar

from gridlang.judge import memory

Item = TypeVar("Item")
Value = TypeVar("Value")

# Seconds between two looks at a running process. A program overshoots a limit by this much work.
POLL = 0.005
# Seconds that the main thread waits at a stretch: on Windows, Ctrl-C does not end a wait.
PATIENCE = 0.1
# Of standard error only the end is kept, which is where the reason for a failure is.
KEPT_ERRORS = 8000


@dataclass(frozen=True)
class Allowance:
    """Seconds on the clock, bytes on either output stream, and bytes of memory."""

    seconds: float
    output: int
    memory: float = float("inf")


@dataclass
class Outcome:
    """How a process went. A figure is None where it could not be measured."""

    status: int = 0  # negative for a signal
    exceeded: Literal["time", "output", "memory"] | None = None
    cpu: float | None = None
    memory: int | None = None
    output: bytes = b""
    errors: str = ""

    @property
    def ending(self) -> str:
        if self.status >= 0:
            return f"exited with status {self.status}"
        return f"was ended by signal {-self.status} ({signal.strsignal(-self.status)})"


class Supervisor:
    """Runs up to `jobs` commands at a time. When its `with` block is left, none is running."""

    def __init__(self, jobs: int = 1) -> None:
        self.jobs = jobs
        self.pool = ThreadPoolExecutor(jobs)
        self.closing = threading.Event()

    def __enter__(self) -> Supervisor:
        return self

    def __exit__(self, *problem: object) -> None:
        self.closing.set()
        self.pool.shutdown(cancel_futures=True)

    def map(self, work: Callable[[Item], Value], items: Iterable[Item]) -> Iterator[Value]:
        """The results in order. `work` is done in this supervisor's threads, and may call `run`."""
        for future in [self.pool.submit(work, item) for item in items]:
            while not wait([future], PATIENCE).done:
                pass
            yield future.result()

    def run(
        self,
        command: Sequence[str],
        given: bytes,
        allowance: Allowance,
        environment: Mapping[str, str] | None = None,
    ) -> Outcome:
        """Run a command on this input. Its streams are files, so no full pipe can hold it up."""
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write(given)
            stdin.seek(0)
            process = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=environment,
                start_new_session=True,
            )
            outcome = Outcome()
            try:
                self.watch(process, allowance, (stdout, stderr), outcome)
            finally:
                kill_group(process)
                reap(process, outcome, block=True)
            stdout.seek(0)
            stderr.seek(max(size_of(stderr) - KEPT_ERRORS, 0))
            outcome.output = stdout.read(allowance.output)
            outcome.errors = stderr.read(KEPT_ERRORS).decode("utf-8", "replace")
            return outcome

    def watch(
        self,
        process: subprocess.Popen[bytes],
        allowance: Allowance,
        streams: Sequence[IO[bytes]],
        outcome: Outcome,
    ) -> None:
        """Wait until the process ends or exceeds its allowance."""
        deadline = time.monotonic() + allowance.seconds
        while process.returncode is None and not outcome.exceeded:
            if self.closing.wait(POLL):
                raise CancelledError
            outcome.memory = memory.peak_so_far(process.pid) or outcome.memory
            reap(process, outcome, block=False)
            if max(map(size_of, streams)) > allowance.output:
                outcome.exceeded = "output"
            elif (outcome.memory or 0) > allowance.memory:
                outcome.exceeded = "memory"
            elif process.returncode is None and time.monotonic() > deadline:
                outcome.exceeded = "time"


def size_of(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size


def reap(process: subprocess.Popen[bytes], outcome: Outcome, block: bool) -> None:
    """If the process has ended, note its status and what it used."""
    if process.returncode is None:
        if sys.platform != "win32" and hasattr(os, "wait4"):
            ended, status, usage = os.wait4(process.pid, 0 if block else os.WNOHANG)
            if ended:
                process.returncode = os.waitstatus_to_exitcode(status)
                outcome.cpu = usage.ru_utime + usage.ru_stime
                outcome.memory = memory.peak_at_end(usage.ru_maxrss) or outcome.memory
        elif block:
            process.wait()
        else:
            process.poll()
    outcome.status = process.returncode or 0


def kill_group(process: subprocess.Popen[bytes]) -> None:
    """Kill the process and whatever it has started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # macOS's answer for a dead group
            os.killpg(process.pid, signal.SIGKILL)
    elif process.returncode is None:
        with suppress(OSError):
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        process.kill()
