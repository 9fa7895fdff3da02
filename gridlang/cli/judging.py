"""What `gridlang test` and `gridlang stress` share."""

from __future__ import annotations

import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gridlang.cli import USAGE
from gridlang.cli.arguments import add_max_cells, add_plugins, positive_integer
from gridlang.cli.backend_options import add_backend
from gridlang.cli.export import add_max_bytes
from gridlang.cli.usage import UsageError
from gridlang.diagnostics import printable
from gridlang.driver.running import default_backend
from gridlang.tools.judge import memory
from gridlang.tools.judge.checkers import CommandChecker, Validation
from gridlang.tools.judge.comparison import MODES
from gridlang.tools.judge.exports import LANGUAGES
from gridlang.tools.judge.limits import JudgeConfig
from gridlang.tools.judge.tolerance import STRICT, Tolerance, number_in
from gridlang.tools.judge.tools import Tool, ToolFailure
from gridlang.tools.judge.verdicts import LONGEST_TIME_LIMIT, Rules

# The endings of files in other languages, with that of the export that has the same.
OTHER_SOURCES = {
    **dict.fromkeys([".cpp", ".cc", ".cxx", ".c++"], "cpp"),
    **dict.fromkeys([".py", ".py3"], "python"),
    **dict.fromkeys([".c", ".cs", ".go", ".java", ".js", ".kt", ".rs", ".exe"], "cpp|python"),
}


def check_is_gridlang(command: str, program: Path) -> None:
    """Refuse a file in another language, which would only give a page of syntax errors."""
    language = OTHER_SOURCES.get(program.suffix.lower())
    if language and not program.is_dir():
        source = program.with_suffix(".grid")
        name = source if source.is_file() else "PROGRAM.grid"
        raise UsageError(
            f"{program} is not a gridlang program; to judge an export, give its source: "
            f"gridlang {command} {name} --export {language}"
        )


def add_rules(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=seconds,
        help=f"the CPU time for each case (default: the problem's, or {Rules.time_limit:g})",
    )
    parser.add_argument(
        "--memory-limit",
        metavar="MB",
        type=positive_integer,
        help=f"the peak memory for each case (default: the problem's, or {Rules.memory_limit})",
    )
    add_validation(parser)
    add_backend(parser)
    parser.add_argument(
        "--export",
        choices=LANGUAGES,
        help="judge the file that `gridlang export` writes, which is what you submit",
    )
    add_max_bytes(parser)
    add_plugins(parser)
    add_max_cells(parser)


def add_validation(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--compare",
        choices=MODES,
        help="byte for byte; line by line, forgiving line ends and trailing blanks (the default); "
        "or word by word",
    )
    parser.add_argument(
        "--tolerance",
        metavar="EPS",
        type=tolerance,
        help="accept a number whose absolute or relative error is at most this",
    )
    parser.add_argument("--ignore-case", action="store_true", help="accept YES for yes")
    parser.add_argument(
        "--checker",
        metavar="CMD",
        help="gets the input, output and answer files, and exits with 0 to accept or 1 to reject; "
        "a command or a .grid file",
    )
    parser.add_argument(
        "--interactor",
        metavar="CMD",
        help="like a checker, but it talks with the program on standard input and output",
    )


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= LONGEST_TIME_LIMIT:
            return float(text)
    raise ArgumentTypeError(
        f"expected a number of seconds above 0 and up to {LONGEST_TIME_LIMIT}, not {text!r}"
    )


def tolerance(text: str) -> float:
    value = number_in(text)
    if value is None or value < 0:
        raise ArgumentTypeError(f"expected a number from 0 up, such as 1e-6, not {text!r}")
    return value


def config_from(options: Namespace) -> JudgeConfig:
    if options.export and (options.backend or options.max_cells != Rules.max_cells):
        raise UsageError("an export runs as it is, so leave out --backend and --max-cells")
    if not memory.is_measurable():
        note = "memory cannot be measured on this system, so there is no memory limit"
        print(f"gridlang: note: {note}", file=sys.stderr)
    rules = Rules(
        options.time_limit or Rules.time_limit,
        options.memory_limit or Rules.memory_limit,
        options.compare or Rules.comparison,
        options.max_cells,
        Tolerance("all" if options.ignore_case else "none", options.tolerance, options.tolerance),
    )
    validation = validation_from(options, rules)
    sets_comparison = bool(options.compare) or rules.tolerance != STRICT
    if sets_comparison and not validation.compares:
        unused = "--compare, --tolerance and --ignore-case"
        raise UsageError(f"a checker or an interactor decides alone, so leave out {unused}")
    return JudgeConfig(
        rules,
        validation,
        options.plugins,
        options.backend or default_backend(),
        sets_time=bool(options.time_limit),
        sets_memory=bool(options.memory_limit),
        sets_validation=sets_comparison or not validation.compares,
        export=options.export,
        max_bytes=options.max_bytes,
    )


def validation_from(options: Namespace, rules: Rules) -> Validation:
    checker, interactor = (
        None if command is None else CommandChecker(Tool(role, command, options.plugins, rules))
        for role, command in (("checker", options.checker), ("interactor", options.interactor))
    )
    return Validation((checker,) if checker else (), interactor)


def report_failure(failure: ToolFailure) -> int:
    for line in [f"gridlang: error: {failure}", *failure.details.splitlines()]:
        print(printable(line), file=sys.stderr)
    return USAGE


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
