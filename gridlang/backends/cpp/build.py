"""From the IR to the text of a C++ file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from gridlang.backends.cpp.linker import linked
from gridlang.backends.cpp.packing import (
    squeezed,
    with_short_names,
    without_comments,
    without_spaces,
)
from gridlang.backends.cpp.passes import prepare
from gridlang.backends.cpp.program import ProgramWriter
from gridlang.backends.cpp.spelling import comment, string
from gridlang.backends.cpp.unsupported import Unsupported
from gridlang.checksums import FORMATS
from gridlang.diagnostics import Source, Span
from gridlang.ir import nodes as ir
from gridlang.ir.types import Type

# Judges commonly take a source of up to 64 KB.
MAX_EXPORT_BYTES = 64_000
SIGNATURE = "// Exported by gridlang."


class Translation(NamedTuple):
    text: str
    files: list[str]  # the names of the sources that a report's FILE counts


def definitions(program: ir.Program, optimized: bool, is_driven: bool) -> Translation:
    """The program's own part of a file, which `linker.linked` completes."""
    prepare(program, optimized)
    writer = ProgramWriter(program, is_driven)
    return Translation(writer.write(), [source.name for source in writer.facts.files])


def translate(program: ir.Program, optimized: bool = True) -> Translation:
    """The C++ that `run` compiles, which keeps to `protocol`. It may raise `Unsupported`.

    The program is checked with all the bodies of its phrases, and not yet optimized. It is changed.
    """
    if program.uses_core:  # a stranger's program must not get at the memory of whoever runs it
        raise Unsupported("the primitives of `core` are checked only on Python", program.uses_core)
    code, files = definitions(program, optimized, is_driven=True)
    return Translation(linked(code, "driven"), files)


def export(
    program: ir.Program,
    sources: Sequence[Source],
    optimized: bool = True,
    name_of: Callable[[str], str] = str,
) -> str:
    """The C++ for a judge, under 64,000 bytes. `sources` become comments, the main one first.

    `name_of` gives what its error messages call a file.
    """
    # The passes put bodies in line, so a program that is too long with them may fit without.
    attempts = [(copy_program(program), True)] * optimized + [(program, False)]
    for attempt in attempts:
        code, files = definitions(*attempt, is_driven=False)
        names = ", ".join(map(string, list(map(name_of, files)) or [sources[0].name]))
        for text in export_candidates(
            code,
            sources,
            f"static const char* const FILES[] = {{{names}}};",
            attempt is attempts[-1],
        ):
            if len(text.encode()) + FORMATS["cpp"].room < MAX_EXPORT_BYTES:
                return text
    raise Unsupported(f"its C++ would be longer than {MAX_EXPORT_BYTES} bytes")


def copy_program(program: ir.Program) -> ir.Program:
    """A copy for the passes to change. It shares the types and the places, which they do not."""
    nodes = [node for body in program.bodies() for node in ir.walk(*body)]
    fields = (value for node in [*nodes, *program.functions] for value in vars(node).values())
    return deepcopy(
        program, {id(value): value for value in fields if isinstance(value, Type | Span)}
    )


def export_candidates(
    code: str, sources: Sequence[Source], files: str, is_last: bool
) -> Iterator[str]:
    """The export in full, then with ever less that only a reader needs. The sources go last."""
    head = f"{SIGNATURE} It needs GCC or Clang, and -std=c++17.\n"
    shown = "".join(map(commented, sources))
    text = linked(code, "export", files)
    yield f"{head}{shown}\n{text}"
    for shorten in without_comments, without_spaces, with_short_names:
        text, before = shorten(text), text
        yield f"{head}{shown}\n{text}"
    yield f"{head}\n{text}"
    if is_last:
        text = squeezed(before)
        yield f"{head}{shown}\n{text}"
        yield f"{head}\n{text}"


def commented(source: Source) -> str:
    lines = ["", f"{source.name}:", *(f"    {line}" for line in source.text.rstrip().split("\n"))]
    return "".join(comment(line) + "\n" for line in lines)
