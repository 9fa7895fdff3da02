"""`gridlang trace`."""

from __future__ import annotations

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial

from gridlang.backends.python.failures import input_diagnostic
from gridlang.cli.arguments import add_max_cells, add_plugins, positive_integer
from gridlang.cli.backend_options import add_seed
from gridlang.cli.run import open_input, read_file, report
from gridlang.cli.saving import add_force
from gridlang.cli.trace_files import (
    KINDS,
    Pictures,
    add_picture_options,
    check_destination,
    created,
    picture_options_in,
    report_full,
)
from gridlang.cli.usage import UsageError
from gridlang.driver.compiler import Compilation
from gridlang.driver.launch import LONGEST_READ
from gridlang.runtime.start import standard_output
from gridlang.runtime.values import counted
from gridlang.syntax.loader import source_from
from gridlang.tools.trace.page import Page
from gridlang.tools.trace.steps import Display, Displays, Selection
from gridlang.tools.trace.tracing import trace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("program", metavar="PROGRAM", help="a .grid file")
    parser.add_argument("input", metavar="INPUT", nargs="?", help="default: standard input")
    parser.add_argument("--html", metavar="FILE", help="write the steps as a page for a browser")
    parser.add_argument("--gif", metavar="FILE", help="write the steps as an animation")
    parser.add_argument("--png", metavar="FILE", help="write the last state as a picture")
    for name, summary in [
        ("--lines", "only the steps that these lines make: 7, or 5,9..12"),
        ("--steps", "only the steps with these numbers: 10..20, or 500.."),
    ]:
        parser.add_argument(
            name, metavar="RANGES", type=ranges, action="extend", default=[], help=summary
        )
    parser.add_argument(
        "--line",
        metavar="N",
        type=positive_integer,
        help="a step each time that this line has run, in place of one for each change",
    )
    parser.add_argument(
        "--every",
        metavar="N",
        type=positive_integer,
        default=1,
        help="only every Nth of the steps that are left",
    )
    add_force(parser)
    add_picture_options(parser)
    add_plugins(parser)
    add_max_cells(parser)
    add_seed(parser)


def ranges(text: str) -> list[range]:
    """`3,5..8,20..`. Both ends count, as in the language; `5-8` is taken too."""
    found = []
    for part in text.replace(" ", "").split(","):
        match = re.fullmatch(r"([0-9]{1,18})?(\.\.|-)?([0-9]{1,18})?", part)
        if not match or not (match[1] or match[3]) or part.startswith("-"):
            raise ArgumentTypeError(f"expected numbers like 7, 5..9 or 3,20.., not {text!r}")
        first = int(match[1] or 1)
        last = int(match[3] or sys.maxsize - 1) if match[2] else first
        if not 1 <= first <= last:
            raise ArgumentTypeError(f"{part} has nothing in it; count from 1, and upward")
        found.append(range(first, last + 1))
    return found


def execute(options: Namespace) -> int:
    path = options.program
    data = read_file(path, LONGEST_READ)
    check_options(options)
    pictures = Pictures(options) if options.gif or options.png else None
    compilation = Compilation(source_from(data, path, os.path.abspath(path)), options.plugins)
    reader, input_name = open_input(options.input)
    selection = Selection(options.lines, options.steps, options.every, options.line)
    page = Page(compilation, partial(report_full, "page")) if options.html else None
    display = display_for(compilation, page, pictures)
    if options.png and not (options.gif or options.html):
        selection.numbers = [range(0)]
    ending = trace(
        compilation, reader, input_name, selection, display, report, options.max_cells, options.seed
    )
    if page:
        with created(options.html, "html", options.force) as file:
            file.write(page.html(ending, selection).encode(errors="replace"))
    if pictures:
        pictures.save(ending)
    if ending.problem is not None:
        raise ending.problem
    if not ending.steps:
        nothing = f"line {options.line} met no grid" if options.line else "the run changed no grid"
        report(f"note: {nothing}, so it has no steps\n")
    elif not selection.taken and selection.numbers != [range(0)]:
        report(f"note: the options pick none of the run's {counted(ending.steps, 'step')}\n")
    for warning in reader.leftovers():
        report(f"{input_diagnostic(warning, reader, input_name, severity='warning')}\n")
    return 0


def display_for(compilation: Compilation, page: Page | None, pictures: Pictures | None) -> Display:
    if page is None and pictures is None:
        from gridlang.tools.trace.terminal import Terminal  # Rich is slow to import

        return Terminal(compilation.source, standard_output())
    film = pictures and pictures.film
    return Displays([display for display in (page, film) if display], standard_output())


def check_options(options: Namespace) -> None:
    if options.line and options.lines:
        raise UsageError("give either --line, for each time that a line has run, or --lines")
    paths = {kind: path for kind in KINDS if (path := getattr(options, kind)) is not None}
    for kind, path in paths.items():
        check_destination(kind, path, options.force)
    if len(set(map(os.path.realpath, paths.values()))) < len(paths):
        raise UsageError("--html, --gif and --png each need a file of their own")
    if not (options.gif or options.png) and (given := picture_options_in(options)):
        raise UsageError(f"{given[0]} is for pictures; add --gif FILE or --png FILE")
