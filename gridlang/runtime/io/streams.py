"""A process's standard streams, as a program's input and output."""

from __future__ import annotations

import os
import sys

from gridlang.runtime.io.decoding import encoding_of
from gridlang.runtime.io.reader import Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from io import BufferedReader

# As much as a pipe can hold.
PIECE = 1 << 20
# Seconds that an ended run waits to learn whether a pipe has more, for the warning about that.
LAST_WAIT = 0.05
PIPE_CLOSED = 141  # the shell's usual status
EINVAL = 22


def standard_input() -> Reader:
    if sys.stdin is None:
        return Reader(bytes)
    stream: BufferedReader = sys.stdin.buffer  # type: ignore[assignment]
    return reader_of(stream)


def reader_of(stream: BufferedReader) -> Reader:
    """A file is read whole. A pipe or a terminal may be waiting for an answer before it goes on."""
    if stream.seekable() and not stream.isatty():
        return Reader(stream.read, lambda: True)
    return Reader(lambda: lines_so_far(stream), lambda: has_more(stream))


def lines_so_far(stream: BufferedReader) -> bytes:
    """All the whole lines that have arrived, and at least one unless the input has ended."""
    if sys.stdout is not None:
        sys.stdout.flush()
    data = stream.read1(PIECE)
    if data and not data.endswith(b"\n"):
        data += stream.readline()
    return data if encoding_of(data) == "utf-8" else data + stream.read()


def has_more(stream: BufferedReader) -> bool:
    """Whether a pipe can be read without waiting. Windows cannot say."""
    if sys.platform == "win32" or stream.isatty():
        return False
    from select import select

    return bool(select([stream], [], [], LAST_WAIT)[0])


def standard_output() -> Callable[[str], object]:
    """Writes buffered UTF-8, whatever the locale and the environment say."""
    reconfigure = getattr(sys.stdout, "reconfigure", None)
    if reconfigure is not None:
        reconfigure(encoding="utf-8", write_through=False)
    return sys.stdout.write


def is_closed_pipe(problem: BaseException) -> bool:
    """Windows calls writing to a closed pipe an invalid argument."""
    if sys.platform == "win32" and isinstance(problem, OSError) and problem.errno == EINVAL:
        return problem.filename is None
    return isinstance(problem, BrokenPipeError)


def discard_output() -> None:
    """Keep Python from trying a failed flush again on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
