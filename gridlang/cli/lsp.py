"""`gridlang lsp`."""

from __future__ import annotations

import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from importlib.util import find_spec

from gridlang.cli.arguments import add_plugins
from gridlang.cli.usage import UsageError


def configure(parser: ArgumentParser) -> None:
    add_plugins(parser)
    parser.add_argument(
        "--stdio", action="store_true", help=SUPPRESS
    )  # some editors always pass it


def execute(options: Namespace) -> int:
    if find_spec("pygls") is None:
        raise UsageError(
            "the language server needs the extra `lsp`: "
            "in gridlang's folder, run pip install '.[lsp]'"
        )
    from gridlang.tools.lsp.features import serve

    # Whatever a plugin prints must not get among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    serve(options.plugins, sys.stdin.buffer, answers)
    return 0
