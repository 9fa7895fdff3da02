"""What `gridlang test` and `gridlang stress` share."""

from __future__ import annotations

import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gridlang.cli.arguments import add_max_cells, add_plugins, positive_integer
from gridlang.judge import memory
from gridlang.judge.comparison import MODES
from gridlang.judge.verdicts import Rules

# A day, which is well within what the system's timers take.
LONGEST_TIME_LIMIT = 86_400


def add_rules(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=seconds,
        default=Rules.time_limit,
        help="the CPU time for each case (default: %(default)g)",
    )
    parser.add_argument(
        "--memory-limit",
        metavar="MB",
        type=positive_integer,
        default=Rules.memory_limit,
        help="the peak memory for each case (default: %(default)s)",
    )
    parser.add_argument(
        "--compare",
        choices=MODES,
        default=Rules.comparison,
        help="byte for byte; line by line, forgiving line ends and trailing blanks (the default); "
        "or word by word",
    )
    add_plugins(parser)
    add_max_cells(parser)


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= LONGEST_TIME_LIMIT:
            return float(text)
    raise ArgumentTypeError(
        f"expected a number of seconds above 0 and up to {LONGEST_TIME_LIMIT}, not {text!r}"
    )


def rules_from(options: Namespace) -> Rules:
    if not memory.is_measurable():
        note = "memory cannot be measured on this system, so there is no memory limit"
        print(f"gridlang: note: {note}", file=sys.stderr)
    return Rules(options.time_limit, options.memory_limit, options.compare, options.max_cells)


@contextmanager
def orderly_exit() -> Iterator[None]:
    """Meanwhile `kill` and a closed terminal unwind as Ctrl-C does, which ends the children."""

    def leave(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    names = [name for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]
    numbers = [signal.Signals[name] for name in names]
    taken = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
