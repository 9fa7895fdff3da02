"""`gridlang export`."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout

from gridlang.backends.sizes import MAX_BYTES
from gridlang.checksums import FORMATS
from gridlang.cli.arguments import add_plugins, positive_integer
from gridlang.cli.run import read_file
from gridlang.cli.saving import add_force, save
from gridlang.cli.usage import UsageError
from gridlang.driver.exporting import exported
from gridlang.driver.launch import LONGEST_READ
from gridlang.syntax.loader import source_from

LANGUAGES = {".py": "python", ".cpp": "cpp", ".cc": "cpp", ".cxx": "cpp"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("program", metavar="PROGRAM", help="a .grid file")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="a new file, or an unchanged export to replace (default: standard output)",
    )
    parser.add_argument(
        "--to",
        choices=("python", "cpp"),
        help="the language to write (default: cpp if FILE ends in .cpp, .cc or .cxx; else python)",
    )
    add_max_bytes(parser)
    add_force(parser)
    add_plugins(parser)


def add_max_bytes(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-bytes",
        metavar="N",
        type=positive_integer,
        default=MAX_BYTES,
        help=f"the longest export that the judge takes (default: {MAX_BYTES})",
    )


def execute(options: Namespace) -> int:
    path = options.program
    source = source_from(read_file(path, LONGEST_READ), path, os.path.abspath(path))
    language = language_of(options)
    with redirect_stdout(sys.stderr):  # what a plugin prints as it loads is no part of the file
        data = exported(source, options.plugins, language, options.max_bytes).encode()
    if options.output in (None, "-"):
        sys.stdout.buffer.write(FORMATS[language].signed(data))
    else:
        save(options.output, data, language, options.force)
    return 0


def language_of(options: Namespace) -> str:
    suffix = os.path.splitext(options.output or "")[1].lower()
    language: str = options.to or LANGUAGES.get(suffix, "python")
    if language != LANGUAGES.get(suffix, language):
        raise UsageError(f"--to {language} does not write a {suffix} file; choose another name")
    return language
