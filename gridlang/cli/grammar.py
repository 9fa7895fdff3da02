"""`gridlang grammar`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace

from gridlang.cli.arguments import add_plugins
from gridlang.cli.run import read_file
from gridlang.diagnostics import Source
from gridlang.driver.compiler import Compilation
from gridlang.driver.launch import LONGEST_READ
from gridlang.runtime.start import standard_output
from gridlang.syntax.loader import source_from


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", help="a program or a library, whose phrases are added"
    )
    add_plugins(parser)


def execute(options: Namespace) -> int:
    source = Source("<grammar>", "")
    if path := options.file:
        source = source_from(read_file(path, LONGEST_READ), path, os.path.abspath(path))
    vocabulary = Compilation(source, options.plugins).vocabulary
    hidden = [vocabulary.grammar.rules[alias].usage for alias in sorted(vocabulary.hidden)]
    notes = "".join(
        f"// The built-in `{usage}` is hidden by a phrase like it.\n" for usage in hidden
    )
    standard_output()(vocabulary.grammar.text(vocabulary.hidden, titled=True) + notes)
    return 0
