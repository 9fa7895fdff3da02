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
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Literal, TypeVar

from gridlang.tools.judge import memory

Item = TypeVar("Item")
Value = TypeVar("Value")

# Seconds between two looks at a running process. A program overshoots a limit by this much work.
POLL = 0.005
# Seconds that the main thread waits at a stretch: on Windows, Ctrl-C does not end a wait.
PATIENCE = 0.1
# Of standard error only the end is kept, which is where the reason for a failure is.
KEPT_ERRORS = 8000


@dataclass(frozen=True)
class ResourceLimits:
    """The limits on a process: seconds on the clock, bytes of output, and bytes of memory."""

    seconds: float
    output: int
    memory: float = float("inf")


@dataclass(frozen=True)
class Command:
    """A command line, with its limits and its environment.

    `folder` is where it runs. What it adds to the files in `scratch` counts as its output.
    """

    words: Sequence[str]
    limits: ResourceLimits
    environment: Mapping[str, str] = field(default_factory=lambda: {"PYTHONUTF8": "1"})
    folder: Path | None = None
    scratch: Path | None = None


@dataclass(frozen=True)
class HandBack:
    """Why and where native code stopped and left the run to Python. A `line` of 0 is unknown."""

    reason: str
    file: str
    line: int


@dataclass
class Outcome:
    """A process's exit status, output and use of resources; None where that was not measured."""

    status: int = 0  # negative for a signal
    exceeded: Literal["time", "output", "memory"] | None = None
    cpu: float | None = None
    memory: int | None = None
    output: bytes = b""
    errors: str = ""
    backend: str | None = None  # that ran a gridlang program
    handed_back: HandBack | None = None

    @property
    def ending(self) -> str:
        if self.exceeded:
            return f"exceeded its {self.exceeded} limit"
        if self.status >= 0:
            return f"exited with status {self.status}"
        return f"was ended by signal {-self.status} ({signal.strsignal(-self.status)})"


class Supervisor:
    """Runs up to `jobs` commands at a time. When its `with` block is left, none is running.

    After `seconds` on the clock, what is running ends with `CancelledError`.
    """

    def __init__(self, jobs: int = 1, seconds: float = float("inf")) -> None:
        self.jobs = jobs
        self.deadline = time.monotonic() + seconds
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

    def as_completed(
        self, work: Callable[[Item], Value], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Value]]:
        """Like `map`, but gives each item with its result as soon as that is known."""
        pending = {self.pool.submit(work, item): item for item in items}
        finished: SimpleQueue[Future[Value]] = SimpleQueue()
        for future in pending:
            future.add_done_callback(finished.put)
        while pending:
            try:
                future = finished.get(timeout=PATIENCE)
            except Empty:
                continue
            yield pending.pop(future), future.result()

    def pause(self) -> None:
        """Wait until it is time for another look at what is running."""
        if self.closing.wait(POLL) or time.monotonic() > self.deadline:
            raise CancelledError

    def run(self, command: Command, given: bytes = b"") -> Outcome:
        """Run a command on this input. Its streams are files, so no full pipe can hold it up."""
        with TemporaryFile() as stdin, TemporaryFile() as stdout:
            stdin.write(given)
            stdin.seek(0)
            with Child(command, stdin, stdout) as child:
                while not child.is_over:
                    self.pause()
                    child.look()
            stdout.seek(0)
            child.outcome.output = stdout.read(command.limits.output)
            return child.outcome


class Child:
    """A child process, which is killed when its `with` block is left.

    Its `outcome` is then complete.
    """

    def __init__(self, command: Command, stdin: IO[bytes] | int, stdout: IO[bytes] | int) -> None:
        self.command, self.stdin, self.stdout = command, stdin, stdout
        self.outcome = Outcome()
        self.piped = 0  # bytes, as counted by whoever reads its pipe
        self.laid_out = size_in(command.scratch)

    def __enter__(self) -> Child:
        self.stderr = TemporaryFile()
        try:
            self.process = subprocess.Popen(
                self.command.words,
                stdin=self.stdin,
                stdout=self.stdout,
                stderr=self.stderr,
                cwd=self.command.folder,
                env={**os.environ, **self.command.environment},
                start_new_session=True,
            )
        except OSError:
            self.stderr.close()
            raise
        self.started = time.monotonic()
        return self

    def __exit__(self, *problem: object) -> None:
        with self.stderr as errors:
            if self.process.returncode is None:
                kill_group(self.process)
                reap(self.process, self.outcome, block=True)
            errors.seek(max(size_of(errors) - KEPT_ERRORS, 0))
            self.outcome.errors = errors.read(KEPT_ERRORS).decode("utf-8", "replace")

    @property
    def is_over(self) -> bool:
        return self.process.returncode is not None or bool(self.outcome.exceeded)

    def look(self) -> None:
        """Note whether it has ended or exceeded its limits."""
        if self.is_over:
            return
        process, outcome, limits = self.process, self.outcome, self.command.limits
        outcome.memory = memory.peak_so_far(process.pid) or outcome.memory
        reap(process, outcome, block=False)
        if process.returncode is not None:
            kill_group(process)
        printed = self.piped if isinstance(self.stdout, int) else size_of(self.stdout)
        filed = size_in(self.command.scratch) - self.laid_out
        if max(printed, filed, size_of(self.stderr)) > limits.output:
            outcome.exceeded = "output"
        elif (outcome.memory or 0) > limits.memory:
            outcome.exceeded = "memory"
        elif process.returncode is None and time.monotonic() > self.started + limits.seconds:
            outcome.exceeded = "time"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="gridlang-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def size_in(folder: Path | None) -> int:
    with suppress(OSError):  # a file went away meanwhile
        return sum(path.lstat().st_size for path in folder.rglob("*")) if folder else 0
    return 0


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
