"""Running a C++ compiler, so that it never outlives the process that wants its result."""

from __future__ import annotations

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from subprocess import DEVNULL, PIPE, STDOUT

from gridlang.diagnostics import error

# A program of the largest size takes minutes. Past this, the compiler is taken to be stuck.
MAX_SECONDS = 600
SECONDS_BETWEEN_LOOKS = 0.05
LINES_OF_COMPLAINT = 8
INSTALL_HINT = (
    "install one: `apt install g++` on Debian or Ubuntu, `dnf install gcc-c++` on Fedora,\n"
    "`xcode-select --install` on macOS; or name one in CXX, or use `--backend python`"
)

# It is called now and then with the compiler's process group. To end the compiler, it raises.
Watch = Callable[[int], object]


def run_compiler(command: list[str], folder: str, watch: Watch) -> None:
    """The command's last word names the file that it makes."""
    try:
        with process_group() as group:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env={**os.environ, "TMPDIR": folder},
                stdin=DEVNULL,
                stdout=PIPE,
                stderr=STDOUT,
                process_group=group,
            )
            with process:
                try:
                    said = output_of(process, lambda: watch(group))
                finally:
                    end(group)
    except OSError as problem:
        raise error(f"cannot run {command[0]}: {problem.strerror}", None, INSTALL_HINT) from None
    if process.returncode or not os.path.isfile(os.path.join(folder, command[-1])):
        complaint = said.decode("utf-8", "replace").splitlines()[:LINES_OF_COMPLAINT]
        hint = "it must be g++ or clang++, with C++17; `--backend python` needs no compiler"
        raise error(
            f"{command[0]} could not compile the program", None, "\n".join([hint, *complaint])
        )


@contextmanager
def process_group() -> Iterator[int]:
    """A new group, whose processes end with the block.

    It is there before the compiler is, so Ctrl-C can come at no moment when we do not know whom to
    end. Its leader waits on a pipe from us, and so ends the group even if we are killed.
    """
    script = "read line; kill -s KILL 0"
    with subprocess.Popen(
        script, shell=True, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0
    ) as leader:
        try:
            yield leader.pid
        finally:
            end(leader.pid)


def end(group: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


def output_of(process: subprocess.Popen[bytes], look: Callable[[], object]) -> bytes:
    deadline = time.monotonic() + MAX_SECONDS
    while time.monotonic() < deadline:
        look()
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=SECONDS_BETWEEN_LOOKS)[0]
    return b"it had not finished after %d seconds" % MAX_SECONDS
