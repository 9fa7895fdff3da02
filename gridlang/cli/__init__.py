"""The `gridlang` command.

Exit status: 0; 1 for a fault in the program or its input; 2 for wrong usage; 70 for a bug of ours;
and the shell's usual 130 and 141 after Ctrl-C and a closed pipe.
"""

from __future__ import annotations

import os
import sys

FAULT, USAGE, BUG, INTERRUPTED, PIPE_CLOSED = 1, 2, 70, 130, 141


class UsageError(Exception):
    """The command line asks for something that cannot be done."""


def main(arguments: list[str] | None = None) -> int:
    try:
        try:
            return dispatch(sys.argv[1:] if arguments is None else arguments)
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()  # what was printed comes before any message, and is kept
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        discard_output()
        return PIPE_CLOSED
    except Exception as problem:
        return report(problem)


def dispatch(arguments: list[str]) -> int:
    # Importing argparse would double the time of a short run, so the plain form goes round it.
    if (
        arguments[:1] == ["run"]
        and len(arguments) in (2, 3)
        and not any(a.startswith("-") for a in arguments)
    ):
        from gridlang.cli.run import run_file

        return run_file(*arguments[1:])
    from gridlang.cli.arguments import parse

    options = parse(arguments)
    status: int = options.execute(options)
    return status


def discard_output() -> None:
    """Keep Python from trying the flush again on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def report(problem: Exception) -> int:
    from gridlang.diagnostics import GridlangError, printable

    if isinstance(problem, GridlangError):
        print(problem, file=sys.stderr)
        return FAULT
    if isinstance(problem, UsageError):
        print(printable(f"gridlang: error: {problem}"), file=sys.stderr)
        return USAGE
    if isinstance(problem, OSError | MemoryError):
        reason = getattr(problem, "strerror", None) or "out of memory"
        place = getattr(problem, "filename", None)
        print(
            printable(f"gridlang: error: {f'{place}: ' if place else ''}{reason}"), file=sys.stderr
        )
        if isinstance(problem, OSError) and place is None:
            discard_output()
        return FAULT
    if os.environ.get("GRIDLANG_DEBUG"):
        import traceback

        traceback.print_exception(problem)
    print(
        "gridlang: internal error: this is a bug in gridlang, not in your program", file=sys.stderr
    )
    print(
        "hint: run again with GRIDLANG_DEBUG=1 to see the details, and please report them",
        file=sys.stderr,
    )
    return BUG
