"""`gridlang new`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from gridlang.cli.usage import UsageError
from gridlang.diagnostics import error, printable
from gridlang.runtime.values import counted
from gridlang.tools.judge.cases import own_cases
from gridlang.tools.judge.companion import LOOPBACK, PORT, Listener
from gridlang.tools.judge.problems import Problem
from gridlang.tools.judge.scaffold import program_for, start


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", nargs="?", help="makes NAME.grid and cases/NAME/ beside it"
    )
    parser.add_argument(
        "--listen",
        action="store_true",
        help="wait for a problem or a contest from the Competitive Companion browser extension",
    )
    parser.add_argument(
        "--port", metavar="N", type=port, help=f"where to listen, on loopback (default: {PORT})"
    )


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"expected a port from 0 to 65535, not {text!r}")
    return int(text)


def execute(options: Namespace) -> int:
    program = None if options.name is None else program_named(options.name)
    if options.listen:
        listen(program, PORT if options.port is None else options.port)
    elif program is None or options.port is not None:
        raise UsageError("give a NAME, or --listen, which alone takes a --port")
    elif start(program):
        say(f"made {program} and {own_cases(program)}, for cases such as 1.in with 1.out")
    else:
        raise error(f"{program} exists already, and is left as it is")
    return 0


def program_named(name: str) -> Path:
    stem = name.removesuffix(".grid")
    if not stem or stem.endswith(("/", ".", "\\")):
        raise UsageError(f"{name!r} is no name for a program")
    return Path(stem + ".grid")


def listen(program: Path | None, number: int) -> None:
    """`program` names the first problem that comes."""
    try:
        listener = Listener(number)
    except OSError as problem:
        hint = "another tool, such as cph, may have it; the extension also posts to --port 10043"
        raise error(f"cannot listen on port {number}: {problem.strerror}", None, hint) from None
    with listener:
        address = f"{LOOPBACK}:{listener.server_address[1]}"
        say(f"listening on {address}; click Competitive Companion's button on a problem's page")
        for arrival in listener.batch():
            if isinstance(arrival, str):
                print(printable(f"gridlang: note: refused a request: {arrival}"), file=sys.stderr)
            else:
                save(program or program_for(arrival), arrival)
                program = None


def save(program: Path, problem: Problem) -> None:
    deed = "made" if start(program, problem) else "kept"
    say(f"{deed} {program}, with {counted(len(problem.samples), 'sample')} in {own_cases(program)}")
    if problem.is_interactive:
        say("the problem is interactive, so testing it takes an --interactor")
    if problem.note_on_files:
        say(problem.note_on_files)


def say(line: str) -> None:
    encoding = sys.stdout.encoding
    print(printable(line).encode(encoding, "backslashreplace").decode(encoding), flush=True)
