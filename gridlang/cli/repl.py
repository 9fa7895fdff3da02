"""`gridlang repl`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec

from gridlang import __version__
from gridlang.cli import FAULT, doc
from gridlang.cli.arguments import add_max_cells, add_plugins
from gridlang.cli.backend_options import add_seed
from gridlang.cli.run import reader_of_file, report
from gridlang.cli.usage import UsageError
from gridlang.diagnostics import error, printable
from gridlang.driver.compiler import Compilation
from gridlang.driver.language import Language, language_with
from gridlang.reference.entries import library_entries, look_up
from gridlang.runtime.io.streams import standard_output
from gridlang.tools.repl.pipe import Pipe
from gridlang.tools.repl.session import Session
from gridlang.tools.repl.shell import Console, Shell

GREETING = f"""\
gridlang {__version__}. A blank line ends a block, Tab completes, and :help lists the commands.
Try `new grid 3 by 4 filled 0`, then `fill row 0 with 7`, then `rotate ring`.
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "input", metavar="INPUT", nargs="?", help="a file to `read` (default: lines that you type)"
    )
    add_seed(parser)
    add_plugins(parser)
    add_max_cells(parser)


def execute(options: Namespace) -> int:
    write, language = standard_output(), language_with(options.plugins)
    _ = language.vocabulary  # a plugin with a conflict is refused before the first prompt
    on_terminal = sys.stdin is not None and sys.stdin.isatty()
    if on_terminal:
        write = partial(print, end="", flush=True)  # a long entry shows its output as it comes
    pieces = None if options.input is None else pieces_of(options.input)
    console = terminal(language) if on_terminal else Pipe(language)
    session = Session(
        pieces or (lambda _: console.input_line()),
        options.input or "<input>",
        write,
        report,
        options.plugins,
        options.max_cells,
        options.seed,
    )
    if on_terminal:
        write(GREETING)
    shell = Shell(session, console, partial(explained, session))
    shell.loop()
    return FAULT if shell.has_failed and not on_terminal else 0


def pieces_of(path: str) -> Callable[[int], bytes | str]:
    """Gives the file's pieces by number. An entry that is not kept leaves its own for the next."""
    fetch = reader_of_file(path).fetch
    pieces: list[bytes | str] = []

    def piece(number: int) -> bytes | str:
        if number == len(pieces):
            pieces.append(fetch())
        return pieces[number]

    return piece


def terminal(language: Language) -> Console:
    if find_spec("prompt_toolkit") is None:
        raise UsageError(
            "the prompt needs the extra `repl`: in gridlang's folder, run pip install '.[repl]'"
        )
    from gridlang.tools.repl.terminal import Terminal

    return Terminal(language)


def explained(session: Session, query: str) -> str:
    """What `gridlang doc` says, with the session's own operations."""
    plugins = list(session.plugins)
    own = library_entries(Compilation(session.source_with(""), plugins).module)
    entries = [*own, *doc.all_entries([], plugins)]
    if not query:
        text = "\n".join(doc.listing(entries))
    elif found := look_up(query, entries):
        text = "\n\n".join(doc.explanation(entry, plugins) for entry in found)
    else:
        raise error(f"nothing is called `{query}`", None, "`:doc` alone lists what there is")
    return "".join(printable(line) + "\n" for line in text.split("\n"))
