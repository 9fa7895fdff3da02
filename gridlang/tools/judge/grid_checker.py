"""Running a gridlang program as a checker or an interactor, in the process that is started for it.

It opens no files, so it is handed all three as one input::

    the case's input

    answer:
    the answer

    output:
    what the program prints, as it comes

The output is last, so that one that is too short or too long cannot be taken for anything else.
Where in this text a run fails says whose fault it is.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path

from gridlang.backends.python.compiled import Compiled
from gridlang.backends.python.failures import input_diagnostic
from gridlang.diagnostics import Diagnostic, GridlangError
from gridlang.runtime.io.decoding import roughly_decode, tidy
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.world import World

ACCEPT, REJECT, BROKEN = 0, 1, 3  # as in testlib
NAME = "<input, answer, output>"


def check(compiled: Compiled, folder: str, max_cells: int) -> int:
    given, answer = (text_of(Path(folder, name)) for name in ("input", "answer"))
    preamble = f"{given}\nanswer:\n{answer}\noutput:\n"
    pending, boundary = [preamble], preamble.count("\n")

    def fetch() -> str:
        sys.stdout.flush()
        return pending.pop() if pending else sys.stdin.buffer.readline().decode("utf-8", "replace")

    reader = Reader(fetch)
    try:
        compiled.run(World(reader, sys.stdout.write, sys.stderr.write, max_cells), NAME)
    except GridlangError as problem:
        print(problem, file=sys.stderr)
        is_past = reader.number >= boundary
        return REJECT if is_past and blames_output(problem.diagnostic) else BROKEN
    if reader.number < boundary:
        print("it ended before it had read the line `output:`", file=sys.stderr)
        return BROKEN
    hang_up()
    if reader.at_end():
        return ACCEPT
    fault = reader.leftovers()[-1]
    fault.message, fault.hint = "the output goes on after all that was expected", ""
    print(input_diagnostic(fault, reader, NAME), file=sys.stderr)
    return REJECT


def text_of(path: Path) -> str:
    text = tidy(roughly_decode(path.read_bytes())).rstrip("\n")
    return text and text + "\n"


def blames_output(diagnostic: Diagnostic) -> bool:
    """Whether a read or an `assert` has failed. Any other error is a bug in the checker."""
    span = diagnostic.span
    if span is None:
        return False
    return span.source.name == NAME or span.source.text[: span.start].rstrip("( ").endswith(
        "assert"
    )


def hang_up() -> None:
    """Let a program that reads to the end of its input get there."""
    sys.stdout.flush()
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
