"""`gridlang check`."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace

from gridlang.cli import FAULT
from gridlang.cli.arguments import add_plugins
from gridlang.cli.run import read_file
from gridlang.diagnostics import GridlangError
from gridlang.driver.launch import LONGEST_READ, Launch
from gridlang.runtime.start import standard_output

STAGES = ("checked", "general", "python")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("programs", metavar="PROGRAM", nargs="+", help="a .grid file")
    parser.add_argument(
        "--ir",
        choices=STAGES,
        metavar="STAGE",
        help="print the IR: as `checked`, after the `general` passes, or for `python`",
    )
    add_plugins(parser)


def execute(options: Namespace) -> int:
    status = 0
    for path in options.programs:
        try:
            if options.ir:
                print_ir(path, options)
            else:
                Launch(read_file(path, LONGEST_READ), path, path, options.plugins)
        except GridlangError as problem:
            print("\n" * status + str(problem), file=sys.stderr)
            status = FAULT
    return status


def print_ir(path: str, options: Namespace) -> None:
    from gridlang.driver.compiler import Compilation
    from gridlang.ir.printer import program_text
    from gridlang.optimize.pipeline import optimize
    from gridlang.syntax.loader import source_from

    source = source_from(read_file(path, LONGEST_READ), path, os.path.abspath(path))
    compilation = Compilation(source, options.plugins)
    program = compilation.checked(optimized=options.ir == "python")
    with compilation.room_to_recurse():
        if options.ir == "general":
            optimize(program)
        standard_output()(program_text(program))
