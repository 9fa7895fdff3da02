"""`gridlang fmt`."""

from __future__ import annotations

import errno
import os
import shutil
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path

from gridlang.cli import FAULT, USAGE, complain
from gridlang.cli.arguments import add_plugins
from gridlang.cli.run import read_file
from gridlang.cli.usage import UsageError
from gridlang.diagnostics import GridlangError, printable
from gridlang.driver.language import Language, language_with
from gridlang.driver.launch import LONGEST_READ
from gridlang.syntax.loader import source_from
from gridlang.tools.formatter import formatted

STDIN = "-"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        help="a .grid file, a folder of them, or - for standard input and output",
    )
    parser.add_argument(
        "--check", action="store_true", help="write nothing; name what would change, and fail"
    )
    add_plugins(parser)


def execute(options: Namespace) -> int:
    with redirect_stdout(sys.stderr):  # what a plugin prints as it loads is no part of a program
        language = language_with(options.plugins)
        _ = language.vocabulary  # a faulty plugin is reported once, and not for each file
    status = 0
    for path in programs_in(options.files):
        try:
            if lay_out(language, path, options.check) and options.check:
                status = max(status, FAULT)
        except GridlangError as problem:
            print("\n" * bool(status) + str(problem), file=sys.stderr)
            status = max(status, FAULT)
        except UsageError as problem:
            status = complain(str(problem), USAGE)
    return status


def programs_in(paths: list[str]) -> Iterator[str]:
    for path in paths:
        if path != STDIN and os.path.isdir(path):
            yield from sorted(str(file) for file in Path(path).rglob("*.grid") if file.is_file())
        else:
            yield path


def lay_out(language: Language, path: str, only_check: bool) -> bool:
    """Format one file, and say whether it needed that. It keeps Windows line ends."""
    if path == STDIN:
        data = sys.stdin.buffer.read(LONGEST_READ)
        source = source_from(data, "<stdin>")
    else:
        data = read_file(path, LONGEST_READ)
        source = source_from(data, path, os.path.abspath(path))
    text = formatted(language, source)
    result = text.replace("\n", "\r\n" if b"\r\n" in data else "\n").encode()
    changes = text != source.text
    if only_check and changes:
        print(printable(f"would change {source.name}"))
    elif not only_check and path == STDIN:
        sys.stdout.buffer.write(result)
    elif changes:
        replace_file(path, result)
        print(printable(f"changed {path}"))
    return changes


def replace_file(path: str, data: bytes) -> None:
    """Written beside its place and then renamed, so that a full disk loses nothing."""
    real = Path(path).resolve()
    if not real.is_file():
        raise UsageError(f"cannot write {path}: it is not a plain file; for a pipe, give `-`")
    try:
        if not os.access(real, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with tempfile.TemporaryDirectory(dir=real.parent) as folder:
            draft = Path(folder, real.name)
            draft.write_bytes(data)
            shutil.copymode(real, draft)
            draft.replace(real)
    except OSError as problem:
        raise UsageError(f"cannot write {path}: {problem.strerror}") from None
