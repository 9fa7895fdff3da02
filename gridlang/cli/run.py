"""`gridlang run`. The plain form comes here without argparse, so this imports little."""

from __future__ import annotations

import sys

from gridlang.driver import forking
from gridlang.driver.launch import LONGEST_READ, Launch
from gridlang.driver.running import BACKENDS, Run, default_backend
from gridlang.runtime.io.reader import Reader
from gridlang.runtime.io.streams import reader_of, standard_input, standard_output
from gridlang.runtime.limits import MAX_CELLS
from gridlang.runtime.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from gridlang.backends.python.compiled import Compiled
    from gridlang.driver.native.binaries import Binary


def configure(parser: ArgumentParser) -> None:
    from gridlang.cli.arguments import add_max_cells, add_plugins
    from gridlang.cli.backend_options import add_backend, add_seed

    parser.add_argument("program", metavar="PROGRAM", nargs="?", help="a .grid file")
    parser.add_argument("input", metavar="INPUT", nargs="?", help="default: standard input")
    parser.add_argument(
        "-e", dest="source", metavar="SOURCE", help="run this text instead of a file"
    )
    add_backend(parser)
    add_seed(parser)
    add_plugins(parser)
    add_max_cells(parser)
    parser.add_argument("--no-optimize", action="store_true", help="leave out the speed-up passes")


def execute(options: Namespace) -> int:
    from gridlang.cli.usage import UsageError

    if options.source is not None:
        if options.input is not None:
            raise UsageError("with -e there is no PROGRAM, so give at most an INPUT")
        data, name, path, input_path = options.source, "<source>", None, options.program
    elif options.program is None:
        raise UsageError("give a PROGRAM to run, or -e SOURCE")
    else:
        name, path, input_path = options.program, options.program, options.input
        data = read_file(path, LONGEST_READ)
    optimized = not options.no_optimize
    launch = Launch(data, name, path, options.plugins, optimized, forking.is_safe())
    started = on_our_streams(launch.compiled, input_path, options.max_cells, options.seed)
    return finish_on(options.backend, started, launch)


def plain_form(arguments: list[str]) -> tuple[str, str | None, str | None] | None:
    """The program, the input and the back end, if nothing else is given."""
    files, backend = arguments, None
    if "--backend" in arguments[:-1]:
        place = arguments.index("--backend")
        files, backend = arguments[:place] + arguments[place + 2 :], arguments[place + 1]
    has_options = any(file.startswith("-") for file in files)
    if has_options or len(files) not in (1, 2) or backend not in (*BACKENDS, None):
        return None
    return files[0], files[1] if files[1:] else None, backend


def run_file(path: str, input_path: str | None = None, backend: str | None = None) -> int:
    launch = Launch(read_file(path, LONGEST_READ), path, path, may_draft=forking.is_safe())
    return finish_on(backend, on_our_streams(launch.compiled, input_path), launch)


def read_file(path: str, limit: int = -1) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(limit)
    except OSError as problem:
        raise unreadable(path, problem) from None


def unreadable(path: str, problem: OSError) -> Exception:
    from gridlang.cli.usage import UsageError

    return UsageError(f"cannot read {path}: {problem.strerror}")


def open_input(path: str | None) -> tuple[Reader, str]:
    """The reader for an INPUT argument, and what messages call it."""
    if path is None or path == "-":
        return standard_input(), "<stdin>"
    return reader_of_file(path), path


def reader_of_file(path: str) -> Reader:
    """A named pipe or a terminal stays open, and is read as its lines arrive."""
    try:
        stream = open(path, "rb")  # noqa: SIM115
        if stream.isatty() or not stream.seekable():
            return reader_of(stream)
        with stream:
            return Reader([b"", stream.read()].pop)
    except OSError as problem:
        raise unreadable(path, problem) from None


def run(
    compiled: Compiled,
    input_path: str | None,
    max_cells: int = MAX_CELLS,
    seed: int = 0,
    binary: Binary | None = None,
) -> int:
    """Run on Python, or on a binary that is ready. Nothing is compiled."""
    started = on_our_streams(compiled, input_path, max_cells, seed)
    started.binary = binary
    return finish(started)


def on_our_streams(
    compiled: Compiled, input_path: str | None, max_cells: int = MAX_CELLS, seed: int = 0
) -> Run:
    reader, input_name = open_input(input_path)
    started = Run(compiled, World(reader, standard_output(), report, max_cells, seed), input_name)
    started.notice = tell_a_terminal
    return started


def finish_on(backend: str | None, started: Run, launch: Launch) -> int:
    started.draft = launch if launch.is_draft else None
    backend = backend or default_backend()
    for warning in started.choose(backend, launch.made_from, launch.compilation):
        report(f"{warning}\n")
    status = finish(started)
    if launch.is_draft:
        forking.when_idle(launch.optimize_for_the_cache)
    return status


def finish(started: Run) -> int:
    started.finish()
    sys.stdout.flush()
    reader, name = started.world.reader, started.input_name
    for warning in reader.leftovers():
        from gridlang.backends.python.failures import input_diagnostic

        report(f"{input_diagnostic(warning, reader, name, severity='warning')}\n")
    return 0


def tell_a_terminal(note: str) -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        from gridlang.diagnostics import printable

        report(printable(note) + "\n")


def report(text: str) -> None:
    sys.stdout.flush()
    sys.stderr.write(text)
