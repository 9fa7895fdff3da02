"""`gridlang doc`."""

from __future__ import annotations

import os
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import groupby

from gridlang.cli.arguments import add_plugins
from gridlang.cli.run import read_file
from gridlang.cli.usage import UsageError
from gridlang.diagnostics import nearest, printable
from gridlang.driver.compiler import Compilation
from gridlang.driver.language import language_with
from gridlang.driver.launch import LONGEST_READ
from gridlang.reference.entries import (
    CORE,
    Entry,
    core_entries,
    in_sections,
    library_entries,
    look_up,
    phrase_entries,
)
from gridlang.reference.examples import demonstration
from gridlang.runtime.start import standard_output
from gridlang.syntax.loader import source_from

WIDTH = 100
USAGE_WIDTH = 34  # in the list, a longer usage has its summary on the next line


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words",
        metavar="WORD",
        nargs="*",
        help="what to explain, such as `shift` or `at once`; a .grid file adds its own phrases",
    )
    add_plugins(parser)


def execute(options: Namespace) -> int:
    files = [word for word in options.words if word.endswith(".grid")]
    query = " ".join(word for word in options.words if word not in files)
    entries = all_entries(files, options.plugins)
    if not query:
        text = "\n".join(listing(entries))
    elif found := look_up(query, entries):
        text = "\n\n".join(explanation(entry, options.plugins) for entry in found)
    else:
        known = {name for entry in entries for name in (*entry.names, *entry.words)}
        meant = nearest(query, known)
        advice = f"did you mean `{meant}`?" if meant else "`gridlang doc` lists what there is"
        raise UsageError(f"nothing is called `{query}`; {advice}")
    standard_output()("".join(printable(line) + "\n" for line in text.split("\n")))
    return 0


def all_entries(files: list[str], plugins: list[str]) -> list[Entry]:
    own: dict[tuple[str, str], Entry] = {}
    for path in files:
        source = source_from(read_file(path, LONGEST_READ), path, os.path.abspath(path))
        for entry in library_entries(Compilation(source, plugins).module):
            own.setdefault((entry.origin, entry.usage), entry)
    return in_sections([*phrase_entries(language_with(plugins)), *own.values(), *core_entries()])


def listing(entries: list[Entry]) -> Iterator[str]:
    for section, members in groupby(entries, lambda entry: entry.section):
        yield f"{section}:"
        if section == CORE:
            names = [name for entry in members for name in entry.names]
            yield wrapped(", ".join(sorted(set(names), key=str.lower)), "  ", "  ")
        else:
            yield from map(listed, members)
        yield ""
    yield "`gridlang doc WORD` explains one, with an example."


def listed(entry: Entry) -> str:
    summary = f"{entry.summary} (from {entry.origin})".lstrip() if entry.origin else entry.summary
    usage, margin = f"  {entry.usage}  ", " " * USAGE_WIDTH
    if len(usage) > USAGE_WIDTH:
        return f"{usage.rstrip()}\n{wrapped(summary, margin, margin)}"
    return wrapped(summary, usage.ljust(USAGE_WIDTH), margin)


def wrapped(text: str, first: str, others: str) -> str:
    return textwrap.fill(
        text, WIDTH, initial_indent=first, subsequent_indent=others, break_on_hyphens=False
    )


def explanation(entry: Entry, plugins: list[str]) -> str:
    parts = [textwrap.indent(entry.text, "  ")]
    if entry.origin:
        parts.append(f"  It comes from {entry.origin}.")
    if entry.example:
        parts.append("  Example:\n" + textwrap.indent(demonstration(entry, plugins), "    "))
    return entry.usage + "\n" + "\n\n".join(filter(None, parts))
